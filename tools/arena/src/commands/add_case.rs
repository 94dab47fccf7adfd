//! `add-case`: saves a case that is typed, pasted, piped or given as arguments.

use crate::choose;
use crate::status::Status;
use crate::view::{self, END_OF_INPUT, invocation};
use anstream::{eprintln, println};
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use workspace::testdata;

/// A terminal silently drops what a line has beyond this.
const TERMINAL_LINE_BYTES: usize = 4095;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  arena add-case 1697                            asks for both texts
  arena add-case 1697 --input '5 17' --output 4
  python3 big.py | arena add-case 1697 --name big --output 21")]
pub struct Arguments {
    /// The problem; by default the one whose folder this is
    problem: Option<String>,
    /// The case's name; by default case-1, case-2 and so on
    #[arg(long)]
    name: Option<String>,
    /// The input; by default standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// The expected output; a terminal is asked for it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    output: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let problem = choose::problem(arguments.problem.as_deref())?;
    let name = arguments.name.as_deref().map(|name| name.strip_suffix(".in").unwrap_or(name));
    if let Some(name) = name {
        let is_plain =
            !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
        ensure!(is_plain, "a case's name is a file's name, with no folder and no leading dot");
        ensure!(
            !testdata::is_taken(&problem, name),
            "{} has a case `{name}`; pick another name",
            problem.name
        );
    }
    for text in arguments.input.iter().chain(&arguments.output) {
        ensure!(
            !(text.contains('.') && Path::new(text).is_file()),
            "--input and --output take the text itself; copy a file such as {text} into {}",
            view::path(&problem.testdata)
        );
    }
    let needs_no_answer = problem.settings().is_ok_and(|settings| settings.ignores_answers());
    let input = match arguments.input {
        Some(text) => with_newline(text.into()),
        None => ask("the input")?,
    };
    let expected = match arguments.output {
        Some(text) => Some(with_newline(text.into())),
        None if io::stdin().is_terminal() && !needs_no_answer => {
            Some(ask("the expected output")?).filter(|text| !text.is_empty())
        }
        None => None,
    };
    ensure!(!input.is_empty() || expected.is_some(), "nothing was given, so nothing was saved");

    let testdata::Saved { name, is_new, conflicting_case } = match name {
        Some(name) => {
            testdata::save_as(&problem, name, &input, expected.as_deref())?;
            testdata::Saved { name: name.into(), is_new: true, conflicting_case: None }
        }
        None => testdata::save_once(&problem, "case", &input, expected.as_deref())?,
    };
    if let Some(other) = conflicting_case {
        view::warn(format!("{other} has the same input, but expects another output"));
    }
    let file = view::path(&problem.testdata.join(&name));
    let what = if is_new { "Saved" } else { "That case is already" };
    println!(
        "{what} {file}.in; judge it with `{}`.",
        invocation(format!("test {}", problem.alias))
    );
    if is_new && expected.is_none() && !needs_no_answer {
        view::warn(format!("it stays UNCHECKED until you write {file}.out"));
    }
    Ok(Status::AllWell)
}

fn ask(what: &str) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        eprintln!("Type or paste {what}, then {END_OF_INPUT} on an empty line:");
    }
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text).context("cannot read standard input")?;
    let text = problem::decode(&text)?;
    let may_be_cut = |line: &[u8]| line.len() == TERMINAL_LINE_BYTES;
    ensure!(
        !(io::stdin().is_terminal() && text.split(|&byte| byte == b'\n').any(may_be_cut)),
        "the terminal cut a line at {TERMINAL_LINE_BYTES} bytes, so nothing was saved; \
         pipe the input in, or save the case as files"
    );
    Ok(with_newline(text))
}

fn with_newline(mut text: Vec<u8>) -> Vec<u8> {
    if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
    text
}
