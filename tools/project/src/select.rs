//! Which problems a word on the command line means.

use crate::judges::{Judges, slug};
use crate::wording::{self, invocation};
use crate::workspace::history::LastContest;
use crate::workspace::manifest::Identity;
use crate::workspace::{Problem, Workspace};
use anyhow::{Result, bail, ensure};
use std::{env, fs};

/// The problem or the contest named, or else the problem whose folder we are in, or else all.
pub fn several(query: Option<&str>) -> Result<Vec<Problem>> {
    let workspace = Workspace::find()?;
    let problems = meant(&workspace, query)?.map_or_else(|| workspace.problems(), Ok)?;
    ensure!(
        !problems.is_empty(),
        "there are no problems; start one with `{}`, or import some with `{}`",
        invocation("new NAME"),
        invocation("listen"),
    );
    Ok(problems)
}

/// The problem named, or else the one whose folder we are in.
pub fn one(query: Option<&str>) -> Result<Problem> {
    match meant(&Workspace::find()?, query)?.as_deref() {
        Some([problem]) => Ok(problem.clone()),
        Some(contest) => bail!("that is a contest; name one of its problems: {}", names(contest)),
        None => bail!("name a problem, or run this inside a problem's folder"),
    }
}

/// The contest that a problem's settings name, or else its URL.
pub fn contest_of(identity: &Identity, judges: &Judges) -> Option<String> {
    let in_url = || judges.page(identity.url.as_ref()?, &identity.title).ok()?.contest;
    identity.contest.clone().or_else(in_url)
}

/// A prefix comes before a letter. This says so, if the user may well have meant the letter.
pub fn doubt(query: Option<&str>, chosen: &Problem) -> Option<String> {
    let letter = query.filter(|&word| is_letter(word) && word != chosen.name)?;
    let (workspace, problems) = (&chosen.workspace, chosen.workspace.problems().ok()?);
    let contests = Contests::of(&problems, &workspace.judges().ok()?);
    let last = contests.last(workspace)?;
    let instead = match contests.lettered(&last, letter) {
        Some(problem) if problem.name == chosen.name => return None,
        Some(problem) => format!("for {}, say `{}`", problem.name, letter.to_uppercase()),
        None => format!("{} has no problem of that letter", last.name),
    };
    Some(format!("`{letter}` is taken as the start of the name {}; {instead}", chosen.name))
}

fn meant(workspace: &Workspace, query: Option<&str>) -> Result<Option<Vec<Problem>>> {
    let Some(query) = query else {
        return Ok(workspace.problem_at(&env::current_dir()?).map(|problem| vec![problem]));
    };
    let mut problems = named(workspace, query)?;
    if let [problem] = &mut problems[..]
        && query.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    {
        problem.alias = query.into();
    }
    Ok(Some(problems))
}

fn named(workspace: &Workspace, query: &str) -> Result<Vec<Problem>> {
    // A shell completes a name as a path.
    let word = query.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(query);
    ensure!(!word.is_empty(), "the problem's name is empty");
    let problems = workspace.problems()?;
    let rules: [&dyn Fn(&Problem) -> bool; 3] =
        [&|problem| problem.name == word, &|problem| has_number(problem, word), &|problem| {
            problem.name.starts_with(word)
        }];
    let mut fitting =
        rules.iter().map(|fits| problems.iter().filter(|p| fits(p)).cloned().collect());
    let fitting: Vec<_> = fitting.find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default();
    if fitting.len() == 1 {
        return Ok(fitting);
    }

    let contests = Contests::of(&problems, &workspace.judges()?);
    let last = contests.last(workspace);
    if let Some(problem) = last.as_ref().and_then(|last| contests.lettered(last, word)) {
        return Ok(vec![problem.clone()]);
    }
    match &contests.named(word)[..] {
        [contest] => Ok(contests.members(contest).map(|entry| entry.problem.clone()).collect()),
        [] if !fitting.is_empty() => bail!("`{word}` fits several problems: {}", names(&fitting)),
        [] if is_letter(word) => match last {
            Some(last) => {
                bail!("{}, the contest imported last, has no problem `{word}`", last.name)
            }
            None => bail!("there is no problem `{word}`, and no contest has been imported here"),
        },
        [] => {
            let names = problems.iter().map(|problem| problem.name.as_str());
            bail!("there is no problem `{word}`{}", wording::nearest(word, names))
        }
        several => {
            bail!("`{word}` fits several contests: {}", wording::list(several.iter().copied()))
        }
    }
}

/// `1697` by a URL that ends so, or `1850A` by the name `cf-1850-a`.
fn has_number(problem: &Problem, number: &str) -> bool {
    let in_url = || {
        // Few manifests hold the number at all, and only those are parsed.
        let Ok(manifest) = fs::read_to_string(problem.manifest()) else { return false };
        let has_it = |line: &str| line.contains("url") && bare(line).contains(&bare(number));
        let found = || {
            let (judges, url) = (problem.workspace.judges().ok()?, Identity::of(problem).url?);
            Some(judges.page(&url, "").ok()?.number.is_some_and(|n| bare(&n) == bare(number)))
        };
        // A broken manifest counts as a match, so that the user hears what is wrong with it.
        manifest.lines().any(has_it) && found().unwrap_or(true)
    };
    number.contains(|c: char| c.is_ascii_digit())
        && (follows_site(&problem.name, number) || in_url())
}

/// Whether `word` is all of `name` but the site: `2999` of `cf-2999`.
fn follows_site(name: &str, word: &str) -> bool {
    name.split_once('-').is_some_and(|(_, rest)| bare(rest) == bare(word))
}

fn bare(text: &str) -> String {
    text.replace(['-', '_'], "").to_lowercase()
}

/// Such as `a` or `C2`.
fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [letter] | [letter, b'0'..=b'9'] if letter.is_ascii_alphabetic())
}

fn names(problems: &[Problem]) -> String {
    wording::list(problems.iter().map(|problem| problem.name.as_str()))
}

/// The problems that belong to a contest.
struct Contests<'a>(Vec<Entry<'a>>);

struct Entry<'a> {
    problem: &'a Problem,
    contest: String,
    /// What the contest calls it, in lower case.
    label: Option<String>,
}

impl<'a> Contests<'a> {
    fn of(problems: &'a [Problem], judges: &Judges) -> Self {
        let entry = |problem: &'a Problem| {
            let identity = Identity::of(problem);
            // The title comes first: a problem that two rounds share has one address, and two letters.
            let in_name = problem.name.rsplit('-').next().filter(|end| is_letter(end));
            let label = slug::label(&identity.title).or(in_name).map(str::to_lowercase);
            Some(Entry { problem, contest: contest_of(&identity, judges)?, label })
        };
        Self(problems.iter().filter_map(entry).collect())
    }

    fn members(&self, contest: &str) -> impl Iterator<Item = &Entry<'a>> {
        self.0.iter().filter(move |entry| entry.contest == contest)
    }

    fn named(&self, word: &str) -> Vec<&str> {
        let mut names: Vec<_> = self.0.iter().map(|entry| entry.contest.as_str()).collect();
        names.retain(|name| bare(name) == bare(word) || follows_site(name, word));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// A fresh clone has no history, but with only one contest there is no doubt.
    fn last(&self, workspace: &Workspace) -> Option<LastContest> {
        let recorded = LastContest::of(workspace);
        recorded.filter(|last| self.members(&last.name).next().is_some()).or_else(|| {
            let name = self.0.first()?.contest.clone();
            let is_only = self.members(&name).count() == self.0.len();
            is_only.then_some(LastContest { name, problems: Vec::new() })
        })
    }

    /// Where a judge gives no letters, they follow the order in which the problems arrived.
    fn lettered(&self, contest: &LastContest, letter: &str) -> Option<&'a Problem> {
        let (letter, members) = (letter.to_lowercase(), || self.members(&contest.name));
        let mut labelled = members().filter(|entry| entry.label.as_ref() == Some(&letter));
        let by_order = || {
            let has_letters = members().any(|entry| entry.label.as_deref().is_some_and(is_letter));
            let mut lettered = ('a'..='z').zip(&contest.problems).filter(|_| !has_letters);
            let (_, name) = lettered.find(|(own, _)| own.to_string() == letter)?;
            members().find(|entry| entry.problem.name == *name)
        };
        let entry = labelled.next().filter(|_| labelled.next().is_none());
        entry.or_else(by_order).map(|entry| entry.problem)
    }
}
