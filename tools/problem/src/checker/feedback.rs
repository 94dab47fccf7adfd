//! The files through which an ICPC validator reports.

use super::printed::finite_number;
use crate::error::{Error, cannot};
use std::fs;
use std::path::{Path, PathBuf};

/// The folder in which an ICPC validator leaves its messages. It lasts for all passes of a case.
pub struct FeedbackFolder(pub(super) PathBuf);

impl FeedbackFolder {
    pub fn inside(scratch: &Path) -> Self {
        // The protocol wants a separator at the end of the path.
        Self(scratch.join("feedback").join(""))
    }

    /// Creates the folder, or empties it for a new case.
    pub fn clear(&self) -> Result<(), Error> {
        fs::remove_dir_all(&self.0).ok();
        fs::create_dir(&self.0).map_err(cannot("create", &self.0))
    }

    /// The input for another pass, if the validator has asked for one.
    pub fn take_next_pass(&self) -> Option<Vec<u8>> {
        self.take("nextpass.in")
    }

    pub(super) fn take_messages(&self) -> Vec<u8> {
        let mut messages = Vec::new();
        for name in ["teammessage.txt", "judgemessage.txt"] {
            if let Some(message) = self.take(name) {
                messages.extend(message.trim_ascii_end());
                messages.push(b'\n');
            }
        }
        messages
    }

    pub(super) fn take_points(&self) -> Option<f64> {
        let score = self.take("score.txt");
        let multiplier = self.take("score_multiplier.txt");
        finite_number(&String::from_utf8(score.or(multiplier)?).ok()?)
    }

    /// Reads a file and removes it, so that the next pass does not find it.
    fn take(&self, name: &str) -> Option<Vec<u8>> {
        let file = self.0.join(name);
        let text = fs::read(&file).ok();
        fs::remove_file(file).ok();
        text
    }
}
