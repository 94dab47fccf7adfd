//! Keeps what a program writes to stderr, in constant memory.

use std::io::Read;

/// This many bytes are kept from the start, and as many from the end.
const KEPT: usize = 4 << 10;

#[derive(Default)]
pub struct StderrBuffer {
    kept: Vec<u8>,
    is_cut: bool,
}

impl StderrBuffer {
    /// Reads from the stream once. Returns whether it may have more.
    pub fn read_from(&mut self, mut stream: impl Read) -> bool {
        let mut chunk = [0; 2 * KEPT];
        let count = stream.read(&mut chunk).unwrap_or(0);
        self.kept.extend(&chunk[..count]);
        if self.kept.len() > 2 * KEPT {
            self.kept.drain(KEPT..self.kept.len() - KEPT);
            self.is_cut = true;
        }
        count > 0
    }

    pub fn into_text(mut self) -> Vec<u8> {
        if self.is_cut {
            self.kept.splice(KEPT..KEPT, *b"\n...\n");
        }
        self.kept
    }
}
