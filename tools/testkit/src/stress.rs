//! Runs the search for a failing case on a thread of its own, and watches it for hangs.

use crate::panics::or_panic;
use crate::problem::{settings, solving_thread};
use crate::search::Plan;
use crate::trial::{Witness, assert_passed};
use crate::{Spec, panics, with_judges_stack};
use spec_protocol::{Journal, Order, Outcome, Part, Progress, Search};
use std::fmt::{Debug, Display};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// The reference is a brute force, so it gets this many times the solution's time limit.
const PATIENCE_WITH_THE_SPEC: u32 = 3;

/// Asserts that solution and reference agree on random cases. [`tests!`](crate::tests) calls it.
#[doc(hidden)]
pub fn stress<Case: Debug + Display + 'static>(spec: fn() -> Spec<Case>) {
    match Order::received() {
        Some(Order::Stress { seed, search, step, result, program, .. }) => {
            let stdout = step.with_file_name("stdout");
            or_panic(io::stdout().flush());
            or_panic(File::create(&stdout).and_then(judge::redirect_stdout));
            let [step, result] = [step, result].map(|path| or_panic(Journal::create(&path)));
            let is_in_memory = program.is_none();
            let spec = move || Spec { program, ..spec() };
            watch(
                Some(Journals { step, result, stdout, is_in_memory }),
                move |witness| match search {
                    Search::For(duration) => {
                        spec().search(Plan { seed, cases: u64::MAX, duration }, witness)
                    }
                    Search::ShorterThan(bytes) => spec().search_shorter(seed, bytes, witness),
                },
            );
        }
        Some(Order::Answer { question, journal }) => {
            with_judges_stack(|| spec().answer(&question, &journal));
        }
        _ => assert_passed(&watch(None, move |witness| spec().search(Plan::QUICK, witness))),
    }
}

/// Records on disk, for when the process does not survive a step.
struct Journals {
    step: Journal,
    result: Journal,
    /// Where `print!` goes. A spec writes through `io`, so it should stay empty.
    stdout: PathBuf,
    /// If not, the solution is a process, and the judge stops one that hangs.
    is_in_memory: bool,
}

impl Journals {
    /// The start of the first line that was printed.
    fn printed(&self) -> Option<String> {
        let start = BufReader::new(File::open(&self.stdout).ok()?.take(200));
        Some(String::from_utf8_lossy(&start.split(b'\n').next()?.ok()?).into())
    }
}

/// The step in hand.
struct Step {
    progress: Progress,
    began: Instant,
    journals: Option<Journals>,
}

impl Step {
    fn record(&mut self, progress: &Progress) {
        self.progress.clone_from(progress);
        self.began = Instant::now();
        if let Some(Journals { step, result, .. }) = &mut self.journals {
            let is_result = !matches!(progress.outcome, None | Some(Outcome::Hung(_)));
            or_panic(if is_result { result } else { step }.write(progress));
        }
    }
}

/// Returns what `search` does, or the step that it hangs in.
fn watch(
    journals: Option<Journals>,
    search: impl FnOnce(Witness) -> Progress + Send + 'static,
) -> Progress {
    let step = Step { progress: Progress::default(), began: Instant::now(), journals };
    let step = Arc::new(Mutex::new(step));

    let (shared, (sender, result)) = (Arc::clone(&step), mpsc::channel());
    or_panic(solving_thread().spawn(move || {
        let mut witness = |progress: &Progress| or_panic(shared.lock()).record(progress);
        let last = panics::catch(|| search(&mut witness)).unwrap_or_else(|message| Progress {
            outcome: Some(panics::in_spec(message)),
            ..Progress::default()
        });
        io::stdout().flush().ok();
        sender.send(last)
    }));

    let time_limit = settings().limits.cpu.max(Duration::from_secs(1));
    let last = loop {
        let ended = result.recv_timeout(Duration::from_millis(50));
        let step = or_panic(step.lock());
        if let Some(line) = step.journals.as_ref().and_then(Journals::printed) {
            break Progress { outcome: Some(Outcome::Printed(line)), ..Progress::default() };
        }
        if let Ok(last) = ended {
            break last;
        }
        let patience = match step.progress.part {
            Part::Solution if step.journals.as_ref().is_none_or(|it| it.is_in_memory) => time_limit,
            // It has a time limit of its own, or is being compiled.
            Part::Solution | Part::Checker => Duration::MAX,
            _ => PATIENCE_WITH_THE_SPEC * time_limit,
        };
        if step.began.elapsed() > patience {
            // The thread cannot be stopped; it ends with the process.
            break Progress { outcome: Some(Outcome::Hung(patience)), ..step.progress.clone() };
        }
    };
    let mut step = or_panic(step.lock());
    step.record(&last);
    step.journals = None;
    last
}
