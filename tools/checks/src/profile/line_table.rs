//! Asks `addr2line` which lines of source an instruction came from.
//!
//! It is part of binutils, like the linker that Rust needs. perf could ask it too, but would do so
//! for every frame of every sample, where we ask once for each address.

use super::elf::Segments;
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const ADDR2LINE: &str = "addr2line";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: PathBuf,
    /// It is `None` for an instruction that the optimiser has made out of several lines.
    pub line: Option<usize>,
}

/// For each offset in an executable, its own place and then those of the calls that were inlined.
pub type LineTable = BTreeMap<u64, Vec<Place>>;

pub fn is_installed() -> bool {
    Command::new(ADDR2LINE).arg("--version").stdin(Stdio::null()).output().is_ok()
}

/// Looks up `offsets`, and keeps only the places that are in one of `files`, which are real paths.
pub fn look_up(
    program: &Path,
    offsets: &BTreeSet<u64>,
    files: &BTreeSet<PathBuf>,
) -> Result<LineTable> {
    let segments =
        Segments::of(&fs::read(program)?).context("only a 64-bit program can be profiled")?;
    let mut addresses = tempfile::tempfile()?;
    for &offset in offsets {
        writeln!(addresses, "{:#x}", segments.address_of(offset).unwrap_or(0))?;
    }
    addresses.rewind()?;

    let mut addr2line = Command::new(ADDR2LINE);
    addr2line.args(["--addresses", "--inlines", "-e"]).arg(program).stdin(addresses);
    let output = addr2line.output().context("cannot start addr2line")?;
    ensure!(
        output.status.success(),
        "addr2line cannot read the solution's line tables:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );

    // Each answer is the address on a line of its own, and then a line for each place.
    let mut answers: Vec<Vec<Place>> = Vec::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        if line.starts_with("0x") {
            answers.push(Vec::new());
        } else if let Some(answer) = answers.last_mut() {
            answer.extend(place(line).filter(|place| files.contains(&place.file)));
        }
    }
    Ok(offsets.iter().copied().zip(answers).collect())
}

/// Reads `FILE:12`, `FILE:12 (discriminator 3)` or `FILE:?`, if that file is on this machine.
fn place(text: &str) -> Option<Place> {
    let (file, rest) = text.rsplit_once(':')?;
    let line = rest.split(' ').next()?.parse().ok().filter(|&line| line > 0);
    Some(Place { file: fs::canonicalize(file).ok()?, line })
}
