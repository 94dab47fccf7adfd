//! What must be known about a crate as a whole before any of its paths can be rewritten.

use std::collections::{BTreeMap, BTreeSet};

use crate::syntax::{
    Attribute, Import, Item, ItemKind, Token, TokenKind, TokenSlice, is_exported_macro,
    is_macro_body, is_macro_input, item_start, macro_calls,
};

#[derive(Default)]
pub struct CrateSummary {
    pub exported_macros: Vec<ExportedMacro>,
    /// The names of the exported macros that are defined inside a macro call, such as `cfg_if!`.
    pub exported_inside_calls: BTreeSet<String>,
    pub private_macros: BTreeSet<String>,
    /// The macro calls that are not in the definition of a macro.
    pub call_sites: BTreeSet<CallSite>,
    /// For each macro, the macros that it calls. In `use a as b`, `b` counts as calling `a`.
    pub macro_callees: BTreeMap<String, BTreeSet<String>>,
    /// The names of the items at the crate's root, without imports.
    pub root_items: BTreeSet<String>,
    /// The names that `use` items bind, anywhere in the crate.
    pub imported_names: BTreeSet<String>,
    /// The names of all modules, at any depth.
    pub modules: BTreeSet<String>,
    /// Whether some macro matches the text of doc comments.
    pub macro_reads_docs: bool,
    pub has_static_mut: bool,
    /// The lints of rustc in any `#![deny(…)]` or `#![forbid(…)]`.
    pub denied_lints: BTreeSet<String>,
}

/// A macro with `#[macro_export]`.
pub struct ExportedMacro {
    pub name: String,
    /// The `cfg` attributes of the macro and of the items around it.
    pub cfg_attributes: Vec<Token>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct CallSite {
    /// The macro that is called.
    pub name: String,
    /// The crate's private macros that are in textual scope at the call.
    macros_in_scope: Vec<String>,
}

impl CrateSummary {
    pub fn new(tree: &[Token]) -> Self {
        let items = Item::find_all(tree);
        let root_items = items.iter().filter_map(Item::name).map(str::to_owned).collect();
        let mut summary = Self { root_items, ..Self::default() };
        summary.add_exports(tree, &[]);
        summary.add_call_sites(tree, &mut Vec::new());
        for list in tree.nested_lists() {
            summary.add_imports(list);
            for at in 0..list.len() {
                summary.inspect_token(list, at);
            }
        }
        summary
    }

    pub fn exports_macro(&self, name: &str) -> bool {
        self.exported_macros.iter().any(|export| export.name == name)
    }

    /// Whether `name` refers to one of the crate's private macros at `site`.
    pub fn sees_private_macro(&self, name: &str, site: &CallSite) -> bool {
        site.macros_in_scope.iter().any(|private| private == name)
            || (self.imported_names.contains(name) && self.private_macros.contains(name))
    }

    fn add_imports(&mut self, list: &[Token]) {
        for import in Import::find_all(list) {
            let Some(binding) = import.binding else { continue };
            self.imported_names.insert(binding.to_owned());
            let original = import.last_segment();
            if binding != original {
                self.macro_callees.entry(binding.into()).or_default().insert(original.into());
            }
        }
    }

    /// Records what can be recognised from `list[at]` and its neighbours alone.
    fn inspect_token(&mut self, list: &[Token], at: usize) {
        match (list.text_at(at), list.text_at(at + 1), list.text_at(at + 2)) {
            ("mod", name, _) => {
                self.modules.insert(name.to_owned());
            }
            ("#", "!", "[") => self.add_denied_lints(&list[at..]),
            ("static", "mut", _) => self.has_static_mut = true,
            // `doc = $text:literal`, in a matcher.
            ("doc", "=", "$") if list.text_at(at + 4) == ":" => self.macro_reads_docs = true,
            _ if is_macro_body(list, at) && !is_exported_macro(list, at) => {
                self.private_macros.insert(list.text_before(at, 1).to_owned());
            }
            _ => {}
        }
    }

    fn add_denied_lints(&mut self, tokens: &[Token]) {
        let Some(attribute) = Attribute::parse(tokens) else { return };
        if !matches!(attribute.name(), "deny" | "forbid") {
            return;
        }
        let lints = attribute.arguments();
        for range in lints.comma_separated() {
            // A longer path is the lint of a tool, such as `clippy::all`.
            if let [lint] = &lints[range] {
                self.denied_lints.insert(lint.text.clone());
            }
        }
    }

    fn add_exports(&mut self, list: &[Token], outer_cfgs: &[Token]) {
        for item in Item::find_all(list) {
            let mut cfg_attributes = outer_cfgs.to_vec();
            for attribute in Attribute::outer(item.tokens) {
                if attribute.name() == "cfg" {
                    cfg_attributes.extend_from_slice(attribute.tokens);
                }
            }
            match (item.kind, item.name()) {
                (ItemKind::Module, Some(_)) => self.add_exports(item.body(), &cfg_attributes),
                (ItemKind::MacroRules, Some(_)) if item.attribute("macro_export").is_some() => {
                    let name = item.rest.text_at(0).to_owned();
                    self.exported_macros.push(ExportedMacro { name, cfg_attributes });
                }
                (ItemKind::MacroCall, _) => self.add_exports_in_call(item.body(), &cfg_attributes),
                _ => {}
            }
        }
    }

    fn add_exports_in_call(&mut self, input: &[Token], cfg_attributes: &[Token]) {
        for list in input.nested_lists() {
            for at in 0..list.len() {
                if !is_macro_body(list, at) || !is_exported_macro(list, at) {
                    continue;
                }
                let name = list.text_before(at, 1).to_owned();
                if self.exported_inside_calls.insert(name.clone()) {
                    let cfg_attributes = cfg_attributes.to_vec();
                    self.exported_macros.push(ExportedMacro { name, cfg_attributes });
                }
            }
        }
    }

    /// Walks `list` in source order. `in_scope` holds the private macros that are defined above.
    fn add_call_sites(&mut self, list: &[Token], in_scope: &mut Vec<String>) {
        for (at, token) in list.iter().enumerate() {
            if is_macro_body(list, at) {
                let name = list.text_before(at, 1);
                let callees =
                    macro_calls(&token.inner).into_iter().map(|call| call.name.to_owned());
                self.macro_callees.entry(name.into()).or_default().extend(callees);
                if !is_exported_macro(list, at) {
                    in_scope.push(name.into());
                }
            } else if is_macro_input(list, at) {
                let name = list.text_before(at, 2).into();
                self.call_sites.insert(CallSite { name, macros_in_scope: in_scope.clone() });
                // Macros that are defined in the input of a call stay in scope after it.
                self.add_call_sites(&token.inner, in_scope);
            } else if token.kind == TokenKind::Group {
                let outer_count = in_scope.len();
                self.add_call_sites(&token.inner, in_scope);
                if !is_macro_use_module(list, at) {
                    in_scope.truncate(outer_count);
                }
            }
        }
    }
}

/// Whether `list[body]` is the body of a module with `#[macro_use]`, whose macros stay in scope.
fn is_macro_use_module(list: &[Token], body: usize) -> bool {
    list.text_before(body, 2) == "mod"
        && list[item_start(list, body - 2)..body].idents().contains(&"macro_use")
}
