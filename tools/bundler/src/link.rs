//! Makes one crate of many: each library becomes a module, and paths are rewritten to match.

mod callers;
mod declarations;
mod globs;
mod macros;
mod outline;
mod paths;
mod rewriter;
mod root;
mod scope;
mod trim;

use std::collections::BTreeSet;
use std::mem;

use self::globs::PublicModules;
use self::macros::Offers;
use self::outline::Outline;
use self::rewriter::Rewriter;
use self::root::RootCrates;
use crate::Edition;
use crate::notice::Notice;
use crate::program::{Crate, Extern};
use crate::syntax::{STD_CRATES, Token, Tokens, quote};

/// The index of the solution among the crates.
const SOLUTION: usize = 0;

/// A whole program as one crate.
pub struct Linked {
    pub solution: Vec<Token>,
    pub libraries: Vec<Library>,
    /// The names of the crates that the judge links.
    pub provided: BTreeSet<String>,
}

#[derive(Clone)]
pub struct Library {
    pub notice: Notice,
    /// The one that it is written in.
    pub edition: Edition,
    /// `pub mod name { … }`
    pub module: Vec<Token>,
}

/// What is known of every crate. The lists are in the same order.
struct Layout<'a> {
    crates: &'a [Crate],
    outlines: Vec<Outline>,
    modules: Vec<String>,
    offers: Vec<Offers>,
    public_modules: PublicModules,
    edition: Edition,
}

pub fn link(mut crates: Vec<Crate>, edition: Edition) -> Linked {
    let mut trees: Vec<_> = crates.iter_mut().map(|krate| mem::take(&mut krate.tokens)).collect();
    let outlines: Vec<_> = trees.iter().map(|tree| Outline::of(tree)).collect();
    let mut provided = BTreeSet::new();
    for meaning in crates.iter().flat_map(|krate| krate.externs.values()) {
        if let Extern::Provided(name) = meaning {
            provided.insert(name.clone());
        }
    }
    let public_modules = PublicModules::of(&crates, &trees);
    let in_use = provided.iter().map(String::as_str).chain(public_modules.names());
    let modules = module_names(&crates, &outlines, &trees[SOLUTION], in_use);
    let offers =
        (0..crates.len()).map(|index| macros::offers(index, &crates, &trees, &outlines)).collect();
    let layout = Layout { crates: &crates, outlines, modules, offers, public_modules, edition };
    let mut root_crates = RootCrates::new();
    for (index, tree) in trees.iter_mut().enumerate() {
        Rewriter::new(&layout, index, &mut root_crates).rewrite(tree);
    }
    let mut solution = trees.remove(SOLUTION);
    root::declare(&mut solution, root_crates);
    if !trees.is_empty() {
        root::lift_bans(&mut solution);
        root::raise_recursion_limit(&mut solution, &trees);
    }
    let libraries = (1..).zip(trees).map(|(index, tree)| layout.library(index, tree)).collect();
    Linked { solution, libraries, provided }
}

impl Layout<'_> {
    fn root_of(&self, index: usize) -> String {
        if index == SOLUTION { "crate".into() } else { format!("crate::{}", self.modules[index]) }
    }

    fn library(&self, index: usize, mut tree: Vec<Token>) -> Library {
        let krate = &self.crates[index];
        let notice = Notice::of(&krate.package, &tree);
        trim::trim(&mut tree, self.outlines.iter().any(|outline| outline.reads_docs));
        // A library is not the contestant's to fix, and pruning leaves imports unused.
        let mut lints = vec!["warnings"];
        lints.extend(self.outlines[SOLUTION].denied_lints.iter().map(String::as_str));
        if krate.edition < self.edition && self.outlines[index].has_static_mut {
            lints.push("static_mut_refs");
        }
        let lints = lints.join(", ");
        let mut module = quote(&format!("#[allow({lints})]\npub mod {}", self.modules[index]));
        module.push(Token { gap: " ".into(), ..Token::enclose("{", tree) });
        Library { notice, edition: krate.edition, module }
    }
}

/// A module name for each crate: its own, unless that would hide something or be hidden.
fn module_names<'a>(
    crates: &[Crate],
    outlines: &[Outline],
    solution: &[Token],
    in_use: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let mut taken = BTreeSet::from(STD_CRATES.map(str::to_owned));
    taken.extend(scope::declared_names(solution).map(str::to_owned));
    taken.extend(outlines.iter().flat_map(|outline| outline.modules.iter().cloned()));
    taken.extend(in_use.map(str::to_owned));
    let words = BTreeSet::from_iter(solution.words());
    let mut names = vec![String::new()];
    for (index, krate) in crates.iter().enumerate().skip(1) {
        let externs = &crates[SOLUTION].externs;
        let means_this = |name: &str| externs.get(name) == Some(&Extern::Bundled(index));
        let known_as = externs.keys().find(|name| means_this(name));
        let base = known_as.unwrap_or(&krate.name);
        let mut name = base.clone();
        for attempt in 1.. {
            if (means_this(&name) || !words.contains(&*name)) && taken.insert(name.clone()) {
                break;
            }
            name =
                if attempt == 1 { format!("{base}_lib") } else { format!("{base}_lib{attempt}") };
        }
        names.push(name);
    }
    names
}
