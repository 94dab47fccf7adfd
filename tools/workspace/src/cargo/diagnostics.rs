//! Picks one problem's errors and warnings out of all that the compiler said.

use crate::error::CompileError;
use crate::layout::Problem;
use builder::Messages;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{CompilerMessage, Target};

/// Conditions that judges set, and that Cargo therefore does not expect.
const JUDGES_CONDITIONS: [&str; 2] = ["`ONLINE_JUDGE`", "`atcoder`"];

/// A problem's own errors, or else those of the libraries.
pub fn compile_error(messages: &Messages, problem: &Problem) -> CompileError {
    let own = rendered(messages.errors().filter(|error| belongs_to(&error.target, problem)));
    if !own.is_empty() {
        return CompileError(own);
    }
    CompileError(rendered(messages.errors().filter(|error| is_library(&error.target, problem))))
}

/// The compiler's warnings about a problem, if it was compiled just now.
pub fn new_warnings(messages: &Messages, problem: &Problem) -> String {
    let mut artifacts = messages.artifacts.iter();
    if artifacts.any(|artifact| belongs_to(&artifact.target, problem) && artifact.fresh) {
        return String::new();
    }
    rendered(messages.diagnostics.iter().filter(|CompilerMessage { target, message, .. }| {
        belongs_to(target, problem)
            && message.level == DiagnosticLevel::Warning
            && !is_about_a_judge(message)
    }))
}

pub fn rendered<'a>(diagnostics: impl Iterator<Item = &'a CompilerMessage>) -> String {
    diagnostics.filter_map(|diagnostic| diagnostic.message.rendered.as_deref()).collect()
}

/// Whether a target is one of the problem's own. Its benchmark counts too: the source lies
/// elsewhere, but Cargo spells the path to it from the problem's folder.
pub fn belongs_to(target: &Target, problem: &Problem) -> bool {
    target.src_path.starts_with(&problem.folder)
}

/// Whether a target is neither this problem's nor any other problem's.
pub fn is_library(target: &Target, problem: &Problem) -> bool {
    !target.src_path.starts_with(problem.folder.parent().unwrap_or(&problem.folder))
}

fn is_about_a_judge(warning: &Diagnostic) -> bool {
    warning.code.as_ref().is_some_and(|code| code.code == "unexpected_cfgs")
        && JUDGES_CONDITIONS.iter().any(|name| warning.message.contains(name))
}
