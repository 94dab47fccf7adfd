//! Gives each sample to the innermost line on its stack that the user wrote.
//!
//! So the time in std, libc, `fastio` and the kernel belongs to the line that called them, and no
//! sample counts twice, however deep a recursion is.

use super::line_table::{LineTable, Place};
use super::outcome::{HotLine, Shares};
use super::samples::Sample;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

#[derive(Default)]
struct Hits<'a> {
    count: usize,
    /// For a library's line, how often each line of the problem led to it.
    callers: BTreeMap<&'a Place, usize>,
}

/// `cpu` is the time of the runs that were sampled, and `problem_folder` is a real path.
pub fn divide(
    samples: &[Sample],
    table: &LineTable,
    problem_folder: &Path,
    cpu: Duration,
) -> Shares {
    if samples.is_empty() {
        return Shares::default();
    }
    let is_in_problem = |place: &&Place| place.file.starts_with(problem_folder);
    let mut hits: BTreeMap<&Place, Hits> = BTreeMap::new();
    for sample in samples {
        let mut stack = sample.offsets.iter().filter_map(|offset| table.get(offset)).flatten();
        let Some(innermost) = stack.next() else { continue };
        let hits = hits.entry(innermost).or_default();
        hits.count += 1;
        if !is_in_problem(&innermost)
            && let Some(caller) = stack.find(is_in_problem)
        {
            *hits.callers.entry(caller).or_default() += 1;
        }
    }

    let hidden_in_kernel = hidden_in_kernel(samples, cpu);
    let share = |count: usize| (1.0 - hidden_in_kernel) * count as f64 / samples.len() as f64;
    let own_sample_count = hits.values().map(|hits| hits.count).sum();
    let mut lines = Vec::new();
    for (place, Hits { count, callers }) in hits {
        let caller = callers.into_iter().max_by_key(|&(_, count)| count);
        lines.push(HotLine {
            place: place.clone(),
            text: text_at(place).unwrap_or_default(),
            share: share(count),
            caller: caller.map(|(place, _)| place.clone()),
        });
    }
    lines.sort_by(|a, b| b.share.total_cmp(&a.share));
    Shares {
        lines,
        elsewhere: share(samples.len() - own_sample_count),
        hidden_in_kernel,
        sample_count: samples.len(),
        own_sample_count,
    }
}

/// Most systems let an ordinary user take no samples in the kernel. The time that the samples do
/// not account for was then spent there.
fn hidden_in_kernel(samples: &[Sample], cpu: Duration) -> f64 {
    let seen: Duration = samples.iter().map(|sample| sample.period).sum();
    if seen < cpu && samples.iter().all(|sample| sample.excludes_kernel) {
        1.0 - seen.div_duration_f64(cpu)
    } else {
        0.0
    }
}

fn text_at(place: &Place) -> Option<String> {
    let source = fs::read_to_string(&place.file).ok()?;
    Some(source.lines().nth(place.line? - 1)?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::super::samples;
    use super::*;

    fn place(file: &str, line: usize) -> Place {
        Place { file: file.into(), line: Some(line) }
    }

    /// Four samples of 1 ms in a run of 8 ms. Offset 1 is in std, 2 in a library, and 3 in `main`.
    fn shares_with(event: &str) -> Shares {
        let mut script = Vec::new();
        for stack in [&[1, 2, 3][..], &[2, 2, 3], &[1, 3, 3], &[1]] {
            script.push(format!("7 1000000 {event}"));
            script.extend(stack.iter().map(|offset| format!("\t{offset} (p)")));
        }
        let table = LineTable::from([
            (1, vec![]),
            (2, vec![place("lib/lib.rs", 5)]),
            (3, vec![place("p/main.rs", 9)]),
        ]);
        let samples = samples::read(&script.join("\n"), Path::new("p"));
        divide(&samples, &table, Path::new("p"), Duration::from_millis(8))
    }

    fn all_shares(shares: &Shares) -> Vec<f64> {
        let lines = shares.lines.iter().map(|line| line.share);
        lines.chain([shares.elsewhere, shares.hidden_in_kernel]).collect()
    }

    #[test]
    fn a_sample_counts_once_for_the_innermost_line_of_the_users() {
        let shares = shares_with("cpu-clock:");
        assert_eq!(all_shares(&shares), [0.5, 0.25, 0.25, 0.0]);
        assert_eq!(shares.lines[0].place, place("lib/lib.rs", 5));
        assert_eq!(shares.lines[0].caller, Some(place("p/main.rs", 9)));
        assert_eq!(shares.lines[1].caller, None);
    }

    #[test]
    fn time_that_could_not_be_sampled_is_the_kernels() {
        assert_eq!(all_shares(&shares_with("cpu-clock:u:")), [0.25, 0.125, 0.125, 0.5]);
    }
}
