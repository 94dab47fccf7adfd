//! A shape, parsed. Its lines are flattened into fields and line ends.

use crate::error::Place;
use crate::expression::{Expression, Operator, Slot};

/// How many numbers, letters and lines a case that is made may have.
pub const MOST_VALUES: usize = 10_000_000;
/// So that any two bounds can be subtracted.
const LARGEST_BOUND: u128 = 10_u128.pow(36);

/// What a legal input looks like.
#[derive(Debug)]
pub struct Shape {
    /// With `tests`: the count, its line's end, and one repeat.
    pub(crate) body: Block,
    pub(crate) sums: Vec<Sum>,
    /// By slot.
    pub(crate) names: Vec<String>,
    /// The slot of the number of tests.
    pub(crate) tests: Option<Slot>,
}

impl Shape {
    /// Whether it holds nothing but comments.
    pub fn is_empty(&self) -> bool {
        self.body.is_empty()
    }

    pub fn has_tests(&self) -> bool {
        self.tests.is_some()
    }

    /// Every step, at any depth.
    pub(crate) fn steps(&self) -> Vec<&Step> {
        fn within(block: &[Step]) -> Vec<&Step> {
            block
                .iter()
                .flat_map(|step| {
                    [step].into_iter().chain(step.blocks().iter().flat_map(|it| within(it)))
                })
                .collect()
        }
        within(&self.body)
    }
}

/// What the rest of a shape uses a number for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// The input's length depends on it.
    pub is_size: bool,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
}

pub type Block = Vec<Step>;

#[derive(Debug)]
pub struct Step {
    pub place: Place,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Literal(String),
    Number(Scalar),
    List(List),
    Word { length: Scalar, letters: Vec<char> },
    LineEnd,
    Repeat { count: Expression, body: Block },
    Either(Vec<Block>),
    Graph(Graph),
    Where(Expression),
}

impl Step {
    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.kind {
            Kind::Number(scalar) | Kind::Word { length: scalar, .. } => Some(scalar),
            _ => None,
        }
    }

    pub fn blocks(&self) -> &[Block] {
        match &self.kind {
            Kind::Repeat { body, .. } | Kind::Graph(Graph { rest: body, .. }) => {
                std::slice::from_ref(body)
            }
            Kind::Either(branches) => branches,
            _ => &[],
        }
    }

    /// Whether two inputs can differ in it.
    pub fn has_value(&self) -> bool {
        !matches!(self.kind, Kind::Literal(_) | Kind::LineEnd | Kind::Where(_))
    }
}

/// One number that has a name.
#[derive(Debug)]
pub struct Scalar {
    pub slot: Slot,
    pub range: Range,
    pub uses: Uses,
    /// What later steps ask for, and can be decided once it has its value.
    pub conditions: Vec<Expression>,
    /// Where each of those is asked for.
    pub origins: Vec<Place>,
    /// The same for limits that also name later numbers. They are tried with those at their least.
    pub forecasts: Vec<Expression>,
}

/// Both ends are included. A decimal is a whole number of its last place.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expression,
    pub high: Expression,
    pub places: u32,
}

/// A [`Range`] that has been worked out, and is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub fn span(&self, values: &[i128]) -> Option<Span> {
        let (low, high) = (self.low.value(values)?, self.high.value(values)?);
        let is_sane = low.unsigned_abs().max(high.unsigned_abs()) <= LARGEST_BOUND;
        (is_sane && low <= high).then_some(Span { low, high })
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        self.low.mentions(slot) || self.high.mentions(slot)
    }

    /// Adds a value to a text, as an input has it.
    pub fn write(&self, value: i128, text: &mut String) {
        use std::fmt::Write;
        let written = if self.places > 0 {
            let (unit, places) = (10_u128.pow(self.places), self.places as usize);
            let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
            write!(text, "{sign}{}.{:0places$}", size / unit, size % unit)
        } else if let Ok(short) = i64::try_from(value) {
            write!(text, "{short}")
        } else {
            write!(text, "{value}")
        };
        written.ok();
    }
}

impl Span {
    pub fn clamp(self, value: i128) -> i128 {
        value.clamp(self.low, self.high)
    }

    pub fn contains(self, value: i128) -> bool {
        self.clamp(value) == value
    }

    /// The part of it that is within `reach` of its value nearest to zero.
    pub fn near_zero(self, reach: i128) -> Self {
        let origin = self.clamp(0);
        Self {
            low: self.clamp(origin.saturating_sub(reach)),
            high: self.clamp(origin.saturating_add(reach)),
        }
    }

    pub fn any(self, rng: &mut fastrand::Rng) -> i128 {
        rng.i128(self.low..=self.high)
    }
}

#[derive(Debug)]
pub struct List {
    pub name: String,
    pub count: Expression,
    pub range: Range,
    pub is_distinct: bool,
    pub is_sorted: bool,
}

/// A tree is one too.
#[derive(Debug)]
pub struct Graph {
    pub vertices: Expression,
    pub edges: Expression,
    /// The number of the first vertex.
    pub first: i128,
    pub rules: Rules,
    /// What follows `u v` on each line, with the line's end.
    pub rest: Block,
}

#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "any of the four may be written")]
pub struct Rules {
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}

impl Rules {
    pub fn is_forest(self) -> bool {
        self.is_acyclic && !self.is_directed
    }

    /// Whether `u v` and `v u` can be two edges of a simple graph.
    pub fn has_both_ways(self) -> bool {
        self.is_directed && !self.is_acyclic
    }
}

impl Graph {
    /// What its counts must meet for there to be such a graph.
    pub fn conditions(&self) -> Vec<Expression> {
        use Operator::{AtMost, Divide, Max, Multiply, Subtract};
        let (n, m) = (|| self.vertices.clone(), || self.edges.clone());
        let others = || n().with(Subtract, 1).with(Max, 0);
        let most = match self.rules {
            rules if rules.is_forest() => others(),
            rules if rules.is_simple => {
                n().with(Multiply, others()).with(Divide, if rules.has_both_ways() { 1 } else { 2 })
            }
            // Any number, once there is room for one.
            rules => {
                if rules.is_acyclic { others() } else { n() }.with(Multiply, i128::from(u32::MAX))
            }
        };
        let fewest = if self.rules.is_connected { others() } else { 0.into() };
        vec![m().with(AtMost, most), fewest.with(AtMost, m())]
    }
}

/// A limit on the total of an expression over the whole input.
#[derive(Debug)]
pub struct Sum {
    pub place: Place,
    pub term: Expression,
    pub limit: i128,
    /// The last of its names. The term is added whenever that gets a value.
    pub trigger: Slot,
}
