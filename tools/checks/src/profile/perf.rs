//! Runs Linux's `perf`.
//!
//! perf is attached to the supervisor, and follows it into the solution and its threads. So the
//! judge runs the solution as it always does, with its stack, files and interactor. And when the
//! judge kills a solution that does not end, perf lives on to finish its recording.

use super::outcome::Unavailable;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// Stacks are unwound from a copy of their top 16 KiB, because std and libc need not keep frame
/// pointers. That is enough to get from the depths of `sort` back to its caller.
const CALL_GRAPH: &str = "--call-graph=dwarf,16384";
/// Only the innermost frames matter, and a deep recursion would take long to unwind.
const MAX_STACK: &str = "--max-stack=96";
/// What perf says when the kernel or a container refuses it.
const REFUSALS: [&str; 3] = ["perf_event_paranoid", "permission", "not permitted"];

/// Keeps perf's files in a temporary folder.
pub struct Perf {
    folder: TempDir,
}

impl Perf {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: TempDir::new().context("cannot make a temporary folder")? })
    }

    /// Records a program that does nothing, to learn whether perf works here.
    pub fn try_out(&self) -> Result<(), Unavailable> {
        let mut perf = self.record_command(1);
        let perf_says = match perf.args(["--", "true"]).stdin(Stdio::null()).output() {
            Ok(output) if output.status.success() => return Ok(()),
            Ok(output) => String::from_utf8_lossy(&output.stderr).into_owned(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Err(Unavailable::NoPerf),
            Err(error) => error.to_string(),
        };
        let is_forbidden = REFUSALS.iter().any(|words| perf_says.to_lowercase().contains(words));
        Err(Unavailable::PerfFailed { perf_says, is_forbidden })
    }

    /// Starts to record a process, and all that it starts from now on.
    pub fn attach(&self, process: u32, samples_per_second: u64) -> Result<Recording> {
        let mut perf = self.record_command(samples_per_second);
        // perf starts `cat` once it is recording, and stops when `cat` ends. So an echo says that
        // it is ready, and it stops when our end of the pipe closes, even if we are killed.
        perf.arg(format!("--pid={process}")).args(["--", "cat"]);
        perf.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(File::create(self.log())?);
        let mut recording = Recording(perf.spawn().context("cannot start perf")?);
        ensure!(recording.echoes(), "perf cannot record the solution:\n{}", self.logged());
        Ok(recording)
    }

    /// The recording, as the text that [`samples`](super::samples) reads.
    pub fn script(&self) -> Result<String> {
        let mut perf = Command::new("perf");
        perf.args(["script", "--fields=pid,period,event,ip,dso", "--no-inline", MAX_STACK]);
        // With this variable, perf would look for libc's symbols on the network.
        perf.arg("--input").arg(self.data()).env_remove("DEBUGINFOD_URLS");
        let output = perf.stdin(Stdio::null()).output().context("cannot start perf")?;
        ensure!(
            output.status.success(),
            "perf cannot read what it recorded:\n{}{}",
            self.logged(),
            String::from_utf8_lossy(&output.stderr)
        );
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    fn record_command(&self, samples_per_second: u64) -> Command {
        let mut perf = Command::new("perf");
        // A virtual machine often has no hardware counters, but it always has this clock.
        perf.args(["record", "--event=cpu-clock", CALL_GRAPH]);
        perf.arg(format!("--freq={samples_per_second}"));
        // These save seconds at the end, and keep perf from copying programs into `~/.debug`.
        perf.args(["--no-buildid", "--no-buildid-cache", "--no-bpf-event"]);
        // perf must not learn where the supervisor has libc. It would go on using that address
        // for the solution, and then fail to find the caller of `memmove` in half of all runs.
        perf.arg("--synth=no");
        perf.arg("--output").arg(self.data());
        perf
    }

    fn data(&self) -> PathBuf {
        self.folder.path().join("perf.data")
    }

    fn log(&self) -> PathBuf {
        self.folder.path().join("perf.log")
    }

    fn logged(&self) -> String {
        fs::read_to_string(self.log()).unwrap_or_default()
    }
}

/// perf records until this is dropped.
pub struct Recording(Child);

impl Recording {
    fn echoes(&mut self) -> bool {
        let Child { stdin: Some(stdin), stdout: Some(stdout), .. } = &mut self.0 else {
            return false;
        };
        stdin.write_all(b"\n").and_then(|()| stdout.read_exact(&mut [0])).is_ok()
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        // `wait` first closes the stdin of `cat`.
        self.0.wait().ok();
    }
}
