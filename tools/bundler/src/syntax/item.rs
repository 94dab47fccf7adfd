//! Where items and attributes begin and end, in plain code and in the bodies of macros.

use std::ops::Range;

use super::token::{Kind, Serial, Token, Tokens};

/// The macros that every crate has, and that take ordinary expressions.
pub const STD_MACROS: &[&str] = &[
    "assert",
    "assert_eq",
    "assert_ne",
    "concat",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unimplemented",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

/// `#[…]`, `#![…]` or a doc comment.
pub struct Attribute<'a> {
    pub tokens: &'a [Token],
    /// What is between the square brackets.
    pub content: &'a [Token],
    pub is_inner: bool,
}

impl<'a> Attribute<'a> {
    /// The attribute that `tokens` start with.
    pub fn parse(tokens: &'a [Token]) -> Option<Self> {
        let first = tokens.first()?;
        if first.kind == Kind::Doc {
            let is_inner = first.text[2..].starts_with('!');
            return Some(Self { tokens: &tokens[..1], content: &[], is_inner });
        }
        let is_inner = tokens.text(1) == "!";
        let bracket = 1 + usize::from(is_inner);
        (first.is("#") && tokens.text(bracket) == "[").then(|| Self {
            tokens: &tokens[..=bracket],
            content: tokens[bracket].body(),
            is_inner,
        })
    }

    /// The outer attributes that `tokens` start with.
    pub fn outer(tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        Self::leading(tokens).take_while(|attribute| !attribute.is_inner)
    }

    /// The inner attributes that `tokens` start with.
    pub fn inner(tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        Self::leading(tokens).take_while(|attribute| attribute.is_inner)
    }

    fn leading(mut tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let attribute = Self::parse(tokens)?;
            tokens = &tokens[attribute.tokens.len()..];
            Some(attribute)
        })
    }

    /// The outer attributes that end just before `index`.
    pub fn range_before(tokens: &[Token], index: usize) -> Range<usize> {
        let mut start = index;
        while let Some(earlier) = (start.saturating_sub(2)..start).find(|&at| {
            Attribute::outer(&tokens[at..]).next().is_some_and(|a| at + a.tokens.len() == start)
        }) {
            start = earlier;
        }
        start..index
    }

    pub fn name(&self) -> &'a str {
        if self.tokens[0].kind == Kind::Doc { "doc" } else { self.content.text(0) }
    }

    /// What is between the round brackets after the name.
    pub fn arguments(&self) -> &'a [Token] {
        self.content.get(1).map_or(&[], Token::body)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Function,
    /// A `const` or a `static`.
    Value,
    /// A `struct`, an `enum` or a `union`.
    Type,
    Alias,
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
    /// All of it, from the first attribute on.
    pub tokens: &'a [Token],
    /// What follows the keywords, which is the name if there is one.
    pub rest: &'a [Token],
    /// Whether it has any visibility but the default.
    pub is_public: bool,
    /// Where it starts in the list that it was found in.
    pub start: usize,
}

impl<'a> Item<'a> {
    /// The item that starts at `list[start]`.
    pub fn parse(list: &'a [Token], start: usize) -> Option<Self> {
        let tokens = &list[start..];
        let mut at = Attribute::outer(tokens).map(|attribute| attribute.tokens.len()).sum();
        let is_public = tokens.text(at) == "pub";
        if is_public {
            at += 1 + usize::from(tokens.text(at + 1) == "(");
        }
        while is_qualifier(&tokens[at..]) {
            at += 1;
        }
        let (kind, keywords) = keywords(&tokens[at..])?;
        let rest = &tokens[at + keywords..];
        let rest = &rest[..length(kind, rest)?];
        Some(Self { kind, tokens: &tokens[..at + keywords + rest.len()], rest, is_public, start })
    }

    /// The items in `list`, which may hold statements too.
    pub fn among(list: &'a [Token]) -> Vec<Self> {
        Self::split(list).0
    }

    /// The items in `list`, if it holds nothing else.
    pub fn all(list: &'a [Token]) -> Option<Vec<Self>> {
        let (items, is_all) = Self::split(list);
        is_all.then_some(items)
    }

    fn split(list: &'a [Token]) -> (Vec<Self>, bool) {
        let (mut items, mut is_all, mut at) = (Vec::new(), true, 0);
        while list.get(at).is_some_and(|token| token.kind != Kind::Close) {
            let rest = &list[at..];
            at += if let Some(inner) = Attribute::parse(rest).filter(|a| a.is_inner) {
                inner.tokens.len()
            } else if let Some(item) = Self::parse(list, at) {
                items.push(item);
                item.tokens.len()
            } else {
                is_all &= rest[0].is(";");
                1 + rest.iter().position(|t| t.is(";") || t.is("{")).unwrap_or(rest.len())
            };
        }
        (items, is_all)
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.tokens.len()
    }

    /// The name that it declares or, for a call, the name of the macro. `None` for `$name`.
    pub fn name(&self) -> Option<&'a str> {
        match self.kind {
            ItemKind::Use | ItemKind::Impl | ItemKind::ExternBlock | ItemKind::Repetition => None,
            ItemKind::MacroCall => {
                let bang = self.rest.iter().position(|token| token.is("!"))?;
                self.rest[bang - 1].word().filter(|_| self.rest.before(bang, 2) != "$")
            }
            _ => self.rest.first()?.word(),
        }
    }

    /// The token that it is known by, which no macro fills in: its keyword, or the `!` of a call.
    pub fn key(&self) -> Serial {
        let (keywords, rest) = self.tokens.split_at(self.tokens.len() - self.rest.len());
        let bang =
            rest.iter().find(|token| token.is("!")).filter(|_| self.kind == ItemKind::MacroCall);
        bang.or(keywords.last()).map(|token| token.serial).unwrap_or_default()
    }

    /// The inside of its last group, which is its body if it has one.
    pub fn body(&self) -> &'a [Token] {
        self.rest.iter().rfind(|token| token.kind == Kind::Group).map_or(&[], |group| &group.inner)
    }

    pub fn attribute(&self, name: &str) -> Option<Attribute<'a>> {
        Attribute::outer(self.tokens).find(|attribute| attribute.name() == name)
    }
}

/// Whether the group at `index` holds the arguments of a macro call.
pub fn is_macro_input(list: &[Token], index: usize) -> bool {
    const KEYWORDS: [&str; 7] = ["if", "while", "match", "return", "break", "in", "mut"];
    list[index].kind == Kind::Group
        && list.before(index, 1) == "!"
        && index.checked_sub(2).is_some_and(|name| list[name].kind == Kind::Word)
        && !KEYWORDS.contains(&list.before(index, 2))
}

/// The name and the input of every macro call, at any depth.
pub fn calls(code: &[Token]) -> Vec<(&str, &[Token])> {
    let mut calls = Vec::new();
    code.each_list(&mut |list| {
        let inputs = (0..list.len()).filter(|&at| is_macro_input(list, at));
        calls.extend(inputs.map(|at| (list.before(at, 2), &list[at].inner[..])));
    });
    calls
}

/// Whether the group at `index` holds the rules of a `macro_rules!`.
pub fn is_macro_body(list: &[Token], index: usize) -> bool {
    let name = 1 + usize::from(list.before(index, 2) == "$");
    list[index].kind == Kind::Group && list.before(index, name + 2) == "macro_rules"
}

/// Whether the macro whose rules are at `body` has `#[macro_export]`.
pub fn is_exported(list: &[Token], body: usize) -> bool {
    let start = Attribute::range_before(list, body - 3).start;
    Attribute::outer(&list[start..]).any(|attribute| attribute.name() == "macro_export")
}

/// Where the attributes and the visibility before an item's `keyword` begin.
pub fn item_start(list: &[Token], keyword: usize) -> usize {
    let visibility = match (list.before(keyword, 2), list.before(keyword, 1)) {
        ("pub", "(") => 2,
        (_, "pub") => 1,
        _ => 0,
    };
    Attribute::range_before(list, keyword - visibility).start
}

fn is_qualifier(tokens: &[Token]) -> bool {
    let is_abi = |index: usize| tokens.get(index).is_some_and(|t| t.kind == Kind::Literal);
    let qualifies = |index: usize| {
        ["fn", "impl", "trait", "unsafe", "async", "extern"].contains(&tokens.text(index))
    };
    match tokens.text(0) {
        "unsafe" | "async" | "const" => qualifies(1),
        "extern" => qualifies(1 + usize::from(is_abi(1))),
        _ => is_abi(0) && qualifies(1),
    }
}

/// The kind of item that `tokens` start, and the number of tokens that say so.
fn keywords(tokens: &[Token]) -> Option<(ItemKind, usize)> {
    let is_named = tokens.get(1).is_some_and(|next| next.kind == Kind::Word || next.is("$"));
    Some(match (tokens.text(0), tokens.text(1)) {
        ("use", _) => (ItemKind::Use, 1),
        ("impl", _) => (ItemKind::Impl, 1),
        ("extern", "crate") => (ItemKind::ExternCrate, 2),
        ("extern", _) => (ItemKind::ExternBlock, 1),
        ("macro_rules", "!") => (ItemKind::MacroRules, 2),
        ("static", "mut") => (ItemKind::Value, 2),
        ("$", "(") => (ItemKind::Repetition, 1),
        ("mod", _) if is_named => (ItemKind::Module, 1),
        ("fn", _) if is_named => (ItemKind::Function, 1),
        ("const" | "static", _) if is_named => (ItemKind::Value, 1),
        ("struct" | "enum" | "union", _) if is_named => (ItemKind::Type, 1),
        ("type", _) if is_named => (ItemKind::Alias, 1),
        ("trait", _) if is_named => (ItemKind::Trait, 1),
        _ => {
            let is_path = |token: &Token| token.word().is_some() || token.is("::") || token.is("$");
            let bang = tokens.iter().position(|token| !is_path(token))?;
            let is_call = bang + 1 < tokens.len() && is_macro_input(tokens, bang + 1);
            is_call.then_some((ItemKind::MacroCall, 0))?
        }
    })
}

/// How many of the tokens after the keywords belong to the item.
fn length(kind: ItemKind, rest: &[Token]) -> Option<usize> {
    let last = match kind {
        ItemKind::Use | ItemKind::ExternCrate | ItemKind::Value | ItemKind::Alias => {
            rest.iter().position(|token| token.is(";"))?
        }
        ItemKind::MacroRules | ItemKind::MacroCall => {
            let group = rest.iter().position(|token| token.kind == Kind::Group)?;
            match (rest.text(group), rest.get(group + 1)) {
                (_, Some(next)) if next.is(";") => group + 1,
                (_, Some(next)) if next.is(".") || next.is("?") => return None,
                ("{", _) => group,
                _ => return None,
            }
        }
        ItemKind::Repetition => (1..=2).find(|&at| matches!(rest.text(at), "*" | "+" | "?"))?,
        _ => {
            // Braces between angle brackets hold a constant argument, not the body.
            let mut depth = 0;
            rest.iter().position(|token| {
                depth += i32::from(token.is("<")) - i32::from(token.is(">"));
                token.is(";") || token.is("{") && depth == 0
            })?
        }
    };
    Some(last + 1)
}
