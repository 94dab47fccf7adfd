//! A problem may keep several solutions: `src/main.rs`, and any in `src/bin/`.

use super::Problem;
use super::manifest::Manifest;
use crate::wording;
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Solution {
    pub problem: Problem,
    /// What `--bin` says, unless it is `src/main.rs`.
    pub bin: Option<String>,
    /// What Cargo calls it.
    pub target: String,
}

impl Solution {
    pub fn main(problem: &Problem) -> Self {
        Self { problem: problem.clone(), bin: None, target: problem.name.clone() }
    }

    /// The solution that `--bin` names.
    pub fn named(problem: &Problem, bin: Option<&str>) -> Result<Self> {
        let Some(given) = bin else { return Ok(Self::main(problem)) };
        // A shell completes a name as a path.
        let bin = given.rsplit(['/', '\\']).next().unwrap_or(given);
        let (bin, others) = (bin.strip_suffix(".rs").unwrap_or(bin), Self::others(problem));
        let manifest = Manifest::of(problem).ok();
        if others.iter().any(|other| other == bin)
            || bin != problem.name && manifest.as_ref().is_some_and(|it| it.declares("bin", bin))
        {
            // Cargo warns of namesakes in one workspace, so a file may be given a longer name.
            let renamed = manifest.as_ref().and_then(|it| it.bin_at(&format!("src/bin/{bin}.rs")));
            let target = renamed.unwrap_or(bin).into();
            return Ok(Self { problem: problem.clone(), bin: Some(bin.into()), target });
        }
        if bin != "main" && bin != problem.name {
            let names =
                wording::list(["main"].into_iter().chain(others.iter().map(String::as_str)));
            bail!("{} has no src/bin/{bin}.rs; its solutions are {names}", problem.name);
        }
        Ok(Self::main(problem))
    }

    /// The names of a problem's solutions in `src/bin/`, by Cargo's rule.
    pub fn others(problem: &Problem) -> Vec<String> {
        let entries = fs::read_dir(problem.folder.join("src/bin")).into_iter().flatten().flatten();
        let name = |entry: fs::DirEntry| {
            let name =
                entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
            let is_folder = entry.path().join("main.rs").is_file();
            if is_folder { Some(name) } else { name.strip_suffix(".rs").map(Into::into) }
        };
        let mut names: Vec<_> = entries.filter_map(name).collect();
        names.sort();
        names
    }

    pub fn source(&self) -> PathBuf {
        let Some(bin) = &self.bin else { return self.problem.solution() };
        let folder = self.problem.folder.join("src/bin").join(bin);
        if folder.is_dir() { folder.join("main.rs") } else { folder.with_extension("rs") }
    }

    /// A name for its files, which no other solution of the problem has.
    pub fn name(&self) -> String {
        self.with_bin(&self.problem.name, "-")
    }

    /// How a command line names it.
    pub fn arguments(&self) -> String {
        self.with_bin(&self.problem.alias, " --bin ")
    }

    /// How a heading names it.
    pub fn label(&self) -> String {
        self.with_bin(&self.problem.name, " --bin ")
    }

    fn with_bin(&self, problem: &str, joint: &str) -> String {
        self.bin.as_ref().map_or(problem.into(), |bin| format!("{problem}{joint}{bin}"))
    }
}
