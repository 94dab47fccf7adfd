//! The properties that a shape can require of a graph.

pub type Edge = (u64, u64);

#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "a shape may combine the four keywords freely")]
pub struct GraphRules {
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}

impl GraphRules {
    /// Rows of two numbers may repeat, and the order within a row may matter.
    pub const OF_PAIRS: Self =
        Self { is_simple: false, is_connected: false, is_directed: true, is_acyclic: false };

    pub fn is_forest(self) -> bool {
        self.is_acyclic && !self.is_directed
    }

    /// Whether a simple graph may have both `u v` and `v u` as edges.
    pub fn allows_both_directions(self) -> bool {
        self.is_directed && !self.is_acyclic
    }

    /// Orders the ends of an undirected edge, so that duplicate edges compare equal.
    pub fn normalize(self, (u, v): Edge) -> Edge {
        if self.is_directed { (u, v) } else { (u.min(v), u.max(v)) }
    }
}
