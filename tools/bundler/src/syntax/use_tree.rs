//! Paths, and the tree of a `use` declaration.

use super::item::{Item, ItemKind};
use super::token::{Token, TokenId, TokenSlice};

/// The crates that come with the compiler.
pub const STD_CRATES: [&str; 3] = ["std", "core", "alloc"];

/// What follows `use`, or one of the branches between its braces.
pub struct UseTree<'a> {
    /// The tree's tokens, with the comma that follows them.
    pub tokens: &'a [Token],
    pub kind: UseTreeKind<'a>,
}

pub enum UseTreeKind<'a> {
    Leaf(Import<'a>),
    Braces(Vec<UseTree<'a>>),
}

/// A leaf of a `use` tree: one imported name, or one glob.
#[derive(Clone)]
pub struct Import<'a> {
    /// The tokens of the leaf alone, without the path before any enclosing braces.
    pub tokens: &'a [Token],
    /// The whole path, without a final `self` or `*`.
    pub path: Vec<&'a str>,
    /// The name that is brought into scope. `None` for a glob.
    pub binding: Option<&'a str>,
}

impl<'a> UseTree<'a> {
    pub fn parse(item: &Item<'a>) -> Self {
        Self::parse_branch(item.rest, Vec::new())
    }

    /// `path` starts as the segments before the enclosing braces.
    fn parse_branch(tokens: &'a [Token], mut path: Vec<&'a str>) -> Self {
        let mut sides = tokens.split(|token| token.is("as"));
        let source = sides.next().unwrap_or_default();
        let rename = sides.next();
        let segments = source.iter().map(|token| token.ident().unwrap_or(&token.text));
        path.extend(segments.filter(|text| !matches!(*text, "::" | "," | ";" | "*" | "{")));

        if let Some(braces) = source.iter().find(|token| token.is("{")) {
            let list = braces.body();
            let mut branches = Vec::new();
            for entry in list.comma_separated() {
                let with_comma = entry.start..list.len().min(entry.end + 1);
                branches.push(Self::parse_branch(&list[with_comma], path.clone()));
            }
            return Self { tokens, kind: UseTreeKind::Braces(branches) };
        }
        if path.len() > 1 && path.last() == Some(&"self") {
            path.pop();
        }
        let binding = match rename {
            Some(name) => name.first().and_then(Token::ident),
            None if source.iter().any(|token| token.is("*")) => None,
            None => path.last().copied(),
        };
        Self { tokens, kind: UseTreeKind::Leaf(Import { tokens, path, binding }) }
    }

    pub fn imports(self) -> Vec<Import<'a>> {
        match self.kind {
            UseTreeKind::Leaf(import) => vec![import],
            UseTreeKind::Braces(branches) => branches.into_iter().flat_map(Self::imports).collect(),
        }
    }
}

impl<'a> Import<'a> {
    /// The imports of every `use` item in `list`.
    pub fn find_all(list: &'a [Token]) -> Vec<Self> {
        // Most lists have no `use`, and this test is much cheaper than finding their items.
        if !list.iter().any(|token| token.is("use")) {
            return Vec::new();
        }
        let uses = Item::find_all(list).into_iter().filter(|item| item.kind == ItemKind::Use);
        uses.flat_map(|item| UseTree::parse(&item).imports()).collect()
    }

    /// The token that identifies the import, as [`Item::key`] does for an item.
    pub fn key(&self) -> TokenId {
        self.tokens.first().map(|token| token.id).unwrap_or_default()
    }

    pub fn first_segment(&self) -> &'a str {
        self.path.first().unwrap_or(&"")
    }

    pub fn last_segment(&self) -> &'a str {
        self.path.last().unwrap_or(&"")
    }
}

/// The segments of the path that starts at `list[start]`, up to any generic arguments.
pub fn path_at(list: &[Token], start: usize) -> Vec<&str> {
    let mut segments = Vec::new();
    let mut at = start;
    while let Some(segment) = list.get(at).and_then(Token::ident) {
        segments.push(segment);
        if list.text_at(at + 1) != "::" {
            break;
        }
        at += 2;
    }
    segments
}
