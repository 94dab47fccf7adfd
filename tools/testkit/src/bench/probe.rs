//! Tries the solution and the reference on each worst case, in a child process under limits.
//!
//! The child is this same program. It watches its own processor time and memory.

use crate::current_problem::{settings, solving_thread};
use crate::panics::or_panic;
use crate::spec::Spec;
use cpu_time::ProcessTime;
use memory_stats::memory_stats;
use problem::{End, Limits};
use spec_protocol::{NoAnswer, Question, Request, Stage, Timing, WorstCase};
use std::fmt::Display;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, panic, thread};

/// What a reference may use on one case.
const REFERENCE_TIME: Duration = Duration::from_secs(4);
const REFERENCE_MEMORY_MB: u64 = 2048;
/// How long a fast program is repeated, to find its best time.
const REPEAT_FOR: Duration = Duration::from_millis(150);
/// How often the child looks at what it has used.
const POLL: Duration = Duration::from_millis(10);

/// Saves each worst case in `folder`, and tries both programs on it.
pub(super) fn worst_cases<Case: Display>(spec: &Spec<Case>, folder: &Path) -> Vec<WorstCase> {
    let mut probed: Vec<WorstCase> = Vec::new();
    for (number, worst) in (1..).zip(&spec.worst_cases) {
        let name = worst.name.clone();
        eprintln!("Preparing {name} ({number} of {})", spec.worst_cases.len());
        let is_repeat = probed.iter().any(|earlier| earlier.case.name == name);
        assert!(!is_repeat, "two worst cases are named {name:?}");

        let input = folder.join(format!("{number}.in"));
        let expected = folder.join(format!("{number}.out"));
        or_panic(fs::write(&input, (worst.make)().to_string()));
        let solution = ask_child(spec, Stage::Solution, &input, &spec.scratch.new_file("output"));
        let reference = ask_child(spec, Stage::Reference, &input, &expected);

        let expected = reference.is_ok().then_some(expected);
        let case = problem::Case { name, input, expected, other_expected: None };
        probed.push(WorstCase { case, solution, reference });
    }
    probed
}

fn ask_child<Case>(spec: &Spec<Case>, stage: Stage, input: &Path, output: &Path) -> Timing {
    let question =
        Question { stage, input: input.into(), output: output.into(), repeat_for: REPEAT_FOR };
    let journal = spec.scratch.new_file("timing");
    let request = Request::Answer { question, journal: journal.clone() };
    let mut child = Command::new(or_panic(env::current_exe()));
    child.envs([or_panic(request.to_variable())]);
    child.current_dir(or_panic(spec.scratch.working_folder()));

    let limits = limits(stage, spec.settings.limits);
    let finished = or_panic(spec.scratch.run(&mut child, None, None, limits));
    Question::read_answer(&journal, finished.end, limits.cpu)
}

/// The child's side of a probe. After a limit is passed the program goes on running, so the caller
/// must end the process.
pub(super) fn answer_within_limits<Case: 'static>(
    spec: fn() -> Spec<Case>,
    question: Question,
) -> Timing {
    let limits = limits(question.stage, settings().limits);
    let started = ProcessTime::now();
    let answering = or_panic(solving_thread().spawn(move || spec().answer(&question)));
    while !answering.is_finished() {
        if started.elapsed() > limits.cpu {
            return Err(NoAnswer::TooSlow(limits.cpu));
        }
        if memory_stats().is_some_and(|used| used.physical_mem as u64 >> 10 > limits.memory_kib) {
            return Err(NoAnswer::Ended(End::MemoryLimit));
        }
        thread::sleep(POLL);
    }
    answering.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}

fn limits(stage: Stage, problem: Limits) -> Limits {
    let limits = if stage == Stage::Reference {
        Limits::new(REFERENCE_TIME, REFERENCE_MEMORY_MB)
    } else {
        // Twice the limits, so that a solution that is a little too slow can still be studied.
        Limits::new(2 * problem.cpu, 2 * (problem.memory_kib >> 10) + 256)
    };
    // The clock only has to stop a program that sleeps, and it also runs while the machine is busy.
    Limits { wall: 2 * limits.wall, ..limits }
}
