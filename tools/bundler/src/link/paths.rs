//! Rewrites the first word of a path in ordinary code.

use std::ops::Range;

use super::callers;
use super::naming::Naming;
use super::scope::{Context, Scope};
use crate::edition::Edition;
use crate::program::{Extern, SOLUTION};
use crate::syntax::{Kind, STD_CRATES, Token, Tokens, is_macro_input, quote, replace};

/// Returns where the tokens that are done begin.
pub fn word(naming: &Naming, tokens: &mut Vec<Token>, at: usize, scope: &Scope) -> usize {
    let (name, previous) = (tokens.text(at), tokens.before(at, 1));
    // `<T>::name` has no third part, unless it is `a > ::name::b` written tight.
    let is_crate = tokens.before(at, 2) == ">"
        && tokens.text(at + 1) == "::"
        && tokens.text(at + 2) != "<"
        && naming.externs.contains_key(name);
    let is_global = previous == "::" && (is_crate || !continues_path(tokens, at - 1));
    let start = at - usize::from(is_global);
    let is_first = is_global || !matches!(previous, "::" | "$");
    let is_head = is_first && tokens.text(at + 1) == "::" && tokens.text(at + 2) != "<";
    let is_call = is_first && at + 2 < tokens.len() && is_macro_input(tokens, at + 2);
    let is_fragment = previous == ":" && tokens.before(at, 3) == "$";
    let crosses = |edition| naming.written() < edition && edition <= naming.layout.edition;
    let own_root = || naming.layout.root_of(naming.index);
    let new = match name {
        "crate" => match scope.context {
            Context::ExportedMacro { caller } if previous != "$" => naming.layout.root_of(caller),
            _ => own_root(),
        },
        // Later editions made a keyword of one, and let the others match more.
        "gen" if crosses(Edition::E2024) => "r#gen".to_owned(),
        "pat" if is_fragment && crosses(Edition::E2021) => "pat_param".to_owned(),
        "expr" if is_fragment && scope.has_several_rules && crosses(Edition::E2024) => {
            "expr_2021".to_owned()
        }
        _ if is_call => match naming.exporter(name, scope) {
            Some(library) => format!("{}::{name}", path_to(naming, library, scope)),
            None => return at,
        },
        _ if !is_head || !is_global && scope.hides(name) => return at,
        _ if !is_global && is_callers_module(naming, name, scope) => return at,
        _ if naming.externs.contains_key(name) => {
            extern_head(naming, tokens, start..at + 1, scope);
            return start;
        }
        _ if scope.context != Context::Code && is_own_name(naming, name) => own_root(),
        _ if is_global && is_root_relative(naming, name) => format!("{}::{name}", own_root()),
        _ => return at,
    };
    replace(tokens, start..at + 1, quote(&new));
    start
}

/// Rewrites the name of a dependency, and any `::` before it. Gives its new last segment.
pub fn extern_head(
    naming: &Naming,
    tokens: &mut Vec<Token>,
    range: Range<usize>,
    scope: &Scope,
) -> Option<String> {
    let name = &mut tokens[range.end - 1];
    let path = match naming.externs.get(&name.text)? {
        Extern::Bundled(library) if range.len() > 1 => naming.layout.root_of(*library),
        Extern::Bundled(library) => path_to(naming, *library, scope),
        Extern::Provided(real) if name.is(real) => return None,
        Extern::Provided(real) => format!("::{real}"),
        Extern::Refused(obstacle) => {
            name.refuse(obstacle.clone());
            return None;
        }
    };
    replace(tokens, range, quote(&path));
    path.rsplit("::").next().map(str::to_owned)
}

/// In edition 2015, imports and paths that start with `::` are looked up in the crate's root.
pub fn is_root_relative(naming: &Naming, head: &str) -> bool {
    naming.written() == Edition::E2015
        && !matches!(head, "self" | "super")
        && !STD_CRATES.contains(&head)
}

/// The shortest path to a library, so that a solution in one file stays as it was written.
fn path_to(naming: &Naming, library: usize, scope: &Scope) -> String {
    let module = &naming.layout.modules[library];
    let is_root = !naming.is_library() && scope.depth == 0 && scope.context == Context::Code;
    let is_in_scope = is_root && library != SOLUTION && !scope.hides(module);
    if is_in_scope { module.clone() } else { naming.layout.root_of(library) }
}

fn is_callers_module(naming: &Naming, name: &str, scope: &Scope) -> bool {
    matches!(scope.context, Context::ExportedMacro { caller } if callers::has_module(naming.layout, caller, name))
}

/// A library's macro may spell out the library's name where it should say `$crate`.
fn is_own_name(naming: &Naming, name: &str) -> bool {
    naming.is_library()
        && name == naming.layout.crates[naming.index].name
        && !naming.outline().modules.contains(name)
}

/// Whether the `::` at `at` is in the middle of a path.
fn continues_path(tokens: &[Token], at: usize) -> bool {
    const KEYWORDS: &str =
        "as break const dyn else for if impl in let match mut return use where while";
    at.checked_sub(1).is_some_and(|before| match &tokens[before] {
        word if word.kind == Kind::Word => !KEYWORDS.split(' ').any(|keyword| word.is(keyword)),
        // `<T>::name` is written tight; `impl<T> ::name` and `a > ::name` are not.
        other => other.is(">") && tokens[at].gap.is_empty(),
    })
}
