//! Checks an input against a shape, and takes it apart.

mod node;
mod words;

pub use node::{Node, each_value};

use self::words::Words;
use crate::error::Place;
use crate::expression::{Expression, INDEX};
use crate::grammar::{Graph, Kind, List, MOST_VALUES, Range, Scalar, Shape, Span, Step};
use crate::graph;

/// Where an input and a shape disagree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct Misfit {
    /// Of the input.
    pub line: usize,
    /// In the shape.
    pub place: Place,
    pub message: String,
}

/// An input that starts with its number of tests.
pub struct Tests<'a> {
    input: &'a [u8],
    /// Where each starts, and where the last ends.
    bounds: Vec<usize>,
}

impl Tests<'_> {
    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The lines of these tests.
    pub fn text(&self, tests: std::ops::Range<usize>) -> &[u8] {
        self.input[self.bounds[tests.start]..self.bounds[tests.end]].trim_ascii()
    }

    /// An input of only these tests.
    pub fn input(&self, tests: std::ops::Range<usize>) -> Vec<u8> {
        [format!("{}\n", tests.len()).as_bytes(), self.text(tests), b"\n"].concat()
    }
}

impl Shape {
    pub fn check(&self, input: &[u8]) -> Result<(), Misfit> {
        Reader::new(self, input, false).all().map(drop)
    }

    /// `None` if the shape has no `tests`, or the input does not fit it.
    pub fn tests<'a>(&self, input: &'a [u8]) -> Option<Tests<'a>> {
        let mut reader = Reader::new(self, input, false);
        self.tests.and(reader.all().ok())?;
        reader.test_starts.push(input.len());
        Some(Tests { input, bounds: reader.test_starts })
    }

    pub(crate) fn nodes(&self, input: &[u8]) -> Result<Vec<Node>, Misfit> {
        Reader::new(self, input, true).all()
    }
}

struct Reader<'a> {
    shape: &'a Shape,
    words: Words<'a>,
    values: Vec<i128>,
    totals: Vec<i128>,
    /// If not, rows and lists are read and dropped.
    keeps_nodes: bool,
    /// A row may be empty, so the input's end does not bound their number.
    rows_left: usize,
    test_starts: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(shape: &'a Shape, input: &'a [u8], keeps_nodes: bool) -> Self {
        let (values, totals) = (vec![0; shape.names.len()], vec![0; shape.sums.len()]);
        let (words, rows_left) = (Words::new(input), MOST_VALUES + input.len());
        Self { shape, words, values, totals, keeps_nodes, rows_left, test_starts: Vec::new() }
    }

    fn all(&mut self) -> Result<Vec<Node>, Misfit> {
        let nodes = self.block(&self.shape.body, Vec::new())?;
        let last =
            self.shape.steps().last().map_or(Place { line: 1, column: 1 }, |step| step.place);
        match self.words.take() {
            [] => Ok(nodes),
            word => Err(self.found(last, "the end of the input", word)),
        }
    }

    /// Adds to `nodes`.
    fn block(&mut self, block: &[Step], mut nodes: Vec<Node>) -> Result<Vec<Node>, Misfit> {
        for step in block {
            let node = self.step(step)?;
            nodes.extend(node.filter(|_| self.keeps_nodes));
        }
        Ok(nodes)
    }

    fn step(&mut self, step: &Step) -> Result<Option<Node>, Misfit> {
        let place = step.place;
        Ok(Some(match &step.kind {
            Kind::Literal(text) => {
                for wanted in text.split_ascii_whitespace() {
                    let word = self.words.take();
                    if word != wanted.as_bytes() {
                        return Err(self.found(place, &format!("`{wanted}`"), word));
                    }
                }
                return Ok(None);
            }
            Kind::LineEnd => match self.words.end_line() {
                [] => return Ok(None),
                word => return Err(self.found(place, "the end of the line", word)),
            },
            Kind::Where(condition) if condition.holds(&self.values) => return Ok(None),
            Kind::Where(_) => return Err(self.misfit(place, "the condition does not hold".into())),
            Kind::Number(scalar) => {
                let value = self.number(place, &self.shape.names[scalar.slot], &scalar.range)?;
                Node::Number(self.bind(scalar, value)?)
            }
            Kind::List(list) => Node::List(self.list(place, list)?),
            Kind::Word { length, letters } => Node::List(self.word(place, length, letters)?),
            Kind::Repeat { count, body } => {
                let is_tests =
                    self.shape.has_tests() && std::ptr::eq(step, &raw const self.shape.body[2]);
                self.rows(place, count, |reader| {
                    reader.test_starts.extend(is_tests.then_some(reader.words.offset));
                    reader.block(body, Vec::new())
                })?
            }
            Kind::Either(branches) => self.either(branches)?,
            Kind::Graph(graph) => self.graph(place, graph)?,
        }))
    }

    fn number(&mut self, place: Place, name: &str, range: &Range) -> Result<i128, Misfit> {
        let (word, span) = (self.words.take(), range.span(&self.values));
        let value =
            scaled(word, range.places).filter(|&value| span.is_some_and(|it| it.contains(value)));
        value.ok_or_else(|| self.found(place, &format!("{name} {}", describe(range, span)), word))
    }

    fn bind(&mut self, scalar: &Scalar, value: i128) -> Result<i128, Misfit> {
        self.values[scalar.slot] = value;
        for (at, sum) in
            self.shape.sums.iter().enumerate().filter(|(_, sum)| sum.trigger == scalar.slot)
        {
            self.totals[at] =
                self.totals[at].saturating_add(sum.term.value(&self.values).unwrap_or(i128::MAX));
            if self.totals[at] > sum.limit {
                let message =
                    format!("the sum reaches {}, over its limit of {}", self.totals[at], sum.limit);
                return Err(self.misfit(sum.place, message));
            }
        }
        Ok(value)
    }

    fn list(&mut self, place: Place, list: &List) -> Result<Vec<i128>, Misfit> {
        let (mut numbers, outer) = (Vec::new(), self.values[INDEX]);
        for index in 1..=self.count(place, &list.count)? {
            self.values[INDEX] = index;
            numbers.push(self.number(place, &list.name, &list.range)?);
        }
        self.values[INDEX] = outer;
        if list.is_sorted && !numbers.is_sorted() {
            return Err(self.misfit(place, format!("expected {} to be sorted", list.name)));
        }
        let mut sorted = if list.is_distinct { numbers.clone() } else { Vec::new() };
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            let mut message = format!("expected {} to be distinct, but it repeats ", list.name);
            list.range.write(pair[0], &mut message);
            return Err(self.misfit(place, message));
        }
        Ok(numbers)
    }

    fn word(
        &mut self,
        place: Place,
        length: &Scalar,
        letters: &[char],
    ) -> Result<Vec<i128>, Misfit> {
        let (span, name) = (length.range.span(&self.values), &self.shape.names[length.slot]);
        let word = if span.is_some_and(|span| span.high == 0) { &[] } else { self.words.take() };
        let mut places = Vec::new();
        for letter in String::from_utf8_lossy(word).chars() {
            let Some(at) = letters.iter().position(|&allowed| allowed == letter) else {
                return Err(
                    self.misfit(place, format!("expected the letters of {name}, found `{letter}`"))
                );
            };
            places.push(at as i128);
        }
        if !span.is_some_and(|span| span.contains(places.len() as i128)) {
            let wanted = format!("{name} to have a length {}", describe(&length.range, span));
            return Err(self.found(place, &wanted, word));
        }
        self.bind(length, places.len() as i128).map(|_| places)
    }

    fn rows(
        &mut self,
        place: Place,
        count: &Expression,
        mut row: impl FnMut(&mut Self) -> Result<Vec<Node>, Misfit>,
    ) -> Result<Node, Misfit> {
        let (mut rows, outer) = (Vec::new(), self.values[INDEX]);
        for index in 1..=self.count(place, count)? {
            let left = self.rows_left.checked_sub(1);
            self.rows_left = left.ok_or_else(|| {
                self.misfit(place, "there are too many empty lines to read".into())
            })?;
            self.values[INDEX] = index;
            let nodes = row(self)?;
            rows.extend(self.keeps_nodes.then_some(nodes));
        }
        self.values[INDEX] = outer;
        Ok(Node::Rows(rows))
    }

    /// Of the branches that fit, the one that reads furthest. If none does, the furthest says why.
    fn either(&mut self, branches: &[Vec<Step>]) -> Result<Node, Misfit> {
        let (start, totals, index) = (self.words, self.totals.clone(), self.values[INDEX]);
        let mut tries = Vec::new();
        for (chosen, branch) in branches.iter().enumerate() {
            (self.words, self.values[INDEX]) = (start, index);
            let read = self.block(branch, Vec::new()).map(|nodes| Node::Branch(chosen, nodes));
            tries.push((read, self.words, std::mem::replace(&mut self.totals, totals.clone())));
        }
        tries.sort_by_key(|(read, words, _)| (read.is_err(), std::cmp::Reverse(words.offset)));
        let best;
        (best, self.words, self.totals) = tries.swap_remove(0);
        best
    }

    fn graph(&mut self, place: Place, graph: &Graph) -> Result<Node, Misfit> {
        let vertices = self.count(place, &graph.vertices)?;
        let range =
            Range { low: graph.first.into(), high: (graph.first + vertices - 1).into(), places: 0 };
        let (mut edges, mut lines) = (Vec::new(), Vec::new());
        let rows = self.rows(place, &graph.edges, |reader| {
            let mut vertex = || reader.number(place, "a vertex", &range).map(|it| it - graph.first);
            let ends = [vertex()?, vertex()?];
            edges.push((ends[0] as u64, ends[1] as u64));
            lines.push(reader.words.line);
            let ends = if reader.keeps_nodes { ends.map(Node::Number).into() } else { Vec::new() };
            reader.block(&graph.rest, ends)
        })?;
        let Some((at, what)) = graph::fault(vertices as u64, &edges, graph.rules) else {
            return Ok(rows);
        };
        let line = lines.get(at).copied().unwrap_or(self.words.line);
        Err(Misfit { line, place, message: format!("the graph has {what}") })
    }

    fn count(&self, place: Place, count: &Expression) -> Result<i128, Misfit> {
        let count = count.value(&self.values).filter(|&count| u64::try_from(count).is_ok());
        count.ok_or_else(|| {
            self.misfit(place, "a count is below zero, or cannot be worked out".into())
        })
    }

    fn found(&self, place: Place, expected: &str, word: &[u8]) -> Misfit {
        self.misfit(place, format!("expected {expected}, found {}", self.words.describe(word)))
    }

    fn misfit(&self, place: Place, message: String) -> Misfit {
        Misfit { line: self.words.line, place, message }
    }
}

/// A number with up to `places` after its point, as a whole number of the last place.
fn scaled(word: &[u8], places: u32) -> Option<i128> {
    let word = str::from_utf8(word).ok()?;
    if places == 0 {
        return word.parse().ok();
    }
    let ((whole, fraction), places) = (word.split_once('.').unwrap_or((word, "")), places as usize);
    let is_number = word.ends_with(|c: char| c.is_ascii_digit()) && fraction.len() <= places;
    format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| is_number)
}

fn describe(range: &Range, span: Option<Span>) -> String {
    let Some(Span { low, high }) = span else { return "in a range that is empty here".into() };
    let mut text = "in ".into();
    range.write(low, &mut text);
    text += "..=";
    range.write(high, &mut text);
    text
}
