//! The settings that a new problem starts with.

use toml_edit::Value;
use workspace::template::toml_string;

/// The time limit of a problem whose real limit we do not know.
pub const DEFAULT_TIME_LIMIT_MS: u64 = 2000;

/// The settings that a new problem starts with.
#[derive(Clone)]
pub struct NewSettings {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    pub inferred: Vec<InferredSetting>,
}

/// A setting that only some problems need, and that the task or its samples call for.
#[derive(Clone)]
pub struct InferredSetting {
    pub key: &'static str,
    pub value: Value,
    /// Why it is set, for the user to read.
    pub reason: &'static str,
}

impl NewSettings {
    /// The lines of `[package.metadata.problem]`.
    pub(crate) fn to_toml(&self) -> String {
        let mut lines = vec![format!("title = {}", toml_string(&self.title))];
        if let Some(url) = &self.url {
            lines.push(format!("url = {}", toml_string(url)));
        }
        if let Some(contest) = &self.contest {
            lines.push(format!("contest = {}", toml_string(contest)));
        }
        lines.push(format!("time-limit-ms = {}", self.time_limit_ms));
        lines.push(format!("memory-limit-mb = {}", self.memory_limit_mb));
        for setting in &self.inferred {
            lines.push(format!("{} = {}", setting.key, setting.value));
        }
        lines.join("\n")
    }
}
