//! Says what is amiss in a folder of cases.

use super::{count, path, visible, warn};
use anyhow::Result;
use judge::{Case, Comparison};
use project::workspace::{Problem, testdata};

const UNUSED_FILES_NAMED: usize = 4;

/// A problem's cases. A file that none of them uses gets a warning.
pub fn with_warnings(problem: &Problem) -> Result<Vec<Case>> {
    let judge::Cases { cases, unused } = testdata::find(problem)?;
    if !unused.is_empty() {
        let named = unused.iter().take(UNUSED_FILES_NAMED);
        let named = named.map(|file| file.strip_prefix(&problem.testdata).unwrap_or(file));
        let named: Vec<_> =
            named.map(|file| visible(file.as_os_str().as_encoded_bytes())).collect();
        let more = match unused.len() - named.len() {
            0 => String::new(),
            more => format!(" and {}", count(more, "more file")),
        };
        warn(format!("no case in {} uses {}{more}", path(&problem.testdata), named.join(", ")));
    }
    // In an ICPC package the two are meant to differ.
    let is_icpc = || problem.settings().is_ok_and(|it| it.has_validator());
    let rivals = cases.iter().filter_map(|case| case.expected.as_ref().zip(case.rival.as_ref()));
    let differing = rivals.filter(|(used, rival)| {
        let texts = judge::read_text(used).ok().zip(judge::read_text(rival).ok());
        texts.is_some_and(|(used, rival)| Comparison::default().difference(&used, &rival).is_some())
    });
    if let [(used, rival), more @ ..] = &differing.collect::<Vec<_>>()[..]
        && !is_icpc()
    {
        let more = if more.is_empty() { "" } else { "; so do others like them" };
        warn(format!("{} and {} differ, and the first is used{more}", path(used), path(rival)));
    }
    Ok(cases)
}
