//! A problem's own programs, checkers and interactors: building, calling and understanding them.

use crate::{End, Error, Finding, Job, Limits, Protocol, Run, Runner, cannot};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// The least time that a checker or an interactor gets, and its memory.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const MEMORY_LIMIT_MB: u64 = 2048;
const FEEDBACK_FOLDER: &str = "feedback";

/// The files that a checker or an interactor is told about.
pub(crate) struct Evidence<'a> {
    pub input: &'a Path,
    /// What a checker reads, or what an interactor may write.
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

pub(crate) struct Juror {
    /// "checker" or "interactor".
    role: &'static str,
    protocol: Protocol,
    job: Job,
    /// The compiler's message, if it did not build.
    build_failure: Option<Vec<u8>>,
}

impl Juror {
    /// Compiles `source` into `cache`, unless that has been done for the same text.
    pub fn prepare(
        role: &'static str,
        source: &Path,
        protocol: Protocol,
        solution: Limits,
        cache: &Path,
    ) -> Result<Self, Error> {
        let mut limits = Limits::new(TIME_LIMIT.max(solution.cpu), MEMORY_LIMIT_MB);
        // An interactor must outlast a solution that takes all of its own time.
        limits.wall = limits.cpu + solution.wall;
        let mut juror = Self { role, protocol, job: Job::new(source, limits), build_failure: None };
        match source.extension().and_then(OsStr::to_str) {
            Some("py") => {
                juror.job.program = if cfg!(windows) { "python" } else { "python3" }.into();
                juror.job.arguments = vec!["-B".into(), source.into()];
            }
            Some("rs") => {
                let mut rustc = Command::new("rustc");
                rustc.args(["-O", "--edition=2021", "--crate-name", role]);
                juror.compile(rustc, source, &["rs"], cache)?;
            }
            Some("cpp" | "cc" | "cxx") => {
                let mut cxx = Command::new(env::var_os("CXX").unwrap_or_else(|| "c++".into()));
                cxx.args(["-O2", "-std=c++20"]);
                juror.compile(cxx, source, &["h", "hpp"], cache)?;
            }
            _ => {}
        }
        Ok(juror)
    }

    fn compile(
        &mut self,
        mut compiler: Command,
        source: &Path,
        may_include: &[&str],
        cache: &Path,
    ) -> Result<(), Error> {
        let hash = fingerprint(source, may_include)?;
        let executable = cache.join(format!("{}-{hash:016x}{EXE_SUFFIX}", self.role));
        self.job.program = executable.clone().into();
        if executable.exists() {
            return Ok(());
        }
        // Built aside and renamed, so that an interrupted build is never taken for a whole one.
        fs::create_dir_all(cache).map_err(cannot("create", cache))?;
        let aside = tempfile::tempdir_in(cache).map_err(cannot("write in", cache))?;
        let fresh = aside.path().join(format!("new{EXE_SUFFIX}"));
        let built = compiler.arg(source).arg("-o").arg(&fresh).output();
        let built = built.map_err(cannot("start the compiler", compiler.get_program()))?;
        if built.status.success() {
            fs::rename(fresh, &executable).map_err(cannot("write", &executable))?;
        } else {
            self.build_failure = Some(built.stderr);
        }
        Ok(())
    }

    /// The finding for every case, if this program did not build.
    pub fn unusable(&self) -> Option<Finding> {
        let message = self.build_failure.clone()?;
        Some(Finding::JuryFailed { how: format!("the {} does not compile", self.role), message })
    }

    /// The call that the protocol prescribes.
    pub fn job(&self, evidence: &Evidence, runner: &Runner) -> Result<Job, Error> {
        let mut job = self.job.clone();
        let Evidence { input, output, answer } = *evidence;
        match self.protocol {
            Protocol::Testlib => {
                job.arguments.extend([input, output].into_iter().chain(answer).map(OsString::from));
            }
            Protocol::Icpc => {
                let (feedback, no_answer) = (runner.file(FEEDBACK_FOLDER), runner.file("empty"));
                fs::remove_dir_all(&feedback).ok();
                fs::create_dir(&feedback).map_err(cannot("create", &feedback))?;
                crate::write(&no_answer, b"")?;
                let paths = [input, answer.unwrap_or(&no_answer), &feedback.join("")];
                job.arguments.extend(paths.map(OsString::from));
                job.stdin = Some(output.into());
            }
        }
        Ok(job)
    }

    /// What a finished call means.
    pub fn finding(&self, run: Run, runner: &Runner) -> Finding {
        // Python exits with 1 on an uncaught exception, which by testlib would be a wrong answer.
        let raised =
            String::from_utf8_lossy(&run.stderr).lines().any(|l| l.starts_with("  File \""));
        let mut message = run.stderr;
        if self.protocol == Protocol::Icpc {
            let feedback = fs::read(runner.file(FEEDBACK_FOLDER).join("judgemessage.txt"));
            message.splice(..0, feedback.unwrap_or_default());
        }
        let how = match (self.protocol, run.end) {
            (Protocol::Testlib, End::Exited(0)) | (Protocol::Icpc, End::Exited(42)) => {
                return Finding::Accepted;
            }
            (_, End::Exited(1)) if raised => "raised an exception".into(),
            (Protocol::Testlib, End::Exited(1 | 2)) | (Protocol::Icpc, End::Exited(43)) => {
                return Finding::Rejected { message };
            }
            (Protocol::Testlib, end @ End::Exited(_)) => {
                format!("{end}; by the testlib protocol 0 is right, and 1 or 2 wrong")
            }
            (Protocol::Icpc, end @ End::Exited(_)) => {
                format!("{end}; by the icpc protocol 42 is right, and 43 wrong")
            }
            (_, end) => end.to_string(),
        };
        Finding::JuryFailed { how: format!("the {} {how}", self.role), message }
    }
}

/// A hash of a source file, and of the files beside it that it may include.
fn fingerprint(source: &Path, may_include: &[&str]) -> Result<u64, Error> {
    let folder = source.parent().unwrap_or(source);
    let entries = fs::read_dir(folder).map_err(cannot("list", folder))?;
    let mut included: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    included.retain(|path| may_include.iter().any(|&kind| path.extension() == Some(kind.as_ref())));
    included.sort();
    let mut hasher = DefaultHasher::new();
    crate::read(source)?.hash(&mut hasher);
    for path in included {
        fs::read(path).ok().hash(&mut hasher);
    }
    Ok(hasher.finish())
}
