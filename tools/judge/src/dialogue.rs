//! Runs a solution and an interactor against each other, and records what they say.

use crate::{End, Job, Run};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::io::{self, PipeReader, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

const LINES_KEPT: usize = 12;
const BYTES_KEPT_OF_A_LINE: usize = 200;
/// How long an interactor has to give a verdict of its own before it learns of a crash.
const GRACE: Duration = Duration::from_millis(200);
/// Waiting for a slow interactor is no fault. So a solution's clock starts again whenever something
/// is said, for this long: less than the time by which the interactor outlasts it.
const EXCUSED: Duration = Duration::from_secs(4);

/// Who said something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// A line of a dialogue, or its start if it is long.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Utterance {
    pub speaker: Speaker,
    pub text: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// The interactor ended before it could see that the solution had failed.
    pub interactor_ended_first: bool,
    pub last_lines: Vec<Utterance>,
}

/// Everything said passes through us. That gives the transcript, and settles who failed first
/// without a race: the interactor sees the end of its input only when we let it.
pub(crate) fn converse(solution: &Job, interactor: &Job, folder: &Path) -> io::Result<Dialogue> {
    let ((solution_in, to_solution), (from_solution, solution_out)) = (io::pipe()?, io::pipe()?);
    let (interactor_in, to_interactor) = io::pipe()?;
    let (from_interactor, interactor_out) = io::pipe()?;
    let held_open = to_interactor.try_clone()?;
    let interactor = interactor.start(folder, interactor_in.into(), interactor_out.into())?;
    let solution = solution.start(folder, solution_in.into(), solution_out.into())?;

    let (began, transcript) = (Instant::now(), Arc::new(Transcript::default()));
    let (relaying, relays_done) = mpsc::channel::<()>();
    for (speaker, from, to) in [
        (Speaker::Solution, from_solution, to_interactor),
        (Speaker::Interactor, from_interactor, to_solution),
    ] {
        let (transcript, relaying) = (Arc::clone(&transcript), relaying.clone());
        thread::spawn(move || {
            transcript.relay(speaker, from, to);
            drop(relaying);
        });
    }
    drop(relaying);

    let (sender, interactor_run) = mpsc::channel();
    thread::spawn(move || sender.send(interactor.watch(|| 0, Duration::default)));
    let solution = solution.watch(
        || transcript.solution_bytes.load(Ordering::Relaxed),
        || transcript.lock().last_heard.map_or(Duration::ZERO, |time| time - began).min(EXCUSED),
    )?;
    let patience = if solution.end == End::SUCCESS { Duration::ZERO } else { GRACE };
    let early = interactor_run.recv_timeout(patience);
    // What an interactor says on finding a failed solution gone would only mislead.
    let before_failure =
        (solution.end != End::SUCCESS && early.is_err()).then(|| transcript.last_lines());
    drop(held_open);
    let interactor_ended_first = early.is_ok();
    let interactor = early.or_else(|_| interactor_run.recv()).map_err(io::Error::other)??;

    relays_done.recv_timeout(GRACE).ok();
    let last_lines = before_failure.unwrap_or_else(|| transcript.last_lines());
    Ok(Dialogue { solution, interactor, interactor_ended_first, last_lines })
}

#[derive(Default)]
struct Transcript {
    recent: Mutex<Recent>,
    solution_bytes: AtomicU64,
}

#[derive(Default)]
struct Recent {
    lines: VecDeque<Utterance>,
    last_heard: Option<Instant>,
}

impl Transcript {
    fn lock(&self) -> MutexGuard<'_, Recent> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn last_lines(&self) -> Vec<Utterance> {
        self.lock().lines.iter().cloned().collect()
    }

    fn relay(&self, speaker: Speaker, mut from: PipeReader, mut to: impl Write) {
        let mut chunk = vec![0; 64 << 10];
        while let Ok(count @ 1..) = from.read(&mut chunk) {
            self.record(speaker, &chunk[..count]);
            // A listener that has gone is no fault of the speaker's, who may go on.
            to.write_all(&chunk[..count]).ok();
        }
    }

    fn record(&self, speaker: Speaker, said: &[u8]) {
        if speaker == Speaker::Solution {
            self.solution_bytes.fetch_add(said.len() as u64, Ordering::Relaxed);
        }
        let Recent { lines, last_heard } = &mut *self.lock();
        *last_heard = Some(Instant::now());
        let parts: Vec<_> = said.split_inclusive(|&byte| byte == b'\n').collect();
        for part in &parts[parts.len().saturating_sub(LINES_KEPT + 1)..] {
            let mut text = match lines.back() {
                Some(last) if last.speaker == speaker && !last.text.ends_with(b"\n") => {
                    lines.pop_back().map_or_else(Vec::new, |unfinished| unfinished.text)
                }
                _ => Vec::new(),
            };
            text.extend(*part);
            if text.len() > BYTES_KEPT_OF_A_LINE {
                text.drain(BYTES_KEPT_OF_A_LINE - 1..text.len() - 1);
            }
            lines.push_back(Utterance { speaker, text });
        }
        let surplus = lines.len().saturating_sub(LINES_KEPT);
        lines.drain(..surplus);
    }
}
