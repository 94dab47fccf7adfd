//! Names the command that supplies what is missing.

use super::words::invocation;
use std::path::Path;
use workspace::{Missing, display};

/// An error's whole message, and what to do about it if one of our commands can help.
pub fn with_remedy(error: &anyhow::Error) -> String {
    let remedy = error.downcast_ref().map(remedy).unwrap_or_default();
    format!("{error:#}{remedy}")
}

/// Reads on from the error's own message.
fn remedy(missing: &Missing) -> String {
    match missing {
        Missing::Workspace(_) => format!(
            "\nMake a workspace with `arena init DIR`, or bundle any Cargo binary with `{}`.",
            invocation("bundle --manifest-path PATH")
        ),
        Missing::Problems => format!(
            "; start one with `{}`, or import some with `{}`",
            invocation("new NAME"),
            invocation("listen")
        ),
        Missing::Cases { alias, has_bare_inputs: true, .. } => format!(
            ", only inputs without answers. For a heuristic contest, run `{}`, and name its \
             `checker` or its `tester` in the same way",
            invocation(format!("set {alias} protocol ahc"))
        ),
        Missing::Cases { alias, testdata, .. } => format!("; {}", how_to_add_case(alias, testdata)),
        Missing::InputToProfile { alias, .. } => format!(
            "; `{}` finds a slow one, or name a file with --case",
            invocation(format!("bench {alias}"))
        ),
        Missing::Interactor { alias, .. } => {
            format!(": `{}`", invocation(format!("add {alias} interactor")))
        }
        Missing::Shape { alias, empty_file, .. } => {
            let first = match empty_file {
                Some(file) => format!("describe its input in {}", display::path(file)),
                None => format!("draft one with `{}`", invocation(format!("add {alias} shape"))),
            };
            format!(
                "; {first}\nA generator or a typed spec will do too: `{}`, `{}`.",
                invocation(format!("add {alias} gen")),
                invocation(format!("spec {alias}"))
            )
        }
        Missing::TestlibProtocol { alias, .. } => {
            format!("; first run `{}`", invocation(format!("set {alias} protocol testlib")))
        }
        Missing::Template => format!("; `{}` brings it back", invocation("update")),
        Missing::Library { .. } => format!("; `{}` brings it.", invocation("update")),
        Missing::NewerTestkit => format!("; run `{}`", invocation("update")),
    }
}

pub fn how_to_add_case(alias: &str, testdata: &Path) -> String {
    format!(
        "add one with `{}`, or as NAME.in and NAME.out in {}",
        invocation(format!("add-case {alias}")),
        display::path(testdata),
    )
}
