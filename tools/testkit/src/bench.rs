//! Benchmarks a spec's worst cases with criterion, solution beside reference.
//!
//! Criterion cannot stop a function, and a brute force may never end at full size. So each
//! program is first tried on each case in a child process under limits.

use crate::panics::or_panic;
use crate::{Spec, panics, with_judges_stack};
use criterion::{Criterion, SamplingMode, Throughput};
use fastio::Io;
use judge::{Job, Limits, Runner};
use spec_protocol::{Absence, Journal, Order, Part, Question, Survey, WorstCase};
use std::fmt::{Debug, Display};
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

/// The fewest that criterion takes.
const SAMPLES: u32 = 10;
const WARM_UP: Duration = Duration::from_millis(150);
const MEASUREMENT: Duration = Duration::from_millis(600);
/// With so few samples, a smaller change means nothing.
const NOISE: f64 = 0.1;
/// What a reference may use on one case.
const REFERENCE_TIME: Duration = Duration::from_secs(4);
const REFERENCE_MEMORY_MB: u64 = 2048;
/// How long a run in a hurry may take in all.
const HURRY: Duration = Duration::from_secs(20);

/// The whole of a benchmark's `main`. Criterion's own arguments apply.
pub fn bench<Case: Debug + Display + 'static>(spec: fn() -> Spec<Case>) {
    with_judges_stack(|| match Order::received() {
        Some(Order::Answer { question, journal }) => spec().answer(&question, &journal),
        Some(Order::Survey { folder, hurry }) => run(spec, Some(&folder), hurry),
        _ => run(spec, None, false),
    });
}

fn run<Case: Debug + Display + 'static>(
    spec: fn() -> Spec<Case>,
    folder: Option<&Path>,
    hurry: bool,
) {
    let deadline = hurry.then(|| Instant::now() + HURRY);
    let mut runner = or_panic(Runner::direct());
    let scratch = runner.file("");
    let surveyed = panics::catch(|| {
        let spec = spec();
        let cases = survey(&spec, folder.unwrap_or(&scratch), &mut runner);
        (spec, cases)
    });
    let is_unfinished = |worst: &WorstCase| matches!(&worst.reference, Err(Absence::Broke(why)) if panics::is_todo(why));
    let survey = match surveyed {
        Err(message) if panics::is_todo(&message) => Survey::Unfinished,
        Err(message) => Survey::Broke(message),
        Ok((_, cases)) if cases.iter().any(is_unfinished) => Survey::Unfinished,
        Ok((spec, cases)) => {
            measure(&spec, &cases, deadline);
            Survey::Cases(cases)
        }
    };
    match (folder, survey) {
        (Some(folder), survey) => {
            or_panic(
                Journal::create(&folder.join(Survey::FILE)).and_then(|mut j| j.write(&survey)),
            );
        }
        (None, Survey::Unfinished) => panic!("the spec is unfinished: replace each todo!()"),
        (None, Survey::Broke(message)) => panic!("the spec {message}"),
        (None, Survey::Cases(cases)) => {
            assert!(cases.iter().all(|case| case.solution.is_ok()), "the solution failed a case");
        }
    }
}

/// Saves each worst case in `folder`, and tries both programs on it.
fn survey<Case: Display>(spec: &Spec<Case>, folder: &Path, runner: &mut Runner) -> Vec<WorstCase> {
    let problem = spec.settings.limits;
    // Twice the limit, so that a solution that is a little too slow can still be studied.
    let solution_limits = Limits::new(2 * problem.cpu, 2 * (problem.memory_kib >> 10) + 256);
    let reference_limits = Limits::new(REFERENCE_TIME, REFERENCE_MEMORY_MB);
    let cases = spec.worst_cases.iter().enumerate().map(|(index, worst)| {
        eprintln!("Preparing {} ({} of {})", worst.name, index + 1, spec.worst_cases.len());
        let is_repeat = spec.worst_cases[..index].iter().any(|other| other.name == worst.name);
        assert!(!is_repeat, "two worst cases are named {:?}", worst.name);
        let [input, expected] =
            ["in", "out"].map(|kind| folder.join(format!("{}.{kind}", index + 1)));
        or_panic(fs::write(&input, (worst.make)().to_string()));
        let unused = runner.file("output");
        let mut time = |part, limits, output| {
            let question = Question { part, input: input.clone(), output, repeat_for: WARM_UP };
            or_panic(question.ask(Job::new(or_panic(env::current_exe()), limits), runner))
        };
        let solution = time(Part::Solution, solution_limits, unused);
        let reference = time(Part::Reference, reference_limits, expected.clone());
        let expected = reference.is_ok().then_some(expected);
        WorstCase {
            case: judge::Case { name: worst.name.clone(), input, expected, rival: None },
            solution,
            reference,
        }
    });
    cases.collect()
}

fn measure<Case>(spec: &Spec<Case>, cases: &[WorstCase], deadline: Option<Instant>) {
    let criterion =
        Criterion::default().sample_size(SAMPLES as usize).nresamples(5000).noise_threshold(NOISE);
    let mut criterion =
        criterion.warm_up_time(WARM_UP).measurement_time(MEASUREMENT).configure_from_args();
    if deadline.is_some() {
        criterion = criterion.without_plots();
    }
    let cost = |once: Duration| WARM_UP.max(once) + MEASUREMENT.max(once * SAMPLES);
    // Solutions have the first claim on the time that is left.
    let mut reserved: Duration =
        cases.iter().flat_map(|case| &case.solution).copied().map(cost).sum();
    let problem = env::var("CARGO_PKG_NAME").unwrap_or_default();
    for WorstCase { case, solution, reference } in cases {
        let input = or_panic(fs::read(&case.input));
        let mut group = criterion.benchmark_group(format!("{problem}/{}", case.name));
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Bytes(input.len() as u64));
        reserved -= solution.clone().map(cost).unwrap_or_default();
        let entries: [(_, fn(&mut Io), _, _); 2] = [
            ("solution", spec.solution, solution, Duration::ZERO),
            ("reference", spec.reference, reference, reserved),
        ];
        for (who, program, probed, reserved) in entries {
            match probed {
                Err(why) => eprintln!("{}: the {who} is left out: it {why}", case.name),
                Ok(once)
                    if deadline
                        .is_some_and(|end| Instant::now() + cost(*once) + reserved > end) =>
                {
                    eprintln!(
                        "{}: the {who} took {once:.1?}; `cargo bench` has time to sample it",
                        case.name
                    );
                }
                Ok(_) => {
                    group.bench_function(who, |bencher| {
                        bencher.iter(|| fastio::run_in_memory(black_box(&input), program));
                    });
                }
            }
        }
    }
    criterion.final_summary();
}
