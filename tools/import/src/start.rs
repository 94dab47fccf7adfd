//! Starts a problem from a name or a URL that the user has typed.

use crate::new_settings::{DEFAULT_TIME_LIMIT_MS, NewSettings};
use crate::{existing, names, scaffold};
use anyhow::{Result, bail};
use workspace::history::LastContest;
use workspace::{Problem, Workspace, display, pages};

/// Makes a problem, and returns it with its settings. Nothing is fetched, so its title is its name
/// and its limits are the usual ones.
pub fn start(workspace: &Workspace, name_or_url: &str) -> Result<(Problem, NewSettings)> {
    let judges = workspace.judges()?;
    let url = as_url(name_or_url);
    let mut contest = None;
    let name = if let Some(url) = &url {
        let page = pages::page(&judges, url, "")?;
        if let Some(found) = existing::at_page(workspace, &judges, &page)?.first() {
            let problem = &found.problem;
            bail!("that is the problem {}, in {}", problem.name, display::path(&problem.folder));
        }
        contest = page.contest;
        names::first_free(workspace, &page.name)?
    } else {
        names::check(workspace, name_or_url)?;
        name_or_url.to_owned()
    };
    let settings = NewSettings {
        title: name.clone(),
        time_limit_ms: DEFAULT_TIME_LIMIT_MS,
        memory_limit_mb: judges.at(url.as_deref()).memory_limit_mb,
        url,
        contest,
        inferred: Vec::new(),
    };
    let problem = scaffold::create(workspace, &name, &settings)?;
    if let Some(contest) = &settings.contest {
        LastContest::note(contest, &problem)?;
    }
    Ok((problem, settings))
}

/// The text as a URL, if it starts with a scheme or a host.
fn as_url(text: &str) -> Option<String> {
    match text.split_once('/') {
        Some((scheme, _)) if scheme.ends_with(':') => Some(text.to_owned()),
        Some((host, _)) if host.trim_matches('.').contains('.') => Some(format!("https://{text}")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_needs_a_scheme_or_a_host() {
        for (text, expected) in [
            ("http://boj.kr/1", Some("http://boj.kr/1")),
            ("boj.kr/1", Some("https://boj.kr/1")),
            ("two-sum", None),
            ("main.rs", None),
            ("a/b", None),
            ("../up", None),
        ] {
            assert_eq!(as_url(text).as_deref(), expected, "{text}");
        }
    }
}
