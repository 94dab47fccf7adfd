//! Rewrites `cfg` predicates so that they no longer mention Cargo's options.
//!
//! This is for places where code cannot be removed, above all in macros: a macro may depend on the
//! exact form of its input. A predicate that is true becomes `all()`, and a false one `any()`.

use std::ops::Range;

use super::options::{CfgOptions, CfgValue};
use crate::obstacle::Obstacle;
use crate::syntax::{
    Attribute, STD_MACROS, Token, TokenSlice, is_macro_input, quote, remove, replace,
};

/// Simplifies every predicate in `tokens`, at any depth.
pub fn simplify_cfgs(options: &CfgOptions, tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        if is_macro_input(tokens, at) {
            simplify_macro_input(options, tokens, at);
            continue;
        }
        // `cfg(…)` counts outside an attribute too, because a macro can put it into one.
        if tokens[at].is("(") && matches!(tokens.text_before(at, 1), "cfg" | "cfg_attr") {
            simplify_first_argument(options, &mut tokens[at].inner);
        }
        // The branches of a `cfg_if!` may name the files of every system that exists.
        // Emptying the disabled branches keeps those files out of the bundle.
        if is_disabled_cfg_if_branch(tokens, at) {
            let branch = &mut tokens[at].inner;
            branch.drain(..branch.len() - 1);
        }
        simplify_cfgs(options, &mut tokens[at].inner);
    }
}

/// Simplifies the predicates in the macro call whose input is `tokens[at]`.
pub fn simplify_macro_input(options: &CfgOptions, tokens: &mut [Token], at: usize) {
    let name = tokens.text_before(at, 2).to_owned();
    let input = &mut tokens[at].inner;
    match name.as_str() {
        "stringify" => return,
        "cfg" => {
            simplify_first_argument(options, input);
            return;
        }
        "cfg_select" => simplify_arms(options, input),
        _ => {}
    }
    // A macro may take a bare predicate and put it into an attribute.
    if !STD_MACROS.contains(&name.as_str()) {
        for argument in input.comma_separated().into_iter().rev() {
            if is_feature_predicate(&input[argument.clone()]) {
                simplify_predicate(options, input, argument);
            }
        }
    }
    simplify_cfgs(options, input);
}

/// Whether `tokens[at]` is the block of `if #[cfg(…)] { … }`, and the predicate is false.
fn is_disabled_cfg_if_branch(tokens: &[Token], at: usize) -> bool {
    tokens[at].is("{")
        && tokens.text_before(at, 3) == "if"
        && Attribute::parse(&tokens[at - 2..])
            .is_some_and(|attribute| CfgValue::of_attribute(&attribute) == Some(CfgValue::False))
}

fn is_feature_predicate(tokens: &[Token]) -> bool {
    match tokens {
        [key, equals, value] => {
            key.is("feature") && equals.is("=") && value.string_value().is_some()
        }
        [operator, group] if matches!(operator.text.as_str(), "all" | "any" | "not") => {
            let mut operands = group.inner.comma_separated().into_iter();
            operands.any(|operand| is_feature_predicate(&group.inner[operand]))
        }
        _ => false,
    }
}

fn simplify_first_argument(options: &CfgOptions, arguments: &mut Vec<Token>) {
    if let Some(predicate) = arguments.comma_separated().into_iter().next() {
        simplify_predicate(options, arguments, predicate);
    }
}

/// Simplifies the predicate before each `=>` of a `cfg_select!`.
fn simplify_arms(options: &CfgOptions, arms: &mut Vec<Token>) {
    let arrows: Vec<_> = (0..arms.len()).filter(|&at| arms[at].is("=>")).collect();
    for arrow in arrows.into_iter().rev() {
        let previous_arm = arms[..arrow].iter().rposition(|token| token.is(",") || token.is("{"));
        let start = previous_arm.map_or(0, |last| last + 1);
        simplify_predicate(options, arms, start..arrow);
    }
}

fn simplify_predicate(options: &CfgOptions, list: &mut Vec<Token>, predicate: Range<usize>) {
    match options.evaluate(&list[predicate.clone()]) {
        CfgValue::True => replace(list, predicate, quote("all()")),
        CfgValue::False => replace(list, predicate, quote("any()")),
        CfgValue::UpToJudge => remove_decided_operands(options, &mut list[predicate]),
    }
}

/// `predicate` is up to the judge, so its operands that are already decided cannot affect it.
fn remove_decided_operands(options: &CfgOptions, predicate: &mut [Token]) {
    match predicate {
        // A feature is undecided only if a macro fills in its name.
        [key, _, ..] if key.is("feature") => key.refuse(Obstacle::Computed("cfg".into())),
        [_operator, Token { inner: operands, .. }] => {
            for mut operand in operands.comma_separated().into_iter().rev() {
                if options.evaluate(&operands[operand.clone()]) == CfgValue::UpToJudge {
                    remove_decided_operands(options, &mut operands[operand]);
                    continue;
                }
                if operands.text_at(operand.end) == "," {
                    operand.end += 1;
                }
                remove(operands, operand);
            }
        }
        _ => {}
    }
}
