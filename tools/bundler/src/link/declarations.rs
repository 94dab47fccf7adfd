//! Rewrites `use` and `extern crate`, which must go on binding the same names.

use std::mem;
use std::ops::Range;

use super::naming::Naming;
use super::paths::{extern_head, is_root_relative, word};
use super::root::RootCrates;
use super::scope::Scope;
use crate::edition::Edition;
use crate::error::Obstacle;
use crate::program::Extern;
use crate::syntax::{Token, Tokens, item_start, quote, remove, replace};

/// Rewrites the declaration that ends at `last`, if any does.
/// Returns where the tokens that are done begin.
pub fn declaration(
    naming: &Naming,
    root_crates: &mut RootCrates,
    tokens: &mut Vec<Token>,
    last: usize,
    scope: &Scope,
) -> Option<usize> {
    if !tokens[last].is(";") {
        return None;
    }
    let mut statement = (0..last).rev().take_while(|&at| !tokens[at].is(";"));
    let keyword = statement.find(|&at| match (tokens.text(at), tokens.text(at + 1)) {
        ("use", next) => next != "<" && tokens.before(at, 1) != "$",
        (first, second) => (first, second) == ("extern", "crate"),
    })?;
    let start = item_start(tokens, keyword);
    let is_public = tokens[start..keyword].iter().any(|token| token.is("pub"));
    let head = naming.externs.get(tokens.text(keyword + 1));
    if tokens[keyword].is("extern") {
        extern_crate(naming, root_crates, tokens, start..last + 1, keyword, scope);
    } else if is_public && matches!(head, Some(Extern::Refused(Obstacle::ProcMacro(_)))) {
        // A library often offers a derive that the solution has no use for.
        remove(tokens, start..last + 1);
    } else {
        import(naming, tokens, keyword + 1, scope);
        return Some(keyword);
    }
    Some(start)
}

fn extern_crate(
    naming: &Naming,
    root_crates: &mut RootCrates,
    tokens: &mut Vec<Token>,
    item: Range<usize>,
    keyword: usize,
    scope: &Scope,
) {
    let binding = tokens.before(item.end, 2);
    let macro_use = (item.start..keyword).find(|&at| tokens[at].inner.text(0) == "macro_use");
    let is_root = !naming.is_library() && scope.depth == 0;
    let (words, path) = match naming.meaning(tokens.text(keyword + 2)) {
        Extern::Refused(obstacle) => return tokens[keyword + 2].refuse(obstacle),
        Extern::Bundled(library) if is_root && naming.layout.modules[library] == binding => {
            return remove(tokens, item);
        }
        Extern::Bundled(library) => ("use", naming.layout.root_of(library)),
        Extern::Provided(name) if name == "$" => return,
        Extern::Provided(name) => {
            // Any other name is in code that a macro switches off.
            let exists = name == "alloc"
                || naming.externs.values().any(|it| *it == Extern::Provided(name.clone()));
            if exists && !is_root && scope.depth == 0 {
                *root_crates.entry(name.clone()).or_default() |= macro_use.is_some();
            }
            ("extern crate", name)
        }
    };
    let rename = if path == binding { String::new() } else { format!(" as {binding}") };
    replace(tokens, keyword..item.end - 1, quote(&format!("{words} {path}{rename}")));
    if let Some(bracket) = macro_use.filter(|_| words == "use" || !is_root) {
        remove(tokens, bracket - 1..bracket + 1);
    }
    if words == "use" && !naming.is_library() {
        // Paths that went through the name no longer do.
        let gap = mem::replace(&mut tokens[item.start].gap, " ".into());
        tokens.splice(item.start..item.start, quote("#[allow(unused_imports)]"));
        tokens[item.start].gap = gap;
    }
}

/// Rewrites the start of the `use` tree at `at`.
fn import(naming: &Naming, tokens: &mut Vec<Token>, at: usize, scope: &Scope) {
    let head = at + usize::from(matches!(tokens.text(at), "::" | "$"));
    if tokens[head].is("{") {
        remove(tokens, at..head);
        let branches = &mut tokens[at].inner;
        for branch in branches.entries().into_iter().rev() {
            import(naming, branches, branch.start, scope);
        }
        return;
    }
    let name = tokens.text(head).to_owned();
    let is_global = tokens[at].is("::") || naming.written() == Edition::E2015;
    let rest = tokens[head + 1..].split(|token| token.is(";") || token.is(",")).next();
    // An import is not hidden by the name that it binds itself.
    let is_hidden = scope.hides(&name) && !rest.unwrap_or_default().words().contains(&&*name);
    let exporter = naming.exporter(&name, scope).filter(|_| tokens.text(head + 1) != "::");
    let under = |root| quote(&format!("{}::{name}", naming.layout.root_of(root)));
    if tokens[at].is("$") || name == "crate" {
        word(naming, tokens, head, scope);
    } else if naming.externs.contains_key(&name) && (is_global || !is_hidden) {
        let tail = tokens.len() - (head + 1);
        if extern_head(naming, tokens, at..head + 1, scope).is_some_and(|new| new != name) {
            keep_binding(tokens, tokens.len() - tail, &name);
        }
    } else if let Some(library) = exporter {
        replace(tokens, at..head + 1, under(library));
    } else if is_global && is_root_relative(naming, &name) {
        replace(tokens, at..head + 1, under(naming.index));
    }
}

/// Keeps `use name;` and `use name::{self}` binding `name`, now that the path up to `end` differs.
fn keep_binding(tokens: &mut Vec<Token>, end: usize, name: &str) {
    let rename = quote(&format!(" as {name}"));
    match tokens.text(end) {
        "as" => {}
        "::" => {
            let branches = &mut tokens[end + 1].inner;
            let is_self = |at: &Range<usize>| at.len() == 1 && branches[at.start].is("self");
            if let Some(branch) = branches.entries().into_iter().find(is_self) {
                branches.splice(branch.end..branch.end, rename);
            }
        }
        _ => _ = tokens.splice(end..end, rename),
    }
}
