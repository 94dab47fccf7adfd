//! Turns tokens back into text, and records where each token came from.

mod placement;
mod source_map;

use self::source_map::SourceMap;
use crate::link::Library;
use crate::notice::PrintedParagraphs;
use crate::syntax::{Token, TokenKind, TokenSlice, is_macro_input};

/// A minified line ends at the first statement past this width, because the editors of some judges
/// cannot handle very long lines.
const MINIFIED_WIDTH: usize = 200;
/// Pairs of characters that become another token, or start a comment, when they touch.
const JOINING_PAIRS: &str =
    "&& || << >> <= >= == != += -= *= /= %= ^= &= |= -> => <- .. .= :: // /* */ ##";
const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// All comments and whitespace are kept.
    Verbatim,
    /// The author's lines are kept, without comments and indented by tabs.
    Plain,
    /// Only the spaces that separate tokens are kept.
    Minified,
    /// Any whitespace becomes one space, because a macro can see it through `stringify!`.
    MinifiedMacroInput,
    /// Each identifier starts a line, so that a line number in debug information names one token.
    IdentPerLine,
}

/// The text of a bundle.
#[derive(Clone, Default)]
pub struct BundleText {
    pub source: String,
    /// The package of each library, and the bytes that it takes.
    pub library_sizes: Vec<(String, usize)>,
    pub source_map: SourceMap,
}

/// Prints the libraries in `style`. The solution stays verbatim, except in [`Style::IdentPerLine`].
pub fn print_bundle(solution: &[Token], libraries: &[Library], style: Style) -> BundleText {
    let mut code = libraries.iter().map(|library| &*library.module).chain([solution]);
    let uses_stringify = code.any(|tokens| tokens.idents().contains(&"stringify"));
    let mut printer = Printer { uses_stringify, ..Printer::default() };
    let solution_style = if style == Style::IdentPerLine { style } else { Style::Verbatim };
    let (above, below) = solution.split_at(placement::library_position(libraries, solution));

    printer.print_list(above, solution_style);
    let mut paragraphs = PrintedParagraphs::new();
    let mut library_sizes = Vec::new();
    for library in libraries {
        printer.end_paragraph();
        let start = printer.output.len();
        printer.output += &library.notice.to_comment(&mut paragraphs);
        printer.print_list(&library.module, style);
        printer.output.push('\n');
        library_sizes.push((library.notice.package.clone(), printer.output.len() - start));
    }
    if !below.is_empty() {
        printer.end_paragraph();
        printer.print_list(below, solution_style);
    }
    BundleText { source: printer.output, library_sizes, source_map: printer.source_map }
}

/// The tokens as they were written.
pub fn print_tokens(tokens: &[Token]) -> String {
    let mut printer = Printer::default();
    printer.print_list(tokens, Style::Verbatim);
    printer.output
}

#[derive(Default)]
struct Printer {
    output: String,
    source_map: SourceMap,
    uses_stringify: bool,
    last_was_word: bool,
    in_line_comment: bool,
}

impl Printer {
    fn end_paragraph(&mut self) {
        while !self.output.is_empty() && !self.output.ends_with("\n\n") {
            self.output.push('\n');
        }
        self.in_line_comment = false;
    }

    fn print_list(&mut self, tokens: &[Token], style: Style) {
        for (at, token) in tokens.iter().enumerate() {
            self.print_trivia(token, style);
            self.source_map.push(self.output.len(), token);
            self.output += &token.text;
            self.last_was_word = is_word(token);
            self.in_line_comment = token.text.starts_with("//");
            if style == Style::Minified && self.uses_stringify && is_macro_input(tokens, at) {
                self.print_list(&token.inner, Style::MinifiedMacroInput);
            } else {
                self.print_list(&token.inner, style);
            }
        }
    }

    /// Prints what goes between the previous token and `token`.
    fn print_trivia(&mut self, token: &Token, style: Style) {
        let trivia = &token.trivia;
        let is_between_words = self.last_was_word && is_word(token);
        match (style, trivia.rsplit_once('\n')) {
            (Style::Verbatim, Some(_)) => self.output += trivia,
            (Style::Plain, Some((lines_above, own_line))) => {
                self.start_plain_line(token, lines_above, own_line);
            }
            // In `0.into()`, a line break after the dot would turn `0.` into a float.
            (Style::IdentPerLine, _)
                if token.kind == TokenKind::Ident && !self.output.ends_with('.') =>
            {
                self.output.push('\n');
            }
            _ if self.in_line_comment => self.output.push('\n'),
            _ if trivia.is_empty() && !is_between_words => {}
            (Style::Verbatim, _) if !trivia.is_empty() => self.output += trivia,
            (Style::Minified, _) if self.is_line_full() => self.output.push('\n'),
            (Style::Minified, _) if !is_between_words && !self.would_join(token) => {}
            _ => self.output.push(' '),
        }
    }

    /// Starts the line of `token`, whose trivia is `lines_above`, a line break and `own_line`.
    fn start_plain_line(&mut self, token: &Token, lines_above: &str, own_line: &str) {
        let has_empty_line = lines_above.split('\n').skip(1).any(|line| line.trim().is_empty());
        let is_edge_of_block = self.output.ends_with('{') || token.kind == TokenKind::Close;
        self.output += if has_empty_line && !is_edge_of_block { "\n\n" } else { "\n" };
        let indentation = own_line.chars().take_while(|c| c.is_whitespace());
        let width: usize = indentation.map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        self.output += &"\t".repeat(width.div_ceil(TAB_WIDTH));
    }

    fn is_line_full(&self) -> bool {
        let line = self.output.rsplit('\n').next().unwrap_or_default();
        line.len() > MINIFIED_WIDTH && line.ends_with([';', '}'])
    }

    /// Whether `next` would be lexed differently without a space before it.
    fn would_join(&self, next: &Token) -> bool {
        let Some(last) = self.output.chars().next_back() else { return false };
        let Some(first) = next.text.chars().next() else { return false };
        match (last, first) {
            // `1 .0` would become a float. `#"` and `name#` are reserved syntax.
            ('0'..='9', '.') | ('#', '"') => true,
            (_, '#') if self.last_was_word => true,
            _ => JOINING_PAIRS.split(' ').any(|pair| pair.chars().eq([last, first])),
        }
    }
}

/// Whether `token` needs a space to separate it from another such token.
fn is_word(token: &Token) -> bool {
    matches!(
        token.kind,
        TokenKind::Ident | TokenKind::Lifetime | TokenKind::Literal | TokenKind::Refused(_)
    )
}
