//! Rewrites the first segment of a path, and identifiers whose meaning depends on the edition.

use std::ops::Range;

use super::crate_names::CrateNames;
use super::scope::{Context, Scope};
use crate::edition::Edition;
use crate::program::{CrateId, Extern, SOLUTION};
use crate::syntax::{STD_CRATES, Token, TokenKind, TokenSlice, is_macro_input, quote, replace};

/// Rewrites the identifier at `at` if it would mean something else in the bundle.
/// Returns the index of the first token that has been handled.
pub fn rewrite_ident(
    names: &CrateNames,
    tokens: &mut Vec<Token>,
    at: usize,
    scope: &Scope,
) -> usize {
    let name = tokens.text_at(at);
    let previous = tokens.text_before(at, 1);
    let is_global = starts_global_path(names, tokens, at);
    let start = if is_global { at - 1 } else { at };
    let is_first_segment = is_global || !matches!(previous, "::" | "$");
    let own_root = || names.layout.root_path(names.krate);

    let replacement = if name == "crate" {
        match scope.context {
            Context::ExportedMacro { caller } if previous != "$" => names.layout.root_path(caller),
            _ => own_root(),
        }
    } else if let Some(spelling) = spelling_in_bundle_edition(names, tokens, at, scope) {
        spelling.to_owned()
    } else if !is_first_segment {
        return at;
    } else if at + 2 < tokens.len() && is_macro_input(tokens, at + 2) {
        let Some(library) = names.prelude_macro_source(name, scope) else { return at };
        format!("{}::{name}", shortest_path_to(names, library, scope))
    } else if !has_next_segment(tokens, at) || (!is_global && is_local_name(names, name, scope)) {
        return at;
    } else if names.externs.contains_key(name) {
        rewrite_extern_name(names, tokens, start..at + 1, scope);
        return start;
    } else if scope.context != Context::Code && is_own_crate_name(names, name) {
        own_root()
    } else if is_global && is_root_relative(names, name) {
        format!("{}::{name}", own_root())
    } else {
        return at;
    };
    replace(tokens, start..at + 1, quote(&replacement));
    start
}

/// Rewrites `range`, which holds the name of a dependency and any `::` before it.
/// Returns the last segment of the new path, or `None` if the path stays as it is.
pub fn rewrite_extern_name(
    names: &CrateNames,
    tokens: &mut Vec<Token>,
    range: Range<usize>,
    scope: &Scope,
) -> Option<String> {
    let is_global = range.len() > 1;
    let name = &mut tokens[range.end - 1];
    let path = match names.externs.get(&name.text)? {
        Extern::Bundled(library) if is_global => names.layout.root_path(*library),
        Extern::Bundled(library) => shortest_path_to(names, *library, scope),
        Extern::Provided(real_name) if name.is(real_name) => return None,
        Extern::Provided(real_name) => format!("::{real_name}"),
        Extern::Refused(obstacle) => {
            name.refuse(obstacle.clone());
            return None;
        }
    };
    replace(tokens, range, quote(&path));
    path.rsplit("::").next().map(str::to_owned)
}

/// In edition 2015, imports and paths that start with `::` are looked up in the crate's root.
pub fn is_root_relative(names: &CrateNames, first_segment: &str) -> bool {
    names.edition() == Edition::E2015
        && !matches!(first_segment, "self" | "super")
        && !STD_CRATES.contains(&first_segment)
}

/// The spelling that keeps the meaning of `tokens[at]` when the bundle has a later edition.
/// Later editions made `gen` a keyword, and let `$x:pat` and `$x:expr` match more.
fn spelling_in_bundle_edition(
    names: &CrateNames,
    tokens: &[Token],
    at: usize,
    scope: &Scope,
) -> Option<&'static str> {
    let moves_into = |edition| names.edition() < edition && edition <= names.layout.edition;
    let is_specifier = tokens.text_before(at, 1) == ":" && tokens.text_before(at, 3) == "$";
    match tokens.text_at(at) {
        "gen" if moves_into(Edition::E2024) => Some("r#gen"),
        "pat" if is_specifier && moves_into(Edition::E2021) => Some("pat_param"),
        "expr" if is_specifier && scope.macro_has_several_rules && moves_into(Edition::E2024) => {
            Some("expr_2021")
        }
        _ => None,
    }
}

/// The shortest path is used so that a solution in one file stays as it was written.
fn shortest_path_to(names: &CrateNames, library: CrateId, scope: &Scope) -> String {
    let module = &names.layout.module_names[library];
    let module_is_in_scope = names.is_bundle_root(scope)
        && scope.context == Context::Code
        && library != SOLUTION
        && !scope.shadows(module);
    if module_is_in_scope { module.clone() } else { names.layout.root_path(library) }
}

/// Whether `name::` refers to something other than a crate: to an item or an import in scope or,
/// in an exported macro, to a module of the calling crate.
fn is_local_name(names: &CrateNames, name: &str, scope: &Scope) -> bool {
    if scope.shadows(name) {
        return true;
    }
    let Context::ExportedMacro { caller } = scope.context else { return false };
    let summary = &names.layout.summaries[caller];
    let is_also_crate = names.layout.crates[caller].externs.contains_key(name);
    summary.modules.contains(name) && (summary.root_items.contains(name) || !is_also_crate)
}

/// A library's macro may spell out the name of the library where it should say `$crate`.
fn is_own_crate_name(names: &CrateNames, name: &str) -> bool {
    names.is_library()
        && name == names.layout.crates[names.krate].name
        && !names.summary().modules.contains(name)
}

fn has_next_segment(tokens: &[Token], at: usize) -> bool {
    tokens.text_at(at + 1) == "::" && tokens.text_at(at + 2) != "<"
}

/// Whether the identifier at `at` follows a `::` that starts a path, rather than continues one.
fn starts_global_path(names: &CrateNames, tokens: &[Token], at: usize) -> bool {
    const KEYWORDS_BEFORE_PATHS: &str =
        "as break const dyn else for if impl in let match mut return use where while";
    if tokens.text_before(at, 1) != "::" {
        return false;
    }
    let Some(before_colons) = tokens[..at - 1].last() else { return true };
    if before_colons.kind == TokenKind::Ident {
        return KEYWORDS_BEFORE_PATHS.split(' ').any(|keyword| before_colons.is(keyword));
    }
    if !before_colons.is(">") {
        return true;
    }
    // `<T>::name` is written without a space, unlike `impl<T> ::name` and `a > ::name`. Without
    // a space, `>::name::item` is still a global path if `name` is a dependency.
    let has_space = !tokens[at - 1].trivia.is_empty();
    has_space || (has_next_segment(tokens, at) && names.externs.contains_key(tokens.text_at(at)))
}
