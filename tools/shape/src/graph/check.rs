//! Checks that a graph follows its rules.

use super::dsu::Dsu;
use super::rules::{Edge, GraphRules};
use std::collections::HashSet;

/// A rule that a graph breaks.
pub struct Violation {
    /// The edge that breaks the rule, or the last edge if the rule is about the whole graph.
    pub edge_index: usize,
    /// The words that complete the sentence "the graph has ...".
    pub description: &'static str,
}

/// Returns the first rule that the graph breaks.
pub fn find_violation(vertex_count: u64, edges: &[Edge], rules: GraphRules) -> Option<Violation> {
    if rules.is_simple
        && let Some(edge_index) = find_loop_or_duplicate(edges, rules)
    {
        return Some(Violation {
            edge_index,
            description: "a loop or an edge for the second time",
        });
    }
    if !rules.is_connected && !rules.is_acyclic {
        return None;
    }

    let graph = CompactGraph::new(vertex_count, edges);
    let mut components = Dsu::new(graph.vertex_count);
    let mut merges = 0;
    for (edge_index, &(u, v)) in graph.edges.iter().enumerate() {
        if components.merge_into(u, v) {
            merges += 1;
        } else if rules.is_forest() {
            return Some(Violation { edge_index, description: "an edge that closes a cycle" });
        }
    }

    let edge_index = edges.len().saturating_sub(1);
    if rules.is_connected && merges + 1 < vertex_count {
        return Some(Violation { edge_index, description: "vertices that no path joins" });
    }
    if rules.is_acyclic && rules.is_directed && graph.has_directed_cycle() {
        return Some(Violation { edge_index, description: "a cycle" });
    }
    None
}

fn find_loop_or_duplicate(edges: &[Edge], rules: GraphRules) -> Option<usize> {
    let mut seen = HashSet::with_capacity(edges.len());
    edges.iter().position(|&(u, v)| u == v || !seen.insert(rules.normalize((u, v))))
}

/// A graph whose vertex numbers are small enough to index an array.
struct CompactGraph {
    vertex_count: usize,
    edges: Vec<(usize, usize)>,
}

impl CompactGraph {
    /// A graph may have 10^18 vertices and only a few edges. Such a graph is renumbered by
    /// coordinate compression.
    fn new(vertex_count: u64, edges: &[Edge]) -> Self {
        if vertex_count <= 2 * edges.len() as u64 {
            return Self {
                vertex_count: vertex_count as usize,
                edges: edges.iter().map(|&(u, v)| (u as usize, v as usize)).collect(),
            };
        }
        let mut endpoints: Vec<_> = edges.iter().flat_map(|&(u, v)| [u, v]).collect();
        endpoints.sort_unstable();
        let rank = |vertex| endpoints.partition_point(|&other| other < vertex);
        Self {
            vertex_count: endpoints.len(),
            edges: edges.iter().map(|&(u, v)| (rank(u), rank(v))).collect(),
        }
    }

    /// Runs Kahn's topological sort, which gets stuck exactly when there is a cycle.
    fn has_directed_cycle(&self) -> bool {
        let mut successors = vec![Vec::new(); self.vertex_count];
        let mut in_degrees = vec![0_usize; self.vertex_count];
        for &(u, v) in &self.edges {
            successors[u].push(v);
            in_degrees[v] += 1;
        }
        let mut sources: Vec<_> =
            (0..self.vertex_count).filter(|&vertex| in_degrees[vertex] == 0).collect();
        while let Some(vertex) = sources.pop() {
            for &next in &successors[vertex] {
                in_degrees[next] -= 1;
                if in_degrees[next] == 0 {
                    sources.push(next);
                }
            }
        }
        in_degrees.iter().any(|&degree| degree > 0)
    }
}
