//! Says what `init`, `update` or `spec` did to a workspace's files.

use super::{DOUBTFUL, count, path};
use anstream::println;
use std::path::Path;
use workspace::setup::{Change, Changes};

/// Names each file that the user has edited, and only counts arena's own files.
pub fn show(changes: &Changes) {
    for (file, change) in &changes.0 {
        match change {
            Change::Kept => show_kept(file, "there is no newer version"),
            Change::KeptWithNewVersion(new_version) => {
                show_kept(file, &format!("the new version is {}", path(new_version)));
            }
            Change::KeptButUnused => show_kept(file, "it is no longer used"),
            Change::RulesAppended => println!("Added arena's rules to your {}.", path(file)),
            Change::EditedInPlace => {
                println!("Changed arena's entries in your {}, and kept the rest.", path(file));
            }
            Change::Added | Change::Replaced | Change::Removed => {}
        }
    }
    show_count(changes, &Change::Added, "Added");
    show_count(changes, &Change::Replaced, "Updated");
    show_count(changes, &Change::Removed, "Removed");
}

fn show_kept(file: &Path, remark: &str) {
    println!("{DOUBTFUL}Kept your {}{DOUBTFUL:#}; {remark}.", path(file));
}

fn show_count(changes: &Changes, kind: &Change, verb: &str) {
    let files = changes.0.iter().filter(|(_, change)| change == kind).count();
    if files > 0 {
        println!("{verb} {} of arena's own.", count(files, "file"));
    }
}
