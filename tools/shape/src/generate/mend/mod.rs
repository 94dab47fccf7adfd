//! Edits a list so that it meets a rule, such as `where count(row, "S") == 1`.
//!
//! An edit is only a proposal. The block is built again with it, which moves each value back into
//! its domain and updates whatever depends on it. If the rule still fails, the list is edited again.

mod elements;
mod order;

use super::nearest::{Hints, find_nearest};
use crate::analysis::Outlines;
use crate::ast::{Rule, Shape, Step, StepKind};
use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::node::Node;
use crate::pick::pick;
use crate::range::{Interval, MAX_BOUND};
use crate::variables::{ItemType, ListId, Variables};
use fastrand::Rng;
use std::collections::HashSet;
use std::ops::Range;

/// New proposals for all the items of a list.
pub struct Edit {
    pub list: ListId,
    pub items: Vec<i128>,
    /// Present if the total matters. What one item cannot take is carried over to the next.
    pub carry: Option<i128>,
}

/// Edits the lists of one block, and remembers what it has done to them.
pub struct Mender<'a> {
    shape: &'a Shape,
    block: &'a [Step],
    /// The items that a rule has set by their index. No other edit picks them.
    pinned: HashSet<(ListId, usize)>,
    edit_count: u32,
    has_sorted_rows: bool,
}

impl<'a> Mender<'a> {
    /// Rules can undo each other's edits, so each may need a few.
    const MAX_EDITS_PER_RULE: usize = 8;

    pub fn new(shape: &'a Shape, block: &'a [Step]) -> Self {
        Self { shape, block, pinned: HashSet::new(), edit_count: 0, has_sorted_rows: false }
    }

    /// An edit towards meeting a rule that fails. `None` if none would help. `nodes` are those
    /// of the block so far. They and the lists in `variables` may be changed to suit the edit.
    pub fn edit(
        &mut self,
        rule: &'a Rule,
        nodes: &mut [Node],
        variables: &mut Variables,
        rng: &mut Rng,
    ) -> Option<Edit> {
        let mut parts = self.conditions().flat_map(Expression::queries).count();
        if let Rule::ForAll(rule) = rule {
            parts += rule.condition.queries().len();
        }
        if self.edit_count as usize >= Self::MAX_EDITS_PER_RULE + 2 * parts {
            return None;
        }
        self.edit_count += 1;
        match rule {
            Rule::Where(condition) => self.edit_for_condition(condition, variables, rng),
            Rule::ForAll(rule) => self.edit_elements(rule, variables, rng),
            Rule::Ordered(lists, order) => self.sort(lists, *order, nodes, variables),
            Rule::Distinct(_) => None,
        }
    }

    /// Picks one of the questions that the condition asks, and finds an answer that would do.
    fn edit_for_condition(
        &mut self,
        condition: &Expression,
        variables: &Variables,
        rng: &mut Rng,
    ) -> Option<Edit> {
        let comparison = failing_comparison(condition, variables, rng);
        let mut queries = comparison.queries();
        queries.retain(|query| self.is_own(query.list));
        rng.shuffle(&mut queries);
        queries.into_iter().find_map(|query| {
            let present = query.evaluate(variables)?;
            let wanted = [condition, comparison]
                .into_iter()
                .find_map(|goal| self.wanted_answer(goal, query, present, variables, rng))?;
            let positions = query.select(variables)?.items;
            let mut edit = Edit {
                list: query.list,
                items: variables.list(query.list).items().to_vec(),
                carry: None,
            };
            match &query.kind {
                QueryKind::Element => self.set_element(&mut edit, positions.start, wanted),
                QueryKind::Count(value) => {
                    let value = value.evaluate(variables)?;
                    // Where two counts of one list are compared, what one gains the other may lose.
                    let is_rival = |other: &&Query| {
                        *other != query
                            && matches!(other.kind, QueryKind::Count(_))
                            && (other.list, &other.indices) == (query.list, &query.indices)
                    };
                    let change = wanted - present;
                    let is_shared =
                        self.edit_count > 1 && comparison.queries().iter().any(is_rival);
                    self.change_count(
                        &mut edit,
                        positions,
                        value,
                        if is_shared { change - change / 2 } else { change },
                        variables,
                        rng,
                    )?;
                }
                QueryKind::Total => {
                    // If the edits so far have fallen short, aim further, as far as the rule allows.
                    let further = present.saturating_add(
                        (wanted - present).saturating_mul(1 << self.edit_count.min(20)),
                    );
                    let aims_further = self.edit_count > 2
                        && condition.with_answer(query, further).holds(variables);
                    self.change_total(
                        &mut edit,
                        positions,
                        present,
                        if aims_further { further } else { wanted },
                    )?;
                }
                QueryKind::Min | QueryKind::Max => {
                    let is_max = query.kind == QueryKind::Max;
                    self.set_extreme(&mut edit, positions, wanted, is_max, rng)?;
                }
                QueryKind::Hash => {
                    let position = self.unpinned(&edit, positions, rng, |_| true).pop()?;
                    let item = edit.items[position];
                    let mut others = self.alphabet(query.list);
                    if others.is_empty() {
                        others = vec![item - 1, item + 1];
                    }
                    others.retain(|&other| other != item);
                    edit.items[position] = rng.choice(others)?;
                }
                QueryKind::Length => return None,
            }
            Some(edit)
        })
    }

    /// An answer to `query` that is close to the `present` one, and that makes the condition true.
    fn wanted_answer(
        &self,
        condition: &Expression,
        query: &Query,
        present: i128,
        variables: &Variables,
        rng: &mut Rng,
    ) -> Option<i128> {
        let would_hold = |answer| condition.with_answer(query, answer).holds(variables);
        let possible = match (&query.kind, self.shape.lists[query.list].item_type) {
            (QueryKind::Element, ItemType::Letter) => {
                return self.alphabet(query.list).into_iter().find(|&letter| would_hold(letter));
            }
            (QueryKind::Count(_), _) => {
                Interval { low: 0, high: query.select(variables)?.items.len() as i128 }
            }
            // Labels lie above the largest number.
            _ => Interval { low: -(MAX_BOUND as i128), high: 3 * MAX_BOUND as i128 },
        };
        let mut hints = Hints::default();
        hints.add(condition, variables, |part| !part.asks(query));
        // The nearest answer may be out of the list's range. Then the other side is tried next.
        let target = present + if self.edit_count.is_multiple_of(2) { 1 } else { -1 };
        find_nearest(possible.clamp(target), possible, &hints, rng, would_hold)
    }

    fn set_element(&mut self, edit: &mut Edit, position: usize, value: i128) {
        let Edit { list, items, .. } = edit;
        self.pinned.insert((*list, position));
        if self.edit_count > 1 && items.is_sorted() {
            // The list may have to stay sorted, which would move the value elsewhere.
            for (other, item) in items.iter_mut().enumerate() {
                *item = if other < position { value.min(*item) } else { value.max(*item) };
            }
        } else if let Some(other) =
            (0..items.len()).find(|&at| items[at] == value && !self.pinned.contains(&(*list, at)))
        {
            // A swap keeps a permutation a permutation, and keeps every count.
            items.swap(position, other);
        }
        items[position] = value;
    }

    /// Makes `value` occur `change` times more.
    fn change_count(
        &self,
        edit: &mut Edit,
        positions: Range<usize>,
        value: i128,
        change: i128,
        variables: &Variables,
        rng: &mut Rng,
    ) -> Option<()> {
        // The counts that are right already are left alone where possible.
        let mut counted = self.settled_values(edit.list, variables);
        counted.push(value);
        let amount = usize::try_from(change.unsigned_abs()).ok()?;
        if change > 0 {
            let mut chosen =
                self.unpinned(edit, positions.clone(), rng, |item| !counted.contains(&item));
            chosen.extend(
                self.unpinned(edit, positions, rng, |item| {
                    item != value && counted.contains(&item)
                }),
            );
            for &position in chosen.get(..amount)? {
                edit.items[position] = value;
            }
            return Some(());
        }

        let spare = self.spare_value(edit.list, value, &counted)?;
        let chosen = self.unpinned(edit, positions, rng, |item| item == value);
        for &position in chosen.get(..amount)? {
            // A copy of another item keeps the list's character, such as its share of walls.
            let copy = pick(&edit.items, rng);
            edit.items[position] = if counted.contains(&copy) { spare } else { copy };
        }
        Some(())
    }

    /// A value to put in the place of `value`.
    fn spare_value(&self, list: ListId, value: i128, counted: &[i128]) -> Option<i128> {
        let mut candidates = match self.shape.lists[list].item_type {
            ItemType::Letter => self.alphabet(list),
            // One of the two may be out of range, so they take turns.
            ItemType::Number { .. } if self.edit_count % 2 == 1 => vec![value + 1, value + 2],
            ItemType::Number { .. } => vec![value - 1, value - 2],
        };
        candidates.retain(|&candidate| candidate != value);
        candidates.into_iter().min_by_key(|candidate| counted.contains(candidate))
    }

    fn change_total(
        &self,
        edit: &mut Edit,
        positions: Range<usize>,
        present: i128,
        wanted: i128,
    ) -> Option<()> {
        let items = edit.items.get_mut(positions).filter(|items| !items.is_empty())?;
        // At first the change is spread over all the items. What is left after that goes to the
        // first item, and is carried on from there.
        if self.edit_count == 1 {
            let shift = (wanted - present) / items.len() as i128;
            let scales_down = (0..present).contains(&wanted);
            for item in items.iter_mut() {
                let scaled =
                    item.checked_mul(wanted).filter(|_| scales_down).map(|it| it / present);
                *item = scaled.unwrap_or(*item + shift);
            }
        }
        let rest = wanted.checked_sub(crate::collection::checked_sum(items)?)?;
        items[0] = items[0].checked_add(rest)?;
        edit.carry = Some(0);
        Some(())
    }

    /// Makes `value` the largest item, or the smallest.
    fn set_extreme(
        &self,
        edit: &mut Edit,
        positions: Range<usize>,
        value: i128,
        is_max: bool,
        rng: &mut Rng,
    ) -> Option<()> {
        for item in &mut edit.items[positions.clone()] {
            *item = if is_max { value.min(*item) } else { value.max(*item) };
        }
        if !edit.items[positions.clone()].contains(&value) {
            let position = self.unpinned(edit, positions, rng, |_| true).pop()?;
            edit.items[position] = value;
        }
        Some(())
    }

    /// In random order, the positions that are not pinned and whose item `is_wanted`.
    fn unpinned(
        &self,
        edit: &Edit,
        positions: Range<usize>,
        rng: &mut Rng,
        is_wanted: impl Fn(i128) -> bool,
    ) -> Vec<usize> {
        let is_pinned =
            |position| !self.pinned.is_empty() && self.pinned.contains(&(edit.list, position));
        let mut chosen: Vec<_> =
            positions.filter(|&at| is_wanted(edit.items[at]) && !is_pinned(at)).collect();
        rng.shuffle(&mut chosen);
        chosen
    }

    /// The values of `list` that are counted by a condition that holds.
    fn settled_values(&self, list: ListId, variables: &Variables) -> Vec<i128> {
        let parts = self.conditions().flat_map(|condition| condition.operands_of(Operator::And));
        let queries = parts.filter(|part| part.holds(variables)).flat_map(Expression::queries);
        let counted =
            queries.filter(|query| query.list == list).filter_map(|query| match &query.kind {
                QueryKind::Count(value) => value.evaluate(variables),
                _ => None,
            });
        counted.collect()
    }

    /// The code points of the letters that the words of a list may have.
    fn alphabet(&self, list: ListId) -> Vec<i128> {
        let alphabet = self.sources(list).find_map(|step| match &step.kind {
            StepKind::Word(word) => Some(&word.alphabet),
            _ => None,
        });
        alphabet.into_iter().flatten().map(|&letter| u32::from(letter).into()).collect()
    }

    /// The fields whose values go into `list`.
    fn sources(&self, list: ListId) -> impl Iterator<Item = &'a Step> + use<'a> {
        let lists = &self.shape.lists;
        self.shape.all_steps().into_iter().filter(move |step| {
            let innermost = match &step.kind {
                StepKind::Number(number) => number.column,
                StepKind::List(own) => Some(own.id),
                StepKind::Word(word) => Some(word.id),
                _ => None,
            };
            std::iter::successors(innermost, |&inner| lists[inner].column).any(|it| it == list)
        })
    }

    fn outlines(&self) -> Outlines<'a> {
        Outlines { steps: self.block, lists: &self.shape.lists }
    }

    fn conditions(&self) -> impl Iterator<Item = &'a Expression> + use<'a> {
        self.block.iter().filter_map(|step| match &step.kind {
            StepKind::Rule(Rule::Where(condition)) => Some(condition),
            _ => None,
        })
    }

    /// A list of an outer block is finished, and cannot be edited from here.
    fn is_own(&self, list: ListId) -> bool {
        self.block.iter().any(|step| step.lists().contains(&list))
    }
}

/// One comparison that must become true, or that would help if it did.
fn failing_comparison<'a>(
    condition: &'a Expression,
    variables: &Variables,
    rng: &mut Rng,
) -> &'a Expression {
    let Expression::Binary(operator @ (Operator::And | Operator::Or), operands) = condition else {
        return condition;
    };
    let [left, right] = &**operands;
    let takes_right = match operator {
        Operator::And => left.holds(variables),
        _ => left.queries().is_empty() || !right.queries().is_empty() && rng.bool(),
    };
    failing_comparison(if takes_right { right } else { left }, variables, rng)
}
