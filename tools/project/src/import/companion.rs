//! What the Competitive Companion browser extension sends.

use super::scaffold::Facts;
use crate::judges::{self, Page, slug};
use anyhow::{Context, Result};
use judge::{MEMORY_LIMITS_MB, TIME_LIMITS_MS};
use serde::Deserialize;
use std::ops::RangeInclusive;

const MAX_TITLE_CHARACTERS: usize = 500;
const MAX_SAMPLES: usize = 1000;

/// One problem.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    #[serde(rename = "name")]
    pub title: String,
    pub url: String,
    /// "Judge - Contest", or only the judge.
    #[serde(default)]
    group: String,
    #[serde(rename = "tests", default)]
    pub(super) samples: Vec<Sample>,
    batch: Option<Batch>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Clone, Deserialize, PartialEq)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Clone, Deserialize)]
struct Batch {
    id: String,
    size: u64,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

impl Task {
    pub(super) fn parse(body: &[u8]) -> Result<Self> {
        let task: Self =
            serde_json::from_slice(body).context("the body is not a problem in JSON")?;
        judges::check_url(&task.url)?;
        let is_short = task.title.chars().count() <= MAX_TITLE_CHARACTERS;
        anyhow::ensure!(is_short, "a title may have at most {MAX_TITLE_CHARACTERS} characters");
        anyhow::ensure!(
            task.samples.len() <= MAX_SAMPLES,
            "a problem may have at most {MAX_SAMPLES} samples"
        );
        Ok(task)
    }

    /// What the problems that were sent together share.
    pub(super) fn batch(&self) -> Option<&str> {
        self.batch.as_ref().filter(|batch| batch.size > 1).map(|batch| batch.id.as_str())
    }

    /// A name for its contest. A problem that came alone may be from an archive, whose sections
    /// are no contests; there it takes a label in the title to tell.
    fn contest(&self, page: &Page) -> Option<String> {
        let named = self.group.split_once(" - ").map(|(_, contest)| contest);
        let named = named.filter(|name| name.contains(|c: char| c.is_ascii_alphanumeric()));
        let name = match self.batch() {
            Some(id) => Some(named.map_or_else(|| format!("{id:.8}"), str::to_owned)),
            None => named.filter(|_| slug::label(&self.title).is_some()).map(str::to_owned),
        };
        let with_site = |name: String| {
            let name = slug::from_text(&format!("{} {name}", page.site));
            name.replacen(&format!("{0}-{0}-", page.site), &format!("{}-", page.site), 1)
        };
        page.contest.clone().or(name.map(with_site))
    }

    /// The problem's settings, and a warning for each limit that had to be replaced.
    pub(super) fn facts(&self, page: &Page) -> (Facts, Vec<String>) {
        let mut warnings = Vec::new();
        let mut limit =
            |sent: Option<f64>, possible: RangeInclusive<u64>, usual, what: &str, unit: &str| {
                sent.map(|sent| sent.round() as u64)
                    .filter(|sent| possible.contains(sent))
                    .unwrap_or_else(|| {
                        let sent = sent.map_or("missing".into(), |sent| {
                            format!("{sent} {unit}, which cannot be")
                        });
                        warnings.push(format!("the {what} limit is {sent}; using {usual} {unit}"));
                        usual
                    })
            };
        let facts = Facts {
            title: self.title.clone(),
            url: Some(self.url.clone()),
            contest: self.contest(page),
            time_limit_ms: limit(
                self.time_limit,
                TIME_LIMITS_MS,
                Facts::USUAL_TIME_LIMIT_MS,
                "time",
                "ms",
            ),
            memory_limit_mb: limit(
                self.memory_limit,
                MEMORY_LIMITS_MB,
                Facts::USUAL_MEMORY_LIMIT_MB,
                "memory",
                "MB",
            ),
        };
        (facts, warnings)
    }

    /// What the user must do that no import can.
    pub(super) fn chores(&self) -> Vec<String> {
        let streams = [&self.input, &self.output].into_iter().flatten();
        let files = streams.filter(|stream| !matches!(stream.kind.as_str(), "stdin" | "stdout"));
        let files: Vec<_> = files
            .map(|file| file.file_name.as_deref().unwrap_or("a file named in the statement"))
            .collect();
        let interactive = (self.interactive == Some(true)).then(|| {
            "it is interactive: write an interactor, and set `interactor` in its Cargo.toml"
                .to_owned()
        });
        let file_io = (!files.is_empty()).then(|| {
            let files = files.join(" and ");
            format!("the judge uses {files}: test on stdin and stdout, and submit with `fastio::run_with` on the files")
        });
        interactive.into_iter().chain(file_io).collect()
    }
}
