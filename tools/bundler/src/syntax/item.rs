//! Finds where items begin and end, in plain code and in the bodies of macros.

use std::ops::Range;

use super::attribute::Attribute;
use super::macros::is_macro_input;
use super::token::{Token, TokenId, TokenKind, TokenSlice};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Function,
    ConstOrStatic,
    /// A `struct`, an `enum` or a `union`.
    Adt,
    TypeAlias,
    Trait,
    Impl,
    MacroRules,
    MacroCall,
    /// `$(…)*` in the body of a macro.
    Repetition,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind,
    /// The whole item, starting at its first attribute.
    pub tokens: &'a [Token],
    /// The tokens after the keywords. If the item has a name, they start with it.
    pub rest: &'a [Token],
    /// Whether the item has any form of `pub`.
    pub is_public: bool,
    /// The index of its first token in the list that it was found in.
    pub start: usize,
}

/// What [`Item::scan`] finds in a list.
struct Scan<'a> {
    items: Vec<Item<'a>>,
    has_other_code: bool,
}

impl<'a> Item<'a> {
    /// The item that starts at `list[start]`.
    pub fn parse(list: &'a [Token], start: usize) -> Option<Self> {
        let tokens = &list[start..];
        let mut at = Attribute::outer_length(tokens);
        let is_public = tokens.text_at(at) == "pub";
        if is_public {
            at += if tokens.text_at(at + 1) == "(" { 2 } else { 1 };
        }
        while starts_with_qualifier(&tokens[at..]) {
            at += 1;
        }
        let keywords = Keywords::parse(&tokens[at..])?;
        at += keywords.length;
        let end = at + rest_length(keywords.kind, &tokens[at..])?;
        let rest = &tokens[at..end];
        Some(Self { kind: keywords.kind, tokens: &tokens[..end], rest, is_public, start })
    }

    /// The items in `list`. Any statements between them are skipped.
    pub fn find_all(list: &'a [Token]) -> Vec<Self> {
        Self::scan(list).items
    }

    /// The items in `list`, or `None` if it holds anything else.
    pub fn parse_all(list: &'a [Token]) -> Option<Vec<Self>> {
        let scan = Self::scan(list);
        if scan.has_other_code { None } else { Some(scan.items) }
    }

    fn scan(list: &'a [Token]) -> Scan<'a> {
        let mut scan = Scan { items: Vec::new(), has_other_code: false };
        let mut at = 0;
        while list.get(at).is_some_and(|token| token.kind != TokenKind::Close) {
            let rest = &list[at..];
            if let Some(attribute) = Attribute::parse(rest)
                && attribute.is_inner
            {
                at += attribute.tokens.len();
            } else if let Some(item) = Self::parse(list, at) {
                scan.items.push(item);
                at += item.tokens.len();
            } else {
                scan.has_other_code |= !rest[0].is(";");
                let statement_end = rest.iter().position(|token| token.is(";") || token.is("{"));
                at += statement_end.unwrap_or(rest.len()) + 1;
            }
        }
        scan
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.tokens.len()
    }

    /// The tokens before [`Self::rest`]: attributes, visibility, qualifiers and keywords.
    pub fn prefix(&self) -> &'a [Token] {
        &self.tokens[..self.tokens.len() - self.rest.len()]
    }

    /// The name that the item declares or, for a call, the name of the macro. `None` for `$name`.
    pub fn name(&self) -> Option<&'a str> {
        match self.kind {
            ItemKind::Use | ItemKind::Impl | ItemKind::ExternBlock | ItemKind::Repetition => None,
            ItemKind::MacroCall => {
                let bang = self.rest.iter().position(|token| token.is("!"))?;
                if self.rest.text_before(bang, 2) == "$" {
                    return None;
                }
                self.rest[bang - 1].ident()
            }
            _ => self.rest.first()?.ident(),
        }
    }

    /// The token that identifies the item: its keyword, or the `!` of a call.
    ///
    /// The name would not do, because a macro may fill it in. The keyword is the same token in a
    /// macro's definition and in all of its expansions.
    pub fn key(&self) -> TokenId {
        let token = match self.kind {
            ItemKind::MacroCall => self.rest.iter().find(|token| token.is("!")),
            _ => self.prefix().last(),
        };
        token.map(|token| token.id).unwrap_or_default()
    }

    /// The inside of the item's last group, which is its body if it has one.
    pub fn body(&self) -> &'a [Token] {
        let group = self.rest.iter().rfind(|token| token.kind == TokenKind::Group);
        group.map_or(&[], |group| &group.inner)
    }

    pub fn attribute(&self, name: &str) -> Option<Attribute<'a>> {
        Attribute::outer(self.tokens).find(|attribute| attribute.name() == name)
    }
}

/// Where the attributes and the visibility before an item's `keyword` begin.
pub fn item_start(list: &[Token], keyword: usize) -> usize {
    let visibility_length = match (list.text_before(keyword, 2), list.text_before(keyword, 1)) {
        ("pub", "(") => 2,
        (_, "pub") => 1,
        _ => 0,
    };
    Attribute::range_before(list, keyword - visibility_length).start
}

/// Whether the first token only qualifies a later keyword, like those before `fn` in
/// `const unsafe extern "C" fn`.
fn starts_with_qualifier(tokens: &[Token]) -> bool {
    let is_abi = |at: usize| tokens.get(at).is_some_and(|token| token.kind == TokenKind::Literal);
    let can_be_qualified = |at: usize| {
        matches!(tokens.text_at(at), "fn" | "impl" | "trait" | "unsafe" | "async" | "extern")
    };
    match tokens.text_at(0) {
        "extern" if is_abi(1) => can_be_qualified(2),
        "unsafe" | "async" | "const" | "extern" => can_be_qualified(1),
        _ => is_abi(0) && can_be_qualified(1),
    }
}

/// The tokens that tell the kind of an item, such as `fn` or `extern crate`.
struct Keywords {
    kind: ItemKind,
    length: usize,
}

impl Keywords {
    fn parse(tokens: &[Token]) -> Option<Self> {
        let is_named =
            tokens.get(1).is_some_and(|next| next.kind == TokenKind::Ident || next.is("$"));
        let (kind, length) = match (tokens.text_at(0), tokens.text_at(1)) {
            ("use", _) => (ItemKind::Use, 1),
            ("impl", _) => (ItemKind::Impl, 1),
            ("extern", "crate") => (ItemKind::ExternCrate, 2),
            ("extern", _) => (ItemKind::ExternBlock, 1),
            ("macro_rules", "!") => (ItemKind::MacroRules, 2),
            ("static", "mut") => (ItemKind::ConstOrStatic, 2),
            ("$", "(") => (ItemKind::Repetition, 1),
            ("mod", _) if is_named => (ItemKind::Module, 1),
            ("fn", _) if is_named => (ItemKind::Function, 1),
            ("const" | "static", _) if is_named => (ItemKind::ConstOrStatic, 1),
            ("struct" | "enum" | "union", _) if is_named => (ItemKind::Adt, 1),
            ("type", _) if is_named => (ItemKind::TypeAlias, 1),
            ("trait", _) if is_named => (ItemKind::Trait, 1),
            _ if starts_with_macro_call(tokens) => (ItemKind::MacroCall, 0),
            _ => return None,
        };
        Some(Self { kind, length })
    }
}

fn starts_with_macro_call(tokens: &[Token]) -> bool {
    let is_in_path = |token: &Token| token.ident().is_some() || token.is("::") || token.is("$");
    let Some(bang) = tokens.iter().position(|token| !is_in_path(token)) else { return false };
    bang + 1 < tokens.len() && is_macro_input(tokens, bang + 1)
}

/// How many of the tokens after the keywords belong to the item.
fn rest_length(kind: ItemKind, rest: &[Token]) -> Option<usize> {
    let last = match kind {
        ItemKind::Use | ItemKind::ExternCrate | ItemKind::ConstOrStatic | ItemKind::TypeAlias => {
            rest.iter().position(|token| token.is(";"))?
        }
        ItemKind::MacroRules | ItemKind::MacroCall => {
            let group = rest.iter().position(|token| token.kind == TokenKind::Group)?;
            match (rest.text_at(group), rest.text_at(group + 1)) {
                (_, ";") => group + 1,
                ("{", next) if next != "." && next != "?" => group,
                // The call is part of an expression.
                _ => return None,
            }
        }
        ItemKind::Repetition => (1..=2).find(|&at| matches!(rest.text_at(at), "*" | "+" | "?"))?,
        _ => {
            // Braces between angle brackets hold a constant argument, not the body.
            let mut depth = 0;
            rest.iter().position(|token| {
                depth += token.angle_depth_change();
                token.is(";") || (token.is("{") && depth == 0)
            })?
        }
    };
    Some(last + 1)
}
