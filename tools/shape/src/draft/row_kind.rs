//! Tells what rows of a few numbers are: edges, ranges, or queries of several types.
//!
//! These look much alike. Where the samples do not decide, the rows are left as plain fields, which
//! promises nothing about them.

use super::column::Column;
use super::count::{Count, Variable};
use super::layout::{Rows, Step, open_repeats, repeats_one_line};
use super::reading::{Answers, Reading, SampleLine};
use super::variants::split_by_tag;
use crate::graph::{self, GraphRules};

pub enum RowKind {
    Tree(Indices),
    SimpleGraph(Indices),
    /// Each row starts with `l <= r`.
    Ranges(Indices),
    /// Each row starts with the number of its type.
    TypedQueries,
    Plain,
}

/// Says what the first two numbers of each row are indices into.
#[derive(Clone, Copy)]
pub struct Indices {
    pub size: Variable,
    /// The lowest index: 0 or 1.
    pub base: i128,
}

impl RowKind {
    /// `repeat` is the position of a `Repeat`.
    pub fn of(reading: &Reading, repeat: usize) -> Self {
        let Step::Repeat(Rows::Stated(Count::Linear { variable, factor: 1, offset })) =
            reading.steps[repeat]
        else {
            return Self::Plain;
        };
        let lines = &reading.lines[repeat + 1];
        let width = lines.first().map_or(0, |line| line.tokens.len());
        if !repeats_one_line(&reading.steps, repeat)
            || !(2..=5).contains(&width)
            || lines.iter().any(|line| line.tokens.len() != width)
        {
            return Self::Plain;
        }
        let rows = EqualRows { reading, repeat, lines, width };
        let kind = match offset {
            -1 => rows.as_tree(variable),
            0 => rows.as_counted_by(variable),
            _ => None,
        };
        kind.unwrap_or(Self::Plain)
    }
}

/// The rows of one `Repeat`, which all have the same number of tokens.
struct EqualRows<'r, 'a> {
    reading: &'r Reading<'a>,
    repeat: usize,
    lines: &'r [SampleLine<'a>],
    width: usize,
}

impl EqualRows<'_, '_> {
    fn as_tree(&self, size: Variable) -> Option<RowKind> {
        let indices = self.indices_into(size)?;
        let rules = GraphRules { is_acyclic: true, ..GraphRules::default() };
        self.is_graph(indices, rules).then_some(RowKind::Tree(indices))
    }

    fn as_counted_by(&self, row_count: Variable) -> Option<RowKind> {
        let earlier_numbers = self.lines[0].context.numbers().into_iter();
        let mut sizes = earlier_numbers.take_while(|&variable| variable < row_count);
        let indices = sizes.find_map(|size| self.indices_into(size));
        let follows_data = self.follows_data();
        let are_answered = self.reading.answers(self.repeat) == Answers::OnePerRow;

        let rules = GraphRules { is_simple: true, ..GraphRules::default() };
        let graph = indices.filter(|&it| self.width <= 4 && self.is_graph(it, rules));
        // Without earlier data that queries could ask about, a simple graph is the best reading.
        if self.has_types(follows_data) && (graph.is_none() || follows_data) {
            return Some(RowKind::TypedQueries);
        }
        let indices = indices?;
        let are_ordered = self.are_ordered();
        let are_ranges = are_ordered && (graph.is_none() || (follows_data && are_answered));
        if are_ranges && !self.follows_pairs() {
            return Some(RowKind::Ranges(indices));
        }
        let may_be_queries = if follows_data {
            are_ordered || are_answered || self.follows_pairs()
        } else {
            are_ordered && are_answered && !self.has_as_many_rows_as(indices.size)
        };
        graph.filter(|_| !may_be_queries).map(RowKind::SimpleGraph)
    }

    /// The size must not be far above the indices, or any large number would do as one.
    fn indices_into(&self, size: Variable) -> Option<Indices> {
        let base = Column::from_tokens(self.lines, |tokens| &tokens[..2]).index_base(size)?;
        let is_near_size = |line: &SampleLine| {
            let (left, right) = first_pair(line);
            line.context.number(size).is_some_and(|size| 2 * left.max(right) + 2 >= size.into())
        };
        self.lines.iter().any(is_near_size).then_some(Indices { size, base })
    }

    fn is_graph(&self, Indices { size, base }: Indices, rules: GraphRules) -> bool {
        self.reading.lines_by_run(self.repeat).iter().all(|lines| {
            let pairs = lines.iter().map(first_pair);
            let edges: Vec<_> =
                pairs.map(|(u, v)| ((u - base) as u64, (v - base) as u64)).collect();
            let vertex_count = lines[0].context.number(size).unwrap_or(0) as u64;
            graph::find_violation(vertex_count, &edges, rules).is_none()
        })
    }

    /// Types are a few small numbers that come again and again, in no order, while the numbers
    /// after them reach higher.
    fn has_types(&self, follows_data: bool) -> bool {
        let Some(variants) = split_by_tag(self.lines) else { return false };
        let Ok(highest_tag) = variants[variants.len() - 1].tag.parse::<i128>() else {
            return false;
        };
        let mut arguments = self.lines.iter().flat_map(|line| &line.tokens[1..]);
        let is_sorted = |lines: &&[SampleLine]| lines.is_sorted_by_key(|line| line.tokens[0]);
        // The left ends of ranges are often just 1, 2 and 3 too.
        let max_types = if self.lines.len() >= 8 && !self.are_ordered() { 3 } else { 2 };
        variants.len() <= max_types
            && highest_tag <= variants.len() as i128
            && (follows_data || (self.width > 2 && self.lines.len() > 3))
            && arguments.any(|token| token.parse().is_ok_and(|value: i128| value > highest_tag))
            && !self.reading.lines_by_run(self.repeat).iter().all(is_sorted)
    }

    /// Whether a list, a word or other rows come before these rows.
    fn follows_data(&self) -> bool {
        let context = &self.lines[0].context;
        let has_word =
            context.variables.iter().any(|it| !it.is_empty() && it.parse::<f64>().is_err());
        let earlier = &self.reading.steps[..self.repeat];
        let open = open_repeats(earlier);
        let has_counted_data = earlier
            .iter()
            .enumerate()
            .any(|(position, step)| !open.contains(&position) && step.count().is_some());
        has_word || has_counted_data
    }

    /// Whether other rows of several fields come first. If there is a graph, it is in those.
    fn follows_pairs(&self) -> bool {
        let mut earlier = self.reading.steps[..self.repeat].windows(2);
        earlier.any(|steps| matches!(steps, [Step::Line { fields: 2.., .. }, Step::End]))
    }

    fn are_ordered(&self) -> bool {
        self.lines.iter().map(first_pair).all(|(left, right)| left <= right)
    }

    fn has_as_many_rows_as(&self, size: Variable) -> bool {
        let runs = self.reading.lines_by_run(self.repeat);
        runs.iter().all(|lines| lines[0].context.number(size) == Some(lines.len() as i64))
    }
}

/// The first two numbers of a line. A token that is no integer counts as 0.
fn first_pair(line: &SampleLine) -> (i128, i128) {
    let number = |position: usize| line.tokens[position].parse().unwrap_or(0);
    (number(0), number(1))
}
