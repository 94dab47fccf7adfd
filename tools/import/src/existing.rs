//! Finds the problems that a workspace has already for a URL.

use anyhow::Result;
use problem::Judges;
use workspace::manifest::ProblemInfo;
use workspace::pages::{self, Page};
use workspace::{Problem, Workspace};

/// A problem of the workspace, with its title and URL.
pub struct Existing {
    pub problem: Problem,
    pub info: ProblemInfo,
}

impl Existing {
    /// Whether the problem was started from a URL and has not been imported since. Such a problem
    /// still has its name as its title.
    pub fn was_never_imported(&self) -> bool {
        self.info.title == self.problem.name
    }
}

/// The problems whose URL is some spelling of this page's.
pub fn at_page(workspace: &Workspace, judges: &Judges, page: &Page) -> Result<Vec<Existing>> {
    let mut found = Vec::new();
    for problem in workspace.problems()? {
        let info = ProblemInfo::of(&problem);
        let Some(url) = &info.url else { continue };
        if pages::page(judges, url, &info.title).is_ok_and(|own| own.key == page.key) {
            found.push(Existing { problem, info });
        }
    }
    Ok(found)
}
