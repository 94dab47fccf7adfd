//! What a problem may be called.

use anyhow::{Result, bail, ensure};
use std::fs;
use workspace::Workspace;
use workspace::pages::slug;

const MAX_LENGTH: usize = 64;

/// What a name would be mistaken for, and the names for which that is so.
const RESERVED: [(&str, &str); 4] = [
    (
        "a Rust keyword",
        "abstract as async await become box break const continue crate do dyn else enum extern false \
         final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
         self static struct super trait true try type typeof unsafe unsized use virtual where while \
         yield",
    ),
    ("a library that comes with Rust", "alloc core proc-macro std test"),
    ("a folder that Cargo builds in", "build deps examples incremental target"),
    (
        "a device on Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

/// The crates that arena may add to a workspace later, and the one that `cargo arena` runs.
const OUR_CRATES: [&str; 8] = [
    "arena",
    "arena-problem",
    "fastio",
    "judge",
    "judge-compare",
    "sketch",
    "spec-protocol",
    "testkit",
];

/// Says why a new problem cannot have this name, if it cannot.
pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    check_spelling(name)?;
    let problems = workspace.problems()?;
    if let Some(problem) = problems.iter().find(|problem| is_same_crate(&problem.name, name)) {
        bail!("there is a problem `{}` already; pick another name", problem.name);
    }
    let lock = fs::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
    let is_used = dependencies_in(&lock).chain(OUR_CRATES).any(|other| is_same_crate(other, name))
        || workspace.root.join("crates").join(name).join("Cargo.toml").exists();
    ensure!(!is_used, "the workspace uses a crate named `{name}`; pick another name");
    Ok(())
}

/// The first of `name`, `name-2`, `name-3`… that a new problem can have.
pub fn first_free(workspace: &Workspace, name: &str) -> Result<String> {
    // If the problems cannot be listed, `check` fails for every name and the loop would never end.
    workspace.problems()?;
    let mut candidate = name.to_owned();
    let mut number = 1;
    while check(workspace, &candidate).is_err() {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    Ok(candidate)
}

/// The rules that are the same in every workspace.
fn check_spelling(name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(name.len() <= MAX_LENGTH, "a name may have at most {MAX_LENGTH} characters");
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_legal),
        "`{name}` is not a name: use a-z, 0-9, - and _, with a letter first, such as `{}`",
        slug::from_text(name),
    );
    for (what, names) in RESERVED {
        if names.split(' ').any(|reserved| is_same_crate(reserved, name)) {
            bail!("`{name}` is {what}; pick another name");
        }
    }
    Ok(())
}

/// To rustc, `a-b` and `a_b` are one name. Some file systems also ignore letter case.
fn is_same_crate(one: &str, other: &str) -> bool {
    let normalise = |name: &str| name.to_lowercase().replace('_', "-");
    normalise(one) == normalise(other)
}

/// The crates that some package in a Cargo.lock depends on.
///
/// The names of the packages would be wrong here: a deleted problem stays among them for a while,
/// but its name is free.
fn dependencies_in(lock: &str) -> impl Iterator<Item = &str> {
    lock.lines().filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_up_to_64_legal_characters() {
        for name in ["a", "two-sum", "abc300_c", "tests", "com10", &"a".repeat(64)] {
            assert!(check_spelling(name).is_ok(), "{name}");
        }
    }

    #[test]
    fn a_refused_name_is_told_why() {
        for (name, reason) in [
            ("Two Sum", "such as `two-sum`"),
            ("1697", "such as `problem-1697`"),
            ("../up", "such as `up`"),
            ("", "is not a name"),
            (&"a".repeat(65), "at most 64 characters"),
            ("match", "a Rust keyword"),
            ("proc_macro", "a library that comes with Rust"),
            ("deps", "a folder that Cargo builds in"),
            ("lpt1", "a device on Windows"),
        ] {
            let error = check_spelling(name).unwrap_err().to_string();
            assert!(error.contains(reason), "{name}: {error}");
        }
    }

    #[test]
    fn only_dependencies_in_the_lock_take_a_name() {
        let lock =
            "[[package]]\nname = \"gone\"\ndependencies = [\n \"fastio\",\n \"rand 0.8.5\",\n]";
        assert_eq!(dependencies_in(lock).collect::<Vec<_>>(), ["fastio", "rand"]);
    }
}
