//! In an exported macro, `crate`, Cargo's features and the names of other macros and of crates
//! mean what they do in the crate that calls it.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::offers::Offers;
use super::outline::Call;
use crate::error::Obstacle;
use crate::program::SOLUTION;
use crate::syntax::{STD_MACROS, Token, Tokens, is_macro_input};

/// What the callers of a macro agree on.
pub struct Settlement {
    /// The crate that `crate` means.
    pub caller: usize,
    /// The macros in it that need a path in the bundle. Any other is found as it always was.
    pub macros: Offers,
}

/// What the bare name of a macro means at a call.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Meaning {
    /// The caller's own macro or std's, which the bundle finds by the same name.
    Unchanged,
    /// The macro that this library offers to the whole of the calling crate.
    Offered(usize),
}

/// Decides the conditions in the `rules` of the macro `name` that `owner` exports.
/// Fails if its callers do not agree on what it means.
pub fn settle_macro(
    layout: &Layout,
    owner: usize,
    name: &str,
    rules: &mut Vec<Token>,
) -> Result<Settlement, Obstacle> {
    let sites = sites(layout, owner, name);
    let callers: BTreeSet<_> = sites.iter().map(|&(caller, _)| caller).collect();
    let chosen = *callers.get(&owner).or(callers.first()).unwrap_or(&SOLUTION);
    let for_caller = |caller: usize| {
        let mut rules = rules.clone();
        layout.crates[caller].conditions.apply_in_macro(&mut rules);
        rules
    };
    let settled = for_caller(chosen);
    // A caller that has only imported a name is taken to mean the same thing by it.
    let heads = after_crate(rules);
    let agrees = |&other: &usize| {
        let declared = &layout.outlines[other].root_items;
        for_caller(other).words() == settled.words()
            && !heads.iter().any(|&head| declared.contains(head))
    };
    let all_agree = callers.iter().filter(|&&other| other != chosen).all(agrees);
    *rules = settled;
    let disputed = |part| Obstacle::CallerDependent { name: name.into(), part };
    if !all_agree {
        return Err(disputed("`cfg(feature)` or `crate::`".into()));
    }

    let mut macros = Offers::new();
    for inner in bare_calls(rules) {
        let meanings =
            sites.iter().filter_map(|&(caller, call)| meaning(layout, inner, caller, call));
        match Vec::from_iter(meanings.collect::<BTreeSet<_>>())[..] {
            [] | [Meaning::Unchanged] => {}
            [Meaning::Offered(library)] => _ = macros.insert(inner.into(), library),
            _ => return Err(disputed(format!("`{inner}!`"))),
        }
    }
    Ok(Settlement { caller: chosen, macros })
}

/// `None` if the caller can only have imported it, which is taken to mean what the others do.
fn meaning(layout: &Layout, name: &str, caller: usize, call: &Call) -> Option<Meaning> {
    let outline = &layout.outlines[caller];
    let is_imported = outline.imports.contains(name);
    let is_own = outline.sees_private(name, call) || caller == SOLUTION && outline.exports(name);
    match layout.offers[caller].get(name) {
        Some(&library) if !is_own => Some(Meaning::Offered(library)),
        _ => (is_own || STD_MACROS.contains(&name) && !is_imported).then_some(Meaning::Unchanged),
    }
}

/// Whether `name::` in a macro that `caller` calls is a module of its own, and so no crate.
pub fn has_module(layout: &Layout, caller: usize, name: &str) -> bool {
    let outline = &layout.outlines[caller];
    let has_such_crate = layout.crates[caller].externs.contains_key(name);
    outline.modules.contains(name) && (outline.root_items.contains(name) || !has_such_crate)
}

/// The calls that may expand the macro `name` of `owner`, even through others, with their crates.
fn sites<'a>(layout: &'a Layout, owner: usize, name: &str) -> Vec<(usize, &'a Call)> {
    let (mut leading, mut pending) = (BTreeSet::new(), vec![name]);
    while let Some(target) = pending.pop() {
        if leading.insert(target) {
            let relays = layout.outlines.iter().flat_map(|outline| &outline.relays);
            pending.extend(relays.filter(|(_, to)| to.contains(target)).map(|(from, _)| &**from));
        }
    }
    let mut sites = Vec::new();
    for (caller, outline) in layout.outlines.iter().enumerate() {
        let has_its_own =
            |call| caller != owner && (outline.exports(name) || outline.sees_private(name, call));
        let calls = outline.calls.iter().filter(|call| leading.contains(&*call.name));
        sites.extend(calls.filter(|call| !has_its_own(call)).map(|call| (caller, call)));
    }
    sites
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
