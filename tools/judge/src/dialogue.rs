//! Runs a solution and an interactor against each other.
//!
//! To record what they say, we must pass it on, which doubles the time that a turn takes. A few
//! turns do not show. So a dialogue starts out recorded, and if it proves long it starts again
//! over direct pipes.

use crate::process::{Outside, Running};
use crate::pulse::Pulse;
use crate::{End, Job, Run, Speaker, Transcript};
use serde::{Deserialize, Serialize};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// A dialogue is long if the speaker changes more often than this.
const SHORT_TURNS: u32 = 1000;
/// How long an interactor has to give a verdict of its own before it learns of a crash.
const GRACE: Duration = Duration::from_millis(200);
/// Waiting for a slow interactor is no fault. So a solution's clock starts again whenever something
/// is said, for this long: less than the time by which the interactor outlasts it.
const EXCUSED: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Recording {
    Always,
    IfShort,
    Never,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// The interactor ended before it could see that the solution had failed.
    pub interactor_ended_first: bool,
    pub transcript: Transcript,
}

/// Who failed first is settled without a race: the interactor sees the end of its input only when
/// we let it.
pub(crate) fn converse(
    solution_job: &Job,
    interactor_job: &Job,
    recording: Recording,
    folder: &Path,
) -> io::Result<Dialogue> {
    let (began, listener) =
        (Instant::now(), Arc::new(Listener { recording, heard: Mutex::default() }));
    let (relaying, relays_done) = mpsc::channel::<()>();
    let (interactor_in, solution_out, held_open) =
        listener.line(Speaker::Solution, relaying.clone())?;
    let (solution_in, interactor_out, _) = listener.line(Speaker::Interactor, relaying)?;
    let (unread_by_interactor, unread_by_solution) =
        (interactor_in.try_clone()?, solution_in.try_clone()?);
    let interactor = interactor_job.start(folder, interactor_in.into(), interactor_out.into())?;
    let solution = solution_job.start(folder, solution_in.into(), solution_out.into())?;
    let pulses = [&solution, &interactor].map(Running::pulse);

    let (sender, interactor_run) = mpsc::channel();
    let (shared, [solution_pulse, interactor_pulse]) = (Arc::clone(&listener), pulses.clone());
    thread::spawn(move || {
        let outside = || Outside {
            excused: solution_pulse.runnable(),
            is_called_off: shared.gives_up(),
            bytes_written: 0,
        };
        sender.send(interactor.watch(outside)).ok();
        discard(unread_by_interactor);
    });
    let solution = solution.watch(|| {
        let is_called_off = listener.gives_up();
        let heard = listener.heard();
        let talked = heard.last.map_or(Duration::ZERO, |(_, time)| time - began).min(EXCUSED);
        let excused = talked + interactor_pulse.runnable();
        Outside { bytes_written: heard.solution_bytes, excused, is_called_off }
    })?;
    let is_deadlock = solution.end == End::WallLimit && pulses.iter().all(Pulse::waits_for_input);
    thread::spawn(|| discard(unread_by_solution));

    let patience = if solution.end == End::SUCCESS { Duration::ZERO } else { GRACE };
    let early = interactor_run.recv_timeout(patience);
    // What an interactor says on finding a failed solution gone would only mislead.
    let before_failure = (solution.end != End::SUCCESS && early.is_err())
        .then(|| listener.heard().transcript.clone());
    drop(held_open);
    let interactor_ended_first = early.is_ok();
    let interactor = early.or_else(|_| interactor_run.recv()).map_err(io::Error::other)??;
    if listener.gives_up() {
        return converse(solution_job, interactor_job, Recording::Never, folder);
    }

    relays_done.recv_timeout(GRACE).ok();
    let transcript = before_failure.unwrap_or_else(|| listener.heard().transcript.clone());
    let transcript =
        Transcript { is_long: recording == Recording::Never, is_deadlock, ..transcript };
    Ok(Dialogue { solution, interactor, interactor_ended_first, transcript })
}

/// A listener that has gone is no fault of the speaker's, who may go on.
fn discard(mut unread: PipeReader) {
    io::copy(&mut unread, &mut io::sink()).ok();
}

struct Listener {
    recording: Recording,
    heard: Mutex<Heard>,
}

#[derive(Default)]
struct Heard {
    transcript: Transcript,
    last: Option<(Speaker, Instant)>,
    turns: u32,
    solution_bytes: u64,
}

impl Listener {
    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.heard.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn gives_up(&self) -> bool {
        self.recording == Recording::IfShort && self.heard().turns > SHORT_TURNS
    }

    /// The ends of a line on which `speaker` is heard and speaks, and a handle that holds it open.
    /// `relaying` is dropped once all that was said on it has been recorded.
    fn line(
        self: &Arc<Self>,
        speaker: Speaker,
        relaying: mpsc::Sender<()>,
    ) -> io::Result<(PipeReader, PipeWriter, PipeWriter)> {
        let (ear, mut mouth) = io::pipe()?;
        let held_open = mouth.try_clone()?;
        if self.recording != Recording::Never {
            let (listener, (from, into)) = (Arc::clone(self), io::pipe()?);
            let to = std::mem::replace(&mut mouth, into);
            thread::spawn(move || {
                listener.relay(speaker, from, to);
                drop(relaying);
            });
        }
        Ok((ear, mouth, held_open))
    }

    fn relay(&self, speaker: Speaker, mut from: PipeReader, mut to: PipeWriter) {
        let mut chunk = vec![0; 64 << 10];
        while let Ok(count @ 1..) = from.read(&mut chunk) {
            let mut heard = self.heard();
            heard.transcript.record(speaker, &chunk[..count]);
            heard.turns += u32::from(heard.last.is_some_and(|(last, _)| last != speaker));
            heard.last = Some((speaker, Instant::now()));
            heard.solution_bytes += if speaker == Speaker::Solution { count as u64 } else { 0 };
            drop(heard);
            to.write_all(&chunk[..count]).ok();
        }
    }
}
