//! Which modules a glob import brings in. One of them may hide a dependency of the same name.

use std::collections::BTreeSet;

use crate::program::Crate;
use crate::syntax::{Import, Item, ItemKind, STD_CRATES, Token};

const STD_MODULES: &str = "alloc any array ascii borrow boxed cell char clone cmp collections \
    convert default env error f32 f64 ffi fmt fs hash hint io iter marker mem net num ops option \
    os panic path pin prelude process ptr rc result slice str string sync thread time vec";

/// The name of each module that can be imported, after that of the module that offers it.
/// Modules go by their last names alone, and a crate's root by the crate's.
pub struct PublicModules(BTreeSet<(String, String)>);

/// `pub use …::source::target as binding` in `module`, or with no names `pub use …::source::*`.
struct Reexport<'a> {
    module: &'a str,
    source: &'a str,
    names: Option<(&'a str, &'a str)>,
}

impl PublicModules {
    pub fn of(crates: &[Crate], trees: &[Vec<Token>]) -> Self {
        let of_std = |root: &str| {
            STD_MODULES.split(' ').map(|name| (root.into(), name.into())).collect::<Vec<_>>()
        };
        let mut modules = Self(STD_CRATES.into_iter().flat_map(of_std).collect());
        let mut reexports = Vec::new();
        for (krate, tree) in crates.iter().zip(trees) {
            modules.add(&[&krate.name], tree, &mut reexports);
        }
        loop {
            let known = modules.0.len();
            for Reexport { module, source, names } in &reexports {
                let passed_on = modules.inside(source).filter_map(|child| match *names {
                    Some((target, binding)) => (target == child).then_some(binding),
                    None => Some(child),
                });
                let new: Vec<_> = passed_on.map(|name| ((*module).into(), name.into())).collect();
                modules.0.extend(new);
            }
            if modules.0.len() == known {
                return modules;
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, name)| name.as_str())
    }

    pub fn inside<'a>(&'a self, module: &'a str) -> impl Iterator<Item = &'a str> {
        let onwards = self.0.range((module.to_owned(), String::new())..);
        onwards.take_while(move |(parent, _)| parent == module).map(|(_, child)| child.as_str())
    }

    /// `list` is the body of the module at `path`, which starts with the crate's name.
    fn add<'a>(&mut self, path: &[&'a str], list: &'a [Token], reexports: &mut Vec<Reexport<'a>>) {
        let module = path[path.len() - 1];
        for item in Item::among(list) {
            if let (ItemKind::Module, Some(child)) = (item.kind, item.name()) {
                self.0.extend(item.is_public.then(|| (module.into(), child.into())));
                self.add(&[path, &[child]].concat(), item.body(), reexports);
            } else if item.kind == ItemKind::Use && item.is_public {
                for leaf in Import::parse(&item).leaves() {
                    let names = leaf.binding.map(|binding| (leaf.target(), binding));
                    let source = match leaf.path.iter().nth_back(usize::from(names.is_some())) {
                        Some(&"crate") => path[0],
                        Some(&"super") => path[path.len().saturating_sub(2)],
                        Some(&"self") | None => module,
                        Some(name) => name,
                    };
                    reexports.push(Reexport { module, source, names });
                }
            }
        }
    }
}
