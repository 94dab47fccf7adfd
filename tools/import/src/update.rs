//! Updates the settings of a problem that is imported when it exists already.

use crate::existing::Existing;
use crate::new_settings::{DEFAULT_TIME_LIMIT_MS, InferredSetting, NewSettings};
use crate::warning::Warning;
use anyhow::Result;
use problem::{Profile, Settings};
use workspace::manifest::{Manifest, ManifestEditor};

/// Fills in what the problem lacks, and keeps whatever the user may have chosen.
///
/// Any problem gains its contest. One that was never imported also gains its title, its inferred
/// settings, and its limits if they are still the defaults. Returns the inferred settings that were
/// added, and warns if the limits differ from those that were `sent`.
pub fn settings(
    existing: &Existing,
    sent: &NewSettings,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<InferredSetting>> {
    let mut manifest = Manifest::edit(&existing.problem)?;
    // Invalid settings are left for the user to correct. The samples can be added all the same.
    let Ok(current) = manifest.settings() else { return Ok(Vec::new()) };
    let is_first_import = existing.was_never_imported();
    let mut has_changed = is_first_import;

    if let Some(contest) = &sent.contest
        && current.contest.is_none()
    {
        manifest.set("contest", contest);
        has_changed = true;
    }
    let NewSettings { time_limit_ms, memory_limit_mb, .. } = *sent;
    if is_first_import && has_default_limits(&current) {
        manifest.set("time-limit-ms", time_limit_ms as i64);
        manifest.set("memory-limit-mb", memory_limit_mb as i64);
    } else if !has_limits(&current, time_limit_ms, memory_limit_mb) {
        warnings.push(Warning::LimitsKept { time_limit_ms, memory_limit_mb });
    }
    let mut added = Vec::new();
    if is_first_import {
        manifest.set("title", &sent.title);
        added = add_missing(&mut manifest, &sent.inferred);
    }
    if has_changed {
        manifest.save()?;
    }
    Ok(added)
}

/// Whether the limits are those that a new problem gets, with or without a known judge.
fn has_default_limits(settings: &Settings) -> bool {
    [&Profile::default(), &settings.judge]
        .iter()
        .any(|judge| has_limits(settings, DEFAULT_TIME_LIMIT_MS, judge.memory_limit_mb))
}

fn has_limits(settings: &Settings, time_ms: u64, memory_mb: u64) -> bool {
    settings.limits.cpu.as_millis() as u64 == time_ms
        && settings.limits.memory_kib >> 10 == memory_mb
}

/// Adds each setting that is not set and does not contradict the others. Returns those it added.
fn add_missing(
    manifest: &mut ManifestEditor,
    inferred: &[InferredSetting],
) -> Vec<InferredSetting> {
    let mut added = Vec::new();
    for setting in inferred {
        if manifest.setting(setting.key).is_some() {
            continue;
        }
        manifest.set(setting.key, setting.value.clone());
        if manifest.settings().is_ok() {
            added.push(setting.clone());
        } else {
            manifest.unset(setting.key);
        }
    }
    added
}
