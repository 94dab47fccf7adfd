//! Walks a shape and writes an input, as near as is legal to what a chooser or an old input says.

use super::chooser::{Chooser, Position, Purpose};
use super::nearest::nearest;
use crate::error::{Error, Place};
use crate::expression::{Expression, INDEX, Slot};
use crate::grammar::{Graph, Kind, List, MOST_VALUES, Range, Scalar, Shape, Span, Step};
use crate::graph::{self, Edge};
use crate::read::Node;
use fastrand::Rng;

/// A row that gets stuck is tried this often before the whole input is.
const TRIES_OF_A_ROW: u32 = 8;

/// Why an input could not be finished.
#[derive(Clone, Copy)]
pub enum Setback {
    /// Other choices before this place may help.
    Stuck(Place),
    TooLarge(Place),
}

impl From<Setback> for Error {
    fn from(setback: Setback) -> Self {
        match setback {
            Setback::Stuck(place) => place.error("found no input that meets this; expected ranges and conditions that leave room"),
            Setback::TooLarge(place) => place.error(format!(
                "a case may have at most {} million values, and this makes more; is a `sum` missing?",
                MOST_VALUES / 1_000_000
            )),
        }
    }
}

/// What the smallest input of a shape holds.
#[derive(Clone, Default)]
pub struct Floor {
    pub values: Vec<i128>,
    /// How many tests like its own the sums allow.
    pub room: i128,
}

pub struct Maker<'a> {
    shape: &'a Shape,
    chooser: &'a mut dyn Chooser,
    rng: Rng,
    /// Without it, no room is left for what comes later.
    floor: Option<&'a Floor>,
    /// How often the input or the row in hand has got stuck. The more, the less is the chooser heeded.
    setbacks: u32,
    position: Position,
    /// About how many more times the block in hand will be made, this one included.
    turns_left: i128,
    size: usize,
    pub text: String,
    pub values: Vec<i128>,
    pub totals: Vec<i128>,
    /// A size that a condition has made smaller than was wanted.
    pub lowered: Option<Slot>,
    pub work: usize,
}

type Made<T = ()> = Result<T, Setback>;

impl<'a> Maker<'a> {
    pub fn new(
        shape: &'a Shape,
        chooser: &'a mut dyn Chooser,
        floor: Option<&'a Floor>,
        seed: u64,
        setbacks: u32,
    ) -> Self {
        Self {
            shape,
            chooser,
            rng: Rng::with_seed(seed),
            floor,
            setbacks,
            position: Position::ALONE,
            turns_left: 1,
            size: 0,
            text: String::new(),
            values: vec![0; shape.names.len()],
            totals: vec![0; shape.sums.len()],
            lowered: None,
            work: 0,
        }
    }

    /// The chooser is asked only for what `old` does not have.
    pub fn block(&mut self, block: &[Step], old: &[Node]) -> Made {
        if let Some(floor) = self.floor {
            for Scalar { slot, .. } in block.iter().filter_map(Step::scalar) {
                self.values[*slot] = floor.values[*slot];
            }
        }
        let mut old = old.iter();
        block
            .iter()
            .try_for_each(|step| self.step(step, step.has_value().then(|| old.next()).flatten()))
    }

    fn step(&mut self, step: &Step, old: Option<&Node>) -> Made {
        let (place, old_list) =
            (step.place, if let Some(Node::List(list)) = old { Some(&list[..]) } else { None });
        let old_rows = if let Some(Node::Rows(rows)) = old { Some(&rows[..]) } else { None };
        match &step.kind {
            Kind::Literal(text) => self.begin_word().push_str(text),
            Kind::LineEnd => self.text.push('\n'),
            Kind::Where(condition) if condition.holds(&self.values) => {}
            Kind::Where(_) => return Err(Setback::Stuck(place)),
            Kind::Number(scalar) => {
                let old = if let Some(Node::Number(value)) = old { Some(*value) } else { None };
                let value = self.scalar(place, scalar, old)?;
                scalar.range.write(value, self.begin_word());
            }
            Kind::List(list) => {
                for value in self.list(place, list, old_list.unwrap_or_default())? {
                    list.range.write(value, self.begin_word());
                }
            }
            Kind::Word { length, letters } => {
                let count = self.scalar(place, length, old_list.map(|old| old.len() as i128))?;
                let range =
                    Range { low: 0.into(), high: (letters.len() as i128 - 1).into(), places: 0 };
                let word = self.elements(
                    place,
                    count,
                    &range,
                    Purpose::Letter,
                    old_list.unwrap_or_default(),
                )?;
                if !word.is_empty() {
                    let last = letters.len() as i128 - 1;
                    self.begin_word()
                        .extend(word.iter().map(|&at| letters[at.clamp(0, last) as usize]));
                }
            }
            Kind::Repeat { count, body } => {
                let is_tests =
                    self.shape.has_tests() && std::ptr::eq(step, &raw const self.shape.body[2]);
                self.rows(place, self.count(place, count)?, |maker, index| {
                    if is_tests {
                        maker.chooser.begin(true);
                        maker.position = Position::ALONE;
                    }
                    maker.block(
                        body,
                        old_rows.and_then(|rows| rows.get(index)).map_or(&[], |row| row),
                    )
                })?;
            }
            Kind::Either(branches) => {
                let (chosen, old) = match old {
                    Some(Node::Branch(chosen, old)) => (*chosen, &old[..]),
                    _ if self.setbacks > 0 => (self.rng.usize(..branches.len()), &[][..]),
                    _ => (self.chooser.branch(place, branches.len()), &[][..]),
                };
                self.block(&branches[chosen.min(branches.len() - 1)], old)?;
            }
            Kind::Graph(graph) => self.graph(place, graph, old_rows)?,
        }
        Ok(())
    }

    fn scalar(&mut self, place: Place, scalar: &Scalar, old: Option<i128>) -> Made<i128> {
        let (slot, stuck) = (scalar.slot, Setback::Stuck(place));
        let span = scalar.range.span(&self.values).ok_or(stuck)?;
        let wanted = match old {
            Some(old) => old,
            None if self.shape.tests == Some(slot) => {
                let wanted = self.chooser.tests(span, self.floor.map_or(1, |floor| floor.room));
                wanted >> (self.setbacks / 2).min(64)
            }
            None if scalar.uses.is_size => {
                let wanted = span.clamp(self.chooser.size(slot, span)).max(0);
                let stray = i128::from(self.setbacks);
                self.rng.i128(wanted - (wanted / 16 * stray.min(16))..=wanted + stray)
            }
            None => self.value(span, Purpose::Scalar(scalar.uses)),
        };
        let wanted = span.clamp(wanted);
        let value = (self.floor.and_then(|_| self.legal(scalar, wanted, span, true)))
            .or_else(|| self.legal(scalar, wanted, span, false))
            .ok_or_else(|| Setback::Stuck(self.obstacle(scalar, wanted).unwrap_or(place)))?;
        if scalar.uses.is_size && value < wanted / 2 {
            self.lowered = Some(slot);
        }
        self.values[slot] = value;
        for (total, sum) in
            self.totals.iter_mut().zip(&self.shape.sums).filter(|(_, it)| it.trigger == slot)
        {
            *total = total.saturating_add(sum.term.value(&self.values).unwrap_or(0));
        }
        self.grow(place, 1).map(|()| value)
    }

    /// A `thrifty` value also leaves room for the numbers and the tests that follow.
    fn legal(&mut self, scalar: &Scalar, wanted: i128, span: Span, thrifty: bool) -> Option<i128> {
        let Self { shape, values, totals, rng, work, turns_left, .. } = self;
        let forecasts = if thrifty { &scalar.forecasts[..] } else { &[] };
        let mut holds = |values: &mut [i128], value| {
            *work += 1;
            values[scalar.slot] = value;
            let mut sums = shape.sums.iter().zip(&*totals).filter(|(sum, _)| {
                if thrifty { sum.term.mentions(scalar.slot) } else { sum.trigger == scalar.slot }
            });
            let shares = if thrifty { *turns_left } else { 1 };
            scalar.conditions.iter().chain(forecasts).all(|condition| condition.holds(values))
                && sums.all(|(sum, &total)| {
                    sum.term
                        .value(values)
                        .is_some_and(|term| term <= sum.limit.saturating_sub(total) / shares)
                })
        };
        if holds(values, wanted) {
            return Some(wanted);
        }
        let parts = scalar.conditions.iter().flat_map(Expression::parts);
        let hints: Vec<_> = parts
            .filter(|it| !it.mentions(scalar.slot))
            .filter_map(|it| it.value(values))
            .collect();
        nearest(wanted, span, &hints, rng, |value| holds(values, value))
    }

    /// The condition or the sum that rules a value out.
    fn obstacle(&mut self, scalar: &Scalar, value: i128) -> Option<Place> {
        self.values[scalar.slot] = value;
        let mut conditions = scalar.conditions.iter().zip(&scalar.origins);
        let sum =
            self.shape.sums.iter().find(|sum| sum.trigger == scalar.slot).map(|sum| sum.place);
        conditions.find(|(it, _)| !it.holds(&self.values)).map(|(_, origin)| *origin).or(sum)
    }

    fn value(&mut self, span: Span, purpose: Purpose) -> i128 {
        if self.setbacks > 1 && self.rng.bool() {
            return span.near_zero(1 << self.rng.u32(..self.setbacks.min(100))).any(&mut self.rng);
        }
        self.chooser.value(span, purpose, self.position)
    }

    /// The values that are wanted. Old ones may be out of range.
    fn elements(
        &mut self,
        place: Place,
        count: i128,
        range: &Range,
        purpose: Purpose,
        old: &[i128],
    ) -> Made<Vec<i128>> {
        self.grow(place, count)?;
        self.chooser.begin(false);
        let outer = (self.position, self.values[INDEX]);
        let wanted = (0..count).map(|index| {
            // A letter by itself follows the rows that it is in.
            self.position = if count == 1 { outer.0 } else { Position { index, count } };
            self.values[INDEX] = index + 1;
            let span = range.span(&self.values).ok_or(Setback::Stuck(place))?;
            Ok(old.get(index as usize).copied().unwrap_or_else(|| self.value(span, purpose)))
        });
        let wanted = wanted.collect();
        (self.position, self.values[INDEX]) = outer;
        wanted
    }

    fn list(&mut self, place: Place, list: &List, old: &[i128]) -> Made<Vec<i128>> {
        let count = self.count(place, &list.count)?;
        let mut numbers = self.elements(place, count, &list.range, Purpose::Element, old)?;
        let mut order: Vec<_> = if list.is_distinct || list.is_sorted {
            (0..numbers.len()).collect()
        } else {
            Vec::new()
        };
        if list.is_sorted {
            numbers.sort_unstable();
        } else {
            // So that ties, when they are pulled apart, do not come out in order.
            self.rng.shuffle(&mut order);
            order.sort_by_cached_key(|&at| numbers[at]);
        }
        // `elements` has seen that there is a span at each index.
        let outer = self.values[INDEX];
        let mut span = |at: usize| {
            self.values[INDEX] = at as i128 + 1;
            list.range.span(&self.values).unwrap_or(Span { low: 0, high: 0 })
        };
        numbers.iter_mut().enumerate().for_each(|(at, number)| *number = span(at).clamp(*number));
        // Pushed up until they are far enough apart, then down until they are in range.
        let gap = i128::from(list.is_distinct);
        for pair in order.windows(2) {
            numbers[pair[1]] = numbers[pair[1]].max(numbers[pair[0]] + gap);
        }
        let mut ceiling = i128::MAX;
        for &at in order.iter().rev() {
            numbers[at] = numbers[at].min(ceiling).min(span(at).high);
            ceiling = numbers[at] - gap;
        }
        let fits = order.iter().all(|&at| span(at).contains(numbers[at]));
        self.values[INDEX] = outer;
        if fits { Ok(numbers) } else { Err(Setback::Stuck(place)) }
    }

    fn rows(
        &mut self,
        place: Place,
        count: i128,
        mut row: impl FnMut(&mut Self, usize) -> Made,
    ) -> Made {
        self.grow(place, count)?;
        let outer = (self.position, self.values[INDEX], self.turns_left, self.setbacks);
        let (mut totals, start) = (Vec::new(), self.size);
        let made = (0..count).try_for_each(|index| {
            let (length, size) = (self.text.len(), self.size);
            // Long before the memory is spent, it is plain where this leads.
            if size - start > MOST_VALUES / 20
                && (size - start) as i128 * count / index > 2 * MOST_VALUES as i128
            {
                return Err(Setback::TooLarge(place));
            }
            totals.clone_from(&self.totals);
            (self.turns_left, self.setbacks) = (outer.2.saturating_mul(count) - index, outer.3);
            loop {
                (self.position, self.values[INDEX]) = (Position { index, count }, index + 1);
                match row(self, index as usize) {
                    Err(Setback::Stuck(_))
                        if self.setbacks < outer.3 + TRIES_OF_A_ROW && self.may_try_again() => {}
                    ended => return ended,
                }
                self.text.truncate(length);
                self.totals.clone_from(&totals);
                (self.size, self.setbacks) = (size, self.setbacks + 1);
            }
        });
        (self.position, self.values[INDEX], self.turns_left, self.setbacks) = outer;
        made
    }

    /// Rows within rows would otherwise be tried exponentially often.
    fn may_try_again(&self) -> bool {
        self.work < 20_000 + 500 * self.size.min(self.text.len())
    }

    fn graph(&mut self, place: Place, graph: &Graph, old: Option<&[Vec<Node>]>) -> Made {
        let (vertices, count) =
            (self.count(place, &graph.vertices)?, self.count(place, &graph.edges)?);
        if !graph.conditions().iter().all(|condition| condition.holds(&self.values)) {
            return Err(Setback::Stuck(place));
        }
        self.grow(place, 2 * count)?;
        let old = old.filter(|rows| rows.len() as i128 >= count).unwrap_or_default();
        let edges: Vec<Edge> = if old.is_empty() {
            graph::build(
                vertices as u64,
                count as usize,
                graph.rules,
                self.chooser.outline(),
                &mut self.rng,
            )
        } else {
            let end = |node: &Node| {
                if let Node::Number(vertex) = node {
                    (*vertex).min(vertices - 1).max(0) as u64
                } else {
                    0
                }
            };
            old.iter().map(|row| (end(&row[0]), end(&row[1]))).collect()
        };
        let whole = Range { low: 0.into(), high: 0.into(), places: 0 };
        self.rows(place, count, |maker, index| {
            for vertex in <[_; 2]>::from(edges[index]) {
                whole.write(i128::from(vertex) + graph.first, maker.begin_word());
            }
            maker.block(&graph.rest, old.get(index).map_or(&[], |row| &row[2..]))
        })
    }

    fn count(&self, place: Place, count: &Expression) -> Made<i128> {
        match count.value(&self.values) {
            Some(count) if count > u64::MAX.into() => Err(Setback::TooLarge(place)),
            count => count.filter(|&count| count >= 0).ok_or(Setback::Stuck(place)),
        }
    }

    fn grow(&mut self, place: Place, values: i128) -> Made {
        if values > (MOST_VALUES - self.size) as i128 {
            return Err(Setback::TooLarge(place));
        }
        let values = usize::try_from(values).map_err(|_| Setback::Stuck(place))?;
        (self.size, self.work) = (self.size + values, self.work + values);
        Ok(())
    }

    fn begin_word(&mut self) -> &mut String {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        &mut self.text
    }
}
