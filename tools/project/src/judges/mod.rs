//! What we know of each judge: `judges.toml`, under the workspace's own overrides.

mod address;
pub mod slug;

use self::address::Address;
use crate::{files, template, wording};
use anyhow::{Context, Result};
use bundler::Edition;
use judge::Limits;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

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
    /// The most stack that a main thread gets, however high the memory limit.
    stack_mb: Option<NonZeroU32>,
    /// For a problem that states none.
    pub memory_limit_mb: u64,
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
            stack_mb: None,
            memory_limit_mb: 256,
            provides: BTreeMap::new(),
            language: None,
        }
    }
}

impl Profile {
    /// A problem's `limits`, with the stack that this judge gives.
    pub fn bound(&self, limits: Limits) -> Limits {
        let most = self.stack_mb.map_or(u64::MAX, |megabytes| u64::from(megabytes.get()) << 10);
        Limits { stack_kib: limits.memory_kib.min(most), ..limits }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct PagePattern {
    path: String,
    name: String,
    contest: Option<String>,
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
    /// The contest that it belongs to, if the URL says.
    pub contest: Option<String>,
    /// A word for the site, such as `codechef`.
    pub site: String,
    pub submit: String,
}

pub struct Judges(Vec<Profile>);

impl Judges {
    /// The built-in profiles, under the overrides in a workspace's `manifest`.
    pub fn load(manifest: Option<&Path>) -> Result<Self> {
        let mut tables: DocumentMut = include_str!("judges.toml").parse()?;
        let place = manifest.map(wording::path).unwrap_or_default();
        let manifest = manifest.map(files::read_toml).transpose()?.unwrap_or_default();
        let path = ["workspace", "metadata", "judges"];
        if let Some(overrides) = path.iter().try_fold(manifest.as_item(), |at, key| at.get(key)) {
            let wrong =
                || format!("{place}: [workspace.metadata.judges] holds a table for each judge");
            for (name, keys) in overrides.as_table_like().with_context(wrong)?.iter() {
                let table = tables.entry(name).or_insert_with(toml_edit::table);
                for (key, value) in keys.as_table_like().with_context(wrong)?.iter() {
                    table[key] = value.clone();
                }
            }
        }
        tables.sort_values();
        let profiles = tables.iter().map(|(name, table)| {
            let table = Item::into_table(table.clone()).unwrap_or_default();
            let profile = toml_edit::de::from_document(DocumentMut::from(table))
                .with_context(|| format!("{place}: [workspace.metadata.judges.{name}]"))?;
            Ok(Profile { name: name.into(), ..profile })
        });
        profiles.collect::<Result<_>>().map(Self)
    }

    pub fn named(&self, name: &str) -> Result<&Profile> {
        self.0.iter().find(|judge| judge.name == name).with_context(|| {
            let names: Vec<_> = self.0.iter().map(|judge| judge.name.as_str()).collect();
            format!("there is no judge `{name}`; use {}", names.join(", "))
        })
    }

    /// The judge of the problem at `url`, or else no judge in particular.
    pub fn at(&self, url: Option<&str>) -> Profile {
        let judge = url.and_then(|url| self.page(url, "").ok()?.judge);
        judge.cloned().unwrap_or_default()
    }

    /// Fails if `url` is not the address of a web page.
    pub fn page(&self, url: &str, title: &str) -> Result<Page<'_>> {
        let address = Address::parse(url)?;
        let site = slug::site(&address).to_owned();
        let judge = self.0.iter().find(|judge| judge.hosts.iter().any(|host| address.is_at(host)));
        for pattern in judge.iter().flat_map(|judge| &judge.pages) {
            let Some(mut captures) = address.captures(&pattern.path) else { continue };
            if pattern.name.contains("{label}") {
                let Some(label) = slug::label(title) else { continue };
                captures.push(("{label}", label));
            }
            let number = captures.last().map(|capture| capture.1.to_owned());
            captures.push(("{host}", &address.host));
            let fill = |text: &String| template::fill(text, &captures);
            let key = fill(&pattern.name).to_lowercase();
            let contest = pattern.contest.as_ref().map(|contest| slug::from_text(&fill(contest)));
            let submit = pattern.submit.as_ref().map_or(url.into(), fill);
            let name = slug::from_text(&key);
            return Ok(Page { judge, key, name, number, contest, site, submit });
        }
        let (key, name) = (address.to_string(), slug::from_page(&address, title));
        Ok(Page { judge, key, name, number: None, contest: None, site, submit: url.into() })
    }
}

/// Says why `url` is not the address of a web page, if it is not.
pub fn check_url(url: &str) -> Result<()> {
    Address::parse(url).map(drop)
}
