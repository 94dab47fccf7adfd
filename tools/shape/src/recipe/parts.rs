//! The parts of a shape that a recipe has a pattern for.

use super::magnitudes::Magnitudes;
use crate::ast::{Repeat, Scalar, Shape, Step, StepKind, Usage};
use crate::domain::{Alternative, Domain};
use crate::error::Place;
use crate::expression::Expression;
use crate::graph::GraphRules;
use crate::range::{Interval, Range};
use crate::variables::Slot;

/// The index of a part, in the order of the shape's text.
pub type PartId = usize;

/// One step can be several parts. A word has a length and letters, for example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Count,
    Values,
    /// Which branch of an `either`, or which alternative of a domain.
    Choice,
    Graph,
}

pub struct Part {
    pub place: Place,
    pub name: String,
    pub kind: PartKind,
    /// How many lists, words and `repeat`s are around each value. Tests do not count.
    pub depth: usize,
}

pub enum PartKind {
    /// A variable that the length of the input depends on.
    Count(Slot),
    /// `bounds` is `None` if they depend on other values.
    Numbers {
        usage: Usage,
        bounds: Option<Interval>,
        /// No value is further from zero than this.
        magnitude: i128,
    },
    Letters(Vec<String>),
    /// The names of the alternatives, as in `-1 | 1..=n`.
    Alternatives(Vec<String>),
    /// The names of the branches of an `either`.
    Branches(Vec<String>),
    /// `vertex_count` is `None` unless it is a plain variable.
    Graph {
        rules: GraphRules,
        vertex_count: Option<Slot>,
    },
}

impl Part {
    pub fn role(&self) -> Role {
        match self.kind {
            PartKind::Count(_) => Role::Count,
            PartKind::Numbers { .. } | PartKind::Letters(_) => Role::Values,
            PartKind::Alternatives(_) | PartKind::Branches(_) => Role::Choice,
            PartKind::Graph { .. } => Role::Graph,
        }
    }

    /// Whether both are written on one line of the shape, as the fields of an edge or a point are.
    pub fn shares_line_with(&self, other: &Self) -> bool {
        self.place.line == other.place.line
    }

    /// If the part's values are indices into a list of names, that list.
    pub fn symbols(&self) -> Option<&[String]> {
        match &self.kind {
            PartKind::Letters(names)
            | PartKind::Alternatives(names)
            | PartKind::Branches(names) => Some(names),
            _ => None,
        }
    }
}

pub struct Parts {
    pub all: Vec<Part>,
    /// The count of the tests, or of a `repeat` whose rows behave like tests.
    pub test_count: Option<Slot>,
    /// The parts that may take the pattern of a graph: each `graph` and `tree`, or in a shape that
    /// has none, the `a` of each row such as `a in 1..=n, b in 1..=n`.
    pub graphs: Vec<PartId>,
}

impl Parts {
    pub fn of(shape: &Shape) -> Self {
        let test_count = shape.test_count_slot.or_else(|| count_of_rows_that_share_a_sum(shape));
        let mut parts = Self { all: Vec::new(), test_count, graphs: Vec::new() };
        parts.add_block(shape, &Magnitudes::of(shape), &shape.body, 0);
        parts.graphs = parts.find_graphs(shape);
        parts
    }

    pub fn find(&self, place: Place, role: Role) -> Option<PartId> {
        self.all.iter().position(|part| part.place == place && part.role() == role)
    }

    fn find_graphs(&self, shape: &Shape) -> Vec<PartId> {
        let steps = shape.all_steps();
        let graphs: Vec<_> =
            steps.iter().filter_map(|step| self.find(step.place, Role::Graph)).collect();
        if !graphs.is_empty() {
            return graphs;
        }
        let pairs = steps.windows(2).filter(|pair| may_be_an_edge(pair[0], pair[1]));
        let first_end = |pair: &[&Step]| {
            let first = self.find(pair[0].place, Role::Values)?;
            let second = self.find(pair[1].place, Role::Values)?;
            (second == first + 1 && self.all[first].depth > 0).then_some(first)
        };
        pairs.filter_map(first_end).collect()
    }

    fn add_block(&mut self, shape: &Shape, magnitudes: &Magnitudes, block: &[Step], depth: usize) {
        for step in block {
            self.add_step(shape, magnitudes, step, depth);
            let inner_depth = match &step.kind {
                StepKind::Repeat(Repeat { count: Expression::Variable(slot), .. })
                    if self.test_count == Some(*slot) =>
                {
                    depth
                }
                StepKind::Either(_) => depth,
                _ => depth + 1,
            };
            for inner in step.blocks() {
                self.add_block(shape, magnitudes, inner, inner_depth);
            }
        }
    }

    fn add_step(&mut self, shape: &Shape, magnitudes: &Magnitudes, step: &Step, depth: usize) {
        let mut add = |name: &str, depth, kind| {
            self.all.push(Part { place: step.place, name: name.into(), kind, depth });
        };
        match &step.kind {
            StepKind::Number(scalar) if scalar.usage.is_size => {
                add(&shape.names[scalar.slot], depth, PartKind::Count(scalar.slot));
            }
            StepKind::Number(scalar) => {
                for kind in kinds_in(shape, magnitudes, &scalar.domain, scalar.usage) {
                    add(&shape.names[scalar.slot], depth, kind);
                }
            }
            StepKind::UnstatedCount(count) => {
                let name = format!("the count on line {}", step.place.line);
                add(&name, depth, PartKind::Count(count.slot));
            }
            StepKind::List(list) => {
                for kind in kinds_in(shape, magnitudes, &list.domain, Usage::default()) {
                    add(&shape.lists[list.id].name, depth + 1, kind);
                }
            }
            StepKind::Word(word) => {
                let name = &shape.lists[word.id].name;
                let lengths = &word.length.domain.hull;
                if !lengths.is_single_value() {
                    add(&format!("len({name})"), depth, PartKind::Count(word.length.slot));
                }
                let is_one_letter = lengths.high == Expression::Constant(1);
                let letters = word.alphabet.iter().map(|letter| format!("\"{letter}\"")).collect();
                add(name, depth + usize::from(!is_one_letter), PartKind::Letters(letters));
            }
            StepKind::Either(branches) => {
                let lines = branches.iter().map(|branch| format!("line {}", branch[0].place.line));
                add("row", depth, PartKind::Branches(lines.collect()));
            }
            StepKind::Graph(graph) => {
                let vertex_count = graph.vertex_count.as_variable();
                add("graph", depth, PartKind::Graph { rules: graph.rules, vertex_count });
            }
            StepKind::Literal(_)
            | StepKind::LineEnd
            | StepKind::Repeat(_)
            | StepKind::Where(_)
            | StepKind::Rule(_) => {}
        }
    }
}

/// Whether both are numbers of the same range, and that range depends on an earlier value.
fn may_be_an_edge(first: &Step, second: &Step) -> bool {
    let (StepKind::Number(first), StepKind::Number(second)) = (&first.kind, &second.kind) else {
        return false;
    };
    let [first, second] = [first, second].map(|scalar| &scalar.domain.hull);
    first.low == second.low && first.high == second.high && !first.high.is_constant()
}

/// A domain is a choice if it has several alternatives, and has numbers unless each is one value.
fn kinds_in(
    shape: &Shape,
    magnitudes: &Magnitudes,
    domain: &Domain,
    usage: Usage,
) -> Vec<PartKind> {
    let no_variables = shape.new_variables();
    let constant_span = |range: &Range| {
        (range.low.is_constant() && range.high.is_constant())
            .then(|| range.evaluate(&no_variables))?
    };
    let single_value = |alternative: &Alternative| match alternative {
        Alternative::Label(value) => shape.label(*value).map(|label| format!("\"{label}\"")),
        Alternative::Range(range) if range.decimals == 0 => {
            constant_span(range).filter(|span| span.width() == 0).map(|span| span.low.to_string())
        }
        Alternative::Range(_) | Alternative::Member(_) => None,
    };
    let values: Vec<_> = domain.alternatives.iter().map(single_value).collect();

    let mut kinds = Vec::new();
    if values.len() > 1 {
        let name = |(value, number): (&Option<String>, usize)| {
            value.clone().unwrap_or_else(|| format!("of its alternative {number}"))
        };
        kinds.push(PartKind::Alternatives(values.iter().zip(1..).map(name).collect()));
    }
    if values.contains(&None) {
        let magnitude = magnitudes.of_range(&domain.hull);
        kinds.push(PartKind::Numbers { usage, bounds: constant_span(&domain.hull), magnitude });
    }
    kinds
}

/// Finds the `t` of a top-level `repeat t` whose rows have sizes that a `sum` limits. Such rows
/// behave like tests: the fewer there are, the larger each can be.
fn count_of_rows_that_share_a_sum(shape: &Shape) -> Option<Slot> {
    let is_only_a_count = |slot| {
        let mut scalars = shape.body.iter().filter_map(Step::scalar);
        scalars.any(|scalar| scalar.slot == slot && !scalar.usage.is_upper_bound)
    };
    shape.body.iter().find_map(|step| match &step.kind {
        StepKind::Repeat(Repeat { count: Expression::Variable(slot), body, .. }) => {
            let has_sum = body.iter().filter_map(Step::scalar).any(|it| is_summed_size(shape, it));
            (has_sum && is_only_a_count(*slot)).then_some(*slot)
        }
        _ => None,
    })
}

/// Whether rows compete for a `sum`, so that it matters how they share it.
pub fn has_rows_that_share_a_sum(shape: &Shape) -> bool {
    let mut scalars = shape.all_steps().into_iter().filter_map(Step::scalar);
    scalars.any(|scalar| scalar.column.is_some() && is_summed_size(shape, scalar))
}

fn is_summed_size(shape: &Shape, scalar: &Scalar) -> bool {
    let is_summed = shape.sums.iter().any(|sum| sum.last_slot == scalar.slot);
    scalar.usage.is_size && (is_summed || scalar.column_limit.is_some())
}
