//! Walks one crate, and gives its paths and macros their place in the bundle.
//!
//! An exported macro always lands at the root of the bundle, where it would clash with the
//! solution's own `use` of it. So it gets a unique name there, and its library imports it back
//! under the old one.

use std::collections::BTreeMap;

use super::outline::Outline;
use super::scope::{Context, Scope};
use super::{Layout, RootCrates, SOLUTION};
use crate::Edition;
use crate::program::Extern;
use crate::syntax::{
    Kind, Token, Tokens, is_exported, is_macro_body, is_macro_input, quote, replace,
};

pub struct Rewriter<'a> {
    pub layout: &'a Layout<'a>,
    /// Which crate it is.
    pub index: usize,
    pub externs: BTreeMap<String, Extern>,
    /// The macros that can be called by a bare name, and the crates that export them.
    pub macros: BTreeMap<&'a str, usize>,
    pub root_crates: &'a mut RootCrates,
}

impl<'a> Rewriter<'a> {
    pub fn new(layout: &'a Layout<'a>, index: usize, root_crates: &'a mut RootCrates) -> Self {
        let externs = layout.crates[index].externs.clone();
        Self { layout, index, externs, macros: BTreeMap::new(), root_crates }
    }

    pub fn rewrite(&mut self, tree: &mut Vec<Token>) {
        self.read_extern_crates(tree);
        let exports = if self.is_library() { &self.outline().exports[..] } else { &[] };
        self.macros.extend(exports.iter().map(|(name, _)| (name.as_str(), self.index)));
        let private = &self.outline().private_macros;
        self.macros.retain(|name, _| !private.contains(*name));

        self.list(tree, &Scope::root(tree, &self.layout.outlines));
        for (name, conditions) in exports {
            let alias = quote(&format!("\npub use crate::{} as {name};", self.hoisted(name)));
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
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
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
    }

    fn macro_body(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        let mut scope = scope.clone();
        scope.context = Context::PrivateMacro;
        if is_exported(tokens, at) {
            let name = tokens.before(at, 1);
            let caller;
            (caller, scope.context) = if self.outline().calls.contains(name) {
                (self.index, Context::SharedMacro)
            } else {
                (SOLUTION, Context::MacroForOthers)
            };
            if self.is_library() && self.outline().exports(name) {
                tokens[at - 1].text = self.hoisted(name);
            }
            self.layout.crates[caller].conditions.apply_in_macro(&mut tokens[at].inner);
        }
        self.list(&mut tokens[at].inner, &scope);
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
            let scope = enter(scope, &group.inner, &self.layout.outlines);
            self.list(&mut tokens[at].inner, &scope);
        } else {
            self.list(&mut tokens[at].inner, scope);
        }
    }
}
