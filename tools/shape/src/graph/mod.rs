//! Graphs as lists of edges, with vertices numbered from 0.

mod build;

pub use build::{Outline, build};

use crate::grammar::Rules;
use std::collections::HashSet;

pub type Edge = (u64, u64);

/// The first rule that a graph breaks, and the edge that shows it.
pub fn fault(vertices: u64, edges: &[Edge], rules: Rules) -> Option<(usize, &'static str)> {
    if rules.is_simple {
        let mut seen = HashSet::with_capacity(edges.len());
        let is_new = |&(u, v): &Edge| {
            u != v && seen.insert(if rules.is_directed { (u, v) } else { (u.min(v), u.max(v)) })
        };
        if let Some(at) = edges.iter().map(is_new).position(|is_new| !is_new) {
            return Some((at, "a loop or an edge for the second time"));
        }
    }
    if !rules.is_connected && !rules.is_acyclic {
        return None;
    }
    let (count, edges) = compact(vertices, edges);
    let (mut parts, last) = (Parts::new(count), edges.len().saturating_sub(1));
    let mut joins = 0;
    for (at, &(u, v)) in edges.iter().enumerate() {
        let is_join = parts.join(u, v);
        if rules.is_forest() && !is_join {
            return Some((at, "an edge that closes a cycle"));
        }
        joins += u64::from(is_join);
    }
    if rules.is_connected && joins + 1 < vertices {
        return Some((last, "vertices that no path joins"));
    }
    (rules.is_acyclic && rules.is_directed && has_cycle(count, &edges)).then_some((last, "a cycle"))
}

/// Renumbers a graph that has far more vertices than its edges touch.
fn compact(vertices: u64, edges: &[Edge]) -> (usize, Vec<(usize, usize)>) {
    if vertices <= 2 * edges.len() as u64 {
        return (vertices as usize, edges.iter().map(|&(u, v)| (u as usize, v as usize)).collect());
    }
    let mut used: Vec<_> = edges.iter().flat_map(|&(u, v)| [u, v]).collect();
    used.sort_unstable();
    let number = |vertex| used.partition_point(|&other| other < vertex);
    (used.len(), edges.iter().map(|&(u, v)| (number(u), number(v))).collect())
}

fn has_cycle(vertices: usize, edges: &[(usize, usize)]) -> bool {
    let (mut after, mut waiting) = (vec![Vec::new(); vertices], vec![0_usize; vertices]);
    for &(u, v) in edges {
        after[u].push(v);
        waiting[v] += 1;
    }
    let mut free: Vec<_> = (0..vertices).filter(|&vertex| waiting[vertex] == 0).collect();
    while let Some(vertex) = free.pop() {
        for &next in &after[vertex] {
            waiting[next] -= 1;
            free.extend((waiting[next] == 0).then_some(next));
        }
    }
    waiting.iter().any(|&edges| edges > 0)
}

/// Disjoint sets.
pub struct Parts(Vec<usize>);

impl Parts {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Returns whether they were apart. The root of `host` stays a root.
    pub fn join(&mut self, guest: usize, host: usize) -> bool {
        let (guest, host) = (self.root(guest), self.root(host));
        self.0[guest] = host;
        guest != host
    }
}
