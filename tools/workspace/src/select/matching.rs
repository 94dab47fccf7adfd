//! The order in which a query is tried as a name, a number, a prefix, a letter and a contest.

use super::contests::Contests;
use super::names::{is_letter, is_name_without_site};
use crate::display;
use anyhow::{Result, bail, ensure};

/// The problems among `names` that `query` means: one problem, or all those of a contest.
///
/// `url_has_number(name, number)` says whether a problem's URL gives it that number. That and
/// `read_contests` read many files, so they are called only if they are needed.
pub fn find(
    query: &str,
    names: &[&str],
    url_has_number: impl Fn(&str, &str) -> bool,
    read_contests: impl FnOnce() -> Result<Contests>,
) -> Result<Vec<String>> {
    // A shell completes a name as a path.
    let word = query.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(query);
    ensure!(!word.is_empty(), "the problem's name is empty");
    let candidates = by_name_or_number(word, names, url_has_number);
    if let [only] = candidates[..] {
        return Ok(vec![only.to_owned()]);
    }

    let contests = read_contests()?;
    if let Some(problem) = contests.problem_with_letter(word) {
        return Ok(vec![problem.to_owned()]);
    }
    match &contests.named(word)[..] {
        [] => {}
        [contest] => return Ok(contests.problems_of(contest)),
        several => {
            bail!("`{word}` fits several contests: {}", display::list(several.iter().copied()))
        }
    }

    if !candidates.is_empty() {
        bail!("`{word}` fits several problems: {}", display::list(candidates.into_iter()));
    }
    if !is_letter(word) {
        bail!("there is no problem `{word}`{}", display::nearest(word, names.iter().copied()));
    }
    match contests.last() {
        Some(last) => bail!("{last}, the contest imported last, has no problem `{word}`"),
        None => bail!("there is no problem `{word}`, and no contest has been imported here"),
    }
}

/// A warning that `letter` was taken as the start of the name `chosen`. There is none if the
/// letter means that same problem, or if no contest has been imported.
pub fn ambiguity_warning(letter: &str, chosen: &str, contests: &Contests) -> Option<String> {
    let last = contests.last()?;
    let instead = match contests.problem_with_letter(letter) {
        Some(problem) if problem == chosen => return None,
        Some(problem) => format!("for {problem}, say `{}`", letter.to_uppercase()),
        None => format!("{last} has no problem of that letter"),
    };
    Some(format!("`{letter}` is taken as the start of the name {chosen}; {instead}"))
}

/// The problem that is called `word`, or else those with that number, or else those whose names
/// start with it.
fn by_name_or_number<'a>(
    word: &str,
    names: &[&'a str],
    url_has_number: impl Fn(&str, &str) -> bool,
) -> Vec<&'a str> {
    if let Some(&name) = names.iter().find(|&&name| name == word) {
        return vec![name];
    }
    if word.contains(|c: char| c.is_ascii_digit()) {
        let has_number =
            |name: &&str| is_name_without_site(word, name) || url_has_number(name, word);
        let numbered: Vec<_> = names.iter().copied().filter(has_number).collect();
        if !numbered.is_empty() {
            return numbered;
        }
    }
    names.iter().copied().filter(|name| name.starts_with(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::LastContest;
    use crate::select::contests::Member;

    /// Each problem's name, title and contest. The URL of `hide-and-seek` has the number 1697.
    const PROBLEMS: [(&str, &str, Option<&str>); 9] = [
        ("arc070-a", "C - Go Home", Some("arc070")),
        ("boat", "Boat", None),
        ("boat-race", "Boat Race", None),
        ("cf-7-a", "A. One", Some("cf-7")),
        ("cf-7-b", "B. Two", Some("cf-7")),
        ("cf-7-c2", "cf-7-c2", Some("cf-7")),
        ("hide-and-seek", "Hide and Seek", None),
        ("site-moo", "Moo", Some("site-7")),
        ("site-zoo", "Zoo", Some("site-7")),
    ];

    fn contests(last: Option<&str>) -> Contests {
        let members = PROBLEMS
            .iter()
            .filter_map(|&(name, title, contest)| Some(Member::new(name, title, contest?.into())));
        let arrivals = vec!["site-zoo".into(), "site-moo".into()];
        let last = last.map(|name| LastContest { name: name.into(), problems: arrivals });
        Contests::new(members.collect(), last)
    }

    /// The names that are found, or else the error.
    fn outcome(query: &str, last: Option<&str>) -> String {
        let names = PROBLEMS.map(|(name, ..)| name);
        let url_has_number = |name: &str, number: &str| name == "hide-and-seek" && number == "1697";
        match find(query, &names, url_has_number, || Ok(contests(last))) {
            Ok(names) => names.join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_query_means_the_first_thing_that_fits() {
        for (query, expected) in [
            ("boat", "boat"),
            ("crates/problems/boat/", "boat"),
            ("testdata\\boat-race", "boat-race"),
            ("1697", "hide-and-seek"),
            ("7A", "cf-7-a"),
            ("7_c2", "cf-7-c2"),
            ("h", "hide-and-seek"),
            ("a", "arc070-a"),
            ("A", "cf-7-a"),
            ("b", "cf-7-b"),
            ("c2", "cf-7-c2"),
            ("cf-7", "cf-7-a cf-7-b cf-7-c2"),
            ("SITE7", "site-moo site-zoo"),
            ("7", "`7` fits several contests: cf-7, site-7"),
            ("bo", "`bo` fits several problems: boat, boat-race"),
            ("z", "cf-7, the contest imported last, has no problem `z`"),
            ("hide-and-sek", "there is no problem `hide-and-sek`; nearest: hide-and-seek"),
            ("/", "the problem's name is empty"),
        ] {
            assert_eq!(outcome(query, Some("cf-7")), expected, "{query}");
        }
    }

    #[test]
    fn a_letter_is_of_the_contest_imported_last() {
        let no_contest = "there is no problem `A`, and no contest has been imported here";
        for (last, letter, expected) in [
            (Some("arc070"), "C", "arc070-a"),
            (Some("arc070"), "A", "arc070, the contest imported last, has no problem `A`"),
            (Some("site-7"), "A", "site-zoo"),
            (Some("site-7"), "B", "site-moo"),
            (Some("site-7"), "C", "site-7, the contest imported last, has no problem `C`"),
            (Some("deleted"), "A", no_contest),
            (None, "A", no_contest),
        ] {
            assert_eq!(outcome(letter, last), expected, "{last:?} {letter}");
        }
    }

    #[test]
    fn the_only_contest_needs_no_history() {
        let contests = Contests::new(vec![Member::new("cf-7-a", "A. One", "cf-7".into())], None);
        assert_eq!(contests.problem_with_letter("a"), Some("cf-7-a"));
    }

    #[test]
    fn a_name_is_found_without_reading_any_file() {
        let found = find("cf-7", &["cf-7", "cf-7-a"], |_, _| unreachable!(), || unreachable!());
        assert_eq!(found.unwrap(), ["cf-7"]);
    }

    #[test]
    fn a_prefix_that_may_be_a_letter_gets_a_warning() {
        let warning = |letter, chosen, last| ambiguity_warning(letter, chosen, &contests(last));
        assert_eq!(
            warning("a", "arc070-a", Some("cf-7")).unwrap(),
            "`a` is taken as the start of the name arc070-a; for cf-7-a, say `A`"
        );
        assert_eq!(
            warning("h", "hide", Some("cf-7")).unwrap(),
            "`h` is taken as the start of the name hide; cf-7 has no problem of that letter"
        );
        assert_eq!(warning("b", "cf-7-b", Some("cf-7")), None);
        assert_eq!(warning("h", "hide", None), None);
    }
}
