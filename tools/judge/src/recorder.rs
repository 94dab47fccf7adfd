//! The pipes between a solution and an interactor, and the record of what goes through them.

use crate::os;
use crate::transcript::{Speaker, Transcript};
use serde::{Deserialize, Serialize};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Instant;

/// A dialogue is long if the speaker changes more often than this.
const MAX_SHORT_TURNS: u32 = 1000;

/// When a dialogue is to be recorded.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Recording {
    Always,
    IfShort,
    Never,
}

/// Clones share one record.
#[derive(Clone)]
pub(crate) struct Recorder {
    recording: Recording,
    record: Arc<Mutex<Record>>,
}

#[derive(Default)]
pub(crate) struct Record {
    pub transcript: Transcript,
    /// When either program last wrote something.
    pub last_write: Option<Instant>,
    pub solution_bytes: u64,
    last_speaker: Option<Speaker>,
    turns: u32,
}

/// The way from one program's stdout to the other's stdin.
pub(crate) struct Pipe {
    pub writer: PipeWriter,
    pub reader: PipeReader,
    /// The reader does not see the end of its input until this is dropped too.
    pub keep_open: PipeWriter,
}

impl Recorder {
    pub fn new(recording: Recording) -> Self {
        Self { recording, record: Arc::default() }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the dialogue was to be recorded only if short, and has proved long.
    pub fn has_given_up(&self) -> bool {
        self.recording == Recording::IfShort && self.record().turns > MAX_SHORT_TURNS
    }

    /// A pipe for `speaker` to write to. `unfinished` is dropped once all of that is recorded.
    pub fn pipe(&self, speaker: Speaker, unfinished: mpsc::Sender<()>) -> io::Result<Pipe> {
        let (reader, direct_writer) = io::pipe()?;
        let keep_open = direct_writer.try_clone()?;
        if self.recording == Recording::Never {
            return Ok(Pipe { writer: direct_writer, reader, keep_open });
        }
        let (from_speaker, writer) = io::pipe()?;
        let recorder = self.clone();
        let unread = reader.try_clone()?;
        thread::spawn(move || {
            recorder.relay(speaker, from_speaker, direct_writer, &unread);
            drop(unfinished);
        });
        Ok(Pipe { writer, reader, keep_open })
    }

    /// `unread` is the other end of `to`.
    fn relay(
        &self,
        speaker: Speaker,
        mut from: PipeReader,
        mut to: PipeWriter,
        unread: &PipeReader,
    ) {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let chunk = &buffer[..count];
            self.record().add(speaker, chunk);
            // An interactor reads ahead into a buffer of its own. If it gets the solution's last
            // line only after the others, then a line that it never asks for stays in the pipe.
            let last_newline = chunk.trim_ascii_end().iter().rposition(|&byte| byte == b'\n');
            let (earlier_lines, last_line) = chunk.split_at(last_newline.map_or(0, |at| at + 1));
            to.write_all(earlier_lines).ok();
            if speaker == Speaker::Solution {
                os::wait_until_read(unread);
            }
            to.write_all(last_line).ok();
        }
    }
}

impl Record {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.transcript.add(speaker, bytes);
        if self.last_speaker.is_some_and(|last| last != speaker) {
            self.turns += 1;
        }
        self.last_speaker = Some(speaker);
        self.last_write = Some(Instant::now());
        if speaker == Speaker::Solution {
            self.solution_bytes += bytes.len() as u64;
        }
    }
}
