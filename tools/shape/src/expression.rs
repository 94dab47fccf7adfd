//! Bounds, counts and conditions.

/// Where a name's value is kept. A word's holds its length.
pub type Slot = usize;
pub const INDEX: Slot = 0;

/// A condition is an expression that is 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Constant(i128),
    Name(Slot),
    Binary(Operator, Box<[Expression; 2]>),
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
    Equal,
    Unequal,
    Less,
    AtMost,
    And,
    Or,
}

impl Expression {
    pub fn with(self, operator: Operator, other: impl Into<Self>) -> Self {
        let whole = Self::Binary(operator, Box::new([self, other.into()]));
        let constant = whole.slots().is_empty().then(|| whole.value(&[])).flatten();
        constant.map_or(whole, Self::Constant)
    }

    /// `None` if it overflows or divides by zero.
    pub fn value(&self, values: &[i128]) -> Option<i128> {
        let (operator, [left, right]) = match self {
            Self::Constant(value) => return Some(*value),
            Self::Name(slot) => return Some(values[*slot]),
            Self::Binary(operator, sides) => (operator, &**sides),
        };
        let (a, b) = match (operator, left.value(values)?) {
            (Operator::And, 0) => return Some(0),
            (Operator::Or, 1) => return Some(1),
            (_, a) => (a, right.value(values)?),
        };
        match operator {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            Operator::Divide => a.checked_div(b),
            Operator::Remainder => a.checked_rem(b),
            Operator::Power => a.checked_pow(b.try_into().ok()?),
            Operator::Min => Some(a.min(b)),
            Operator::Max => Some(a.max(b)),
            Operator::Equal => Some((a == b).into()),
            Operator::Unequal => Some((a != b).into()),
            Operator::Less => Some((a < b).into()),
            Operator::AtMost => Some((a <= b).into()),
            Operator::And | Operator::Or => Some(b),
        }
    }

    pub fn holds(&self, values: &[i128]) -> bool {
        self.value(values) == Some(1)
    }

    /// Itself, and all that it is made of.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = if let Self::Binary(_, sides) = self { &sides[..] } else { &[] };
        [self].into_iter().chain(inner.iter().flat_map(Self::parts)).collect()
    }

    pub fn slots(&self) -> Vec<Slot> {
        let slot = |part: &Self| if let Self::Name(slot) = part { Some(*slot) } else { None };
        self.parts().into_iter().filter_map(slot).collect()
    }

    pub fn mentions(&self, slot: Slot) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Name(own) => *own == slot,
            Self::Binary(_, sides) => sides.iter().any(|side| side.mentions(slot)),
        }
    }
}

impl From<i128> for Expression {
    fn from(value: i128) -> Self {
        Self::Constant(value)
    }
}
