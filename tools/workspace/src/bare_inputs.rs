//! Finds inputs that have neither an answer nor the extension `.in`, such as a heuristic contest's
//! `in/0000.txt`.

use crate::layout::Problem;
use problem::{Case, Cases, read_text};
use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const OUTPUT_FOLDERS: [&str; 3] = ["out", "output", "outputs"];

/// Those among the unused files in `testdata/`, and those that came with the contest's tools.
pub fn find(problem: &Problem, found: &Cases) -> Vec<Case> {
    let unused = found.unused.iter().filter_map(|file| case_of(file, &problem.testdata));
    let mut cases: Vec<_> = unused.collect();

    // The user may have copied the tools' inputs to `testdata/`.
    let mut by_file_name: HashMap<_, Vec<_>> = HashMap::new();
    for case in found.cases.iter().chain(&cases) {
        by_file_name
            .entry(case.input.file_name().map(OsStr::to_owned))
            .or_default()
            .push(case.input.clone());
    }
    let is_copied = |file: &PathBuf| {
        let mut namesakes =
            by_file_name.get(&file.file_name().map(OsStr::to_owned)).into_iter().flatten();
        namesakes.any(|namesake| read_text(namesake).ok() == read_text(file).ok())
    };
    for tools in entries(&problem.folder) {
        let inputs = entries(&tools.join("in")).filter(|file| file.is_file() && !is_copied(file));
        cases.extend(inputs.filter_map(|file| case_of(&file, &problem.folder)));
    }
    cases
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A file is an input if it is in a folder of inputs, or if its name is a number.
fn case_of(file: &Path, root: &Path) -> Option<Case> {
    let path = file.strip_prefix(root).ok()?;
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let (file_name, folders) = parts.split_last()?;
    let is_in = |names: [&str; 3]| folders.iter().any(|it| names.contains(&&*it.to_lowercase()));
    let is_number = file_name.trim_end_matches(".txt").bytes().all(|byte| byte.is_ascii_digit());
    if file_name.starts_with('.') || is_in(OUTPUT_FOLDERS) || !(is_in(INPUT_FOLDERS) || is_number) {
        return None;
    }
    let name = parts.join("/").trim_end_matches(".txt").into();
    Some(Case { name, input: file.into(), ..Case::default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_is_in_a_folder_of_inputs_or_is_named_by_a_number() {
        for (file, expected) in [
            ("in/0000.txt", Some("in/0000")),
            ("large/IN/a", Some("large/IN/a")),
            ("0007.txt", Some("0007")),
            ("out/0000.txt", None),
            ("in/.hidden", None),
            ("seeds.txt", None),
            ("1.out", None),
        ] {
            let case = case_of(&Path::new("root").join(file), Path::new("root"));
            assert_eq!(case.map(|case| case.name).as_deref(), expected, "{file}");
        }
    }
}
