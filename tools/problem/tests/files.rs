//! Reading a problem's settings and finding its cases.

use problem::{Case, Cases, Layout, Settings, find_cases};
use std::fs;
use std::path::PathBuf;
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
    assert_eq!(limits.cpu, Duration::from_millis(1500));
    assert_eq!(limits.memory_kib, 65_536);
    assert_eq!(comparison.layout, Layout::Tokens);
    assert_eq!(comparison.tolerance, Some(0.0));
}

#[test]
fn with_no_compare_a_judges_own_rule_applies() {
    for (url, more, layout, ignore_case) in [
        ("https://codeforces.com/contest/1/problem/A", "", Layout::Tokens, false),
        ("https://Open.Kattis.com:443/problems/a", "", Layout::Tokens, true),
        ("https://open.kattis.com/problems/a", "ignore-case = false", Layout::Tokens, false),
        ("https://open.kattis.com/problems/a", "compare = 'lines'", Layout::Lines, false),
        ("https://dmoj.ca/problem/a", "", Layout::TokensByLine, false),
        ("https://judge.yosupo.jp/problem/a", "", Layout::Tokens, false),
        ("https://notkattis.com/kattis.com", "", Layout::Lines, false),
    ] {
        let found = load(&format!("{VALID}url = '{url}'\n{more}")).unwrap().comparison;
        assert_eq!((found.layout, found.ignore_case), (layout, ignore_case), "{url} {more}");
    }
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
        "ignore-case = 'yes'",
        "ignore-case = true\ncompare = 'exact'",
        "input-file = '../hay.in'",
        "output-file = 'a'\ninput-file = 'a'",
        "checker-args = [1]",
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

/// Each case among these files as `NAME: INPUT EXPECTED OTHER_EXPECTED`, and last the unused files.
fn cases_among(files: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split('|').map(|file| folder.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(&folder, folder.path().join("loop")).unwrap();
    let joined = |files: Vec<PathBuf>| {
        let names = files.iter().map(|file| file.strip_prefix(&folder).unwrap().to_str().unwrap());
        names.collect::<Vec<_>>().join(" ").replace('\\', "/")
    };
    let Cases { cases, unused } = find_cases(folder.path()).unwrap();
    let line = |Case { name, input, expected, other_expected }| {
        format!(
            "{name}: {}",
            joined([Some(input), expected, other_expected].into_iter().flatten().collect())
        )
    };
    cases.into_iter().map(line).chain([joined(unused)]).collect()
}

#[test]
fn cases_are_found_in_subfolders_and_in_natural_order() {
    let files = "10.in|10.out|10.ans|2.in|2.ans|a.b.in|a.b.out|예제 1.in|lost.out|._2.in|main.txt|in1.txt|\
                 data/secret/01.in|data/secret/01.ans|data/invalid_input/1.in|data/valid_output/1.in";
    let expected = [
        "2: 2.in 2.ans",
        "10: 10.in 10.out 10.ans",
        "a.b: a.b.in a.b.out",
        "data/secret/01: data/secret/01.in data/secret/01.ans",
        "예제 1: 예제 1.in",
        "in1.txt lost.out main.txt",
    ];
    assert_eq!(cases_among(files), expected);
}

#[test]
fn every_usual_layout_is_a_case() {
    for (name, input, expected) in [
        ("in/01", "in/01.txt", "out/01.txt"),
        ("in/main_00", "in/main_00.in", "out/main_00.out"),
        ("x/IN/a/01", "x/IN/a/01.TXT", "x/Out/a/01.txt"),
        ("input/input00", "input/input00.txt", "output/output00.txt"),
        ("tests/01", "tests/01", "tests/01.a"),
        ("main_input0", "main_input0.txt", "main_output0.txt"),
        ("Input1", "Input1.txt", "Output1.txt"),
        ("in1", "in1", "ans1"),
        ("2", "2.in.txt", "2.out.txt"),
        ("2", "2.in.txt", "2.out"),
        ("input", "input.in", "input.out"),
        ("A", "A.IN", "a.OUT"),
    ] {
        let found = cases_among(&format!("{input}|{expected}"));
        assert_eq!(found, [format!("{name}: {input} {expected}"), String::new()]);
    }
}

#[test]
fn no_expected_output_serves_two_inputs() {
    assert_eq!(cases_among("2.in.txt|2.in|2.out"), ["2: 2.in 2.out", "2.in.txt: 2.in.txt", ""]);
    let both = cases_among("2.in.txt|2.in|2.out|2.out.txt");
    assert_eq!(both, ["2: 2.in 2.out", "2.in.txt: 2.in.txt 2.out.txt", ""]);
}
