//! Chooses unused names for the fields of a draft.

use std::collections::BTreeSet;

// The names that problem statements most often use.
pub const SIZE_NAMES: &str = "nmqk";
pub const VALUE_NAMES: &str = "xyzw";
pub const LIST_NAMES: &str = "abc";

pub struct NamePool {
    taken: BTreeSet<String>,
}

impl NamePool {
    /// The name `t` is reserved for the number of tests.
    pub fn new() -> Self {
        Self { taken: BTreeSet::from(["t".into()]) }
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// Frees the names of the plain values among `names`, when their row has ended. Other names stay
    /// taken, because a `sum` adds up everything that has the same name.
    pub fn release_values(&mut self, names: &[String]) {
        for name in names {
            if name.starts_with(|letter| VALUE_NAMES.contains(letter)) {
                self.taken.remove(name);
            }
        }
    }

    /// Returns the first of `letters` that is free. For `"xy"` the order is `x`, `y`, `x2`, `y2`,
    /// `x3` and so on.
    pub fn take(&mut self, letters: &str) -> String {
        let mut round = 1;
        loop {
            for letter in letters.chars() {
                let name = if round == 1 { letter.to_string() } else { format!("{letter}{round}") };
                if self.taken.insert(name.clone()) {
                    return name;
                }
            }
            round += 1;
        }
    }
}
