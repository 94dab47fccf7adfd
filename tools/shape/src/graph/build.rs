//! Builds a graph of a given size and style that follows its rules.
//!
//! There may be far more vertices than the edges can touch. To keep the cost linear in the number of
//! edges, the graph is built on a few vertices, which get their real labels last.

use super::rules::{Edge, GraphRules};
use super::style::{ExtraEdges, FirstEnd, GraphStyle, Labels, Listing, TreeKind};
use crate::position::Position;
use fastrand::Rng;
use std::cmp::Ordering;
use std::collections::HashSet;
use std::iter;

/// The vertices that are worth asking about, counted from 0.
#[derive(Clone, Copy, Default)]
pub struct Landmarks {
    pub root: u64,
    /// The vertex with the most edges.
    pub hub: u64,
    /// The vertex of the tree that is furthest from the root.
    pub deepest: u64,
}

pub struct BuiltGraph {
    /// In the order of the input.
    edges: Vec<BuiltEdge>,
    /// How many of them were added to the tree.
    extra_edges: usize,
    pub landmarks: Landmarks,
}

#[derive(Clone, Copy)]
struct BuiltEdge {
    ends: Edge,
    /// How many extra edges were added before this one. `None` for an edge of the tree.
    rank: Option<usize>,
}

impl BuiltGraph {
    /// A graph that is given, and so has no tree that is known.
    pub fn of_edges(edges: impl Iterator<Item = Edge>) -> Self {
        let edges = edges.map(|ends| BuiltEdge { ends, rank: None }).collect();
        Self { edges, extra_edges: 0, landmarks: Landmarks::default() }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// An edge, and its position among the extra edges unless it is one of the tree's.
    pub fn edge(&self, index: usize) -> (Edge, Option<Position>) {
        let BuiltEdge { ends, rank } = self.edges[index];
        let count = self.extra_edges as i128;
        (ends, rank.map(|rank| Position { index: rank as i128, count }))
    }
}

/// The caller must first check that such a graph exists, or this function may panic or never end.
pub fn build(
    vertex_count: u64,
    edge_count: usize,
    rules: GraphRules,
    style: GraphStyle,
    rng: &mut Rng,
) -> BuiltGraph {
    let used_vertices = vertex_count.min(2 * edge_count as u64 + 1);
    let mut edges = Vec::with_capacity(edge_count);
    if rules.is_connected || rules.is_forest() || style.tree != TreeKind::Random {
        let tree_vertices = used_vertices.min(edge_count as u64 + 1);
        for vertex in 1..tree_vertices {
            edges.push((parent(vertex, tree_vertices, style.tree, rng), vertex));
        }
    }
    let deepest = deepest_vertex(&edges);
    let tree_edges = edges.len();
    add_edges(&mut edges, used_vertices, edge_count, rules, style.extra_edges, rng);
    let hub = hub(&edges, used_vertices);
    let mut edges: Vec<_> = (edges.into_iter().enumerate())
        .map(|(index, ends)| BuiltEdge { ends, rank: index.checked_sub(tree_edges) })
        .collect();

    let labels = labels(vertex_count, used_vertices, style.labels, rng);
    let label = |vertex: u64| labels.get(vertex as usize).copied().unwrap_or(0);
    match style.listing {
        Listing::Shuffled => rng.shuffle(&mut edges),
        Listing::InOrder => {}
        Listing::Reversed => edges.reverse(),
    }
    for BuiltEdge { ends, .. } in &mut edges {
        let is_turned = match style.first_end {
            FirstEnd::Either => !rules.is_directed && rng.bool(),
            FirstEnd::Parent => false,
            FirstEnd::Child => true,
        };
        let (u, v) = if is_turned { (ends.1, ends.0) } else { *ends };
        *ends = (label(u), label(v));
    }
    let landmarks = Landmarks { root: label(0), hub: label(hub), deepest: label(deepest) };
    BuiltGraph { edges, extra_edges: edge_count - tree_edges, landmarks }
}

/// Chooses the parent of `vertex` among the vertices before it.
fn parent(vertex: u64, vertex_count: u64, tree: TreeKind, rng: &mut Rng) -> u64 {
    let spine_length = vertex_count.div_ceil(2);
    match tree {
        TreeKind::Path => vertex - 1,
        TreeKind::Caterpillar | TreeKind::Broom if vertex < spine_length => vertex - 1,
        TreeKind::Caterpillar => rng.u64(..spine_length),
        TreeKind::Broom => spine_length - 1,
        TreeKind::Star => 0,
        TreeKind::Binary => (vertex - 1) / 2,
        TreeKind::Spider => vertex.saturating_sub(vertex_count.isqrt()),
        TreeKind::Random => rng.u64(..vertex),
    }
}

/// Edge `i` of `tree` leads from its parent to vertex `i + 1`.
fn deepest_vertex(tree: &[Edge]) -> u64 {
    let mut depths = vec![0_u32];
    for &(parent, _) in tree {
        depths.push(depths[parent as usize] + 1);
    }
    index_of_largest(&depths)
}

fn hub(edges: &[Edge], vertex_count: u64) -> u64 {
    let mut degrees = vec![0_u32; vertex_count as usize];
    for &(u, v) in edges {
        degrees[u as usize] += 1;
        degrees[v as usize] += 1;
    }
    index_of_largest(&degrees)
}

fn index_of_largest(numbers: &[u32]) -> u64 {
    (0..numbers.len()).max_by_key(|&index| numbers[index]).unwrap_or(0) as u64
}

/// The edges of a kind, best first. Each leads to a higher vertex, so none closes a directed cycle.
fn edges_of_kind(
    kind: ExtraEdges,
    vertex_count: u64,
    missing: usize,
) -> Box<dyn Iterator<Item = Edge>> {
    let jumps_from = |shortest: u64| {
        (shortest..vertex_count).flat_map(move |gap| (gap..vertex_count).map(move |v| (v - gap, v)))
    };
    let middle = vertex_count / 2;
    match kind {
        _ if vertex_count < 2 => Box::new(iter::empty()),
        ExtraEdges::Random => Box::new(iter::empty()),
        ExtraEdges::Parallel => Box::new(iter::repeat_n((0, 1), missing)),
        ExtraEdges::Short => Box::new(jumps_from(2)),
        ExtraEdges::Grid => Box::new(jumps_from(vertex_count.isqrt())),
        ExtraEdges::Clique => Box::new((1..vertex_count).flat_map(|v| (0..v).map(move |u| (u, v)))),
        ExtraEdges::Funnel => {
            let others = (0..vertex_count).filter(move |&vertex| vertex != middle);
            let spokes = others.map(move |vertex| (vertex.min(middle), vertex.max(middle)));
            let copies = (missing / (vertex_count as usize - 1)).max(1);
            Box::new(spokes.flat_map(move |edge| iter::repeat_n(edge, copies)))
        }
    }
}

/// Adds edges until there are `edge_count` of them.
fn add_edges(
    edges: &mut Vec<Edge>,
    vertex_count: u64,
    edge_count: usize,
    rules: GraphRules,
    kind: ExtraEdges,
    rng: &mut Rng,
) {
    if edges.len() == edge_count {
        return;
    }
    let mut seen = HashSet::new();
    if rules.is_simple {
        seen.extend(edges.iter().copied());
    }
    let missing = edge_count - edges.len();
    let wanted = edges_of_kind(kind, vertex_count, missing);
    edges.extend(wanted.filter(|&edge| !rules.is_simple || seen.insert(edge)).take(missing));
    if rules.is_simple && vertex_count * vertex_count < 4 * edge_count as u64 {
        // In a dense graph most random edges would be duplicates, so list the unused ones instead.
        let mut unused: Vec<_> = (0..vertex_count)
            .flat_map(|u| (0..vertex_count).map(move |v| (u, v)))
            .filter(|&edge| is_allowed(edge, rules) && !seen.contains(&edge))
            .collect();
        rng.shuffle(&mut unused);
        edges.extend(&unused[..edge_count - edges.len()]);
        return;
    }
    while edges.len() < edge_count {
        let edge = (rng.u64(..vertex_count), rng.u64(..vertex_count));
        if is_allowed(edge, rules) && (!rules.is_simple || seen.insert(edge)) {
            edges.push(edge);
        }
    }
}

/// In an undirected or acyclic graph, an edge may not lead to a lower vertex. An undirected edge
/// then has only one form, and a directed graph cannot get a cycle.
fn is_allowed((u, v): Edge, rules: GraphRules) -> bool {
    match u.cmp(&v) {
        Ordering::Less => true,
        Ordering::Equal => !rules.is_simple && !rules.is_acyclic,
        Ordering::Greater => rules.allows_both_directions(),
    }
}

/// Returns `label_count` distinct labels, spread over `0..vertex_count`. One of them is always 0,
/// because many solutions start their search at the first vertex.
fn labels(vertex_count: u64, label_count: u64, order: Labels, rng: &mut Rng) -> Vec<u64> {
    let stride = vertex_count / label_count.max(1);
    let mut labels = Vec::with_capacity(label_count as usize);
    for index in 0..label_count {
        let offset = rng.u64(..stride);
        labels.push(if index == 0 { 0 } else { index * stride + offset });
    }
    match order {
        Labels::Shuffled => rng.shuffle(&mut labels),
        Labels::RootFirst => rng.shuffle(labels.get_mut(1..).unwrap_or_default()),
        Labels::InOrder => {}
        Labels::Reversed => labels.reverse(),
    }
    labels
}
