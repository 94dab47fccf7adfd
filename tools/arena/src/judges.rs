//! What we know of each judge: `judges.toml`, under the workspace's own overrides.

use crate::address::Address;
use crate::workspace::Workspace;
use crate::{files, names, template, view};
use anyhow::{Context, Result};
use bundler::Edition;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use toml::{Table, Value};

#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    #[serde(skip)]
    pub name: String,
    hosts: Vec<String>,
    pages: Vec<PagePattern>,
    /// The version of the judge's rustc.
    pub version: Option<String>,
    /// A compiler on this machine to stand in for the judge's.
    pub rustc: Option<PathBuf>,
    pub editions: Vec<Edition>,
    pub flags: Vec<String>,
    pub max_bytes: Option<usize>,
    pub max_characters: Option<usize>,
    /// Packages that the judge links, with their versions.
    pub provides: BTreeMap<String, String>,
    /// What to pick on the submit page.
    pub language: Option<String>,
}

/// No judge in particular.
impl Default for Profile {
    fn default() -> Self {
        Self {
            name: String::new(),
            hosts: Vec::new(),
            pages: Vec::new(),
            version: None,
            rustc: None,
            editions: Vec::new(),
            flags: vec!["-O".into()],
            max_bytes: None,
            max_characters: None,
            provides: BTreeMap::new(),
            language: None,
        }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct PagePattern {
    path: String,
    name: String,
    submit: Option<String>,
}

/// What a problem's URL tells us.
pub struct Page<'a> {
    pub judge: Option<&'a Profile>,
    /// The same for every spelling of the URL.
    pub key: String,
    /// A legal name for the problem, though perhaps one that is taken.
    pub name: String,
    /// The judge's own number for it. Known only if the URL is that of exactly one problem.
    pub number: Option<String>,
    pub submit: String,
}

pub struct Judges(Vec<Profile>);

impl Judges {
    pub fn load(workspace: Option<&Workspace>) -> Result<Self> {
        let mut tables: BTreeMap<String, Table> = toml::from_str(include_str!("judges.toml"))?;
        let manifest = workspace.map(Workspace::manifest);
        let place = manifest.as_deref().map(view::path).unwrap_or_default();
        if let Some(manifest) = manifest {
            let manifest: Value = files::read_toml(&manifest)?;
            let path = ["workspace", "metadata", "judges"];
            if let Some(overrides) = path.iter().try_fold(&manifest, |value, key| value.get(key)) {
                let overrides: BTreeMap<String, Table> = (overrides.clone().try_into())
                    .with_context(|| format!("{place}: [workspace.metadata.judges]"))?;
                for (name, keys) in overrides {
                    tables.entry(name).or_default().extend(keys);
                }
            }
        }
        let profiles = tables.into_iter().map(|(name, table)| {
            let profile = table.try_into();
            let profile =
                profile.with_context(|| format!("{place}: [workspace.metadata.judges.{name}]"))?;
            Ok(Profile { name, ..profile })
        });
        profiles.collect::<Result<_>>().map(Self)
    }

    pub fn named(&self, name: &str) -> Result<&Profile> {
        self.0.iter().find(|judge| judge.name == name).with_context(|| {
            let names: Vec<_> = self.0.iter().map(|judge| judge.name.as_str()).collect();
            format!("there is no judge `{name}`; use {}", names.join(", "))
        })
    }

    pub fn page(&self, url: &str, title: &str) -> Result<Page<'_>> {
        let address = Address::parse(url)?;
        let judge = self.0.iter().find(|judge| judge.hosts.iter().any(|host| address.is_at(host)));
        for pattern in judge.iter().flat_map(|judge| &judge.pages) {
            let Some(mut captures) = address.captures(&pattern.path) else { continue };
            if pattern.name.contains("{label}") {
                let Some(label) = names::label(title) else { continue };
                captures.push(("{label}", label));
            }
            let number = captures.last().map(|capture| capture.1.to_owned());
            captures.push(("{host}", &address.host));
            let key = template::fill(&pattern.name, &captures).to_lowercase();
            let submit =
                pattern.submit.as_ref().map_or(url.into(), |page| template::fill(page, &captures));
            return Ok(Page { judge, name: names::from_text(&key), key, number, submit });
        }
        let (key, name) = (address.to_string(), names::from_address(&address));
        Ok(Page { judge, key, name, number: None, submit: url.into() })
    }
}
