//! Reads rustc's unoptimised LLVM IR: what a program does, and which of its functions it can run.
//!
//! rustc emits functions with generics filled in, each method call resolved and each constant
//! evaluated. Its dead-code lint tells much less: it says nothing about impls or `pub` items.

mod module;

use std::collections::HashMap;
use std::iter;

pub use self::module::{Behaviour, Module};
use crate::printer::BundleText;
use crate::syntax::TokenId;

/// These follow the judge's own flags, so `cfg` is as on the judge but no call is optimised away.
pub const FLAGS: [&str; 8] = [
    "--emit=llvm-ir",
    "--cap-lints=allow",
    "-Copt-level=0",
    "-Cdebug-assertions=no",
    "-Ccodegen-units=1",
    "-Cno-prepopulate-passes",
    "-Cdebuginfo=line-tables-only",
    "-Csymbol-mangling-version=v0",
];

/// A function of the bundle for which rustc has generated code.
pub struct CompiledFunction<'a> {
    pub name: &'a str,
    /// The name with its path and types, such as `<u64 as main::Integer>::gcd`.
    pub full_name: &'a str,
    /// A token of the function's signature, which may be in the definition of a macro.
    pub signature_token: TokenId,
}

/// The functions that the program can run, and that come from `text`. That was compiled under the
/// name `file_name`.
pub fn compiled_functions<'a>(
    module: &Module<'a>,
    text: &BundleText,
    file_name: &str,
) -> Vec<CompiledFunction<'a>> {
    // Debug information is a list of lines such as `!12 = !DISubprogram(name: "gcd", …)`.
    let metadata: HashMap<_, _> =
        module.metadata.iter().filter_map(|line| line.split_once(" = ")).collect();
    let after_line_breaks = text.source.match_indices('\n').map(|(at, _)| at + 1);
    let line_starts: Vec<_> = iter::once(0).chain(after_line_breaks).collect();

    let parse = |definition: &'a str| {
        let subprogram = metadata.get(between(definition, " !dbg ", ' ')?)?;
        let file = metadata.get(between(subprogram, " file: ", ',')?)?;
        if between(file, "filename: \"", '"')? != file_name {
            return None;
        }
        let line: usize = between(subprogram, " line: ", ',')?.parse().ok()?;
        let line_start = *line_starts.get(line.checked_sub(1)?)?;
        Some(CompiledFunction {
            name: between(subprogram, "(name: \"", '"')?.split('<').next()?,
            full_name: definition.lines().next()?.strip_prefix("; ").unwrap_or_default(),
            signature_token: text.source_map.first_token_from(line_start)?,
        })
    };
    module.reachable_functions.iter().copied().filter_map(parse).collect()
}

/// The text after the first `label`, up to the next `end`.
fn between<'a>(text: &'a str, label: &str, end: char) -> Option<&'a str> {
    let (_, after_label) = text.split_once(label)?;
    let (value, _) = after_label.split_once(end)?;
    Some(value)
}
