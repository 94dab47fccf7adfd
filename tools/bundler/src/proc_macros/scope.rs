//! Decides whether a name in one crate means a procedural macro.
//!
//! Cargo has built the crate, so every name means some macro. It only remains to tell a procedural
//! one from a `macro_rules!` or one of std's that has the same name.

use std::collections::{HashMap, HashSet};

use super::macro_crate::{Macro, MacroCrate, MacroKind};
use crate::syntax::{Import, STD_CRATES, STD_MACROS, Token, TokenSlice, macro_definitions};

/// A glob import cannot replace these. With one, the name would be ambiguous.
const BUILT_IN: [&str; 12] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "inline",
    "cfg",
    "test",
];

#[derive(Clone)]
pub struct Target {
    /// An index into [`MacroScope::crates`].
    pub crate_index: usize,
    pub definition: Macro,
}

pub struct MacroScope<'a> {
    /// The crates of macros that the crate leads to.
    pub crates: Vec<&'a MacroCrate<'a>>,
    /// The paths that each name is imported from, anywhere in the crate.
    imports: HashMap<String, Vec<Vec<String>>>,
    own_macro_rules: HashSet<String>,
    libraries_macro_rules: HashSet<String>,
}

impl<'a> MacroScope<'a> {
    pub fn new<'t>(
        crates: Vec<&'a MacroCrate<'a>>,
        tokens: &'t [Token],
        libraries: impl Iterator<Item = &'t [Token]>,
    ) -> Self {
        let mut imports: HashMap<_, Vec<_>> = HashMap::new();
        for import in tokens.nested_lists().into_iter().flat_map(Import::find_all) {
            if let Some(binding) = import.binding {
                let path = import.path.iter().map(|&segment| segment.to_owned()).collect();
                imports.entry(binding.to_owned()).or_default().push(path);
            }
        }
        let names = |tokens| macro_definitions(tokens).into_iter().map(|it| it.name.to_owned());
        Self {
            crates,
            imports,
            own_macro_rules: names(tokens).collect(),
            libraries_macro_rules: libraries.flat_map(names).collect(),
        }
    }

    pub fn resolve(&self, path: &[&str], kind: MacroKind) -> Option<Target> {
        let [name] = path else { return self.resolve_path(path, kind) };
        if kind == MacroKind::FunctionLike && self.own_macro_rules.contains(*name) {
            return None;
        }
        match self.imports.get(*name) {
            Some(paths) => paths.iter().find_map(|path| {
                self.resolve_path(&path.iter().map(String::as_str).collect::<Vec<_>>(), kind)
            }),
            None if BUILT_IN.contains(name) || STD_MACROS.contains(name) => None,
            None => self.resolve_path(path, kind),
        }
    }

    fn resolve_path(&self, path: &[&str], kind: MacroKind) -> Option<Target> {
        let (first, name) = (*path.first()?, *path.last()?);
        let in_crate = |crate_index: usize| {
            let macros = &self.crates[crate_index].macros;
            let definition = macros.iter().find(|it| it.name == name && it.kind == kind)?;
            Some(Target { crate_index, definition: definition.clone() })
        };
        if let Some(index) = self.crates.iter().position(|it| it.name == first) {
            return in_crate(index);
        }
        let is_macro_rules =
            self.libraries_macro_rules.contains(name) || self.own_macro_rules.contains(name);
        if STD_CRATES.contains(&first) || kind == MacroKind::FunctionLike && is_macro_rules {
            return None;
        }
        // A library has re-exported it. If several crates have such a macro, we do not guess.
        let mut candidates = (0..self.crates.len()).filter_map(in_crate);
        candidates.next().filter(|_| candidates.next().is_none())
    }
}
