//! The values of an input, as a tree that follows its shape. The shrinker edits this tree.

/// The value of one step. Literals, line ends and conditions have no node.
#[derive(Clone, Debug)]
pub enum Node {
    Number(i128),
    /// The numbers of a list, or the letters of a word as indices into its alphabet.
    List(Vec<i128>),
    /// The rows of a `repeat` or a graph. A row of a graph starts with [`ENDPOINTS`] vertices,
    /// which are numbered from 0.
    Rows(Vec<Vec<Node>>),
    /// The branch that an `either` has taken, and the nodes of that branch.
    Branch {
        index: usize,
        nodes: Vec<Node>,
    },
}

/// The number of nodes at the start of a graph's row that hold the ends of the edge.
pub const ENDPOINTS: usize = 2;

impl Node {
    pub fn as_number(&self) -> Option<i128> {
        match self {
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&[i128]> {
        match self {
            Self::List(values) => Some(values),
            _ => None,
        }
    }

    pub fn as_rows(&self) -> Option<&[Vec<Node>]> {
        match self {
            Self::Rows(rows) => Some(rows),
            _ => None,
        }
    }
}

/// Visits every number, letter and branch index, in the order of the input.
pub fn for_each_value(nodes: &mut [Node], visit: &mut dyn FnMut(&mut i128)) {
    for node in nodes {
        match node {
            Node::Number(value) => visit(value),
            Node::List(values) => {
                for value in values {
                    visit(value);
                }
            }
            Node::Rows(rows) => {
                for row in rows {
                    for_each_value(row, visit);
                }
            }
            Node::Branch { index, nodes } => {
                let mut value = *index as i128;
                visit(&mut value);
                *index = value.max(0) as usize;
                for_each_value(nodes, visit);
            }
        }
    }
}
