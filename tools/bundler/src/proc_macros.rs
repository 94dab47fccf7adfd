//! Replaces each call of a procedural macro with the code that it generates.
//!
//! | Module | Job |
//! |---|---|
//! | `macro_crate` | list a crate's macros, and run them through a copy that has the `dispatcher` added |
//! | `scope` | decide whether a name means a procedural macro |
//! | `calls` | find the calls, and put their output in their place |
//! | `hygiene` | keep the variables in that output apart from the caller's |
//!
//! In the bundle, a crate of macros is left with one empty `macro_rules!` for each, so that the
//! imports of those names can stay as they were written.

mod calls;
mod hygiene;
mod macro_crate;
mod scope;

use std::collections::VecDeque;

use self::calls::{Call, Visitor};
pub use self::macro_crate::{Caller, MacroCrate};
pub use self::scope::MacroScope;
use crate::syntax::Token;

/// Macros whose output calls macros are followed this deep.
const MAX_DEPTH: usize = 32;

/// Returns whether there were any calls. One that cannot be expanded is only marked as refused,
/// because pruning may yet remove it.
pub fn expand_all(tokens: &mut Vec<Token>, scope: &MacroScope, caller: &Caller) -> bool {
    for depth in 0..=MAX_DEPTH {
        // To start rustc only once for many calls, one walk collects them, and another replaces them.
        let mut calls = Vec::new();
        let mut collect = |call: Call| {
            calls.push(call);
            None
        };
        Visitor { scope, cfg: caller.cfg, expand: &mut collect }.visit(tokens);
        if calls.is_empty() {
            return depth > 0;
        }

        let mut outputs =
            vec![Err("its output never stops calling macros".to_owned()); calls.len()];
        for (index, macros) in scope.crates.iter().enumerate().filter(|_| depth < MAX_DEPTH) {
            let (positions, own_calls): (Vec<_>, Vec<_>) = calls
                .iter()
                .enumerate()
                .filter(|(_, call)| call.target.crate_index == index)
                .unzip();
            for (position, output) in positions.into_iter().zip(macros.run(&own_calls, caller)) {
                outputs[position] = output;
            }
        }
        let mut outputs = VecDeque::from(outputs);
        Visitor { scope, cfg: caller.cfg, expand: &mut |_| outputs.pop_front() }.visit(tokens);
    }
    true
}
