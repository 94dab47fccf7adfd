//! Random numbers for worst cases.

use std::ops::RangeInclusive;

/// A generator (`SplitMix64`) of our own, so that no upgrade ever changes a worst case.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in a range of any integer type of up to 64 bits, such as `-5..=5_i64`.
    ///
    /// ```
    /// let mut rng = testkit::Rng::new(1);
    /// let seen: std::collections::BTreeSet<i64> = (0..100).map(|_| rng.range(-1..=1)).collect();
    /// assert_eq!(seen, [-1, 0, 1].into());
    /// assert_ne!(rng.range(0..=u64::MAX), rng.range(0..=u64::MAX));
    /// ```
    ///
    /// # Panics
    /// If the range is empty.
    pub fn range<T: TryFrom<i128> + TryInto<i128>>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        scale(self.bits(), low, high).expect("a range holds from 1 to 2^64 numbers")
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Maps 64 random bits to a number in `low..=high`.
fn scale<T: TryFrom<i128> + TryInto<i128>>(bits: u64, low: T, high: T) -> Option<T> {
    let low: i128 = low.try_into().ok()?;
    let high: i128 = high.try_into().ok()?;
    let count = u128::from(u64::try_from(high.checked_sub(low)?).ok()?) + 1;
    T::try_from(low + ((u128::from(bits) * count) >> 64) as i128).ok()
}
