//! Moves the macros that a library exports out of the way, and back into its module.
//!
//! An exported macro always lands at the root of the bundle, where it would clash with the
//! solution's own `use` of it. So it gets a unique name there, and its library imports it back
//! under the old one.

use super::naming::Naming;
use crate::syntax::{Item, ItemKind, Token, Tokens, quote};

/// The name that a library's macro has at the root.
pub fn hoisted(naming: &Naming, name: &str) -> String {
    format!("__{}_{}", naming.layout.modules[naming.index], name.trim_start_matches("r#"))
}

pub fn import_back(naming: &Naming, tree: &mut Vec<Token>) {
    for (name, conditions) in &naming.outline().exports {
        let hoisted = hoisted(naming, name);
        let is_nested = naming.outline().nested_exports.contains(name);
        let path = if is_nested { pass_up(tree, &hoisted) } else { format!("crate::{hoisted}") };
        let alias = quote(&format!("\npub use {path} as {name};"));
        let end = tree.len() - 1;
        tree.splice(end..end, conditions.iter().cloned().chain(alias));
    }
}

/// Makes a macro that another has written importable at the end of `module`, and gives its path.
/// No path from the root leads to such a macro, but the code below it sees it and can pass it on.
fn pass_up(module: &mut [Token], name: &str) -> String {
    let holds_it =
        |item: &Item| item.kind == ItemKind::Module && item.body().words().contains(&name);
    let Some(child) = Item::among(module).into_iter().find(holds_it) else { return name.into() };
    let (path, end) = (format!("self::{}::{name}_", child.rest.text(0)), child.range().end);
    let body = &mut module[end - 1].inner;
    // Under its own name the import would look used, even where a `cfg` leaves the macro out.
    let import = quote(&format!("\npub use {} as {name}_;", pass_up(body, name)));
    body.splice(body.len() - 1..body.len() - 1, import);
    path
}
