//! What the Competitive Companion browser extension sends.

use crate::blanks::with_plain_blanks;
use anyhow::{Context, Result, ensure};
use problem::NamedFiles;
use serde::Deserialize;
use workspace::pages;

const MAX_TITLE_CHARACTERS: usize = 500;
const MAX_SAMPLES: usize = 1000;

/// One problem, as the extension describes it.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    #[serde(rename = "name")]
    pub title: String,
    pub url: String,
    /// "Judge - Contest", or only the judge.
    #[serde(default)]
    pub(crate) group: String,
    #[serde(rename = "tests", default)]
    pub samples: Vec<Sample>,
    batch: Option<Batch>,
    pub(crate) interactive: Option<bool>,
    #[serde(rename = "timeLimit")]
    pub(crate) time_limit_ms: Option<f64>,
    #[serde(rename = "memoryLimit")]
    pub(crate) memory_limit_mb: Option<f64>,
    pub(crate) input: Option<Stream>,
    pub(crate) output: Option<Stream>,
}

#[derive(Clone, Deserialize, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The tasks that one press of the extension's button sends.
#[derive(Clone, Deserialize)]
struct Batch {
    id: String,
    size: u64,
}

/// Where a solution reads its input or writes its output.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stream {
    /// `stdin`, `stdout`, `file` or `regex`.
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

impl Task {
    pub(crate) fn parse(body: &[u8]) -> Result<Self> {
        let mut task: Self =
            serde_json::from_slice(body).context("the body is not a problem in JSON")?;
        pages::check_url(&task.url)?;
        ensure!(
            task.title.chars().count() <= MAX_TITLE_CHARACTERS,
            "a title may have at most {MAX_TITLE_CHARACTERS} characters"
        );
        ensure!(
            task.samples.len() <= MAX_SAMPLES,
            "a problem may have at most {MAX_SAMPLES} samples"
        );
        for Sample { input, output } in &mut task.samples {
            *input = with_plain_blanks(input);
            *output = with_plain_blanks(output);
        }
        Ok(task)
    }

    /// The ID that the task shares with others that were sent with it. `None` if it came alone.
    pub(crate) fn batch_id(&self) -> Option<&str> {
        self.batch.as_ref().filter(|batch| batch.size > 1).map(|batch| batch.id.as_str())
    }

    /// Whether the user downloads the input and uploads the output, as at Hacker Cup. The extension
    /// then sends a pattern for the name of the downloaded file.
    pub(crate) fn input_is_downloaded(&self) -> bool {
        self.input.as_ref().is_some_and(|input| input.kind == "regex")
    }
}

impl Stream {
    /// Whether this is stdin or stdout.
    pub fn is_standard(&self) -> bool {
        matches!(self.kind.as_str(), "stdin" | "stdout")
    }

    /// The name of the file, if this is a file in the folder where the solution runs.
    pub fn file(&self) -> Option<&str> {
        let name = self.file_name.as_deref()?.trim();
        if self.kind == "file" && NamedFiles::is_plain(name) { Some(name) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_received_with_plain_blanks() {
        let body = r#"{"name": "A", "url": "https://site.example/a",
            "tests": [{"input": "3\u00a04\r", "output": "3\n\u00a0\n4\n"}]}"#;
        let sample = &Task::parse(body.as_bytes()).unwrap().samples[0];
        assert_eq!(sample.input, "3 4\n");
        assert_eq!(sample.output, "3\n\n4\n");
    }
}
