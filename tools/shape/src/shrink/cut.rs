//! Reduces a size, and removes the elements, rows or vertices that it counted.
//!
//! For example, a cut of `n` removes the same positions from `a[n]` and from `b[n]`, and updates
//! each later `i in 1..=n` so that it still points to the same element.

use super::sizes::{BlockValues, inner_blocks, size_value};
use crate::ast::{Graph, List, MAX_VALUES, Repeat, Step, StepKind, Word};
use crate::domain::is_label;
use crate::expression::Expression;
use crate::graph::{Dsu, GraphRules};
use crate::node::Node;
use crate::range::Range;
use crate::variables::{INDEX, Slot};
use std::collections::HashSet;

/// How a cut updates the numbers that point to an element, such as the position in a query.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reindex {
    /// An index follows its element. If that element is removed, the index moves to the element
    /// before the cut. A removed vertex is merged with a neighbour.
    ToPrevious,
    /// An index follows its element. If that element is removed, the index moves to the element
    /// after the cut. The edges of a removed vertex are removed too.
    ToNext,
    /// Indices keep their values. A removed vertex is merged with a neighbour.
    Never,
}

/// The removal of the positions `start..start + length`, counted from 0.
#[derive(Clone, Copy)]
pub struct Cut {
    pub start: usize,
    pub length: usize,
    pub reindex: Reindex,
}

impl Cut {
    /// Applies the cut to the size that `block` starts with, and to the rest of the block.
    pub fn apply(self, block: &mut BlockValues) {
        let Some(size) = block.steps[0].scalar() else { return };
        let cutter = Cutter { cut: self, slot: size.slot, old_size: size_value(&block.nodes[0]) };
        match &mut block.nodes[0] {
            Node::Number(size) => *size -= self.length as i128,
            Node::List(letters) => cutter.remove_items(letters),
            Node::Rows(_) | Node::Branch { .. } => {}
        }
        cutter.block(&block.steps[1..], &mut block.nodes[1..], false);
    }

    fn contains(self, position: usize) -> bool {
        (self.start..self.start + self.length).contains(&position)
    }
}

/// Applies a cut to the nodes that depend on one size.
struct Cutter {
    cut: Cut,
    /// The variable of the size.
    slot: Slot,
    old_size: usize,
}

impl Cutter {
    /// `is_index_cut` says whether the shape's `index` variable runs over the size that is cut.
    fn block(&self, steps: &[&Step], nodes: &mut [Node], is_index_cut: bool) {
        for (position, step) in steps.iter().enumerate().take(nodes.len()) {
            let mut is_inner_index_cut = is_index_cut;
            match (&step.kind, &mut nodes[position]) {
                (StepKind::Number(scalar), Node::Number(value)) => {
                    self.reindex(value, &scalar.domain.hull, is_index_cut);
                }
                (StepKind::List(list), Node::List(numbers)) => self.list(list, numbers),
                (StepKind::Word(Word { length, .. }), Node::List(letters))
                    if length.domain.hull.low.mentions(self.slot) =>
                {
                    self.remove_items(letters);
                }
                (StepKind::Graph(graph), Node::Rows(edges))
                    if graph.vertex_count.mentions(self.slot) =>
                {
                    remove_vertices(self.cut, graph.rules, edges);
                    let edge_count = edges.len();
                    update_edge_count(graph, edge_count, steps, nodes);
                }
                (
                    StepKind::Repeat(Repeat { count, .. })
                    | StepKind::Graph(Graph { edge_count: count, .. }),
                    Node::Rows(rows),
                ) => {
                    is_inner_index_cut = count.mentions(self.slot);
                    if is_inner_index_cut {
                        self.remove_items(rows);
                    }
                }
                _ => {}
            }
            for inner in inner_blocks(step, &mut nodes[position]) {
                self.block(&inner.steps, inner.nodes, is_inner_index_cut);
            }
        }
    }

    fn list(&self, list: &List, numbers: &mut Vec<i128>) {
        let is_length_cut = list.length.mentions(self.slot);
        if is_length_cut {
            self.remove_items(numbers);
            if list.arrangement.is_distinct {
                // Reindexing could make two numbers equal. The generator closes the gaps instead,
                // and keeps the relative order, so a permutation stays a permutation.
                return;
            }
        }
        for number in numbers {
            self.reindex(number, &list.domain.hull, is_length_cut);
        }
    }

    /// The number of items need not equal the size. With `2 * n` items, each position has two of
    /// them. With `n - 1` items, the first position has none.
    fn remove_items<T>(&self, items: &mut Vec<T>) {
        let items_per_position = (items.len() / self.old_size.max(1)).max(1);
        let missing_items = self.old_size.saturating_sub(items.len());
        let start = (self.cut.start * items_per_position).saturating_sub(missing_items);
        let end = start + self.cut.length * items_per_position;
        items.drain(start.min(items.len())..end.min(items.len()));
    }

    /// Updates `value` if its range shows that it is an index into the size that is cut.
    fn reindex(&self, value: &mut i128, range: &Range, is_index_cut: bool) {
        let is_index =
            range.high.mentions(self.slot) || (is_index_cut && range.high.mentions(INDEX));
        if !is_index || is_label(*value) {
            return;
        }
        let first_removed = self.cut.start as i128 + i128::from(is_one_based(range));
        let replacement = match self.cut.reindex {
            Reindex::ToPrevious => first_removed - 1,
            Reindex::ToNext => first_removed,
            Reindex::Never => return,
        };
        if *value >= first_removed {
            *value = (*value - self.cut.length as i128).max(replacement);
        }
    }
}

/// Guesses whether the indices in `range` count from 1. They do in `1..=n` and in `l..=n`, but not
/// in `0..=n` or in `l..n`.
fn is_one_based(range: &Range) -> bool {
    match range.low {
        Expression::Constant(0) => false,
        Expression::Constant(1) => true,
        _ => range.high.as_variable().is_some(),
    }
}

/// Removes the vertices of the cut from a graph, and renumbers the vertices after them.
fn remove_vertices(cut: Cut, rules: GraphRules, rows: &mut Vec<Vec<Node>>) {
    let highest_vertex = rows.iter().flat_map(|row| endpoints(row)).max().unwrap_or(0);
    if highest_vertex > MAX_VALUES {
        // The DSU has an entry for every vertex, so it would need too much memory.
        return;
    }
    let mut merged = Dsu::new(highest_vertex + 1);
    if cut.reindex != Reindex::ToNext {
        contract_edges(cut, rows, &mut merged);
    }

    let renumber = |vertex| if vertex < cut.start { vertex } else { vertex - cut.length };
    let mut seen = HashSet::new();
    rows.retain_mut(|row| {
        let [u, v] = endpoints(row).map(|vertex| merged.find(vertex));
        if cut.contains(u) || cut.contains(v) {
            return false;
        }
        if rules.is_simple && (u == v || !seen.insert(rules.normalize((u as u64, v as u64)))) {
            return false;
        }
        row[0] = Node::Number(renumber(u) as i128);
        row[1] = Node::Number(renumber(v) as i128);
        true
    });
}

/// Merges each vertex of the cut into a neighbour, and removes the edge between the two. A
/// connected graph then stays connected.
fn contract_edges(cut: Cut, rows: &mut Vec<Vec<Node>>, merged: &mut Dsu) {
    rows.retain(|row| {
        let [u, v] = endpoints(row).map(|vertex| merged.find(vertex));
        let is_contracted = if cut.contains(u) {
            merged.merge_into(u, v)
        } else if cut.contains(v) {
            merged.merge_into(v, u)
        } else {
            false
        };
        !is_contracted
    });
}

fn endpoints(row: &[Node]) -> [usize; 2] {
    [&row[0], &row[1]].map(|node| {
        let vertex = node.as_number().unwrap_or(0);
        usize::try_from(vertex).unwrap_or(0)
    })
}

/// Sets the `m` of `graph n m` to `edge_count`, if one of the `steps` defines `m`.
fn update_edge_count(graph: &Graph, edge_count: usize, steps: &[&Step], nodes: &mut [Node]) {
    let Some(slot) = graph.edge_count.as_variable() else { return };
    let defines_count = |step: &&Step| step.scalar().is_some_and(|scalar| scalar.slot == slot);
    if let Some(position) = steps.iter().position(defines_count) {
        nodes[position] = Node::Number(edge_count as i128);
    }
}
