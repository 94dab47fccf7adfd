//! What the Competitive Companion browser extension sends.

use super::guesses;
use super::scaffold::{Facts, Rule};
use crate::judges::{self, Page, slug};
use anyhow::{Context, Result};
use judge::{MEMORY_LIMITS_MB, NamedFiles, TIME_LIMITS_MS};
use serde::Deserialize;
use std::ops::RangeInclusive;
use toml_edit::Value;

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
                page.judge.cloned().unwrap_or_default().memory_limit_mb,
                "memory",
                "MB",
            ),
            rules: self.rules(),
        };
        (facts, warnings)
    }

    /// The settings that the payload and its samples call for.
    fn rules(&self) -> Vec<Rule> {
        let rule = |key, value: Value, reason| Rule { key, value, reason };
        if self.interactive == Some(true) {
            let reason = "the samples are transcripts, so they stay UNCHECKED";
            return vec![rule("interactive", true.into(), reason)];
        }
        let streams = [("input-file", &self.input), ("output-file", &self.output)];
        let mut rules: Vec<_> = (streams.iter().filter(|_| !self.is_run_by_the_user()))
            .filter_map(|(key, stream)| Some((key, stream.as_ref()?.file()?)))
            .map(|(key, name)| rule(key, name.into(), "the judge uses that file"))
            .collect();
        let outputs = || self.samples.iter().map(|sample| sample.output.as_str());
        if guesses::mixes_yes_and_no(outputs()) {
            rules.push(rule("ignore-case", true.into(), "the samples mix the case of yes and no"));
        }
        if guesses::has_long_decimals(outputs()) {
            let reason = "the samples hold long decimals; check the statement's tolerance";
            rules
                .extend("1e-6".parse().map(|tolerance| rule("float-tolerance", tolerance, reason)));
        }
        rules
    }

    /// As at Hacker Cup, where one downloads the input and uploads the output.
    fn is_run_by_the_user(&self) -> bool {
        self.input.as_ref().is_some_and(|input| input.kind == "regex")
    }

    /// What the user must know that no setting says.
    pub(super) fn caveat(&self) -> Option<&'static str> {
        let is_unnamed =
            |it: &Stream| !matches!(&*it.kind, "stdin" | "stdout") && it.file().is_none();
        if self.is_run_by_the_user() {
            Some("the judge hands you an input file; `run` the solution with `< INPUT > OUTPUT`")
        } else {
            [&self.input, &self.output].into_iter().flatten().any(is_unnamed).then_some(
                "the judge uses a file, but sent no plain name; `set` its input-file or output-file",
            )
        }
    }
}

impl Stream {
    fn file(&self) -> Option<&str> {
        let name = self.file_name.as_deref()?.trim();
        (self.kind == "file" && NamedFiles::is_plain(name)).then_some(name)
    }
}
