//! A problem may keep several solutions: `src/main.rs`, and any in `src/bin/`. A file from
//! elsewhere can be judged as a solution too.

use crate::layout::Problem;
use crate::manifest::Manifest;
use crate::pages::slug;
use crate::{display, files};
use anyhow::{Result, bail, ensure};
use problem::helper::Language;
use std::fs;
use std::path::{self, Path, PathBuf};

#[derive(Clone)]
pub struct Solution {
    pub problem: Problem,
    /// The name that `--bin` gives it. This is `None` for `src/main.rs`.
    pub bin: Option<String>,
    /// The name of its binary target in Cargo. For a `file`, a name that no other solution has.
    pub target: String,
    /// Its file, if it is no part of the problem's crate. It may be in any helper's language.
    pub file: Option<PathBuf>,
}

impl Solution {
    /// The solution in `src/main.rs`.
    pub fn main(problem: &Problem) -> Self {
        Self { problem: problem.clone(), bin: None, target: problem.name.clone(), file: None }
    }

    /// The solution that `--bin` names: one of the problem's own, or else any file.
    pub fn named_or_file(problem: &Problem, bin: Option<&str>) -> Result<Self> {
        let Some(given) = bin else { return Ok(Self::main(problem)) };
        let own = Self::in_crate(problem, given);
        let Some(language) = Language::of(given.as_ref()) else { return own };
        let is_bare_name = !given.contains(['/', '\\']);
        let file = [PathBuf::from(given), problem.folder.join(given)]
            .into_iter()
            .find(|file| file.is_file());
        let Some(file) = file else {
            ensure!(is_bare_name && language == Language::Rust, "there is no file {given}");
            return own;
        };
        // `slow.rs` is short for `src/bin/slow.rs`. But a `main.rs` that lies here is somebody else's.
        if let Ok(own) = own
            && (is_bare_name && own.bin.is_some()
                || own.source().canonicalize().ok() == file.canonicalize().ok())
        {
            return Ok(own);
        }
        let file = path::absolute(file)?;
        let stem = slug::from_text(&file.file_stem().unwrap_or_default().to_string_lossy());
        let hash = files::fingerprint(file.as_os_str().as_encoded_bytes()) as u32;
        Ok(Self {
            bin: Some(given.into()),
            target: format!("{stem}-{hash:08x}"),
            file: Some(file),
            ..Self::main(problem)
        })
    }

    /// The one of the problem's own solutions that `--bin` names.
    pub fn named(problem: &Problem, bin: Option<&str>) -> Result<Self> {
        let solution = Self::named_or_file(problem, bin)?;
        match (&solution.file, bin) {
            // Among several problems, the path of one's `src/bin/slow.rs` means `slow` for all.
            (Some(file), Some(given)) if is_in_some_crate(problem, file) => {
                Self::in_crate(problem, given)
            }
            (Some(file), _) => bail!(
                "{} is not in a problem's src/; only `test`, `stress` and `bench` take such a file, for one problem",
                display::path(file)
            ),
            (None, _) => Ok(solution),
        }
    }

    fn in_crate(problem: &Problem, given: &str) -> Result<Self> {
        // A shell completes a name as a path.
        let file_name = given.rsplit(['/', '\\']).next().unwrap_or(given);
        let bin = file_name.strip_suffix(".rs").unwrap_or(file_name);

        let others = Self::others(problem);
        let manifest = Manifest::of(problem).ok();
        let is_in_bin_folder = others.iter().any(|other| other == bin);
        let is_declared = manifest.as_ref().is_some_and(|manifest| manifest.declares("bin", bin));
        if is_in_bin_folder || (is_declared && bin != problem.name) {
            // Cargo warns if two binaries of a workspace have one name. To avoid that, the
            // manifest may give this file's target a longer name.
            let path = format!("src/bin/{bin}.rs");
            let target = manifest.as_ref().and_then(|manifest| manifest.bin_at(&path));
            let target = target.unwrap_or(bin).to_owned();
            return Ok(Self { bin: Some(bin.into()), target, ..Self::main(problem) });
        }
        if bin == "main" || bin == problem.name {
            return Ok(Self::main(problem));
        }
        let names = display::list(["main"].into_iter().chain(others.iter().map(String::as_str)));
        bail!("{} has no src/bin/{bin}.rs; its solutions are {names}", problem.name)
    }

    /// The names of a problem's solutions in `src/bin/`. As for Cargo, each is either `NAME.rs` or
    /// `NAME/main.rs`.
    pub fn others(problem: &Problem) -> Vec<String> {
        let Ok(entries) = fs::read_dir(problem.folder.join("src/bin")) else { return Vec::new() };
        let mut names = Vec::new();
        for entry in entries.flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            if name.starts_with('.') {
                continue;
            }
            if entry.path().join("main.rs").is_file() {
                names.push(name);
            } else if let Some(stem) = name.strip_suffix(".rs") {
                names.push(stem.to_owned());
            }
        }
        names.sort();
        names
    }

    /// The file that holds its `main`.
    pub fn source(&self) -> PathBuf {
        if let Some(file) = &self.file {
            return file.clone();
        }
        let Some(bin) = &self.bin else { return self.problem.solution() };
        let folder = self.problem.folder.join("src/bin").join(bin);
        if folder.is_dir() { folder.join("main.rs") } else { folder.with_extension("rs") }
    }

    /// Where its bundle is written. No other solution of the workspace gets the same file.
    ///
    /// That is `PROBLEM.rs` or `PROBLEM-BIN.rs` in `target/submit/`. But `aa --bin slow` and the
    /// problem `aa-slow` would both get `aa-slow.rs`, so the first gets `aa/slow.rs` instead.
    pub fn bundle_file(&self) -> PathBuf {
        let folder = self.problem.workspace.target().join("submit");
        let problem = &self.problem.name;
        let Some(bin) = &self.bin else { return folder.join(format!("{problem}.rs")) };
        let joined_name = format!("{problem}-{bin}");
        if self.shares_joined_name(&joined_name) {
            folder.join(problem).join(format!("{bin}.rs"))
        } else {
            folder.join(format!("{joined_name}.rs"))
        }
    }

    /// Whether `PROBLEM-BIN` is also the name of a problem, or the `PROBLEM-BIN` of another solution.
    fn shares_joined_name(&self, joined_name: &str) -> bool {
        let workspace = &self.problem.workspace;
        if workspace.problem(joined_name).manifest().exists() {
            return true;
        }
        joined_name.match_indices('-').any(|(dash, _)| {
            let other = workspace.problem(&joined_name[..dash]);
            let bin = &joined_name[dash + 1..];
            other.name != self.problem.name
                && Self::in_crate(&other, bin).is_ok_and(|solution| solution.bin.is_some())
        })
    }

    /// The arguments that name it in a command, such as `a --bin slow`.
    pub fn arguments(&self) -> String {
        self.with_bin(&self.problem.alias)
    }

    /// Its full name for a heading, such as `cf-1-a --bin slow`.
    pub fn label(&self) -> String {
        self.with_bin(&self.problem.name)
    }

    fn with_bin(&self, problem: &str) -> String {
        match &self.bin {
            Some(bin) => format!("{problem} --bin {}", display::shell_word(bin)),
            None => problem.to_owned(),
        }
    }

    /// What `--bin` calls it.
    pub fn name(&self) -> &str {
        self.bin.as_deref().unwrap_or("main")
    }
}

/// Whether the file is among the sources of any problem in the same workspace.
fn is_in_some_crate(problem: &Problem, file: &Path) -> bool {
    let owner = problem.workspace.problem_at(file);
    owner.is_some_and(|owner| file.starts_with(owner.folder.join("src")))
}
