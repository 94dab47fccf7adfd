//! Finds the cases in a folder.

use crate::{Error, cannot};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

/// An input, and the output expected for it if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The input's path within the folder, without `.in` and with `/` between its parts.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

/// All that a folder of cases holds.
#[derive(Debug, Default)]
pub struct Cases {
    /// In natural order.
    pub cases: Vec<Case>,
    /// Expected outputs that have no input.
    pub orphans: Vec<PathBuf>,
    /// What would be cases by another convention: `1.IN`, `input1.txt`, or Polygon's `01.a`.
    pub misnamed: Vec<PathBuf>,
}

/// Pairs each `NAME.in` under `folder` with `NAME.out` or else `NAME.ans`.
/// A folder that does not exist holds no cases.
pub fn find_cases(folder: &Path) -> Result<Cases, Error> {
    let mut found = Cases::default();
    if folder.exists() {
        found.search(folder, "", &[])?;
    }
    found.cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    found.orphans.sort();
    found.misnamed.sort();
    Ok(found)
}

impl Cases {
    fn search(&mut self, folder: &Path, prefix: &str, above: &[PathBuf]) -> Result<(), Error> {
        let real = folder.canonicalize().map_err(cannot("open", folder))?;
        if above.contains(&real) {
            return Ok(()); // A link that leads back up.
        }
        let above = [above, &[real]].concat();
        for entry in fs::read_dir(folder).map_err(cannot("list", folder))? {
            let path = entry.map_err(cannot("list", folder))?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with('.') {
                continue; // Such as the `._1.in` that an archive made on macOS holds.
            }
            if path.is_dir() {
                // ICPC packages keep inputs for their validators in these; they are not cases.
                if !["invalid_input", "invalid_answer", "invalid_output"]
                    .contains(&name.trim_end_matches('s'))
                {
                    self.search(&path, &format!("{prefix}{name}/"), &above)?;
                }
                continue;
            }
            let sibling = |extension| Some(path.with_extension(extension)).filter(|p| p.exists());
            match path.extension().and_then(OsStr::to_str) {
                Some("in") => self.cases.push(Case {
                    name: format!("{prefix}{}", name.strip_suffix(".in").unwrap_or(&name)),
                    expected: sibling("out").or_else(|| sibling("ans")),
                    input: path,
                }),
                Some("out" | "ans") if sibling("in").is_none() => self.orphans.push(path),
                Some("IN" | "a") => self.misnamed.push(path),
                Some("txt")
                    if matches!(
                        name.split(|c: char| !c.is_alphabetic()).next(),
                        Some("in" | "input")
                    ) =>
                {
                    self.misnamed.push(path);
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Orders runs of digits by their value, so that `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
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
