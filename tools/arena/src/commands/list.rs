//! `list`: how far each problem has got.

use crate::choose;
use crate::status::Status;
use crate::view::{self, BAD, DOUBTFUL, FAINT, GOOD, pad};
use anstream::println;
use anyhow::Result;
use project::select;
use project::workspace::history::Standing;
use project::workspace::manifest::Identity;
use project::workspace::{Workspace, testdata};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

const TITLE_CHARACTERS: usize = 40;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena list\n  arena list 2999 --json")]
pub struct Arguments {
    /// Only this contest or problem
    problem: Option<String>,
    /// Print one JSON object for each problem
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    title: String,
    contest: Option<String>,
    cases: usize,
    verdict: Option<String>,
    /// The solution, its settings or its cases have been edited since that verdict.
    edited: bool,
    submitted: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problems = match &arguments.problem {
        Some(query) => choose::several(Some(query))?,
        None => workspace.problems()?,
    };
    let (judges, mut rows) = (workspace.judges()?, Vec::new());
    for problem in &problems {
        if let Err(error) = problem.settings() {
            view::warn(format!("{error:#}"));
        }
        let (identity, standing) = (Identity::of(problem), Standing::of(problem));
        rows.push(Row {
            name: problem.name.clone(),
            contest: select::contest_of(&identity, &judges),
            title: identity.title,
            cases: testdata::find(problem)?.cases.len(),
            edited: standing.is_outdated(problem),
            verdict: standing.verdict,
            submitted: standing.is_submitted,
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

fn print_table(rows: &[Row]) {
    let cells = |row: &Row| {
        let edited = if row.edited { ", since edited" } else { "" };
        [
            view::visible(&row.name),
            format!("{:.TITLE_CHARACTERS$}", view::title(&row.title)),
            view::visible(row.contest.as_deref().unwrap_or_default()),
            row.cases.to_string(),
            view::visible(row.verdict.as_deref().unwrap_or_default()) + edited,
            if row.submitted { "yes" } else { "" }.into(),
        ]
    };
    let heading = ["problem", "title", "contest", "cases", "last verdict", "submitted"];
    let lines: Vec<_> =
        [heading.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect();
    let widths: [_; 6] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].width()).max().unwrap_or(0)
    });
    let padded = |line: &[String; 6]| std::array::from_fn(|at| pad(&line[at], widths[at]));
    let heading: [_; 6] = padded(&lines[0]);
    println!("{FAINT}{}{FAINT:#}", heading.join("  ").trim_end());
    for (row, line) in rows.iter().zip(&lines[1..]) {
        let style = match row.verdict.as_deref() {
            _ if row.edited => FAINT,
            Some("AC") => GOOD,
            Some("UNCHECKED") => DOUBTFUL,
            _ => BAD,
        };
        let mut line: [_; 6] = padded(line);
        if row.verdict.is_some() {
            let (verdict, padding) = line[4].split_at(line[4].trim_end().len());
            line[4] = format!("{style}{verdict}{style:#}{padding}");
        }
        println!("{}", line.join("  ").trim_end());
    }
}
