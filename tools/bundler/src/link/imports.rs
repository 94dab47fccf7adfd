//! Rewrites `use` and `extern crate` items so that they still bind the same names.

use std::mem;
use std::ops::Range;

use super::crate_names::CrateNames;
use super::paths::{is_root_relative, rewrite_extern_name, rewrite_ident};
use super::root::RootExternCrates;
use super::scope::Scope;
use crate::edition::Edition;
use crate::program::Extern;
use crate::syntax::{Token, TokenSlice, item_start, quote, remove, replace};

/// Rewrites the `use` or `extern crate` item that ends at `last`, if there is one.
/// Returns the index of the first token that has been handled.
pub fn rewrite_import_item(
    names: &CrateNames,
    root_externs: &mut RootExternCrates,
    tokens: &mut Vec<Token>,
    last: usize,
    scope: &Scope,
) -> Option<usize> {
    if !tokens[last].is(";") {
        return None;
    }
    let mut statement = (0..last).rev().take_while(|&at| !tokens[at].is(";"));
    let keyword = statement.find(|&at| is_import_keyword(tokens, at))?;
    let start = item_start(tokens, keyword);
    if tokens[keyword].is("extern") {
        rewrite_extern_crate(names, root_externs, tokens, start..last + 1, keyword, scope);
        return Some(start);
    }
    rewrite_use_tree(names, tokens, keyword + 1, scope);
    Some(keyword)
}

fn is_import_keyword(tokens: &[Token], at: usize) -> bool {
    match tokens.text_at(at) {
        // `use<…>` is a bound, and `$use` is a metavariable.
        "use" => tokens.text_at(at + 1) != "<" && tokens.text_before(at, 1) != "$",
        "extern" => tokens.text_at(at + 1) == "crate",
        _ => false,
    }
}

fn rewrite_extern_crate(
    names: &CrateNames,
    root_externs: &mut RootExternCrates,
    tokens: &mut Vec<Token>,
    item: Range<usize>,
    keyword: usize,
    scope: &Scope,
) {
    let binding = tokens.text_before(item.end, 2).to_owned();
    let declaration = |keywords: &str, path: &str| {
        let rename = if path == binding { String::new() } else { format!(" as {binding}") };
        quote(&format!("{keywords} {path}{rename}"))
    };
    let macro_use = (item.start..keyword)
        .find(|&at| tokens[at].inner.text_at(0) == "macro_use")
        .map(|brackets| brackets - 1..brackets + 1);
    let is_bundle_root = names.is_bundle_root(scope);

    match names.resolve_extern_crate(tokens.text_at(keyword + 2)) {
        Extern::Refused(obstacle) => tokens[keyword + 2].refuse(obstacle),
        // The library's module already has this name here.
        Extern::Bundled(library)
            if is_bundle_root && names.layout.module_names[library] == binding =>
        {
            remove(tokens, item);
        }
        Extern::Bundled(library) => {
            let path = names.layout.root_path(library);
            replace(tokens, keyword..item.end - 1, declaration("use", &path));
            if let Some(attribute) = macro_use {
                remove(tokens, attribute);
            }
            if !names.is_library() {
                // The paths that used this name are rewritten, so the import may now be unused.
                let trivia = mem::replace(&mut tokens[item.start].trivia, " ".into());
                tokens.splice(item.start..item.start, quote("#[allow(unused_imports)]"));
                tokens[item.start].trivia = trivia;
            }
        }
        // A macro fills in the name.
        Extern::Provided(name) if name == "$" => {}
        Extern::Provided(name) => {
            replace(tokens, keyword..item.end - 1, declaration("extern crate", &name));
            if is_bundle_root {
                return;
            }
            // A crate that does not exist can only be named in code that a macro disables.
            let provided = Extern::Provided(name.clone());
            let exists = name == "alloc" || names.externs.values().any(|known| *known == provided);
            if exists && scope.module_depth == 0 {
                root_externs.add(name, macro_use.is_some());
            }
            if let Some(attribute) = macro_use {
                remove(tokens, attribute);
            }
        }
    }
}

/// Rewrites the first segment of the `use` tree that begins at `start`.
fn rewrite_use_tree(names: &CrateNames, tokens: &mut Vec<Token>, start: usize, scope: &Scope) {
    let first = if matches!(tokens.text_at(start), "::" | "$") { start + 1 } else { start };
    if tokens[first].is("{") {
        remove(tokens, start..first);
        let branches = &mut tokens[start].inner;
        for branch in branches.comma_separated().into_iter().rev() {
            rewrite_use_tree(names, branches, branch.start, scope);
        }
        return;
    }
    let name = tokens.text_at(first).to_owned();
    let segment = start..first + 1;
    let is_global = tokens[start].is("::") || names.edition() == Edition::E2015;
    let rest_of_tree = tokens[segment.end..].split(|token| token.is(";") || token.is(",")).next();
    // In `use gcd::gcd`, the name that the import binds does not shadow the crate.
    let is_shadowed =
        scope.shadows(&name) && !rest_of_tree.unwrap_or_default().idents().contains(&&*name);
    let path_in = |krate| quote(&format!("{}::{name}", names.layout.root_path(krate)));

    if tokens[start].is("$") || name == "crate" {
        rewrite_ident(names, tokens, first, scope);
    } else if names.externs.contains_key(&name) && (is_global || !is_shadowed) {
        let tokens_after = tokens.len() - segment.end;
        let new_name = rewrite_extern_name(names, tokens, segment, scope);
        if new_name.is_some_and(|new_name| new_name != name) {
            keep_binding(tokens, tokens.len() - tokens_after, &name);
        }
    } else if tokens.text_at(segment.end) != "::"
        && let Some(library) = names.prelude_macro_source(&name, scope)
    {
        replace(tokens, segment, path_in(library));
    } else if is_global && is_root_relative(names, &name) {
        replace(tokens, segment, path_in(names.krate));
    }
}

/// Adds `as name` to `use name;` or `use name::{self}`, after the path that ends at `end` has
/// been given another last segment.
fn keep_binding(tokens: &mut Vec<Token>, end: usize, name: &str) {
    let rename = quote(&format!(" as {name}"));
    match tokens.text_at(end) {
        "as" => {}
        "::" => {
            let branches = &mut tokens[end + 1].inner;
            let is_self =
                |branch: &Range<usize>| branch.len() == 1 && branches[branch.start].is("self");
            if let Some(branch) = branches.comma_separated().into_iter().find(is_self) {
                branches.splice(branch.end..branch.end, rename);
            }
        }
        _ => {
            tokens.splice(end..end, rename);
        }
    }
}
