//! The table of judges, and how a problem's settings follow it.

use problem::{Judges, Layout, Settings, host_of};
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

/// A workspace with one problem, which is all that a spec has under a plain `cargo test`.
struct Workspace(TempDir);

impl Workspace {
    fn new(problem_keys: &str) -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(workspace.problem_manifest().parent().unwrap()).unwrap();
        let table = "[package.metadata.problem]\ntitle = 'T'\ntime-limit-ms = 1000";
        let manifest = format!("{table}\nmemory-limit-mb = 512\n{problem_keys}");
        fs::write(workspace.problem_manifest(), manifest).unwrap();
        workspace
    }

    fn problem_manifest(&self) -> PathBuf {
        self.0.path().join("crates/problems/p/Cargo.toml")
    }

    /// The problem's settings, once the workspace has these keys for the judge `club`.
    fn settings_with(&self, judge_keys: &str) -> Result<Settings, String> {
        let table = "[workspace.metadata.judges.club]\nhosts = ['club.example']";
        fs::write(self.0.path().join("Cargo.toml"), format!("{table}\n{judge_keys}")).unwrap();
        Settings::load(&self.problem_manifest()).map_err(|error| error.to_string())
    }
}

const CLUB_URL: &str = "url = 'https://club.example/1'";

#[test]
fn settings_follow_the_workspaces_profile_and_each_edit_of_it() {
    let workspace = Workspace::new(CLUB_URL);
    let settings =
        workspace.settings_with("compare = 'tokens'\nignore-case = true\nstack-mb = 8").unwrap();
    assert_eq!(settings.judge.name, "club");
    assert_eq!(settings.comparison.layout, Layout::Tokens);
    assert!(settings.comparison.ignore_case);
    assert_eq!(settings.limits.stack_kib, 8 << 10);

    let settings = workspace.settings_with("stack-mb = 1024").unwrap();
    assert_eq!(settings.comparison.layout, Layout::Lines);
    assert!(!settings.comparison.ignore_case);
    assert_eq!(settings.limits.stack_kib, 512 << 10);
}

#[test]
fn a_problems_own_keys_win_over_an_exact_judge() {
    for (key, layout) in [
        ("", Layout::Exact),
        ("compare = 'tokens'", Layout::Tokens),
        ("float-tolerance = 1e-6", Layout::Lines),
        ("ignore-case = true", Layout::Lines),
    ] {
        let workspace = Workspace::new(&format!("{CLUB_URL}\n{key}"));
        let settings = workspace.settings_with("compare = 'exact'").unwrap();
        assert_eq!(settings.comparison.layout, layout, "{key}");
    }
}

#[test]
fn another_judge_replaces_the_one_in_the_url() {
    let workspace = Workspace::new("url = 'https://codeforces.com/contest/1/problem/A'");
    let judges = Judges::load(None).unwrap();
    let dmoj = judges.named("dmoj").unwrap();
    let settings = Settings::load_for(&workspace.problem_manifest(), dmoj).unwrap();
    assert_eq!(settings.judge, *dmoj);
    assert_eq!(settings.comparison.layout, Layout::TokensByLine);
    assert_eq!(settings.limits.stack_kib, 512 << 10);
}

#[test]
fn a_bad_profile_is_named_with_the_workspaces_manifest() {
    let workspace = Workspace::new(CLUB_URL);
    let manifest = workspace.0.path().join("Cargo.toml");
    let start = format!("{}: [workspace.metadata.judges.club]: ", manifest.display());
    for (keys, reason) in [
        ("editions = ['2020']", "`2020` is not an edition"),
        ("compare = 'words'", "`words` is not a way to compare"),
        ("compare = 'exact'\nignore-case = true", "contradicts"),
        ("stack-mb = 0", "nonzero"),
        ("colour = 1", "unknown field `colour`"),
    ] {
        let error = workspace.settings_with(keys).unwrap_err();
        assert!(error.starts_with(&start) && error.contains(reason), "{error}");
    }
}

#[test]
fn a_url_names_a_judge_by_its_host_alone() {
    let judges = Judges::load(None).unwrap();
    for (url, host, judge) in [
        ("https://WWW.acmicpc.net/problem/1", Some("acmicpc.net"), "boj"),
        ("https://me:secret@open.kattis.com:443?x", Some("open.kattis.com"), "kattis"),
        ("https://notkattis.com/kattis.com", Some("notkattis.com"), ""),
        ("https://a.example#@dmoj.ca", Some("a.example"), ""),
        ("https:///dmoj.ca", None, ""),
        ("dmoj.ca", None, ""),
    ] {
        assert_eq!(host_of(url).as_deref(), host, "{url}");
        assert_eq!(judges.at(Some(url)).name, judge, "{url}");
    }
}
