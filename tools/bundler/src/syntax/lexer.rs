//! Turns text into tokens.
//!
//! `proc_macro2` finds the tokens. Their spans give back the whitespace and comments that it drops.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Group, TokenStream, TokenTree};

use super::token::{Location, SourceFile, Token, TokenId, TokenKind};

/// The tokens of a file, with a `Close` at the end, or `None` if the file is not Rust.
pub fn lex(source: &str, file: SourceFile) -> Option<Vec<Token>> {
    // rustc also drops the byte order mark and turns CRLF into LF, even inside string literals.
    let mut source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if !source.ends_with('\n') {
        source.push('\n');
    }
    let has_shebang =
        source.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    if has_shebang {
        source.insert_str(0, "//");
    }
    let mut lexer = Lexer { source: &source, file: Some(Rc::new(file)), offset: 0, line: 1 };
    let mut tokens = lexer.read_list(source.parse().ok()?);
    tokens.push(lexer.read_token(TokenKind::Close, source.len()..source.len()));
    Some(tokens)
}

/// The tokens of code that the bundler writes. There is no `Close` at the end.
pub fn quote(source: &str) -> Vec<Token> {
    let stream = source.parse().expect("the bundler writes balanced code");
    Lexer { source, file: None, offset: 0, line: 1 }.read_list(stream)
}

/// The tokens of generated code, which all get the location of `site`. There is no `Close` at the end.
pub fn lex_in_place_of(source: &str, site: &Token) -> Option<Vec<Token>> {
    fn locate(tokens: &mut [Token], site: &Token) {
        for token in tokens {
            token.location.clone_from(&site.location);
            locate(&mut token.inner, site);
        }
    }
    let mut tokens =
        Lexer { source, file: None, offset: 0, line: 1 }.read_list(source.parse().ok()?);
    locate(&mut tokens, site);
    Some(tokens)
}

/// The names and numbers in a text that may not be valid Rust, such as a compiler's message.
pub fn words_in_text(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

struct Lexer<'a> {
    source: &'a str,
    file: Option<Rc<SourceFile>>,
    /// Where the last token ended, in bytes.
    offset: usize,
    line: usize,
}

impl Lexer<'_> {
    fn read_list(&mut self, stream: TokenStream) -> Vec<Token> {
        let mut tokens = Vec::new();
        for tree in stream {
            let range = match &tree {
                TokenTree::Group(group) => group.span_open().byte_range(),
                other => other.span().byte_range(),
            };
            // A doc comment arrives as an attribute whose tokens all span the whole comment.
            // The first of them, `#`, becomes the comment, and the others are skipped here.
            if range.start < self.offset {
                continue;
            }
            let token = match tree {
                TokenTree::Group(group) => self.read_group(&group),
                TokenTree::Ident(_) => self.read_token(TokenKind::Ident, range),
                TokenTree::Literal(_) => self.read_token(TokenKind::Literal, range),
                TokenTree::Punct(_) if range.len() > 1 => {
                    self.read_token(TokenKind::DocComment, range)
                }
                TokenTree::Punct(_) => self.read_token(TokenKind::Punct, range),
            };
            push_or_join(&mut tokens, token);
        }
        tokens
    }

    fn read_group(&mut self, group: &Group) -> Token {
        let mut token = self.read_token(TokenKind::Group, group.span_open().byte_range());
        token.inner = self.read_list(group.stream());
        token.inner.push(self.read_token(TokenKind::Close, group.span_close().byte_range()));
        token
    }

    fn read_token(&mut self, kind: TokenKind, range: Range<usize>) -> Token {
        let trivia = self.source[self.offset..range.start].to_owned();
        self.offset = range.end;
        let text = self.source[range].to_owned();
        let line = self.line + trivia.matches('\n').count();
        self.line = line + text.matches('\n').count();
        let location = self.file.clone().map(|file| Location { file, line });
        Token { trivia, text, kind, inner: Vec::new(), location, id: TokenId::default() }
    }
}

/// `proc_macro2` splits lifetimes, `::`, `->` and `=>` in two. This joins the halves again.
fn push_or_join(tokens: &mut Vec<Token>, token: Token) {
    let touches_last = token.trivia.is_empty();
    match (tokens.last_mut(), token.text.as_str()) {
        (Some(last), name) if touches_last && last.is("'") => {
            last.kind = TokenKind::Lifetime;
            last.text += name;
        }
        (Some(last), ":") if touches_last && last.is(":") => last.text.push(':'),
        (Some(last), ">") if touches_last && (last.is("-") || last.is("=")) => last.text.push('>'),
        _ => tokens.push(token),
    }
}
