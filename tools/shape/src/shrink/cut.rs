//! Takes some of a size away: the elements, rows or vertices that it counts, wherever they are.

use crate::expression::{Expression, INDEX, Slot};
use crate::grammar::{Graph, Kind, Range, Step};
use crate::graph::Parts;
use crate::read::Node;
use std::collections::HashSet;

/// What becomes of a number that names a place in what is cut, such as a query's position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mending {
    /// It follows its element. If that is gone it moves down, and a vertex merges with a neighbour.
    Down,
    /// The same, but it moves up, and a vertex takes its edges with it.
    Up,
    /// It stays as it is.
    None,
}

#[derive(Clone, Copy)]
pub struct Cut {
    pub start: usize,
    pub length: usize,
    pub mending: Mending,
}

/// Visits each size of an input in order, with its block from there on, until `visit` says it is done.
pub fn find_size(
    block: &[Step],
    nodes: &mut [Node],
    visit: &mut dyn FnMut(&[&Step], &mut [Node]) -> bool,
) -> bool {
    let steps: Vec<_> = block.iter().filter(|step| step.has_value()).collect();
    (0..steps.len().min(nodes.len())).any(|at| {
        let is_size = match &steps[at].kind {
            Kind::Number(scalar) => scalar.uses.is_size,
            Kind::Word { length, .. } => length.range.low != length.range.high,
            _ => false,
        };
        is_size && visit(&steps[at..], &mut nodes[at..])
            || inner(steps[at], &mut nodes[at])
                .into_iter()
                .any(|(block, row)| find_size(block, row, visit))
    })
}

/// The blocks within a step, each with its nodes.
fn inner<'a>(step: &'a Step, node: &'a mut Node) -> Vec<(&'a [Step], &'a mut [Node])> {
    let skipped = if matches!(step.kind, Kind::Graph(_)) { 2 } else { 0 };
    match node {
        Node::Rows(rows) => {
            rows.iter_mut().map(|row| (&step.blocks()[0][..], &mut row[skipped..])).collect()
        }
        Node::Branch(chosen, nodes) => vec![(&step.blocks()[*chosen][..], &mut nodes[..])],
        _ => Vec::new(),
    }
}

pub fn size_of(node: &Node) -> usize {
    match node {
        Node::Number(size) => usize::try_from(*size).unwrap_or(0),
        Node::List(letters) => letters.len(),
        _ => 0,
    }
}

impl Cut {
    /// The first step is the size.
    pub fn apply(self, steps: &[&Step], nodes: &mut [Node]) {
        let Some(scalar) = steps[0].scalar() else { return };
        let cutting = Cutting { cut: self, slot: scalar.slot, size: size_of(&nodes[0]) };
        match &mut nodes[0] {
            Node::Number(size) => *size -= self.length as i128,
            Node::List(letters) => cutting.remove(letters),
            _ => {}
        }
        cutting.block(&steps[1..], &mut nodes[1..], false);
    }
}

struct Cutting {
    cut: Cut,
    slot: Slot,
    /// Before the cut.
    size: usize,
}

impl Cutting {
    /// `is_counted` says whether `index` runs over what is being cut.
    fn block(&self, steps: &[&Step], nodes: &mut [Node], is_counted: bool) {
        for (at, step) in steps.iter().enumerate().take(nodes.len()) {
            let mut is_counted = is_counted;
            match (&step.kind, &mut nodes[at]) {
                (Kind::Number(scalar), Node::Number(value)) => {
                    self.mend(value, &scalar.range, is_counted);
                }
                (Kind::List(list), Node::List(numbers)) => {
                    is_counted = list.count.mentions(self.slot);
                    if is_counted {
                        self.remove(numbers);
                    }
                    // Pulled together in their order, distinct numbers stay a permutation.
                    if !(list.is_distinct && is_counted) {
                        for value in numbers {
                            self.mend(value, &list.range, is_counted);
                        }
                    }
                }
                (Kind::Word { length, .. }, Node::List(letters))
                    if length.range.low.mentions(self.slot) =>
                {
                    self.remove(letters);
                }
                (Kind::Graph(graph), Node::Rows(edges)) if graph.vertices.mentions(self.slot) => {
                    self.remove_vertices(graph, edges);
                    let count = Node::Number(edges.len() as i128);
                    let counts = |step: &&Step| {
                        step.scalar().is_some_and(|it| graph.edges == Expression::Name(it.slot))
                    };
                    if let Some(counter) = steps.iter().position(counts) {
                        nodes[counter] = count;
                    }
                }
                (
                    Kind::Repeat { count, .. } | Kind::Graph(Graph { edges: count, .. }),
                    Node::Rows(rows),
                ) => {
                    is_counted = count.mentions(self.slot);
                    if is_counted {
                        self.remove(rows);
                    }
                }
                _ => {}
            }
            for (block, row) in inner(step, &mut nodes[at]) {
                self.block(
                    &block.iter().filter(|it| it.has_value()).collect::<Vec<_>>(),
                    row,
                    is_counted,
                );
            }
        }
    }

    /// There may be several items for each unit of the size, as in `2 * n`, or none for the first, as in `n - 1`.
    fn remove<T>(&self, items: &mut Vec<T>) {
        let each = (items.len() / self.size.max(1)).max(1);
        let start = (self.cut.start * each).saturating_sub(self.size.saturating_sub(items.len()));
        items.drain(start.min(items.len())..(start + self.cut.length * each).min(items.len()));
    }

    fn mend(&self, value: &mut i128, range: &Range, is_counted: bool) {
        let is_place = range.high.mentions(self.slot) || is_counted && range.high.mentions(INDEX);
        if !is_place || self.cut.mending == Mending::None {
            return;
        }
        let first = i128::from(
            range.low != 0.into() && matches!(range.high, Expression::Name(_))
                || range.low == 1.into(),
        );
        let (start, length) = (self.cut.start as i128 + first, self.cut.length as i128);
        if *value >= start {
            *value = (*value - length).max(start - i128::from(self.cut.mending == Mending::Down));
        }
    }

    fn remove_vertices(&self, graph: &Graph, rows: &mut Vec<Vec<Node>>) {
        let Cut { start, length, mending } = self.cut;
        let ends = |row: &[Node]| [size_of(&row[0]), size_of(&row[1])];
        let is_gone = |vertex| (start..start + length).contains(&vertex);
        let highest = rows.iter().flat_map(|row| ends(row)).max().unwrap_or(0);
        if highest > crate::grammar::MOST_VALUES {
            return;
        }
        let (mut parts, mut seen) = (Parts::new(highest + 1), HashSet::new());
        if mending != Mending::Up {
            rows.retain(|row| match ends(row).map(|vertex| parts.root(vertex)) {
                [guest, host] | [host, guest] if is_gone(guest) => !parts.join(guest, host),
                _ => true,
            });
        }
        rows.retain_mut(|row| {
            let [u, v] = ends(row).map(|vertex| parts.root(vertex));
            let renumbered = [u, v]
                .map(|vertex| if vertex < start { vertex } else { vertex.saturating_sub(length) });
            row.splice(..2, renumbered.map(|vertex| Node::Number(vertex as i128)));
            let key = if graph.rules.is_directed { (u, v) } else { (u.min(v), u.max(v)) };
            !is_gone(u) && !is_gone(v) && (!graph.rules.is_simple || u != v && seen.insert(key))
        });
    }
}
