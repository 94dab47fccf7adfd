//! Conditional compilation: what Cargo has decided is applied, and the rest is left to the judge.

use std::collections::BTreeSet;
use std::env;
use std::ops::Range;

use crate::error::Obstacle;
use crate::syntax::{
    Attribute, Item, Kind, STD_MACROS, Token, Tokens, is_exported, is_macro_body, is_macro_input,
    quote, remove, replace,
};

/// Conditions that hold in no submission.
const NEVER: [&str; 6] = ["test", "doc", "doctest", "docsrs", "miri", "clippy"];

/// All that these can be on a judge, or where its users work.
const PLATFORMS: [(&str, &[&str]); 5] = [
    ("target_arch", &["x86_64", "aarch64", env::consts::ARCH]),
    ("target_os", &["linux", "windows", "macos", env::consts::OS]),
    ("target_family", &["unix", "windows"]),
    ("target_pointer_width", &["64"]),
    ("target_endian", &["little"]),
];

/// All that holds for these on plain x86-64, whose code runs on every judge that has a profile.
const PLAIN_X86: [(&str, &[&str]); 3] = [
    ("target_arch", &["x86_64"]),
    ("target_feature", &["fxsr", "sse", "sse2"]),
    ("target_has_atomic", &["8", "16", "32", "64", "ptr"]),
];

#[derive(Default)]
pub struct Conditions {
    /// Those that Cargo has set for one crate, written as `feature="std"` or `has_i128`.
    pub set: BTreeSet<String>,
    pub platforms: Platforms,
}

/// The platforms whose code a crate keeps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Platforms {
    /// The solution stays as it is written.
    All,
    #[default]
    Judges,
    /// A published crate often has its core several times over, for one kind of processor or
    /// of build each. This is an optimised one.
    PlainX86,
}

impl Platforms {
    fn decide(self, name: &str, value: &str) -> Option<bool> {
        let find =
            |table: &[(&str, &'static [&str])]| Some(table.iter().find(|(key, _)| *key == name)?.1);
        match (self, find(&PLAIN_X86), find(&PLATFORMS)) {
            (Self::PlainX86, Some(holding), _) => Some(holding.contains(&value)),
            (Self::All, ..) | (.., None) => None,
            (.., Some(possible)) if possible.contains(&value) => {
                (possible.len() == 1).then_some(true)
            }
            _ => Some(false),
        }
    }
}

impl Conditions {
    /// Whether each `cfg` of an item holds, once Cargo's conditions have been applied.
    pub fn of_item<'a>(item: &Item<'a>) -> impl Iterator<Item = Option<bool>> + use<'a> {
        Attribute::outer(item.tokens).filter_map(|attribute| Self::of_attribute(&attribute))
    }

    /// The same for one attribute, if it is a `cfg` or a `test`.
    #[expect(clippy::option_option, reason = "the inner one is what `decide` gives")]
    pub fn of_attribute(attribute: &Attribute) -> Option<Option<bool>> {
        match attribute.name() {
            "cfg" => Some(Self::default().decide(attribute.arguments())),
            name => (name == "test").then_some(Some(false)),
        }
    }

    /// Removes the code that is switched off, and the conditions that have been decided.
    ///
    /// Exported macros are skipped: their conditions are tested in the crate that calls them.
    pub fn apply(&self, tokens: &mut Vec<Token>) {
        let mut at = 0;
        while at < tokens.len() {
            if let Some(edited) = self.apply_attribute(tokens, at) {
                at = edited;
                continue;
            }
            if is_macro_body(tokens, at) {
                if !is_exported(tokens, at) {
                    self.apply_in_macro(&mut tokens[at].inner);
                }
            } else if is_macro_input(tokens, at) {
                self.apply_to_call(tokens, at);
            } else {
                self.apply(&mut tokens[at].inner);
            }
            at += 1;
        }
    }

    /// Spells decided conditions as `all()` and `any()`, since a macro may count on the shape.
    pub fn apply_in_macro(&self, tokens: &mut [Token]) {
        for at in 0..tokens.len() {
            if is_macro_input(tokens, at) {
                self.apply_to_call(tokens, at);
                continue;
            }
            // It need not be in an attribute yet: a macro can make one of it.
            if tokens[at].is("(") && matches!(tokens.before(at, 1), "cfg" | "cfg_attr") {
                self.simplify_first(&mut tokens[at].inner);
            }
            // The branches of a `cfg_if!` may name the files of every system that there is.
            if tokens[at].is("{")
                && tokens.before(at, 3) == "if"
                && Attribute::parse(&tokens[at - 2..]).and_then(|it| Self::of_attribute(&it))
                    == Some(Some(false))
            {
                let branch = &mut tokens[at].inner;
                branch.drain(..branch.len() - 1);
            }
            self.apply_in_macro(&mut tokens[at].inner);
        }
    }

    fn apply_to_call(&self, tokens: &mut [Token], input: usize) {
        let name = tokens.before(input, 2);
        let (is_cfg, is_select) = (name == "cfg", name == "cfg_select");
        let is_std = STD_MACROS.contains(&name);
        if name == "stringify" {
            return;
        }
        let input = &mut tokens[input].inner;
        if is_cfg {
            return self.simplify_first(input);
        }
        if is_select {
            self.simplify_arms(input);
        }
        // A macro may take a bare predicate, and put it into an attribute.
        for entry in input.entries().into_iter().rev().filter(|_| !is_std) {
            if is_about_features(&input[entry.clone()]) {
                self.simplify(input, entry);
            }
        }
        self.apply_in_macro(input);
    }

    /// Acts on the attribute at `at` if it is decided, and returns where the edit begins.
    fn apply_attribute(&self, tokens: &mut Vec<Token>, at: usize) -> Option<usize> {
        let attribute = Attribute::parse(&tokens[at..])?;
        let range = at..at + attribute.tokens.len();
        let arguments = attribute.arguments();
        let mut entries = arguments.entries().into_iter().map(|entry| &arguments[entry]);
        let holds = match attribute.name() {
            "test" | "bench" => Some(false),
            "cfg" | "cfg_attr" => entries.next().and_then(|predicate| self.decide(predicate)),
            _ => return None,
        };
        match (attribute.name(), holds) {
            (_, None) => {
                self.apply_in_macro(&mut tokens[range.end - 1].inner);
                return None;
            }
            ("cfg_attr", Some(true)) => {
                let opening = if attribute.is_inner { " #![]" } else { " #[]" };
                let attributes = entries.flat_map(|entry| {
                    let mut new = quote(opening);
                    let brackets = &mut new[range.len() - 1].inner;
                    brackets.splice(..0, entry.iter().cloned());
                    brackets[0].gap.clear();
                    new
                });
                let attributes = attributes.collect();
                replace(tokens, range, attributes);
            }
            ("cfg_attr", _) | (_, Some(true)) => remove(tokens, range),
            _ if attribute.is_inner => _ = tokens.drain(..tokens.len() - 1),
            _ => {
                let start = Attribute::range_before(tokens, at).start;
                let Some(node) = node_at(tokens, start) else {
                    self.apply_in_macro(&mut tokens[range.end - 1].inner);
                    return None;
                };
                remove(tokens, node);
                return Some(start);
            }
        }
        Some(at)
    }

    fn simplify_first(&self, list: &mut Vec<Token>) {
        if let Some(predicate) = list.entries().into_iter().next() {
            self.simplify(list, predicate);
        }
    }

    fn simplify_arms(&self, arms: &mut Vec<Token>) {
        let arrows: Vec<_> = (0..arms.len()).filter(|&at| arms[at].is("=>")).collect();
        for arrow in arrows.into_iter().rev() {
            let previous = arms[..arrow].iter().rposition(|token| token.is(",") || token.is("{"));
            self.simplify(arms, previous.map_or(0, |end| end + 1)..arrow);
        }
    }

    /// Rewrites a predicate so that it needs none of Cargo's conditions.
    fn simplify(&self, list: &mut Vec<Token>, predicate: Range<usize>) {
        match self.decide(&list[predicate.clone()]) {
            Some(holds) => replace(list, predicate, quote(if holds { "all()" } else { "any()" })),
            None => self.drop_decided_operands(&mut list[predicate]),
        }
    }

    /// In a predicate that is still open, each operand that has been decided is neutral.
    fn drop_decided_operands(&self, predicate: &mut [Token]) {
        match predicate {
            [name, _, ..] if name.is("feature") => name.refuse(Obstacle::Computed("cfg".into())),
            [_, Token { inner: operands, .. }] => {
                for operand in operands.entries().into_iter().rev() {
                    if self.decide(&operands[operand.clone()]).is_none() {
                        self.drop_decided_operands(&mut operands[operand]);
                    } else {
                        let comma = usize::from(operands.text(operand.end) == ",");
                        remove(operands, operand.start..operand.end + comma);
                    }
                }
            }
            _ => {}
        }
    }

    /// `None` if the answer is up to the judge.
    fn decide(&self, predicate: &[Token]) -> Option<bool> {
        match predicate {
            [name] if name.is("debug_assertions") && self.platforms == Platforms::PlainX86 => {
                Some(false)
            }
            [name] if NEVER.contains(&name.word()?) => Some(false),
            [name] => name.text.parse().ok().or(self.set.contains(&name.text).then_some(true)),
            [name, _equals, value] => {
                let value = value.string()?;
                let is_set = self.set.contains(&format!("{}={value:?}", name.text));
                let by_cargo = (is_set || name.is("feature")).then_some(is_set);
                by_cargo.or(self.platforms.decide(&name.text, &value))
            }
            [operator, group] => {
                let operands = group.inner.entries().into_iter();
                let values: Vec<_> = operands.map(|at| self.decide(&group.inner[at])).collect();
                let decisive = match operator.word()? {
                    "not" => return values.first()?.map(|holds| !holds),
                    "all" => false,
                    "any" => true,
                    _ => return None,
                };
                if values.contains(&Some(decisive)) {
                    Some(decisive)
                } else {
                    (!values.contains(&None)).then_some(!decisive)
                }
            }
            _ => None,
        }
    }
}

fn is_about_features(tokens: &[Token]) -> bool {
    match tokens {
        [name, equals, value] => name.is("feature") && equals.is("=") && value.string().is_some(),
        [operator, Token { inner, .. }] if matches!(&*operator.text, "all" | "any" | "not") => {
            inner.entries().into_iter().any(|operand| is_about_features(&inner[operand]))
        }
        _ => false,
    }
}

/// The item, statement, field, argument or arm whose attributes begin at `start`.
///
/// `None` if only a full parser could tell where it ends. It then stays, under `cfg(any())`.
fn node_at(tokens: &[Token], start: usize) -> Option<Range<usize>> {
    if let Some(item) = Item::parse(tokens, start) {
        let comma = usize::from(tokens.text(item.range().end) == ",");
        return Some(start..item.range().end + comma);
    }
    let first = start + Attribute::outer(&tokens[start..]).map(|a| a.tokens.len()).sum::<usize>();
    let is_let = tokens.text(first) == "let";
    let is_block = matches!(tokens.text(first), "{" | "if" | "for" | "while" | "loop" | "unsafe");
    let mut is_plain = true;
    for (at, token) in tokens.iter().enumerate().skip(first) {
        let next = tokens.text(at + 1);
        match token.text.as_str() {
            _ if token.kind == Kind::Close => return Some(start..at),
            ";" => return Some(start..at + 1),
            _ if is_let => {}
            // Between angle brackets or bars, a comma ends nothing.
            "<" | "|" => is_plain = false,
            "," => return is_plain.then_some(start..at + 1),
            "{" if matches!(next, "," | ";" | "=>" | "=" | "in" | "else") => {}
            "{" if tokens[at + 1].kind == Kind::Close => {}
            "{" => {
                // After an operator or another block, these braces may or may not be the end.
                let is_last = next == "#" || next != "as" && tokens[at + 1].kind == Kind::Word;
                let is_body = is_block || tokens.before(at, 1) == "=>";
                return (is_body && is_last).then_some(start..at + 1);
            }
            _ => {}
        }
    }
    None
}
