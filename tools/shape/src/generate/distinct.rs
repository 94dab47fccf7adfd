//! Keeps track of the values that the lines starting with `distinct` have used up.
//!
//! Taken values are stored as runs, so the nearest free value is found in one step even when every
//! row asks for the same one. For `distinct (x, y)`, each `x` has its own runs of `y`. When those
//! cover every `y`, that `x` is marked as taken too.

use super::solver::Solver;
use crate::ast::{Distinct, Rule, Shape, Step, StepKind};
use crate::domain::{Direction, Domain};
use crate::expression::hash;
use crate::range::Interval;
use crate::variables::{ListId, Variables};
use std::collections::BTreeMap;
use std::ptr;

/// How many free values are tried in each direction, if other conditions refuse them.
const MAX_REFUSALS: usize = 64;

pub struct Taken<'a> {
    rules: Vec<RuleState<'a>>,
}

struct RuleState<'a> {
    rule: &'a Distinct,
    /// From a group and the first value of a run, to its last value.
    runs: BTreeMap<(u64, i128), i128>,
    /// The values that have been used, in order, so that they can be given back.
    log: Vec<(u64, i128)>,
}

/// The values that one field of one row must avoid, under one rule.
#[derive(Clone, Copy)]
pub struct Group {
    rule: usize,
    /// A hash of the earlier fields of the row, if the rule compares rows.
    key: u64,
    /// Whether a value of this field is used up by one row. It is not if the row has more fields.
    is_last: bool,
    /// The key and the value of the row's field before this one, if that is a number.
    previous: Option<(u64, i128)>,
}

impl<'a> Taken<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let rules = shape.all_steps().into_iter().filter_map(as_distinct);
        let rules = rules.map(|rule| RuleState { rule, runs: BTreeMap::new(), log: Vec::new() });
        Self { rules: rules.collect() }
    }

    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// Frees all the values of the rules in this block.
    pub fn begin_block(&mut self, block: &[Step]) {
        for state in &mut self.rules {
            if block.iter().filter_map(as_distinct).any(|rule| ptr::eq(rule, state.rule)) {
                state.runs.clear();
                state.log.clear();
            }
        }
    }

    /// The groups for a number that is about to be added to `list`.
    pub fn groups_for_number(
        &self,
        list: ListId,
        shape: &Shape,
        variables: &Variables,
    ) -> Vec<Group> {
        self.groups(list, shape, variables, |rule, member| {
            let is_one_in_its_row = shape.lists[member].depth == 1;
            (!rule.compares_rows || is_one_in_its_row).then(|| variables.list(member).len())
        })
    }

    /// The groups for a word or a list that has just been completed, and is compared as a whole.
    pub fn groups_for_whole(
        &self,
        list: ListId,
        shape: &Shape,
        variables: &Variables,
    ) -> Vec<Group> {
        self.groups(list, shape, variables, |rule, member| {
            let is_compared = if rule.compares_rows {
                shape.lists[list].column == Some(member)
            } else {
                shape.lists[member].holds_words()
            };
            is_compared.then(|| variables.list(member).len().saturating_sub(1))
        })
    }

    /// For a rule and one of its lists, `row_in` gives the current row, or `None` to pass over it.
    fn groups(
        &self,
        list: ListId,
        shape: &Shape,
        variables: &Variables,
        row_in: impl Fn(&Distinct, ListId) -> Option<usize>,
    ) -> Vec<Group> {
        let mut groups = Vec::new();
        for (index, RuleState { rule, .. }) in self.rules.iter().enumerate() {
            let receives =
                |member: &ListId| variables.receivers(list).iter().any(|it| it.list == *member);
            let Some(position) = rule.lists.iter().position(receives) else { continue };
            let Some(row) = row_in(rule, rule.lists[position]) else { continue };
            let mut group = Group { rule: index, key: 0, is_last: true, previous: None };
            if rule.compares_rows {
                group.is_last = position + 1 == rule.lists.len();
                for &earlier in &rule.lists[..position] {
                    let entry = variables.list(earlier).entry(row).unwrap_or_default();
                    let number = entry.first().filter(|_| shape.lists[earlier].depth == 1);
                    group.previous = number.map(|&number| (group.key, number));
                    group.key = hash((group.key, entry));
                }
            }
            groups.push(group);
        }
        groups
    }

    pub fn is_free(&self, groups: &[Group], value: i128) -> bool {
        groups.iter().all(|group| self.run_around(*group, value).is_none())
    }

    /// How many words the groups have taken. Their hashes are far apart, so each is a run.
    pub fn count(&self, groups: &[Group]) -> usize {
        let runs_of = |group: &Group| {
            self.rules[group.rule].runs.range((group.key, i128::MIN)..=(group.key, i128::MAX))
        };
        groups.iter().flat_map(runs_of).count()
    }

    /// The first free value of the domain on the way from `start`.
    fn next_free(
        &mut self,
        groups: &[Group],
        start: i128,
        direction: Direction,
        domain: &Domain,
        variables: &Variables,
    ) -> Option<i128> {
        let mut value = domain.next(start, direction, variables)?;
        while let Some((group, run)) =
            groups.iter().find_map(|&it| Some((it, self.run_around(it, value)?)))
        {
            let edge = if direction == Direction::Up { run.high } else { run.low };
            value = domain.next(edge + direction.sign(), direction, variables)?;
            // The gap up to the next value, such as the next prime, joins the run. Otherwise each
            // later search would step through all the earlier values again.
            let gap = Interval { low: edge.min(value) + 1, high: edge.max(value) - 1 };
            if gap.low <= gap.high {
                self.rules[group.rule].mark(group.key, gap);
            }
        }
        Some(value)
    }

    /// A free value in `interval` that is close to `target`, and that `accepts` agrees to.
    pub fn nearest_free(
        &mut self,
        groups: &[Group],
        target: i128,
        interval: Interval,
        domain: &Domain,
        solver: &mut Solver,
        accepts: impl Fn(&mut Solver, i128) -> bool,
    ) -> Option<i128> {
        for direction in [Direction::Up, Direction::Down] {
            let mut start = target;
            for _ in 0..MAX_REFUSALS {
                let free = self.next_free(groups, start, direction, domain, &solver.variables);
                let Some(value) = free.filter(|&value| interval.contains(value)) else { break };
                if accepts(solver, value) {
                    return Some(value);
                }
                // The next row that starts in the same way would be refused this value too.
                for group in groups.iter().filter(|group| group.previous.is_some()) {
                    self.rules[group.rule].mark(group.key, Interval { low: value, high: value });
                }
                start = value + direction.sign();
            }
        }
        None
    }

    /// Records that a field has been given `value`.
    pub fn take(&mut self, groups: &[Group], value: i128) {
        for group in groups.iter().filter(|group| group.is_last) {
            let state = &mut self.rules[group.rule];
            state.mark(group.key, Interval { low: value, high: value });
            state.log.push((group.key, value));
        }
    }

    /// Records that a field has no free value, so that later rows do not start in the same way.
    pub fn exhaust(&mut self, groups: &[Group]) {
        for group in groups {
            if let Some((key, value)) = group.previous {
                self.rules[group.rule].mark(key, Interval { low: value, high: value });
            }
        }
    }

    pub fn checkpoint(&self) -> Vec<usize> {
        self.rules.iter().map(|state| state.log.len()).collect()
    }

    /// Gives back the values that have been taken since the checkpoint.
    pub fn roll_back(&mut self, checkpoint: &[usize]) {
        for (state, &length) in self.rules.iter_mut().zip(checkpoint) {
            while state.log.len() > length
                && let Some((key, value)) = state.log.pop()
            {
                state.unmark(key, value);
            }
        }
    }

    fn run_around(&self, group: Group, value: i128) -> Option<Interval> {
        self.rules[group.rule].last_run_up_to(group.key, value).filter(|run| run.high >= value)
    }
}

impl RuleState<'_> {
    /// The last run of a group that starts at or before `value`.
    fn last_run_up_to(&self, key: u64, value: i128) -> Option<Interval> {
        let (&(found_key, low), &high) = self.runs.range(..=(key, value)).next_back()?;
        (found_key == key).then_some(Interval { low, high })
    }

    fn mark(&mut self, key: u64, mut values: Interval) {
        while let Some(run) = self.last_run_up_to(key, values.high + 1)
            && run.high + 1 >= values.low
        {
            self.runs.remove(&(key, run.low));
            values = Interval { low: values.low.min(run.low), high: values.high.max(run.high) };
        }
        self.runs.insert((key, values.low), values.high);
    }

    fn unmark(&mut self, key: u64, value: i128) {
        let Some(run) = self.last_run_up_to(key, value).filter(|run| run.high >= value) else {
            return;
        };
        self.runs.remove(&(key, run.low));
        if run.low < value {
            self.runs.insert((key, run.low), value - 1);
        }
        if value < run.high {
            self.runs.insert((key, value + 1), run.high);
        }
    }
}

fn as_distinct(step: &Step) -> Option<&Distinct> {
    match &step.kind {
        StepKind::Rule(Rule::Distinct(rule)) => Some(rule),
        _ => None,
    }
}
