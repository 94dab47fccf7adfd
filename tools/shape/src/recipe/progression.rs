//! In which order a sequence goes through the values of its palette.

use super::amount::Amount;
use crate::position::Position;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

/// In a sequence that is nearly sorted, one value in this many is out of place.
const ONE_OUT_OF_PLACE_IN: u32 = 50;

/// Each [`Amount`] is relative to the length of the sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Progression {
    Random,
    Ascending,
    Descending,
    NearlySorted,
    Peak,
    Valley,
    /// The lowest, the highest, the second lowest, and so on.
    Zigzag,
    /// Each value in turn, and then the first again.
    InTurn,
    /// The same, from a random start.
    Rotation,
    /// The same, with a new random start every few values.
    Pieces,
    /// Ascending again and again, with this period.
    Sawtooth(Amount),
    /// A random block of this length, repeated.
    Period(Amount),
    /// Runs of this many equal values.
    Runs(Amount),
    /// In random order, but with no value twice while others are left.
    Shuffled,
    Palindrome,
    /// The first value, except that one in this many is any other.
    Mostly(u32),
}

/// The source of one part's random choices.
pub struct Dice {
    rng: Rng,
    /// Determines the choices that must come out the same at several positions of a sequence.
    salt: u64,
    permutation: Vec<u32>,
    /// Where [`Progression::Pieces`] has got to.
    cursor: i128,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), salt: seed, permutation: Vec::new(), cursor: 0 }
    }

    /// Makes the next sequence differ from the last one.
    pub fn begin_sequence(&mut self) {
        self.salt = self.rng.u64(..);
        self.permutation.clear();
    }

    /// A number below `size`. Within a sequence, the same key always gives the same number.
    pub fn fixed_for(&self, key: i128, size: i128) -> i128 {
        Rng::with_seed(self.salt ^ Rng::with_seed(key as u64).u64(..)).i128(0..size)
    }

    fn shuffled(&mut self, position: Position) -> Position {
        let Ok(count) = u32::try_from(position.count) else { return position };
        if self.permutation.len() != count as usize {
            self.permutation = (0..count).collect();
            self.rng.shuffle(&mut self.permutation);
        }
        Position { index: self.permutation[position.index as usize].into(), ..position }
    }
}

impl Progression {
    /// An index into a palette of this size.
    pub fn index(self, position: Position, size: i128, dice: &mut Dice) -> i128 {
        let Position { index, count } = position;
        let from_nearer_end = index.min(position.reversed().index);
        let towards_middle = Position { index: from_nearer_end, count: (count + 1) / 2 };
        match self {
            Self::Random => dice.rng.i128(0..size),
            Self::NearlySorted if dice.rng.u32(..ONE_OUT_OF_PLACE_IN) == 0 => {
                dice.rng.i128(0..size)
            }
            Self::Ascending | Self::NearlySorted => position.spread_over(size),
            Self::Descending => position.reversed().spread_over(size),
            Self::Peak => towards_middle.spread_over(size),
            Self::Valley => towards_middle.reversed().spread_over(size),
            Self::Zigzag => {
                let inwards = Position { index: index / 2, count }.spread_over(size);
                if index % 2 == 0 { inwards } else { size - 1 - inwards }
            }
            Self::InTurn => index % size,
            Self::Rotation => (dice.fixed_for(0, size) + index) % size,
            Self::Pieces => {
                let starts_anew = dice.rng.u8(..4) == 0;
                dice.cursor = if starts_anew { dice.rng.i128(0..size) } else { dice.cursor + 1 };
                dice.cursor % size
            }
            Self::Sawtooth(period) => {
                let count = period.of(count);
                Position { index: index % count, count }.spread_over(size)
            }
            Self::Period(period) => dice.fixed_for(index % period.of(count), size),
            Self::Runs(length) => dice.fixed_for(index / length.of(count), size),
            Self::Shuffled => dice.shuffled(position).spread_over(size),
            Self::Palindrome => dice.fixed_for(from_nearer_end, size),
            Self::Mostly(rarity) if size > 1 && dice.rng.u32(..rarity) == 0 => {
                dice.rng.i128(1..size)
            }
            Self::Mostly(_) => 0,
        }
    }
}
