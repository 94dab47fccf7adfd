//! The program and the times of the last run of `bench`.

use anyhow::{Context, Result};
use problem::helper::CommandLine;
use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;
use workspace::{Solution, display, files};

pub struct History {
    times_file: PathBuf,
    program: PathBuf,
    /// A copy of the program that was timed in the last run.
    pub old_program: PathBuf,
    pub is_same_program: bool,
    old_times: BTreeMap<String, Duration>,
    new_times: BTreeMap<String, Duration>,
}

impl History {
    /// `command` is the one that is about to be timed. A script has no history.
    pub fn load(solution: &Solution, command: &CommandLine) -> Option<Self> {
        let program = PathBuf::from(command.arguments.is_empty().then_some(&command.program)?);
        let file = |suffix| {
            solution.problem.cache().join(format!("last-bench-{}{suffix}", solution.target))
        };
        let times_file = file(".json");
        let old_program = file(EXE_SUFFIX);
        let old_bytes = fs::read(&old_program).ok();
        let json = old_bytes.as_ref().and_then(|_| fs::read(&times_file).ok());
        let old_times =
            json.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
        let is_same_program = old_bytes == fs::read(&program).ok();
        let new_times = BTreeMap::new();
        Some(Self { times_file, program, old_program, is_same_program, old_times, new_times })
    }

    /// Records a case's time, and returns its time from the last run.
    pub fn replace(&mut self, case: &str, input_bytes: u64, time: Duration) -> Option<Duration> {
        // A case whose size has changed is another case.
        let key = format!("{input_bytes} {case}");
        let old_time = self.old_times.get(&key).copied();
        self.new_times.insert(key, time);
        old_time
    }

    pub fn save(&self) -> Result<()> {
        files::replace(&self.times_file, &serde_json::to_vec(&self.new_times)?)?;
        // A program that is running cannot be written to, but it can be removed.
        files::remove(&self.old_program)?;
        let copied = fs::copy(&self.program, &self.old_program).map(drop);
        copied.with_context(|| format!("cannot write {}", display::path(&self.old_program)))
    }
}
