//! Times the solution and the reference with criterion, on the cases that they have finished.

use crate::panics::or_panic;
use crate::spec::Spec;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use fastio::Io;
use spec_protocol::WorstCase;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

/// The fewest samples that criterion accepts.
const SAMPLES: u32 = 10;
const WARM_UP: Duration = Duration::from_millis(150);
const MEASUREMENT: Duration = Duration::from_millis(600);
/// With so few samples, a change by less than this fraction means nothing.
const NOISE: f64 = 0.1;

/// A measurement that would not end before the `deadline` is skipped.
pub(super) fn with_criterion<Case>(
    spec: &Spec<Case>,
    cases: &[WorstCase],
    deadline: Option<Instant>,
) {
    let mut criterion = Criterion::default()
        .sample_size(SAMPLES as usize)
        .nresamples(5000)
        .noise_threshold(NOISE)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT)
        .configure_from_args();
    if deadline.is_some() {
        criterion = criterion.without_plots();
    }
    let is_too_long = |time| deadline.is_some_and(|deadline| Instant::now() + time > deadline);
    let problem = env::var("CARGO_PKG_NAME").unwrap_or_default();

    for (index, WorstCase { case, solution, reference }) in cases.iter().enumerate() {
        let name = &case.name;
        let input = or_panic(fs::read(&case.input));
        let mut group = criterion.benchmark_group(format!("{problem}/{name}"));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Bytes(input.len() as u64));

        // A reference is measured only if that leaves enough time for the solution's later cases.
        let later_solutions = cases[index + 1..].iter().flat_map(|later| &later.solution);
        let time_to_leave = later_solutions.copied().map(time_to_measure).sum();
        for (role, solve, timing, time_to_leave) in [
            ("solution", spec.solution, solution, Duration::ZERO),
            ("reference", spec.reference, reference, time_to_leave),
        ] {
            match timing {
                Err(why) => eprintln!("{name}: the {role} is left out: it {why}"),
                Ok(once) if is_too_long(time_to_measure(*once) + time_to_leave) => eprintln!(
                    "{name}: the {role} took {once:.1?}; `cargo bench` has time to sample it"
                ),
                Ok(_) => measure(&mut group, role, solve, &input),
            }
        }
    }
    criterion.final_summary();
}

fn measure(group: &mut BenchmarkGroup<WallTime>, role: &str, solve: fn(&mut Io), input: &[u8]) {
    group.bench_function(role, |bencher| {
        bencher.iter(|| fastio::run_in_memory(black_box(input), solve));
    });
}

/// How long criterion needs for a program of which one run takes `once`.
fn time_to_measure(once: Duration) -> Duration {
    WARM_UP.max(once) + MEASUREMENT.max(once * SAMPLES)
}
