//! The names that a shape has defined so far.

use super::tokens::Token;
use crate::error::Error;
use crate::expression::{INDEX, Slot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Integer,
    Word,
    /// A list or a decimal, which nothing can depend on.
    Other,
}

pub struct Scope {
    /// By slot. Two branches may use one name, and then share its slot.
    pub names: Vec<String>,
    meanings: Vec<Meaning>,
    /// Those that can be used here.
    pub visible: Vec<Slot>,
}

impl Scope {
    pub fn new() -> Self {
        let names = vec!["index".into()];
        Self { names, meanings: vec![Meaning::Integer], visible: Vec::new() }
    }

    pub fn define(&mut self, name: Token, meaning: Meaning) -> Result<Slot, Error> {
        let slot = self.slot(name.text).unwrap_or(self.names.len());
        if slot == INDEX || self.visible.contains(&slot) {
            return Err(name
                .place
                .error(format!("expected a new name, but `{}` is taken", name.text)));
        }
        if slot == self.names.len() {
            self.names.push(name.text.into());
            self.meanings.push(meaning);
        }
        self.meanings[slot] = meaning;
        self.visible.push(slot);
        Ok(slot)
    }

    pub fn find(&self, name: Token, wanted: Meaning) -> Result<Slot, Error> {
        let text = name.text;
        let why = match self.slot(text) {
            None => format!("an earlier name, but nothing is called `{text}` so far"),
            Some(INDEX) if !self.visible.contains(&INDEX) => {
                "a name; `index` is known only in a list or a `repeat`".into()
            }
            Some(slot) if !self.visible.contains(&slot) => {
                format!("an earlier name, but `{text}` is known only in its own block")
            }
            Some(slot) => match (self.meanings[slot], wanted) {
                (meaning, _) if meaning == wanted => return Ok(slot),
                (Meaning::Word, _) => {
                    format!("an integer, but `{text}` is a word; `len({text})` is its length")
                }
                (_, Meaning::Word) => format!("a word, but `{text}` is none"),
                _ => format!("an integer, but `{text}` is a list or a decimal"),
            },
        };
        Err(name.place.error(format!("expected {why}")))
    }

    fn slot(&self, text: &str) -> Option<Slot> {
        self.names.iter().position(|name| name == text)
    }
}
