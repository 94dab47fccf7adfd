//! A quantity that keeps its meaning at any size of input.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    Exactly(i128),
    /// A little more than the root of twice the whole. So many vertices allow that many edges.
    Root,
    /// One of this many equal parts of the whole.
    OneIn(i128),
    All,
}

impl Amount {
    pub const HALF: Self = Self::OneIn(2);
    /// As a count, this is raised to the lowest value that the shape allows.
    pub const LEAST: Self = Self::Exactly(0);

    /// This much of `whole`, but at least 1 unless an exact amount is asked for.
    pub fn of(self, whole: i128) -> i128 {
        let whole = whole.max(1);
        match self {
            Self::Exactly(amount) => amount,
            Self::Root => (2 * whole).isqrt() + 1,
            Self::OneIn(parts) => (whole / parts).max(1),
            Self::All => whole,
        }
    }
}
