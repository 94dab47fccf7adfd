//! The ways in which people and judges name an input and its expected output.

use std::iter;

/// Words for an input, each with the words for its output.
const WORDS: [(&str, &[&str]); 3] = [
    ("inputs", &["outputs", "answers"]),
    ("input", &["output", "answer", "expected"]),
    ("in", &["out", "ans"]),
];
/// The extensions of an expected output, the preferred one first.
pub const OUTPUT_EXTENSIONS: [&str; 4] = [".out", ".ans", ".a", ".sol"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// `1.in` with `1.out`, or Notepad's `1.in.txt`.
    Extension,
    /// `input1.txt` with `output1.txt`, or `main_input0.txt` with `main_output0.txt`.
    Word,
    /// `in/01.txt` with `out/01.txt`.
    Folder,
    /// `01` with `01.a`, as in a package from Polygon.
    Polygon,
}

/// What a naming makes of the path of an input.
pub struct InputMatch {
    pub case_name: String,
    /// The paths that the expected output may have, the preferred one first.
    pub output_names: Vec<String>,
}

impl Naming {
    /// The most reliable naming comes first.
    pub const ALL: [Self; 4] = [Self::Extension, Self::Word, Self::Folder, Self::Polygon];

    /// Returns `None` if `path` cannot be an input by this naming.
    pub fn match_input(self, path: &str) -> Option<InputMatch> {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let without_txt = strip_suffix_in_any_case(file, ".txt").unwrap_or(file);
        let stem = match self {
            Self::Extension => strip_suffix_in_any_case(without_txt, ".in")?,
            Self::Word | Self::Folder => without_txt,
            Self::Polygon => file,
        };
        let output_files = self.output_files(stem)?;
        let mut folders = output_folders(folder);
        if self != Self::Folder {
            folders.insert(0, folder.to_owned());
        }
        // An output is more likely to end in `.txt` if its input does.
        let endings = if without_txt == file { ["", ".txt"] } else { [".txt", ""] };
        let mut output_names = Vec::new();
        for folder in &folders {
            for ending in endings {
                for output in &output_files {
                    output_names.push(format!("{folder}{output}{ending}"));
                }
            }
        }
        Some(InputMatch { case_name: format!("{folder}{stem}"), output_names })
    }

    /// The names that the output's file may have, without a folder or `.txt`.
    fn output_files(self, stem: &str) -> Option<Vec<String>> {
        let with_extensions =
            OUTPUT_EXTENSIONS.iter().map(|extension| format!("{stem}{extension}"));
        match self {
            Self::Extension => Some(with_extensions.collect()),
            Self::Word => with_output_words(stem),
            Self::Folder => Some(iter::once(stem.to_owned()).chain(with_extensions).collect()),
            Self::Polygon => Some(vec![format!("{stem}.a")]),
        }
    }
}

/// The folders that may hold the outputs for a folder of inputs, such as `data/out/` for
/// `data/in/`. There are none if no part of the path is a word for an input.
fn output_folders(folder: &str) -> Vec<String> {
    let parts: Vec<_> = folder.split('/').collect();
    for (index, part) in parts.iter().enumerate().rev() {
        if let Some((_, outputs)) = WORDS.iter().find(|(word, _)| part.eq_ignore_ascii_case(word)) {
            let replaced = |output| [&parts[..index], &[output], &parts[index + 1..]].concat();
            return outputs.iter().map(|&output| replaced(output).join("/")).collect();
        }
    }
    Vec::new()
}

/// The name with each word for an output in place of its word for an input, if it has one.
fn with_output_words(name: &str) -> Option<Vec<String>> {
    let lower = name.to_ascii_lowercase();
    for (word, outputs) in WORDS {
        let Some(start) = lower.rfind(word) else { continue };
        let before = &name[..start];
        let after = &name[start + word.len()..];
        // `in` is too short to count as part of a longer word, such as `main`.
        let touches_a_letter =
            before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic);
        if word == "in" && touches_a_letter {
            continue;
        }
        return Some(outputs.iter().map(|output| format!("{before}{output}{after}")).collect());
    }
    None
}

fn strip_suffix_in_any_case<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    if end.eq_ignore_ascii_case(suffix) { Some(stem) } else { None }
}
