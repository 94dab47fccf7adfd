//! Finds which modules a glob import brings in. One of them may shadow a dependency's name.

use std::collections::{BTreeMap, BTreeSet};

use crate::program::Crate;
use crate::syntax::{Import, Item, ItemKind, STD_CRATES, Token, UseTree};

const STD_MODULES: &str = "alloc any array ascii borrow boxed cell char clone cmp collections \
    convert default env error f32 f64 ffi fmt fs hash hint io iter marker mem net num ops option \
    os panic path pin prelude process ptr rc result slice str string sync thread time vec";

/// The modules that can be imported from each module, in any crate.
///
/// A module is identified by the last segment of its path alone, and a crate's root by the name of
/// the crate.
#[derive(Default)]
pub struct PublicModules {
    children: BTreeMap<String, BTreeSet<String>>,
}

/// A `pub use` in `module` of something in `source`.
struct Reexport<'a> {
    module: &'a str,
    source: &'a str,
    import: Import<'a>,
}

impl PublicModules {
    pub fn new(crates: &[Crate], trees: &[Vec<Token>]) -> Self {
        let mut modules = Self::default();
        for krate in STD_CRATES {
            for child in STD_MODULES.split(' ') {
                modules.insert(krate, child);
            }
        }
        let mut reexports = Vec::new();
        for (krate, tree) in crates.iter().zip(trees) {
            modules.add_declared(&[&krate.name], tree, &mut reexports);
        }
        // One re-export can feed another, so repeat until nothing is added.
        loop {
            let known = modules.names().count();
            for reexport in &reexports {
                modules.add_reexported(reexport);
            }
            if modules.names().count() == known {
                return modules;
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.children.values().flatten().map(String::as_str)
    }

    pub fn children_of(&self, module: &str) -> impl Iterator<Item = &str> {
        self.children.get(module).into_iter().flatten().map(String::as_str)
    }

    fn insert(&mut self, module: &str, child: &str) {
        self.children.entry(module.to_owned()).or_default().insert(child.to_owned());
    }

    /// `body` is the inside of the module at `path`, which starts with the name of the crate.
    fn add_declared<'a>(
        &mut self,
        path: &[&'a str],
        body: &'a [Token],
        reexports: &mut Vec<Reexport<'a>>,
    ) {
        let module = path[path.len() - 1];
        for item in Item::find_all(body) {
            if item.kind == ItemKind::Module
                && let Some(child) = item.name()
            {
                if item.is_public {
                    self.insert(module, child);
                }
                self.add_declared(&[path, &[child]].concat(), item.body(), reexports);
            } else if item.kind == ItemKind::Use && item.is_public {
                for import in UseTree::parse(&item).imports() {
                    let source = source_module(&import, path);
                    reexports.push(Reexport { module, source, import });
                }
            }
        }
    }

    fn add_reexported(&mut self, Reexport { module, source, import }: &Reexport) {
        let children: Vec<_> = self.children_of(source).map(str::to_owned).collect();
        for child in children {
            match import.binding {
                None => self.insert(module, &child),
                Some(binding) if child == import.last_segment() => self.insert(module, binding),
                Some(_) => {}
            }
        }
    }
}

/// The module that `import` takes its names from, when it is written in the module at `path`.
fn source_module<'a>(import: &Import<'a>, path: &[&'a str]) -> &'a str {
    let mut segments = import.path.iter().copied();
    if import.binding.is_some() {
        segments.next_back();
    }
    match segments.next_back() {
        Some("crate") => path[0],
        Some("super") => path[path.len().saturating_sub(2)],
        Some("self") | None => path[path.len() - 1],
        Some(name) => name,
    }
}
