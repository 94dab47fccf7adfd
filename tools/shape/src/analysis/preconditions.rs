//! The conditions on earlier numbers that must hold for a step to be possible.
//!
//! For example, `a[n] in 1..=5 distinct` is only possible if `n <= 5`.

use super::bounds::Inequality;
use super::outline::{Outline, Outlines};
use crate::ast::{Distinct, Rule, Step, StepKind, Word, WordForm};
use crate::expression::{Expression, Operator};
use crate::range::Range;
use crate::variables::INDEX;

pub fn preconditions(step: &Step, earlier: Outlines) -> Vec<Expression> {
    match &step.kind {
        StepKind::Number(scalar) | StepKind::UnstatedCount(scalar) => {
            match scalar.domain.alternatives.len() {
                1 => vec![not_empty(&scalar.domain.hull)],
                _ => Vec::new(),
            }
        }
        StepKind::Word(word) => {
            let lengths = &word.length.domain.hull;
            let mut conditions = vec![not_empty(lengths), not_negative(&lengths.high)];
            if lengths.is_single_value() {
                conditions.extend(conditions_on_length(word, &lengths.low));
            }
            conditions
        }
        StepKind::List(list) => {
            let mut conditions = vec![not_negative(&list.length)];
            let hull = &list.domain.hull;
            if list.arrangement.is_distinct && !hull.mentions(INDEX) && !list.domain.has_labels() {
                conditions.push(at_most(list.length.clone(), value_count(hull)));
            }
            conditions
        }
        StepKind::Repeat(repeat) => vec![not_negative(&repeat.count)],
        StepKind::Graph(graph) => graph.existence_conditions().into(),
        StepKind::Where(condition) => vec![condition.clone()],
        StepKind::Rule(Rule::Where(condition)) => {
            let mut conditions = vec![condition.clone()];
            conditions.extend(possible_for_some_lists(condition, earlier));
            conditions
        }
        StepKind::Rule(Rule::Distinct(rule)) => Vec::from_iter(has_enough_values(rule, earlier)),
        StepKind::Rule(Rule::Ordered(..) | Rule::ForAll(_))
        | StepKind::Literal(_)
        | StepKind::LineEnd
        | StepKind::Either(_) => Vec::new(),
    }
}

/// What the form of a word asks of its `length`.
pub fn conditions_on_length(word: &Word, length: &Expression) -> Vec<Expression> {
    match &word.form {
        WordForm::Letters(arrangement) if arrangement.is_distinct => {
            vec![at_most(length.clone(), (word.alphabet.len() as i128).into())]
        }
        WordForm::Letters(_) => Vec::new(),
        WordForm::Balanced => {
            vec![length.clone().combine(Operator::Remainder, 2).combine(Operator::Equal, 0)]
        }
        WordForm::Like(regex) => {
            let mut conditions = vec![at_most((regex.shortest() as i128).into(), length.clone())];
            if let Some(longest) = regex.longest() {
                conditions.push(at_most(length.clone(), (longest as i128).into()));
            }
            conditions
        }
    }
}

/// What a condition on lists asks of the numbers before them, even if the lists are at their best.
/// For `total(a) <= s`, that is `n * low <= s`.
fn possible_for_some_lists(condition: &Expression, earlier: Outlines) -> Vec<Expression> {
    let comparisons = condition.operands_of(Operator::And);
    let comparisons = comparisons.into_iter().filter(|it| !it.queries().is_empty());
    let at_best = |Inequality { small, large }| {
        Some(at_most(earlier.range_of(&small)?.low, earlier.range_of(&large)?.high))
    };
    comparisons.flat_map(Inequality::all_in).filter_map(at_best).collect()
}

/// The condition that there are at least as many possible values or rows as are needed.
fn has_enough_values(rule: &Distinct, earlier: Outlines) -> Option<Expression> {
    let mut sizes = Vec::new();
    let mut ranges = Vec::new();
    for &list in &rule.lists {
        if rule.compares_rows && earlier.lists[list].depth > 1 {
            return None;
        }
        let Outline { size, range } = earlier.of(list);
        sizes.push(size?);
        ranges.push(range?);
    }
    let join =
        |operator, parts: Vec<Expression>| parts.into_iter().reduce(|a, b| a.combine(operator, b));
    if rule.compares_rows {
        // Each factor is capped, since the product of a few wide ranges would overflow.
        let capped = |range| value_count(range).combine(Operator::Min, i128::from(u32::MAX));
        let factors = ranges.iter().take(3).map(capped).collect();
        return (ranges.len() <= 3)
            .then_some(at_most(sizes.swap_remove(0), join(Operator::Multiply, factors)?));
    }
    let low = join(Operator::Min, ranges.iter().map(|range| range.low.clone()).collect())?;
    let high = join(Operator::Max, ranges.into_iter().map(|range| range.high).collect())?;
    Some(at_most(join(Operator::Add, sizes)?, value_count(&Range::integers(low, high))))
}

fn at_most(small: Expression, large: Expression) -> Expression {
    Inequality { small, large }.into_condition()
}

fn not_negative(count: &Expression) -> Expression {
    at_most(0.into(), count.clone())
}

fn not_empty(range: &Range) -> Expression {
    at_most(range.low.clone(), range.high.clone())
}

/// The number of values in a range: `max(high - low + 1, 0)`.
fn value_count(range: &Range) -> Expression {
    let width = range.high.clone().combine(Operator::Subtract, range.low.clone());
    width.combine(Operator::Add, 1).combine(Operator::Max, 0)
}
