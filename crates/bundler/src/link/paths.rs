//! Rewrites the paths of one crate for its place in the bundle.
//!
//! An exported macro always lands at the root of the bundle, where it would clash with the
//! solution's own `use` of it. So it gets a unique name there, and its library imports it back
//! under the old one.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Outline, is_exported};
use super::scope::{Context, Scope};
use crate::program::{Crate, Extern};
use crate::syntax::{
    Attribute, Item, ItemKind, Kind, STD_MACROS, Token, Tokens, is_macro_body, is_macro_input,
    quote, remove, replace,
};
use crate::{Edition, Obstacle};

const SOLUTION: usize = 0;

pub struct Rewriter<'a> {
    index: usize,
    crates: &'a [Crate],
    outlines: &'a [Outline],
    modules: &'a [String],
    edition: Edition,
    externs: BTreeMap<String, Extern>,
    /// The macros that can be called by a bare name, and the crates that export them.
    macros: BTreeMap<&'a str, usize>,
    pub root_items: BTreeSet<String>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        index: usize,
        crates: &'a [Crate],
        outlines: &'a [Outline],
        modules: &'a [String],
        edition: Edition,
    ) -> Self {
        let (externs, root_items) = (crates[index].externs.clone(), BTreeSet::new());
        let macros = BTreeMap::new();
        Self { index, crates, outlines, modules, edition, externs, macros, root_items }
    }

    pub fn rewrite(&mut self, tree: &mut Vec<Token>) {
        self.read_extern_crates(tree);
        let exports = if self.index == SOLUTION { &[][..] } else { &self.outline().exports };
        self.macros.extend(exports.iter().map(|(name, _)| (name.as_str(), self.index)));
        let private = &self.outline().private_macros;
        self.macros.retain(|name, _| !private.contains(*name));

        self.list(tree, &Scope::root(tree, self.outlines));
        for (name, conditions) in exports {
            let alias = format!("\npub use crate::{} as r#{name};", self.hoisted(name));
            let alias = quote(&if name == "try" { alias } else { alias.replace("r#", "") });
            let end = tree.len() - 1;
            tree.splice(end..end, conditions.iter().cloned().chain(alias));
        }
    }

    fn outline(&self) -> &'a Outline {
        &self.outlines[self.index]
    }

    fn hoisted(&self, macro_name: &str) -> String {
        format!("__{}_{macro_name}", self.modules[self.index])
    }

    /// At the root, `extern crate` gives a name, and perhaps macros, to the whole crate.
    fn read_extern_crates(&mut self, tree: &[Token]) {
        for item in Item::among(tree).iter().filter(|item| item.kind == ItemKind::ExternCrate) {
            let Some(meaning) = self.extern_crate_meaning(item.rest.text(0)) else { continue };
            if let (Some(import), &Extern::Bundled(library)) =
                (item.attribute("macro_use"), &meaning)
            {
                self.import_macros(library, &import.arguments().words());
            }
            if item.rest.text(1) == "as" {
                self.externs.insert(item.rest.text(2).to_owned(), meaning);
            }
        }
    }

    fn extern_crate_meaning(&self, name: &str) -> Option<Extern> {
        if name == "self" {
            Some(Extern::Bundled(self.index))
        } else {
            self.externs.get(name).cloned()
        }
    }

    /// Imports the `listed` macros of `library` or, if there are none, all that it has.
    fn import_macros(&mut self, library: usize, listed: &[&str]) {
        let outlines = self.outlines;
        let exports = outlines.iter().skip(1).flat_map(|outline| &outline.exports);
        for (name, _) in exports.filter(|(name, _)| listed.is_empty() || listed.contains(&&**name))
        {
            let has_it =
                outlines[library].exports(name) || outlines[library].imports.contains(name);
            if has_it && !self.outline().imports.contains(name) {
                self.macros.insert(name, library);
            }
        }
    }

    /// Works backwards, so that an edit moves nothing that is still to be seen.
    fn list(&mut self, tokens: &mut Vec<Token>, scope: &Scope) {
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            if let Some(start) = self.declaration(tokens, at, scope) {
                at = start;
            } else if tokens[at].kind == Kind::Group {
                self.group(tokens, at, scope);
            } else if tokens[at].kind == Kind::Word {
                at = self.word(tokens, at, scope);
            }
        }
    }

    fn group(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        let is_library = self.index != SOLUTION;
        if is_macro_body(tokens, at) {
            let mut context = Context::Macro;
            if is_exported(tokens, at - 3) {
                let name = tokens[at - 1].word().unwrap_or_default();
                let caller =
                    if self.outline().calls.contains(name) { self.index } else { SOLUTION };
                if caller != self.index {
                    context = Context::MacroForOthers;
                }
                if is_library && self.outline().exports(name) {
                    tokens[at - 1].text = self.hoisted(name);
                }
                self.crates[caller].conditions.apply_in_macro(&mut tokens[at].inner);
            }
            let mut scope = scope.clone();
            scope.context = context;
            return self.list(&mut tokens[at].inner, &scope);
        }
        let (previous, inner) = (tokens.before(at, 1), &tokens[at].inner);
        if previous == "pub" && inner.len() == 2 && inner[0].is("crate") {
            if is_library && scope.context != Context::MacroForOthers {
                let path = quote(&format!("in crate::{}", self.modules[self.index]));
                replace(&mut tokens[at].inner, 0..1, path);
            }
        } else if tokens[at].is("{") {
            let is_module = tokens.before(at, 2) == "mod" || tokens.before(at, 3) == "mod";
            let enter = if is_module { Scope::module } else { Scope::block };
            let scope = enter(scope, inner, self.outlines);
            self.list(&mut tokens[at].inner, &scope);
        } else if !(is_macro_input(tokens, at) && tokens.before(at, 2) == "stringify") {
            self.list(&mut tokens[at].inner, scope);
        }
    }

    /// Rewrites the `use` or `extern crate` item that ends at `last`, and returns where it starts.
    fn declaration(
        &mut self,
        tokens: &mut Vec<Token>,
        last: usize,
        scope: &Scope,
    ) -> Option<usize> {
        if !tokens[last].is(";") {
            return None;
        }
        let mut statement = (0..last).rev().take_while(|&at| !tokens[at].is(";"));
        let keyword = statement.find(|&at| match (tokens.text(at), tokens.text(at + 1)) {
            ("use", next) => next != "<",
            (first, second) => (first, second) == ("extern", "crate"),
        })?;
        let visibility = (1..=2).find(|&back| tokens.before(keyword, back) == "pub");
        let start = Attribute::range_before(tokens, keyword - visibility.unwrap_or(0)).start;
        if tokens[keyword].is("extern") {
            return Some(self.extern_crate(tokens, start, keyword, scope));
        }
        let head = self.externs.get(tokens.text(keyword + 1));
        if visibility.is_some() && matches!(head, Some(Extern::Refused(Obstacle::ProcMacro(_)))) {
            // A library often offers a derive that the solution has no use for.
            remove(tokens, start..last + 1);
            return Some(start);
        }
        self.import(tokens, keyword + 1, scope);
        Some(keyword)
    }

    /// Returns where the tokens that are done begin.
    fn extern_crate(
        &mut self,
        tokens: &mut Vec<Token>,
        start: usize,
        keyword: usize,
        scope: &Scope,
    ) -> usize {
        let name = tokens.text(keyword + 2).to_owned();
        let is_renamed = tokens.text(keyword + 3) == "as";
        let end = keyword + if is_renamed { 5 } else { 3 };
        let binding = tokens.text(end - 1).to_owned();
        let macro_use = (start..keyword).find(|&at| tokens[at].inner.text(0) == "macro_use");
        let is_root = self.index == SOLUTION && scope.depth == 0;
        let path = match self.extern_crate_meaning(&name) {
            Some(Extern::Bundled(library)) if is_root && self.modules[library] == binding => {
                remove(tokens, start..end + 1);
                return start;
            }
            Some(Extern::Bundled(library)) => self.root_of(library),
            Some(Extern::Refused(obstacle)) => {
                tokens[keyword + 2].refuse(obstacle);
                return keyword;
            }
            Some(Extern::Provided(real)) => real,
            None => name.clone(),
        };
        let is_bundled = path.starts_with("crate") && (path == "crate" || path.contains("::"));
        if !is_bundled && !is_root && scope.depth == 0 && !matches!(&*path, "std" | "core") {
            let attribute = if macro_use.is_some() { "#[macro_use]\n" } else { "" };
            self.root_items.insert(format!("#[allow(warnings)]\n{attribute}extern crate {path};"));
        }
        let keywords = if is_bundled { "use" } else { "extern crate" };
        let rename = if path == binding { String::new() } else { format!(" as {binding}") };
        replace(tokens, keyword..end, quote(&format!("{keywords} {path}{rename}")));
        if let Some(bracket) = macro_use.filter(|_| is_bundled || !is_root) {
            remove(tokens, bracket - 1..bracket + 1);
        }
        if is_bundled && self.index == SOLUTION {
            let gap = std::mem::replace(&mut tokens[start].gap, " ".into());
            tokens.splice(start..start, quote("#[allow(unused_imports)]"));
            tokens[start].gap = gap;
        }
        start
    }

    /// Rewrites the start of the `use` tree at `at`.
    fn import(&mut self, tokens: &mut Vec<Token>, at: usize, scope: &Scope) {
        let head = at + usize::from(matches!(tokens.text(at), "::" | "$"));
        if tokens[head].is("{") {
            if head > at {
                remove(tokens, at..head);
            }
            let branches = &mut tokens[at].inner;
            for branch in branches.entries().into_iter().rev() {
                self.import(branches, branch.start, scope);
            }
            return;
        }
        let name = tokens.text(head).to_owned();
        let is_alone = !matches!(tokens.text(head + 1), "::" | "as");
        // An import is not hidden by the name that it binds itself.
        let rebinds = tokens[head + 1..].iter().take_while(|token| !token.is(";"));
        let rebinds = rebinds.cloned().collect::<Vec<_>>().words().contains(&&*name);
        let is_global = tokens[at].is("::") || self.crates[self.index].edition == Edition::E2015;
        let length = tokens.len();
        if tokens[at].is("$") || name == "crate" {
            self.word(tokens, head, scope);
        } else if self.externs.contains_key(&name) && (is_global || rebinds || !scope.hides(&name))
        {
            let new = self.extern_head(tokens, at..head + 1, scope);
            let end = head + 1 + tokens.len() - length;
            if new.is_some_and(|new| new != name) {
                keep_binding(tokens, end, &name, is_alone);
            }
        } else if let Some(&library) =
            self.macros.get(&*name).filter(|_| tokens.text(head + 1) != "::")
        {
            replace(tokens, at..head + 1, quote(&format!("{}::{name}", self.root_of(library))));
        } else if is_global && self.is_root_relative(&name) {
            replace(tokens, at..head + 1, quote(&format!("{}::{name}", self.root_of(self.index))));
        }
    }

    /// Returns where the tokens that are done begin.
    fn word(&mut self, tokens: &mut Vec<Token>, at: usize, scope: &Scope) -> usize {
        let (name, previous) = (tokens.text(at).to_owned(), tokens.before(at, 1));
        let is_global = previous == "::" && !continues_path(tokens, at - 1);
        let start = at - usize::from(is_global);
        let is_first = is_global || !matches!(previous, "::" | "$");
        let is_head = is_first && tokens.text(at + 1) == "::" && tokens.text(at + 2) != "<";
        let is_call = is_first && at + 2 < tokens.len() && is_macro_input(tokens, at + 2);
        let is_library = self.index != SOLUTION;
        let written = self.crates[self.index].edition;
        let new = match &*name {
            "crate" if !is_library => return at,
            "crate" if previous != "$" && scope.context == Context::MacroForOthers => return at,
            "crate" => self.root_of(self.index),
            // A keyword, and a wider fragment, in later editions.
            "gen" if written < Edition::E2024 && self.edition >= Edition::E2024 => "r#gen".into(),
            "pat" if written < Edition::E2021 && previous == ":" && tokens.before(at, 3) == "$" => {
                "pat_param".into()
            }
            _ if is_call => match self.macros.get(&*name) {
                Some(&library) => format!("{}::{name}", self.path_to(library, scope)),
                None if self.is_captured(&name) => format!("::std::{name}"),
                None => return at,
            },
            _ if !is_head || !is_global && scope.hides(&name) => return at,
            _ if self.externs.contains_key(&name) => {
                self.extern_head(tokens, start..at + 1, scope);
                return start;
            }
            // An exported macro may name its own crate as the caller does.
            _ if scope.context != Context::Code
                && is_library
                && name == self.crates[self.index].name
                && !self.outline().modules.contains(&name) =>
            {
                self.root_of(self.index)
            }
            _ if is_global && self.is_root_relative(&name) => {
                format!("{}::{name}", self.root_of(self.index))
            }
            _ => return at,
        };
        replace(tokens, start..at + 1, quote(&new));
        start
    }

    /// Rewrites the name of a dependency, and any `::` before it. Gives its new last segment.
    fn extern_head(
        &self,
        tokens: &mut Vec<Token>,
        range: std::ops::Range<usize>,
        scope: &Scope,
    ) -> Option<String> {
        let name = &mut tokens[range.end - 1];
        let path = match self.externs.get(&name.text)? {
            Extern::Bundled(library) if range.len() > 1 => self.root_of(*library),
            Extern::Bundled(library) => self.path_to(*library, scope),
            Extern::Provided(real) if name.is(real) => return None,
            Extern::Provided(real) => format!("::{real}"),
            Extern::Refused(obstacle) => {
                name.refuse(obstacle.clone());
                return None;
            }
        };
        replace(tokens, range, quote(&path));
        path.rsplit("::").next().map(str::to_owned)
    }

    fn root_of(&self, index: usize) -> String {
        if index == SOLUTION { "crate".into() } else { format!("crate::{}", self.modules[index]) }
    }

    /// The shortest path to a library, so that a solution in one file stays as it was written.
    fn path_to(&self, library: usize, scope: &Scope) -> String {
        let module = &self.modules[library];
        let is_root = self.index == SOLUTION && scope.depth == 0 && scope.context == Context::Code;
        let is_in_scope = is_root && library != SOLUTION && !scope.hides(module);
        if is_in_scope { module.clone() } else { self.root_of(library) }
    }

    /// In edition 2015, imports and paths that start with `::` are looked up in the crate's root.
    fn is_root_relative(&self, head: &str) -> bool {
        self.crates[self.index].edition == Edition::E2015
            && !matches!(head, "self" | "super" | "std" | "core" | "alloc")
    }

    /// Whether a macro of the solution, which comes first in the file, would replace one of std's.
    fn is_captured(&self, name: &str) -> bool {
        let (own, solution) = (self.outline(), &self.outlines[SOLUTION]);
        self.index != SOLUTION
            && STD_MACROS.contains(&name)
            && (solution.private_macros.contains(name) || solution.exports(name))
            && !(own.private_macros.contains(name) || own.imports.contains(name))
    }
}

/// Whether the `::` at `at` is in the middle of a path.
fn continues_path(tokens: &[Token], at: usize) -> bool {
    const KEYWORDS: &str =
        "as break const dyn else for if impl in let match mut return use where while";
    at.checked_sub(1).is_some_and(|before| match &tokens[before] {
        word if word.kind == Kind::Word => !KEYWORDS.split(' ').any(|keyword| word.is(keyword)),
        // `<T>::name` is written tight; `impl<T> ::name` and `a > ::name` are not.
        other => other.is(">") && tokens[at].gap.is_empty(),
    })
}

/// Keeps `use name;` and `use name::{self}` binding `name`, now that the path up to `end` differs.
fn keep_binding(tokens: &mut Vec<Token>, end: usize, name: &str, is_alone: bool) {
    let rename = quote(&format!(" as {name}"));
    if is_alone {
        tokens.splice(end..end, rename);
    } else if tokens.text(end) == "::" {
        let branches = &mut tokens[end + 1].inner;
        let is_self = |branch: &std::ops::Range<usize>| {
            branch.len() == 1 && branches[branch.start].is("self")
        };
        if let Some(branch) = branches.entries().into_iter().find(is_self) {
            branches.splice(branch.end..branch.end, rename);
        }
    }
}
