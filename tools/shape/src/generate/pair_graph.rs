//! Fills rows such as `repeat m: a in 1..=n, b in 1..=n` with the edges of a graph.
//!
//! Many shapes write a graph in that way, and so do queries that join two things. Patterns for `a`
//! and `b` apart would seldom make a path or a funnel of them.

use crate::graph::{self, BuiltGraph, Edge, ExtraEdges, GraphRules, GraphStyle, Landmarks};
use crate::position::Position;
use crate::range::Interval;
use crate::recipe::Amount;
use fastrand::Rng;

pub struct PairGraph {
    built: BuiltGraph,
    /// Rows of other kinds may come between the pairs, so this is not the index of the row.
    edges_taken: usize,
}

impl PairGraph {
    pub fn new(vertices: Interval, rows: i128, style: GraphStyle, rng: &mut Rng) -> Self {
        // The tree must leave some of the rows to the extra edges.
        let share_of_rows = match style.extra_edges {
            ExtraEdges::Random => Amount::All,
            ExtraEdges::Clique => Amount::Root,
            ExtraEdges::Parallel | ExtraEdges::Funnel => Amount::OneIn(10),
            ExtraEdges::Short | ExtraEdges::Grid => Amount::HALF,
        };
        let vertex_count = (vertices.width() + 1).min(share_of_rows.of(rows) + 1);
        let built =
            graph::build(vertex_count as u64, rows as usize, GraphRules::OF_PAIRS, style, rng);
        Self { built, edges_taken: 0 }
    }

    pub fn landmarks(&self) -> Landmarks {
        self.built.landmarks
    }

    /// The result is as that of [`BuiltGraph::edge`]. After the last edge comes the first again.
    pub fn next_edge(&mut self) -> (Edge, Option<Position>) {
        self.edges_taken += 1;
        self.built.edge((self.edges_taken - 1) % self.built.edge_count())
    }
}
