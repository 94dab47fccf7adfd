//! Which names of dependencies are hidden, at some point in a crate, by names of its own.

use std::collections::BTreeSet;

use super::globs::PublicModules;
use crate::syntax::{Item, ItemKind, Leaf, Token};

#[derive(Clone, Default)]
pub struct Scope {
    hidden: BTreeSet<String>,
    /// What `use super::*` and `use crate::*` would hide.
    in_module: BTreeSet<String>,
    in_parent: BTreeSet<String>,
    in_root: BTreeSet<String>,
    /// How many modules deep it is.
    pub depth: usize,
    pub context: Context,
    /// Whether it is in a macro that chooses between rules.
    pub has_several_rules: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Context {
    #[default]
    Code,
    /// The body of a macro, which may expand in any module.
    PrivateMacro,
    /// The body of an exported macro, where `crate` is the crate that calls it.
    ExportedMacro { caller: usize },
}

impl Scope {
    pub fn root(list: &[Token], modules: &PublicModules) -> Self {
        let hidden = Self::default().block(list, modules).hidden;
        Self { in_module: hidden.clone(), in_root: hidden.clone(), hidden, ..Self::default() }
    }

    pub fn module(&self, list: &[Token], modules: &PublicModules) -> Self {
        let (in_parent, depth) = (self.in_module.clone(), self.depth + 1);
        let empty = Self { hidden: BTreeSet::new(), in_parent, depth, ..self.clone() };
        let scope = empty.block(list, modules);
        Self { in_module: scope.hidden.clone(), ..scope }
    }

    pub fn block(&self, list: &[Token], modules: &PublicModules) -> Self {
        let mut scope = self.clone();
        scope.hidden.extend(item_names(list).map(str::to_owned));
        for leaf in Leaf::among(list) {
            match (leaf.binding, leaf.target()) {
                (None, "super") => scope.hidden.extend(self.in_parent.iter().cloned()),
                (None, "crate") => scope.hidden.extend(self.in_root.iter().cloned()),
                (None, source) => scope.hidden.extend(modules.inside(source).map(str::to_owned)),
                // `use gcd::gcd` is a function or a macro, unless there is such a module.
                (Some(name), _) if name == leaf.head() => {
                    let is_module = modules.inside(name).any(|child| child == name);
                    if is_module && leaf.path.len() > 1 {
                        scope.hidden.insert(name.to_owned());
                    }
                }
                (Some(name), _) => _ = scope.hidden.insert(name.to_owned()),
            }
        }
        scope.hidden.retain(|name| may_be_crate(name));
        scope
    }

    pub fn hides(&self, name: &str) -> bool {
        self.hidden.contains(name)
    }
}

/// The names in `list` that a module of the same name would clash with.
pub fn declared_names(list: &[Token]) -> impl Iterator<Item = &str> {
    item_names(list).chain(Leaf::among(list).into_iter().filter_map(|leaf| leaf.binding))
}

/// Functions and variables are in another namespace, so they never hide the start of a path.
fn item_names(list: &[Token]) -> impl Iterator<Item = &str> {
    use ItemKind::{Alias, Module, Trait, Type};
    let items = Item::among(list).into_iter();
    items.filter(|item| matches!(item.kind, Module | Type | Alias | Trait)).filter_map(|i| i.name())
}

/// Leaving out the names of types keeps the sets small, and every block copies them.
fn may_be_crate(name: &str) -> bool {
    !name.starts_with(char::is_uppercase)
}
