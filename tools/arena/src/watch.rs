//! Waits for files to change.
//!
//! It looks rather than listens: the files are few, and looking also works where change events do
//! not, as in containers and on shared drives, however an editor goes about saving.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

const INTERVAL: Duration = Duration::from_millis(80);
/// Links can lead in circles.
const MAX_DEPTH: usize = 8;

type Snapshot = BTreeMap<PathBuf, (SystemTime, u64)>;

/// Returns when a file at or under `paths` has been saved, added or removed, since `since`.
pub fn wait_for_change(paths: &BTreeSet<PathBuf>, since: SystemTime) {
    // Or `--json > results` beside the solution would start round after round.
    let own_output = ["/dev/stdout", "/dev/stderr"].map(|stream| fs::canonicalize(stream).ok());
    let snapshot = || {
        let mut files = Snapshot::new();
        for path in paths {
            note(path, MAX_DEPTH, &mut files);
        }
        files.retain(|path, _| !own_output.iter().flatten().any(|output| output == path));
        files
    };
    let before = snapshot();
    let meanwhile = since..SystemTime::now();
    if !before.values().any(|(saved, _)| meanwhile.contains(saved)) {
        while snapshot() == before {
            thread::sleep(INTERVAL);
        }
    }
    // Some editors save in several steps.
    thread::sleep(INTERVAL / 2);
}

fn note(path: &Path, depth: usize, files: &mut Snapshot) {
    let Ok(metadata) = fs::metadata(path) else { return };
    if !metadata.is_dir() {
        files.extend(metadata.modified().map(|saved| (path.to_owned(), (saved, metadata.len()))));
    } else if depth > 0 {
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !(name.starts_with(['.', '#']) || name.ends_with('~') || name == "target") {
                note(&entry.path(), depth - 1, files);
            }
        }
    }
}
