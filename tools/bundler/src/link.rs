//! Makes one crate of many: each library becomes a module, and paths are rewritten to match.
//!
//! First `layout` gathers what must be known about all the crates. Then `rewriter` walks each crate
//! and edits its `paths`, `imports` and exported macros. Last, `root` adjusts the solution's
//! crate-level settings, and `trim` shortens the libraries.

mod call_sites;
mod crate_arguments;
mod crate_names;
mod imports;
mod layout;
mod macro_exports;
mod macro_prelude;
mod macro_shadows;
mod paths;
mod public_modules;
mod rewriter;
mod root;
mod scope;
mod summary;
mod trim;

use std::mem;

use self::layout::Layout;
use self::root::RootExternCrates;
use crate::edition::Edition;
use crate::notice::Notice;
use crate::program::{Crate, CrateId, SOLUTION};
use crate::syntax::{Token, TokenId, assign_ids, quote};

/// A whole program as one crate.
pub struct Linked {
    pub solution: Vec<Token>,
    pub libraries: Vec<Library>,
}

#[derive(Clone)]
pub struct Library {
    pub notice: Notice,
    /// The edition that the library is written in.
    pub edition: Edition,
    /// `pub mod name { … }`
    pub module: Vec<Token>,
}

pub fn link(mut crates: Vec<Crate>, edition: Edition) -> Linked {
    // The tokens are taken out, so that they can be edited while the layout borrows the crates.
    let mut trees: Vec<_> = crates.iter_mut().map(|krate| mem::take(&mut krate.tokens)).collect();
    let layout = Layout::new(&crates, &trees, edition);
    let mut root_externs = RootExternCrates::default();
    for (krate, tree) in trees.iter_mut().enumerate() {
        rewriter::rewrite_crate(&layout, krate, tree, &mut root_externs);
    }

    let mut solution = trees.remove(SOLUTION);
    root_externs.declare_in(&mut solution);
    if !trees.is_empty() {
        root::weaken_forbid_to_deny(&mut solution);
        root::raise_recursion_limit(&mut solution, &trees);
    }
    let mut libraries: Vec<_> =
        (SOLUTION + 1..).zip(trees).map(|(id, tree)| wrap_in_module(&layout, id, tree)).collect();

    let mut last_id = TokenId::default();
    assign_ids(&mut solution, &mut last_id);
    for library in &mut libraries {
        assign_ids(&mut library.module, &mut last_id);
    }
    Linked { solution, libraries }
}

fn wrap_in_module(layout: &Layout, id: CrateId, mut tree: Vec<Token>) -> Library {
    let krate = &layout.crates[id];
    let notice = Notice::new(&krate.package, &tree);
    trim::trim(&mut tree, layout.summaries.iter().any(|summary| summary.macro_reads_docs));

    // The contestant cannot fix a library's warnings, and pruning leaves some imports unused.
    let mut lints = vec!["warnings"];
    lints.extend(layout.summaries[SOLUTION].denied_lints.iter().map(String::as_str));
    if krate.edition < layout.edition && layout.summaries[id].has_static_mut {
        lints.push("static_mut_refs");
    }
    let lints = lints.join(", ");
    let mut module = quote(&format!("#[allow({lints})]\npub mod {}", layout.module_names[id]));
    module.push(Token::braced(tree));
    Library { notice, edition: krate.edition, module }
}
