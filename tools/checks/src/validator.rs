//! Runs a problem's validator, and tells a rejected input from a broken validator.

use crate::helper_program;
use anyhow::Result;
use judge::{End, Job, Run, Runner};
use problem::Settings;
use std::path::{Path, PathBuf};
use std::time::Duration;
use workspace::helpers::Role;
use workspace::{Error, Problem, Runnable};

/// The statuses with which testlib's and ICPC's validators accept an input.
const LEGAL: [i32; 2] = [0, 42];
/// The statuses with which a shell says that it could not run a command.
const NOT_RUN: [i32; 2] = [126, 127];
const RUST_PANIC: i32 = 101;
/// Words in the panics that come from a slip in a Rust program, and never from an `assert!`.
const RUST_SLIPS: [&str; 6] = [
    "index out of bounds: the len is",
    "out of range for slice",
    "with overflow",
    "attempt to divide by zero",
    "with a divisor of zero",
    "::unwrap()` on a",
];

pub struct Validator {
    pub file: PathBuf,
    helper: Runnable,
    time: Duration,
}

pub enum Validation {
    Accepted,
    /// What the validator said, or else how it ended.
    Rejected(String),
    /// It crashed or hung, so nothing is known about the input.
    Broke(Run),
}

impl Validator {
    /// `None` if the settings name no validator.
    pub fn build(problem: &Problem, settings: &Settings) -> Result<Option<Self>, Error> {
        let Some(file) = &settings.validator else { return Ok(None) };
        let helper = helper_program::build(problem, Role::Validator, file)?;
        Ok(Some(Self { file: file.clone(), helper, time: helper_program::time_limit(settings) }))
    }

    /// `input` has been through [`problem::read_text`], or has LF at the ends of its lines anyway.
    ///
    /// testlib is strict about blanks that people cannot see, so those are removed first. But a few
    /// problems do have such blanks, and an empty list is an empty line. So an input is accepted if
    /// any of these ways to write it is.
    pub fn validate(&self, runner: &mut Runner, input: &[u8]) -> Result<Validation> {
        let tidy = with_tidy_lines(input);
        let validation = self.run(runner, &tidy)?;
        if matches!(validation, Validation::Accepted) {
            return Ok(validation);
        }
        let without_last_empty_lines = [tidy.trim_ascii_end(), b"\n"].concat();
        for other in [&without_last_empty_lines[..], input] {
            if other != tidy && matches!(self.run(runner, other)?, Validation::Accepted) {
                return Ok(Validation::Accepted);
            }
        }
        Ok(validation)
    }

    fn run(&self, runner: &mut Runner, input: &[u8]) -> Result<Validation> {
        let stdout = runner.file("validator.out");
        let job = Job {
            stdin: Some(helper_program::write(runner, "validator.in", input)?.into()),
            stdout: Some(stdout.clone().into()),
            ..helper_program::job(&self.helper, self.time)
        };
        let run = runner.run(&job)?;
        let stderr = String::from_utf8_lossy(&run.stderr);
        Ok(match run.end {
            End::Exited(status) if LEGAL.contains(&status) => Validation::Accepted,
            _ if is_rejection(&run.end, &stderr) => Validation::Rejected(message(&run, &stdout)?),
            _ => Validation::Broke(run),
        })
    }
}

/// The text with no blanks at the ends of its lines, and with a newline after the last one.
fn with_tidy_lines(text: &[u8]) -> Vec<u8> {
    let mut tidy = Vec::with_capacity(text.len() + 1);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        tidy.extend(line.trim_ascii_end());
        tidy.push(b'\n');
    }
    tidy
}

/// Whether a validator that did not accept an input ended on purpose. A failed assertion counts,
/// in any language. Any other exception or signal is taken for a bug.
fn is_rejection(end: &End, stderr: &str) -> bool {
    match end {
        End::Exited(status) if NOT_RUN.contains(status) => false,
        End::Exited(RUST_PANIC) => !RUST_SLIPS.iter().any(|slip| stderr.contains(slip)),
        End::Exited(_) => !is_python_error(stderr) || python_assertion(stderr).is_some(),
        // The `assert` of C and C++ aborts the program.
        End::Crashed(_) => stderr.contains("Assertion") && stderr.contains("failed"),
        _ => false,
    }
}

/// A syntax error has no traceback, but it names its file in the same way.
fn is_python_error(stderr: &str) -> bool {
    stderr.lines().any(|line| line.starts_with("  File \"") && line.contains("\", line "))
}

/// The message of the `assert` that ended a Python program, if one did. It may be empty.
fn python_assertion(stderr: &str) -> Option<&str> {
    let (_, message) = stderr.rsplit_once("\nAssertionError")?;
    (!is_python_error(message)).then(|| message.trim_start_matches(':').trim())
}

/// Why the validator rejected an input. Some say that on stdout, and some not at all.
fn message(run: &Run, stdout: &Path) -> Result<String> {
    const MAX_LINES: usize = 8;
    const MAX_CHARACTERS: usize = 300;
    let mut said = String::from_utf8_lossy(&run.stderr).into_owned();
    if said.trim().is_empty() {
        said = String::from_utf8_lossy(&problem::read_text(stdout)?).into();
    }
    let said = python_assertion(&said).filter(|message| !message.is_empty()).unwrap_or(&said);
    // The judge removes that variable, so Rust's advice to set it would not work.
    let lines = said.trim().lines().filter(|line| !line.contains("`RUST_BACKTRACE=1`"));
    let lines: Vec<_> = lines.map(|line| format!("{line:.MAX_CHARACTERS$}")).collect();
    if lines.is_empty() {
        return Ok(format!("it {}, and said nothing", run.end));
    }
    Ok(lines[lines.len().saturating_sub(MAX_LINES)..].join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACEBACK: &str = "Traceback (most recent call last):\n  File \"v.py\", line 3\n";

    #[test]
    fn an_exit_or_a_failed_assertion_is_a_rejection() {
        for (end, stderr) in [
            (End::Exited(43), ""),
            (End::Exited(3), "FAIL Expected EOLN (stdin, line 1)"),
            (End::Exited(1), &format!("{TRACEBACK}AssertionError: pop\n")),
            (End::Exited(101), "thread 'main' panicked at v.rs:3:5:\nthe stack is empty"),
            (End::Crashed("SIGABRT".into()), "v.cpp:5: int main(): Assertion `n > 0' failed."),
        ] {
            assert!(is_rejection(&end, stderr), "{end} {stderr}");
        }
    }

    #[test]
    fn any_other_end_is_a_broken_validator() {
        for (end, stderr) in [
            (End::CpuLimit, ""),
            (End::Crashed("SIGSEGV".into()), ""),
            (End::Exited(127), "v.sh: 2: awkk: not found"),
            (End::Exited(1), &format!("{TRACEBACK}NameError: name 'm' is not defined\n")),
            (End::Exited(1), &format!("{TRACEBACK}AssertionError\n\n{TRACEBACK}KeyError: 1\n")),
            (End::Exited(1), "  File \"v.py\", line 1\n    if\nSyntaxError: invalid syntax"),
            (End::Exited(101), "index out of bounds: the len is 1 but the index is 1"),
        ] {
            assert!(!is_rejection(&end, stderr), "{end} {stderr}");
        }
    }

    #[test]
    fn tidying_keeps_empty_lines_and_leading_blanks() {
        assert_eq!(with_tidy_lines(b"0 \t\n\n 1 2"), b"0\n\n 1 2\n");
    }
}
