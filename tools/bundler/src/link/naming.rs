//! What the names of crates and macros mean in the crate that is being rewritten.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::offers::Offers;
use super::outline::Outline;
use super::scope::{Context, Scope};
use crate::edition::Edition;
use crate::program::{Extern, SOLUTION};
use crate::syntax::{Item, ItemKind, Token, Tokens};

pub struct Naming<'a> {
    pub layout: &'a Layout<'a>,
    /// Which crate it is.
    pub index: usize,
    pub externs: BTreeMap<String, Extern>,
    pub macros: Offers,
    /// What hides some of them at the token that is being rewritten.
    pub shadows: Vec<Shadow>,
}

/// A macro that hides an offered one.
pub struct Shadow {
    pub name: String,
    /// Where it begins to do so, in its list of tokens.
    pub start: usize,
    /// The depth of the module that imports it. A definition reaches into inner modules too.
    pub depth: Option<usize>,
}

impl<'a> Naming<'a> {
    pub fn new(layout: &'a Layout<'a>, index: usize, tree: &[Token]) -> Self {
        let (externs, macros) =
            (layout.crates[index].externs.clone(), layout.offers[index].clone());
        let mut naming = Self { layout, index, externs, macros, shadows: Vec::new() };
        // At the root, `extern crate … as` gives a name to the whole crate.
        for Item { kind, rest, .. } in Item::among(tree) {
            if kind == ItemKind::ExternCrate && rest.text(1) == "as" {
                naming.externs.insert(rest.text(2).to_owned(), naming.meaning(rest.text(0)));
            }
        }
        naming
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

    /// What `extern crate name` refers to.
    pub fn meaning(&self, name: &str) -> Extern {
        match self.layout.crates[self.index].externs.get(name) {
            Some(dependency) => dependency.clone(),
            None if name == "self" => Extern::Bundled(self.index),
            None => Extern::Provided(name.to_owned()),
        }
    }

    /// The crate whose exported macro `name` means here, if it takes a path to say so.
    pub fn exporter(&self, name: &str, scope: &Scope) -> Option<usize> {
        let applies = |shadow: &Shadow| shadow.depth.is_none_or(|depth| depth == scope.depth);
        let is_hidden = self.shadows.iter().any(|shadow| shadow.name == name && applies(shadow))
            // A macro may be expanded below any definition.
            || scope.context != Context::Code && self.outline().private_macros.contains(name);
        self.macros.get(name).copied().filter(|_| !is_hidden)
    }
}
