//! A valid input in the forms that the shrinker needs, and the order that defines "smaller".

use crate::ast::Shape;
use crate::node::{Node, for_each_value};

pub struct Candidate {
    pub text: String,
    pub nodes: Vec<Node>,
    /// Every value in `nodes`, in the order of the input.
    pub values: Vec<i128>,
}

impl Candidate {
    /// Returns `None` if `text` does not fit the shape.
    pub fn read(shape: &Shape, text: String) -> Option<Self> {
        let mut nodes = shape.read_nodes(text.as_bytes()).ok()?;
        let mut values = Vec::new();
        for_each_value(&mut nodes, &mut |value| values.push(*value));
        Some(Self { text, nodes, values })
    }

    pub fn is_smaller_than(&self, other: &Self) -> bool {
        // This key orders values as 0, 1, -1, 2, -2 and so on.
        let key = |value: &i128| (value.unsigned_abs(), value.is_negative());
        let by_value_count = self.values.len().cmp(&other.values.len());
        let by_length = self.text.len().cmp(&other.text.len());
        let by_values = || self.values.iter().map(key).cmp(other.values.iter().map(key));
        by_value_count.then(by_length).then_with(by_values).is_lt()
    }
}
