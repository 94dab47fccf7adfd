//! Tokens, and ways to look around in a list of them.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use crate::edition::Edition;
use crate::obstacle::Obstacle;

pub struct SourceFile {
    pub path: PathBuf,
    pub package: String,
    pub edition: Edition,
    /// The user's git or registry dependency that brings this file in. `None` for the user's code.
    pub via_dependency: Option<String>,
}

#[derive(Clone)]
pub struct Location {
    pub file: Rc<SourceFile>,
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.path.display(), self.line)
    }
}

#[derive(Clone, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Ident,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punct,
    DocComment,
    /// An opening bracket. Its `inner` holds the tokens up to and including the `Close`.
    Group,
    /// A closing bracket, or the end of a file. Its trivia holds the last comments of the list.
    Close,
    /// An `$x:expr` that one macro passes to another. The second macro cannot look inside it.
    ExprFragment,
    /// An `$x:ty` that one macro passes to another.
    TypeFragment,
    /// Code that cannot be bundled. It is an error only if pruning does not remove it.
    Refused(Box<Obstacle>),
}

/// A token's position in the linked program. Copies of a token, as in expansions, share its id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TokenId(u32);

/// Numbers the tokens in source order, starting after `last`.
pub fn assign_ids(tokens: &mut [Token], last: &mut TokenId) {
    for token in tokens {
        last.0 += 1;
        token.id = *last;
        assign_ids(&mut token.inner, last);
    }
}

#[derive(Clone)]
pub struct Token {
    /// The whitespace and ordinary comments before the token.
    pub trivia: String,
    pub text: String,
    pub kind: TokenKind,
    pub inner: Vec<Token>,
    /// `None` for a token that the bundler has written.
    pub location: Option<Location>,
    pub id: TokenId,
}

impl Token {
    /// A token with no text of its own, which only holds `inner`.
    pub fn invisible(kind: TokenKind, inner: Vec<Self>) -> Self {
        Self {
            trivia: String::new(),
            text: String::new(),
            kind,
            inner,
            location: None,
            id: TokenId::default(),
        }
    }

    /// Puts the tokens of a whole file between `{` and `}`, as the body of a module.
    pub fn braced(mut file: Vec<Self>) -> Self {
        if let Some(first) = file.first_mut() {
            first.trivia = format!("\n{}", first.trivia.trim_start_matches('\n'));
        }
        Self { trivia: " ".into(), ..Self::enclose('{', file, '}') }
    }

    /// Puts the tokens of a whole file between `(` and `)`, as an expression.
    pub fn parenthesized(file: Vec<Self>) -> Self {
        Self::enclose('(', file, ')')
    }

    fn enclose(open: char, mut file: Vec<Self>, close: char) -> Self {
        if let Some(end_of_file) = file.last_mut() {
            end_of_file.text.push(close);
        }
        Self { text: open.into(), ..Self::invisible(TokenKind::Group, file) }
    }

    /// A copy of this token that holds `inner` instead of its own tokens.
    pub fn with_inner(&self, inner: Vec<Self>) -> Self {
        Self {
            trivia: self.trivia.clone(),
            text: self.text.clone(),
            kind: self.kind.clone(),
            inner,
            location: self.location.clone(),
            id: self.id,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// The identifier or keyword, without any `r#`.
    pub fn ident(&self) -> Option<&str> {
        if self.kind != TokenKind::Ident {
            return None;
        }
        Some(self.text.strip_prefix("r#").unwrap_or(&self.text))
    }

    /// The tokens between the brackets of a group, without the closing bracket.
    pub fn body(&self) -> &[Self] {
        self.inner.split_last().map_or(&[], |(_close, body)| body)
    }

    /// The value of a string literal.
    pub fn string_value(&self) -> Option<String> {
        if self.kind == TokenKind::Literal
            && let Some(raw) = self.text.strip_prefix('r')
        {
            return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
        }
        // JSON has all the escapes that occur in the names of files and features.
        serde_json::from_str(&self.text).ok()
    }

    /// How this token changes the depth of angle brackets, which do not form groups.
    pub fn angle_depth_change(&self) -> i32 {
        match self.text.as_str() {
            "<" => 1,
            ">" => -1,
            _ => 0,
        }
    }

    /// Why this token cannot be bundled, if it has been refused.
    pub fn obstacle(&self) -> Option<&Obstacle> {
        match &self.kind {
            TokenKind::Refused(obstacle) => Some(obstacle),
            _ => None,
        }
    }

    pub fn is_refused(&self) -> bool {
        self.obstacle().is_some()
    }

    pub fn refuse(&mut self, obstacle: Obstacle) {
        self.kind = TokenKind::Refused(Box::new(obstacle));
    }
}

/// Queries on a list of tokens. None of them panics on an index that is out of range.
pub trait TokenSlice {
    /// The text of the token at `index`, or `""` if there is none.
    fn text_at(&self, index: usize) -> &str;
    /// The text of the token `distance` places before `index`, or `""` if there is none.
    fn text_before(&self, index: usize, distance: usize) -> &str;
    /// This list and the inside of every group in it, at any depth, outer lists first.
    fn nested_lists(&self) -> Vec<&[Token]>;
    /// Whether `predicate` holds for a token at any depth.
    fn any_nested(&self, predicate: fn(&Token) -> bool) -> bool;
    /// The identifiers and keywords at any depth.
    fn idents(&self) -> Vec<&str>;
    /// The ranges between commas, without the empty ones.
    fn comma_separated(&self) -> Vec<Range<usize>>;
}

impl TokenSlice for [Token] {
    fn text_at(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    fn text_before(&self, index: usize, distance: usize) -> &str {
        index.checked_sub(distance).map_or("", |index| self.text_at(index))
    }

    fn nested_lists(&self) -> Vec<&[Token]> {
        let mut lists = Vec::new();
        collect_lists(self, &mut lists);
        lists
    }

    fn any_nested(&self, predicate: fn(&Token) -> bool) -> bool {
        self.iter().any(|token| predicate(token) || token.inner.any_nested(predicate))
    }

    fn idents(&self) -> Vec<&str> {
        self.nested_lists().into_iter().flatten().filter_map(Token::ident).collect()
    }

    fn comma_separated(&self) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        let mut start = 0;
        for entry in self.split(|token| token.is(",") || token.kind == TokenKind::Close) {
            if !entry.is_empty() {
                ranges.push(start..start + entry.len());
            }
            start += entry.len() + 1;
        }
        ranges
    }
}

fn collect_lists<'a>(list: &'a [Token], lists: &mut Vec<&'a [Token]>) {
    lists.push(list);
    for token in list {
        if !token.inner.is_empty() {
            collect_lists(&token.inner, lists);
        }
    }
}
