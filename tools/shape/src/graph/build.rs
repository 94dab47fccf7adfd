//! Makes a graph of a given size that keeps the rules.

use super::Edge;
use crate::grammar::Rules;
use fastrand::Rng;
use std::collections::HashSet;

/// The tree that a graph's first edges form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    /// None, unless the graph must be connected or a forest.
    Random,
    /// Its first vertex is an end, so that a search from there goes deepest.
    PathFromFirst,
    Path,
    Star,
    Caterpillar,
}

/// There must be such a graph.
pub fn build(
    vertices: u64,
    count: usize,
    rules: Rules,
    outline: Outline,
    rng: &mut Rng,
) -> Vec<Edge> {
    // The edges can touch no more than these.
    let used = vertices.min(2 * count as u64 + 1);
    let mut edges = Vec::with_capacity(count);
    if rules.is_connected || rules.is_forest() || outline != Outline::Random {
        let spine = used.div_ceil(2);
        edges.extend((1..used).take(count).map(|vertex| match outline {
            Outline::Path | Outline::PathFromFirst => (vertex - 1, vertex),
            Outline::Caterpillar if vertex < spine => (vertex - 1, vertex),
            Outline::Caterpillar => (rng.u64(..spine), vertex),
            Outline::Star => (0, vertex),
            Outline::Random => (rng.u64(..vertex), vertex),
        }));
    }
    add_random(&mut edges, used, count, rules, rng);

    let stride = vertices / used.max(1);
    let mut labels: Vec<_> = (0..used)
        .map(|vertex| vertex * stride + rng.u64(..stride) * u64::from(vertex > 0))
        .collect();
    let kept = usize::from(outline == Outline::PathFromFirst).min(labels.len());
    rng.shuffle(&mut labels[kept..]);
    rng.shuffle(&mut edges);
    let labelled = |(u, v): Edge| {
        let (u, v) = (labels[u as usize], labels[v as usize]);
        if rules.is_directed || rng.bool() { (u, v) } else { (v, u) }
    };
    edges.into_iter().map(labelled).collect()
}

/// Where direction is of no account, or there may be no cycle, an edge leads to the higher vertex.
fn add_random(edges: &mut Vec<Edge>, vertices: u64, count: usize, rules: Rules, rng: &mut Rng) {
    if edges.len() == count {
        return;
    }
    let is_allowed = |(u, v): Edge| match u.cmp(&v) {
        std::cmp::Ordering::Less => true,
        std::cmp::Ordering::Equal => !rules.is_simple && !rules.is_acyclic,
        std::cmp::Ordering::Greater => rules.has_both_ways(),
    };
    let mut seen: HashSet<_> =
        if rules.is_simple { edges.iter().copied().collect() } else { HashSet::new() };
    // Near the end of a dense graph, nearly every draw would be taken.
    if rules.is_simple && vertices * vertices < 4 * count as u64 {
        let all = (0..vertices).flat_map(|u| (0..vertices).map(move |v| (u, v)));
        let mut free: Vec<_> =
            all.filter(|&edge| is_allowed(edge) && !seen.contains(&edge)).collect();
        rng.shuffle(&mut free);
        return edges.extend(&free[..count - edges.len()]);
    }
    while edges.len() < count {
        let edge = (rng.u64(..vertices), rng.u64(..vertices));
        if is_allowed(edge) && (!rules.is_simple || seen.insert(edge)) {
            edges.push(edge);
        }
    }
}
