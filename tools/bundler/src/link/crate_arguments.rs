//! Handles the name of a crate that is passed to a macro as an argument, as in `reexport!(num)`.
//!
//! The name cannot be rewritten to a path, because the macro may expect one identifier. So the
//! calling module imports the library under that name. It does so through a glob, because the macro
//! may import the same name itself, and an explicit import would then clash.

use std::collections::BTreeMap;

use super::crate_names::CrateNames;
use super::scope::Scope;
use crate::program::{CrateId, Extern};
use crate::syntax::{
    Item, ItemKind, STD_MACROS, Token, TokenSlice, insert_before_close, macro_calls, quote,
};

/// `module` is the body of a module whose paths have already been rewritten.
pub fn import_crate_arguments(names: &CrateNames, module: &mut Vec<Token>, scope: &Scope) {
    let mut imports = Vec::new();
    for (name, library) in find_crate_arguments(names, module, scope) {
        let is_in_scope = names.is_bundle_root(scope) && names.layout.module_names[library] == name;
        if !is_in_scope {
            imports.push(format!("pub use {} as {name};", names.layout.root_path(library)));
        }
    }
    if imports.is_empty() {
        return;
    }
    let imports = imports.join(" ");
    let allow = if names.is_library() { "" } else { "#[allow(unused_imports)] " };
    let items = format!("\n{allow}mod __crates {{ {imports} }}\n{allow}pub use self::__crates::*;");
    insert_before_close(module, quote(&items));
}

fn find_crate_arguments(
    names: &CrateNames,
    module: &[Token],
    scope: &Scope,
) -> BTreeMap<String, CrateId> {
    let items = Item::find_all(module).into_iter().filter(|item| item.kind != ItemKind::Module);
    let calls = items.flat_map(|item| macro_calls(item.tokens));
    let mut arguments = BTreeMap::new();
    for call in calls.filter(|call| !STD_MACROS.contains(&call.name)) {
        for list in call.input.nested_lists() {
            for (at, token) in list.iter().enumerate() {
                if let Some(&Extern::Bundled(library)) = names.externs.get(&token.text)
                    && !matches!(list.text_before(at, 1), "::" | "." | "$")
                    && list.text_at(at + 1) != ":"
                    && !scope.shadows(&token.text)
                {
                    arguments.insert(token.text.clone(), library);
                }
            }
        }
    }
    arguments
}
