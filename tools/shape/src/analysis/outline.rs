//! What is known of a list before it is made: how many items it has, and in which range.

use crate::ast::{Graph, Repeat, Rule, Step, StepKind};
use crate::domain::Domain;
use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::range::Range;
use crate::variables::{INDEX, ListId, ListInfo};

/// Each part is `None` if it depends on something inside the list.
#[derive(Default)]
pub struct Outline {
    pub size: Option<Expression>,
    pub range: Option<Range>,
}

/// The steps before some point of a block, in which lists can be looked up.
#[derive(Clone, Copy)]
pub struct Outlines<'a> {
    pub steps: &'a [Step],
    pub lists: &'a [ListInfo],
}

impl Outlines<'_> {
    pub fn of(self, list: ListId) -> Outline {
        let step = self.steps.iter().find(|step| step.lists().contains(&list));
        match step.map(|step| &step.kind) {
            Some(StepKind::List(own)) => Outline {
                size: Some(own.length.clone()),
                range: numeric_range(&own.domain).filter(|range| !range.mentions(INDEX)),
            },
            Some(StepKind::Word(word)) => {
                let lengths = &word.length.domain.hull;
                let own_length = Expression::Variable(word.length.slot);
                let size = if lengths.is_single_value() { lengths.low.clone() } else { own_length };
                Outline { size: Some(size), range: None }
            }
            Some(
                StepKind::Repeat(Repeat { count, body, .. })
                | StepKind::Graph(Graph { edge_count: count, edge_fields: body, .. }),
            ) => Self { steps: body, ..self }.of_column(list, count),
            _ => Outline::default(),
        }
    }

    /// Whether one of the steps says that all the items of `list` differ.
    pub fn is_distinct(self, list: ListId) -> bool {
        self.steps.iter().any(|step| match &step.kind {
            StepKind::List(own) => own.id == list && own.arrangement.is_distinct,
            StepKind::Rule(Rule::Distinct(rule)) => {
                !rule.compares_rows && rule.lists.contains(&list) && !self.lists[list].holds_words()
            }
            _ => false,
        })
    }

    /// Here the steps are those of one row.
    fn of_column(self, column: ListId, row_count: &Expression) -> Outline {
        let number =
            self.steps.iter().filter_map(Step::scalar).find(|it| it.column == Some(column));
        let mut inner_lists = self.steps.iter().flat_map(Step::lists);
        let row = match (number, inner_lists.find(|&&list| self.lists[list].column == Some(column)))
        {
            (Some(number), _) => {
                Outline { size: Some(1.into()), range: numeric_range(&number.domain) }
            }
            (None, Some(&list)) => self.of(list),
            // The name is in a branch of an `either`, so some rows may lack it.
            (None, None) => Outline::default(),
        };
        let is_same_in_each_row = |expression: &Expression| {
            let mut row_slots =
                self.steps.iter().filter_map(Step::scalar).map(|scalar| scalar.slot);
            !expression.mentions(INDEX)
                && !row_slots.any(|slot| expression.mentions(slot))
                && expression.queries().is_empty()
        };
        let size = row.size.filter(is_same_in_each_row);
        Outline {
            size: size.map(|size| row_count.clone().combine(Operator::Multiply, size)),
            range: row
                .range
                .filter(|it| is_same_in_each_row(&it.low) && is_same_in_each_row(&it.high)),
        }
    }

    /// The range of an expression that adds or subtracts answers about lists, without those lists.
    pub fn range_of(self, expression: &Expression) -> Option<Range> {
        if expression.queries().is_empty() {
            return Some(Range::integers(expression.clone(), expression.clone()));
        }
        match expression {
            Expression::Query(query) => self.range_of_answer(query),
            Expression::Binary(operator @ (Operator::Add | Operator::Subtract), operands) => {
                let left = self.range_of(&operands[0])?;
                let mut right = self.range_of(&operands[1])?;
                if *operator == Operator::Subtract {
                    std::mem::swap(&mut right.low, &mut right.high);
                }
                Some(Range::integers(
                    left.low.combine(*operator, right.low),
                    left.high.combine(*operator, right.high),
                ))
            }
            _ => None,
        }
    }

    fn range_of_answer(self, query: &Query) -> Option<Range> {
        let Outline { size, range } = self.of(query.list);
        match query.kind {
            QueryKind::Element | QueryKind::Min | QueryKind::Max => range,
            QueryKind::Count(_) => Some(Range::integers(0, size?)),
            QueryKind::Total if query.indices.is_empty() => {
                let Range { low, high, .. } = range?;
                let size = size?;
                let least = size.clone().combine(Operator::Multiply, low);
                let most = size.clone().combine(Operator::Multiply, high);
                if !self.is_distinct(query.list) {
                    return Some(Range::integers(least, most));
                }
                // Distinct items are at least 0, 1, 2 and so on away from each bound.
                let one_less = size.clone().combine(Operator::Subtract, 1);
                let spread =
                    size.combine(Operator::Multiply, one_less).combine(Operator::Divide, 2);
                Some(Range::integers(
                    least.combine(Operator::Add, spread.clone()),
                    most.combine(Operator::Subtract, spread),
                ))
            }
            QueryKind::Total | QueryKind::Length | QueryKind::Hash => None,
        }
    }
}

fn numeric_range(domain: &Domain) -> Option<Range> {
    let hull = &domain.hull;
    let is_known = hull.low.queries().is_empty() && hull.high.queries().is_empty();
    (is_known && !domain.has_labels()).then(|| hull.clone())
}
