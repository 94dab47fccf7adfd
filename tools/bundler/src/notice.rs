//! The comment above a library: where it comes from, and what its licence demands.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;

use crate::cargo::folder_of;
use crate::syntax::{Kind, Token, Tokens};

/// Licences that ask for no notice.
const UNCONDITIONAL: [&str; 5] = ["MIT-0", "CC0-1.0", "Unlicense", "0BSD", "WTFPL"];
/// A longer text, such as Apache's or the GPL, is meant to be cited and would not fit a judge.
const MAX_LICENCE_BYTES: usize = 4096;
/// A shorter paragraph, such as a line of copyright, is repeated and not cited.
const MIN_CITED_BYTES: usize = 120;

#[derive(Clone)]
pub struct Notice {
    pub package: String,
    name: String,
    title: String,
    texts: Vec<String>,
}

impl Notice {
    /// `tree` must still have its comments.
    pub fn of(package: &Package, tree: &[Token]) -> Self {
        let licence = package.license.as_deref();
        let name = format!("{} {}", package.name, package.version);
        let title = [Some(&*name), licence, package.repository.as_deref()];
        let title = title.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let choices = licence.unwrap_or_default().replace('/', " OR ");
        let choices: Vec<_> = choices.split(" OR ").map(str::trim).collect();
        let is_choice = !licence.is_some_and(|terms| terms.contains(" AND "));
        if is_choice && choices.iter().any(|choice| UNCONDITIONAL.contains(choice)) {
            return Self { package: package.name.to_string(), name, title, texts: Vec::new() };
        }

        let mut files = licence_files(package);
        // Of a choice of licences, one is enough, and MIT is the shortest.
        let is_mit = |file: &PathBuf| file_name(file).contains("MIT");
        if is_choice && files.iter().any(is_mit) {
            files.retain(is_mit);
        }
        let mut texts = copyright_comments(tree);
        let read = files.iter().filter_map(|file| fs::read_to_string(file).ok());
        let licences: Vec<_> = read.map(|text| abridge(&text.replace('\r', ""))).collect();
        if licences.is_empty() && licence.is_some() {
            let authors = package.authors.join(", ");
            let credit = if authors.is_empty() { authors } else { format!("By {authors}. ") };
            texts.push(format!("{credit}Licence terms: https://spdx.org/licenses/"));
        }
        texts.extend(licences);
        Self { package: package.name.to_string(), name, title, texts }
    }

    /// The comment's lines. `printed` has the words of each paragraph so far, and the library that
    /// it came with.
    pub fn comment<'a>(&'a self, printed: &mut BTreeMap<Vec<&'a str>, &'a str>) -> String {
        let mut parts = vec![self.title.clone()];
        for paragraph in self.texts.iter().flat_map(|text| text.split("\n\n")) {
            let first =
                *printed.entry(paragraph.split_whitespace().collect()).or_insert(&self.name);
            parts.push(if first == self.name || paragraph.len() < MIN_CITED_BYTES {
                paragraph.to_owned()
            } else {
                format!("Under the same notice as {first}, above.")
            });
        }
        parts.dedup();
        let comment = parts.join("\n");
        let lines = comment.lines().map(str::trim_end);
        lines.flat_map(|line| ["//", if line.is_empty() { "" } else { " " }, line, "\n"]).collect()
    }
}

/// The text of a licence or, if it is a long one, its heading.
fn abridge(text: &str) -> String {
    let text = text.trim();
    match text.split_once("\n\n") {
        Some((heading, _)) if text.len() > MAX_LICENCE_BYTES => {
            heading.lines().map(str::trim).collect::<Vec<_>>().join("\n")
        }
        _ => text.to_owned(),
    }
}

/// The package's own licence files or, if it names a licence, those of the repository around it.
fn licence_files(package: &Package) -> Vec<PathBuf> {
    let home = folder_of(&package.manifest_path);
    if let Some(file) = &package.license_file {
        return vec![home.join(file)];
    }
    let is_top = |folder: &Path| folder.join(".git").exists();
    let is_unpacked = home.join("Cargo.toml.orig").exists();
    let top = home.ancestors().position(is_top);
    let reach = top.filter(|_| package.license.is_some() && !is_unpacked).unwrap_or(0);
    let found = home.ancestors().take(reach + 1).map(|folder| {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let starts = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
        let is_licence =
            |file: &PathBuf| starts.iter().any(|start| file_name(file).starts_with(start));
        files.filter(is_licence).collect::<Vec<_>>()
    });
    let mut files = found.into_iter().find(|files| !files.is_empty()).unwrap_or_default();
    files.sort();
    files
}

fn file_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

/// The comments that claim a copyright, each once, without their slashes.
fn copyright_comments(tree: &[Token]) -> Vec<String> {
    const SIGNS: [&str; 3] = ["copyright", "©", "spdx-"];
    let has_sign = |text: &String| SIGNS.iter().any(|sign| text.to_lowercase().contains(sign));
    // Docs are prose, which may use the word without claiming anything.
    let is_claim = |line: &str| SIGNS.iter().any(|sign| line.to_lowercase().starts_with(sign));
    let mut found = Vec::new();
    tree.each_list(&mut |list| {
        let comments = list.iter().filter(|token| token.gap.contains('/'));
        let comments =
            comments.flat_map(|token| token.gap.split("\n\n")).map(bare).filter(has_sign);
        let docs = list.iter().filter(|token| token.kind == Kind::Doc).map(|doc| bare(&doc.text));
        for text in comments.chain(docs.filter(|doc| doc.lines().any(is_claim))) {
            if !found.contains(&text) {
                found.push(text);
            }
        }
    });
    found
}

/// A comment without its slashes and stars.
fn bare(comment: &str) -> String {
    let lines = comment.trim().trim_end_matches("*/").lines();
    lines
        .map(|line| line.trim().trim_start_matches(['/', '*', '!']).trim())
        .collect::<Vec<_>>()
        .join("\n")
}
