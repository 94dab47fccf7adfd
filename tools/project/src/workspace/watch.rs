//! Waits for files to change, and costs next to nothing meanwhile.

use anyhow::{Context, Result};
use notify::event::{EventKind, MetadataKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

/// Some editors save in several steps.
const SETTLING: Duration = Duration::from_millis(30);
/// Containers and shared drives may send no events, so sources are also looked at this often.
/// They are few, unlike cases.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Watcher {
    system: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Folders with all that they hold, and single files.
    watched: BTreeSet<PathBuf>,
    sources: BTreeMap<PathBuf, Option<SystemTime>>,
    /// When the last wait ended.
    since: SystemTime,
    /// Or `--json > results` beside the solution would start round after round.
    own_output: Vec<PathBuf>,
}

impl Watcher {
    pub fn new() -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let system = notify::recommended_watcher(sender).context("cannot watch files")?;
        let own_output = ["/dev/stdout", "/dev/stderr"].iter().flat_map(fs::canonicalize).collect();
        let (watched, sources) = Default::default();
        Ok(Self { system, events, watched, sources, since: SystemTime::now(), own_output })
    }

    /// Watches a folder or a file, which need not exist yet.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        // Events name real paths.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.is_dir() {
            self.subscribe(&path, RecursiveMode::Recursive)?;
        } else {
            // One that was saved before we knew of it, during the build, counts as changed.
            let meanwhile = self.since..SystemTime::now();
            let known = || saved_at(&path).filter(|saved| !meanwhile.contains(saved));
            self.sources.entry(path.clone()).or_insert_with(known);
        }
        // Only its folder hears that something is replaced, or comes into being.
        let is_covered = self.watched.iter().any(|other| path.starts_with(other) && *other != path);
        if let Some(folder) = path.ancestors().skip(1).find(|folder| folder.is_dir() && !is_covered)
        {
            self.subscribe(folder, RecursiveMode::NonRecursive)?;
        }
        self.watched.insert(path);
        Ok(())
    }

    /// Returns once something has been saved, added or removed since the last time.
    pub fn wait(&mut self) {
        loop {
            let has_changed = match self.events.recv_timeout(LOOK_EVERY) {
                Ok(event) => event.is_ok_and(|event| self.concerns_us(&event)),
                Err(_) => self.sources.iter().any(|(path, known)| saved_at(path) != *known),
            };
            if has_changed {
                break;
            }
        }
        std::thread::sleep(SETTLING);
        self.events.try_iter().for_each(drop);
        self.since = SystemTime::now();
        for (path, known) in &mut self.sources {
            *known = saved_at(path);
        }
    }

    fn subscribe(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        let result = self.system.watch(folder, mode);
        result.with_context(|| format!("cannot watch {}", crate::wording::path(folder)))
    }

    fn concerns_us(&self, event: &Event) -> bool {
        let is_read = matches!(
            event.kind,
            EventKind::Access(_)
                | EventKind::Modify(ModifyKind::Metadata(MetadataKind::AccessTime))
        );
        let matters = |path: &PathBuf| {
            self.watched.iter().any(|watched| match path.strip_prefix(watched) {
                Ok(inner) => !inner.iter().any(|name| is_by_product(&name.to_string_lossy())),
                Err(_) => watched.starts_with(path) && event.kind.is_create(),
            }) && !self.own_output.contains(path)
        };
        event.need_rescan() || !is_read && event.paths.iter().any(matters)
    }
}

/// What editors and compilers leave beside a source.
fn is_by_product(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || matches!(name, "target" | "__pycache__")
}

fn saved_at(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
