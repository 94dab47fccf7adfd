//! Writes a valid input by following the steps of a shape, and tries again where it gets stuck.

mod rows;

use super::chooser::Chooser;
use super::failure::Failure;
use super::fields::FieldWriter;
use super::mend::Mender;
use super::output;
use super::proposer::Proposer;
use super::summary::InputSummary;
use crate::ast::{Block, Rule, Shape, Step, StepKind};
use crate::error::Place;
use crate::expression::Expression;
use crate::node::Node;
use crate::read::violation;

/// The whole input gets at least and at most this many attempts.
const MIN_ATTEMPTS: u32 = 5;
const MAX_ATTEMPTS: u32 = 300;
/// Between the two, no attempt starts once this many values have been generated or checked.
const MAX_WASTED_WORK: usize = 1_000_000;

pub struct Builder<'a> {
    shape: &'a Shape,
    writer: FieldWriter<'a>,
    /// Nodes cost memory. They are needed only to build a block again after an edit.
    keeps_nodes: bool,
    /// The work that was done before the current attempt at the whole input.
    wasted_work: usize,
}

/// A state that the builder can go back to.
struct Checkpoint {
    output: output::Checkpoint,
    sum_totals: Vec<i128>,
    lists: Vec<usize>,
    taken: Vec<usize>,
}

/// Why the steps of a block were not all built.
enum Stop<'a> {
    Failed(Failure),
    Broke(&'a Rule, Place),
}

impl<'a> Builder<'a> {
    pub fn new(
        shape: &'a Shape,
        chooser: &'a mut dyn Chooser,
        smallest: Option<&'a InputSummary>,
        seed: u64,
    ) -> Self {
        let writer = FieldWriter::new(shape, Proposer::new(chooser, seed), smallest);
        let keeps_nodes = shape.all_steps().into_iter().any(may_edit_lists);
        Self { shape, writer, keeps_nodes, wasted_work: 0 }
    }

    pub fn limit_values(&mut self, max_values: usize) {
        self.writer.output.max_values = max_values;
    }

    /// Builds an input from the chooser's proposals.
    pub fn build(&mut self) -> Result<(), Failure> {
        let start = self.checkpoint();
        let mut attempts = 0;
        loop {
            let Err(failure) = self.build_from(&[]).and_then(|()| self.read_back()) else {
                return Ok(());
            };
            attempts += 1;
            self.wasted_work = self.work();
            let is_worth_more = attempts < MAX_ATTEMPTS && self.wasted_work < MAX_WASTED_WORK;
            if matches!(failure, Failure::TooLarge(_)) || attempts >= MIN_ATTEMPTS && !is_worth_more
            {
                return Err(failure);
            }
            self.prepare_retry(&start, failure);
            self.writer.reduced_size = None;
        }
    }

    /// Makes one attempt at the valid input that is closest to the `template`.
    pub fn build_from(&mut self, template: &[Node]) -> Result<(), Failure> {
        self.block(&self.shape.body, template).map(drop)
    }

    pub fn into_text(self) -> String {
        self.writer.output.text
    }

    pub fn summary(&self) -> InputSummary {
        let FieldWriter { solver, output, reduced_size, .. } = &self.writer;
        InputSummary::new(self.shape, solver, output.value_count, *reduced_size)
    }

    /// The reader may see another branch of an `either` than was meant, and a `distinct` may move a
    /// value out of order. So an input that has one of these is read back. Others are always valid.
    fn read_back(&self) -> Result<(), Failure> {
        let is_doubtful = |step: &&Step| {
            matches!(
                step.kind,
                StepKind::Either(_)
                    | StepKind::UnstatedCount(_)
                    | StepKind::Rule(Rule::Distinct(_))
            )
        };
        if self.shape.all_steps().iter().any(is_doubtful) {
            self.shape
                .check(self.writer.output.text.as_bytes())
                .map_err(|misfit| Failure::Stuck(misfit.place))?;
        }
        Ok(())
    }

    /// Builds a block. While one of its rules fails, it edits a list and builds the block again.
    fn block(&mut self, block: &'a [Step], template: &[Node]) -> Result<Vec<Node>, Failure> {
        let start = block.iter().any(may_edit_lists).then(|| self.checkpoint());
        let mut mender = Mender::new(self.shape, block);
        let mut nodes = Vec::new();
        let mut result = self.steps(block, template, &mut nodes);
        loop {
            let (rule, place) = match result {
                Ok(()) => return Ok(nodes),
                Err(Stop::Failed(failure)) => return Err(failure),
                Err(Stop::Broke(rule, place)) => (rule, place),
            };
            let writer = &mut self.writer;
            let edit = mender.edit(
                rule,
                &mut nodes,
                &mut writer.solver.variables,
                &mut writer.proposer.rng,
            );
            let (Some(edit), Some(start)) = (edit, &start) else {
                return Err(Failure::Stuck(place));
            };

            let mut previous = std::mem::take(&mut nodes);
            previous.extend_from_slice(template.get(previous.len()..).unwrap_or_default());
            self.roll_back(start);
            self.writer.proposer.edits.push(edit);
            result = self.steps(block, &previous, &mut nodes);
            self.writer.proposer.edits.pop();
        }
    }

    /// Builds each step once, and adds their nodes to `nodes`.
    fn steps(
        &mut self,
        block: &'a [Step],
        template: &[Node],
        nodes: &mut Vec<Node>,
    ) -> Result<(), Stop<'a>> {
        self.writer.taken.begin_block(block);
        // Shared limits and sums can mention variables that have no value yet. Those variables
        // start at their smallest, so that earlier values leave just enough for them.
        if let Some(smallest) = self.writer.smallest {
            for scalar in block.iter().filter_map(Step::scalar) {
                self.writer.solver.variables[scalar.slot] = smallest.variables[scalar.slot];
            }
        }
        let mut template = template.iter();
        for step in block {
            if let StepKind::Rule(rule) = &step.kind
                && may_edit_lists(step)
                && violation(rule, self.shape, &mut self.writer.solver.variables).is_some()
            {
                return Err(Stop::Broke(rule, step.place));
            }
            let template = if step.has_value() { template.next() } else { None };
            if let Some(node) = self.step(step, template).map_err(Stop::Failed)?
                && self.keeps_nodes
            {
                nodes.push(node);
            }
        }
        Ok(())
    }

    /// Returns the node of the step, if it has a value.
    fn step(&mut self, step: &'a Step, template: Option<&Node>) -> Result<Option<Node>, Failure> {
        let place = step.place;
        let writer = &mut self.writer;
        let number = template.and_then(Node::as_number);
        let items = template.and_then(Node::as_list);
        let rows = template.and_then(Node::as_rows).unwrap_or_default();
        Ok(Some(match &step.kind {
            StepKind::Number(scalar) => Node::Number(writer.number(place, scalar, number)?),
            StepKind::UnstatedCount(count) => {
                Node::Number(writer.unstated_count(place, count, number)?)
            }
            StepKind::List(list) => {
                Node::List(writer.list(place, list, items.unwrap_or_default())?)
            }
            StepKind::Word(word) => Node::List(writer.word(place, word, items)?),
            StepKind::Repeat(repeat) => Node::Rows(self.repeat(step, repeat, rows)?),
            StepKind::Graph(graph) => Node::Rows(self.graph(place, graph, rows)?),
            StepKind::Either(branches) => self.either(place, branches, template)?,
            StepKind::Literal(text) => {
                writer.output.push_literal(text);
                return Ok(None);
            }
            StepKind::LineEnd => {
                writer.output.end_line();
                return Ok(None);
            }
            StepKind::Where(condition) => return self.require(place, condition).map(|()| None),
            StepKind::Rule(_) => return Ok(None),
        }))
    }

    fn either(
        &mut self,
        place: Place,
        branches: &'a [Block],
        template: Option<&Node>,
    ) -> Result<Node, Failure> {
        let (index, template) = match template {
            Some(Node::Branch { index, nodes }) => ((*index).min(branches.len() - 1), &nodes[..]),
            _ => (self.writer.branch(place, branches.len()), &[][..]),
        };
        let (index, template) = match self.writer.branch_for_edit(branches, index) {
            Some(other) => (other, &[][..]),
            None => (index, template),
        };
        Ok(Node::Branch { index, nodes: self.block(&branches[index], template)? })
    }

    fn prepare_retry(&mut self, start: &Checkpoint, failure: Failure) {
        self.roll_back(start);
        // With fewer rows, the same proposals are likely to work.
        if !matches!(failure, Failure::TooManyRows(_)) {
            self.writer.proposer.retries += 1;
        }
    }

    /// The number of values that have been generated or checked, as a measure of the time spent.
    fn work(&self) -> usize {
        self.writer.output.attempted_values + self.writer.solver.checks
    }

    fn checkpoint(&self) -> Checkpoint {
        let FieldWriter { output, solver, taken, .. } = &self.writer;
        Checkpoint {
            output: output.checkpoint(),
            sum_totals: solver.sum_totals.clone(),
            lists: solver.variables.checkpoint(),
            taken: taken.checkpoint(),
        }
    }

    fn roll_back(&mut self, checkpoint: &Checkpoint) {
        let FieldWriter { output, solver, taken, .. } = &mut self.writer;
        output.roll_back(checkpoint.output);
        solver.sum_totals.clone_from(&checkpoint.sum_totals);
        solver.variables.roll_back(&checkpoint.lists);
        taken.roll_back(&checkpoint.taken);
    }

    fn require(&self, place: Place, condition: &Expression) -> Result<(), Failure> {
        if condition.holds(&self.writer.solver.variables) {
            Ok(())
        } else {
            Err(Failure::Stuck(place))
        }
    }
}

/// A `distinct` is met as the values are chosen. Any other rule is met by edits.
fn may_edit_lists(step: &Step) -> bool {
    matches!(step.kind, StepKind::Rule(Rule::Where(_) | Rule::ForAll(_) | Rule::Ordered(..)))
}
