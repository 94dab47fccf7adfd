//! How large the inputs of a shape get. They are tiny at first, and grow while the brute force
//! keeps up.
//!
//! A brute force may be slow in the length of an input or in its numbers, so a level has a step on
//! each of two scales. Probes leap up those scales, and then close in on where the brute force gives
//! up. No level is barred for good, since one input can be slow by chance.

use fastrand::Rng;
use shape::{Extent, Scale};

/// The steps by which lengths grow. The last is the shape's own bound.
const SIZES: [u32; 23] = [
    1,
    2,
    3,
    4,
    5,
    6,
    7,
    8,
    10,
    12,
    15,
    18,
    22,
    30,
    50,
    100,
    200,
    500,
    1000,
    3000,
    10_000,
    30_000,
    u32::MAX,
];
/// The steps by which numbers grow.
const REACHES: [i128; 8] = [2, 5, 10, 100, 10_000, 1_000_000, 1_000_000_000, i128::MAX];
/// The steps of [`SIZES`] that probes leap to while all goes well: 10, 100, 1,000 and the bound.
const LEAPS: [usize; 4] = [8, 15, 18, SIZES.len() - 1];
/// Most bugs show on small numbers, which often coincide. Overflows need the very largest.
const LIKELY_REACHES: [usize; 21] = [0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 7, 7, 7];
const TOP_REACH: usize = REACHES.len() - 1;
/// An input of this size costs about as much again as starting its programs.
const COSTLY_SIZE: u64 = 30;
/// A level is safe if the brute force has kept up with it this many times for each time it has not.
const PASSES_FOR_A_SLOW_RUN: u32 = 15;
/// Beyond the safe levels, it may fall behind this often, and more as the search goes on.
const SLOW_RUNS_ALLOWED: u32 = 4;

/// An index into each of the two lists of steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    size: usize,
    reach: usize,
}

impl Level {
    pub const TOP: Self = Self { size: SIZES.len() - 1, reach: TOP_REACH };

    /// Whether inputs are so small that a brute force which cannot do them is broken.
    pub fn is_tiny(self) -> bool {
        self.size < 2 && self.reach < 2
    }

    pub fn scale(self, extent: Extent) -> Scale {
        Scale { size: SIZES[self.size], reach: REACHES[self.reach], extent }
    }

    /// Whether an input of this level costs as much as hundreds of tiny ones.
    pub fn is_costly(self) -> bool {
        SIZES[self.size] > 100
    }

    /// The same level, or the lowest above it whose numbers can be `value`.
    pub fn reaching(self, value: i128) -> Self {
        let needed = REACHES.iter().position(|&reach| reach >= value.abs()).unwrap_or(TOP_REACH);
        Self { reach: self.reach.max(needed), ..self }
    }

    /// A level with the largest numbers, and with any size from ten upwards.
    pub fn draw_large(rng: &mut Rng) -> Self {
        Self { size: rng.usize(LEAPS[0]..SIZES.len()), reach: TOP_REACH }
    }

    /// Each size gets about the same share of the time, so large ones are rare.
    fn draw(rng: &mut Rng) -> Self {
        loop {
            let reach = LIKELY_REACHES[rng.usize(..LIKELY_REACHES.len())];
            let size = rng.usize(..SIZES.len());
            if rng.u64(..u64::from(SIZES[size]) + COSTLY_SIZE) < COSTLY_SIZE {
                return Self { size, reach };
            }
        }
    }
}

/// What the brute force has done at the levels that tell about one level.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// How often it has kept up with this level or a higher one.
    kept_up: u32,
    /// How often it has fallen behind on this level or a lower one.
    fell_behind: u32,
}

#[derive(Default)]
pub struct Growth {
    evidence: [[Evidence; REACHES.len()]; SIZES.len()],
    runs: u32,
    slow_runs: u32,
    /// The largest probe with the largest numbers that has been answered, if only slowly.
    pub largest_answered: Option<Level>,
}

impl Growth {
    /// The levels that would tell the most: along the sizes with small and with the largest
    /// numbers, and along the reaches with a small size.
    pub fn probes(&self) -> Vec<Level> {
        let along_sizes = |reach| {
            let level = move |size| Level { size, reach };
            self.next_step((0..SIZES.len()).map(level).collect(), &LEAPS)
        };
        let reaches = (0..REACHES.len()).map(|reach| Level { size: 2, reach }).collect();
        let mut probes = Vec::from_iter(self.next_step(reaches, &[TOP_REACH]));
        if self.at(Level { size: 2, reach: TOP_REACH }).kept_up > 0 {
            probes.extend(along_sizes(TOP_REACH));
        }
        let is_behind_with_large_numbers = self.at(Level::TOP).fell_behind > 0;
        if is_behind_with_large_numbers || self.runs == 0 {
            probes.extend(along_sizes(1));
        }
        probes
    }

    /// How many inputs of the next round may be beyond the safe levels.
    pub fn risks_allowed(&self) -> u32 {
        (SLOW_RUNS_ALLOWED + self.runs.isqrt() / 3).saturating_sub(self.slow_runs)
    }

    /// A level with a size of at most `max_size`. An unsafe one uses up one of the `risks`.
    pub fn pick(&self, rng: &mut Rng, max_size: u32, risks: &mut u32) -> Level {
        loop {
            let level = Level::draw(rng);
            let Evidence { kept_up, fell_behind } = self.at(level);
            if SIZES[level.size] > max_size {
                continue;
            }
            if self.is_safe(level) {
                return level;
            }
            // What has not been reached yet is left to the probes.
            if *risks > 0 && fell_behind > 0 && rng.u32(..=kept_up + 4 * fell_behind) <= kept_up {
                *risks -= 1;
                return level;
            }
        }
    }

    /// Whether two rounds of probes have run, about.
    pub fn has_probed(&self) -> bool {
        self.runs >= 16
    }

    pub fn is_safe(&self, level: Level) -> bool {
        let Evidence { kept_up, fell_behind } = self.at(level);
        level.is_tiny() || kept_up > PASSES_FOR_A_SLOW_RUN * fell_behind
    }

    /// The largest safe level that has the largest numbers, and a size of at most `max_size`.
    pub fn largest_safe(&self, max_size: u32) -> Option<Level> {
        let sizes = (0..SIZES.len()).rev().filter(|&size| SIZES[size] <= max_size);
        sizes.map(|size| Level { size, reach: TOP_REACH }).find(|&level| self.is_safe(level))
    }

    /// Whether there is a level at which the brute force has fallen behind.
    pub fn has_limit(&self) -> bool {
        self.slow_runs > 0
    }

    /// Whether the brute force falls behind on the largest numbers, even in a short input.
    pub fn is_limited_by_numbers(&self) -> bool {
        let level = Level { size: 2, reach: TOP_REACH };
        self.at(level).fell_behind > 0 && !self.is_safe(level)
    }

    pub fn note_answer(&mut self, probe: Level) {
        if probe.reach == TOP_REACH
            && self.largest_answered.is_none_or(|largest| largest.size < probe.size)
        {
            self.largest_answered = Some(probe);
        }
    }

    pub fn record(&mut self, level: Level, has_kept_up: bool) {
        self.runs += 1;
        self.slow_runs += u32::from(!has_kept_up);
        for (size, row) in self.evidence.iter_mut().enumerate() {
            for (reach, evidence) in row.iter_mut().enumerate() {
                if has_kept_up {
                    evidence.kept_up += u32::from(size <= level.size && reach <= level.reach);
                } else {
                    evidence.fell_behind += u32::from(size >= level.size && reach >= level.reach);
                }
            }
        }
    }

    fn at(&self, level: Level) -> Evidence {
        self.evidence[level.size][level.reach]
    }

    /// In a rising `line` of levels: the next leap, or the middle of what is still unknown.
    fn next_step(&self, line: Vec<Level>, leaps: &[usize]) -> Option<Level> {
        let first_unknown = line.iter().position(|&level| self.at(level).kept_up == 0)?;
        let step = match line.iter().position(|&level| self.at(level).fell_behind > 0) {
            Some(first_slow) if first_slow <= first_unknown => return None,
            // A slow run costs more than a quick one, so the lower of two middles is tried.
            Some(first_slow) => first_unknown.midpoint(first_slow - 1),
            None => *leaps.iter().find(|&&leap| leap >= first_unknown)?,
        };
        line.into_iter().nth(step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The growth under a brute force that keeps up with the scales for which `keeps_up` holds,
    /// and the number of rounds of probes that it has taken.
    fn grown(keeps_up: impl Fn(Scale) -> bool) -> (Growth, usize) {
        let mut growth = Growth::default();
        let mut rounds = 0;
        while !growth.probes().is_empty() {
            for level in growth.probes() {
                growth.record(level, keeps_up(level.scale(Extent::Full)));
            }
            rounds += 1;
        }
        (growth, rounds)
    }

    fn picks(growth: &Growth, mut risks: u32) -> Vec<Scale> {
        let mut rng = Rng::with_seed(1);
        (0..3000).map(|_| growth.pick(&mut rng, u32::MAX, &mut risks).scale(Extent::Full)).collect()
    }

    #[test]
    fn the_bounds_are_reached_in_five_rounds() {
        let (growth, rounds) = grown(|_| true);
        assert!(growth.at(Level::TOP).kept_up > 0);
        assert_eq!(rounds, 5);
    }

    #[test]
    fn lengths_and_numbers_grow_apart() {
        let largest = |scales: Vec<Scale>| {
            (scales.iter().map(|it| it.size).max(), scales.iter().map(|it| it.reach).max())
        };
        assert_eq!(
            largest(picks(&grown(|scale| scale.size <= 20).0, 0)),
            (Some(18), Some(i128::MAX))
        );
        let (size, reach) = largest(picks(&grown(|scale| scale.reach <= 1000).0, 0));
        assert!(size >= Some(500) && reach == Some(100));
    }

    #[test]
    fn one_slow_input_does_not_bar_its_level() {
        let (mut growth, _) = grown(|_| true);
        growth.record(Level { size: 0, reach: 4 }, false);
        let is_large = |scale: &&Scale| scale.reach >= REACHES[4];
        assert_eq!(picks(&growth, 0).iter().filter(is_large).count(), 0);
        assert_eq!(picks(&growth, 3).iter().filter(is_large).count(), 3);
        for _ in 0..PASSES_FOR_A_SLOW_RUN {
            growth.record(Level { size: 5, reach: TOP_REACH }, true);
        }
        assert!(picks(&growth, 0).iter().filter(is_large).count() > 300);
    }
}
