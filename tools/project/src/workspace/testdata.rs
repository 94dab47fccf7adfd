//! Finds a problem's cases, and adds new ones without ever touching one that is there.

use super::Problem;
use crate::files;
use crate::wording::{self, invocation};
use anyhow::{Context, Result, bail};
use judge::{Case, Cases, Comparison};
use std::fs;
use std::path::{Path, PathBuf};

pub fn find(problem: &Problem) -> Result<Cases> {
    Ok(judge::find_cases(&problem.testdata)?)
}

/// The case that `--case` names.
pub fn named(problem: &Problem, cases: &[Case], name: &str) -> Result<Case> {
    let find = |name| cases.iter().find(|case| case.name == name);
    // A shell completes a name as a path.
    let by_path = || {
        let file = fs::canonicalize(name).ok()?;
        cases.iter().find(|case| case.input.canonicalize().is_ok_and(|input| input == file))
    };
    let by_file = || {
        let is_it =
            |case: &&Case| case.input.ends_with(name) || Path::new(&case.name).ends_with(name);
        let mut fitting = cases.iter().filter(is_it);
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let Some(case) =
        find(name).or_else(|| find(name.strip_suffix(".in")?)).or_else(by_path).or_else(by_file)
    else {
        let names = cases.iter().map(|case| case.name.as_str());
        bail!("{} has no case `{name}`{}", problem.name, wording::nearest(name, names));
    };
    Ok(case.clone())
}

/// The case that `--case` names, or else the first sample, or else the first case.
pub fn named_or_first(problem: &Problem, cases: &[Case], name: Option<&str>) -> Result<Case> {
    if let Some(name) = name {
        return named(problem, cases, name);
    }
    let first = cases.iter().find(|case| case.name.contains("sample")).or(cases.first());
    first.cloned().with_context(|| no_cases(problem))
}

pub fn no_cases(problem: &Problem) -> String {
    format!("{} has no cases; {}", problem.name, how_to_add(problem))
}

pub fn how_to_add(problem: &Problem) -> String {
    format!(
        "add one with `{}`, or as NAME.in and NAME.out in {}",
        invocation(format!("add-case {}", problem.alias)),
        wording::path(&problem.testdata),
    )
}

/// The cases that have this input already, whatever its line ends.
pub fn with_input(problem: &Problem, input: &[u8]) -> Result<Vec<Case>> {
    let mut cases = find(problem)?.cases;
    cases.retain(|case| holds(&case.input, input));
    Ok(cases)
}

fn holds(path: &Path, text: &[u8]) -> bool {
    judge::read_text(path).is_ok_and(|held| Comparison::default().difference(&held, text).is_none())
}

/// A case that [`save_once`] made or found.
pub struct Saved {
    pub name: String,
    pub is_new: bool,
    /// A case that has the same input, but expects another output.
    pub rival: Option<String>,
}

/// Saves a case as the first free `STEM-N`, unless the problem has that very case.
/// One that has the input and lacks the output is completed.
pub fn save_once(
    problem: &Problem,
    stem: &str,
    input: &[u8],
    expected: Option<&[u8]>,
) -> Result<Saved> {
    save_beside(&with_input(problem, input)?, problem, stem, input, expected)
}

/// Saves a judge's sample, unless the problem has an answer to that input: the user may have
/// corrected it. Returns whether it was saved.
pub fn save_sample(problem: &Problem, input: &[u8], expected: &[u8]) -> Result<bool> {
    let alike = with_input(problem, input)?;
    let is_missing = alike.iter().all(|case| case.expected.is_none());
    if is_missing {
        save_beside(&alike, problem, "sample", input, Some(expected))?;
    }
    Ok(is_missing)
}

/// [`save_once`], given the cases that have this input.
fn save_beside(
    alike: &[Case],
    problem: &Problem,
    stem: &str,
    input: &[u8],
    expected: Option<&[u8]>,
) -> Result<Saved> {
    let is_same = |case: &&Case| {
        expected.is_none_or(|ours| case.expected.as_ref().is_some_and(|theirs| holds(theirs, ours)))
    };
    if let Some(case) = alike.iter().find(is_same) {
        return Ok(Saved { name: case.name.clone(), is_new: false, rival: None });
    }
    if let Some((case, expected)) = alike.iter().find(|case| case.expected.is_none()).zip(expected)
    {
        files::create(&place_for_expected(problem, case), expected)?;
        return Ok(Saved { name: case.name.clone(), is_new: true, rival: None });
    }
    let mut number = 1;
    while is_taken(problem, &format!("{stem}-{number}")) {
        number += 1;
    }
    let name = format!("{stem}-{number}");
    save_as(problem, &name, input, expected)?;
    Ok(Saved { name, is_new: true, rival: alike.first().map(|case| case.name.clone()) })
}

/// Where the expected output belongs for a case that has none.
pub fn place_for_expected(problem: &Problem, case: &Case) -> PathBuf {
    problem.testdata.join(format!("{}.out", case.name))
}

/// Whether a file there has this name, whatever its letter case and its extensions.
pub fn is_taken(problem: &Problem, name: &str) -> bool {
    let (files, start) = (fs::read_dir(&problem.testdata), name.to_lowercase());
    files.into_iter().flatten().flatten().any(|file| {
        let file = file.file_name().to_string_lossy().to_lowercase();
        let end = file.strip_prefix(&start).map(|end| end.trim_end_matches(".txt"));
        end.is_some_and(|end| end == ".in" || judge::OUTPUT_EXTENSIONS.contains(&end))
    })
}

pub fn save_as(problem: &Problem, name: &str, input: &[u8], expected: Option<&[u8]>) -> Result<()> {
    // The input comes last: it is what makes the pair a case.
    for (kind, text) in [("out", expected), ("in", Some(input))] {
        if let Some(text) = text {
            files::create(&problem.testdata.join(format!("{name}.{kind}")), text)?;
        }
    }
    Ok(())
}
