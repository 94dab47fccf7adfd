//! Walks one crate, and gives its paths and macros their place in the bundle.
//!
//! An exported macro always lands at the root of the bundle, where it would clash with the
//! solution's own `use` of it. So it gets a unique name there, and its library imports it back
//! under the old one.

use std::collections::BTreeMap;

use super::callers::Settlement;
use super::macros::{Offers, Shadow, pass_up};
use super::outline::Outline;
use super::root::RootCrates;
use super::scope::{Context, Scope};
use super::{Layout, SOLUTION};
use crate::Edition;
use crate::program::Extern;
use crate::syntax::{
    Attribute, Kind, Token, Tokens, is_exported, is_macro_body, is_macro_input, quote, replace,
};

pub struct Rewriter<'a> {
    pub layout: &'a Layout<'a>,
    /// Which crate it is.
    pub index: usize,
    pub externs: BTreeMap<String, Extern>,
    pub macros: Offers,
    /// What hides some of them at the token that is being rewritten.
    pub shadows: Vec<Shadow>,
    pub root_crates: &'a mut RootCrates,
}

impl<'a> Rewriter<'a> {
    pub fn new(layout: &'a Layout<'a>, index: usize, root_crates: &'a mut RootCrates) -> Self {
        let (externs, macros) =
            (layout.crates[index].externs.clone(), layout.offers[index].clone());
        Self { layout, index, externs, macros, shadows: Vec::new(), root_crates }
    }

    pub fn rewrite(&mut self, tree: &mut Vec<Token>) {
        self.read_extern_crates(tree);
        let exports = if self.is_library() { &self.outline().exports[..] } else { &[] };
        self.list(tree, &Scope::root(tree, &self.layout.public_modules));
        for (name, conditions) in exports {
            let hoisted = self.hoisted(name);
            let is_nested = self.outline().nested_exports.contains(name);
            let path =
                if is_nested { pass_up(tree, &hoisted) } else { format!("crate::{hoisted}") };
            let alias = quote(&format!("\npub use {path} as {name};"));
            let end = tree.len() - 1;
            tree.splice(end..end, conditions.iter().cloned().chain(alias));
        }
    }

    pub fn is_library(&self) -> bool {
        self.index != SOLUTION
    }

    pub fn outline(&self) -> &'a Outline {
        &self.layout.outlines[self.index]
    }

    /// The edition that the crate is written in.
    pub fn written(&self) -> Edition {
        self.layout.crates[self.index].edition
    }

    fn hoisted(&self, macro_name: &str) -> String {
        format!("__{}_{}", self.layout.modules[self.index], macro_name.trim_start_matches("r#"))
    }

    /// Works backwards, so that an edit moves nothing that is still to be seen.
    fn list(&mut self, tokens: &mut Vec<Token>, scope: &Scope) {
        let outer = self.shadows.len();
        self.shadows.extend(self.shadows_in(tokens, scope));
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            let begun = self.shadows[outer..].partition_point(|shadow| shadow.start <= at);
            self.shadows.truncate(outer + begun);
            if let Some(start) = self.declaration(tokens, at, scope) {
                at = start;
            } else if is_macro_body(tokens, at) {
                self.macro_body(tokens, at, scope);
            } else if tokens[at].kind == Kind::Group {
                self.group(tokens, at, scope);
            } else if tokens[at].kind == Kind::Word {
                at = self.word(tokens, at, scope);
            }
        }
        self.shadows.truncate(outer);
    }

    fn macro_body(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        let (mut scope, own_macros) = (scope.clone(), self.macros.clone());
        scope.context = Context::PrivateMacro;
        scope.has_several_rules = tokens[at].inner.iter().filter(|t| t.is("=>")).count() > 1;
        if is_exported(tokens, at) {
            let name = tokens.before(at, 1).to_owned();
            if self.is_library() && self.outline().exports(&name) {
                tokens[at - 1].text = self.hoisted(&name);
            }
            match self.layout.settle_macro(self.index, &name, &mut tokens[at].inner) {
                Ok(Settlement { caller, macros }) => {
                    scope.context = Context::ExportedMacro { caller };
                    // That option gives every bare call a `$crate::`.
                    let attributes = Attribute::range_before(tokens, at - 3);
                    if !tokens[attributes].words().contains(&"local_inner_macros") {
                        self.macros = macros;
                    }
                }
                Err(obstacle) => tokens[at - 2].refuse(obstacle),
            }
        }
        self.list(&mut tokens[at].inner, &scope);
        self.macros = own_macros;
    }

    fn group(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        let group = &tokens[at];
        if tokens.before(at, 1) == "pub" && matches!(group.body(), [only] if only.is("crate")) {
            if self.is_library() && matches!(scope.context, Context::Code | Context::PrivateMacro) {
                let path = quote(&format!("in {}", self.layout.root_of(self.index)));
                replace(&mut tokens[at].inner, 0..1, path);
            }
        } else if is_macro_input(tokens, at) && tokens.before(at, 2) == "stringify" {
            // Its tokens are the program's output.
        } else if group.is("{") {
            let name_length = 1 + usize::from(tokens.before(at, 2) == "$");
            let is_module = tokens.before(at, name_length + 1) == "mod";
            let enter = if is_module { Scope::module } else { Scope::block };
            let scope = enter(scope, &group.inner, &self.layout.public_modules);
            self.list(&mut tokens[at].inner, &scope);
        } else {
            self.list(&mut tokens[at].inner, scope);
        }
    }
}
