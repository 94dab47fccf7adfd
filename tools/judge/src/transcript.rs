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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub last_lines: VecDeque<Utterance>,
    /// The dialogue had so many turns that it was not listened to.
    pub is_long: bool,
    /// When the clock ran out, each side was waiting for the other to speak.
    pub is_deadlock: bool,
}

impl Transcript {
    pub(crate) fn record(&mut self, speaker: Speaker, said: &[u8]) {
        let lines = &mut self.last_lines;
        let parts: Vec<_> =
            said.split_inclusive(|&byte| byte == b'\n').rev().take(LINES_KEPT + 1).collect();
        for part in parts.into_iter().rev() {
            let mut text = match lines.back() {
                Some(last) if last.speaker == speaker && !last.text.ends_with(b"\n") => {
                    lines.pop_back().map_or_else(Vec::new, |unfinished| unfinished.text)
                }
                _ => Vec::new(),
            };
            text.extend(part);
            if text.len() > BYTES_KEPT_OF_A_LINE {
                text.drain(BYTES_KEPT_OF_A_LINE - 1..text.len() - 1);
            }
            lines.push_back(Utterance { speaker, text });
        }
        let surplus = lines.len().saturating_sub(LINES_KEPT);
        lines.drain(..surplus);
    }
}
