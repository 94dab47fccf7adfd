//! The comment above a library: where the library comes from, and what its licence demands.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;

use crate::cargo::folder_of;
use crate::syntax::{Token, TokenKind, TokenSlice};

/// Licences that do not require a notice.
const NO_NOTICE_LICENCES: [&str; 5] = ["MIT-0", "CC0-1.0", "Unlicense", "0BSD", "WTFPL"];
const LICENCE_FILE_PREFIXES: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];
const COPYRIGHT_MARKS: [&str; 3] = ["copyright", "©", "spdx-"];
/// A longer licence, such as Apache's or the GPL, is only named. It is meant to be cited, and its
/// text would not fit in a submission.
const MAX_LICENCE_BYTES: usize = 4096;
/// A shorter paragraph, such as a copyright line, is repeated rather than referred to.
const MIN_SHARED_PARAGRAPH_BYTES: usize = 120;

#[derive(Clone)]
pub struct Notice {
    pub package: String,
    name_and_version: String,
    /// The first line: the name, the version, the licence and the repository.
    title: String,
    /// The copyright comments and licence texts that must be reproduced.
    texts: Vec<String>,
}

/// For the words of each paragraph that has been printed, the first library that had it.
pub type PrintedParagraphs<'a> = BTreeMap<Vec<&'a str>, &'a str>;

impl Notice {
    /// `tree` must still have its comments.
    pub fn new(package: &Package, tree: &[Token]) -> Self {
        let name_and_version = format!("{} {}", package.name, package.version);
        let mut title = name_and_version.clone();
        for detail in [&package.license, &package.repository].into_iter().flatten() {
            title += ", ";
            title += detail;
        }
        let texts = required_texts(package, tree);
        Self { package: package.name.to_string(), name_and_version, title, texts }
    }

    /// The notice as `//` comments. A long paragraph that an earlier library has `printed` is
    /// replaced by a reference to that library.
    pub fn to_comment<'a>(&'a self, printed: &mut PrintedParagraphs<'a>) -> String {
        let mut paragraphs = vec![self.title.clone()];
        for paragraph in self.texts.iter().flat_map(|text| text.split("\n\n")) {
            let words = paragraph.split_whitespace().collect();
            let first = *printed.entry(words).or_insert(&self.name_and_version);
            if first == self.name_and_version || paragraph.len() < MIN_SHARED_PARAGRAPH_BYTES {
                paragraphs.push(paragraph.to_owned());
            } else {
                paragraphs.push(format!("Under the same notice as {first}, above."));
            }
        }
        paragraphs.dedup();
        let mut comment = String::new();
        for line in paragraphs.join("\n").lines() {
            comment += format!("// {line}").trim_end();
            comment.push('\n');
        }
        comment
    }
}

fn required_texts(package: &Package, tree: &[Token]) -> Vec<String> {
    let terms = package.license.as_deref().unwrap_or_default();
    let one_licence_is_enough = !terms.contains(" AND ");
    let mut choices = terms.split('/').flat_map(|terms| terms.split(" OR ")).map(str::trim);
    if one_licence_is_enough && choices.any(|choice| NO_NOTICE_LICENCES.contains(&choice)) {
        return Vec::new();
    }

    let mut files = licence_files(package);
    // Of the usual choices, MIT has the shortest text.
    let is_mit = |file: &PathBuf| uppercase_name(file).contains("MIT");
    if one_licence_is_enough && files.iter().any(is_mit) {
        files.retain(is_mit);
    }
    let contents = files.iter().filter_map(|file| fs::read_to_string(file).ok());
    let licences: Vec<_> = contents.map(|text| abridge(&text.replace('\r', ""))).collect();

    let mut texts = copyright_comments(tree);
    if licences.is_empty() && package.license.is_some() {
        let authors = package.authors.join(", ");
        let credit = if authors.is_empty() { String::new() } else { format!("By {authors}. ") };
        texts.push(format!("{credit}Licence terms: https://spdx.org/licenses/"));
    }
    texts.extend(licences);
    texts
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

/// The package's own licence files. If it has none but names a licence, the nearest such files in
/// the git repository around it.
fn licence_files(package: &Package) -> Vec<PathBuf> {
    let root = folder_of(&package.manifest_path);
    if let Some(file) = &package.license_file {
        return vec![root.join(file)];
    }
    // A repository around a package that Cargo has unpacked belongs to someone else.
    let is_from_registry = root.join("Cargo.toml.orig").exists();
    let levels_up = if package.license.is_some() && !is_from_registry {
        root.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0)
    } else {
        0
    };
    let mut candidates = root.ancestors().take(levels_up + 1).map(licence_files_in);
    candidates.find(|files| !files.is_empty()).unwrap_or_default()
}

fn licence_files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| {
        let name = uppercase_name(file);
        LICENCE_FILE_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    });
    files.sort();
    files
}

fn uppercase_name(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

/// The comments that claim a copyright, once each, without their comment markers.
fn copyright_comments(tree: &[Token]) -> Vec<String> {
    let mut found = Vec::new();
    let mut add = |text: String| {
        if !found.contains(&text) {
            found.push(text);
        }
    };
    for list in tree.nested_lists() {
        for token in list.iter().filter(|token| token.trivia.contains('/')) {
            for comment in token.trivia.split("\n\n").map(strip_comment_markers) {
                if COPYRIGHT_MARKS.iter().any(|mark| comment.to_lowercase().contains(mark)) {
                    add(comment);
                }
            }
        }
        // Docs may mention copyright without claiming it, so there the mark must start a line.
        for token in list.iter().filter(|token| token.kind == TokenKind::DocComment) {
            let doc = strip_comment_markers(&token.text);
            if doc.lines().any(starts_with_copyright_mark) {
                add(doc);
            }
        }
    }
    found
}

fn starts_with_copyright_mark(line: &str) -> bool {
    COPYRIGHT_MARKS.iter().any(|mark| line.to_lowercase().starts_with(mark))
}

fn strip_comment_markers(comment: &str) -> String {
    let lines = comment.trim().trim_end_matches("*/").lines();
    let lines = lines.map(|line| line.trim().trim_start_matches(['/', '*', '!']).trim());
    lines.collect::<Vec<_>>().join("\n")
}
