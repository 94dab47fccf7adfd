//! What a solution and an interactor said last.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const LINES_KEPT: usize = 12;
const BYTES_KEPT_OF_A_LINE: usize = 200;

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

/// The end of a dialogue.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub last_lines: VecDeque<Utterance>,
    /// The dialogue had so many turns that it was not recorded.
    pub is_long: bool,
    /// When the clock ran out, each side was waiting for the other to speak.
    pub is_deadlock: bool,
    /// The solution wrote more than the interactor read, apart from white space.
    pub has_unread_output: bool,
}

impl Transcript {
    /// Adds bytes that `speaker` wrote. They need not be whole lines.
    pub(crate) fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        // One line more than is kept is enough: the first may only complete an earlier line.
        let newest_first: Vec<_> =
            bytes.split_inclusive(|&byte| byte == b'\n').rev().take(LINES_KEPT + 1).collect();
        for line in newest_first.into_iter().rev() {
            let mut text = self.take_unfinished_line(speaker).unwrap_or_default();
            text.extend(line);
            if text.len() > BYTES_KEPT_OF_A_LINE {
                // The last byte stays, because it shows whether the line is finished.
                text.drain(BYTES_KEPT_OF_A_LINE - 1..text.len() - 1);
            }
            self.last_lines.push_back(Utterance { speaker, text });
        }
        let surplus = self.last_lines.len().saturating_sub(LINES_KEPT);
        self.last_lines.drain(..surplus);
    }

    fn take_unfinished_line(&mut self, speaker: Speaker) -> Option<Vec<u8>> {
        let last = self.last_lines.back()?;
        if last.speaker != speaker || last.text.ends_with(b"\n") {
            return None;
        }
        Some(self.last_lines.pop_back()?.text)
    }
}
