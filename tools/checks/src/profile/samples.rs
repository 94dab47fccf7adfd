//! Reads the solution's samples out of what `perf script` prints.
//!
//! A sample is a line with the process, the period in nanoseconds and the event. Below it is an
//! indented line for each frame, with an offset and the file that it is in.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

pub struct Sample {
    process: u32,
    /// The CPU time that this sample stands for.
    pub period: Duration,
    /// Whether perf was allowed to take samples only outside the kernel.
    pub excludes_kernel: bool,
    /// The frames that are in the solution's executable, as offsets in it, the innermost first.
    pub offsets: Vec<u64>,
}

/// The samples of the processes that ran `program`, which must be a real path.
pub fn read(script: &str, program: &Path) -> Vec<Sample> {
    let in_program = format!(" ({})", program.display());
    let mut samples = Vec::new();
    for line in script.lines() {
        if !line.starts_with('\t') {
            samples.extend(without_frames(line));
        } else if let Some(offset) = line.strip_suffix(&in_program)
            && let Some(sample) = samples.last_mut()
        {
            sample.offsets.extend(u64::from_str_radix(offset.trim(), 16));
        }
    }
    // The supervisor and any interactor have been recorded too.
    let with_frames = samples.iter().filter(|sample| !sample.offsets.is_empty());
    let solutions: BTreeSet<_> = with_frames.map(|sample| sample.process).collect();
    samples.retain(|sample| solutions.contains(&sample.process));
    samples
}

fn without_frames(first_line: &str) -> Option<Sample> {
    let mut words = first_line.split_whitespace();
    let process = words.next()?.parse().ok()?;
    let period = Duration::from_nanos(words.next()?.parse().ok()?);
    let modifiers = words.next()?.strip_prefix("cpu-clock")?;
    Some(Sample { process, period, excludes_kernel: modifiers.contains('u'), offsets: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_solutions_processes_and_frames_are_kept() {
        let script = "\
            7 1000 cpu-clock: \n\t  90c0 (/bin/arena)\n\n\
            \x20 8 2000 cpu-clock:u: \n\t  90c0 (/lib/ld.so)\n\n\
            \x20 8 2000 cpu-clock:u: \n\t  15 (/lib/libc.so)\n\t  1f (/a (b)/p)\n\t  20 (/a (b)/p)\n";
        let samples = read(script, Path::new("/a (b)/p"));
        let offsets: Vec<_> = samples.iter().map(|sample| &sample.offsets[..]).collect();
        assert_eq!(offsets, [&[][..], &[0x1f, 0x20]]);
        assert_eq!(samples[1].period, Duration::from_micros(2));
        assert!(samples[1].excludes_kernel);
    }
}
