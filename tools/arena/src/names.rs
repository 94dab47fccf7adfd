//! What a problem may be called.

use crate::address::Address;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::fs;

const MAX_LENGTH: usize = 64;
/// A made-up name leaves room for a suffix, and for the rest of a line.
const SHORT_LENGTH: usize = 40;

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

/// Words in an address that tell no problem from another.
const FILLER: &str = "problem problems problemset task tasks contest contests view show index \
                      description statement challenges practice page php html htm jsp aspx en \
                      viewproblem2";

/// Says why a new problem cannot have this name, if it cannot.
pub fn check(workspace: &Workspace, name: &str) -> Result<()> {
    let is_legal = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(name.len() <= MAX_LENGTH, "a name may have at most {MAX_LENGTH} characters");
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase()) && name.chars().all(is_legal),
        "`{name}` is not a name: use a-z, 0-9, - and _, with a letter first, such as `{}`",
        from_text(name),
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
        || workspace.root.join("crates").join(name).join("Cargo.toml").exists();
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

/// The `B` of "B. Spreadsheets", which numbers a problem where its URL does not.
pub fn label(title: &str) -> Option<&str> {
    let (label, _) = title.split_once(". ")?;
    (matches!(label.len(), 1..=2) && label.chars().all(|c| c.is_ascii_alphanumeric()))
        .then_some(label)
}

/// A short name of legal characters, from any text.
pub fn from_text(text: &str) -> String {
    let mut name = words(text).collect::<Vec<_>>().join("-");
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
        name.insert_str(0, "problem-");
    }
    name.truncate(SHORT_LENGTH);
    name.trim_end_matches('-').to_owned()
}

/// For a page of no known shape: the site, then the last few telling parts of the address.
pub fn from_address(address: &Address) -> String {
    let mut labels = address.host.rsplit('.').skip(1);
    let site = labels.find(|label| !matches!(*label, "co" | "com" | "ac" | "edu" | "org" | "net"));
    let parts = address.segments.iter().chain(address.query.values());
    let telling = |part: &String| {
        // A percent-encoded word would only give noise.
        let is_filler = words(part).all(|word| FILLER.split(' ').any(|filler| filler == word));
        (!is_filler && !part.contains('%')).then(|| part.clone())
    };
    let parts: Vec<_> = parts.filter_map(telling).collect();
    let last = parts[parts.len().saturating_sub(2)..].join("-");
    from_text(&format!("{}-{last}", site.unwrap_or(&address.host)))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase)
}
