//! The table of judges: `judges.toml`, with the overrides in a workspace's manifest.

pub(crate) mod profile;

use self::profile::Profile;
use crate::error::{Error, cannot};
use judge_compare::Layout;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs, path};
use toml_edit::{DocumentMut, Item};

/// The profiles of all judges, in the order of their names. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Judges(Arc<[Profile]>);

/// The table that was loaded last, and the text of the manifest that it was loaded with.
///
/// Every problem's settings need the table, and it takes longer to parse than they do. The text is
/// the key so that a command that keeps running still sees an edit of the manifest.
static LAST_LOADED: Mutex<Option<(String, Judges)>> = Mutex::new(None);

impl Judges {
    /// The built-in profiles, with the overrides in a workspace's `manifest`.
    pub fn load(manifest: Option<&Path>) -> Result<Self, Error> {
        let text = match manifest {
            Some(file) => fs::read_to_string(file).map_err(cannot("read", file))?,
            None => String::new(),
        };
        let mut last_loaded = LAST_LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((last_text, judges)) = &*last_loaded
            && *last_text == text
        {
            return Ok(judges.clone());
        }
        let judges = Self::parse(&text).map_err(|reason| Error::Settings {
            manifest: manifest.unwrap_or(Path::new("judges.toml")).to_owned(),
            reason,
        })?;
        *last_loaded = Some((text, judges.clone()));
        Ok(judges)
    }

    /// The table for the problem in `folder`. The nearest manifest above it is its workspace's.
    pub(crate) fn for_problem(folder: &Path) -> Result<Self, Error> {
        // `absolute` refuses an empty path, which stands for the current folder here.
        let folder = path::absolute(Path::new(".").join(folder)).map_err(cannot("open", folder))?;
        let mut manifests = folder.ancestors().skip(1).map(|above| above.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else {
            return Self::load(None);
        };
        // An error names the file, and a relative path is shorter to read.
        let here = env::current_dir().unwrap_or_default();
        Self::load(Some(manifest.strip_prefix(here).unwrap_or(&manifest)))
    }

    fn parse(workspace_manifest: &str) -> Result<Self, String> {
        let parse = |text: &str| text.parse::<DocumentMut>().map_err(|error| error.to_string());
        let mut tables = parse(include_str!("judges.toml"))?;
        apply_overrides(&mut tables, &parse(workspace_manifest)?)?;
        tables.sort_values();
        let profiles = tables.iter().map(|(name, table)| {
            parse_profile(name, table)
                .map_err(|reason| format!("[workspace.metadata.judges.{name}]: {reason}"))
        });
        Ok(Self(profiles.collect::<Result<_, _>>()?))
    }

    /// The judge that `--judge` names.
    pub fn named(&self, name: &str) -> Result<&Profile, Error> {
        self.0.iter().find(|judge| judge.name == name).ok_or_else(|| Error::UnknownJudge {
            name: name.to_owned(),
            known: self.0.iter().map(|judge| judge.name.clone()).collect(),
        })
    }

    /// The judge of the problem at `url`, or else the default profile.
    pub fn at(&self, url: Option<&str>) -> Profile {
        let judge = url.and_then(host_of).and_then(|host| self.with_host(&host));
        judge.cloned().unwrap_or_default()
    }

    /// The judge at a host that [`host_of`] has returned.
    pub fn with_host(&self, host: &str) -> Option<&Profile> {
        self.0.iter().find(|judge| judge.has_host(host))
    }
}

/// The host of a URL, in lower case and without `www.` or a port. `None` if it has no valid host.
pub fn host_of(url: &str) -> Option<String> {
    let (_scheme, rest) = url.split_once("://")?;
    let authority = rest.split(['/', '?', '#']).next()?;
    let host_and_port = authority.rsplit('@').next()?;
    let host = host_and_port.split(':').next()?;
    if host.is_empty() || !host.chars().all(|c| c.is_alphanumeric() || "-._".contains(c)) {
        return None;
    }
    Some(host.to_lowercase().trim_start_matches("www.").to_owned())
}

/// Copies each key of the manifest's `[workspace.metadata.judges.NAME]` into the table `NAME`.
fn apply_overrides(tables: &mut DocumentMut, manifest: &DocumentMut) -> Result<(), String> {
    const NOT_TABLES: &str = "[workspace.metadata.judges] holds a table for each judge";
    let metadata = manifest.get("workspace").and_then(|workspace| workspace.get("metadata"));
    let Some(overrides) = metadata.and_then(|metadata| metadata.get("judges")) else {
        return Ok(());
    };
    for (name, keys) in overrides.as_table_like().ok_or(NOT_TABLES)?.iter() {
        let table = tables.entry(name).or_insert_with(toml_edit::table);
        for (key, value) in keys.as_table_like().ok_or(NOT_TABLES)?.iter() {
            table[key] = value.clone();
        }
    }
    Ok(())
}

fn parse_profile(name: &str, table: &Item) -> Result<Profile, String> {
    let table = DocumentMut::from(table.clone().into_table().unwrap_or_default());
    let mut profile: Profile =
        toml_edit::de::from_document(table).map_err(|error| error.to_string())?;
    if profile.compare == Layout::Exact && profile.ignore_case {
        return Err("`ignore-case` contradicts `compare = \"exact\"`; set it to false".into());
    }
    name.clone_into(&mut profile.name);
    Ok(profile)
}
