//! What must be known of a crate as a whole before any of its paths can be rewritten.

use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{
    Attribute, Item, ItemKind, Kind, Leaf, Token, Tokens, calls, is_exported, is_macro_body,
    is_macro_input, item_start,
};

#[derive(Default)]
pub struct Outline {
    /// The `#[macro_export]` macros, each with the `cfg` attributes that it is under.
    pub exports: Vec<(String, Vec<Token>)>,
    /// Those of them that are written inside a macro call, such as `cfg_if!`.
    pub nested_exports: BTreeSet<String>,
    pub private_macros: BTreeSet<String>,
    /// Its calls of macros, other than those in a macro's definition.
    pub calls: BTreeSet<Call>,
    /// The macros that each of its macros calls, and the macro behind each `use … as`.
    pub relays: BTreeMap<String, BTreeSet<String>>,
    /// The names of the items at its root, other than imports.
    pub root_items: BTreeSet<String>,
    /// The names that its `use` items bind.
    pub imports: BTreeSet<String>,
    pub modules: BTreeSet<String>,
    /// Whether a macro takes the text of doc comments as input.
    pub reads_docs: bool,
    pub has_static_mut: bool,
    /// The compiler's lints in any `#![deny(…)]` or `#![forbid(…)]`.
    pub denied_lints: BTreeSet<String>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    pub name: String,
    /// The crate's private macros that are defined above it.
    in_scope: Vec<String>,
}

impl Outline {
    pub fn of(tree: &[Token]) -> Self {
        let mut outline = Self::default();
        outline.add_exports(tree, &[]);
        outline.add_calls(tree, &mut Vec::new());
        outline.root_items.extend(Item::among(tree).iter().filter_map(Item::name).map(Into::into));
        tree.each_list(&mut |list| {
            for leaf in Leaf::among(list) {
                let Some(binding) = leaf.binding else { continue };
                outline.imports.insert(binding.to_owned());
                if binding != leaf.target() {
                    outline.relays.entry(binding.into()).or_default().insert(leaf.target().into());
                }
            }
            for (at, token) in list.iter().enumerate() {
                match (token.text.as_str(), list.text(at + 1), list.text(at + 2)) {
                    ("mod", name, _) => _ = outline.modules.insert(name.to_owned()),
                    ("#", "!", "[") if matches!(list[at + 2].inner.text(0), "deny" | "forbid") => {
                        let lints = list[at + 2].inner.get(1).map_or(&[][..], Token::body);
                        let own = lints.entries().into_iter().filter(|lint| lint.len() == 1);
                        outline.denied_lints.extend(own.map(|lint| lints[lint.start].text.clone()));
                    }
                    ("static", "mut", _) => outline.has_static_mut = true,
                    ("doc", "=", "$") if list.text(at + 4) == ":" => outline.reads_docs = true,
                    _ if is_macro_body(list, at) && !is_exported(list, at) => {
                        outline.private_macros.insert(list.before(at, 1).to_owned());
                    }
                    _ => {}
                }
            }
        });
        outline
    }

    pub fn exports(&self, name: &str) -> bool {
        self.exports.iter().any(|(exported, _)| exported == name)
    }

    /// Whether `name` is one of its private macros where it makes this call.
    pub fn sees_private(&self, name: &str, call: &Call) -> bool {
        call.in_scope.iter().any(|private| private == name)
            || self.imports.contains(name) && self.private_macros.contains(name)
    }

    fn add_exports(&mut self, list: &[Token], conditions: &[Token]) {
        for item in Item::among(list) {
            let own = Attribute::outer(item.tokens).filter(|attribute| attribute.name() == "cfg");
            let conditions = || {
                conditions.iter().chain(own.flat_map(|cfg| cfg.tokens)).cloned().collect::<Vec<_>>()
            };
            match (item.kind, item.name()) {
                (ItemKind::Module, Some(_)) => self.add_exports(item.body(), &conditions()),
                (ItemKind::MacroRules, Some(_)) if item.attribute("macro_export").is_some() => {
                    self.exports.push((item.rest.text(0).to_owned(), conditions()));
                }
                (ItemKind::MacroCall, _) => self.add_nested_exports(item.body(), &conditions()),
                _ => {}
            }
        }
    }

    fn add_nested_exports(&mut self, input: &[Token], conditions: &[Token]) {
        input.each_list(&mut |list| {
            for at in (0..list.len()).filter(|&at| is_macro_body(list, at) && is_exported(list, at))
            {
                let name = list.before(at, 1);
                if self.nested_exports.insert(name.into()) {
                    self.exports.push((name.into(), conditions.to_vec()));
                }
            }
        });
    }

    /// Finds the macros' definitions and calls. `in_scope` has the private ones defined above.
    fn add_calls(&mut self, list: &[Token], in_scope: &mut Vec<String>) {
        for (at, group) in list.iter().enumerate().filter(|(_, token)| token.kind == Kind::Group) {
            if is_macro_body(list, at) {
                let name = list.before(at, 1);
                let called = calls(&group.inner).into_iter().map(|(name, _)| name.to_owned());
                self.relays.entry(name.into()).or_default().extend(called);
                in_scope.extend((!is_exported(list, at)).then(|| name.into()));
                continue;
            }
            let is_call = is_macro_input(list, at);
            if is_call {
                self.calls
                    .insert(Call { name: list.before(at, 2).into(), in_scope: in_scope.clone() });
            }
            let outer = in_scope.len();
            self.add_calls(&group.inner, in_scope);
            let is_open = list.before(at, 2) == "mod"
                && list[item_start(list, at - 2)..at].words().contains(&"macro_use");
            if !is_call && !is_open {
                in_scope.truncate(outer);
            }
        }
    }
}
