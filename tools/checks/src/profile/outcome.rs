//! What `profile` tells its caller.

use super::line_table::Place;
use judge::{End, Report};
use problem::Settings;
use std::time::Duration;

/// With fewer samples in the user's code than this, a share can be wrong by more than 15 points.
const FEW_SAMPLES: usize = 40;

pub enum Event {
    Building,
    Running,
    ReadingSamples,
}

pub enum Outcome {
    Profiled(Box<Profile>),
    Unavailable(Unavailable),
}

/// Why this machine cannot profile.
pub enum Unavailable {
    NotLinux,
    NoPerf,
    NoAddr2line,
    /// perf is installed, but it recorded nothing.
    PerfFailed {
        perf_says: String,
        /// Whether it failed for lack of permission.
        is_forbidden: bool,
    },
}

pub struct Profile {
    pub settings: Settings,
    /// Of the last run. Its limits are those at which the run was to be stopped.
    pub report: Report,
    pub run_count: usize,
    /// Of all runs together.
    pub cpu: Duration,
    pub shares: Shares,
}

impl Profile {
    /// Whether the run was cut short: it crashed, it was stopped, or its interactor gave up.
    pub fn has_failed(&self) -> bool {
        let report = &self.report;
        report.run.end != End::SUCCESS
            || self.settings.is_interactive && report.finding.is_failure()
    }
}

/// How the CPU time divides. Each share is from 0 to 1, and together they make 1.
#[derive(Default)]
pub struct Shares {
    /// The largest share comes first.
    pub lines: Vec<HotLine>,
    /// No line of the user's was on the stack, or within the part of it that was recorded.
    pub elsewhere: f64,
    /// Time in the kernel, on a system that does not let perf take samples there.
    pub hidden_in_kernel: f64,
    pub sample_count: usize,
    pub own_sample_count: usize,
}

pub struct HotLine {
    pub place: Place,
    /// The source code on that line.
    pub text: String,
    pub share: f64,
    /// For a line of a library, the problem's line that led to it most often.
    pub caller: Option<Place>,
}

impl Shares {
    pub fn has_too_few_samples(&self) -> bool {
        self.own_sample_count < FEW_SAMPLES
    }
}
