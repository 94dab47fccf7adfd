//! One value that is named by what is special about it, such as "the largest prime".

use super::parts::PartId;
use crate::domain::is_prime;
use crate::graph::Landmarks;
use crate::position::Position;
use crate::range::Interval;
use serde::{Deserialize, Serialize};

/// The product of the first few of these always has more divisors than any smaller number.
pub const FACTORS_OF_MANY_DIVISORS: [i128; 25] =
    [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 2, 37, 41, 43];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub base: Base,
    pub offset: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Base {
    Lowest,
    Highest,
    /// This many twelfths of the way from the lowest value to the highest.
    Twelfths(i128),
    Constant(i128),
    RootOfHighest,
    LargestPrime,
    LargestPowerOfTwo,
    LargestSquare,
    SquareOfPrime,
    ManyDivisors,
    /// The last value of an earlier part.
    LastOf(PartId),
    TotalOf(PartId),
    /// The vertex that the last graph has grown from.
    Root,
    /// Its vertex with the most edges.
    Hub,
    /// Its vertex that is furthest from the root.
    Deepest,
}

/// What a pattern can refer to, at one value of an input.
pub struct Context<'a> {
    pub interval: Interval,
    /// The length of the sequence that the value is in.
    pub count: i128,
    /// For each part, what has been proposed for it in the current test.
    pub histories: &'a [History],
    pub landmarks: Landmarks,
    /// The position of the current edge among those that were added to the graph's tree.
    pub extra_edge: Option<Position>,
}

pub type History = Vec<i128>;

impl From<Base> for Point {
    fn from(base: Base) -> Self {
        Self { base, offset: 0 }
    }
}

impl Point {
    /// The letter, the alternative or the branch with this index.
    pub fn symbol(index: usize) -> Self {
        Self { base: Base::Lowest, offset: index as i128 }
    }

    /// The result may be outside the interval.
    pub fn value(self, context: &Context) -> i128 {
        let Interval { low, high } = context.interval;
        let first_vertex = low.clamp(0, 1);
        let base = match self.base {
            Base::Lowest => low,
            Base::Highest => high,
            Base::Twelfths(twelfths) => low + context.interval.width() * twelfths / 12,
            Base::Constant(value) => value,
            Base::RootOfHighest => high.max(0).isqrt(),
            Base::LargestPrime => prime_at_most(high),
            Base::LargestPowerOfTwo => 1 << high.max(1).ilog2(),
            Base::LargestSquare => high.max(0).isqrt().pow(2),
            Base::SquareOfPrime => prime_at_most(high.max(0).isqrt()).pow(2),
            Base::ManyDivisors => product_within(high, FACTORS_OF_MANY_DIVISORS),
            Base::LastOf(part) => context.histories[part].last().copied().unwrap_or(low),
            Base::TotalOf(part) => {
                context.histories[part].iter().fold(0, |total, &it| it.saturating_add(total))
            }
            Base::Root => first_vertex + i128::from(context.landmarks.root),
            Base::Hub => first_vertex + i128::from(context.landmarks.hub),
            Base::Deepest => first_vertex + i128::from(context.landmarks.deepest),
        };
        base.saturating_add(self.offset)
    }
}

/// Returns 2 if there is no such prime.
pub fn prime_at_most(limit: i128) -> i128 {
    (2..=limit.min(u64::MAX.into())).rev().find(|&number| is_prime(number)).unwrap_or(2)
}

/// The product of the factors, without those that would take it over the limit.
pub fn product_within(limit: i128, factors: impl IntoIterator<Item = i128>) -> i128 {
    let multiply =
        |product, factor| if product * factor <= limit { product * factor } else { product };
    factors.into_iter().fold(1, multiply)
}
