//! Decides whether a solution has become faster or slower.
//!
//! A machine's speed drifts by a fifth from one minute to the next, so two times from different runs
//! prove little. The old and the new program are therefore run in turn. The smaller the difference,
//! the more pairs of runs must agree on it.

use anyhow::Result;
use std::time::Duration;

/// After each further pair of runs, a change counts if every pair so far shows at least this ratio.
const CONVINCING_RATIOS: [f64; 6] = [3.0, 1.6, 1.35, 1.2, 1.15, 1.1];
/// A smaller difference is within the noise of starting a process.
const NOISE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    FirstRun,
    /// The program is the same, or no difference could be shown.
    None,
    /// The old program took this long, where the new one takes `ratio` times as long.
    Shown {
        before: Duration,
        ratio: f64,
    },
}

/// The times of the old and the new program on one input.
#[derive(Clone, Copy)]
pub struct Pair {
    pub old: Duration,
    pub new: Duration,
}

impl Pair {
    fn ratio(self) -> f64 {
        self.new.div_duration_f64(self.old)
    }

    /// Whether one time is at least `ratio` times the other.
    pub fn differs_by(self, ratio: f64) -> bool {
        self.new.abs_diff(self.old) >= NOISE && self.ratio().max(self.ratio().recip()) >= ratio
    }

    pub fn as_change(self) -> Change {
        Change::Shown { before: self.old, ratio: self.ratio() }
    }
}

/// `run_both` returns `None` if there is no time for another pair of runs.
pub fn race(mut run_both: impl FnMut() -> Result<Option<Pair>>) -> Result<Change> {
    let [.., least_ratio] = CONVINCING_RATIOS;
    let mut pairs: Vec<Pair> = Vec::new();
    for ratio in CONVINCING_RATIOS {
        let Some(pair) = run_both()? else { break };
        let agrees = |earlier: &Pair| (earlier.new > earlier.old) == (pair.new > pair.old);
        if !pair.differs_by(least_ratio) || !pairs.iter().all(agrees) {
            break;
        }
        pairs.push(pair);
        if pairs.iter().all(|pair| pair.differs_by(ratio)) {
            pairs.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
            return Ok(pairs[pairs.len() / 2].as_change());
        }
    }
    Ok(Change::None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    /// How many of 1,000 races show a change, if each run is up to 40% slower by chance.
    fn changes_shown(true_ratio: f64) -> usize {
        let mut rng = Rng::with_seed(1);
        let mut noisy = |seconds: f64| Duration::from_secs_f64(seconds * (1.0 + 0.4 * rng.f64()));
        let mut run_both = || Ok(Some(Pair { old: noisy(0.05), new: noisy(0.05 * true_ratio) }));
        (0..1000).filter(|_| race(&mut run_both).unwrap() != Change::None).count()
    }

    #[test]
    fn noise_is_seldom_taken_for_a_change_and_a_real_change_is_seen() {
        assert!(changes_shown(1.0) < 5);
        assert!(changes_shown(1.5) > 950);
        assert_eq!(changes_shown(0.5), 1000);
    }
}
