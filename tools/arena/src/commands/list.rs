//! `list`: how far each problem has got.

use crate::choose;
use crate::status::Status;
use crate::view;
use crate::view::list::{Row, print_table};
use anyhow::Result;
use checks::ruled_out::Screening;
use workspace::history::ProblemStatus;
use workspace::manifest::ProblemInfo;
use workspace::{Workspace, select, testdata};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena list\n  arena list 2999 --json")]
pub struct Arguments {
    /// Only this contest or problem
    problem: Option<String>,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problems = match &arguments.problem {
        Some(query) => choose::problems(Some(query))?,
        None => workspace.problems()?,
    };
    let judges = workspace.judges()?;
    let mut rows = Vec::new();
    for problem in &problems {
        if let Err(error) = problem.settings() {
            view::warn(format!("{error:#}"));
        }
        let info = ProblemInfo::of(problem);
        let status = ProblemStatus::of(problem);
        let cases = testdata::find(problem)?.cases;
        let screening = Screening::of(problem, &cases);
        view::cases::warn_of_validator(&screening);
        let ruled_out = screening.names();
        rows.push(Row {
            name: problem.name.clone(),
            contest: select::contest_of(&info, &judges),
            title: info.title,
            cases: cases.len(),
            edited: status.is_outdated(problem, &ruled_out),
            ruled_out,
            verdict: status.verdict,
            submitted: status.is_submitted,
        });
    }
    if arguments.json {
        for row in &rows {
            view::print_raw((serde_json::to_string(row)? + "\n").as_bytes())?;
        }
    } else if rows.is_empty() {
        view::note(format!(
            "there are no problems; start one with `{}`",
            view::invocation("new NAME")
        ));
    } else {
        print_table(&rows);
    }
    Ok(Status::AllWell)
}
