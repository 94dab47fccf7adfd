//! What we know of one judge.

use judge_compare::Layout;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::PathBuf;

/// The values of the key `compare`, in a profile and in a problem's settings.
pub(crate) const LAYOUTS: [(&str, Layout); 4] = [
    ("lines", Layout::Lines),
    ("tokens", Layout::Tokens),
    ("tokens-by-line", Layout::TokensByLine),
    ("exact", Layout::Exact),
];

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

/// Where a judge is, and how it builds, limits and compares a solution.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    /// What `--judge` calls it. The default profile has an empty name.
    #[serde(skip)]
    pub name: String,
    /// The judge's domains. Each one includes its subdomains.
    hosts: Vec<String>,
    pub pages: Vec<PagePattern>,
    /// The version of the judge's rustc.
    pub version: Option<String>,
    /// A compiler on this machine to use in place of the judge's.
    pub rustc: Option<PathBuf>,
    /// The editions of Rust that the judge offers, such as `"2021"`.
    #[serde(deserialize_with = "editions")]
    pub editions: Vec<String>,
    /// What the judge passes to rustc.
    pub flags: Vec<String>,
    /// The limit on a source file, if the judge counts bytes.
    pub max_bytes: Option<usize>,
    /// The limit on a source file, if the judge counts characters.
    pub max_characters: Option<usize>,
    /// The most stack that a main thread gets, however high the memory limit is.
    pub stack_mb: Option<NonZeroU32>,
    /// The memory limit of a new problem that states none.
    pub memory_limit_mb: u64,
    /// How outputs are compared, for a problem that does not set `compare`.
    #[serde(deserialize_with = "layout")]
    pub compare: Layout,
    /// Whether `Yes` passes for `YES`, for a problem that sets neither this nor `compare`.
    pub ignore_case: bool,
    /// The crates that the judge links, with their versions.
    pub provides: BTreeMap<String, String>,
    /// The language to pick on the submit page.
    pub language: Option<String>,
}

/// One form of a problem's URL. The top of `judges.toml` explains the fields.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PagePattern {
    pub path: String,
    pub name: String,
    pub contest: Option<String>,
    pub submit: Option<String>,
}

/// The profile of a problem whose judge is not known.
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
            compare: Layout::default(),
            ignore_case: false,
            provides: BTreeMap::new(),
            language: None,
        }
    }
}

impl Profile {
    /// Whether the judge's flags turn on checks for overflow.
    pub fn checks_overflow(&self) -> bool {
        self.flags.iter().any(|flag| {
            let value = flag.split_once("overflow-checks").map(|(_, value)| value);
            matches!(value, Some("" | "=y" | "=yes" | "=on" | "=true"))
        })
    }

    /// Whether `host` is one of the judge's domains, or a subdomain of one.
    pub(crate) fn has_host(&self, host: &str) -> bool {
        let mut prefixes = self.hosts.iter().filter_map(|domain| host.strip_suffix(domain));
        prefixes.any(|prefix| prefix.is_empty() || prefix.ends_with('.'))
    }
}

fn editions<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let years = Vec::<String>::deserialize(deserializer)?;
    if let Some(year) = years.iter().find(|year| !EDITIONS.contains(&year.as_str())) {
        let reason = format!("`{year}` is not an edition; use 2018, 2021 or 2024");
        return Err(D::Error::custom(reason));
    }
    Ok(years)
}

fn layout<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Layout, D::Error> {
    let given = String::deserialize(deserializer)?;
    let Some(&(_, layout)) = LAYOUTS.iter().find(|(name, _)| *name == given) else {
        let names = LAYOUTS.map(|(name, _)| name).join(", ");
        return Err(D::Error::custom(format!("`{given}` is not a way to compare; use {names}")));
    };
    Ok(layout)
}
