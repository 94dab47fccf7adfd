//! What is known about the code that stays, and what makes more of it stay.

use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fact<'a> {
    /// The name is used where it can mean an item of a module.
    Name(&'a str),
    /// The name is used where it can mean a method or an associated item.
    Member(&'a str),
    /// The name is used, or defined, where it can mean a member of a trait but of no type.
    OfTrait(&'a str),
    /// A method of this name is called, with or without arguments.
    Call { name: &'a str, has_arguments: bool },
    /// The name of a module leads a path.
    Module(&'a str),
    /// The name is used where it can mean a macro.
    Macro(&'a str),
    /// The names in a module of this name are within reach of code that stays.
    Reached(&'a str),
    /// The unit with this number stays.
    Live(usize),
    /// Something inside the unit with this number stays.
    Holds(usize),
    /// Something inside a module of this name stays.
    Filled(&'a str),
}

#[derive(Clone)]
pub enum Need<'a> {
    Fact(Fact<'a>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl<'a> Need<'a> {
    pub const ALWAYS: Self = Self::All(Vec::new());
    pub const NEVER: Self = Self::Any(Vec::new());

    pub fn all(needs: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::All(needs.into_iter().map(Into::into).collect())
    }

    pub fn any(needs: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Any(needs.into_iter().map(Into::into).collect())
    }

    pub fn and(self, other: impl Into<Self>) -> Self {
        Self::All(vec![self, other.into()])
    }

    pub fn or(self, other: impl Into<Self>) -> Self {
        Self::Any(vec![self, other.into()])
    }

    pub fn is_met(&self, facts: &HashSet<Fact<'a>>) -> bool {
        match self {
            Self::Fact(fact) => facts.contains(fact),
            Self::All(needs) => needs.iter().all(|need| need.is_met(facts)),
            Self::Any(needs) => needs.iter().any(|need| need.is_met(facts)),
        }
    }
}

impl<'a> From<Fact<'a>> for Need<'a> {
    fn from(fact: Fact<'a>) -> Self {
        Self::Fact(fact)
    }
}
