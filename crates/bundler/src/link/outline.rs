//! What must be known of a crate as a whole before any of its paths can be rewritten.

use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{
    Attribute, Item, ItemKind, Leaf, Token, Tokens, calls, is_exported, is_macro_body,
};

#[derive(Default)]
pub struct Outline {
    /// The `#[macro_export]` macros, each with the `cfg` attributes that it is under.
    pub exports: Vec<(String, Vec<Token>)>,
    /// Those of them that are written inside a macro call, such as `cfg_if!`.
    pub nested_exports: BTreeSet<String>,
    pub private_macros: BTreeSet<String>,
    /// The macros that it calls, other than from an exported macro.
    pub calls: BTreeSet<String>,
    /// The macros that each exported macro calls, and the macro behind each `use … as`.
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

impl Outline {
    pub fn of(tree: &[Token]) -> Self {
        let mut outline = Self::default();
        outline.module(tree, &[]);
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

    fn module(&mut self, list: &[Token], conditions: &[Token]) {
        for item in Item::among(list) {
            let own = Attribute::outer(item.tokens).filter(|attribute| attribute.name() == "cfg");
            let conditions = conditions.iter().chain(own.flat_map(|cfg| cfg.tokens)).cloned();
            let called = || calls(item.tokens).into_iter().map(|(name, _)| name.to_owned());
            match (item.kind, item.name()) {
                (ItemKind::Module, Some(_)) => {
                    self.module(item.body(), &conditions.collect::<Vec<_>>());
                }
                (ItemKind::MacroRules, Some(_)) if item.attribute("macro_export").is_some() => {
                    let name = item.rest.text(0).to_owned();
                    self.relays.entry(name.clone()).or_default().extend(called());
                    self.exports.push((name, conditions.collect()));
                }
                (kind, _) => {
                    self.calls.extend(called());
                    if kind == ItemKind::MacroCall {
                        self.macro_input(item.body(), &conditions.collect::<Vec<_>>());
                    }
                }
            }
        }
    }

    fn macro_input(&mut self, input: &[Token], conditions: &[Token]) {
        input.each_list(&mut |list| {
            let bodies =
                (0..list.len()).filter(|&at| is_macro_body(list, at) && is_exported(list, at));
            for (name, rules) in bodies.map(|at| (list.before(at, 1), &list[at].inner)) {
                let called = calls(rules).into_iter().map(|(name, _)| name.to_owned());
                self.relays.entry(name.into()).or_default().extend(called);
                if self.nested_exports.insert(name.into()) {
                    self.exports.push((name.into(), conditions.to_vec()));
                }
            }
        });
    }
}
