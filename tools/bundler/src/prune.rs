//! Removes the parts of libraries that the solution cannot reach.
//!
//! Reach is judged by names alone: an item stays if any code that stays mentions its name. That
//! keeps a little too much, but unlike rustc's dead-code lint it also holds for code that only
//! the judge compiles, it sees into macros, and it gives the same result with every compiler.

mod calls;
mod header;
mod impls;
mod imports;
mod index;
mod level;
mod mentions;
mod needs;
mod units;

use std::collections::HashSet;
use std::ptr;

use self::index::Index;
pub use self::level::Pruning;
use self::mentions::{Ranges, Scanner};
use self::needs::Fact;
use self::units::Units;
use crate::link::{Library, Linked};
use crate::syntax::{Token, Tokens, remove};

/// The libraries that are still needed, without their dead parts.
pub fn prune(linked: &Linked, level: Pruning) -> Vec<Library> {
    if level == Pruning::Off {
        return linked.libraries.clone();
    }
    let index = Index::of(linked);
    let mut units = Units::new(&index, level);
    for library in &linked.libraries {
        units.add_library(&library.module);
    }
    let dead = dead_ranges(&units, &linked.solution);
    let libraries = linked.libraries.iter().map(|library| Library {
        module: sweep(&library.module, &dead),
        notice: library.notice.clone(),
        edition: library.edition,
    });
    let libraries: Vec<_> = libraries.filter(|library| !library.module.is_empty()).collect();

    // A build here cannot confirm a guess about code that only the judge compiles.
    let is_conditional = |code: &[Token]| code.words().iter().any(|word| word.starts_with("cfg"));
    if level == Pruning::Guessed
        && (is_conditional(&linked.solution) || libraries.iter().any(|l| is_conditional(&l.module)))
    {
        return prune(linked, Pruning::Full);
    }
    libraries
}

fn dead_ranges<'a>(units: &Units<'a>, solution: &'a [Token]) -> Ranges {
    let range = |tokens: &[Token]| (tokens.as_ptr(), tokens.len());
    let all = units.list.iter().map(|unit| range(unit.tokens)).collect();
    let scanner = Scanner { index: units.index, skipped: &all };
    let mut facts = HashSet::new();
    scanner.scan(solution, &mut facts);

    let mut dead: Vec<_> = units.list.iter().enumerate().collect();
    loop {
        let count = dead.len();
        dead.retain(|&(id, unit)| {
            if !unit.need.is_met(&facts) {
                return true;
            }
            facts.insert(Fact::Live(id));
            facts.extend(unit.parent.map(Fact::Holds));
            facts.extend(unit.parent.and_then(|id| units.list[id].module).map(Fact::Filled));
            match &unit.mentions {
                Some(mentions) => facts.extend(mentions),
                None => scanner.scan(unit.tokens, &mut facts),
            }
            false
        });
        if dead.len() == count {
            return dead.into_iter().map(|(_, unit)| range(unit.tokens)).collect();
        }
    }
}

fn sweep(tokens: &[Token], dead: &Ranges) -> Vec<Token> {
    let (mut kept, mut holes, mut rest) = (Vec::new(), Vec::new(), tokens);
    while let Some(token) = rest.first() {
        let length = dead.get(&ptr::from_ref(token));
        // The first token of a dead range stays for now, as it has the space before the range.
        holes.extend(length.map(|_| kept.len()));
        let inner = if length.is_some() { Vec::new() } else { sweep(&token.inner, dead) };
        kept.push(token.with_inner(inner));
        rest = &rest[*length.unwrap_or(&1)..];
    }
    for &hole in holes.iter().rev() {
        remove(&mut kept, hole..hole + 1);
    }
    if let [.., comma, close] = &kept[..]
        && (!holes.is_empty() && comma.is(",") && close.gap.is_empty())
    {
        kept.remove(kept.len() - 2);
    }
    kept
}
