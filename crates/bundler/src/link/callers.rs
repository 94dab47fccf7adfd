//! In an exported macro, `crate` and Cargo's features are those of the crate that calls it.

use std::collections::BTreeSet;

use super::{Layout, SOLUTION};
use crate::syntax::{Token, Tokens};

impl Layout<'_> {
    /// Decides the conditions in the `rules` of the macro `name` that `owner` exports, and gives
    /// the crate that `crate` means there. `None` if its callers do not agree on these.
    pub fn settle_macro(&self, owner: usize, name: &str, rules: &mut Vec<Token>) -> Option<usize> {
        let callers = (0..self.crates.len()).filter(|&index| self.calls(index, owner, name));
        let callers: Vec<_> = callers.collect();
        let chosen = if callers.contains(&owner) { Some(&owner) } else { callers.first() };
        let chosen = *chosen.unwrap_or(&SOLUTION);
        let for_caller = |caller: usize| {
            let mut rules = rules.clone();
            self.crates[caller].conditions.apply_in_macro(&mut rules);
            rules
        };
        let settled = for_caller(chosen);
        // A caller that has only imported a name is taken to mean the same thing by it.
        let heads = after_crate(rules);
        let agrees = |&other: &usize| {
            let declared = &self.outlines[other].root_items;
            for_caller(other).words() == settled.words()
                && !heads.iter().any(|&head| declared.contains(head))
        };
        let all_agree = callers.iter().filter(|&&other| other != chosen).all(agrees);
        *rules = settled;
        all_agree.then_some(chosen)
    }

    /// Whether the code of `caller` may expand the macro `name` of `owner`, even through others.
    fn calls(&self, caller: usize, owner: usize, name: &str) -> bool {
        let outline = &self.outlines[caller];
        let is_its_own = |name: &str| {
            caller != owner && (outline.exports(name) || outline.private_macros.contains(name))
        };
        let mut pending: Vec<_> = outline.calls.iter().collect();
        let mut seen = BTreeSet::new();
        while let Some(called) = pending.pop() {
            if called == name && !is_its_own(called) {
                return true;
            }
            if seen.insert(called) {
                pending.extend(self.outlines.iter().filter_map(|o| o.relays.get(called)).flatten());
            }
        }
        false
    }
}

/// The names that follow a `crate::` with no `$`.
fn after_crate(rules: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    rules.each_list(&mut |list| {
        let heads = (0..list.len()).filter(|&at| list[at].is("crate") && list.before(at, 1) != "$");
        names.extend(heads.map(|at| list.text(at + 2)));
    });
    names
}
