//! A problem's URL, without what may differ between two spellings of it.
//!
//! Nothing is ever fetched, so this needs none of a browser's rules for host names.

use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fmt;

/// Query keys that choose a language or track a visitor, and so never a problem.
const NOISE: [&str; 8] = ["lang", "language", "locale", "hl", "mobile", "tab", "ref", "utm_"];
const MAX_BYTES: usize = 2048;

#[derive(Debug, PartialEq, Eq)]
pub struct Address {
    /// In lower case, without `www.` or a port.
    pub host: String,
    /// A route after `#` counts as more of the path.
    pub segments: Vec<String>,
    pub query: BTreeMap<String, String>,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        ensure!(url.len() <= MAX_BYTES, "a URL may have at most {MAX_BYTES} bytes");
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        ensure!(
            matches!(scheme, "https" | "http"),
            "`{url}` does not start with https:// or http://"
        );
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
        let host =
            authority.rsplit('@').next().unwrap_or_default().split(':').next().unwrap_or_default();
        let is_host =
            !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || "-._".contains(c));
        ensure!(is_host, "`{url}` has no valid host");

        let route = if fragment.contains('/') { fragment } else { "" };
        let segments = path.split('/').chain(route.split('/')).filter(|part| !part.is_empty());
        let pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let is_noise = |key: &str| {
            NOISE
                .iter()
                .any(|&noise| key == noise || noise.ends_with('_') && key.starts_with(noise))
        };
        Ok(Self {
            host: host.to_lowercase().trim_start_matches("www.").to_owned(),
            segments: segments.map(Into::into).collect(),
            query: pairs
                .filter(|(key, _)| !key.is_empty() && !is_noise(key))
                .map(|(k, v)| (k.into(), v.into()))
                .collect(),
        })
    }

    pub fn is_at(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }

    /// Matches a pattern such as `contest/{n}/view?id={id}`, and returns what its `{…}` stand for.
    pub fn captures<'a>(&'a self, pattern: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (path, query) = pattern.split_once('?').unwrap_or((pattern, ""));
        let path: Vec<_> = path.split('/').filter(|part| !part.is_empty()).collect();
        let mut pairs: Vec<_> = path.iter().copied().zip(&self.segments).collect();
        for (key, wanted) in query.split('&').filter_map(|pair| pair.split_once('=')) {
            pairs.push((wanted, self.query.get(key)?));
        }
        let is_hole = |part: &str| part.starts_with('{');
        let fits = path.len() == self.segments.len()
            && pairs.iter().all(|(wanted, found)| is_hole(wanted) || wanted == found);
        let holes = pairs.into_iter().filter(|(wanted, _)| is_hole(wanted));
        fits.then(|| holes.map(|(hole, found)| (hole, found.as_str())).collect())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.host, self.segments.join("/"))?;
        self.query.iter().try_for_each(|(key, value)| write!(f, "&{key}={value}"))
    }
}
