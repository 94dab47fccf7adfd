//! Runs a solution and an interactor against each other.
//!
//! To record what they say, we must pass it on, which doubles the time that a turn takes. With few
//! turns that does not matter. So a dialogue starts out recorded, and if it proves long it starts
//! again over direct pipes.

use crate::activity::Activity;
use crate::job::{Job, Run};
use crate::process::{CallerInfo, Running};
use crate::recorder::{Recorder, Recording};
use crate::transcript::{Speaker, Transcript};
use problem::End;
use serde::{Deserialize, Serialize};
use std::io::{self, BufReader, PipeReader, Read};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// How long an interactor has to give a verdict of its own before it learns of a crash.
const GRACE: Duration = Duration::from_millis(200);
/// A solution is not to blame for a slow interactor. So during this first part of a dialogue, the
/// solution's clock starts again whenever something is said. The interactor's own limit is longer
/// than the solution's by more than this.
const CLOCK_RESTARTS_FOR: Duration = Duration::from_secs(4);

/// A dialogue that has ended.
#[derive(Serialize, Deserialize)]
pub(crate) struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// The interactor ended before it could see that the solution had failed.
    pub interactor_ended_first: bool,
    pub transcript: Transcript,
}

/// Runs both jobs in `folder` until they have ended.
///
/// Which of them failed first is settled without a race: the interactor sees the end of its input
/// only when we let it.
pub(crate) fn run(
    solution_job: &Job,
    interactor_job: &Job,
    recording: Recording,
    folder: &Path,
) -> io::Result<Dialogue> {
    let started = Instant::now();
    let recorder = Recorder::new(recording);
    let (unfinished, all_recorded) = mpsc::channel::<()>();
    let queries = recorder.pipe(Speaker::Solution, unfinished.clone())?;
    let replies = recorder.pipe(Speaker::Interactor, unfinished)?;
    // The solution may see the end of its input as soon as the interactor ends.
    drop(replies.keep_open);
    let unread_queries = queries.reader.try_clone()?;
    let unread_replies = replies.reader.try_clone()?;

    let interactor =
        Running::start(interactor_job, folder, queries.reader.into(), replies.writer.into())?;
    let solution =
        Running::start(solution_job, folder, replies.reader.into(), queries.writer.into())?;
    let solution_activity = solution.activity();
    let interactor_activity = interactor.activity();

    let (interactor_run, unread_output) =
        watch_interactor(interactor, solution.activity(), recorder.clone(), unread_queries);
    let solution = watch_solution(solution, &interactor_activity, &recorder, started)?;
    let is_deadlock = solution.end == End::WallLimit
        && solution_activity.waits_for_input()
        && interactor_activity.waits_for_input();
    thread::spawn(|| discard(unread_replies));

    let has_solution_failed = solution.end != End::SUCCESS;
    let grace = if has_solution_failed { GRACE } else { Duration::ZERO };
    let early_run = interactor_run.recv_timeout(grace).ok();
    let interactor_ended_first = early_run.is_some();
    // What an interactor says on finding a failed solution gone would only mislead.
    let mut transcript_at_failure = None;
    if has_solution_failed && !interactor_ended_first {
        transcript_at_failure = Some(recorder.record().transcript.clone());
    }
    drop(queries.keep_open);
    let interactor = match early_run {
        Some(run) => run?,
        None => interactor_run.recv().map_err(io::Error::other)??,
    };
    if recorder.has_given_up() {
        return run(solution_job, interactor_job, Recording::Never, folder);
    }

    all_recorded.recv_timeout(GRACE).ok();
    let mut transcript =
        transcript_at_failure.unwrap_or_else(|| recorder.record().transcript.clone());
    transcript.is_long = recording == Recording::Never;
    transcript.is_deadlock = is_deadlock;
    transcript.has_unread_output = unread_output.recv_timeout(GRACE).unwrap_or(false);
    Ok(Dialogue { solution, interactor, interactor_ended_first, transcript })
}

/// Watches the interactor on a new thread, which sends the run when the interactor has ended.
/// When the solution has ended too, it sends whether any of its output was left unread.
fn watch_interactor(
    interactor: Running,
    solution: Activity,
    recorder: Recorder,
    unread_queries: PipeReader,
) -> (mpsc::Receiver<io::Result<Run>>, mpsc::Receiver<bool>) {
    let (run_sender, run_receiver) = mpsc::channel();
    let (unread_sender, unread_receiver) = mpsc::channel();
    thread::spawn(move || {
        let run = interactor.watch(|| CallerInfo {
            bytes_written: 0,
            extra_time: solution.runnable_time(),
            is_cancelled: recorder.has_given_up(),
        });
        run_sender.send(run).ok();
        unread_sender.send(discard(unread_queries)).ok();
    });
    (run_receiver, unread_receiver)
}

fn watch_solution(
    solution: Running,
    interactor: &Activity,
    recorder: &Recorder,
    started: Instant,
) -> io::Result<Run> {
    solution.watch(|| {
        let is_cancelled = recorder.has_given_up();
        let record = recorder.record();
        let until_last_write = record.last_write.map_or(Duration::ZERO, |time| time - started);
        CallerInfo {
            bytes_written: record.solution_bytes,
            extra_time: until_last_write.min(CLOCK_RESTARTS_FOR) + interactor.runnable_time(),
            is_cancelled,
        }
    })
}

/// Keeps reading the input of a program that has ended, so that the other one can go on writing.
/// Returns whether there was anything but white space.
fn discard(unread: PipeReader) -> bool {
    let mut unread = BufReader::new(unread);
    let has_text =
        (&mut unread).bytes().map_while(Result::ok).any(|byte| !byte.is_ascii_whitespace());
    io::copy(&mut unread, &mut io::sink()).ok();
    has_text
}
