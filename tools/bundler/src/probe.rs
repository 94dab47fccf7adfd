//! Reads from the compiler's unoptimised LLVM IR which functions a program can run.
//!
//! The compiler writes out only the functions that `main` leads to, with generics filled in and
//! each method call resolved. Its dead-code lint tells much less: nothing of impls or `pub` items.

use std::collections::HashMap;

use crate::printer::Text;
use crate::syntax::Serial;

/// After the judge's own flags, so that conditions are as there but no call is optimised away.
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

/// A function of the bundle that has been compiled to run.
pub struct Instance<'a> {
    pub name: &'a str,
    /// Such as `<u64 as main::Integer>::gcd`.
    pub full_name: &'a str,
    /// A token of its header, which may be in the template of a macro.
    pub header: Serial,
}

/// `ir` has been compiled from `text`, in a file of this `name`.
pub fn instances<'a>(ir: &'a str, text: &Text, name: &str) -> Vec<Instance<'a>> {
    let records = ir.lines().filter(|line| line.starts_with('!'));
    let records: HashMap<_, _> = records.filter_map(|line| line.split_once(" = ")).collect();
    let tokens = text.first_tokens();
    let instance = |definition: &'a str| {
        let record = records.get(field(definition, " !dbg ", ' ')?)?;
        let file = records.get(field(record, " file: ", ',')?)?;
        let line: usize = field(record, " line: ", ',')?.parse().ok()?;
        (field(file, "filename: \"", '"')? == name).then_some(())?;
        Some(Instance {
            name: field(record, "(name: \"", '"')?.split('<').next()?,
            full_name: names_in(definition).next().unwrap_or_default(),
            header: (*tokens.get(line.checked_sub(1)?)?)?,
        })
    };
    definitions(ir).filter_map(instance).collect()
}

/// Each function's full name with those of its callees. Two texts that agree in this run the same code.
pub fn call_graph(ir: &str) -> Vec<Vec<&str>> {
    let mut functions: Vec<Vec<_>> = definitions(ir).map(|code| names_in(code).collect()).collect();
    functions.sort_unstable();
    functions
}

/// Each function that has a body, from the comment above it on.
fn definitions(ir: &str) -> impl Iterator<Item = &str> {
    ir.split("\n}\n").filter_map(|part| {
        let above = &part[..part.find("\ndefine ")?];
        Some(&part[above.rfind("\n\n").unwrap_or(0)..])
    })
}

/// The compiler spells out a function's name in a comment above it, and above each call.
fn names_in(definition: &str) -> impl Iterator<Item = &str> {
    let comments = definition.lines().filter_map(|line| line.strip_prefix("; "));
    comments.filter(|line| !line.starts_with("Function Attrs"))
}

fn field<'a>(record: &'a str, label: &str, end: char) -> Option<&'a str> {
    Some(record.split_once(label)?.1.split_once(end)?.0)
}
