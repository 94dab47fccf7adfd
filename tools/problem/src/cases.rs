//! Finds the cases in a folder.

mod naming;

pub use self::naming::OUTPUT_EXTENSIONS;
use self::naming::{InputMatch, Naming};
use crate::error::{Error, cannot};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The folders in which an ICPC package keeps the tests of its own validators.
const NOT_CASES: [&str; 4] = ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];

/// An input, and the output expected for it if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The input's path within the folder, without `.in` or `.txt`, and with `/` between its parts.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// A second file that could be the expected output, such as a `.ans` beside a `.out`.
    #[serde(default, rename = "rival")]
    pub other_expected: Option<PathBuf>,
}

/// All that a folder of cases holds.
#[derive(Debug, Default)]
pub struct Cases {
    /// In natural order.
    pub cases: Vec<Case>,
    /// The files that are part of no case.
    pub unused: Vec<PathBuf>,
}

/// Pairs each input under `folder` with its expected output.
/// A folder that does not exist holds no cases.
pub fn find_cases(folder: &Path) -> Result<Cases, Error> {
    let mut files = Files::default();
    if folder.exists() {
        files.add_folder(folder, "", &[])?;
    }
    let mut cases = Vec::new();
    // Every case has its expected output by now, so none loses it to another case's second choice.
    for PairedCase { mut case, output_names } in pair_inputs(&mut files) {
        case.other_expected = files.take_first(&output_names);
        cases.push(case);
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(Cases { cases, unused: files.0.into_values().flatten().map(|file| file.path).collect() })
}

/// A case, with all the names that its expected output could have.
struct PairedCase {
    case: Case,
    output_names: Vec<String>,
}

/// Takes each input out of `files`, together with its expected output.
fn pair_inputs(files: &mut Files) -> Vec<PairedCase> {
    let mut file_names: Vec<_> = files.0.values().flatten().map(|file| file.name.clone()).collect();
    // `1.in` sorts before `1.in.txt`, and so it is the one that gets `1.out`.
    file_names.sort();
    let mut cases = BTreeMap::new();
    for naming in Naming::ALL {
        for file_name in &file_names {
            let Some(InputMatch { case_name, output_names }) = naming.match_input(file_name) else {
                continue;
            };
            // Only a `.in` file is taken for an input when it has no output.
            if naming != Naming::Extension && !output_names.iter().any(|name| files.has(name)) {
                continue;
            }
            let Some(input) = files.take_exactly(file_name) else { continue };
            let name = if cases.contains_key(&case_name) { file_name.clone() } else { case_name };
            let expected = files.take_first(&output_names);
            let case = Case { name: name.clone(), input, expected, other_expected: None };
            cases.insert(name, PairedCase { case, output_names });
        }
    }
    cases.into_values().collect()
}

/// The files that no case has taken yet, grouped by their names in lower case.
#[derive(Default)]
struct Files(BTreeMap<String, Vec<File>>);

struct File {
    /// Its path within the folder, with `/` between the parts.
    name: String,
    path: PathBuf,
}

impl Files {
    /// Adds the files in `folder` and its subfolders, with `prefix` before each name. `ancestors`
    /// holds the real paths of the folders that we have come through.
    fn add_folder(
        &mut self,
        folder: &Path,
        prefix: &str,
        ancestors: &[PathBuf],
    ) -> Result<(), Error> {
        let real = folder.canonicalize().map_err(cannot("open", folder))?;
        if ancestors.contains(&real) {
            // This is a link to a folder above it. Following it would never end.
            return Ok(());
        }
        let ancestors = [ancestors, &[real]].concat();
        for entry in fs::read_dir(folder).map_err(cannot("list", folder))? {
            let path = entry.map_err(cannot("list", folder))?.path();
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = format!("{prefix}{file_name}");
            // Hidden files are not cases. For example, an archive made on macOS holds `._1.in`.
            if file_name.starts_with('.') || NOT_CASES.contains(&file_name.trim_end_matches('s')) {
                continue;
            }
            if path.is_dir() {
                self.add_folder(&path, &(name + "/"), &ancestors)?;
            } else {
                self.0.entry(name.to_lowercase()).or_default().push(File { name, path });
            }
        }
        Ok(())
    }

    /// Whether there is a file with this name, in any letter case.
    fn has(&self, name: &str) -> bool {
        self.0.get(&name.to_lowercase()).is_some_and(|group| !group.is_empty())
    }

    /// Takes the file that has this name in this very letter case.
    fn take_exactly(&mut self, name: &str) -> Option<PathBuf> {
        let group = self.0.get_mut(&name.to_lowercase())?;
        let index = group.iter().position(|file| file.name == name)?;
        Some(group.remove(index).path)
    }

    /// Takes the first of `names` that there is a file for, in any letter case. If several files
    /// differ only in letter case, the exact match is preferred.
    fn take_first(&mut self, names: &[String]) -> Option<PathBuf> {
        let name = names.iter().find(|name| self.has(name))?;
        if let Some(path) = self.take_exactly(name) {
            return Some(path);
        }
        Some(self.0.get_mut(&name.to_lowercase())?.pop()?.path)
    }
}

/// Orders runs of digits by their value, so that `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    /// Cuts a name into digits and other text. A number with more digits is larger, so each run
    /// comes with its length. Other text sorts after every number.
    fn runs(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
            if run[0].is_ascii_digit() {
                let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
                (run.len() - zeros, &run[zeros..])
            } else {
                (usize::MAX, run)
            }
        })
    }
    runs(a).cmp(runs(b)).then_with(|| a.cmp(b))
}
