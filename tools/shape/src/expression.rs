//! Integer expressions, which a shape uses for bounds, counts and conditions.

use crate::collection::{Selection, checked_sum};
use crate::variables::{ListId, Slot, Variables};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// An integer expression. A condition is an expression that evaluates to 1 (true) or 0 (false).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Constant(i128),
    Variable(Slot),
    Binary(Operator, Box<[Expression; 2]>),
    Query(Box<Query>),
}

/// A question about a list, or about the part of it that the indices lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub list: ListId,
    pub indices: Vec<Expression>,
    pub kind: QueryKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QueryKind {
    /// The indices lead to one item, and that is the answer.
    Element,
    Length,
    Count(Expression),
    Total,
    Min,
    Max,
    /// A hash of the items, by which two words are compared.
    Hash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    And,
    Or,
}

impl Expression {
    /// Builds `self operator right`, and folds it into a constant if possible.
    pub fn combine(self, operator: Operator, right: impl Into<Self>) -> Self {
        let combined = Self::Binary(operator, Box::new([self, right.into()]));
        if !combined.is_constant() {
            return combined;
        }
        combined.evaluate(&Variables::default()).map_or(combined, Self::Constant)
    }

    /// The condition that holds where this one is false. It has no `!` in it, so the later passes
    /// need to know only comparisons, `&&` and `||`.
    pub fn negate(self) -> Self {
        let Self::Binary(operator, operands) = self else {
            return self.combine(Operator::Equal, 0);
        };
        let [left, right] = *operands;
        match operator {
            Operator::And => left.negate().combine(Operator::Or, right.negate()),
            Operator::Or => left.negate().combine(Operator::And, right.negate()),
            Operator::Equal => left.combine(Operator::NotEqual, right),
            Operator::NotEqual => left.combine(Operator::Equal, right),
            Operator::Less => right.combine(Operator::LessOrEqual, left),
            Operator::LessOrEqual => right.combine(Operator::Less, left),
            _ => left.combine(operator, right).combine(Operator::Equal, 0),
        }
    }

    /// Returns `None` on overflow, on division by zero, and for an index that is out of range.
    pub fn evaluate(&self, variables: &Variables) -> Option<i128> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Variable(slot) => Some(variables[*slot]),
            Self::Query(query) => query.evaluate(variables),
            Self::Binary(operator, operands) => {
                let [left, right] = &**operands;
                match (operator, left.evaluate(variables)?) {
                    (Operator::And, 0) => Some(0),
                    (Operator::Or, 1) => Some(1),
                    (_, left) => operator.apply(left, right.evaluate(variables)?),
                }
            }
        }
    }

    /// Whether this condition is true. A condition that cannot be evaluated is false.
    pub fn holds(&self, variables: &Variables) -> bool {
        self.evaluate(variables) == Some(1)
    }

    /// This expression and every expression inside it, in pre-order.
    pub fn subexpressions(&self) -> Vec<&Self> {
        let mut all = vec![self];
        match self {
            Self::Binary(_, operands) => all.extend(operands.iter().flat_map(Self::subexpressions)),
            Self::Query(query) => all.extend(query.arguments().flat_map(Self::subexpressions)),
            Self::Constant(_) | Self::Variable(_) => {}
        }
        all
    }

    /// The operands of a chain of one operator, such as the three conditions of `a && b && c`.
    pub fn operands_of(&self, chained: Operator) -> Vec<&Self> {
        match self {
            Self::Binary(operator, operands) if *operator == chained => {
                operands.iter().flat_map(|operand| operand.operands_of(chained)).collect()
            }
            _ => vec![self],
        }
    }

    /// The slots of the variables in this expression, from left to right.
    pub fn slots(&self) -> Vec<Slot> {
        self.subexpressions().into_iter().filter_map(Self::as_variable).collect()
    }

    pub fn queries(&self) -> Vec<&Query> {
        self.subexpressions().into_iter().filter_map(Self::as_query).collect()
    }

    pub fn as_variable(&self) -> Option<Slot> {
        match self {
            Self::Variable(slot) => Some(*slot),
            _ => None,
        }
    }

    pub fn as_query(&self) -> Option<&Query> {
        match self {
            Self::Query(query) => Some(query),
            _ => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Self::Constant(_) => true,
            Self::Variable(_) | Self::Query(_) => false,
            Self::Binary(_, operands) => operands.iter().all(Self::is_constant),
        }
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(variable) => *variable == slot,
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.mentions(slot)),
            Self::Query(query) => query.arguments().any(|argument| argument.mentions(slot)),
        }
    }

    pub fn asks(&self, query: &Query) -> bool {
        match self {
            Self::Constant(_) | Self::Variable(_) => false,
            Self::Binary(_, operands) => operands.iter().any(|operand| operand.asks(query)),
            Self::Query(own) => **own == *query || own.arguments().any(|it| it.asks(query)),
        }
    }

    /// This expression, with `value` wherever it asks `query`.
    pub fn with_answer(&self, query: &Query, value: i128) -> Self {
        match self {
            Self::Query(own) if **own == *query => Self::Constant(value),
            Self::Binary(operator, operands) => {
                let operands = operands.each_ref().map(|operand| operand.with_answer(query, value));
                Self::Binary(*operator, operands.into())
            }
            _ => self.clone(),
        }
    }
}

impl From<i128> for Expression {
    fn from(value: i128) -> Self {
        Self::Constant(value)
    }
}

impl From<Query> for Expression {
    fn from(query: Query) -> Self {
        Self::Query(query.into())
    }
}

impl Query {
    pub fn select(&self, variables: &Variables) -> Option<Selection> {
        variables.list(self.list).select(self.indices.iter().map(|index| index.evaluate(variables)))
    }

    pub fn evaluate(&self, variables: &Variables) -> Option<i128> {
        let list = variables.list(self.list);
        let selection = self.select(variables)?;
        let items = &list.items()[selection.items];
        // What is asked of a whole list is looked up in its summary.
        let summary = || self.indices.is_empty().then(|| list.summary());
        match &self.kind {
            QueryKind::Element => items.first().copied(),
            QueryKind::Length => Some(selection.length as i128),
            QueryKind::Hash => Some(hash(items).into()),
            QueryKind::Count(value) => {
                let value = value.evaluate(variables)?;
                let count = match summary() {
                    Some(summary) => summary.counts.get(&value).copied().unwrap_or(0),
                    None => items.iter().filter(|&&item| item == value).count(),
                };
                Some(count as i128)
            }
            QueryKind::Total => summary().map_or_else(|| checked_sum(items), |all| all.total),
            QueryKind::Min => match summary() {
                Some(summary) => summary.counts.keys().next().copied(),
                None => items.iter().min().copied(),
            },
            QueryKind::Max => match summary() {
                Some(summary) => summary.counts.keys().next_back().copied(),
                None => items.iter().max().copied(),
            },
        }
    }

    fn arguments(&self) -> impl Iterator<Item = &Expression> {
        let counted = if let QueryKind::Count(value) = &self.kind { Some(value) } else { None };
        self.indices.iter().chain(counted)
    }
}

/// The same value always has the same hash within one run of the program.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

impl Operator {
    fn apply(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => gcd(left.unsigned_abs(), right.unsigned_abs()).try_into().ok(),
            Self::Equal => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            // `evaluate` has already returned if the left operand decides the result.
            Self::And | Self::Or => Some(right),
        }
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
