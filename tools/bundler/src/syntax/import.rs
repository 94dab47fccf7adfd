//! Paths, and the tree of a `use` declaration.

use super::item::{Item, ItemKind};
use super::token::{Serial, Token, Tokens};

/// The crates that come with the compiler.
pub const STD_CRATES: [&str; 3] = ["std", "core", "alloc"];

/// One branch of a `use` tree.
pub struct Import<'a> {
    /// Its tokens, with the comma that follows them.
    pub tokens: &'a [Token],
    pub shape: Shape<'a>,
}

pub enum Shape<'a> {
    Leaf(Leaf<'a>),
    Braces(Vec<Import<'a>>),
}

/// One imported name, or one glob.
#[derive(Clone)]
pub struct Leaf<'a> {
    /// Those of its own branch.
    pub tokens: &'a [Token],
    /// The whole path, without a last `self` or `*`.
    pub path: Vec<&'a str>,
    /// The name that it brings into scope; `None` for a glob.
    pub binding: Option<&'a str>,
}

impl<'a> Import<'a> {
    pub fn parse(item: &Item<'a>) -> Self {
        Self::branch(item.rest, Vec::new())
    }

    fn branch(tokens: &'a [Token], mut path: Vec<&'a str>) -> Self {
        let mut parts = tokens.split(|token| token.is("as"));
        let (source, renamed) = (parts.next().unwrap_or_default(), parts.next());
        let segments = source.iter().map(|token| token.word().unwrap_or(&token.text));
        path.extend(segments.filter(|text| !matches!(*text, "::" | "," | ";" | "*" | "{")));
        if let Some(braces) = source.iter().find(|token| token.is("{")) {
            let list = braces.body();
            let branches = list.entries().into_iter().map(|entry| {
                Self::branch(&list[entry.start..list.len().min(entry.end + 1)], path.clone())
            });
            return Self { tokens, shape: Shape::Braces(branches.collect()) };
        }
        if path.len() > 1 {
            path.pop_if(|last| *last == "self");
        }
        let binding = match renamed {
            Some(name) => name.first().and_then(Token::word),
            None if source.iter().any(|token| token.is("*")) => None,
            None => path.last().copied(),
        };
        Self { tokens, shape: Shape::Leaf(Leaf { tokens, path, binding }) }
    }

    pub fn leaves(self) -> Vec<Leaf<'a>> {
        match self.shape {
            Shape::Leaf(leaf) => vec![leaf],
            Shape::Braces(branches) => branches.into_iter().flat_map(Self::leaves).collect(),
        }
    }
}

impl<'a> Leaf<'a> {
    /// Every leaf that an item of `list` imports.
    pub fn among(list: &'a [Token]) -> Vec<Self> {
        if !list.iter().any(|token| token.is("use")) {
            return Vec::new();
        }
        let uses = Item::among(list).into_iter().filter(|item| item.kind == ItemKind::Use);
        uses.flat_map(|item| Import::parse(&item).leaves()).collect()
    }

    /// The token that it is known by.
    pub fn key(&self) -> Serial {
        self.tokens.first().map(|token| token.serial).unwrap_or_default()
    }

    pub fn head(&self) -> &'a str {
        self.path.first().unwrap_or(&"")
    }

    pub fn target(&self) -> &'a str {
        self.path.last().unwrap_or(&"")
    }
}

/// The segments of the path that starts at `list[start]`, up to any generic arguments.
pub fn path_at(list: &[Token], start: usize) -> Vec<&str> {
    let is_joined = |&at: &usize| at == start || list.before(at, 1) == "::";
    (start..list.len()).step_by(2).take_while(is_joined).map_while(|at| list[at].word()).collect()
}
