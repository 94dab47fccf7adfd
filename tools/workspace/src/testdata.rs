//! Finds a problem's cases, and adds new ones. No file that exists is ever changed.

use crate::layout::Problem;
use crate::missing::Missing;
use crate::{bare_inputs, display, files};
use anyhow::{Context, Result, bail, ensure};
use problem::{Case, Cases, Comparison};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

pub fn find(problem: &Problem) -> Result<Cases> {
    let mut found = problem::find_cases(&problem.testdata)?;
    let bare = bare_inputs::find(problem, &found);
    if !bare.is_empty() && problem.settings().is_ok_and(|settings| settings.needs_no_answers()) {
        let inputs: HashSet<_> = bare.iter().map(|case| &case.input).collect();
        found.unused.retain(|file| !inputs.contains(file));
        found.cases.extend(bare);
        found.cases.sort_by(|a, b| problem::natural_order(&a.name, &b.name));
    }
    Ok(found)
}

/// The cases in the folder that `--case` names, by its name or by its path. A case of that name wins.
pub fn in_folder(cases: &[Case], name: &str) -> Vec<Case> {
    if name.is_empty() || cases.iter().any(|case| case.name == name) {
        return Vec::new();
    }
    let path = fs::canonicalize(name).ok().filter(|path| path.is_dir());
    let is_inside = |case: &&Case| {
        let mut folders = Path::new(&case.name).ancestors().skip(1);
        folders.any(|folder| folder.ends_with(name))
            || path.as_ref().is_some_and(|path| {
                case.input.canonicalize().is_ok_and(|input| input.starts_with(path))
            })
    };
    cases.iter().filter(is_inside).cloned().collect()
}

/// The case that `--case` names: one of the saved `cases`, or else any input file.
pub fn named(problem: &Problem, cases: &[Case], name: &str) -> Result<Case> {
    if look_up_exactly(cases, name).is_none() && Path::new(name).is_file() {
        return Ok(case_of_file(Path::new(name)));
    }
    named_among_saved(problem, cases, name)
}

/// The case of an input that may lie anywhere. A `.out` or `.ans` beside it is its answer.
pub fn case_of_file(input: &Path) -> Case {
    let beside = problem::OUTPUT_EXTENSIONS
        .map(|extension| input.with_extension(extension.trim_start_matches('.')));
    let mut answers = beside.into_iter().filter(|file| file != input && file.is_file());
    Case {
        // Files in the problem's cache are named after a case, so its name must not be a path.
        name: input.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        input: input.to_owned(),
        expected: answers.next(),
        other_expected: answers.next(),
    }
}

/// Like [`named`], but a file that is not among the `cases` is an error.
pub fn named_among_saved(problem: &Problem, cases: &[Case], name: &str) -> Result<Case> {
    let Some(case) = look_up(cases, name) else {
        ensure!(
            !Path::new(name).is_file(),
            "`{name}` is no case of {}; to use it as an input, name only that problem",
            problem.name
        );
        let names = cases.iter().map(|case| case.name.as_str());
        bail!("{} has no case `{name}`{}", problem.name, display::nearest(name, names));
    };
    Ok(case.clone())
}

/// Tries `name` as a case's name, as the path of its input, and as the end of either.
fn look_up<'a>(cases: &'a [Case], name: &str) -> Option<&'a Case> {
    if let Some(case) = look_up_exactly(cases, name) {
        return Some(case);
    }
    let ends_so =
        |case: &&Case| case.input.ends_with(name) || Path::new(&case.name).ends_with(name);
    match cases.iter().filter(ends_so).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        _ => None,
    }
}

fn look_up_exactly<'a>(cases: &'a [Case], name: &str) -> Option<&'a Case> {
    for wanted in [name, name.strip_suffix(".in").unwrap_or(name)] {
        if let Some(case) = cases.iter().find(|case| case.name == wanted) {
            return Some(case);
        }
    }
    // A shell completes a name as a path.
    let file = fs::canonicalize(name).ok()?;
    cases.iter().find(|case| case.input.canonicalize().is_ok_and(|input| input == file))
}

/// The case that `--case` names, or else the first sample, or else the first case.
pub fn named_or_first(problem: &Problem, cases: &[Case], name: Option<&str>) -> Result<Case> {
    if let Some(name) = name {
        return named(problem, cases, name);
    }
    let first = cases.iter().find(|case| case.name.contains("sample")).or(cases.first());
    first.cloned().with_context(|| no_cases(problem))
}

/// The error for a problem that has no cases.
pub fn no_cases(problem: &Problem) -> Missing {
    Missing::Cases {
        name: problem.name.clone(),
        alias: problem.alias.clone(),
        testdata: problem.testdata.clone(),
        has_bare_inputs: find(problem).is_ok_and(|it| !bare_inputs::find(problem, &it).is_empty()),
    }
}

/// The cases that have this input already, whatever its line ends.
pub fn with_input(problem: &Problem, input: &[u8]) -> Result<Vec<Case>> {
    let mut cases = find(problem)?.cases;
    cases.retain(|case| has_text(&case.input, input));
    Ok(cases)
}

/// Whether the file has this text, apart from line ends and blanks at the ends of lines.
fn has_text(path: &Path, text: &[u8]) -> bool {
    problem::read_text(path)
        .is_ok_and(|saved| Comparison::default().difference(&saved, text).is_none())
}

/// A case that [`save_once`] made or found.
pub struct Saved {
    pub name: String,
    /// Whether any file was written.
    pub is_new: bool,
    /// A case that has the same input, but expects another output.
    pub conflicting_case: Option<String>,
}

/// Saves a case under the first free name `STEM-N`, unless the problem has the same case already.
/// If a case has this input and no expected output, only the output is saved, for that case.
pub fn save_once(
    problem: &Problem,
    stem: &str,
    input: &[u8],
    expected: Option<&[u8]>,
) -> Result<Saved> {
    save_among(&with_input(problem, input)?, problem, stem, input, expected)
}

/// Saves a judge's sample, and returns whether it did. If the problem has an expected output for
/// that input already, nothing is saved, because the user may have corrected that output.
pub fn save_sample(problem: &Problem, input: &[u8], expected: &[u8]) -> Result<bool> {
    let same_input = with_input(problem, input)?;
    let is_missing = same_input.iter().all(|case| case.expected.is_none());
    if is_missing {
        save_among(&same_input, problem, "sample", input, Some(expected))?;
    }
    Ok(is_missing)
}

/// [`save_once`], given the cases that have this input.
fn save_among(
    same_input: &[Case],
    problem: &Problem,
    stem: &str,
    input: &[u8],
    expected: Option<&[u8]>,
) -> Result<Saved> {
    let is_same = |case: &&Case| match (expected, &case.expected) {
        (Some(text), Some(file)) => has_text(file, text),
        (Some(_), None) => false,
        (None, _) => true,
    };
    if let Some(case) = same_input.iter().find(is_same) {
        return Ok(Saved { name: case.name.clone(), is_new: false, conflicting_case: None });
    }
    if let Some(expected) = expected
        && let Some(case) = same_input.iter().find(|case| case.expected.is_none())
    {
        files::create(&place_for_expected(problem, case), expected)?;
        return Ok(Saved { name: case.name.clone(), is_new: true, conflicting_case: None });
    }
    let mut number = 1;
    while is_taken(problem, &format!("{stem}-{number}")) {
        number += 1;
    }
    let name = format!("{stem}-{number}");
    save_as(problem, &name, input, expected)?;
    Ok(Saved {
        name,
        is_new: true,
        conflicting_case: same_input.first().map(|case| case.name.clone()),
    })
}

/// Where the expected output belongs for a case that has none.
pub fn place_for_expected(problem: &Problem, case: &Case) -> PathBuf {
    if case.input.starts_with(&problem.testdata) {
        problem.testdata.join(format!("{}.out", case.name))
    } else {
        case.input.with_extension("out")
    }
}

/// Whether the problem has an input or an output with this name, in any letter case.
pub fn is_taken(problem: &Problem, name: &str) -> bool {
    let Ok(entries) = fs::read_dir(&problem.testdata) else { return false };
    entries.flatten().any(|entry| is_file_of_case(&entry.file_name().to_string_lossy(), name))
}

fn is_file_of_case(file_name: &str, case_name: &str) -> bool {
    let file_name = file_name.to_lowercase();
    let Some(extensions) = file_name.strip_prefix(&case_name.to_lowercase()) else { return false };
    let extension = extensions.trim_end_matches(".txt");
    extension == ".in" || problem::OUTPUT_EXTENSIONS.contains(&extension)
}

/// Saves `NAME.in`, and `NAME.out` if there is an expected output. Fails if such a file exists.
pub fn save_as(problem: &Problem, name: &str, input: &[u8], expected: Option<&[u8]>) -> Result<()> {
    // The input is written last. A case exists as soon as its input does, and must be whole then.
    if let Some(expected) = expected {
        files::create(&problem.testdata.join(format!("{name}.out")), expected)?;
    }
    files::create(&problem.testdata.join(format!("{name}.in")), input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_is_found_by_its_name_or_by_an_end_that_no_other_has() {
        let cases = ["1", "easy/1", "easy/2", "hard/2", "hard/3"].map(|name| Case {
            name: name.into(),
            input: format!("testdata/p/{name}.in").into(),
            ..Case::default()
        });
        for (query, expected) in [
            ("1", Some("1")),
            ("easy/2.in", Some("easy/2")),
            ("3", Some("hard/3")),
            ("p/hard/2.in", Some("hard/2")),
            ("2", None),
            ("ard/3", None),
        ] {
            assert_eq!(look_up(&cases, query).map(|case| case.name.as_str()), expected, "{query}");
        }
    }

    #[test]
    fn a_name_is_taken_by_any_input_or_output() {
        for file in ["big.in", "BIG.OUT", "big.ans", "big.in.txt"] {
            assert!(is_file_of_case(file, "Big"), "{file}");
        }
        for file in ["big", "big.md", "big.txt", "big-2.in"] {
            assert!(!is_file_of_case(file, "Big"), "{file}");
        }
    }
}
