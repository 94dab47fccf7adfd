//! Makes the parts around a graph work together against a search of it.
//!
//! A slow search needs several things at once: a start at the root, room for edges beside the tree,
//! and weights that make those edges look good first. None of them costs time alone, so varying
//! one part after another would never get there.

use super::amount::Amount;
use super::palette::Palette;
use super::parts::{Part, PartId, PartKind, Parts, Role};
use super::pattern::{Course, Pattern, Recipe, Values};
use super::point::Base;
use super::progression::Progression;
use crate::graph::{ExtraEdges, FirstEnd, GraphRules, GraphStyle, Labels, Listing, TreeKind};
use crate::pick::pick;
use fastrand::Rng;

pub fn set_trap(parts: &Parts, graph: PartId, recipe: &mut Recipe, rng: &mut Rng) {
    let (rules, vertex_count) = match parts.all[graph].kind {
        PartKind::Graph { rules, vertex_count } => (rules, vertex_count),
        _ => (GraphRules::OF_PAIRS, None),
    };
    let mut style = GraphStyle::draw(rng);
    style.labels = pick(&[Labels::InOrder, Labels::RootFirst], rng);
    if let Some(start) = parts.all.iter().position(may_be_the_start) {
        recipe.patterns[start] = Pattern::Values(Values::all(Base::Root));
    }
    if !rules.is_forest() {
        style.tree = pick(&[TreeKind::Path, TreeKind::Path, style.tree], rng);
        style.listing = pick(&[Listing::InOrder, style.listing], rng);
        style.first_end = FirstEnd::Parent;
        let share_of_vertices = match style.extra_edges {
            ExtraEdges::Clique => Amount::Root,
            _ => Amount::OneIn(pick(&[2, 2, 3, 10], rng)),
        };
        recipe.set_count(parts, vertex_count, share_of_vertices);
        set_weights(parts, graph, recipe, rng);
    }
    recipe.patterns[graph] = Pattern::Graph(style);
    if parts.all[graph].role() != Role::Graph {
        // The second number of a pair follows the graph only if it has no pattern of its own.
        recipe.patterns[graph + 1] = Pattern::Values(Values::RANDOM);
    }
}

/// A lone number whose range depends on another, as that of `s in 1..=n` does.
fn may_be_the_start(part: &Part) -> bool {
    part.depth == 0 && matches!(part.kind, PartKind::Numbers { bounds: None, .. })
}

fn set_weights(parts: &Parts, graph: PartId, recipe: &mut Recipe, rng: &mut Rng) {
    let progressions = [Progression::Random, Progression::Ascending, Progression::Descending];
    for (part, pattern) in parts.all.iter().zip(&mut recipe.patterns).skip(graph) {
        if matches!(part.kind, PartKind::Numbers { .. }) && part.shares_line_with(&parts.all[graph])
        {
            let weights = Values::new(Palette::Any, pick(&progressions, rng));
            *pattern = Pattern::Values(Values { course: Course::ExtraEdges, ..weights });
        }
    }
}
