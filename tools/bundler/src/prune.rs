//! Removes the parts of libraries that the solution does not need.
//!
//! | Module | Its part |
//! |---|---|
//! | `graph` | the items, with macros that write items expanded |
//! | `names` | what a path means |
//! | `mentions`, `impls` | what an item needs, and what an impl is about |
//! | `evidence` | what the compiler has called, or missed |
//! | `reach` | what stays, given all that |
//! | `cuts` | taking the rest out of the source |

mod cuts;
mod evidence;
mod facts;
mod graph;
mod header;
mod impls;
mod mentions;
mod names;
mod reach;

pub use self::evidence::Evidence;
pub use self::facts::Facts;
use self::reach::Reach;
use crate::error::Obstacle;
use crate::link::{Library, Linked};
use crate::syntax::{Kind, Token};

pub struct Pruned {
    /// Those that are still needed, without their dead parts.
    pub libraries: Vec<Library>,
    /// The first token that is needed and cannot be bundled.
    pub refused: Option<Token>,
}

pub fn prune(linked: &Linked, facts: &Facts, evidence: &Evidence) -> Pruned {
    let reach = Reach::of(facts, evidence);
    let libraries = linked.libraries.iter().map(|library| Library {
        module: facts.cuts.sweep(&library.module, &reach.kept),
        notice: library.notice.clone(),
        edition: library.edition,
    });
    let staying = (0..reach.needs.len()).filter(|&id| reach.needs[id].is_some());
    let refused = staying.filter_map(|id| facts.mentions(id).refused.as_ref());
    // It would be in vain to read a package if something else is refused for good.
    let is_unread = |token: &Token| matches!(&token.kind, Kind::Refused(it) if matches!(**it, Obstacle::Unread(_)));
    Pruned {
        libraries: libraries.filter(|library| !library.module.is_empty()).collect(),
        refused: refused.min_by_key(|token| (is_unread(token), token.serial)).cloned(),
    }
}
