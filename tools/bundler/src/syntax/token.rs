//! Tokens, and edits that leave the layout around them tidy.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream, TokenTree};

use crate::edition::Edition;
use crate::error::Obstacle;

pub struct File {
    pub path: PathBuf,
    pub package: String,
    pub edition: Edition,
    /// If it is not the user's, the dependency of theirs that brings it in.
    pub comes_with: Option<String>,
}

#[derive(Clone)]
pub struct Place {
    pub file: Rc<File>,
    pub line: usize,
}

#[derive(Clone, PartialEq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punct,
    Doc,
    /// An opening bracket, which holds the tokens up to and including its `Close`.
    Group,
    /// A closing bracket, or the end of a file. It carries the last comments of its list.
    Close,
    /// An expression or a type that one macro hands to another, which cannot look inside.
    Expression,
    Type,
    /// Code that cannot be bundled. It is an error only if pruning does not remove it.
    Refused(Box<Obstacle>),
}

/// A token's place in the order of a linked program. Its copies, as in expansions, have the same.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Serial(u32);

#[derive(Clone)]
pub struct Token {
    /// The blanks and ordinary comments before the token.
    pub gap: String,
    pub text: String,
    pub kind: Kind,
    pub inner: Vec<Token>,
    /// `None` for what the bundler has written.
    pub place: Option<Place>,
    pub serial: Serial,
}

impl Token {
    /// A group that holds the tokens of a whole file, between `(` and `)` or `{` and `}`.
    pub fn enclose(open: &str, mut inner: Vec<Self>) -> Self {
        if let Some(end) = inner.last_mut() {
            end.text.push(if open == "{" { '}' } else { ')' });
        }
        if let Some(first) = inner.first_mut().filter(|_| open == "{") {
            first.gap = format!("\n{}", first.gap.trim_start_matches('\n'));
        }
        let (gap, text, serial) = (String::new(), open.to_owned(), Serial::default());
        Self { gap, text, kind: Kind::Group, inner, place: None, serial }
    }

    /// A token with no text of its own.
    pub fn fragment(kind: Kind, inner: &[Self]) -> Self {
        let (gap, text, serial) = Default::default();
        Self { gap, text, kind, inner: inner.to_vec(), place: None, serial }
    }

    /// A copy that holds `inner` instead.
    pub fn with_inner(&self, inner: Vec<Self>) -> Self {
        let (gap, text) = (self.gap.clone(), self.text.clone());
        Self {
            gap,
            text,
            kind: self.kind.clone(),
            inner,
            place: self.place.clone(),
            serial: self.serial,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// The identifier, without any `r#`.
    pub fn word(&self) -> Option<&str> {
        (self.kind == Kind::Word).then(|| self.text.strip_prefix("r#").unwrap_or(&self.text))
    }

    /// What is between the brackets of a group.
    pub fn body(&self) -> &[Self] {
        self.inner.split_last().map_or(&[], |(_close, body)| body)
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        if let Some(raw) = self.text.strip_prefix('r').filter(|_| self.kind == Kind::Literal) {
            return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
        }
        // The escapes that turn up in the names of files and features are also JSON's.
        serde_json::from_str(&self.text).ok()
    }

    pub fn is_refused(&self) -> bool {
        matches!(self.kind, Kind::Refused(_))
    }

    pub fn refuse(&mut self, obstacle: Obstacle) {
        self.kind = Kind::Refused(Box::new(obstacle));
    }
}

/// Looking around in a list of tokens, with no fear of its ends.
pub trait Tokens {
    /// The text at `index`, or nothing.
    fn text(&self, index: usize) -> &str;
    /// The text `distance` tokens before `index`, or nothing.
    fn before(&self, index: usize, distance: usize) -> &str;
    /// Calls `visit` on this list and on the inside of every group, at any depth.
    fn each_list<'a>(&'a self, visit: &mut impl FnMut(&'a [Token]));
    /// The words at any depth.
    fn words(&self) -> Vec<&str>;
    /// The ranges between commas. An empty last one is left out.
    fn entries(&self) -> Vec<Range<usize>>;
}

impl Tokens for [Token] {
    fn text(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    fn before(&self, index: usize, distance: usize) -> &str {
        index.checked_sub(distance).map_or("", |index| self.text(index))
    }

    fn each_list<'a>(&'a self, visit: &mut impl FnMut(&'a [Token])) {
        visit(self);
        for group in self.iter().filter(|token| !token.inner.is_empty()) {
            group.inner.each_list(visit);
        }
    }

    fn words(&self) -> Vec<&str> {
        let mut words = Vec::new();
        self.each_list(&mut |list| words.extend(list.iter().filter_map(Token::word)));
        words
    }

    fn entries(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let entries = self.split(|token| token.is(",") || token.kind == Kind::Close).map(|entry| {
            let range = start..start + entry.len();
            start = range.end + 1;
            range
        });
        entries.filter(|range| !range.is_empty()).collect()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.path.display(), self.line)
    }
}

/// The tokens of a file, with a `Close` at the end, or `None` if it is not Rust.
pub fn lex(source: &str, file: File) -> Option<Vec<Token>> {
    // rustc does the same, even inside string literals.
    let mut source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if !source.ends_with('\n') {
        source.push('\n');
    }
    if source.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        source.insert_str(0, "//");
    }
    let mut lexer = Lexer { source: &source, file: Some(Rc::new(file)), offset: 0, line: 1 };
    let mut tokens = lexer.list(source.parse().ok()?);
    tokens.push(lexer.take(Kind::Close, source.len()..source.len()));
    Some(tokens)
}

/// The tokens of code that the bundler writes.
pub fn quote(source: &str) -> Vec<Token> {
    let stream = source.parse().expect("the bundler writes balanced code");
    Lexer { source, file: None, offset: 0, line: 1 }.list(stream)
}

/// The names and numbers in a text that is only like code.
pub fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Gives the tokens the serials that follow `last`.
pub fn number(tokens: &mut [Token], last: &mut Serial) {
    for token in tokens {
        last.0 += 1;
        token.serial = *last;
        number(&mut token.inner, last);
    }
}

/// Puts `new` where `range` was, as far as the layout and error messages can tell.
pub fn replace(tokens: &mut Vec<Token>, range: Range<usize>, mut new: Vec<Token>) {
    let Some(first) = new.first_mut() else { return remove(tokens, range) };
    let old = &tokens[range.start];
    first.gap = old.gap.clone() + first.gap.trim_start();
    first.place = first.place.take().or_else(|| old.place.clone());
    tokens.splice(range, new);
}

/// Removes `range`, but neither the comments around it nor the wider of the two spaces.
pub fn remove(tokens: &mut Vec<Token>, range: Range<usize>) {
    let start = range.start;
    let Some(Token { gap: before, .. }) = tokens.drain(range).next() else { return };
    let Some(next) = tokens.get_mut(start) else { return };
    let (comments, after) = (before.trim_end(), next.gap.trim_start());
    let lines_before = before[comments.len()..].matches('\n').count();
    let lines_after = next.gap[..next.gap.len() - after.len()].matches('\n').count();
    let keeps_own_space = match next.kind {
        Kind::Close => comments.is_empty() || lines_after > 0,
        _ => start > 0 && lines_after > lines_before,
    };
    next.gap = if keeps_own_space { comments.to_owned() + &next.gap } else { before + after };
}

struct Lexer<'a> {
    source: &'a str,
    file: Option<Rc<File>>,
    offset: usize,
    line: usize,
}

impl Lexer<'_> {
    fn list(&mut self, stream: TokenStream) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        for tree in stream {
            let range = match &tree {
                TokenTree::Group(group) => group.span_open().byte_range(),
                other => other.span().byte_range(),
            };
            // A doc comment arrives as an attribute whose tokens all span the whole comment.
            if range.start < self.offset {
                continue;
            }
            let token = match tree {
                TokenTree::Group(group) => self.group(range, group.stream(), group.span_close()),
                TokenTree::Ident(_) => self.take(Kind::Word, range),
                TokenTree::Literal(_) => self.take(Kind::Literal, range),
                TokenTree::Punct(_) if range.len() > 1 => self.take(Kind::Doc, range),
                TokenTree::Punct(_) => self.take(Kind::Punct, range),
            };
            let last = tokens.last_mut().filter(|_| token.gap.is_empty());
            match (last, token.text.as_str()) {
                (Some(last), name) if last.is("'") => {
                    last.kind = Kind::Lifetime;
                    last.text += name;
                }
                (Some(last), ":") if last.is(":") => last.text.push(':'),
                (Some(last), ">") if last.is("-") || last.is("=") => last.text.push('>'),
                _ => tokens.push(token),
            }
        }
        tokens
    }

    fn group(&mut self, open: Range<usize>, stream: TokenStream, close: Span) -> Token {
        let mut group = self.take(Kind::Group, open);
        group.inner = self.list(stream);
        group.inner.push(self.take(Kind::Close, close.byte_range()));
        group
    }

    fn take(&mut self, kind: Kind, range: Range<usize>) -> Token {
        let gap = self.source[self.offset..range.start].to_owned();
        self.offset = range.end;
        let text = self.source[range].to_owned();
        let line = self.line + gap.matches('\n').count();
        self.line = line + text.matches('\n').count();
        let place = self.file.clone().map(|file| Place { file, line });
        Token { gap, text, kind, inner: Vec::new(), place, serial: Serial::default() }
    }
}
