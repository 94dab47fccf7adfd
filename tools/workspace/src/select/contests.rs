//! Which problems belong to which contest, and what their letters are.

use super::names::{is_letter, is_name_without_site, normalise};
use crate::history::LastContest;
use crate::pages::slug;

/// A problem that belongs to a contest.
pub struct Member {
    problem: String,
    contest: String,
    /// What the contest calls the problem, in lower case: a letter, or perhaps a number.
    label: Option<String>,
}

impl Member {
    pub fn new(problem: &str, title: &str, contest: String) -> Self {
        // The title is trusted before the name. A problem that two rounds share has a letter in
        // each, and its name comes from a URL that has only one of them.
        let in_name = problem.rsplit('-').next().filter(|end| is_letter(end));
        let label = slug::label(title).or(in_name).map(str::to_lowercase);
        Self { problem: problem.to_owned(), contest, label }
    }
}

/// The contests of a workspace.
pub struct Contests {
    members: Vec<Member>,
    /// The contest that was imported last, according to the workspace's history.
    recorded_last: Option<LastContest>,
}

impl Contests {
    pub fn new(members: Vec<Member>, recorded_last: Option<LastContest>) -> Self {
        Self { members, recorded_last }
    }

    /// The names of the contests that `word` may mean.
    pub fn named(&self, word: &str) -> Vec<&str> {
        let mut names: Vec<_> = self.members.iter().map(|member| member.contest.as_str()).collect();
        names.retain(|name| normalise(name) == normalise(word) || is_name_without_site(word, name));
        names.sort_unstable();
        names.dedup();
        names
    }

    pub fn problems_of(&self, contest: &str) -> Vec<String> {
        self.members_of(contest).map(|member| member.problem.clone()).collect()
    }

    /// The name of the contest that was imported last.
    pub fn last(&self) -> Option<&str> {
        if let Some(recorded) = &self.recorded_last
            && self.members_of(&recorded.name).next().is_some()
        {
            return Some(&recorded.name);
        }
        // A fresh clone has no history. But if there is only one contest, it must be the last.
        let first = &self.members.first()?.contest;
        if self.members.iter().all(|member| member.contest == *first) { Some(first) } else { None }
    }

    /// The problem that has this letter in the contest that was imported last.
    pub fn problem_with_letter(&self, letter: &str) -> Option<&str> {
        let contest = self.last()?;
        let letter = letter.to_lowercase();
        let has_the_letter = |member: &&Member| member.label.as_ref() == Some(&letter);
        let labelled: Vec<_> = self.members_of(contest).filter(has_the_letter).collect();
        if let [only] = labelled[..] {
            return Some(&only.problem);
        }
        if self.members_of(contest).any(|member| member.label.as_deref().is_some_and(is_letter)) {
            return None;
        }
        // The judge gives no letters, so `a` is the problem that arrived first, and so on.
        let arrivals = &self.recorded_last.as_ref().filter(|last| last.name == contest)?.problems;
        let index = ('a'..='z').position(|own| own.to_string() == letter)?;
        let problem = arrivals.get(index)?;
        let member = self.members_of(contest).find(|member| member.problem == *problem)?;
        Some(&member.problem)
    }

    fn members_of(&self, contest: &str) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.contest == contest)
    }
}
