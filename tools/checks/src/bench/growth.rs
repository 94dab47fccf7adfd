//! Measures how the time of a recipe grows with the size of its input.

use super::trials::{Maker, Trials};
use anyhow::Result;
use judge::{Runner, Verdict};
use shape::{Recipe, Size};
use std::time::Duration;

/// The recipe is run at these shares of its full size, as long as it is quick enough.
const DIVISORS: [usize; 8] = [3000, 1000, 300, 100, 30, 10, 3, 1];
/// No larger input is run once one has taken this long, unless it is still far from the full size.
const LONG_ENOUGH: Duration = Duration::from_millis(120);
const NEAR_FULL_SIZE: usize = 40;
const TIMEOUT: Duration = Duration::from_millis(1200);
/// A shorter time, apart from the start-up, is mostly noise.
const MEASURABLE: Duration = Duration::from_micros(700);
/// The two sizes that are compared are this far apart.
const SIZE_RATIOS: std::ops::RangeInclusive<f64> = 1.4..=12.0;

/// The number of values in an input, and its time.
type Point = (usize, Duration);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    /// An input of `size_ratio` times the values took `time_ratio` times as long, apart from the start-up.
    Measured { size_ratio: f64, time_ratio: f64 },
    /// The same, but the larger run was stopped, so its time is only a lower bound.
    AtLeast { size_ratio: f64, time_ratio: f64 },
    /// There were no two sizes at which the time could be measured.
    Unmeasured,
    /// The input has one size only: it has no counts, or no recipe.
    OneSize,
}

impl Growth {
    /// The `k` for which the time grows like the size to the power of `k`.
    pub fn exponent(size_ratio: f64, time_ratio: f64) -> f64 {
        time_ratio.log(size_ratio)
    }
}

pub fn measure(
    trials: Trials,
    runner: &mut Runner,
    maker: &Maker,
    recipe: &Recipe,
) -> Result<Growth> {
    let full = maker.try_make(recipe, Size::Full);
    let smallest = maker.try_make(recipe, Size::Values(1)).filter(|made| made.is_scaled_down);
    let (Some(full), Some(_)) = (full, smallest) else { return Ok(Growth::OneSize) };
    let Some(fixed_time) = trials.fixed_time(runner, maker, recipe)? else {
        return Ok(Growth::Unmeasured);
    };

    let mut points = Vec::new();
    let mut last = None;
    for divisor in DIVISORS {
        let size =
            if divisor == 1 { Size::Full } else { Size::Values(full.value_count() / divisor) };
        let Some(run) = trials.measure(runner, maker, recipe, size, fixed_time + TIMEOUT)? else {
            continue;
        };
        let time = run.time().saturating_sub(fixed_time);
        if run.report.finding.verdict() == Verdict::TimeLimit {
            return Ok(with_stopped_run(&points, last, (run.made.value_count(), time)));
        }
        if run.report.finding.is_failure() {
            break;
        }
        last = Some((run.made.value_count(), time.max(MEASURABLE)));
        if time >= MEASURABLE.max(fixed_time / 4) {
            points.push((run.made.value_count(), time));
        }
        if time >= LONG_ENOUGH
            && points.len() >= 2
            && NEAR_FULL_SIZE * run.made.value_count() >= full.value_count()
        {
            break;
        }
    }
    Ok(from_points(&points))
}

/// A run was `stopped`, and the one before it was the `last` that ended. The growth between the
/// `points` is believed only if it explains that.
fn with_stopped_run(points: &[Point], last: Option<Point>, stopped: Point) -> Growth {
    const TOLERANCE: f64 = 0.5;
    let Some(last) = last.filter(|last| last.0 < stopped.0) else { return Growth::Unmeasured };
    let size_ratio = stopped.0 as f64 / last.0 as f64;
    let time_ratio = stopped.1.div_duration_f64(last.1);
    let lowest_exponent = Growth::exponent(size_ratio, time_ratio) - TOLERANCE;
    match from_points(points) {
        measured @ Growth::Measured { size_ratio, time_ratio }
            if Growth::exponent(size_ratio, time_ratio) >= lowest_exponent =>
        {
            measured
        }
        // The run was stopped so early that its time says nothing.
        _ if time_ratio < size_ratio => Growth::Unmeasured,
        _ => Growth::AtLeast { size_ratio, time_ratio },
    }
}

/// Compares the largest input with the smallest that is near enough.
fn from_points(points: &[Point]) -> Growth {
    let Some(&(largest, longest)) = points.last() else { return Growth::Unmeasured };
    let compared = points.iter().find_map(|&(size, time)| {
        let size_ratio = largest as f64 / size as f64;
        let time_ratio = longest.div_duration_f64(time);
        SIZE_RATIOS.contains(&size_ratio).then_some(Growth::Measured { size_ratio, time_ratio })
    });
    compared.unwrap_or(Growth::Unmeasured)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_input_is_compared_with_one_of_about_a_tenth_its_size() {
        let point = |size, seconds| (size, Duration::from_secs(seconds));
        let points = [point(30, 1), point(100, 2), point(300, 18), point(1000, 200)];
        assert_eq!(from_points(&points), Growth::Measured { size_ratio: 10.0, time_ratio: 100.0 });
        assert_eq!(from_points(&points[..1]), Growth::Unmeasured);

        let after = |stopped| with_stopped_run(&points, Some(points[3]), stopped);
        assert_eq!(after(point(2000, 400)), from_points(&points));
        assert_eq!(after(point(2000, 3200)), Growth::AtLeast { size_ratio: 2.0, time_ratio: 16.0 });
    }
}
