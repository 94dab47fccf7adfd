//! Follows the steps of a shape through an input.

use super::misfit::Misfit;
use super::rules::{arrangement_violation, violation};
use super::scanner::Scanner;
use super::values::{describe_domain, describe_interval, parse_value, parse_word};
use crate::ast::{Block, Graph, List, MAX_VALUES, Repeat, Scalar, Shape, Step, StepKind, Word};
use crate::domain::Domain;
use crate::error::Place;
use crate::expression::Expression;
use crate::graph;
use crate::node::Node;
use crate::range::Range;
use crate::variables::{INDEX, ListId, Slot, Variables};
use std::cmp::Reverse;

pub struct Reader<'a> {
    shape: &'a Shape,
    scanner: Scanner<'a>,
    variables: Variables,
    /// The total so far for each of the shape's sums.
    sum_totals: Vec<i128>,
    /// Only the shrinker needs the nodes. Other callers drop them at once to save memory.
    keeps_nodes: bool,
    /// How many more rows may be read. A row can be empty, so without this limit a `repeat` with a
    /// huge count could go on after the end of the input.
    row_budget: usize,
    /// The byte offset at which each test starts.
    test_starts: Vec<usize>,
}

/// How many rows or list elements there are.
#[derive(Clone, Copy)]
enum Count<'a> {
    Stated(i128),
    /// There are as many as come before the end of the line.
    UpToLineEnd,
    /// There are as many as come before a line of these words, or before the end of the input.
    UpToMarker(&'a [String]),
}

impl<'a> Reader<'a> {
    pub fn new(shape: &'a Shape, input: &'a [u8]) -> Self {
        Self {
            shape,
            scanner: Scanner::new(input),
            variables: shape.new_variables(),
            sum_totals: vec![0; shape.sums.len()],
            keeps_nodes: false,
            row_budget: MAX_VALUES + input.len(),
            test_starts: Vec::new(),
        }
    }

    pub fn keep_nodes(self) -> Self {
        Self { keeps_nodes: true, ..self }
    }

    /// Reads the whole input. The result is of use only if [`Self::keep_nodes`] was called.
    pub fn read_all(&mut self) -> Result<Vec<Node>, Misfit> {
        let nodes = self.block(&self.shape.body)?;
        let leftover = self.scanner.next_token();
        if leftover.is_empty() {
            return Ok(nodes);
        }
        let place = match self.shape.all_steps().last() {
            Some(step) => step.place,
            None => Place { line: 1, column: 1 },
        };
        Err(self.unexpected(place, "the end of the input", leftover))
    }

    pub fn into_test_starts(self) -> Vec<usize> {
        self.test_starts
    }

    fn block(&mut self, block: &[Step]) -> Result<Vec<Node>, Misfit> {
        let mut nodes = Vec::new();
        let mut steps = block.iter();
        while let Some(step) = steps.next() {
            if let StepKind::UnstatedCount(count) = &step.kind {
                let counted = steps.next().expect("a count comes before what it counts");
                nodes.extend(self.unstated_count(count, counted)?);
            } else if let Some(node) = self.step(step)?
                && self.keeps_nodes
            {
                nodes.push(node);
            }
        }
        Ok(nodes)
    }

    /// Returns the node of the step, if it has a value.
    fn step(&mut self, step: &Step) -> Result<Option<Node>, Misfit> {
        let place = step.place;
        match &step.kind {
            StepKind::Literal(text) => self.literal(place, text)?,
            StepKind::LineEnd => self.line_end(place)?,
            StepKind::Where(condition) => self.condition(place, condition)?,
            StepKind::Rule(rule) => {
                if let Some(message) = violation(rule, self.shape, &mut self.variables) {
                    return Err(self.misfit(place, message));
                }
            }
            StepKind::Number(scalar) => return self.scalar(place, scalar).map(Some),
            StepKind::List(list) => {
                let count = Count::Stated(self.count(place, &list.length)?);
                return Ok(Some(Node::List(self.list(place, list, count)?)));
            }
            StepKind::Word(word) => return self.word(place, word).map(Some),
            StepKind::Repeat(repeat) => {
                let count = Count::Stated(self.count(place, &repeat.count)?);
                return Ok(Some(Node::Rows(self.repeat(step, repeat, count)?)));
            }
            StepKind::Either(branches) => return self.either(branches).map(Some),
            StepKind::Graph(graph) => return self.graph(place, graph).map(Some),
            StepKind::UnstatedCount(_) => unreachable!("`block` reads it with the next step"),
        }
        Ok(None)
    }

    /// Reads the step that is `counted`, and only then knows the count. Returns the nodes of both.
    fn unstated_count(&mut self, count: &Scalar, counted: &Step) -> Result<[Node; 2], Misfit> {
        let place = counted.place;
        let (length, node) = match &counted.kind {
            StepKind::List(list) => {
                let numbers = self.list(place, list, Count::UpToLineEnd)?;
                (numbers.len(), Node::List(numbers))
            }
            StepKind::Repeat(repeat @ Repeat { end_marker: Some(marker), .. }) => {
                let rows = self.repeat(counted, repeat, Count::UpToMarker(marker))?;
                (rows.len(), Node::Rows(rows))
            }
            _ => unreachable!("only a list or a `repeat` can have an unstated count"),
        };
        let length = length as i128;
        if !count.domain.contains(length, &self.variables) {
            let counts = describe_domain(&count.domain, self.shape, &self.variables);
            return Err(self.misfit(place, format!("expected a count {counts}, found {length}")));
        }
        self.assign(count.slot, length)?;
        Ok([Node::Number(length), node])
    }

    /// Whether there is another row or element after the first `done`.
    fn has_more(&self, count: Count, done: usize) -> bool {
        match count {
            Count::Stated(count) => (done as i128) < count,
            Count::UpToLineEnd => !self.scanner.is_at_line_end(),
            Count::UpToMarker(marker) => !self.scanner.is_at_line(marker),
        }
    }

    fn literal(&mut self, place: Place, text: &str) -> Result<(), Misfit> {
        for expected in text.split_ascii_whitespace() {
            let token = self.scanner.next_token();
            if token != expected.as_bytes() {
                return Err(self.unexpected(place, &format!("`{expected}`"), token));
            }
        }
        Ok(())
    }

    fn line_end(&mut self, place: Place) -> Result<(), Misfit> {
        self.scanner
            .end_line()
            .map_err(|token| self.unexpected(place, "the end of the line", token))
    }

    fn condition(&self, place: Place, condition: &Expression) -> Result<(), Misfit> {
        if !condition.holds(&self.variables) {
            return Err(self.misfit(place, "the condition does not hold"));
        }
        Ok(())
    }

    fn scalar(&mut self, place: Place, scalar: &Scalar) -> Result<Node, Misfit> {
        let value = self.number(place, &self.shape.names[scalar.slot], &scalar.domain)?;
        self.assign(scalar.slot, value)?;
        if let Some(column) = scalar.column {
            self.variables.push(column, value);
        }
        Ok(Node::Number(value))
    }

    fn number(&mut self, place: Place, name: &str, domain: &Domain) -> Result<i128, Misfit> {
        let token = self.scanner.next_token();
        parse_value(token, domain, self.shape, &self.variables).ok_or_else(|| {
            let domain = describe_domain(domain, self.shape, &self.variables);
            self.unexpected(place, &format!("{name} {domain}"), token)
        })
    }

    /// Sets a variable, and adds to the sums whose term is now complete.
    fn assign(&mut self, slot: Slot, value: i128) -> Result<(), Misfit> {
        self.variables[slot] = value;
        for (sum, total) in self.shape.sums.iter().zip(&mut self.sum_totals) {
            if sum.last_slot != slot {
                continue;
            }
            let term = sum.term.evaluate(&self.variables).unwrap_or(i128::MAX);
            *total = total.saturating_add(term);
            if *total > sum.limit {
                let message = format!("the sum reaches {total}, over its limit of {}", sum.limit);
                return Err(self.misfit(sum.place, message));
            }
        }
        Ok(())
    }

    fn list(&mut self, place: Place, list: &List, count: Count) -> Result<Vec<i128>, Misfit> {
        let name = &self.shape.lists[list.id].name;
        let outer_index = self.variables[INDEX];
        let mut numbers = Vec::new();
        self.variables.begin_list(list.id);
        while self.has_more(count, numbers.len()) {
            self.variables[INDEX] = numbers.len() as i128 + 1;
            let number = self.number(place, name, &list.domain)?;
            self.variables.push(list.id, number);
            numbers.push(number);
        }
        self.variables[INDEX] = outer_index;
        match arrangement_violation(list.arrangement, list.id, &numbers, self.shape) {
            Some(message) => Err(self.misfit(place, message)),
            None => Ok(numbers),
        }
    }

    fn word(&mut self, place: Place, word: &Word) -> Result<Node, Misfit> {
        let lengths = word.length.domain.hull.evaluate(&self.variables);
        let must_be_empty = lengths.is_some_and(|lengths| lengths.high == 0);
        let token = if must_be_empty { &[] } else { self.scanner.next_token() };
        let letters = if token.is_empty() && !must_be_empty {
            // The check of the length has the better message for a word that is missing.
            Vec::new()
        } else {
            parse_word(token, word, self.shape).map_err(|message| self.misfit(place, message))?
        };

        let length = letters.len() as i128;
        if !lengths.is_some_and(|lengths| lengths.contains(length)) {
            let name = &self.shape.lists[word.id].name;
            let expected = format!("{name} to have a length of {}", describe_interval(lengths, 0));
            return Err(self.unexpected(place, &expected, token));
        }
        self.assign(word.length.slot, length)?;
        self.variables.begin_list(word.id);
        for &letter in &letters {
            self.variables.push(word.id, word.code_of(letter));
        }
        Ok(Node::List(letters))
    }

    fn repeat(
        &mut self,
        step: &Step,
        repeat: &Repeat,
        count: Count,
    ) -> Result<Vec<Vec<Node>>, Misfit> {
        let is_test_loop = self.shape.is_test_loop(step);
        self.rows(step.place, count, &repeat.columns, |reader| {
            if is_test_loop {
                reader.test_starts.push(reader.scanner.offset);
            }
            reader.block(&repeat.body)
        })
    }

    /// The rows are empty unless nodes are kept.
    fn rows(
        &mut self,
        place: Place,
        count: Count,
        columns: &[ListId],
        mut read_row: impl FnMut(&mut Self) -> Result<Vec<Node>, Misfit>,
    ) -> Result<Vec<Vec<Node>>, Misfit> {
        let outer_index = self.variables[INDEX];
        for &column in columns {
            self.variables.begin_list(column);
        }
        let mut rows = Vec::new();
        while self.has_more(count, rows.len()) {
            if self.row_budget == 0 {
                return Err(self.misfit(place, "there are too many empty lines to read"));
            }
            self.row_budget -= 1;
            self.variables[INDEX] = rows.len() as i128 + 1;
            rows.push(read_row(self)?);
        }
        self.variables[INDEX] = outer_index;
        Ok(rows)
    }

    /// Tries every branch. Among those that fit, it takes the one that reads furthest. If none
    /// fits, it reports the error of the one that read furthest, which is most likely the one
    /// meant.
    fn either(&mut self, branches: &[Block]) -> Result<Node, Misfit> {
        let scanner = self.scanner;
        let sum_totals = self.sum_totals.clone();
        let lists = self.variables.checkpoint();
        let index_variable = self.variables[INDEX];
        let read_branch = |reader: &mut Self, index: usize| {
            reader.scanner = scanner;
            reader.sum_totals.clone_from(&sum_totals);
            reader.variables.roll_back(&lists);
            reader.variables[INDEX] = index_variable;
            reader.block(&branches[index]).map(|nodes| Node::Branch { index, nodes })
        };
        let best = (0..branches.len()).min_by_key(|&index| {
            let has_failed = read_branch(self, index).is_err();
            (has_failed, Reverse(self.scanner.offset))
        });
        read_branch(self, best.expect("an `either` has at least two branches"))
    }

    fn graph(&mut self, place: Place, graph: &Graph) -> Result<Node, Misfit> {
        let vertex_count = self.count(place, &graph.vertex_count)?;
        let edge_count = Count::Stated(self.count(place, &graph.edge_count)?);
        let vertices =
            Range::integers(graph.first_vertex, graph.first_vertex + vertex_count - 1).into();
        let mut edges = Vec::new();
        let mut edge_lines = Vec::new();
        let rows = self.rows(place, edge_count, &graph.columns, |reader| {
            let u = reader.number(place, "a vertex", &vertices)? - graph.first_vertex;
            let v = reader.number(place, "a vertex", &vertices)? - graph.first_vertex;
            edges.push((u as u64, v as u64));
            edge_lines.push(reader.scanner.line);
            let mut row = reader.block(&graph.edge_fields)?;
            if reader.keeps_nodes {
                row.splice(..0, [Node::Number(u), Node::Number(v)]);
            }
            Ok(row)
        })?;
        if let Some(violation) = graph::find_violation(vertex_count as u64, &edges, graph.rules) {
            let line = edge_lines.get(violation.edge_index).copied().unwrap_or(self.scanner.line);
            let message = format!("the graph has {}", violation.description);
            return Err(Misfit { line, place, message });
        }
        Ok(Node::Rows(rows))
    }

    fn count(&self, place: Place, count: &Expression) -> Result<i128, Misfit> {
        match count.evaluate(&self.variables) {
            Some(count) if u64::try_from(count).is_ok() => Ok(count),
            _ => Err(self.misfit(place, "a count is below zero, or cannot be worked out")),
        }
    }

    fn unexpected(&self, place: Place, expected: &str, token: &[u8]) -> Misfit {
        self.misfit(place, format!("expected {expected}, found {}", self.scanner.describe(token)))
    }

    fn misfit(&self, place: Place, message: impl Into<String>) -> Misfit {
        Misfit { line: self.scanner.line, place, message: message.into() }
    }
}
