//! Tells whether the files that a program was built from have changed since.
//!
//! Contents are compared, and not dates: `mv`, `cp -p` and `git` can all give a new text an old date.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A hash of some bytes. It is stored in files, so the function must never change: it is FNV-1a.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        for &byte in bytes.as_ref() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        Self(hash)
    }

    fn of_files(files: impl Iterator<Item = PathBuf>) -> Self {
        let each: Vec<_> = files.map(|file| fs::read(file).ok().map(Self::of)).collect();
        Self::of(format!("{each:?}"))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The files that went into a build, and what they held.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sources {
    /// Relative to a root folder where they can be, so that the folder may be moved.
    files: Vec<PathBuf>,
    /// `None` if a file was saved during the build, and so may or may not have got into it.
    fingerprint: Option<Fingerprint>,
}

impl Sources {
    /// Reads the `files` of a build that began at `build_start`.
    /// Those under `output_folder` are written by the build itself, and are left out.
    pub fn read(
        files: impl IntoIterator<Item = PathBuf>,
        root: &Path,
        output_folder: &Path,
        build_start: SystemTime,
    ) -> Self {
        let files: Vec<_> = files
            .into_iter()
            .map(|file| root.join(file))
            .filter(|file| !file.starts_with(output_folder))
            .collect();
        let fingerprint = Fingerprint::of_files(files.iter().cloned());

        let during_build = build_start..SystemTime::now();
        let was_saved_meanwhile = files.iter().any(|file| {
            file.metadata().is_ok_and(|metadata| during_build.contains(&changed_at(&metadata)))
        });
        Self {
            files: files
                .iter()
                .map(|file| file.strip_prefix(root).unwrap_or(file).into())
                .collect(),
            fingerprint: if was_saved_meanwhile { None } else { Some(fingerprint) },
        }
    }

    /// Whether every file still holds what the build saw.
    pub fn are_unchanged(&self, root: &Path) -> bool {
        let now = Fingerprint::of_files(self.files.iter().map(|file| root.join(file)));
        self.fingerprint == Some(now)
    }

    pub(crate) fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }
}

/// The files that a compiler has read. Its `.d` file lists them in a rule for `make`, such as
/// `program: a.rs my\ b.rs`.
pub fn read_dep_info(path: &Path) -> Vec<PathBuf> {
    const ESCAPED_BLANK: &str = "\0";
    let rules = fs::read_to_string(path).unwrap_or_default();
    let rules = rules.replace('\r', "").replace("\\\n", " ").replace("\\ ", ESCAPED_BLANK);
    let first_rule = rules.lines().next().unwrap_or_default();
    let (_, files) = first_rule.split_once(": ").unwrap_or_default();
    let unescape =
        |file: &str| file.replace(ESCAPED_BLANK, " ").replace("\\#", "#").replace("$$", "$");
    files.split_ascii_whitespace().map(|file| unescape(file).into()).collect()
}

/// Unlike the modification time, this also moves when a file is renamed into place.
#[cfg(unix)]
fn changed_at(file: &Metadata) -> SystemTime {
    use std::os::unix::fs::MetadataExt;
    SystemTime::UNIX_EPOCH + std::time::Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
}

#[cfg(not(unix))]
fn changed_at(file: &Metadata) -> SystemTime {
    file.modified().unwrap_or(SystemTime::UNIX_EPOCH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_fnv_1a() {
        assert_eq!(Fingerprint::of("a").to_string(), "af63dc4c8601ec8c");
    }

    #[test]
    fn sources_go_by_contents_and_may_be_moved() {
        let folder = tempfile::tempdir().unwrap();
        let old_root = folder.path().join("old");
        fs::create_dir(&old_root).unwrap();
        fs::write(old_root.join("a.rs"), "one").unwrap();
        let read = |start| Sources::read(["a.rs".into()], &old_root, &old_root.join("out"), start);
        let saved_during_the_build = read(SystemTime::UNIX_EPOCH);
        assert!(!saved_during_the_build.are_unchanged(&old_root));

        let sources = read(SystemTime::now());
        let root = folder.path().join("new");
        fs::rename(&old_root, &root).unwrap();
        for (text, is_unchanged) in [("one", true), ("two", false), ("one", true)] {
            fs::write(root.join("a.rs"), text).unwrap();
            assert_eq!(sources.are_unchanged(&root), is_unchanged);
        }
    }

    #[test]
    fn dep_info_may_escape_blanks_and_go_on_in_the_next_line() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "C:\\out: a.rs my\\ b.h \\\r\n c\\#$$.h\n\na.rs:\n").unwrap();
        assert_eq!(read_dep_info(file.path()), ["a.rs", "my b.h", "c#$.h"].map(PathBuf::from));
    }
}
