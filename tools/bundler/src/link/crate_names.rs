//! What the names of crates and macros refer to in the crate that is being rewritten.

use std::collections::BTreeMap;

use super::layout::Layout;
use super::macro_prelude::MacroPrelude;
use super::scope::{Context, Scope};
use super::summary::CrateSummary;
use crate::edition::Edition;
use crate::program::{CrateId, Extern, SOLUTION};
use crate::syntax::{Item, ItemKind, Token, TokenSlice};

pub struct CrateNames<'a> {
    pub layout: &'a Layout<'a>,
    pub krate: CrateId,
    /// The crate's dependencies, with the aliases that `extern crate … as` gives them.
    pub externs: BTreeMap<String, Extern>,
    pub macro_prelude: MacroPrelude,
    /// The macros that shadow those of the prelude at the token that is being rewritten.
    pub macro_shadows: Vec<MacroShadow>,
}

/// A definition or an import of a macro, which takes precedence over the macro prelude.
pub struct MacroShadow {
    pub name: String,
    /// The index, in its list of tokens, from which it is in scope.
    pub start: usize,
    /// An import only applies in the module of this depth. `None` for a definition, which also
    /// applies in inner modules.
    pub module_depth: Option<usize>,
}

impl<'a> CrateNames<'a> {
    pub fn new(layout: &'a Layout<'a>, krate: CrateId, tree: &[Token]) -> Self {
        let mut names = Self {
            layout,
            krate,
            externs: layout.crates[krate].externs.clone(),
            macro_prelude: layout.macro_preludes[krate].clone(),
            macro_shadows: Vec::new(),
        };
        // An `extern crate name as alias` at the root makes the alias visible in the whole crate.
        for item in Item::find_all(tree) {
            if item.kind == ItemKind::ExternCrate && item.rest.text_at(1) == "as" {
                let dependency = names.resolve_extern_crate(item.rest.text_at(0));
                names.externs.insert(item.rest.text_at(2).to_owned(), dependency);
            }
        }
        names
    }

    pub fn is_library(&self) -> bool {
        self.krate != SOLUTION
    }

    /// Whether `scope` is in the solution's root module, where the libraries' modules are declared.
    pub fn is_bundle_root(&self, scope: &Scope) -> bool {
        !self.is_library() && scope.module_depth == 0
    }

    pub fn summary(&self) -> &'a CrateSummary {
        &self.layout.summaries[self.krate]
    }

    /// The edition that the crate is written in.
    pub fn edition(&self) -> Edition {
        self.layout.crates[self.krate].edition
    }

    /// What `extern crate name` refers to.
    pub fn resolve_extern_crate(&self, name: &str) -> Extern {
        match self.layout.crates[self.krate].externs.get(name) {
            Some(dependency) => dependency.clone(),
            None if name == "self" => Extern::Bundled(self.krate),
            None => Extern::Provided(name.to_owned()),
        }
    }

    /// The library that `name!` comes from, if the name refers to the macro prelude here.
    pub fn prelude_macro_source(&self, name: &str, scope: &Scope) -> Option<CrateId> {
        let is_shadowed = self.macro_shadows.iter().any(|shadow| {
            shadow.name == name
                && shadow.module_depth.is_none_or(|depth| depth == scope.module_depth)
        });
        // The body of a macro may be expanded below any of the crate's definitions.
        let may_be_shadowed =
            scope.context != Context::Code && self.summary().private_macros.contains(name);
        if is_shadowed || may_be_shadowed {
            return None;
        }
        self.macro_prelude.get(name).copied()
    }
}
