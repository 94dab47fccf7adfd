//! A crate's name that is passed to a macro as a bare word must still lead to the crate.
//!
//! It cannot be rewritten, as the macro may want one word. So the module imports it, and by a glob,
//! since the macro may well import the same name itself.

use std::collections::BTreeMap;

use super::naming::Naming;
use super::scope::Scope;
use crate::program::Extern;
use crate::syntax::{Item, ItemKind, STD_MACROS, Token, Tokens, calls, quote};

/// `module` is the inside of one, with its paths rewritten.
pub fn import_passed_crates(naming: &Naming, module: &mut Vec<Token>, scope: &Scope) {
    let mut passed = BTreeMap::new();
    let items = Item::among(module).into_iter().filter(|item| item.kind != ItemKind::Module);
    for (_, input) in
        items.flat_map(|item| calls(item.tokens)).filter(|(name, _)| !STD_MACROS.contains(name))
    {
        input.each_list(&mut |list| {
            for (at, token) in list.iter().enumerate() {
                if let Some(&Extern::Bundled(library)) = naming.externs.get(&token.text)
                    && !matches!(list.before(at, 1), "::" | "." | "$")
                    && list.text(at + 1) != ":"
                    && !scope.hides(&token.text)
                {
                    passed.insert(token.text.clone(), library);
                }
            }
        });
    }
    let is_root = !naming.is_library() && scope.depth == 0;
    passed.retain(|name, library| !is_root || naming.layout.modules[*library] != *name);
    if !passed.is_empty() {
        let import =
            |(name, library)| format!(" pub use {} as {name};", naming.layout.root_of(library));
        let imports: String = passed.into_iter().map(import).collect();
        let allow = if naming.is_library() { "" } else { "#[allow(unused_imports)] " };
        let items = quote(&format!(
            "\n{allow}mod __crates {{{imports} }}\n{allow}pub use self::__crates::*;"
        ));
        module.splice(module.len() - 1..module.len() - 1, items);
    }
}
