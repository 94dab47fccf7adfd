//! Finds the calls of procedural macros in a tree of tokens, and replaces them.

use std::ops::Range;

use super::hygiene;
use super::macro_crate::MacroKind;
use super::scope::{MacroScope, Target};
use crate::cfg::{CfgOptions, strip_disabled_code};
use crate::obstacle::Obstacle;
use crate::printer::print_tokens;
use crate::syntax::{
    Attribute, Item, Token, TokenKind, TokenSlice, is_macro_body, is_macro_input, lex_in_place_of,
    path_at, remove, replace,
};

pub struct Call {
    pub target: Target,
    /// The arguments of an attribute.
    pub attribute: String,
    pub input: String,
}

pub struct Visitor<'a> {
    pub scope: &'a MacroScope<'a>,
    pub cfg: &'a CfgOptions,
    /// Gives a call's output or the reason why it has none, or else `None` to leave it as it is.
    pub expand: &'a mut dyn FnMut(Call) -> Option<Result<String, String>>,
}

impl Visitor<'_> {
    /// Visits the outermost calls, always in the same order. What they give is not visited.
    pub fn visit(&mut self, tokens: &mut Vec<Token>) {
        let mut at = 0;
        while at < tokens.len() {
            let tokens_after =
                self.visit_item(tokens, at).or_else(|| self.visit_function_like(tokens, at));
            if let Some(tokens_after) = tokens_after {
                at = tokens.len() - tokens_after;
                continue;
            }
            if !(is_macro_input(tokens, at) && tokens.text_before(at, 2) == "stringify") {
                self.visit(&mut tokens[at].inner);
            }
            at += 1;
        }
    }

    /// If an item with an attribute macro or derives starts here, returns how many tokens follow it.
    fn visit_item(&mut self, tokens: &mut Vec<Token>, start: usize) -> Option<usize> {
        Attribute::parse(&tokens[start..]).filter(|attribute| !attribute.is_inner)?;
        let item = Item::parse(tokens, start)?.range();
        let tokens_after = tokens.len() - item.end;
        let mut at = start;
        while let Some(attribute) = Attribute::parse(&tokens[at..]) {
            let range = at..at + attribute.tokens.len();
            let content = attribute.content;
            if let Some(copies) = self.split_by_cfg_attr(&tokens[item.clone()], at - start) {
                replace(tokens, item, copies);
                return Some(tokens.len() - start);
            }
            if self.has_derives(content) {
                self.expand_derives(tokens, item);
                return Some(tokens_after);
            }
            if let Some(target) = self.resolve(content, MacroKind::Attribute) {
                let arguments = content.last().map(Token::body).unwrap_or_default().to_vec();
                let input = [&tokens[start..range.start], &tokens[range.end..item.end]].concat();
                match self.output(&target, &arguments, &input, &tokens[at]) {
                    Some(Ok(output)) => {
                        replace(tokens, item, with_attributes(&output, &cfgs_of(&input)));
                    }
                    Some(Err(obstacle)) => tokens[range.end - 1].inner[0].refuse(obstacle),
                    None => {}
                }
                return Some(tokens_after);
            }
            at = range.end;
        }
        None
    }

    fn resolve(&self, code: &[Token], kind: MacroKind) -> Option<Target> {
        let start = usize::from(code.text_at(0) == "::");
        self.scope.resolve(&path_at(code, start), kind).filter(|_| !code[0].is_refused())
    }

    fn has_derives(&self, attribute: &[Token]) -> bool {
        matches!(attribute, [name, list] if name.is("derive") && !self.derives(list.body()).is_empty())
    }

    /// If the item has a `cfg_attr` with a procedural macro at `at`, this gives one copy of the item
    /// with the macro, and one without. The judge's `cfg` chooses between them.
    fn split_by_cfg_attr(&self, item: &[Token], at: usize) -> Option<Vec<Token>> {
        let attribute = Attribute::parse(&item[at..]).filter(|it| it.name() == "cfg_attr")?;
        let arguments = attribute.arguments();
        let entries: Vec<_> =
            arguments.comma_separated().into_iter().map(|it| &arguments[it]).collect();
        let (condition, attributes) = entries.split_first()?;
        attributes
            .iter()
            .find(|it| self.has_derives(it) || self.resolve(it, MacroKind::Attribute).is_some())?;

        let condition = print_tokens(condition);
        let attributes: Vec<_> =
            attributes.iter().map(|it| format!("#[{}]", print_tokens(it))).collect();
        let copy = |heading: String| {
            let heading = lex_in_place_of(&heading, &item[at])?;
            Some([&item[..at], &heading, &item[at + attribute.tokens.len()..]].concat())
        };
        let with_macro = copy(format!("\n#[cfg({condition})] {}", attributes.join(" ")))?;
        Some([with_macro, copy(format!("\n#[cfg(not({condition}))]"))?].concat())
    }

    /// The procedural ones in the list of a `derive`, each with its place there.
    fn derives(&self, list: &[Token]) -> Vec<(Range<usize>, Target)> {
        let resolve = |entry: Range<usize>| {
            Some((entry.clone(), self.resolve(&list[entry], MacroKind::Derive)?))
        };
        list.comma_separated().into_iter().filter_map(resolve).collect()
    }

    /// All derives of an item are expanded at once, because each may read another's helper attributes.
    fn expand_derives(&mut self, tokens: &mut Vec<Token>, range: Range<usize>) {
        let input = tokens[range.clone()].to_vec();
        let mut item = input.clone();
        let cfgs = cfgs_of(&input);
        let mut generated = Vec::new();
        let mut helpers = Vec::new();
        for brackets in &mut item[..Attribute::outer_length(&input)] {
            let [name, list, _close] = &mut brackets.inner[..] else { continue };
            if !name.is("derive") {
                continue;
            }
            let mut expanded = Vec::new();
            for (entry, target) in self.derives(&list.inner) {
                match self.output(&target, &[], &input, name) {
                    Some(Ok(output)) => {
                        generated.extend(with_attributes(&output, &cfgs));
                        helpers.extend(target.definition.helper_attributes);
                        expanded.push(entry);
                    }
                    Some(Err(obstacle)) => list.inner[entry.start].refuse(obstacle),
                    None => {}
                }
            }
            for entry in expanded.into_iter().rev() {
                let comma = usize::from(list.inner.text_at(entry.end) == ",");
                remove(&mut list.inner, entry.start..entry.end + comma);
            }
        }
        remove_spent_attributes(&mut item, &helpers);
        tokens.splice(range, [item, generated].concat());
    }

    /// If a call such as `name!(…)` starts here, returns how many tokens follow it.
    fn visit_function_like(&mut self, tokens: &mut Vec<Token>, start: usize) -> Option<usize> {
        let first_segment = start + usize::from(matches!(tokens.text_at(start), "::" | "$"));
        let path = path_at(tokens, first_segment);
        let input = first_segment + 2 * path.len();
        if path.is_empty() || input >= tokens.len() || !is_macro_input(tokens, input) {
            return None;
        }
        let is_metavariable = tokens[start].is("$") && path[0] != "crate";
        if is_metavariable || tokens.text_before(start, 1) == "$" || tokens[input - 1].is_refused()
        {
            return None;
        }
        let target = self.scope.resolve(&path, MacroKind::FunctionLike)?;
        let is_statement = matches!(tokens.text_before(start, 1), "" | ";" | "{" | "[")
            && (tokens.text_at(input + 1) == ";" || tokens[input].is("{"))
            && !matches!(tokens.text_at(input + 1), "." | "?");
        let mut end = input + 1;
        let output = self.output(&target, &[], tokens[input].body(), &tokens[start]);
        if let Some(Ok(output)) = &output
            && is_statement
            && tokens.text_at(end) == ";"
            && Item::parse_all(output).is_some()
        {
            end += 1;
        }
        let tokens_after = tokens.len() - end;
        match output {
            Some(Ok(output)) if is_statement || output.len() == 1 => {
                replace(tokens, start..end, output);
            }
            Some(Ok(mut output)) => {
                // Statements that end in a value are a block, and anything else is one operand.
                let is_block =
                    output.iter().any(|token| token.is(";")) || Item::parse_all(&output).is_some();
                output.push(Token::invisible(TokenKind::Close, Vec::new()));
                let group =
                    if is_block { Token::braced(output) } else { Token::parenthesized(output) };
                replace(tokens, start..end, vec![group]);
            }
            Some(Err(obstacle)) => tokens[input - 1].refuse(obstacle),
            None => {}
        }
        Some(tokens_after)
    }

    /// Errors in the output will be reported at `site`.
    fn output(
        &mut self,
        target: &Target,
        arguments: &[Token],
        input: &[Token],
        site: &Token,
    ) -> Option<Result<Vec<Token>, Obstacle>> {
        let call = Call {
            target: target.clone(),
            attribute: print_tokens(arguments),
            input: print_tokens(input),
        };
        let output = (self.expand)(call)?;
        let refusal =
            |reason: String| Obstacle::ProcMacro { name: target.definition.name.clone(), reason };
        if [arguments, input].into_iter().any(has_outer_metavariable) {
            return Some(Err(refusal("its input comes from a `macro_rules!`".into())));
        }
        // rustc would apply the `cfg`s first, but only the judge can decide these.
        if target.definition.kind == MacroKind::Derive && has_inner_cfg(input) {
            return Some(Err(refusal(
                "a field or a variant has a `cfg` that the judge decides".into(),
            )));
        }
        let lex =
            |text: String| lex_in_place_of(&text, site).ok_or("its output is not Rust".to_owned());
        Some(output.and_then(lex).map_err(refusal).map(|mut output| {
            hygiene::restore_names(&mut output);
            strip_disabled_code(self.cfg, &mut output);
            restore_blocks(&mut output, &blocks_in(input));
            output
        }))
    }
}

/// Whether the code has a `$` that does not belong to a `macro_rules!` within it.
fn has_outer_metavariable(code: &[Token]) -> bool {
    (0..code.len()).any(|at| {
        code[at].is("$") || !is_macro_body(code, at) && has_outer_metavariable(&code[at].inner)
    })
}

fn has_inner_cfg(item: &[Token]) -> bool {
    let lists = item[Attribute::outer_length(item)..].nested_lists();
    lists.into_iter().flatten().any(|token| token.is("[") && token.inner.text_at(0) == "cfg")
}

/// The `cfg` attributes of an item.
fn cfgs_of(item: &[Token]) -> Vec<Token> {
    let cfgs = Attribute::outer(item).filter(|attribute| attribute.name() == "cfg");
    cfgs.flat_map(|attribute| attribute.tokens).cloned().collect()
}

/// Each of the `items` on a new line, with the `attributes` before it.
fn with_attributes(items: &[Token], attributes: &[Token]) -> Vec<Token> {
    let mut code = Vec::new();
    for item in Item::find_all(items) {
        let start = code.len();
        code.extend([attributes, item.tokens].concat());
        code[start].trivia = "\n".into();
    }
    code
}

/// Removes `#[derive()]`, and the attributes that only an expanded derive understands.
fn remove_spent_attributes(tokens: &mut Vec<Token>, helpers: &[String]) {
    for at in (0..tokens.len()).rev() {
        let is_spent =
            Attribute::parse(&tokens[at..]).is_some_and(|attribute| match attribute.name() {
                "derive" => attribute.arguments().is_empty(),
                name => helpers.iter().any(|helper| helper == name),
            });
        if is_spent && tokens[at].is("#") {
            remove(tokens, at..at + 2);
        } else {
            remove_spent_attributes(&mut tokens[at].inner, helpers);
        }
    }
}

fn blocks_in(code: &[Token]) -> Vec<&Token> {
    code.nested_lists().into_iter().flatten().filter(|token| token.is("{")).collect()
}

/// A block that the macro has only passed through gets its comments and its layout back.
fn restore_blocks(output: &mut [Token], originals: &[&Token]) {
    for token in output.iter_mut().filter(|token| token.kind == TokenKind::Group) {
        match originals.iter().find(|original| is_same_code(original, token)) {
            Some(original) => token.inner.clone_from(&original.inner),
            None => restore_blocks(&mut token.inner, originals),
        }
    }
}

fn is_same_code(one: &Token, other: &Token) -> bool {
    one.text == other.text
        && one.inner.len() == other.inner.len()
        && one.inner.iter().zip(&other.inner).all(|(one, other)| is_same_code(one, other))
}
