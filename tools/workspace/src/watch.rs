//! Waits for files to change, and uses almost no CPU meanwhile.

use crate::display;
use anyhow::{Context, Result};
use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

/// How long to wait after a change, because some editors save a file in several steps.
const DEBOUNCE: Duration = Duration::from_millis(30);
/// Containers and shared drives may send no events, so single files are also polled this often.
/// Folders are not polled, because they may hold thousands of cases.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

pub struct Watcher {
    notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The files and the folders that were added. A folder includes all that it holds.
    watched: BTreeSet<PathBuf>,
    /// The single files, each with the time of its last change that we know of.
    polled: BTreeMap<PathBuf, Option<SystemTime>>,
    last_wait_ended: SystemTime,
    /// The files that our stdout and stderr go to. They are ignored, or else `--json > results`
    /// beside the solution would count as a change after every run.
    own_output: Vec<PathBuf>,
}

impl Watcher {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        Ok(Self {
            notifier: notify::recommended_watcher(sender).context("cannot watch files")?,
            events,
            watched: BTreeSet::new(),
            polled: BTreeMap::new(),
            last_wait_ended: SystemTime::now(),
            own_output: ["/dev/stdout", "/dev/stderr"].iter().flat_map(fs::canonicalize).collect(),
        })
    }

    /// Watches a folder or a file, which need not exist yet.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        // Events name a file by its real path, with links resolved.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.is_dir() {
            self.subscribe(&path, RecursiveMode::Recursive)?;
        } else {
            // The file may have been saved during the build, before we knew of it. We then record
            // no time for it, so that the next poll sees a change.
            let during_build = self.last_wait_ended..SystemTime::now();
            let known_time = modified_at(&path).filter(|time| !during_build.contains(time));
            self.polled.entry(path.clone()).or_insert(known_time);
        }
        // When a path is created or replaced, only the folder above it gets an event.
        let is_in_watched_folder =
            self.watched.iter().any(|other| path.starts_with(other) && *other != path);
        if !is_in_watched_folder
            && let Some(folder) = path.ancestors().skip(1).find(|folder| folder.is_dir())
        {
            self.subscribe(folder, RecursiveMode::NonRecursive)?;
        }
        self.watched.insert(path);
        Ok(())
    }

    /// Returns once something has been saved, added or removed since the last call returned.
    pub fn wait(&mut self) {
        loop {
            let has_changed = match self.events.recv_timeout(POLL_INTERVAL) {
                Ok(event) => event.is_ok_and(|event| self.is_change(&event)),
                Err(_) => self.polled.iter().any(|(path, known)| modified_at(path) != *known),
            };
            if has_changed {
                break;
            }
        }
        std::thread::sleep(DEBOUNCE);
        // The events that have come meanwhile belong to the same change.
        while self.events.try_recv().is_ok() {}
        self.last_wait_ended = SystemTime::now();
        for (path, known) in &mut self.polled {
            *known = modified_at(path);
        }
    }

    fn subscribe(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        let result = self.notifier.watch(folder, mode);
        result.with_context(|| format!("cannot watch {}", display::path(folder)))
    }

    /// Whether the event may mean that something we watch has changed.
    fn is_change(&self, event: &Event) -> bool {
        if event.need_rescan() {
            return true;
        }
        let is_read = matches!(
            event.kind,
            EventKind::Access(_)
                | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime))
        );
        !is_read && event.paths.iter().any(|path| self.is_relevant(path, event.kind))
    }

    fn is_relevant(&self, path: &Path, kind: EventKind) -> bool {
        if self.own_output.iter().any(|output| output == path) {
            return false;
        }
        self.watched.iter().any(|watched| match path.strip_prefix(watched) {
            Ok(inner) => !inner.iter().any(|name| is_by_product(&name.to_string_lossy())),
            // A new folder above a watched path may hold that path.
            Err(_) => watched.starts_with(path) && kind.is_create(),
        })
    }
}

/// Whether this is the name of something that editors and compilers leave beside a source.
fn is_by_product(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || matches!(name, "target" | "__pycache__")
}

fn modified_at(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
