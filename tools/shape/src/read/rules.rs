//! Checks the conditions on lists and columns, once these have been read.

use crate::ast::{Arrangement, Distinct, MAX_VALUES, Order, Rule, Shape};
use crate::collection::Collection;
use crate::for_all::{Counter, ForAll, Interruption};
use crate::number::write_number;
use crate::variables::{ItemType, ListId, Variables};
use std::collections::HashSet;

/// Says how the input breaks `rule`, if it does.
pub fn violation(rule: &Rule, shape: &Shape, variables: &mut Variables) -> Option<String> {
    match rule {
        Rule::Where(condition) => {
            (!condition.holds(variables)).then(|| "the condition does not hold".into())
        }
        Rule::ForAll(rule) => first_exception(rule, shape, variables),
        Rule::Ordered(lists, order) => {
            order_violation(*order, lists, &variables.row_by_row(lists), shape)
        }
        Rule::Distinct(rule) => {
            let problem = if rule.compares_rows {
                repeated_row(rule, variables)?
            } else {
                format!("it repeats {}", repeated_value(rule, shape, variables)?)
            };
            Some(format!("expected {} to be distinct, but {problem}", names(&rule.lists, shape)))
        }
    }
}

/// Says how the `items` of a list break its arrangement, if they do.
pub fn arrangement_violation(
    arrangement: Arrangement,
    list: ListId,
    items: &[i128],
    shape: &Shape,
) -> Option<String> {
    let name = &shape.lists[list].name;
    if let Some(order) = arrangement.order
        && let Some(message) = order_violation(order, &[list], items, shape)
    {
        return Some(message);
    }
    if !arrangement.is_distinct {
        return None;
    }
    let repeated = describe(&[smallest_duplicate(items.to_vec())?], list, shape);
    Some(format!("expected {name} to be distinct, but it repeats {repeated}"))
}

fn order_violation(
    order: Order,
    lists: &[ListId],
    items: &[i128],
    shape: &Shape,
) -> Option<String> {
    let wanted = if order == Order::Ascending { "sorted" } else { "descending" };
    (!order.holds(items)).then(|| format!("expected {} to be {wanted}", names(lists, shape)))
}

fn names(lists: &[ListId], shape: &Shape) -> String {
    let names: Vec<_> = lists.iter().map(|&list| shape.lists[list].name.as_str()).collect();
    names.join(", ")
}

fn first_exception(rule: &ForAll, shape: &Shape, variables: &mut Variables) -> Option<String> {
    Some(match rule.visit(variables, |variables| rule.condition.holds(variables)).err()? {
        Interruption::Refused => {
            let describe =
                |it: &Counter| format!("{} = {}", shape.names[it.slot], variables[it.slot]);
            let values: Vec<_> = rule.counters.iter().map(describe).collect();
            format!("the condition does not hold for {}", values.join(", "))
        }
        Interruption::BadRange => format!(
            "the ranges of `all` have over {} million values, or cannot be worked out",
            MAX_VALUES / 1_000_000
        ),
    })
}

fn repeated_value(rule: &Distinct, shape: &Shape, variables: &Variables) -> Option<String> {
    let first = rule.lists[0];
    let collections = rule.lists.iter().map(|&list| variables.list(list));
    if shape.lists[first].holds_words() {
        let mut seen = HashSet::new();
        let word =
            collections.flat_map(Collection::innermost_lists).find(|&word| !seen.insert(word))?;
        return Some(describe(word, first, shape));
    }
    let items = collections.flat_map(Collection::items).copied().collect();
    Some(describe(&[smallest_duplicate(items)?], first, shape))
}

fn repeated_row(rule: &Distinct, variables: &Variables) -> Option<String> {
    let columns: Vec<_> = rule.lists.iter().map(|&list| variables.list(list)).collect();
    let row_count = columns[0].len();
    if columns.iter().any(|column| column.len() != row_count) {
        return Some("they differ in length".into());
    }
    let row = |index: usize| columns.iter().map(move |column| column.entry(index));
    let mut indices: Vec<_> = (0..row_count).collect();
    // Rows are sorted by their hashes, which is quick, and only neighbours are compared in full.
    indices.sort_by_cached_key(|&index| crate::expression::hash(row(index).collect::<Vec<_>>()));
    let pair = indices.windows(2).find(|pair| row(pair[0]).eq(row(pair[1])))?;
    Some(format!("rows {} and {} are the same", pair[0] + 1, pair[1] + 1))
}

fn smallest_duplicate(mut items: Vec<i128>) -> Option<i128> {
    items.sort_unstable();
    items.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

/// One number or one word of a list, as the input writes it.
fn describe(items: &[i128], list: ListId, shape: &Shape) -> String {
    let mut text = String::new();
    for &item in items {
        match (shape.lists[list].item_type, shape.label(item)) {
            (ItemType::Letter, _) => text.extend(char::from_u32(item as u32)),
            (ItemType::Number { .. }, Some(label)) => text += label,
            (ItemType::Number { decimals }, None) => write_number(&mut text, item, decimals),
        }
    }
    format!("{text:.30}")
}
