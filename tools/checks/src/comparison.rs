//! Decides whether one set of scores is better than another, or whether that may be chance.

use problem::Objective;

/// With fewer cases that differ, even a win on all of them may well be chance.
const MIN_DIFFERENT: usize = 6;
/// Chance alone gives a larger result about once in twenty times.
const MIN_DEVIATIONS: f64 = 2.0;

/// New scores against old ones, case by case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    pub won: usize,
    pub lost: usize,
    pub tied: usize,
    /// How many of the losses are failures.
    pub new_failures: usize,
    /// How many of the wins are over failures.
    mended_failures: usize,
    /// The cases in which both have a score.
    both_scored: usize,
    sum_of_log_ratios: f64,
    sum_of_gains: f64,
    sum_of_squares: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Better,
    Worse,
    WithinChance,
    Same,
}

impl Comparison {
    /// Adds the scores on one input. `None` stands for a failure.
    pub fn add(&mut self, objective: Objective, old: Option<f64>, new: Option<f64>) {
        // As in a contest's relative scoring, each is a share of the better of the two.
        let best = [old, new].into_iter().flatten().reduce(|a, b| better(objective, a, b));
        let share = |points| best.map_or(0.0, |best| share_of_best(objective, points, best));
        let gain = share(new) - share(old);
        self.won += usize::from(gain > 0.0);
        self.lost += usize::from(gain < 0.0);
        self.tied += usize::from(gain == 0.0);
        self.new_failures += usize::from(old.is_some() && new.is_none());
        self.mended_failures += usize::from(old.is_none() && new.is_some());
        if let (Some(old), Some(new)) = (old, new) {
            self.both_scored += 1;
            self.sum_of_log_ratios += (new / old).ln();
        }
        self.sum_of_gains += gain;
        self.sum_of_squares += gain * gain;
    }

    pub fn cases(&self) -> usize {
        self.won + self.lost + self.tied
    }

    /// The geometric mean of the new score over the old one, where neither has failed.
    pub fn mean_ratio(&self) -> Option<f64> {
        (self.both_scored > 0).then(|| (self.sum_of_log_ratios / self.both_scored as f64).exp())
    }

    /// If the two were equally good, each gain would be as likely to have the other sign. The sum
    /// of the gains would then have the root of the sum of their squares as its standard deviation.
    pub fn trend(&self) -> Trend {
        let deviations = self.sum_of_gains / self.sum_of_squares.sqrt();
        match self.won + self.lost {
            0 => Trend::Same,
            // In many contests, one failure costs the whole submission.
            _ if self.new_failures > self.mended_failures => Trend::Worse,
            MIN_DIFFERENT.. if deviations >= MIN_DEVIATIONS => Trend::Better,
            MIN_DIFFERENT.. if deviations <= -MIN_DEVIATIONS => Trend::Worse,
            _ => Trend::WithinChance,
        }
    }
}

pub fn better(objective: Objective, a: f64, b: f64) -> f64 {
    match objective {
        Objective::Max => a.max(b),
        Objective::Min => a.min(b),
    }
}

/// From 0 for a failure, which has no points, to 1 for the best score. Scores are above zero.
pub fn share_of_best(objective: Objective, points: Option<f64>, best: f64) -> f64 {
    points.map_or(0.0, |points| match objective {
        Objective::Max => points / best,
        Objective::Min => best / points,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    /// How many of 1,000 runs of 50 cases have this trend, if each score varies by a tenth.
    fn runs_with(trend: Trend, objective: Objective, factor: f64) -> usize {
        let mut rng = Rng::with_seed(1);
        let mut run = || {
            let mut comparison = Comparison::default();
            for case in 1..=50 {
                let mut noisy = || f64::from(case * case) * (1.0 + 0.1 * rng.f64());
                comparison.add(objective, Some(noisy()), Some(noisy() * factor));
            }
            comparison.trend()
        };
        (0..1000).filter(|_| run() == trend).count()
    }

    #[test]
    fn noise_is_within_chance_and_a_real_change_is_seen() {
        assert!(runs_with(Trend::WithinChance, Objective::Max, 1.0) > 930);
        assert!(runs_with(Trend::Better, Objective::Max, 1.03) > 980);
        assert!(runs_with(Trend::Worse, Objective::Min, 1.03) > 980);
    }

    #[test]
    fn a_failure_is_never_a_good_low_score() {
        let mut comparison = Comparison::default();
        for _ in 0..6 {
            comparison.add(Objective::Min, Some(1e9), None);
        }
        assert_eq!((comparison.trend(), comparison.new_failures), (Trend::Worse, 6));
    }
}
