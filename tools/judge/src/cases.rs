//! Finds the cases in a folder.

mod naming;

use self::naming::Naming;
pub use self::naming::OUTPUT_EXTENSIONS;
use crate::{Error, cannot};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Where an ICPC package keeps what it tests its own validators with.
const NOT_CASES: [&str; 4] = ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];

/// An input, and the output expected for it if there is one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// The input's path within the folder, without `.in` or `.txt`, and with `/` between its parts.
    pub name: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
    /// A second file that could be the expected output, such as a `.ans` beside a `.out`.
    #[serde(default)]
    pub rival: Option<PathBuf>,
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
        files.search(folder, "", &[])?;
    }
    let mut inputs: Vec<_> = files.0.values().flatten().map(|file| file.name.clone()).collect();
    // `1.in` comes before `1.in.txt`, and so gets `1.out`.
    inputs.sort();
    let mut found: BTreeMap<String, (Case, Vec<String>)> = BTreeMap::new();
    for naming in Naming::ALL {
        for input in &inputs {
            let Some((name, outputs)) = naming.read(input) else { continue };
            let is_paired = outputs.iter().any(|output| files.has(output));
            if (is_paired || naming == Naming::Extension)
                && let Some(file) = files.take_exactly(input)
            {
                let name = if found.contains_key(&name) { input.clone() } else { name };
                let expected = files.take_first(&outputs);
                found.insert(
                    name.clone(),
                    (Case { name, input: file, expected, rival: None }, outputs),
                );
            }
        }
    }
    let with_rival =
        |(case, outputs): (Case, Vec<_>)| Case { rival: files.take_first(&outputs), ..case };
    let mut cases: Vec<_> = found.into_values().map(with_rival).collect();
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(Cases { cases, unused: files.0.into_values().flatten().map(|file| file.path).collect() })
}

/// The files that no case has taken yet, by their names in lower case.
#[derive(Default)]
struct Files(BTreeMap<String, Vec<File>>);

struct File {
    /// Its path within the folder, with `/` between the parts.
    name: String,
    path: PathBuf,
}

impl Files {
    fn search(&mut self, folder: &Path, prefix: &str, above: &[PathBuf]) -> Result<(), Error> {
        let real = folder.canonicalize().map_err(cannot("open", folder))?;
        if above.contains(&real) {
            return Ok(()); // A link that leads back up.
        }
        let above = [above, &[real]].concat();
        for entry in fs::read_dir(folder).map_err(cannot("list", folder))? {
            let path = entry.map_err(cannot("list", folder))?.path();
            let own = path.file_name().unwrap_or_default().to_string_lossy();
            let name = format!("{prefix}{own}");
            // Such as the `._1.in` that an archive made on macOS holds.
            if own.starts_with('.') || NOT_CASES.contains(&own.trim_end_matches('s')) {
                continue;
            }
            if path.is_dir() {
                self.search(&path, &(name + "/"), &above)?;
            } else {
                self.0.entry(name.to_lowercase()).or_default().push(File { name, path });
            }
        }
        Ok(())
    }

    fn has(&self, name: &str) -> bool {
        self.0.get(&name.to_lowercase()).is_some_and(|alike| !alike.is_empty())
    }

    fn take_exactly(&mut self, name: &str) -> Option<PathBuf> {
        let alike = self.0.get_mut(&name.to_lowercase())?;
        Some(alike.remove(alike.iter().position(|file| file.name == name)?).path)
    }

    /// Letter case decides only between files that differ in nothing else.
    fn take_first(&mut self, names: &[String]) -> Option<PathBuf> {
        names.iter().find_map(|name| {
            self.take_exactly(name)
                .or_else(|| Some(self.0.get_mut(&name.to_lowercase())?.pop()?.path))
        })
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
