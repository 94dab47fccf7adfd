//! How large the random inputs of a shape get: tiny at first, and larger while the brute force keeps up.
//!
//! A brute force may be slow in the input's length or in its numbers, so each has its own ladder.

use fastrand::Rng;
use shape::{Extent, Scale};

const SIZES: [u32; 22] = [
    1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 30, 50, 100, 300, 1000, 3000, 10_000, 30_000,
    200_000,
];
const REACHES: [i128; 8] = [2, 5, 10, 100, 10_000, 1_000_000, 1_000_000_000, i128::MAX];
/// A case of this size costs about as much again as starting its programs.
const DEAR_SIZE: u32 = 30;

/// A rung of each ladder.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Level {
    size: usize,
    reach: usize,
}

impl Level {
    /// So small that a brute force that cannot do it is broken.
    pub fn is_tiny(self) -> bool {
        self.size < 2 && self.reach < 2
    }

    pub fn scale(self, extent: Extent) -> Scale {
        Scale { size: SIZES[self.size], reach: REACHES[self.reach], extent }
    }
}

#[derive(Default)]
pub struct Growth {
    top: Level,
    /// Nothing is tried that is as high as one of these on both ladders.
    too_slow: Vec<Level>,
}

impl Growth {
    /// The next rung of each ladder, with the other kept low. Most brute forces do not mind large
    /// numbers, so their top rung is tried first.
    pub fn probes(&self) -> Vec<Level> {
        let Level { size, reach } = self.top;
        let is_new = |level: &Level| {
            level.size < SIZES.len() && level.reach < REACHES.len() && self.allows(*level)
        };
        let reaches = [(reach + 1).max(REACHES.len() - 1), reach + 1];
        let further =
            reaches.map(|reach| Level { size: size.min(2), reach }).into_iter().find(is_new);
        Some(Level { size: size + 1, reach: 0 }).filter(is_new).into_iter().chain(further).collect()
    }

    /// Each size gets about the same share of the time, so large ones are rare.
    pub fn pick(&self, rng: &mut Rng, largest: u32) -> Level {
        loop {
            // Overflows need the very top.
            let level = Level {
                size: rng.usize(..=self.top.size),
                reach: rng.usize(..=self.top.reach + 1).min(self.top.reach),
            };
            let size = SIZES[level.size];
            if size <= largest
                && rng.u32(..size + DEAR_SIZE) < DEAR_SIZE
                && (level.is_tiny() || self.allows(level))
            {
                return level;
            }
        }
    }

    pub fn note(&mut self, level: Level, has_kept_up: bool) {
        if has_kept_up {
            self.top = Level {
                size: self.top.size.max(level.size),
                reach: self.top.reach.max(level.reach),
            };
        } else {
            self.too_slow.push(level);
        }
    }

    fn allows(&self, level: Level) -> bool {
        !self.too_slow.iter().any(|slow| level.size >= slow.size && level.reach >= slow.reach)
    }
}
