//! Finds what a bundle uses of std that the judge's version of Rust lacks.

use crate::edition::Edition;
use crate::error::Error;
use crate::link::Linked;
use crate::printer::Text;
use crate::rustc::{Complaint, Rustc};
use crate::syntax::{Item, ItemKind, Token, Tokens};

/// One use of something that is too new.
pub struct Novelty {
    name: String,
    pub message: String,
}

impl Novelty {
    /// `None` if there is no clippy to tell.
    pub fn all(
        rustc: &Rustc,
        text: &Text,
        edition: Edition,
        version: &str,
    ) -> Result<Option<Vec<Self>>, Error> {
        let of = |Complaint { offset, message, .. }: Complaint| {
            let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
            let path = text.source[offset?..].split(|c| !is_in_path(c)).next()?;
            let (place, since) = (text.origin(offset?)?, message.split('`').nth_back(1)?);
            let message = format!("{place}: `{path}` came with Rust {since}");
            Some(Self { name: path.rsplit(':').next()?.to_owned(), message })
        };
        let found = rustc.newer_than(version, &text.source, edition)?;
        Ok(found.map(|found| found.into_iter().filter_map(of).collect()))
    }

    /// Whether a trait has a method of this name, which the judge's compiler would call instead.
    pub fn has_stand_in(&self, linked: &Linked) -> bool {
        let declares = |item: &Item| {
            let mut pairs = item.body().windows(2);
            item.kind == ItemKind::Trait
                && pairs.any(|pair| pair[0].is("fn") && pair[1].is(&self.name))
        };
        let mut is_found = false;
        let mut look = |list: &[Token]| is_found |= Item::among(list).iter().any(declares);
        linked.solution.each_list(&mut look);
        for library in &linked.libraries {
            library.module.each_list(&mut look);
        }
        is_found
    }
}
