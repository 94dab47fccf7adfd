//! Decides what an exported macro means, by looking at the places where it is called.
//!
//! In an exported macro, `crate`, Cargo's features, and the names of other macros and of crates
//! mean what they mean in the calling crate. A bundle has one copy of the macro, so all of its
//! callers must agree.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::macro_prelude::MacroPrelude;
use super::summary::CallSite;
use crate::cfg::simplify_cfgs;
use crate::obstacle::Obstacle;
use crate::program::{CrateId, SOLUTION};
use crate::syntax::{STD_MACROS, Token, TokenSlice, macro_calls};

/// What the names in an exported macro mean to all of its callers.
pub struct CallerNames {
    /// The crate that `crate` refers to.
    pub krate: CrateId,
    /// The macros that it calls by a bare name, and that need a path in the bundle.
    pub macro_prelude: MacroPrelude,
}

/// A call that may expand the exported macro.
struct Caller<'a> {
    krate: CrateId,
    site: &'a CallSite,
}

/// What the bare name of a macro refers to at one call site.
#[derive(Clone, Copy, PartialEq)]
enum MacroSource {
    /// The caller's own macro or one of std's. The bundle finds it by the same name.
    InScope,
    /// A macro that this library exports, and that is in the caller's macro prelude.
    Prelude(CrateId),
}

/// Applies the callers' `cfg` options to the `rules` of the macro `name`, which `exporter` exports.
/// Fails if the callers disagree on what the macro means.
pub fn specialize_for_callers(
    layout: &Layout,
    exporter: CrateId,
    name: &str,
    rules: &mut Vec<Token>,
) -> Result<CallerNames, Obstacle> {
    let callers = find_callers(layout, exporter, name);
    let crates: BTreeSet<_> = callers.iter().map(|caller| caller.krate).collect();
    let chosen = *crates.get(&exporter).or(crates.first()).unwrap_or(&SOLUTION);
    let rules_for = |krate: CrateId| {
        let mut rules = rules.clone();
        simplify_cfgs(&layout.crates[krate].cfg, &mut rules);
        rules
    };
    let specialized = rules_for(chosen);
    let crate_relative_names = names_after_crate(rules);
    // `crate::name` is a conflict only if another caller defines `name` itself. A caller that
    // merely imports the name is assumed to mean the same item.
    let agrees = |other: CrateId| {
        let defined = &layout.summaries[other].root_items;
        rules_for(other).idents() == specialized.idents()
            && !crate_relative_names.iter().any(|&name| defined.contains(name))
    };
    let all_agree = crates.iter().all(|&other| other == chosen || agrees(other));
    *rules = specialized;
    if !all_agree {
        let part = "`cfg(feature)` or `crate::`".into();
        return Err(Obstacle::CallerDependent { name: name.into(), part });
    }
    let macro_prelude = shared_macro_prelude(layout, name, rules, &callers)?;
    Ok(CallerNames { krate: chosen, macro_prelude })
}

/// Finds the library behind each macro that the `rules` of `name` call without a path.
fn shared_macro_prelude(
    layout: &Layout,
    name: &str,
    rules: &[Token],
    callers: &[Caller],
) -> Result<MacroPrelude, Obstacle> {
    let calls = macro_calls(rules).into_iter();
    let bare_calls = calls.filter(|call| !matches!(call.preceded_by, "::" | "$"));
    let inner_macros: BTreeSet<_> = bare_calls.map(|call| call.name).collect();
    let mut prelude = MacroPrelude::new();
    for inner in inner_macros {
        let mut sources = callers.iter().filter_map(|caller| macro_source(layout, inner, caller));
        let Some(source) = sources.next() else { continue };
        if sources.any(|other| other != source) {
            let part = format!("`{inner}!`");
            return Err(Obstacle::CallerDependent { name: name.into(), part });
        }
        if let MacroSource::Prelude(library) = source {
            prelude.insert(inner.into(), library);
        }
    }
    Ok(prelude)
}

/// `None` if the caller can only have imported the macro. Such a caller is assumed to agree with
/// the others.
fn macro_source(layout: &Layout, name: &str, caller: &Caller) -> Option<MacroSource> {
    let summary = &layout.summaries[caller.krate];
    let is_own = summary.sees_private_macro(name, caller.site)
        || (caller.krate == SOLUTION && summary.exports_macro(name));
    if is_own {
        Some(MacroSource::InScope)
    } else if let Some(&library) = layout.macro_preludes[caller.krate].get(name) {
        Some(MacroSource::Prelude(library))
    } else if STD_MACROS.contains(&name) && !summary.imported_names.contains(name) {
        Some(MacroSource::InScope)
    } else {
        None
    }
}

/// The calls that may expand the macro `name` of `exporter`, directly or through other macros.
fn find_callers<'a>(layout: &'a Layout, exporter: CrateId, name: &str) -> Vec<Caller<'a>> {
    let leading_names = macros_leading_to(layout, name);
    let mut callers = Vec::new();
    for (krate, summary) in layout.summaries.iter().enumerate() {
        for site in &summary.call_sites {
            if !leading_names.contains(site.name.as_str()) {
                continue;
            }
            let means_own_macro = krate != exporter
                && (summary.exports_macro(name) || summary.sees_private_macro(name, site));
            if !means_own_macro {
                callers.push(Caller { krate, site });
            }
        }
    }
    callers
}

/// `name` itself, and the names of all macros whose expansion may call it.
fn macros_leading_to<'a>(layout: &'a Layout, name: &'a str) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut pending = vec![name];
    while let Some(target) = pending.pop() {
        if !found.insert(target) {
            continue;
        }
        for summary in &layout.summaries {
            for (outer, callees) in &summary.macro_callees {
                if callees.contains(target) {
                    pending.push(outer);
                }
            }
        }
    }
    found
}

/// The names that follow `crate::`, but not `$crate::`.
fn names_after_crate(rules: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for list in rules.nested_lists() {
        for (at, token) in list.iter().enumerate() {
            if token.is("crate") && list.text_before(at, 1) != "$" {
                names.push(list.text_at(at + 2));
            }
        }
    }
    names
}
