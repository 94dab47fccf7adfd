//! Says what is amiss in a folder of cases.

use super::{path, warn};
use anyhow::Result;
use judge::Case;
use project::workspace::{Problem, testdata};

/// A problem's cases. A file that looks like part of one, but is not, gets a warning.
pub fn with_warnings(problem: &Problem) -> Result<Vec<Case>> {
    let found = testdata::find(problem)?;
    for orphan in found.orphans {
        warn(format!("{} has no .in file beside it, so it is not judged", path(&orphan)));
    }
    if let [first, more @ ..] = &found.misnamed[..] {
        let more = if more.is_empty() { "" } else { ", nor are others like it" };
        warn(format!("{} is not judged{more}: a case is NAME.in with NAME.out", path(first)));
    }
    Ok(found.cases)
}
