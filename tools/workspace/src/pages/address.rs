//! A problem's URL, without the parts that may differ between two spellings of it.
//!
//! Nothing is ever fetched, so this needs none of a browser's rules for host names.

use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fmt;

/// Query keys that choose a language or track a visitor. They never choose a problem.
const IGNORED_KEYS: [&str; 7] = ["lang", "language", "locale", "hl", "mobile", "tab", "ref"];
/// The start of more keys that track a visitor.
const IGNORED_KEY_PREFIX: &str = "utm_";
const MAX_BYTES: usize = 2048;

#[derive(Debug, PartialEq, Eq)]
pub struct Address {
    /// In lower case, without `www.` or a port.
    pub host: String,
    /// The parts of the path. A route after `#`, such as `#/problem/1`, counts as more of it.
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
        let host = problem::host_of(url).with_context(|| format!("`{url}` has no valid host"))?;
        let (rest, fragment) = split_at_first(rest, '#');
        let (rest, query) = split_at_first(rest, '?');
        let (_authority, path) = split_at_first(rest, '/');
        let route = if fragment.contains('/') { fragment } else { "" };
        let segments = segments_of(path).chain(segments_of(route)).map(String::from).collect();
        Ok(Self { host, segments, query: parse_query(query) })
    }

    /// Matches a pattern such as `contest/{n}/view?id={id}`. Returns each `{placeholder}` with the
    /// text that it matched, or `None` if the address has another form.
    pub fn captures<'a>(&'a self, pattern: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (path, query) = split_at_first(pattern, '?');
        if segments_of(path).count() != self.segments.len() {
            return None;
        }
        let mut pairs: Vec<_> = segments_of(path).zip(&self.segments).collect();
        for (key, wanted) in query.split('&').filter_map(|pair| pair.split_once('=')) {
            pairs.push((wanted, self.query.get(key)?));
        }
        let mut captures = Vec::new();
        for (wanted, found) in pairs {
            if wanted.starts_with('{') {
                captures.push((wanted, found.as_str()));
            } else if wanted != found {
                return None;
            }
        }
        Some(captures)
    }
}

/// A text that is equal for equal addresses. It is not a URL.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.host, self.segments.join("/"))?;
        for (key, value) in &self.query {
            write!(f, "&{key}={value}")?;
        }
        Ok(())
    }
}

fn parse_query(query: &str) -> BTreeMap<String, String> {
    let mut pairs = BTreeMap::new();
    for pair in query.split('&') {
        let (key, value) = split_at_first(pair, '=');
        let is_ignored = IGNORED_KEYS.contains(&key) || key.starts_with(IGNORED_KEY_PREFIX);
        if !key.is_empty() && !is_ignored {
            pairs.insert(key.to_owned(), value.to_owned());
        }
    }
    pairs
}

fn segments_of(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|segment| !segment.is_empty())
}

/// The text before and after `separator`. If there is none, the second part is empty.
fn split_at_first(text: &str, separator: char) -> (&str, &str) {
    text.split_once(separator).unwrap_or((text, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_chooses_a_problem_is_kept() {
        for (url, expected) in [
            ("https://a.example/p/1", "a.example/p/1"),
            ("http://me@WWW.A.example:8080//p/1/", "a.example/p/1"),
            ("https://a.example/p/1?lang=ko&utm_source=x#hints", "a.example/p/1"),
            ("https://a.example/p?pid=2&cid=1&reference", "a.example/p&cid=1&pid=2&reference="),
            ("https://a.example/app#/problem/B", "a.example/app/problem/B"),
            ("https://a.example", "a.example/"),
        ] {
            assert_eq!(Address::parse(url).unwrap().to_string(), expected, "{url}");
        }
    }

    #[test]
    fn what_is_not_a_web_address_is_refused() {
        let long = format!("https://a.example/{}", "x".repeat(MAX_BYTES));
        for (url, reason) in [
            ("a.example/1", "does not start with https://"),
            ("file:///etc", "does not start with https://"),
            ("https:///1", "has no valid host"),
            ("https://a b/1", "has no valid host"),
            (&long, "at most 2048 bytes"),
        ] {
            assert!(Address::parse(url).unwrap_err().to_string().contains(reason), "{url}");
        }
    }

    #[test]
    fn a_pattern_must_match_the_whole_path_and_its_own_query_keys() {
        let address = Address::parse("https://a.example/contest/7/view?id=B&page=2").unwrap();
        for (pattern, expected) in [
            ("contest/{n}/view?id={id}", Some(vec![("{n}", "7"), ("{id}", "B")])),
            ("/contest/7/view/", Some(vec![])),
            ("contest/{n}", None),
            ("gym/{n}/view", None),
            ("contest/{n}/view?pid={id}", None),
            ("contest/{n}/view?page=3", None),
        ] {
            assert_eq!(address.captures(pattern), expected, "{pattern}");
        }
    }
}
