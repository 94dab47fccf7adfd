//! Finds the problems that a word on the command line means.
//!
//! This file reads the disk. The rules are in `matching` and `contests`, which do not.

mod contests;
mod matching;
mod names;

use self::contests::{Contests, Member};
use self::names::{is_letter, normalise};
use crate::display;
use crate::history::LastContest;
use crate::layout::{Problem, Workspace};
use crate::manifest::ProblemInfo;
use crate::missing::Missing;
use crate::pages;
use anyhow::{Result, bail, ensure};
use problem::Judges;
use std::{env, fs};

/// The problem or the contest that `query` names. With no query, the problem whose folder we are
/// in, or else all problems.
pub fn several(query: Option<&str>) -> Result<Vec<Problem>> {
    let workspace = Workspace::find()?;
    let problems = match query {
        Some(query) => named(&workspace, query)?,
        None => match current_problem(&workspace)? {
            Some(problem) => vec![problem],
            None => workspace.problems()?,
        },
    };
    ensure!(!problems.is_empty(), Missing::Problems);
    Ok(problems)
}

/// The problem that `query` names. With no query, the problem whose folder we are in.
pub fn one(query: Option<&str>) -> Result<Problem> {
    let workspace = Workspace::find()?;
    let Some(query) = query else {
        let Some(problem) = current_problem(&workspace)? else {
            bail!("name a problem, or run this inside a problem's folder");
        };
        return Ok(problem);
    };
    match &named(&workspace, query)?[..] {
        [problem] => Ok(problem.clone()),
        contest => {
            let names = display::list(contest.iter().map(|problem| problem.name.as_str()));
            bail!("that is a contest; name one of its problems: {names}")
        }
    }
}

/// The contest that a problem's settings name, or else the one in its URL.
pub fn contest_of(info: &ProblemInfo, judges: &Judges) -> Option<String> {
    if info.contest.is_some() {
        return info.contest.clone();
    }
    pages::page(judges, info.url.as_ref()?, &info.title).ok()?.contest
}

/// A query such as `a` is tried as the start of a name before it is tried as a contest's letter.
/// This returns a warning if `chosen` was found that way, since the user may have meant the letter.
pub fn ambiguity_warning(query: Option<&str>, chosen: &Problem) -> Option<String> {
    let letter = query.filter(|&word| is_letter(word) && word != chosen.name)?;
    let problems = chosen.workspace.problems().ok()?;
    let contests = read_contests(&chosen.workspace, &problems).ok()?;
    matching::ambiguity_warning(letter, &chosen.name, &contests)
}

fn current_problem(workspace: &Workspace) -> Result<Option<Problem>> {
    Ok(workspace.problem_at(&env::current_dir()?))
}

fn named(workspace: &Workspace, query: &str) -> Result<Vec<Problem>> {
    let all = workspace.problems()?;
    let names: Vec<_> = all.iter().map(|problem| problem.name.as_str()).collect();
    let found = matching::find(
        query,
        &names,
        |name, number| url_has_number(&workspace.problem(name), number),
        || read_contests(workspace, &all),
    )?;
    let mut problems: Vec<_> = found.iter().map(|name| workspace.problem(name)).collect();
    // The alias goes into commands that we suggest, so it must need no quotes in a shell.
    if let [problem] = &mut problems[..]
        && query.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    {
        problem.alias = query.into();
    }
    Ok(problems)
}

/// Whether the problem's URL gives it this number, such as `1697`.
fn url_has_number(problem: &Problem, number: &str) -> bool {
    let number = normalise(number);
    // Parsing is slow, so a search of the text rules out most manifests first.
    let Ok(manifest) = fs::read_to_string(problem.manifest()) else { return false };
    if !manifest.lines().any(|line| line.contains("url") && normalise(line).contains(&number)) {
        return false;
    }
    // A broken manifest counts as a match, so that the user is told what is wrong with it.
    let Ok(judges) = problem.workspace.judges() else { return true };
    let Some(url) = ProblemInfo::of(problem).url else { return true };
    let Ok(page) = pages::page(&judges, &url, "") else { return true };
    page.number.is_some_and(|own| normalise(&own) == number)
}

fn read_contests(workspace: &Workspace, problems: &[Problem]) -> Result<Contests> {
    let judges = workspace.judges()?;
    let mut members = Vec::new();
    for problem in problems {
        let info = ProblemInfo::of(problem);
        if let Some(contest) = contest_of(&info, &judges) {
            members.push(Member::new(&problem.name, &info.title, contest));
        }
    }
    Ok(Contests::new(members, LastContest::of(workspace)))
}
