//! Finds the sizes in an input: the numbers that count something, and the words of variable length.

use crate::ast::{Step, StepKind, Word};
use crate::node::{ENDPOINTS, Node};

/// The steps of a block that have a value, together with their nodes in one input.
/// `nodes[i]` is the value of `steps[i]`.
pub struct BlockValues<'a> {
    pub steps: Vec<&'a Step>,
    pub nodes: &'a mut [Node],
}

impl<'a> BlockValues<'a> {
    fn new(block: &'a [Step], nodes: &'a mut [Node]) -> Self {
        Self { steps: block.iter().filter(|step| step.has_value()).collect(), nodes }
    }
}

/// Returns each row of a `repeat` or a graph, or the branch that an `either` has taken.
pub fn inner_blocks<'a>(step: &'a Step, node: &'a mut Node) -> Vec<BlockValues<'a>> {
    match node {
        Node::Rows(rows) => {
            let body = &step.blocks()[0];
            let first_field = if matches!(step.kind, StepKind::Graph(_)) { ENDPOINTS } else { 0 };
            rows.iter_mut().map(|row| BlockValues::new(body, &mut row[first_field..])).collect()
        }
        Node::Branch { index, nodes } => vec![BlockValues::new(&step.blocks()[*index], nodes)],
        Node::Number(_) | Node::List(_) => Vec::new(),
    }
}

/// Finds the size with index `n`, in the order of the input. The result starts with that size and
/// continues to the end of its block, which is everything that can depend on the size.
pub fn nth_size<'a>(body: &'a [Step], nodes: &'a mut [Node], n: usize) -> Option<BlockValues<'a>> {
    let mut sizes_to_skip = n;
    find_size(BlockValues::new(body, nodes), &mut sizes_to_skip)
}

fn find_size<'a>(block: BlockValues<'a>, sizes_to_skip: &mut usize) -> Option<BlockValues<'a>> {
    let mut remaining_nodes = block.nodes;
    for (index, step) in block.steps.iter().enumerate() {
        if is_size(step) {
            if *sizes_to_skip == 0 {
                let steps = block.steps[index..].to_vec();
                return Some(BlockValues { steps, nodes: remaining_nodes });
            }
            *sizes_to_skip -= 1;
        }
        let (node, later_nodes) = remaining_nodes.split_first_mut()?;
        for inner in inner_blocks(step, node) {
            if let Some(found) = find_size(inner, sizes_to_skip) {
                return Some(found);
            }
        }
        remaining_nodes = later_nodes;
    }
    None
}

fn is_size(step: &Step) -> bool {
    match &step.kind {
        StepKind::Number(scalar) | StepKind::UnstatedCount(scalar) => scalar.usage.is_size,
        StepKind::Word(Word { length, .. }) => !length.domain.hull.is_single_value(),
        _ => false,
    }
}

/// The value of a size: the number itself, or the length of the word.
pub fn size_value(node: &Node) -> usize {
    match node {
        Node::Number(size) => usize::try_from(*size).unwrap_or(0),
        Node::List(letters) => letters.len(),
        Node::Rows(_) | Node::Branch { .. } => 0,
    }
}
