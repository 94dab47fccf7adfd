//! In an exported macro, `crate`, Cargo's features and the names of other macros and of crates
//! mean what they do in the crate that calls it.

use std::collections::BTreeSet;

use super::macros::Offers;
use super::{Layout, SOLUTION};
use crate::syntax::{STD_MACROS, Token, Tokens, is_macro_input};

/// What the callers of a macro agree on.
pub struct Settlement {
    /// The crate that `crate` means.
    pub caller: usize,
    /// The macros in it that need a path in the bundle. Any other is found as it always was.
    pub macros: Offers,
}

impl Layout<'_> {
    /// Decides the conditions in the `rules` of the macro `name` that `owner` exports.
    /// `None` if its callers do not agree on what it means.
    pub fn settle_macro(
        &self,
        owner: usize,
        name: &str,
        rules: &mut Vec<Token>,
    ) -> Option<Settlement> {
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
        let macros = self.settle_calls(&callers, rules).filter(|_| all_agree)?;
        Some(Settlement { caller: chosen, macros })
    }

    fn settle_calls(&self, callers: &[usize], rules: &[Token]) -> Option<Offers> {
        let mut macros = Offers::new();
        for name in bare_calls(rules) {
            let mut meanings = BTreeSet::new();
            for &caller in callers {
                let outline = &self.outlines[caller];
                let is_std = STD_MACROS.contains(&name) && !outline.imports.contains(name);
                let is_own = outline.private_macros.contains(name)
                    || caller == SOLUTION && outline.exports(name);
                // A caller that has only imported the name is taken to mean what the others do.
                match self.offers[caller].get(name) {
                    Some(&exporter) if !is_own => _ = meanings.insert(Some(exporter)),
                    _ if is_own || is_std => _ = meanings.insert(None),
                    _ => {}
                }
            }
            if meanings.len() > 1 {
                return None;
            }
            macros.extend(meanings.into_iter().flatten().map(|exporter| (name.into(), exporter)));
        }
        Some(macros)
    }

    /// Whether `name::` in a macro that `caller` calls is a module of its own, and so no crate.
    pub fn is_callers_module(&self, caller: usize, name: &str) -> bool {
        let outline = &self.outlines[caller];
        let has_such_crate = self.crates[caller].externs.contains_key(name);
        outline.modules.contains(name) && (outline.root_items.contains(name) || !has_such_crate)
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

/// The macros that are called with no path.
fn bare_calls(rules: &[Token]) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    rules.each_list(&mut |list| {
        let is_bare =
            |&at: &usize| is_macro_input(list, at) && !matches!(list.before(at, 3), "::" | "$");
        names.extend((0..list.len()).filter(is_bare).map(|at| list.before(at, 2)));
    });
    names
}
