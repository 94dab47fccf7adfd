//! What a graph looks like, apart from its size.

use super::rules::GraphRules;
use crate::pick::pick;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GraphStyle {
    pub tree: TreeKind,
    pub extra_edges: ExtraEdges,
    pub labels: Labels,
    pub listing: Listing,
    pub first_end: FirstEnd,
}

/// The kind of tree that a graph starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TreeKind {
    /// A random tree if the graph must be connected or a forest, and otherwise no tree at all.
    Random,
    Path,
    Star,
    /// A path through half of the vertices, with the other half attached to it as leaves.
    Caterpillar,
    /// The same, but all the leaves are at the end of the path.
    Broom,
    Binary,
    /// Many long paths from one root.
    Spider,
}

/// The edges that are added to the tree. If a kind has too few, the rest are random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExtraEdges {
    Random,
    /// Copies of the first edge.
    Parallel,
    /// From each vertex to the next few, which gives exponentially many paths.
    Short,
    /// From each vertex to the one below it, as if the vertices were the cells of a square.
    Grid,
    Clique,
    /// From the first half of the vertices to the middle one, and from there to the second half.
    Funnel,
}

/// How the vertices are numbered, compared with the order in which the tree has grown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Labels {
    Shuffled,
    /// The root is the first vertex, where most searches start. The others are shuffled.
    RootFirst,
    InOrder,
    Reversed,
}

/// The order of the edges in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listing {
    Shuffled,
    InOrder,
    Reversed,
}

/// Which end of an edge is written first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FirstEnd {
    /// In a directed graph this is the parent, since turning single edges could break its rules.
    Either,
    Parent,
    Child,
}

impl GraphStyle {
    pub const RANDOM: Self = Self {
        tree: TreeKind::Random,
        extra_edges: ExtraEdges::Random,
        labels: Labels::Shuffled,
        listing: Listing::Shuffled,
        first_end: FirstEnd::Either,
    };
    /// The number of fields.
    pub const ASPECTS: usize = 5;

    pub fn draw(rng: &mut Rng) -> Self {
        let trees = [
            TreeKind::Path,
            TreeKind::Path,
            TreeKind::Star,
            TreeKind::Star,
            TreeKind::Caterpillar,
            TreeKind::Broom,
            TreeKind::Binary,
            TreeKind::Spider,
            TreeKind::Random,
        ];
        let extras = [
            ExtraEdges::Random,
            ExtraEdges::Random,
            ExtraEdges::Parallel,
            ExtraEdges::Short,
            ExtraEdges::Grid,
            ExtraEdges::Clique,
            ExtraEdges::Funnel,
        ];
        Self {
            tree: pick(&trees, rng),
            extra_edges: pick(&extras, rng),
            labels: pick(
                &[
                    Labels::Shuffled,
                    Labels::RootFirst,
                    Labels::InOrder,
                    Labels::InOrder,
                    Labels::Reversed,
                ],
                rng,
            ),
            listing: pick(&[Listing::Shuffled, Listing::InOrder, Listing::Reversed], rng),
            first_end: pick(&[FirstEnd::Either, FirstEnd::Parent, FirstEnd::Child], rng),
        }
    }

    /// The style with one aspect drawn again.
    pub fn varied(mut self, rng: &mut Rng) -> Self {
        self.copy_aspect(Self::draw(rng), rng.usize(..Self::ASPECTS));
        self
    }

    pub fn copy_aspect(&mut self, from: Self, aspect: usize) {
        match aspect {
            0 => self.first_end = from.first_end,
            1 => self.listing = from.listing,
            2 => self.labels = from.labels,
            3 => self.extra_edges = from.extra_edges,
            _ => self.tree = from.tree,
        }
    }

    pub fn describe(self, rules: GraphRules) -> String {
        let tree = match self.tree {
            TreeKind::Random if rules.is_forest() => "random tree",
            TreeKind::Random => "random graph",
            TreeKind::Path => "path",
            TreeKind::Star => "star",
            TreeKind::Caterpillar => "caterpillar",
            TreeKind::Broom => "path that ends in a star",
            TreeKind::Binary => "binary tree",
            TreeKind::Spider => "many paths from one root",
        };
        let extra_edges = match self.extra_edges {
            _ if rules.is_forest() => "",
            ExtraEdges::Random => "",
            ExtraEdges::Parallel if rules.is_simple => "",
            ExtraEdges::Parallel => " with parallel edges",
            ExtraEdges::Short => " with short jumps",
            ExtraEdges::Grid => " with the edges of a grid",
            ExtraEdges::Clique => " with a clique",
            ExtraEdges::Funnel => " with many edges through one vertex",
        };
        let labels = match self.labels {
            Labels::Shuffled => "",
            Labels::RootFirst => ", rooted at the first vertex",
            Labels::InOrder => ", numbered in order",
            Labels::Reversed => ", numbered backwards",
        };
        let listing = match self.listing {
            Listing::Shuffled => "",
            Listing::InOrder => ", listed from the root",
            Listing::Reversed => ", listed towards the root",
        };
        let first_end = match self.first_end {
            FirstEnd::Either => "",
            FirstEnd::Parent => ", parent before child",
            FirstEnd::Child => ", child before parent",
        };
        [tree, extra_edges, labels, listing, first_end].concat()
    }
}
