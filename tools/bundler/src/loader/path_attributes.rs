//! The attributes that name the file of a module.

use crate::syntax::{Attribute, Token, quote, remove};

#[derive(Default)]
pub struct PathAttributes {
    /// The path in `#[path = "…"]`.
    pub unconditional: Option<String>,
    pub conditional: Vec<ConditionalPath>,
}

/// `#[cfg_attr(predicate, path = "…")]`
pub struct ConditionalPath {
    predicate: Vec<Token>,
    pub path: String,
}

impl PathAttributes {
    /// Removes these attributes from the declaration of a `module`, and returns what they say.
    pub fn take_from(module: &mut Vec<Token>) -> Self {
        let mut paths = Self::default();
        let mut at = 0;
        while let Some(attribute) = Attribute::parse(&module[at..]) {
            let range = at..at + attribute.tokens.len();
            if let [key, _equals, value] = attribute.content
                && key.is("path")
            {
                if paths.unconditional.is_none() {
                    paths.unconditional = value.string_value();
                }
                remove(module, range);
            } else if let [predicate @ .., _comma, key, _equals, value] = attribute.arguments()
                && key.is("path")
            {
                if let Some(path) = value.string_value() {
                    paths.conditional.push(ConditionalPath { predicate: predicate.to_vec(), path });
                }
                remove(module, range);
            } else {
                at = range.end;
            }
        }
        paths
    }
}

impl ConditionalPath {
    /// `#[cfg(predicate)]`, on a new line.
    pub fn cfg(&self) -> Vec<Token> {
        let mut attribute = quote("\n#[cfg()]");
        let cfg_arguments = &mut attribute[1].inner[1].inner;
        cfg_arguments.splice(..0, self.predicate.iter().cloned());
        attribute
    }

    /// `#[cfg(not(predicate))]`, on a new line.
    pub fn negated_cfg(&self) -> Vec<Token> {
        let mut attribute = quote("\n#[cfg(not())]");
        let not_arguments = &mut attribute[1].inner[1].inner[1].inner;
        not_arguments.splice(..0, self.predicate.iter().cloned());
        attribute
    }
}
