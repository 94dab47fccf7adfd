//! Reading a problem's settings and finding its cases.

use judge::{Layout, Settings, find_cases};
use std::fs;
use std::time::Duration;

const VALID: &str = "title = 'T'\ntime-limit-ms = 1500\nmemory-limit-mb = 64\n";

fn load(keys: &str) -> Result<Settings, String> {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("Cargo.toml");
    fs::write(&manifest, format!("\u{feff}[package.metadata.problem]\r\n{keys}")).unwrap();
    Settings::load(&manifest).map_err(|error| error.to_string())
}

#[test]
fn settings_are_read() {
    let Settings { limits, comparison, .. } =
        load(&format!("{VALID}compare = 'tokens'\nfloat-tolerance = 0")).unwrap();
    assert_eq!((limits.cpu, limits.memory_kib), (Duration::from_millis(1500), 65_536));
    assert_eq!((comparison.layout, comparison.tolerance), (Layout::Tokens, Some(0.0)));
}

#[test]
fn a_bad_setting_is_named_with_its_file() {
    let added = [
        "colour = 1",
        "compare = 'words'",
        "float-tolerance = -1e-6",
        "float-tolerance = 1",
        "float-tolerance = nan",
        "float-tolerance = 0.1\ncompare = 'exact'",
        "checker = 'missing.py'",
        "interactor = 3",
        "protocol = 'kattis'",
        "url = 'file:///x'",
    ];
    let added = added.map(|line| (format!("{VALID}{line}"), line.split(' ').next().unwrap()));
    let changed =
        ["0", "-5", "1.5", "'2s'"].map(|value| (VALID.replace("1500", value), "time-limit-ms"));
    let missing = (VALID.replace("memory", "# memory"), "memory-limit-mb");
    for (keys, key) in added.into_iter().chain(changed).chain([missing]) {
        let error = load(&keys).unwrap_err();
        assert!(error.contains("Cargo.toml: ") && error.contains(&format!("`{key}`")), "{error}");
    }
}

#[test]
fn cases_are_found_in_subfolders_and_in_natural_order() {
    let folder = tempfile::tempdir().unwrap();
    let files = "10.in|10.out|2.in|2.ans|a.b.in|a.b.out|예제 1.in|lost.out|._2.in|info.txt|in1.txt|\
                 data/secret/01.in|data/secret/01.ans|data/invalid_input/1.in";
    for file in files.split('|').map(|file| folder.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(&folder, folder.path().join("data/loop")).unwrap();

    let found = find_cases(folder.path()).unwrap();
    let cases: Vec<_> =
        found.cases.iter().map(|case| (case.name.as_str(), case.expected.is_some())).collect();
    assert_eq!(
        cases,
        [("2", true), ("10", true), ("a.b", true), ("data/secret/01", true), ("예제 1", false)]
    );
    assert_eq!(found.orphans, [folder.path().join("lost.out")]);
    assert_eq!(found.misnamed, [folder.path().join("in1.txt")]);
}
