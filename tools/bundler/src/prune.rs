//! Removes the parts of libraries that the solution does not need.
//!
//! | Modules | Job |
//! |---|---|
//! | `graph`, `builder` | list the items, expanding the macros that define items |
//! | `resolve`, `namespace`, `glob_search` | find the items that a path refers to |
//! | `references`, `traits_in_scope` | find what the code of one item needs |
//! | `impl_info`, `impl_header`, `hidden_impls` | find which trait and types an impl is for |
//! | `analysis` | hold all of the above, which is the same for every attempt at pruning |
//! | `evidence`, `missing` | record what rustc has compiled, and what its errors ask for |
//! | `reachability` | decide which items stay |
//! | `removable` | take the other items out of the source |
//! | `whole` | make the unpruned program that a pruned one is compared with |
//!
//! A *member* is an item in an impl or a trait. A *key* is the token that identifies an item in the
//! source; see [`Item::key`](crate::syntax::Item::key).

mod analysis;
mod builder;
mod evidence;
mod glob_search;
mod graph;
mod hidden_impls;
mod impl_header;
mod impl_info;
mod missing;
mod namespace;
mod reachability;
mod references;
mod removable;
mod resolve;
mod traits_in_scope;
mod whole;

pub use self::analysis::Analysis;
pub use self::evidence::Evidence;
pub use self::missing::find_missing_items;
use self::reachability::Reachability;
pub use self::whole::{UnusedBodies, whole};
use crate::link::{Library, Linked};
use crate::obstacle::Obstacle;
use crate::syntax::Token;

pub struct Pruned {
    /// The libraries that are still needed, without their dead code.
    pub libraries: Vec<Library>,
    /// The first token that is needed but cannot be bundled.
    pub refused: Option<Token>,
}

pub fn prune(linked: &Linked, analysis: &Analysis, evidence: &Evidence) -> Pruned {
    let reachability = Reachability::compute(analysis, evidence);
    let libraries = analysis.removable.remove_from_all(&linked.libraries, reachability.kept_keys());
    // Packages that are not loaded yet come last. Loading one is useless if other code is refused.
    let is_unread = |token: &Token| matches!(token.obstacle(), Some(Obstacle::Unread(_)));
    let refused = analysis
        .graph
        .ids()
        .filter(|&id| reachability.is_needed(id))
        .filter_map(|id| analysis.references(id).refused.as_ref())
        .min_by_key(|token| (is_unread(token), token.id));
    Pruned { libraries, refused: refused.cloned() }
}
