//! Parses the lines that say something of earlier names: `where`, `distinct`, `sorted` and `descending`.

use super::conditions::parse_condition;
use super::fields::parse_count;
use super::lexer::Line;
use super::scope::{Meaning, Scope};
use super::token::{Token, TokenKind};
use crate::ast::{Distinct, Order, Rule, Step, StepKind};
use crate::error::Error;
use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::for_all::{Counter, ForAll};
use crate::variables::{ItemType, ListId};

/// Single values are compared in pairs, so there cannot be many.
const MAX_DISTINCT_NAMES: usize = 20;

/// Parses what follows `where`.
pub fn parse_where(line: &mut Line, scope: &mut Scope) -> Result<StepKind, Error> {
    // A variable may be called `all`, but no name can follow a variable.
    if line.peek().text != "all" || line.peek_nth(1).kind != TokenKind::Name {
        return parse_condition(line, scope).map(condition_step);
    }
    line.advance();
    let outer_names = scope.begin_block();
    let mut counters = vec![counter(line, scope)?];
    while line.accept(",") {
        counters.push(counter(line, scope)?);
    }
    line.expect(":")?;
    let condition = parse_condition(line, scope)?;
    scope.end_block(outer_names);
    Ok(StepKind::Rule(Rule::ForAll(ForAll { counters, condition })))
}

fn counter(line: &mut Line, scope: &mut Scope) -> Result<Counter, Error> {
    if line.peek().kind != TokenKind::Name {
        return Err(line.expected("a name, as in `all i in 1..=n`"));
    }
    let name = line.advance();
    line.expect("in")?;
    let range = parse_count(line, scope)?;
    Ok(Counter { slot: scope.define_counter(name)?, range })
}

fn condition_step(condition: Expression) -> StepKind {
    if condition.queries().is_empty() {
        StepKind::Where(condition)
    } else {
        StepKind::Rule(Rule::Where(condition))
    }
}

/// Parses what follows `sorted` or `descending`. The steps are the `earlier` ones of its block.
pub fn parse_order(
    line: &mut Line,
    scope: &mut Scope,
    order: Order,
    earlier: &[Step],
) -> Result<StepKind, Error> {
    let place = line.peek().place;
    let mut lists = vec![list_of_numbers(line, scope)?];
    while line.accept(",") {
        lists.push(list_of_numbers(line, scope)?);
    }
    let has_all_columns = |step: &Step| match &step.kind {
        StepKind::Repeat(repeat) => lists.iter().all(|&list| repeat.field_of(list).is_some()),
        _ => false,
    };
    let item_type = scope.lists[lists[0]].item_type;
    let are_alike = lists.iter().all(|&list| scope.lists[list].item_type == item_type);
    if lists.len() > 1 && !(are_alike && earlier.iter().any(has_all_columns)) {
        return Err(
            place.error("expected one list, or like numbers that each row of one `repeat` has")
        );
    }
    Ok(StepKind::Rule(Rule::Ordered(lists, order)))
}

fn list_of_numbers(line: &mut Line, scope: &mut Scope) -> Result<ListId, Error> {
    let name = line.advance();
    let list = scope.use_list(name)?;
    let info = &scope.lists[list];
    if info.depth > 1 || info.item_type == ItemType::Letter {
        return Err(name.place.error("expected a column or a list of numbers"));
    }
    Ok(list)
}

/// Parses what follows `distinct`.
pub fn parse_distinct(line: &mut Line, scope: &mut Scope) -> Result<StepKind, Error> {
    let compares_rows = line.accept("(");
    let mut names = vec![line.advance()];
    while names.len() < MAX_DISTINCT_NAMES && line.accept(",") {
        names.push(line.advance());
    }
    if compares_rows {
        line.expect(")")?;
    }
    for (index, name) in names.iter().enumerate() {
        if names[..index].iter().any(|earlier| earlier.text == name.text) {
            return Err(name.place.error(format!("expected another name than `{}`", name.text)));
        }
    }

    if !matches!(scope.resolve(names[0])?, Meaning::List(_)) {
        if compares_rows || names.len() == 1 {
            let message = format!(
                "expected a list, but `{}` is one value here; write this after the `repeat`, not in it",
                names[0].text
            );
            return Err(names[0].place.error(message));
        }
        return all_differ(&names, scope).map(condition_step);
    }

    let mut lists = Vec::new();
    for &name in &names {
        let list = scope.use_list(name)?;
        let is_list = matches!(scope.resolve(name)?, Meaning::List(_));
        let first_type = scope.lists[*lists.first().unwrap_or(&list)].item_type;
        if !is_list || !compares_rows && scope.lists[list].item_type != first_type {
            return Err(name.place.error(format!("expected a list like `{}`", names[0].text)));
        }
        lists.push(list);
    }
    lists.sort_unstable();
    Ok(StepKind::Rule(Rule::Distinct(Distinct { lists, compares_rows })))
}

/// The condition that no two of these single numbers or words are equal.
fn all_differ(names: &[Token], scope: &mut Scope) -> Result<Expression, Error> {
    let mut values = Vec::new();
    for &name in names {
        values.push(match scope.resolve(name)? {
            Meaning::Number { slot, .. } => Expression::Variable(slot),
            Meaning::Word { .. } => {
                Query { list: scope.use_list(name)?, indices: Vec::new(), kind: QueryKind::Hash }
                    .into()
            }
            Meaning::List(_) => {
                return Err(name
                    .place
                    .error(format!("expected one value like `{}`", names[0].text)));
            }
        });
    }
    let mut condition = Expression::Constant(1);
    for (index, value) in values.iter().enumerate() {
        for earlier in &values[..index] {
            let differs = earlier.clone().combine(Operator::NotEqual, value.clone());
            condition = condition.combine(Operator::And, differs);
        }
    }
    Ok(condition)
}
