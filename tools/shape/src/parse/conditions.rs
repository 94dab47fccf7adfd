//! Parses the condition of a `where`.

use super::expressions::{ExpressionParser, Path, letter};
use super::lexer::Line;
use super::scope::Meaning;
use super::scope::Scope;
use super::token::{Token, TokenKind};
use crate::error::Error;
use crate::expression::{Expression, Operator, QueryKind};
use crate::variables::ItemType;

const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
/// A word is compared with a text letter by letter. This limit bounds the depth of that expression.
const MAX_COMPARED_LETTERS: usize = 100;

/// One side of a comparison.
#[derive(Clone)]
pub enum Operand<'text> {
    Integer(Expression),
    Letter(Expression),
    Word(Path),
    /// A list of numbers as a whole, and its name.
    List(Token<'text>, Path),
    /// What a text in quotes means depends on the other side.
    Text(Token<'text>),
}

pub fn parse_condition(line: &mut Line, scope: &mut Scope) -> Result<Expression, Error> {
    let mut condition = conjunction(line, scope)?;
    while line.accept("||") {
        condition = condition.combine(Operator::Or, conjunction(line, scope)?);
    }
    Ok(condition)
}

fn conjunction(line: &mut Line, scope: &mut Scope) -> Result<Expression, Error> {
    let mut condition = unary_condition(line, scope)?;
    while line.accept("&&") {
        condition = condition.combine(Operator::And, unary_condition(line, scope)?);
    }
    Ok(condition)
}

fn unary_condition(line: &mut Line, scope: &mut Scope) -> Result<Expression, Error> {
    if line.accept("!") {
        return Ok(unary_condition(line, scope)?.negate());
    }
    if is_at_parenthesized_condition(line) {
        line.advance();
        let condition = parse_condition(line, scope)?;
        line.expect(")")?;
        return Ok(condition);
    }
    comparisons(line, scope)
}

/// A `(` can start a condition, as in `(a < b || c < d)`, or a number, as in `(a + b) < c`.
/// It starts a condition if there is a comparison before the matching `)`.
fn is_at_parenthesized_condition(line: &Line) -> bool {
    let mut depth = 0;
    let mut offset = 0;
    loop {
        let token = line.peek_nth(offset);
        match token.text {
            "(" => depth += 1,
            ")" => depth -= 1,
            _ => {}
        }
        if depth <= 0 || token.kind == TokenKind::LineEnd {
            return false;
        }
        if COMPARISONS.contains(&token.text) {
            return true;
        }
        offset += 1;
    }
}

/// Comparisons can be chained as in a problem statement: `1 <= l <= r` is `1 <= l && l <= r`.
fn comparisons(line: &mut Line, scope: &mut Scope) -> Result<Expression, Error> {
    let mut left = operand(line, scope)?;
    let mut comparisons = Vec::new();
    while COMPARISONS.contains(&line.peek().text) {
        let symbol = line.advance();
        let right = operand(line, scope)?;
        comparisons.push(compare(left, symbol, right.clone(), scope)?);
        left = right;
    }
    comparisons
        .into_iter()
        .reduce(|all, next| all.combine(Operator::And, next))
        .ok_or_else(|| line.expected("a comparison, such as `<=` or `==`"))
}

fn operand<'text>(line: &mut Line<'text>, scope: &mut Scope) -> Result<Operand<'text>, Error> {
    let first = line.peek();
    if first.kind == TokenKind::String {
        return Ok(Operand::Text(line.advance()));
    }
    let list = scope.resolve(first).ok().and_then(Meaning::list);
    let has_letters = list.is_some_and(|list| scope.lists[list].item_type == ItemType::Letter);
    let mut parser = ExpressionParser::new(line, scope);
    if !has_letters && parser.is_at_list() {
        return Ok(Operand::List(first, parser.path()?));
    }
    if !has_letters || parser.is_at_call() {
        return Ok(Operand::Integer(parser.integer()?));
    }
    let path = parser.path()?;
    match path.depth {
        0 => Ok(Operand::Letter(path.ask(QueryKind::Element))),
        1 => Ok(Operand::Word(path)),
        _ => {
            Err(first.place.error(format!("expected one word, but `{}` is many here", first.text)))
        }
    }
}

fn compare(
    left: Operand,
    symbol: Token,
    right: Operand,
    scope: &Scope,
) -> Result<Expression, Error> {
    use Operand::{Integer, Letter, List, Text, Word};
    let equality = match (left, right) {
        (Integer(left), Integer(right)) | (Letter(left), Letter(right)) => {
            return Ok(compare_numbers(left, symbol.text, right));
        }
        (Letter(left), Text(right)) => {
            return Ok(compare_numbers(left, symbol.text, letter(right)?));
        }
        (Text(left), Letter(right)) => {
            return Ok(compare_numbers(letter(left)?, symbol.text, right));
        }
        (Integer(value), Text(label)) | (Text(label), Integer(value)) => {
            value.combine(Operator::Equal, scope.known_label(label)?)
        }
        (Word(word), Text(text)) | (Text(text), Word(word)) => {
            let letters: Vec<_> =
                text.string().chars().map(|c| i128::from(u32::from(c)).into()).collect();
            if letters.len() > MAX_COMPARED_LETTERS {
                return Err(text
                    .place
                    .error(format!("expected at most {MAX_COMPARED_LETTERS} letters")));
            }
            is_spelt(&word, letters)
        }
        (Word(word), Letter(letter)) | (Letter(letter), Word(word)) => {
            is_spelt(&word, vec![letter])
        }
        (Word(left), Word(right)) => {
            left.ask(QueryKind::Hash).combine(Operator::Equal, right.ask(QueryKind::Hash))
        }
        (List(_, left), List(_, right))
            if left.depth == 1 && right.depth == 1 && left.item_type == right.item_type =>
        {
            left.ask(QueryKind::Hash).combine(Operator::Equal, right.ask(QueryKind::Hash))
        }
        (List(name, _), _) | (_, List(name, _)) => {
            let text = name.text;
            return Err(name.place.error(format!(
                "expected an integer, but `{text}` is a list here; write `max({text})`, \
                 `total({text})` or `where all i in 1..=len({text}): {text}[i] …`"
            )));
        }
        _ => {
            let message =
                "expected two numbers or two words to compare; `len(s)` is a word's length";
            return Err(symbol.place.error(message));
        }
    };
    match symbol.text {
        "==" => Ok(equality),
        "!=" => Ok(equality.negate()),
        _ => Err(symbol.place.error("expected `==` or `!=` between words or lists")),
    }
}

/// The condition that `word` has exactly these letters.
fn is_spelt(word: &Path, letters: Vec<Expression>) -> Expression {
    let mut condition =
        word.clone().ask(QueryKind::Length).combine(Operator::Equal, letters.len() as i128);
    for (letter, index) in letters.into_iter().zip(1..) {
        let mut element = word.clone();
        element.indices.push(Expression::Constant(index));
        let is_same = element.ask(QueryKind::Element).combine(Operator::Equal, letter);
        condition = condition.combine(Operator::And, is_same);
    }
    condition
}

/// `>` and `>=` are stored with their operands swapped, so later passes need not handle them.
fn compare_numbers(left: Expression, symbol: &str, right: Expression) -> Expression {
    match symbol {
        "==" => left.combine(Operator::Equal, right),
        "!=" => left.combine(Operator::NotEqual, right),
        "<" => left.combine(Operator::Less, right),
        "<=" => left.combine(Operator::LessOrEqual, right),
        ">" => right.combine(Operator::Less, left),
        ">=" => right.combine(Operator::LessOrEqual, left),
        _ => unreachable!("`{symbol}` is not a comparison"),
    }
}
