//! Proposes the values that a recipe describes.

use super::chooser::{Chooser, Request, ValueKind};
use super::pair_graph::PairGraph;
use crate::error::Place;
use crate::graph::{GraphStyle, Landmarks};
use crate::position::Position;
use crate::range::Interval;
use crate::recipe::{
    Context, Count, Dice, History, PartId, PartKind, Parts, Pattern, Recipe, Role, Values,
};
use fastrand::Rng;
use std::collections::BTreeMap;

pub struct RecipeChooser<'a> {
    parts: &'a Parts,
    recipe: &'a Recipe,
    /// No count is proposed above this.
    cap: i128,
    /// No other number is proposed further from zero than this, or from its bound that is nearest.
    reach: i128,
    /// Whether any count would have been larger without the cap.
    pub has_met_cap: bool,
    rng: Rng,
    /// Each part has its own, so that a change of one pattern leaves the other parts as they were.
    dice: Vec<Dice>,
    histories: Vec<History>,
    landmarks: Landmarks,
    extra_edge: Option<Position>,
    /// The graphs of the current test that fill pairs, by the part of their first ends.
    pair_graphs: BTreeMap<PartId, PairGraph>,
    /// The other end of the last such edge, and the part that it is for.
    second_end: Option<(PartId, i128)>,
}

impl<'a> RecipeChooser<'a> {
    pub fn new(parts: &'a Parts, recipe: &'a Recipe, cap: i128) -> Self {
        let mut rng = Rng::with_seed(recipe.seed);
        Self {
            parts,
            recipe,
            cap,
            reach: i128::MAX,
            has_met_cap: false,
            dice: parts.all.iter().map(|_| Dice::new(rng.u64(..))).collect(),
            rng,
            histories: vec![History::new(); parts.all.len()],
            landmarks: Landmarks::default(),
            extra_edge: None,
            pair_graphs: BTreeMap::new(),
            second_end: None,
        }
    }

    pub fn with_reach(self, reach: i128) -> Self {
        Self { reach, ..self }
    }

    fn count(&mut self, count: Count, interval: Interval, position: Position) -> i128 {
        let draw = self.rng.f64();
        let up_to = |high: i128| match count {
            Count::Fixed(amount) => amount.of(high).min(high),
            Count::Random => interval.low + ((high - interval.low + 1) as f64 * draw) as i128,
            Count::Rising => (interval.low + position.index).min(high),
        };
        let capped = up_to(interval.clamp(self.cap));
        self.has_met_cap |= capped < up_to(interval.high);
        capped
    }

    /// Takes the next edge for the pair that begins with this part.
    fn first_end(&mut self, id: PartId, style: GraphStyle, request: Request) -> i128 {
        let Request { interval, position, .. } = request;
        let graph = (self.pair_graphs.entry(id))
            .or_insert_with(|| PairGraph::new(interval, position.count, style, &mut self.rng));
        let ((first, second), extra_edge) = graph.next_edge();
        self.landmarks = graph.landmarks();
        self.extra_edge = extra_edge;
        self.second_end = Some((id + 1, interval.low + i128::from(second)));
        interval.low + i128::from(first)
    }
}

impl Chooser for RecipeChooser<'_> {
    fn test_count(&mut self, max_tests: i128) -> i128 {
        let is_test_count = |kind: &PartKind| matches!(kind, PartKind::Count(slot) if Some(*slot) == self.parts.test_count);
        match self
            .parts
            .all
            .iter()
            .position(|part| is_test_count(&part.kind))
            .map(|id| self.recipe.patterns[id])
        {
            Some(Pattern::Count(count)) => self
                .count(count, Interval { low: 1, high: max_tests.max(1) }, Position::ALONE)
                .max(1),
            _ => 1,
        }
    }

    fn value(&mut self, request: Request) -> i128 {
        let Request { place, kind, interval, position, row } = request;
        let interval =
            if kind == ValueKind::Number { interval.near_zero(self.reach) } else { interval };
        let role = match kind {
            ValueKind::Size => Role::Count,
            ValueKind::Number | ValueKind::Letter => Role::Values,
            ValueKind::Choice => Role::Choice,
        };
        // What is not a part has only one possible value.
        let Some(id) = self.parts.find(place, role) else { return interval.high };
        let second_end = self.second_end.take_if(|(part, _)| *part == id);
        let proposal = match (self.recipe.patterns[id], second_end) {
            (Pattern::Count(count), _) => self.count(count, interval, position),
            (Pattern::Values(Values::RANDOM), Some((_, vertex))) => vertex,
            (Pattern::Values(values), _) => {
                let count = values.along_course(position, row).count;
                let context = Context {
                    interval,
                    count,
                    histories: &self.histories,
                    landmarks: self.landmarks,
                    extra_edge: self.extra_edge,
                };
                values.value(position, row, &context, &mut self.dice[id])
            }
            (Pattern::Graph(style), _) => self.first_end(id, style, request),
        };
        let value = interval.clamp(proposal);
        self.histories[id].push(value);
        value
    }

    fn graph_style(&mut self, place: Place) -> GraphStyle {
        match self.parts.find(place, Role::Graph).map(|id| self.recipe.patterns[id]) {
            Some(Pattern::Graph(style)) => style,
            _ => GraphStyle::RANDOM,
        }
    }

    fn note_landmarks(&mut self, landmarks: Landmarks) {
        self.landmarks = landmarks;
    }

    fn begin_edge(&mut self, extra_edge: Option<Position>) {
        self.extra_edge = extra_edge;
    }

    fn is_greedy(&self) -> bool {
        self.recipe.is_greedy
    }

    fn begin_test(&mut self) {
        self.histories.iter_mut().for_each(History::clear);
        self.pair_graphs.clear();
    }
}
