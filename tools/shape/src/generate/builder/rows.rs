//! Builds the rows of a `repeat` or a graph, and retries a row that gets stuck.

use super::Builder;
use crate::ast::{Graph, MAX_VALUES, Repeat, Step};
use crate::error::Place;
use crate::expression::Expression;
use crate::generate::failure::Failure;
use crate::generate::fields::Row;
use crate::graph::{self, BuiltGraph, Edge};
use crate::node::{ENDPOINTS, Node};
use crate::position::Position;
use crate::variables::{INDEX, ListId};

/// A row that gets stuck is retried this many times before the row around it is retried.
const MAX_ROW_RETRIES: u32 = 8;
/// Rows are retried only while the work done is below this base, plus an amount for each value
/// written. Without such a limit, retries in nested rows would take exponential time.
const BASE_RETRY_WORK: usize = 20_000;
const RETRY_WORK_PER_VALUE: usize = 500;
impl<'a> Builder<'a> {
    pub(super) fn repeat(
        &mut self,
        step: &Step,
        repeat: &'a Repeat,
        template: &[Vec<Node>],
    ) -> Result<Vec<Vec<Node>>, Failure> {
        let is_test_loop = self.shape.is_test_loop(step);
        self.rows(step.place, &repeat.count, &repeat.columns, |builder, index| {
            if is_test_loop {
                builder.writer.proposer.chooser.begin_test();
                // Tests are independent, so a pattern such as "ascending" must not run across them.
                builder.writer.row.position = Position::ALONE;
            }
            let start = builder.writer.output.checkpoint();
            let row =
                builder.block(&repeat.body, template.get(index).map_or(&[], Vec::as_slice))?;
            match &repeat.end_marker {
                // A reader would take this row for the end of the rows.
                Some(marker) if builder.writer.output.has_line_at(start, marker) => {
                    Err(Failure::Stuck(step.place))
                }
                _ => Ok(row),
            }
        })
    }

    pub(super) fn graph(
        &mut self,
        place: Place,
        graph: &'a Graph,
        template: &[Vec<Node>],
    ) -> Result<Vec<Vec<Node>>, Failure> {
        let vertex_count = self.writer.count(place, &graph.vertex_count)?;
        let edge_count = self.writer.count(place, &graph.edge_count)?;
        for condition in graph.existence_conditions() {
            self.require(place, &condition)?;
        }
        self.writer.output.reserve(place, 2 * edge_count)?;

        // A template with too few edges is ignored, and a new graph is built instead. So is one that
        // holds no edges at all, because the shrinker has taken it from another branch.
        let has_edges = template.iter().all(|row| row.len() >= ENDPOINTS);
        let template =
            if has_edges && template.len() as i128 >= edge_count { template } else { &[] };
        let built = if template.is_empty() {
            let proposer = &mut self.writer.proposer;
            let style = proposer.chooser.graph_style(place);
            let built = graph::build(
                vertex_count as u64,
                edge_count as usize,
                graph.rules,
                style,
                &mut proposer.rng,
            );
            proposer.chooser.note_landmarks(built.landmarks);
            built
        } else {
            BuiltGraph::of_edges(template.iter().map(|row| clamped_edge(row, vertex_count)))
        };
        self.rows(place, &graph.edge_count, &graph.columns, |builder, index| {
            let (ends, among_extra_edges) = built.edge(index);
            builder.writer.proposer.chooser.begin_edge(among_extra_edges);
            let ends = <[u64; ENDPOINTS]>::from(ends).map(i128::from);
            for end in ends {
                builder.writer.output.push_number(end + graph.first_vertex, 0);
            }
            let fields = template.get(index).map(|row| &row[ENDPOINTS..]);
            let mut row = builder.block(&graph.edge_fields, fields.unwrap_or_default())?;
            if builder.keeps_nodes {
                row.splice(..0, ends.map(Node::Number));
            }
            Ok(row)
        })
    }

    /// Calls `build_row` with the index of each row, counted from 0.
    fn rows(
        &mut self,
        place: Place,
        count_expression: &Expression,
        columns: &[ListId],
        mut build_row: impl FnMut(&mut Self, usize) -> Result<Vec<Node>, Failure>,
    ) -> Result<Vec<Vec<Node>>, Failure> {
        let count = self.writer.count(place, count_expression)?;
        self.writer.output.reserve(place, count)?;
        for &column in columns {
            self.writer.solver.variables.begin_list(column);
        }
        let outer_row = self.writer.row;
        let outer_index = self.writer.solver.variables[INDEX];
        let values_before = self.writer.output.value_count;
        let mut rows = Vec::new();
        let result = (0..count).try_for_each(|index| {
            let position = Position { index, count };
            // Where the first rows take all of a `sum`, they say nothing of the others.
            let are_rows_alike = !self.writer.proposer.chooser.is_greedy();
            if are_rows_alike
                && will_be_too_large(self.writer.output.value_count - values_before, position)
            {
                return Err(Failure::TooLarge(place));
            }
            let row =
                Row { position, rows_left: outer_row.rows_left.saturating_mul(count) - index };
            match (self.row_with_retries(row, &mut build_row), count_expression.as_variable()) {
                (Ok(nodes), _) if self.keeps_nodes => rows.push(nodes),
                (Ok(_), _) => {}
                (Err(Failure::Duplicate(place)), Some(count_slot)) if index > 0 => {
                    self.writer.proposer.row_limits.insert(count_slot, index);
                    return Err(Failure::TooManyRows(place));
                }
                (Err(failure), _) => return Err(failure),
            }
            Ok(())
        });
        self.writer.row = outer_row;
        self.writer.solver.variables[INDEX] = outer_index;
        result.map(|()| rows)
    }

    fn row_with_retries(
        &mut self,
        row: Row,
        build_row: &mut impl FnMut(&mut Self, usize) -> Result<Vec<Node>, Failure>,
    ) -> Result<Vec<Node>, Failure> {
        let start = self.checkpoint();
        let outer_retries = self.writer.proposer.retries;
        let mut retries_left = MAX_ROW_RETRIES;
        let result = loop {
            self.writer.row = row;
            self.writer.solver.variables[INDEX] = row.position.index + 1;
            match build_row(self, row.position.index as usize) {
                Err(failure) if retries_left > 0 && self.may_retry(failure) => {
                    self.prepare_retry(&start, failure);
                }
                result => break result,
            }
            retries_left -= 1;
        };
        self.writer.proposer.retries = outer_retries;
        result
    }

    fn may_retry(&self, failure: Failure) -> bool {
        // Values are reserved before they are written, so the count alone can be far too high.
        let output = &self.writer.output;
        let values_written = output.value_count.min(output.text.len());
        // What is reserved counts as work, and must not use up the retries of the first rows.
        let allowed = BASE_RETRY_WORK + output.value_count + RETRY_WORK_PER_VALUE * values_written;
        !matches!(failure, Failure::TooLarge(_)) && self.work() - self.wasted_work < allowed
    }
}

/// Predicts from the rows so far whether all rows will be far over the limit. A shape that is too
/// large is then refused early, before it has used much time and memory.
fn will_be_too_large(values_so_far: usize, next_row: Position) -> bool {
    values_so_far > MAX_VALUES / 20
        && values_so_far as i128 * next_row.count / next_row.index > 2 * MAX_VALUES as i128
}

/// Returns the edge in a row of a template, with both ends clamped to vertices that exist.
fn clamped_edge(row: &[Node], vertex_count: i128) -> Edge {
    let vertex = |node: &Node| node.as_number().unwrap_or(0).min(vertex_count - 1).max(0) as u64;
    (vertex(&row[0]), vertex(&row[1]))
}
