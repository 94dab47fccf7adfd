//! Keeps the macros that a library exports reachable through the library's module.
//!
//! `#[macro_export]` always puts a macro at the root of the bundle, where it would clash with the
//! solution's own `use` of it. So the macro gets a unique name there, and its library re-exports it
//! under the original name.

use super::crate_names::CrateNames;
use crate::syntax::{Item, ItemKind, Token, TokenSlice, insert_before_close, quote};

/// The name that a library's exported macro has at the root of the bundle.
pub fn mangled_name(names: &CrateNames, name: &str) -> String {
    format!("__{}_{}", names.layout.module_names[names.krate], name.trim_start_matches("r#"))
}

/// Adds a `pub use` for each exported macro at the end of the library.
pub fn reexport_macros(names: &CrateNames, tree: &mut Vec<Token>) {
    let summary = names.summary();
    for export in &summary.exported_macros {
        let mangled = mangled_name(names, &export.name);
        let path = if summary.exported_inside_calls.contains(&export.name) {
            reexport_through_modules(tree, &mangled)
        } else {
            format!("crate::{mangled}")
        };
        let reexport = quote(&format!("\npub use {path} as {};", export.name));
        insert_before_close(tree, [export.cfg_attributes.clone(), reexport].concat());
    }
}

/// Returns a path by which the end of `module` can import the macro `name`.
///
/// rustc rejects `crate::name` for a macro that another macro has defined. But the code below the
/// definition sees the macro, so each module on the way up re-exports it to its parent.
fn reexport_through_modules(module: &mut [Token], name: &str) -> String {
    let contains_macro =
        |item: &Item| item.kind == ItemKind::Module && item.body().idents().contains(&name);
    let Some(child) = Item::find_all(module).into_iter().find(contains_macro) else {
        return name.into();
    };
    // The re-export gets a trailing `_`. Under the macro's own name it would look used, even where
    // a `cfg` leaves the macro out.
    let path = format!("self::{}::{name}_", child.rest.text_at(0));
    let braces = child.range().end - 1;
    let body = &mut module[braces].inner;
    let inner_path = reexport_through_modules(body, name);
    insert_before_close(body, quote(&format!("\npub use {inner_path} as {name}_;")));
    path
}
