//! Gets a solution's or a reference's output for one input.

use crate::panics::{self, or_panic};
use crate::spec::Spec;
use fastio::Io;
use problem::{End, Limits};
use spec_protocol::{NoAnswer, Outcome, Question, Stage, Timing};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

/// Runs `solve` in memory. An `Err` is its panic message, or why it refused the input.
pub(crate) fn output_of(solve: fn(&mut Io), input: &[u8]) -> Result<Vec<u8>, String> {
    panics::catch(|| fastio::run_in_memory(input, solve))?
        .map_err(|error| format!("refused the input: {error}"))
}

impl<Case> Spec<Case> {
    /// Writes the output that the question asks for, and returns the best time that it took.
    pub(crate) fn answer(&self, question: &Question) -> Timing {
        let solve = if question.stage == Stage::Reference { self.reference } else { self.solution };
        let input = or_panic(problem::read_text(&question.input));
        let first_start = Instant::now();
        let mut best = Duration::MAX;
        loop {
            let start = Instant::now();
            let output = output_of(solve, &input).map_err(NoAnswer::Broke)?;
            best = best.min(start.elapsed());
            if first_start.elapsed() >= question.repeat_for {
                or_panic(fs::write(&question.output, output));
                return Ok(best);
            }
        }
    }

    /// Runs a solution as a process, with the input and output files that the problem names.
    pub(crate) fn output_of_program(
        &self,
        program: &Path,
        input: &[u8],
    ) -> Result<Vec<u8>, Outcome> {
        let names = &self.settings.files;
        let folder = or_panic(self.scratch.working_folder());
        let mut stdin = None;
        match &names.input {
            Some(name) => or_panic(fs::write(folder.join(name), input)),
            None => stdin = Some(or_panic(self.scratch.write("input", input))),
        }
        let output_file = names.output.as_ref().map(|name| folder.join(name));
        // The watchdog reports a hang, as it does for a solution in memory.
        let limits = Limits { wall: Duration::MAX, ..self.settings.limits };

        let mut command = Command::new(program);
        command.current_dir(&folder);
        let finished =
            self.scratch.run(&mut command, stdin.as_deref(), output_file.as_deref(), limits);
        let finished = or_panic(finished);
        if finished.end != End::SUCCESS {
            let stderr = String::from_utf8_lossy(&finished.stderr);
            return Err(Outcome::Broke(format!("{}\n{stderr}", finished.end)));
        }
        // A named output file that was not written is a wrong answer, as it is for the judge.
        fs::read(output_file.unwrap_or(finished.stdout))
            .map_err(|_| Outcome::Wrong { output: Vec::new(), message: String::new() })
    }
}
