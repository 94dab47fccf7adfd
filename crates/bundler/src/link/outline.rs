//! What must be known of a crate as a whole before any of its paths can be rewritten.

use std::collections::BTreeSet;

use crate::syntax::{
    Attribute, Item, ItemKind, Leaf, Token, Tokens, is_exported, is_macro_body, is_macro_input,
};

#[derive(Default)]
pub struct Outline {
    /// The `#[macro_export]` macros, each with the `cfg` attributes that it is under.
    pub exports: Vec<(String, Vec<Token>)>,
    pub private_macros: BTreeSet<String>,
    /// The macros that it calls, other than from an exported macro.
    pub calls: BTreeSet<String>,
    /// The names that its `use` items bind.
    pub imports: BTreeSet<String>,
    pub modules: BTreeSet<String>,
    /// The name of each public module, after that of its parent.
    pub public_modules: BTreeSet<(String, String)>,
    /// Whether a macro takes the text of doc comments as input.
    pub reads_docs: bool,
    pub has_static_mut: bool,
    /// The compiler's lints in any `#![deny(…)]`.
    pub denied_lints: BTreeSet<String>,
}

impl Outline {
    pub fn of(name: &str, tree: &[Token]) -> Self {
        let mut outline = Self::default();
        outline.module(name, tree, &[]);
        tree.each_list(&mut |list| {
            let bindings = Leaf::among(list).into_iter().filter_map(|leaf| leaf.binding);
            outline.imports.extend(bindings.map(str::to_owned));
            for (at, token) in list.iter().enumerate() {
                match (token.text.as_str(), list.text(at + 1), list.text(at + 2)) {
                    ("mod", name, _) => _ = outline.modules.insert(name.to_owned()),
                    ("#", "!", "[") if list[at + 2].inner.text(0) == "deny" => {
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

    fn module(&mut self, name: &str, list: &[Token], conditions: &[Token]) {
        for item in Item::among(list) {
            let own = Attribute::outer(item.tokens).filter(|attribute| attribute.name() == "cfg");
            let conditions = conditions.iter().chain(own.flat_map(|cfg| cfg.tokens)).cloned();
            match (item.kind, item.name()) {
                (ItemKind::Module, Some(child)) => {
                    if item.is_public {
                        self.public_modules.insert((name.to_owned(), child.to_owned()));
                    }
                    self.module(child, item.body(), &conditions.collect::<Vec<_>>());
                }
                (ItemKind::MacroRules, Some(_)) if item.attribute("macro_export").is_some() => {
                    self.exports.push((item.rest.text(0).to_owned(), conditions.collect()));
                }
                _ => item.tokens.each_list(&mut |list| {
                    let inputs = (0..list.len()).filter(|&at| is_macro_input(list, at));
                    self.calls.extend(inputs.map(|at| list.before(at, 2).to_owned()));
                }),
            }
        }
    }
}
