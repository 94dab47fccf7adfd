//! Finds what shadows a macro of the prelude: a definition above the call, or an import.

use super::crate_names::{CrateNames, MacroShadow};
use super::scope::Scope;
use crate::program::Extern;
use crate::syntax::{
    Import, Item, ItemKind, STD_CRATES, Token, TokenSlice, is_exported_macro, is_macro_body,
    is_macro_input,
};

/// The imports and definitions in `list` that shadow the macro prelude, sorted by their `start`.
pub fn find_macro_shadows(names: &CrateNames, list: &[Token], scope: &Scope) -> Vec<MacroShadow> {
    let mut shadows = Vec::new();
    for import in Import::find_all(list) {
        if let Some(name) = import.binding
            && imports_other_macro(names, &import, name)
        {
            let module_depth = Some(scope.module_depth);
            shadows.push(MacroShadow { name: name.to_owned(), start: 0, module_depth });
        }
    }
    shadows.extend(find_definitions(names, list));
    shadows
}

/// The macros that `list` defines and that keep their names in the bundle.
fn find_definitions(names: &CrateNames, list: &[Token]) -> Vec<MacroShadow> {
    let mut shadows = Vec::new();
    for item in Item::find_all(list) {
        let end = item.range().end;
        let group = if list[end - 1].is(";") { end - 2 } else { end - 1 };
        let is_macro_use_module =
            item.kind == ItemKind::Module && item.attribute("macro_use").is_some();
        if is_macro_body(list, group) {
            let is_mangled = names.is_library() && is_exported_macro(list, group);
            if !is_mangled {
                let name = list.text_before(group, 1).to_owned();
                shadows.push(MacroShadow { name, start: group, module_depth: None });
            }
        } else if is_macro_use_module || is_macro_input(list, group) {
            for inner in find_definitions(names, item.body()) {
                shadows.push(MacroShadow { start: end, ..inner });
            }
        }
    }
    shadows
}

/// Whether `import` binds the name of a prelude macro to a different macro.
fn imports_other_macro(names: &CrateNames, import: &Import, binding: &str) -> bool {
    let Some(&prelude_source) = names.macro_prelude.get(binding) else { return false };
    let first = import.first_segment();
    let is_outside_bundle = STD_CRATES.contains(&first)
        || matches!(names.externs.get(first), Some(Extern::Provided(_)));
    if is_outside_bundle {
        // Macros are at a crate's root: `use std::dbg` is a macro, and `use std::cmp::max` is not.
        return import.path.len() == 2;
    }
    let target = import.last_segment();
    let is_renamed = binding != target;
    if !is_renamed && import.path.len() <= 1 {
        return false;
    }
    names.layout.summaries.iter().enumerate().any(|(krate, summary)| {
        summary.private_macros.contains(target)
            || (summary.exports_macro(target) && (is_renamed || krate != prelude_source))
    })
}
