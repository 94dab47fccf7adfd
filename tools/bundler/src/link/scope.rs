//! Tracks which names of dependencies are shadowed by a crate's own items and imports.

use std::collections::BTreeSet;

use super::public_modules::PublicModules;
use crate::program::CrateId;
use crate::syntax::{Import, Item, ItemKind, Token};

/// What surrounds one position in a crate.
#[derive(Clone, Default)]
pub struct Scope {
    /// The names in scope that would shadow a dependency.
    local_names: BTreeSet<String>,
    /// The local names of the enclosing module, without those of any blocks in it.
    names_in_module: BTreeSet<String>,
    /// The local names that `use super::*` would bring in.
    names_in_parent: BTreeSet<String>,
    /// The local names that `use crate::*` would bring in.
    names_in_root: BTreeSet<String>,
    /// Zero at the root of the crate.
    pub module_depth: usize,
    pub context: Context,
    /// Whether the position is in the body of a macro that has more than one rule.
    pub macro_has_several_rules: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Context {
    /// Outside the definition of any macro.
    #[default]
    Code,
    /// The body of a macro, which may be expanded in any module of its crate.
    PrivateMacro,
    /// The body of an exported macro, where `crate` refers to the calling crate.
    ExportedMacro { caller: CrateId },
}

impl Scope {
    pub fn root(tree: &[Token], modules: &PublicModules) -> Self {
        let mut scope = Self::default().enter_block(tree, modules);
        scope.names_in_module = scope.local_names.clone();
        scope.names_in_root = scope.local_names.clone();
        scope
    }

    pub fn enter_module(&self, body: &[Token], modules: &PublicModules) -> Self {
        let empty = Self {
            local_names: BTreeSet::new(),
            names_in_parent: self.names_in_module.clone(),
            module_depth: self.module_depth + 1,
            ..self.clone()
        };
        let mut scope = empty.enter_block(body, modules);
        scope.names_in_module = scope.local_names.clone();
        scope
    }

    pub fn enter_block(&self, body: &[Token], modules: &PublicModules) -> Self {
        let mut scope = self.clone();
        let names = &mut scope.local_names;
        names.extend(type_namespace_items(body).map(str::to_owned));
        for import in Import::find_all(body) {
            match (import.binding, import.last_segment()) {
                (None, "super") => names.extend(self.names_in_parent.iter().cloned()),
                (None, "crate") => names.extend(self.names_in_root.iter().cloned()),
                (None, source) => names.extend(modules.children_of(source).map(str::to_owned)),
                // `use gcd::gcd` imports a function or a macro, unless there is such a module.
                (Some(name), _) if name == import.first_segment() => {
                    let is_module = modules.children_of(name).any(|child| child == name);
                    if is_module && import.path.len() > 1 {
                        names.insert(name.to_owned());
                    }
                }
                (Some(name), _) => {
                    names.insert(name.to_owned());
                }
            }
        }
        // Every block copies these sets. Names of crates are lowercase, so types can be left out.
        names.retain(|name| !name.starts_with(char::is_uppercase));
        scope
    }

    /// Whether `name` refers to something local here, rather than to a dependency.
    pub fn shadows(&self, name: &str) -> bool {
        self.local_names.contains(name)
    }
}

/// The names in `list` that a module of the same name would clash with.
pub fn declared_names(list: &[Token]) -> impl Iterator<Item = &str> {
    let imported = Import::find_all(list).into_iter().filter_map(|import| import.binding);
    type_namespace_items(list).chain(imported)
}

/// Functions and variables are in another namespace, so they never shadow the start of a path.
fn type_namespace_items(list: &[Token]) -> impl Iterator<Item = &str> {
    Item::find_all(list).into_iter().filter_map(|item| match item.kind {
        ItemKind::Module | ItemKind::Adt | ItemKind::TypeAlias | ItemKind::Trait => item.name(),
        _ => None,
    })
}
