//! An input as values: one node for each step that has a value.

#[derive(Clone, Debug)]
pub enum Node {
    Number(i128),
    /// A list's numbers, or the places of a word's letters among those allowed.
    List(Vec<i128>),
    /// Of a repeat or a graph. A graph's rows start with their two vertices, counted from 0.
    Rows(Vec<Vec<Node>>),
    Branch(usize, Vec<Node>),
}

/// Visits every number and letter, in the order of the text.
pub fn each_value(nodes: &mut [Node], visit: &mut dyn FnMut(&mut i128)) {
    for node in nodes {
        match node {
            Node::Number(value) => visit(value),
            Node::List(values) => values.iter_mut().for_each(&mut *visit),
            Node::Rows(rows) => rows.iter_mut().for_each(|row| each_value(row, visit)),
            Node::Branch(chosen, inner) => {
                let mut value = *chosen as i128;
                visit(&mut value);
                *chosen = value.max(0) as usize;
                each_value(inner, visit);
            }
        }
    }
}
