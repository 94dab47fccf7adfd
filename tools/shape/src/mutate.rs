//! Makes a neighbour of an input, by a few small edits.
//!
//! Where nearly every random input has the answer "No", the interesting ones are next to those that
//! have "Yes". As in shrinking, an edit need not be valid: the generator repairs what it can.

use crate::generate::Generator;
use crate::node::{Node, for_each_value};
use fastrand::Rng;

/// An edit copies or removes at most this many items.
const LONGEST_PIECE: usize = 6;

impl Generator<'_> {
    /// `None` if the input does not fit the shape, or if these edits have given none that does.
    pub fn mutate(&self, input: &[u8], rng: &mut Rng) -> Option<String> {
        let mut nodes = self.shape.read_nodes(input).ok()?;
        loop {
            if rng.bool() {
                change_a_value(&mut nodes, rng);
            } else {
                edit_a_sequence(&mut nodes, rng);
            }
            if rng.u8(..3) > 0 {
                break;
            }
        }
        // An edit may hit a count, and must not make the input huge.
        self.repair_within(&nodes, 2 * input.len() + 20)
            .filter(|text| self.shape.check(text.as_bytes()).is_ok())
    }

    /// The number of tests in an input of this shape, or 1 if the shape has no `tests` line.
    pub fn count_tests(&self, input: &str) -> u64 {
        self.shape.tests(input.as_bytes()).map_or(1, |tests| tests.count() as u64)
    }
}

fn change_a_value(nodes: &mut [Node], rng: &mut Rng) {
    let mut values = Vec::new();
    for_each_value(nodes, &mut |value| values.push(*value));
    let Some(chosen) = rng.choice(0..values.len()) else { return };
    let old = values[chosen];
    let other = rng.usize(..values.len());
    match rng.u8(..10) {
        0 | 1 => values[chosen] = old + 1,
        2 | 3 => values[chosen] = old - 1,
        4 => values[chosen] = if rng.bool() { old.saturating_mul(2) } else { old / 2 },
        5 => values.swap(chosen, other),
        // A brute force that is slow when all numbers are large may well cope with one of them.
        6 | 7 => values[chosen] = rng.i128(1..=10) * 10_i128.pow(rng.u32(2..18)),
        _ => values[chosen] = values[other],
    }
    let mut edited = values.into_iter();
    for_each_value(nodes, &mut |value| *value = edited.next().unwrap_or(*value));
}

/// Edits one list, word or `repeat`, at any depth.
fn edit_a_sequence(nodes: &mut [Node], rng: &mut Rng) {
    let sequences = (0..nodes.len()).filter(|&index| !matches!(nodes[index], Node::Number(_)));
    let Some(chosen) = rng.choice(sequences.collect::<Vec<_>>()) else { return };
    // One word is often made of the pieces of another.
    let lists: Vec<_> = nodes.iter().filter_map(Node::as_list).collect();
    let source = rng.choice(lists).unwrap_or_default().to_vec();
    let (before, rest) = nodes.split_at_mut(chosen);
    let (old_length, new_length) = match &mut rest[0] {
        Node::List(items) => (items.len(), edit(items, &source, rng)),
        Node::Rows(rows) if rows.is_empty() || rng.bool() => {
            let source = rows.clone();
            (rows.len(), edit(rows, &source, rng))
        }
        Node::Rows(rows) => {
            let row = rng.usize(..rows.len());
            return edit_a_sequence(&mut rows[row], rng);
        }
        Node::Branch { nodes, .. } => return edit_a_sequence(nodes, rng),
        Node::Number(_) => return,
    };
    // An earlier number that equals the old length is most likely its count.
    let counts = before.iter_mut().filter(|node| node.as_number() == Some(old_length as i128));
    if let Some(count) = rng.choice(counts.collect::<Vec<_>>()) {
        *count = Node::Number(new_length as i128);
    }
}

/// Removes a piece, or puts in a piece of the `source`. Returns the new length.
fn edit<T: Clone>(items: &mut Vec<T>, source: &[T], rng: &mut Rng) -> usize {
    let start = if rng.bool() { 0 } else { rng.usize(..=source.len().saturating_sub(1)) };
    let length = if rng.bool() { LONGEST_PIECE } else { rng.usize(1..=LONGEST_PIECE) };
    let piece = &source[start..source.len().min(start + length)];
    let (removed, inserted) = match rng.u8(..4) {
        0 => (rng.usize(1..=2), &[][..]),
        1 => (0, piece),
        2 => (piece.len(), piece),
        _ => (rng.usize(..=piece.len()), piece),
    };
    let target = rng.usize(..=items.len());
    items.splice(target..items.len().min(target + removed), inserted.iter().cloned());
    items.len()
}
