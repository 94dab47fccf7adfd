//! Runs the search for a failing case on a thread of its own, and watches it for hangs.

use crate::current_problem::{settings, solving_thread};
use crate::panics::{self, or_panic};
use crate::trial::OnProgress;
use spec_protocol::{Journal, Outcome, Progress, Stage};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use stdio_override::StdoutOverride;

/// How often the search is looked at.
const POLL: Duration = Duration::from_millis(50);
/// The solution gets at least this long, however short its time limit is.
const MIN_TIME_LIMIT: Duration = Duration::from_secs(1);
/// The reference is a brute force, so it and the generator get this many times as long.
const SPEC_TIME_FACTOR: u32 = 3;

/// The files from which arena learns how the search went, even if this process dies.
pub(crate) struct Journals {
    step: Journal,
    result: Journal,
    /// The file that `print!` writes to. A spec writes through `io`, so it should stay empty.
    stdout: PathBuf,
}

impl Journals {
    /// Creates the files, and redirects stdout for the rest of the process.
    pub fn start(step: &Path, result: &Path) -> Self {
        let stdout = step.with_file_name("stdout");
        or_panic(io::stdout().flush());
        // Dropping the guard would end the redirection, though a hung thread may go on printing.
        mem::forget(or_panic(StdoutOverride::from_file(&stdout)));
        Self {
            step: or_panic(Journal::create(step)),
            result: or_panic(Journal::create(result)),
            stdout,
        }
    }

    fn write(&mut self, progress: &Progress) {
        // A hang goes to `step`, so that it cannot replace a failure that was found before it.
        let journal = match progress.outcome {
            None | Some(Outcome::Hung(_)) => &mut self.step,
            Some(_) => &mut self.result,
        };
        or_panic(journal.write(progress));
    }

    /// The start of the first line that was printed to stdout.
    fn printed_line(&self) -> Option<String> {
        let start = BufReader::new(File::open(&self.stdout).ok()?.take(200));
        let line = start.split(b'\n').next()?.ok()?;
        Some(String::from_utf8_lossy(&line).into())
    }
}

/// The stage that the search is in. The searching thread and the watching thread share it.
struct CurrentStep {
    progress: Progress,
    started: Instant,
    journals: Option<Journals>,
}

impl CurrentStep {
    fn record(&mut self, progress: &Progress) {
        self.progress.clone_from(progress);
        self.started = Instant::now();
        if let Some(journals) = &mut self.journals {
            journals.write(progress);
        }
    }
}

/// Returns the result of `search`, or the step in which it hangs.
pub(crate) fn watch(
    journals: Option<Journals>,
    search: impl FnOnce(OnProgress) -> Progress + Send + 'static,
) -> Progress {
    let step = CurrentStep { progress: Progress::default(), started: Instant::now(), journals };
    let step = Arc::new(Mutex::new(step));
    let shared_step = Arc::clone(&step);
    let (sender, receiver) = mpsc::channel();
    or_panic(solving_thread().spawn(move || {
        let mut on_progress = |progress: &Progress| or_panic(shared_step.lock()).record(progress);
        let result = panics::catch(|| search(&mut on_progress)).unwrap_or_else(|message| {
            Progress { outcome: Some(panics::spec_outcome(message)), ..Progress::default() }
        });
        io::stdout().flush().ok();
        sender.send(result).ok();
    }));

    let result = wait_for_result(&receiver, &step);
    let mut step = or_panic(step.lock());
    step.record(&result);
    // A thread cannot be stopped. If the search is still running, it must not replace the result.
    step.journals = None;
    result
}

fn wait_for_result(search: &mpsc::Receiver<Progress>, step: &Mutex<CurrentStep>) -> Progress {
    let time_limit = settings().limits.cpu.max(MIN_TIME_LIMIT);
    loop {
        let received = search.recv_timeout(POLL);
        let step = or_panic(step.lock());
        if let Some(line) = step.journals.as_ref().and_then(Journals::printed_line) {
            return Progress { outcome: Some(Outcome::Printed(line)), ..Progress::default() };
        }
        if let Ok(result) = received {
            return result;
        }
        let timeout = match step.progress.stage {
            Stage::Generator | Stage::Reference => SPEC_TIME_FACTOR * time_limit,
            Stage::Solution => time_limit,
            // The checker may first have to be compiled, and it runs under a limit of its own.
            Stage::Checker => Duration::MAX,
        };
        if step.started.elapsed() > timeout {
            return Progress { outcome: Some(Outcome::Hung(timeout)), ..step.progress.clone() };
        }
    }
}
