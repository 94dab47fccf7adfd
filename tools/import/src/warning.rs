//! What the user should check after an import.

use problem::NamedFiles;

/// Something about an imported problem that may need the user's attention. The caller words it.
#[derive(Clone, Debug, PartialEq)]
pub enum Warning {
    /// The judge sent no time limit, or an impossible one.
    TimeLimitReplaced { sent_ms: Option<f64>, used_ms: u64 },
    /// The judge sent no memory limit, or an impossible one.
    MemoryLimitReplaced { sent_mb: Option<f64>, used_mb: u64 },
    /// The task was taken to be the existing problem with this title. They share only their URL,
    /// not their title or a sample.
    MatchedByUrlOnly { title: String },
    /// The problem keeps the limits that it had. These are the judge's, and they differ.
    LimitsKept { time_limit_ms: u64, memory_limit_mb: u64 },
    /// The user must download an input, run the solution on it, and upload the output.
    InputIsDownloaded,
    /// The judge uses a file in place of stdin or stdout, but sent no name that we can use.
    FileNotNamed,
    /// The solution does not mention the files that the judge uses.
    SolutionIgnoresFiles(NamedFiles),
    /// The task came with no samples.
    NoSamples,
}
