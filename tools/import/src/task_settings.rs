//! Works out a problem's settings from what the browser extension has sent.

use crate::companion::{Stream, Task};
use crate::guesses;
use crate::new_settings::{DEFAULT_TIME_LIMIT_MS, InferredSetting, NewSettings};
use crate::warning::Warning;
use problem::{MEMORY_LIMITS_MB, Profile, TIME_LIMITS_MS};
use std::ops::RangeInclusive;
use toml_edit::Value;
use workspace::pages::{Page, slug};

/// The task's settings. Adds a warning for each limit that has to be replaced.
pub fn settings(task: &Task, page: &Page, warnings: &mut Vec<Warning>) -> NewSettings {
    let time_limit_ms = if let Some(limit) = valid_limit(task.time_limit_ms, &TIME_LIMITS_MS) {
        limit
    } else {
        let used_ms = DEFAULT_TIME_LIMIT_MS;
        warnings.push(Warning::TimeLimitReplaced { sent_ms: task.time_limit_ms, used_ms });
        used_ms
    };
    let memory_limit_mb = if let Some(limit) = valid_limit(task.memory_limit_mb, &MEMORY_LIMITS_MB)
    {
        limit
    } else {
        let used_mb = page.judge.unwrap_or(&Profile::default()).memory_limit_mb;
        warnings.push(Warning::MemoryLimitReplaced { sent_mb: task.memory_limit_mb, used_mb });
        used_mb
    };
    NewSettings {
        title: task.title.clone(),
        url: Some(task.url.clone()),
        contest: page.contest.clone().or_else(|| contest_from_group(task, &page.site)),
        time_limit_ms,
        memory_limit_mb,
        inferred: inferred_settings(task),
    }
}

/// A warning if the judge passes input or output in a way that we cannot put in a setting.
pub fn stream_warning(task: &Task) -> Option<Warning> {
    let is_unnamed_file = |stream: &Stream| !stream.is_standard() && stream.file().is_none();
    if task.input_is_downloaded() {
        Some(Warning::InputIsDownloaded)
    } else if task.input.iter().chain(&task.output).any(is_unnamed_file) {
        Some(Warning::FileNotNamed)
    } else {
        None
    }
}

fn valid_limit(sent: Option<f64>, range: &RangeInclusive<u64>) -> Option<u64> {
    sent.map(|sent| sent.round() as u64).filter(|limit| range.contains(limit))
}

/// A name for the task's contest, where the URL gives none.
fn contest_from_group(task: &Task, site: &str) -> Option<String> {
    let in_group = task.group.split_once(" - ").map(|(_judge, contest)| contest);
    let in_group = in_group.filter(|name| name.contains(|c: char| c.is_ascii_alphanumeric()));
    let name = match (in_group, task.batch_id()) {
        (Some(name), Some(_)) => name.to_owned(),
        (None, Some(id)) => format!("{id:.8}"),
        // The group of a task that came alone may be a section of an archive. We take it for a
        // contest only if the title has a label, such as "B. ".
        (Some(name), None) if slug::label(&task.title).is_some() => name.to_owned(),
        (_, None) => return None,
    };
    let with_site = slug::from_text(&format!("{site} {name}"));
    // The contest's own name may start with the site too.
    Some(with_site.replacen(&format!("{site}-{site}-"), &format!("{site}-"), 1))
}

fn inferred_settings(task: &Task) -> Vec<InferredSetting> {
    if task.interactive == Some(true) {
        let reason = "the samples are transcripts, so they stay UNCHECKED";
        return vec![InferredSetting { key: "interactive", value: true.into(), reason }];
    }
    let mut settings = Vec::new();
    if !task.input_is_downloaded() {
        for (key, stream) in [("input-file", &task.input), ("output-file", &task.output)] {
            if let Some(name) = stream.as_ref().and_then(Stream::file) {
                let reason = "the judge uses that file";
                settings.push(InferredSetting { key, value: name.into(), reason });
            }
        }
    }
    let outputs: Vec<_> = task.samples.iter().map(|sample| sample.output.as_str()).collect();
    if guesses::mixes_yes_and_no(&outputs) {
        let reason = "the samples mix the case of yes and no";
        settings.push(InferredSetting { key: "ignore-case", value: true.into(), reason });
    }
    if guesses::has_long_decimals(&outputs) {
        // Parsed from text, so that the manifest says `1e-6` and not `0.000001`.
        let value = "1e-6".parse::<Value>().expect("this is a TOML number");
        let reason = "the samples hold long decimals; check the statement's tolerance";
        settings.push(InferredSetting { key: "float-tolerance", value, reason });
    }
    settings
}

#[cfg(test)]
mod tests {
    use super::*;
    use problem::Judges;
    use serde_json::json;
    use workspace::pages;

    /// An ordinary task, with these fields changed.
    fn task(changes: &serde_json::Value) -> Task {
        let mut task = json!({
            "name": "Sum", "url": "https://site.example/1", "timeLimit": 1500, "memoryLimit": 128,
        });
        task.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        Task::parse(task.to_string().as_bytes()).unwrap()
    }

    fn settings_of(task: &Task, warnings: &mut Vec<Warning>) -> NewSettings {
        let judges = Judges::load(None).unwrap();
        settings(task, &pages::page(&judges, &task.url, &task.title).unwrap(), warnings)
    }

    #[test]
    fn a_task_becomes_the_lines_of_a_manifest() {
        let task = task(&json!({
            "url": "https://codeforces.com/contest/4/problem/A",
            "timeLimit": 999.6,
            "input": { "type": "file", "fileName": " hay.in " },
            "tests": [{ "input": "", "output": "YES no 0.1234567" }],
        }));
        let mut warnings = Vec::new();
        let expected = [
            "title = \"Sum\"",
            "url = \"https://codeforces.com/contest/4/problem/A\"",
            "contest = \"cf-4\"",
            "time-limit-ms = 1000",
            "memory-limit-mb = 128",
            "input-file = \"hay.in\"",
            "ignore-case = true",
            "float-tolerance = 1e-6",
        ];
        assert_eq!(settings_of(&task, &mut warnings).to_toml(), expected.join("\n"));
        assert_eq!(warnings, []);
    }

    #[test]
    fn a_missing_or_impossible_limit_is_replaced_by_the_judges_usual_one() {
        let url = "https://judge.yosupo.jp/problem/aplusb";
        let task = task(&json!({ "url": url, "timeLimit": 0, "memoryLimit": null }));
        let mut warnings = Vec::new();
        let settings = settings_of(&task, &mut warnings);
        assert_eq!(settings.time_limit_ms, 2000);
        assert_eq!(settings.memory_limit_mb, 1024);
        let expected = [
            Warning::TimeLimitReplaced { sent_ms: Some(0.0), used_ms: 2000 },
            Warning::MemoryLimitReplaced { sent_mb: None, used_mb: 1024 },
        ];
        assert_eq!(warnings, expected);
    }

    #[test]
    fn a_group_is_a_contest_in_a_batch_or_with_a_label() {
        for (title, group, size, expected) in [
            ("Sum", "Site - Final 7", 2, Some("site-final-7")),
            ("Sum", "Site - Site Cup", 2, Some("site-cup")),
            ("Sum", "Site - 결승", 2, Some("site-01234567")),
            ("B. Sum", "Site - Final 7", 1, Some("site-final-7")),
            ("Sum", "Site - Graphs", 1, None),
            ("B. Sum", "Site", 1, None),
        ] {
            let batch = json!({ "id": "0123456789", "size": size });
            let task = task(&json!({ "name": title, "group": group, "batch": batch }));
            assert_eq!(contest_from_group(&task, "site").as_deref(), expected, "{title} {group}");
        }
    }

    #[test]
    fn a_stream_that_no_setting_describes_gets_a_warning() {
        for (input, expected) in [
            (json!({ "type": "stdin" }), None),
            (json!({ "type": "file", "fileName": "hay.in" }), None),
            (json!({ "type": "file", "fileName": "../up" }), Some(Warning::FileNotNamed)),
            (json!({ "type": "regex" }), Some(Warning::InputIsDownloaded)),
        ] {
            assert_eq!(stream_warning(&task(&json!({ "input": input }))), expected, "{input}");
        }
    }
}
