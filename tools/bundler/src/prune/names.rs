//! What a path means in a module: through imports, globs and the macros above it.

use std::iter;

use super::graph::{Graph, Id, Node, ROOT};
use crate::syntax::{ItemKind, Token};

/// Imports that lead through one another settle in as many rounds as the chain is long.
const MAX_ROUNDS: usize = 32;

/// Rust's namespaces. One name can mean something in each.
#[derive(Clone, Copy)]
pub enum Space {
    Type = 1,
    Value = 2,
    Macro = 4,
}

#[derive(Clone, Copy)]
pub struct Spaces(u8);

#[derive(Default)]
pub struct Found {
    /// The definitions that it means. None if it is from outside the bundle, or is a variable.
    pub targets: Vec<Id>,
    /// All that must stay for it to mean them: they, and the imports and modules on the way.
    pub steps: Vec<Id>,
    /// How many segments that took. The rest name members, as in `Type::new`.
    pub length: usize,
}

/// A trait whose methods can be called in some module, and the imports that bring it there.
pub struct Offer {
    /// `None` for what may be a trait from outside the bundle.
    pub members: Option<Vec<Id>>,
    pub steps: Vec<Id>,
}

/// What a module holds under some name, and the globs that lead there.
struct Entry {
    id: Id,
    globs: Vec<Id>,
}

impl Spaces {
    pub const CODE: Self = Self(Space::Type as u8 | Space::Value as u8);
    pub const ALL: Self = Self(Self::CODE.0 | Space::Macro as u8);

    pub fn of(space: Space) -> Self {
        Self(space as u8)
    }

    fn has(self, space: Space) -> bool {
        self.0 & space as u8 != 0
    }
}

impl Graph<'_> {
    pub(super) fn resolve_imports(&mut self) {
        let imports: Vec<_> =
            (0..self.nodes.len()).filter(|&id| self.nodes[id].leaf.is_some()).collect();
        for _ in 0..MAX_ROUNDS {
            let mut has_changed = false;
            for &id in &imports {
                let meaning = self.resolve_import(id).targets;
                has_changed |= meaning != self.nodes[id].meaning;
                self.nodes[id].meaning = meaning;
            }
            if !has_changed {
                return;
            }
        }
    }

    pub fn resolve_import(&self, id: Id) -> Found {
        let Some(leaf) = &self.nodes[id].leaf else { return Found::default() };
        let spaces = if leaf.binding.is_some() { Spaces::ALL } else { Spaces::of(Space::Type) };
        self.resolve(id, &leaf.path, spaces)
    }

    /// What `path` means in the code of `site`.
    pub fn resolve(&self, site: Id, path: &[&str], spaces: Spaces) -> Found {
        let mut found = self.resolve_in(&[self.nodes[site].module], site, path, spaces);
        if let [name] = path
            && spaces.has(Space::Macro)
        {
            let above = self.macros_above(site, name);
            if !above.is_empty() && self.nodes[site].leaf.is_none() {
                found = Found::default();
            }
            found.steps.extend(&above);
            found.targets.extend(above);
        }
        found
    }

    /// The same for a path that starts in one of the `modules`.
    pub fn resolve_in(&self, modules: &[Id], site: Id, path: &[&str], spaces: Spaces) -> Found {
        let mut found = Found { targets: modules.to_vec(), ..Found::default() };
        for (at, &segment) in path.iter().enumerate() {
            let is_module = |id: &Id| self.nodes[*id].is(ItemKind::Module);
            let modules: Vec<_> = found.targets.iter().copied().filter(is_module).collect();
            if modules.is_empty() {
                break;
            }
            (found.targets, found.length) = (Vec::new(), at + 1);
            let spaces = if at + 1 == path.len() { spaces } else { Spaces::of(Space::Type) };
            for module in modules {
                match segment {
                    "crate" => found.targets.push(ROOT),
                    "self" => found.targets.push(module),
                    "super" => found.targets.push(self.nodes[module].module),
                    name => self.look_up(module, name, site, spaces, &mut found),
                }
            }
            found.targets.sort_unstable();
            found.targets.dedup();
        }
        found
    }

    fn look_up(&self, module: Id, name: &str, site: Id, spaces: Spaces, found: &mut Found) {
        // Which names a glob from outside, or of an enum, brings is not known.
        let (mut is_known, mut unknown) = (false, Vec::new());
        self.visit(module, spaces, &mut |inside, mut spaces, entries| {
            let wanted = spaces;
            // An import does not see itself.
            for Entry { id, globs } in entries(name).into_iter().filter(|entry| entry.id != site) {
                let node = &self.nodes[id];
                let meanings = if node.leaf.is_some() { &node.meaning[..] } else { &[id] };
                let fits = |id: &&Id| self.nodes[**id].space().is_none_or(|own| wanted.has(own));
                if !meanings.is_empty() && !meanings.iter().any(|id| fits(&id)) {
                    continue;
                }
                is_known |= !meanings.is_empty();
                found.steps.extend(globs.into_iter().chain([id]));
                found.targets.extend(
                    meanings.iter().filter(fits).filter(|&&id| self.nodes[id].space().is_some()),
                );
                if !node.is_conditional || self.nodes[inside].is_conditional {
                    let is_type = meanings.is_empty() && name.starts_with(char::is_uppercase);
                    let own = meanings.iter().filter_map(|&id| self.nodes[id].space());
                    own.chain(is_type.then_some(Space::Type))
                        .for_each(|own| spaces.0 &= !(own as u8));
                }
            }
            for Entry { id, globs } in entries("*") {
                if self.globbed(id).next().is_none() {
                    unknown.extend(globs.into_iter().chain([id]));
                }
            }
            spaces
        });
        if !is_known {
            found.steps.extend(unknown);
        }
    }

    /// The traits that are in scope in `module`.
    pub fn offers(&self, module: Id) -> Vec<Offer> {
        let mut offers = Vec::new();
        self.visit(module, Spaces::ALL, &mut |inside, spaces, entries| {
            for Entry { id, globs } in
                self.nodes[inside].names.keys().flat_map(|name| entries(name))
            {
                let node = &self.nodes[id];
                let steps = || [&globs[..], &[id]].concat();
                let meanings = if node.leaf.is_some() { &node.meaning[..] } else { &[id] };
                let traits = meanings.iter().filter(|&&id| self.nodes[id].is(ItemKind::Trait));
                offers.extend(
                    traits.map(|&id| Offer { members: Some(self.members(id)), steps: steps() }),
                );
                if meanings.is_empty() && self.may_import_trait(id) {
                    offers.push(Offer { members: None, steps: steps() });
                }
            }
            spaces
        });
        offers
    }

    /// Whether an import that leads out of the bundle is spelt like a trait's, or is a glob.
    fn may_import_trait(&self, id: Id) -> bool {
        let Some(leaf) = &self.nodes[id].leaf else { return false };
        let target = leaf.target();
        let is_camel_case =
            target.starts_with(char::is_uppercase) && target.contains(char::is_lowercase);
        (leaf.binding.is_none() || is_camel_case)
            && !self.nodes[id].item.rest.iter().any(Token::is_refused)
            && !leaf.path.contains(&"collections")
    }

    /// Calls `visitor` on `start`, and on each module that its globs lead to, with the entries that
    /// can be seen from there. It gives back the namespaces in which the search must go on.
    fn visit(&self, start: Id, spaces: Spaces, visitor: &mut Visitor) {
        let mut queue = vec![(start, spaces, Vec::new())];
        let mut done = 0;
        while let Some((module, spaces, globs)) = queue.get(done).cloned() {
            done += 1;
            let importers = || globs.iter().map(|&glob: &Id| self.nodes[glob].module);
            let sees_all = importers().all(|from| self.ancestors(from).any(|id| id == module));
            let entries = |name: &str| {
                let ids = self.nodes[module].names.get(name).into_iter().flatten().copied();
                let seen = ids.filter(|&id| sees_all || self.nodes[id].is_public());
                seen.map(|id| Entry { id, globs: globs.clone() }).collect::<Vec<_>>()
            };
            let spaces = visitor(module, spaces, &entries);
            for Entry { id, globs } in entries("*").into_iter().filter(|_| spaces.0 != 0) {
                for next in self.globbed(id) {
                    if queue.iter().all(|(known, ..)| *known != next) {
                        queue.push((next, spaces, [&globs[..], &[id]].concat()));
                    }
                }
            }
        }
    }

    fn globbed(&self, glob: Id) -> impl Iterator<Item = Id> {
        self.nodes[glob].meaning.iter().copied().filter(|&id| self.nodes[id].is(ItemKind::Module))
    }

    /// The `macro_rules!` that `name` means by its place in the text: several, if they have a `cfg`.
    fn macros_above(&self, site: Id, name: &str) -> Vec<Id> {
        let mut found = Vec::new();
        for id in iter::successors(self.nodes[site].last_macro, |&id| self.nodes[id].last_macro) {
            if self.nodes[id].item.rest[0].word() == Some(name) {
                found.push(id);
                if !self.nodes[id].is_conditional {
                    break;
                }
            }
        }
        if found.is_empty() {
            let written = self.written_macros.get(name).into_iter().flatten();
            found.extend(written.filter(|&&id| self.nodes[id].library == self.nodes[site].library));
        }
        found
    }
}

type Visitor<'v> = dyn FnMut(Id, Spaces, &dyn Fn(&str) -> Vec<Entry>) -> Spaces + 'v;

impl Node<'_> {
    /// `None` for what leads out of the bundle, or declares names in ways that are not followed.
    fn space(&self) -> Option<Space> {
        match self.item.kind {
            ItemKind::Module | ItemKind::Type | ItemKind::Alias | ItemKind::Trait => {
                Some(Space::Type)
            }
            ItemKind::Function | ItemKind::Value => Some(Space::Value),
            ItemKind::MacroRules => Some(Space::Macro),
            _ => None,
        }
    }

    fn is_public(&self) -> bool {
        self.item.is_public || matches!(self.item.kind, ItemKind::ExternBlock | ItemKind::MacroCall)
    }
}
