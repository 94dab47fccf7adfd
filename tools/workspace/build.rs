//! Lists the files of the repository that go into a user's workspace, for `setup` to embed.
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
    "tools/problem",
    "tools/protocol",
    "tools/sketch",
    "tools/testkit",
];

/// The kinds of file under a crate's `src/` that are a part of it.
const SOURCE_EXTENSIONS: [&str; 2] = ["rs", "toml"];

/// A file to embed.
struct Embedded {
    /// Its path in the repository and in a user's workspace, with `/` between the parts.
    path: String,
    /// Where it is during this build.
    location: PathBuf,
}

fn main() -> io::Result<()> {
    let package = env::current_dir()?;
    let mut files = Vec::new();
    for path in FILES {
        files.push(Embedded { location: locate(&package, path), path: path.into() });
    }
    for folder in CRATES {
        let manifest = format!("{folder}/Cargo.toml");
        files.push(Embedded { location: locate(&package, &manifest), path: manifest });
        let sources = format!("{folder}/src");
        add_sources(&locate(&package, &sources), &sources, &mut files)?;
    }
    files.sort_by(|a, b| a.location.cmp(&b.location));

    let mut entries = Vec::new();
    for Embedded { path, location } in files {
        entries.push(format!("({path:?}, include_bytes!({:?}))", location.to_string_lossy()));
    }
    let list = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("embedded.rs");
    fs::write(list, format!("&[{}]", entries.join(",\n")))
}

/// Finds a file or a folder of the repository, and tells Cargo to build again when it changes.
fn locate(package: &Path, path: &str) -> PathBuf {
    let is_packaged = package.join("Cargo.toml.orig").exists();
    let location = if is_packaged {
        package.join(format!("links/root-{}", path.replace('/', "-")))
    } else {
        package.join("../..").join(path)
    };
    println!("cargo::rerun-if-changed={}", location.display());
    location
}

fn add_sources(folder: &Path, folder_path: &str, files: &mut Vec<Embedded>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let location = entry.path();
        let path = format!("{folder_path}/{}", entry.file_name().display());
        let extension = location.extension().unwrap_or_default();
        if location.is_dir() {
            add_sources(&location, &path, files)?;
        } else if location.is_file() && SOURCE_EXTENSIONS.iter().any(|known| extension == *known) {
            files.push(Embedded { path, location });
        }
    }
    Ok(())
}
