//! What a problem may be called.

use crate::judges::slug;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::fs;

const MAX_LENGTH: usize = 64;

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

/// What a spec or a drawing may bring into any workspace later, and what `cargo arena` runs.
const OUR_CRATES: [&str; 7] =
    ["arena", "fastio", "judge", "judge-compare", "sketch", "spec-protocol", "testkit"];

/// Says why a new problem cannot have this name, if it cannot.
pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(name.len() <= MAX_LENGTH, "a name may have at most {MAX_LENGTH} characters");
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_legal),
        "`{name}` is not a name: use a-z, 0-9, - and _, with a letter first, such as `{}`",
        slug::from_text(name),
    );
    // To rustc, `a-b` and `a_b` are one name.
    let is_same = |other: &str| other.to_lowercase().replace('_', "-") == name.replace('_', "-");
    if let Some((what, _)) = RESERVED.iter().find(|(_, names)| names.split(' ').any(is_same)) {
        bail!("`{name}` is {what}; pick another name");
    }
    if let Some(problem) = workspace.problems()?.iter().find(|problem| is_same(&problem.name)) {
        bail!("there is a problem `{}` already; pick another name", problem.name);
    }
    let lock = fs::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
    // A problem that was deleted stays in the lock for a while, but nothing depends on it.
    let mut dependencies =
        lock.lines().filter_map(|line| line.strip_prefix(" \"")?.split([' ', '"']).next());
    let is_used = dependencies.any(is_same)
        || workspace.root.join("crates").join(name).join("Cargo.toml").exists()
        || OUR_CRATES.into_iter().any(is_same);
    ensure!(!is_used, "the workspace uses a crate named `{name}`; pick another name");
    Ok(())
}

/// The first of `name`, `name-2`, `name-3`… that a new problem can have.
pub fn first_free(workspace: &Workspace, name: &str) -> Result<String> {
    // Otherwise a folder that cannot be listed would make every name look taken.
    workspace.problems()?;
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while check(workspace, &candidate).is_err() {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    Ok(candidate)
}
