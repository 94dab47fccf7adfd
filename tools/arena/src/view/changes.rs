//! Says what `init`, `update` or `spec` did to a workspace's files.

use super::{DOUBTFUL, count, path};
use anstream::println;
use project::kit::{Change, Changes};

/// Names each file of the user's, and counts ours. Returns whether any of ours changed.
pub fn show(Changes(changes): &Changes) -> bool {
    for (file, change) in changes {
        let remark = match change {
            Change::Kept => "there is no newer version".into(),
            Change::Beside(new) => format!("the new version is {}", path(new)),
            Change::Abandoned => "it is no longer used".into(),
            Change::Added | Change::Replaced | Change::Removed => continue,
        };
        println!("{DOUBTFUL}Kept your {}{DOUBTFUL:#}; {remark}.", path(file));
    }
    let kinds =
        [(Change::Added, "Added"), (Change::Replaced, "Updated"), (Change::Removed, "Removed")];
    let counts = kinds.map(|(kind, verb)| (verb, changes.iter().filter(|it| it.1 == kind).count()));
    for (verb, files) in counts.iter().filter(|(_, files)| *files > 0) {
        println!("{verb} {} of arena's own.", count(*files, "file"));
    }
    counts.iter().any(|(_, files)| *files > 0)
}
