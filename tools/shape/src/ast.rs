//! The syntax tree of a shape.
//!
//! A shape is a sequence of steps. A line such as `n in 1..=9, k in 1..=n` becomes one step for
//! each field, followed by a [`StepKind::LineEnd`].

use crate::domain::{Domain, FIRST_LABEL};
use crate::error::Place;
use crate::expression::{Expression, Operator};
use crate::for_all::ForAll;
use crate::graph::GraphRules;
use crate::regex::Regex;
use crate::variables::{ListId, ListInfo, Slot, Variables};

/// The most numbers, letters and rows that a generated input may have in total.
pub const MAX_VALUES: usize = 20_000_000;

/// A description of the valid inputs of a problem. Create one with [`str::parse`].
#[derive(Debug)]
pub struct Shape {
    /// If the shape has a `tests` line, the body is exactly three steps: the number of tests, the
    /// end of that line, and a `repeat` whose block is one test.
    pub(crate) body: Block,
    pub(crate) sums: Vec<Sum>,
    /// The name of each variable, indexed by slot.
    pub(crate) names: Vec<String>,
    /// Every list, word and column, indexed by [`ListId`].
    pub(crate) lists: Vec<ListInfo>,
    /// The words that are values, such as `add` in `op in "add" | "del"`.
    pub(crate) labels: Vec<String>,
    /// The variable that holds the number of tests, if the shape has a `tests` line.
    pub(crate) test_count_slot: Option<Slot>,
}

impl Shape {
    /// Whether the text of the shape had only comments and blank lines.
    pub fn is_empty(&self) -> bool {
        self.body.is_empty()
    }

    /// Whether the shape starts with a `tests` line.
    pub fn has_tests(&self) -> bool {
        self.test_count_slot.is_some()
    }

    /// Whether `step` is the `repeat` that the parser has added for the `tests` line.
    pub(crate) fn is_test_loop(&self, step: &Step) -> bool {
        self.has_tests() && self.body.last().is_some_and(|last| std::ptr::eq(last, step))
    }

    pub(crate) fn new_variables(&self) -> Variables {
        Variables::new(self.names.len(), &self.lists)
    }

    /// The word that `value` stands for, if it is a label.
    pub(crate) fn label(&self, value: i128) -> Option<&str> {
        let index = usize::try_from(value.checked_sub(FIRST_LABEL)?).ok()?;
        self.labels.get(index).map(String::as_str)
    }

    /// Every step at any depth, in the order of the text.
    pub(crate) fn all_steps(&self) -> Vec<&Step> {
        fn collect<'a>(block: &'a [Step], steps: &mut Vec<&'a Step>) {
            for step in block {
                steps.push(step);
                for inner in step.blocks() {
                    collect(inner, steps);
                }
            }
        }
        let mut steps = Vec::new();
        collect(&self.body, &mut steps);
        steps
    }
}

pub type Block = Vec<Step>;

#[derive(Debug)]
pub struct Step {
    pub place: Place,
    pub kind: StepKind,
}

#[derive(Debug)]
pub enum StepKind {
    Literal(String),
    Number(Scalar),
    /// The count of the list or the `repeat` in the next step, where the input does not state it.
    UnstatedCount(Scalar),
    List(List),
    Word(Word),
    LineEnd,
    Repeat(Repeat),
    Either(Vec<Block>),
    Graph(Graph),
    /// A condition on single numbers.
    Where(Expression),
    Rule(Rule),
}

/// A condition on lists, words or columns.
#[derive(Debug)]
pub enum Rule {
    Where(Expression),
    ForAll(ForAll),
    /// One list, or some columns of one `repeat` whose values are read row by row.
    Ordered(Vec<ListId>, Order),
    Distinct(Distinct),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

impl Order {
    pub fn holds(self, items: &[i128]) -> bool {
        match self {
            Self::Ascending => items.is_sorted(),
            Self::Descending => items.iter().rev().is_sorted(),
        }
    }
}

#[derive(Debug)]
pub struct Distinct {
    /// In the order of the input.
    pub lists: Vec<ListId>,
    /// `distinct (x, y)` compares whole rows. `distinct x, y` compares all the single values.
    pub compares_rows: bool,
}

/// What `distinct`, `sorted` and `descending` ask of the list or the word that they follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrangement {
    pub is_distinct: bool,
    pub order: Option<Order>,
}

#[derive(Debug)]
pub struct Word {
    pub length: Scalar,
    pub id: ListId,
    pub alphabet: Vec<char>,
    pub form: WordForm,
}

impl Word {
    /// The index of a letter in the alphabet. Nodes hold letters in this form.
    pub fn index_of(&self, letter: char) -> Option<i128> {
        self.alphabet.iter().position(|&allowed| allowed == letter).map(|index| index as i128)
    }

    /// The code point of the letter at an index. Expressions see letters in this form.
    pub fn code_of(&self, index: i128) -> i128 {
        u32::from(self.alphabet[index as usize]).into()
    }

    pub fn codes_of(&self, indices: &[i128]) -> Vec<i128> {
        indices.iter().map(|&index| self.code_of(index)).collect()
    }
}

#[derive(Debug)]
pub enum WordForm {
    /// Any letters of the alphabet.
    Letters(Arrangement),
    Balanced,
    Like(Box<Regex>),
}

#[derive(Debug)]
pub struct Repeat {
    pub count: Expression,
    pub body: Block,
    /// The columns that the names in the body become.
    pub columns: Vec<ListId>,
    /// If the count is not stated: the words of the line that ends the rows, or none if the end of
    /// the input does.
    pub end_marker: Option<Vec<String>>,
}

impl Repeat {
    /// The index among a row's nodes of the number that goes into `column`, if every row has one.
    pub fn field_of(&self, column: ListId) -> Option<usize> {
        let mut fields = self.body.iter().filter(|step| step.has_value());
        fields.position(|step| step.scalar().is_some_and(|it| it.column == Some(column)))
    }
}

impl Step {
    /// The variable that this step defines, if it is a number, a count or a word.
    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.kind {
            StepKind::Number(scalar)
            | StepKind::UnstatedCount(scalar)
            | StepKind::Word(Word { length: scalar, .. }) => Some(scalar),
            _ => None,
        }
    }

    pub fn scalar_mut(&mut self) -> Option<&mut Scalar> {
        match &mut self.kind {
            StepKind::Number(scalar)
            | StepKind::UnstatedCount(scalar)
            | StepKind::Word(Word { length: scalar, .. }) => Some(scalar),
            _ => None,
        }
    }

    /// The lists that are complete after this step.
    pub fn lists(&self) -> &[ListId] {
        match &self.kind {
            StepKind::List(List { id, .. }) | StepKind::Word(Word { id, .. }) => {
                std::slice::from_ref(id)
            }
            StepKind::Repeat(Repeat { columns, .. }) | StepKind::Graph(Graph { columns, .. }) => {
                columns
            }
            _ => &[],
        }
    }

    /// The blocks directly inside this step.
    pub fn blocks(&self) -> &[Block] {
        match &self.kind {
            StepKind::Repeat(Repeat { body, .. }) => std::slice::from_ref(body),
            StepKind::Graph(graph) => std::slice::from_ref(&graph.edge_fields),
            StepKind::Either(branches) => branches,
            _ => &[],
        }
    }

    pub fn blocks_mut(&mut self) -> &mut [Block] {
        match &mut self.kind {
            StepKind::Repeat(Repeat { body, .. }) => std::slice::from_mut(body),
            StepKind::Graph(graph) => std::slice::from_mut(&mut graph.edge_fields),
            StepKind::Either(branches) => branches,
            _ => &mut [],
        }
    }

    /// Whether the text of this step can differ between inputs. Only such steps get a node when an
    /// input is read.
    pub fn has_value(&self) -> bool {
        !matches!(
            self.kind,
            StepKind::Literal(_) | StepKind::LineEnd | StepKind::Where(_) | StepKind::Rule(_)
        )
    }
}

/// A variable that holds one number: either a number of the input, or the length of a word.
#[derive(Debug)]
pub struct Scalar {
    pub slot: Slot,
    pub domain: Domain,
    /// The column that collects its values, if it is a number inside a `repeat`.
    pub column: Option<ListId>,
    pub usage: Usage,
    /// Bounds that follow from later steps, such as `n - 1` for `l` where `l < r <= n`.
    pub lower_bounds: Vec<Expression>,
    pub upper_bounds: Vec<Expression>,
    /// A limit that a later step sets on the total of the column.
    pub column_limit: Option<Expression>,
    /// The constraints from later steps that can be checked as soon as this variable has a value.
    pub constraints: Vec<Constraint>,
    /// Upper limits that also mention later variables, such as `n * m <= 1e6` for `n`. The
    /// generator checks them with the later variables at their smallest, to leave room for those.
    pub shared_limits: Vec<Expression>,
}

impl Scalar {
    /// The usage and the constraints stay empty until the whole shape has been parsed.
    pub fn new(slot: Slot, domain: impl Into<Domain>) -> Self {
        Self {
            slot,
            domain: domain.into(),
            column: None,
            lower_bounds: Vec::new(),
            upper_bounds: Vec::new(),
            column_limit: None,
            usage: Usage::default(),
            constraints: Vec::new(),
            shared_limits: Vec::new(),
        }
    }
}

/// How later steps use a variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// A size is a variable that the length of the input depends on, such as `n` in `a[n]`.
    pub is_size: bool,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
}

/// A condition that must hold for a later step to be possible.
#[derive(Debug)]
pub struct Constraint {
    pub condition: Expression,
    /// The place of that later step.
    pub place: Place,
    /// If no value meets a condition on a list, the list can still be changed to suit the value.
    pub is_on_list: bool,
}

#[derive(Debug)]
pub struct List {
    pub id: ListId,
    pub length: Expression,
    pub domain: Domain,
    pub arrangement: Arrangement,
}

/// A `graph` or a `tree`. A tree is a connected, acyclic graph with `n - 1` edges.
#[derive(Debug)]
pub struct Graph {
    pub vertex_count: Expression,
    pub edge_count: Expression,
    /// The number of the first vertex: 0 or 1.
    pub first_vertex: i128,
    pub rules: GraphRules,
    /// The steps that follow `u v` on the line of each edge, including the end of the line.
    pub edge_fields: Block,
    /// The columns that the names in `edge_fields` become.
    pub columns: Vec<ListId>,
}

impl Graph {
    /// The conditions on the two counts under which a graph with these rules exists.
    pub fn existence_conditions(&self) -> [Expression; 2] {
        let min_edges = if self.rules.is_connected { self.tree_edges() } else { 0.into() };
        [
            self.edge_count.clone().combine(Operator::LessOrEqual, self.max_edges()),
            min_edges.combine(Operator::LessOrEqual, self.edge_count.clone()),
        ]
    }

    /// The number of edges in a spanning tree: `max(n - 1, 0)`.
    fn tree_edges(&self) -> Expression {
        self.vertex_count.clone().combine(Operator::Subtract, 1).combine(Operator::Max, 0)
    }

    fn max_edges(&self) -> Expression {
        let vertices = self.vertex_count.clone();
        if self.rules.is_forest() {
            return self.tree_edges();
        }
        if self.rules.is_simple {
            let ordered_pairs = vertices.combine(Operator::Multiply, self.tree_edges());
            let divisor = if self.rules.allows_both_directions() { 1 } else { 2 };
            return ordered_pairs.combine(Operator::Divide, divisor);
        }
        // Edges may repeat, so there is no real limit once a single edge is possible. That takes
        // one vertex if self-loops are allowed, and two if they are not.
        let zero_if_no_edge_fits = if self.rules.is_acyclic { self.tree_edges() } else { vertices };
        zero_if_no_edge_fits.combine(Operator::Multiply, i128::from(u32::MAX))
    }
}

/// A limit on the total of an expression over the whole input.
#[derive(Debug)]
pub struct Sum {
    pub place: Place,
    pub term: Expression,
    pub limit: i128,
    /// The variable of the term that is defined last. Each time this variable gets a value, the
    /// term is added to the total.
    pub last_slot: Slot,
}
