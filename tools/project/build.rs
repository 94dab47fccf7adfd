//! Lists the files of the repository that go into a user's workspace, for `kit` to embed.
//!
//! A package can hold only what is in its own folder, so `links/` has a link to each, which
//! `cargo package` turns into a copy. A checkout is read directly, as Windows may not make links.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FILES: [&str; 10] = [
    ".gitattributes",
    ".gitignore",
    "Cargo.toml",
    "benches/worst_cases.rs",
    "justfile",
    "rustfmt.toml",
    "templates/main.rs",
    "templates/manifest.toml",
    "templates/spec.rs",
    "crates/problems/README.md",
];
const CRATES: [&str; 6] = [
    "crates/fastio",
    "tools/compare",
    "tools/judge",
    "tools/protocol",
    "tools/sketch",
    "tools/testkit",
];

fn main() -> io::Result<()> {
    let here = env::current_dir()?;
    let locate = |path: &str| {
        let found = if here.join("Cargo.toml.orig").exists() {
            here.join(format!("links/root-{}", path.replace('/', "-")))
        } else {
            here.join("../..").join(path)
        };
        println!("cargo::rerun-if-changed={}", found.display());
        found
    };
    let manifests = CRATES.map(|folder| format!("{folder}/Cargo.toml"));
    let paths = FILES.into_iter().map(String::from).chain(manifests);
    let mut files: Vec<_> = paths.map(|path| (locate(&path), path)).collect();
    for folder in CRATES.map(|folder| format!("{folder}/src")) {
        add_sources(&locate(&folder), &folder, &mut files)?;
    }
    files.sort();
    let entries: Vec<_> = files
        .iter()
        .map(|(file, path)| format!("({path:?}, include_bytes!({:?}))", file.to_string_lossy()))
        .collect();
    let list = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("embedded.rs");
    fs::write(list, format!("&[{}]", entries.join(",\n")))
}

fn add_sources(folder: &Path, path: &str, files: &mut Vec<(PathBuf, String)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (found, path) = (entry.path(), format!("{path}/{}", entry.file_name().display()));
        if found.is_dir() {
            add_sources(&found, &path, files)?;
        } else if found.is_file() && found.extension() == Some("rs".as_ref()) {
            files.push((found, path));
        }
    }
    Ok(())
}
