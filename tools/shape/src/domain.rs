//! The values that a field may take: what follows `in`.
//!
//! A word such as `"add"` in `op in "add" | "del"` is called a label. It is stored as a number above
//! all bounds, so the rest of the crate treats labels and numbers alike.

use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::range::{Interval, MAX_BOUND, Range};
use crate::variables::{ListId, Variables};

/// The value of the shape's first label. Each later label has the next value.
pub const FIRST_LABEL: i128 = 2 * MAX_BOUND as i128;

#[derive(Clone, Debug)]
pub struct Domain {
    /// A value may come from any of these.
    pub alternatives: Vec<Alternative>,
    /// A range that covers all the numbers of the alternatives.
    pub hull: Range,
    pub is_prime: bool,
}

#[derive(Clone, Debug)]
pub enum Alternative {
    Range(Range),
    Label(i128),
    /// Any value of an earlier list.
    Member(ListId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Direction {
    /// The change of one step.
    pub fn sign(self) -> i128 {
        match self {
            Self::Up => 1,
            Self::Down => -1,
        }
    }
}

impl Domain {
    /// All the ranges among the `alternatives` must have `decimals` digits after the point.
    pub fn new(alternatives: Vec<Alternative>, decimals: u32, is_prime: bool) -> Self {
        let join = |a: Range, b: Range| Range {
            low: a.low.combine(Operator::Min, b.low),
            high: a.high.combine(Operator::Max, b.high),
            decimals,
        };
        let hull = alternatives.iter().filter_map(Alternative::range).reduce(join);
        let hull = Range { decimals, ..hull.unwrap_or(Range::integers(0, 0)) };
        Self { alternatives, hull, is_prime }
    }

    pub fn has_labels(&self) -> bool {
        self.labels().next().is_some()
    }

    pub fn labels(&self) -> impl Iterator<Item = i128> {
        self.alternatives.iter().filter_map(|alternative| match alternative {
            Alternative::Label(value) => Some(*value),
            _ => None,
        })
    }

    pub fn contains(&self, value: i128, variables: &Variables) -> bool {
        self.next_candidate(value, Direction::Up, variables) == Some(value)
            && (!self.is_prime || is_prime(value))
    }

    /// An interval around all the values. `None` if there are none.
    pub fn span(&self, variables: &Variables) -> Option<Interval> {
        let spans = self.alternatives.iter().filter_map(|it| it.span(variables));
        spans.reduce(|a, b| Interval { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    /// The first value of the domain that is met on the way from `start`, which may be `start` itself.
    pub fn next(&self, start: i128, direction: Direction, variables: &Variables) -> Option<i128> {
        if !self.is_prime {
            return self.next_candidate(start, direction, variables);
        }
        let mut value = match direction {
            Direction::Up => start.max(2),
            Direction::Down => start.min(u64::MAX.into()),
        };
        loop {
            value = self.next_candidate(value, direction, variables)?;
            if is_prime(value) {
                return Some(value);
            }
            if value < 2 || value > u64::MAX.into() {
                return None;
            }
            value += direction.sign();
        }
    }

    /// A value of the domain that is close to `target`.
    pub fn nearest(&self, target: i128, variables: &Variables) -> Option<i128> {
        let below = self.next(target, Direction::Down, variables);
        // A search for a prime is slow, and the one below is never far away.
        if below == Some(target) || self.is_prime && below.is_some() {
            return below;
        }
        let above = self.next(target, Direction::Up, variables);
        below.into_iter().chain(above).min_by_key(|value| value.abs_diff(target))
    }

    /// The same as [`Self::next`], but the value need not be prime.
    fn next_candidate(
        &self,
        start: i128,
        direction: Direction,
        variables: &Variables,
    ) -> Option<i128> {
        let candidates =
            self.alternatives.iter().filter_map(|it| it.next(start, direction, variables));
        candidates.min_by_key(|value| value.abs_diff(start))
    }
}

impl From<Range> for Domain {
    fn from(range: Range) -> Self {
        let decimals = range.decimals;
        Self::new(vec![Alternative::Range(range)], decimals, false)
    }
}

impl Alternative {
    /// An interval around all the values. `None` if there are none.
    pub fn span(&self, variables: &Variables) -> Option<Interval> {
        match self {
            Self::Range(range) => range.evaluate(variables),
            Self::Label(value) => Some(Interval { low: *value, high: *value }),
            Self::Member(list) => {
                let mut values = variables.list(*list).summary().counts.keys().copied();
                let low = values.next()?;
                Some(Interval { low, high: values.next_back().unwrap_or(low) })
            }
        }
    }

    fn next(&self, start: i128, direction: Direction, variables: &Variables) -> Option<i128> {
        if let Self::Member(list) = self {
            let counts = &variables.list(*list).summary().counts;
            let found = match direction {
                Direction::Up => counts.range(start..).next(),
                Direction::Down => counts.range(..=start).next_back(),
            };
            return found.map(|(&value, _)| value);
        }
        let span = self.span(variables)?;
        let is_past = match direction {
            Direction::Up => start > span.high,
            Direction::Down => start < span.low,
        };
        (!is_past).then(|| span.clamp(start))
    }

    fn range(&self) -> Option<Range> {
        let ask = |list, kind| Expression::from(Query { list, indices: Vec::new(), kind });
        match *self {
            Self::Range(ref range) => Some(range.clone()),
            Self::Label(_) => None,
            Self::Member(list) => {
                Some(Range::integers(ask(list, QueryKind::Min), ask(list, QueryKind::Max)))
            }
        }
    }
}

pub fn is_label(value: i128) -> bool {
    value >= FIRST_LABEL
}

pub fn is_prime(value: i128) -> bool {
    u64::try_from(value).is_ok_and(|n| machine_prime::is_prime(n))
}
