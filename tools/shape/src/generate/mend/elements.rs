//! Edits a list so that a `where all` holds for each of its elements.
//!
//! One pass mends every element in turn. It writes to the list in place, so that a change to one
//! element is seen by the condition on the next.

use super::{Edit, Mender};
use crate::ast::StepKind;
use crate::domain::Domain;
use crate::expression::{Expression, Operator, Query, QueryKind};
use crate::for_all::ForAll;
use crate::generate::nearest::{Hints, find_nearest};
use crate::range::{Interval, MAX_BOUND};
use crate::variables::{ItemType, ListId, Variables};
use fastrand::Rng;
use std::cmp::Reverse;
use std::collections::HashMap;

/// A search that fails is slow. After this many, only the quick guesses are tried.
const MAX_FAILED_SEARCHES: usize = 100;

impl<'a> Mender<'a> {
    /// The lists of the rule take turns to be edited. The last begins, since none depends on it.
    pub(super) fn edit_elements(
        &self,
        rule: &'a ForAll,
        variables: &mut Variables,
        rng: &mut Rng,
    ) -> Option<Edit> {
        let mut lists: Vec<_> = rule.condition.queries().iter().map(|query| query.list).collect();
        lists.retain(|&list| self.is_own(list));
        lists.sort_unstable();
        lists.dedup();
        let turn = (self.edit_count as usize - 1).checked_rem(lists.len())?;
        lists.rotate_right(turn);
        for list in lists.into_iter().rev() {
            let mut editor = self.element_editor(list, rule, variables);
            rule.visit(variables, |variables| {
                editor.mend(variables, rng);
                true
            })
            .ok()?;
            if editor.has_changed {
                return Some(Edit {
                    list,
                    items: variables.list(list).items().to_vec(),
                    carry: None,
                });
            }
        }
        None
    }

    fn element_editor(
        &self,
        list: ListId,
        rule: &'a ForAll,
        variables: &Variables,
    ) -> ElementEditor<'a> {
        let is_distinct = self.outlines().is_distinct(list);
        let items = variables.list(list).items();
        ElementEditor {
            list,
            parts: rule.condition.operands_of(Operator::And),
            choices: self.choices(list),
            positions: is_distinct.then(|| items.iter().copied().zip(0..).collect()),
            may_gamble: self.edit_count > 2,
            has_changed: false,
            failed_searches: 0,
        }
    }

    fn choices(&self, list: ListId) -> Choices<'a> {
        if self.shape.lists[list].item_type == ItemType::Letter {
            return Choices::Symbols(self.alphabet(list));
        }
        let domain = self.sources(list).find_map(|step| match &step.kind {
            StepKind::Number(number) => Some(&number.domain),
            StepKind::List(own) => Some(&own.domain),
            _ => None,
        });
        let outline = self.outlines().of(list);
        match domain {
            Some(domain) if domain.has_labels() => Choices::Symbols(domain.labels().collect()),
            Some(domain) if outline.range.is_some() => Choices::Numbers(domain),
            _ => Choices::AnyNumber,
        }
    }
}

/// The values that an element may be given.
enum Choices<'a> {
    /// Letters or labels.
    Symbols(Vec<i128>),
    Numbers(&'a Domain),
    /// Each element has a domain of its own. It is applied when the block is built again.
    AnyNumber,
}

struct ElementEditor<'a> {
    list: ListId,
    /// The conditions that the rule joins with `&&`.
    parts: Vec<&'a Expression>,
    choices: Choices<'a>,
    /// Where each value is, if the list is distinct. Values are then swapped, so that it stays so.
    positions: Option<HashMap<i128, usize>>,
    /// Whether an element that cannot be mended gets a random value. For `a[i] < b[i]`, it may be
    /// that both must change.
    may_gamble: bool,
    has_changed: bool,
    failed_searches: usize,
}

impl ElementEditor<'_> {
    /// Mends the parts that fail for the present values of the counters, where it can.
    fn mend(&mut self, variables: &mut Variables, rng: &mut Rng) {
        for index in 0..self.parts.len() {
            let part = self.parts[index];
            if part.holds(variables) {
                continue;
            }
            let elements = self.elements_in(part, variables);
            let mut change = elements.iter().find_map(|&(query, position)| {
                Some((position, self.better_value(query, position, variables, rng)?))
            });
            if change.is_none() && self.may_gamble {
                let position = rng.choice(&elements).map(|&(_, position)| position);
                change = position.zip(self.random_value(variables, rng));
            }
            if let Some((position, value)) = change {
                self.set(position, value, variables);
            }
        }
    }

    fn random_value(&self, variables: &Variables, rng: &mut Rng) -> Option<i128> {
        match &self.choices {
            Choices::Symbols(symbols) => rng.choice(symbols).copied(),
            Choices::Numbers(domain) => {
                domain.nearest(domain.span(variables)?.sample(rng), variables)
            }
            Choices::AnyNumber => None,
        }
    }

    /// The last element comes first, because the earlier ones may have been mended already.
    fn elements_in<'p>(
        &self,
        part: &'p Expression,
        variables: &Variables,
    ) -> Vec<(&'p Query, usize)> {
        let mut elements = Vec::new();
        for query in part.queries() {
            if query.list == self.list
                && query.kind == QueryKind::Element
                && let Some(selection) = query.select(variables)
            {
                elements.push((query, selection.items.start));
            }
        }
        elements.sort_by_key(|&(_, position)| Reverse(position));
        elements
    }

    /// A value for one element that meets all the parts that mention it.
    fn better_value(
        &mut self,
        query: &Query,
        position: usize,
        variables: &mut Variables,
        rng: &mut Rng,
    ) -> Option<i128> {
        let mut goals = self.parts.clone();
        goals.retain(|part| part.asks(query));
        let mut hints = Hints::default();
        for goal in &goals {
            hints.add(goal, variables, |part| !part.asks(query));
        }

        let present = variables.list(self.list).items()[position];
        let (domain, interval) = match self.choices {
            Choices::Numbers(domain) => (Some(domain), domain.span(variables)?),
            _ => (None, Interval { low: -(MAX_BOUND as i128), high: MAX_BOUND as i128 }),
        };
        let mut would_do = |value| {
            variables.overwrite(self.list, position, value);
            domain.is_none_or(|domain| domain.contains(value, variables))
                && goals.iter().all(|goal| goal.holds(variables))
        };
        let found = if let Choices::Symbols(symbols) = &self.choices {
            let (last, first) = symbols.split_at(rng.usize(..symbols.len()));
            first.iter().chain(last).copied().find(|&symbol| would_do(symbol))
        } else {
            // The order is random, so that the list does not drift towards one of its bounds.
            let mut guesses: Vec<_> = hints.boundaries().collect();
            guesses.extend([present - 1, present + 1]);
            guesses.retain(|&guess| interval.contains(guess));
            rng.shuffle(&mut guesses);
            let mut found = guesses.into_iter().find(|&guess| would_do(guess));
            if found.is_none() && self.failed_searches < MAX_FAILED_SEARCHES {
                found = find_nearest(present, interval, &hints, rng, would_do);
                self.failed_searches += usize::from(found.is_none());
            }
            found
        };
        variables.overwrite(self.list, position, present);
        found
    }

    fn set(&mut self, position: usize, value: i128, variables: &mut Variables) {
        let present = variables.list(self.list).items()[position];
        if let Some(positions) = &mut self.positions {
            positions.remove(&present);
            if let Some(other) = positions.insert(value, position) {
                positions.insert(present, other);
                variables.overwrite(self.list, other, present);
            }
        }
        variables.overwrite(self.list, position, value);
        self.has_changed = true;
    }
}
