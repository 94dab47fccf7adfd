//! A workspace of contest problems, and all that is done to one. Nothing here prints.
//!
//! Each folder is a subject, and uses only those above it in this list.
//!
//! | Module | Subject |
//! |---|---|
//! | [`judges`] | What is known of each judge, and what a problem's address says |
//! | [`workspace`] | The layout: problems, their manifests, cases and history |
//! | [`select`] | Which problems a word on the command line means |
//! | [`kit`] | Making a workspace, and bringing it up to date |
//! | [`cargo`] | Building |
//! | [`verdicts`] | Judging many cases |
//! | [`import`] | New problems, by name or from the browser |
//! | [`parts`] | A problem's own programs, such as its checker |
//! | [`submission`] | The file for a judge |
//! | [`shapes`] | A problem's `input.shape`, and its worst cases |
//! | [`culprit`] | Which test of a case fails |
//! | [`stress`] | Looking for an input that breaks a solution |
//! | [`rehearsal`] | Timing a solution on worst cases |
//! | [`specs`] | The same two with a typed spec |

pub mod cargo;
pub mod culprit;
pub mod files;
pub mod import;
pub mod judges;
pub mod kit;
pub mod parts;
pub mod rehearsal;
pub mod select;
pub mod shapes;
pub mod specs;
pub mod stress;
pub mod submission;
pub mod supervisor;
mod template;
pub mod verdicts;
pub mod wording;
pub mod workspace;
