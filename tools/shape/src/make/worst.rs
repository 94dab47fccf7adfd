//! The largest inputs of a shape, in the patterns that make solutions slow or overflow.

use super::chooser::{Chooser, Position, Purpose};
use super::{Generator, Made};
use crate::error::{Error, Place};
use crate::expression::{Expression, Slot};
use crate::grammar::{Kind, Scalar, Span, Step};
use crate::graph::Outline;
use fastrand::Rng;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pattern {
    Random,
    Lowest,
    Highest,
    Ascending,
    Descending,
    Equal,
    /// Each range of a query is as long as it can be.
    Widest,
    /// A lone number, such as the width of a window, is in the middle of its range.
    Halfway,
    OneLetter,
    Periodic,
}

#[derive(Clone)]
struct Worst {
    rng: Rng,
    pattern: Pattern,
    outline: Outline,
    tests: i128,
    /// The only branch that this `either` takes.
    branch: Option<(Place, usize)>,
    /// A size that is not to be as large as it can.
    cap: Option<(Slot, i128)>,
    /// A count of parts that is to be one, or as near as it can.
    fewest: Option<Slot>,
}

impl Generator<'_> {
    /// Hands over each worst case with its name, likeliest to fail first. They are the same every time.
    pub fn worst_cases<E: From<Error>>(
        &self,
        mut take: impl FnMut(&str, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let (rng, pattern, outline) = (Rng::with_seed(1), Pattern::Random, Outline::Random);
        let one = Worst { rng, pattern, outline, tests: 1, branch: None, cap: None, fewest: None };
        let huge = self.make(&mut one.clone(), 0)?;
        let fewest = self.count_that_shares_a_sum();
        let plain = Worst { rng: Rng::with_seed(2), tests: huge.room, fewest, ..one.clone() };
        let mut plans = vec![("random".into(), plain.clone())];
        if self.shape.has_tests() {
            plans.push(("many small tests".into(), Worst { tests: i128::MAX, ..plain.clone() }));
        }
        plans.extend(fewest.map(|_| ("many small parts".into(), one.clone())));
        plans.extend(self.patterns(&plain));
        plans.extend(self.structures(&plain, &huge));
        plans.extend(self.proportions(&plain, &huge));
        plans.extend(self.shape.has_tests().then(|| ("one huge test".into(), one)));

        let (hasher, mut seen) = (RandomState::new(), HashSet::new());
        for (name, mut plan) in plans {
            let text = self.make(&mut plan, 0)?.text;
            if seen.insert(hasher.hash_one(&text)) {
                take(&name, &text)?;
            }
        }
        Ok(())
    }

    /// The `t` of a `repeat t` whose parts have sizes under a `sum`. As with `tests`, the parts are
    /// largest when they are fewest.
    fn count_that_shares_a_sum(&self) -> Option<Slot> {
        let is_summed = |it: &Scalar| {
            it.uses.is_size && self.shape.sums.iter().any(|sum| sum.trigger == it.slot)
        };
        self.shape.body.iter().find_map(|step| match &step.kind {
            Kind::Repeat { count: Expression::Name(slot), body } if !self.shape.has_tests() => {
                body.iter().filter_map(Step::scalar).any(is_summed).then_some(*slot)
            }
            _ => None,
        })
    }

    fn patterns(&self, plain: &Worst) -> Vec<(String, Worst)> {
        let steps = self.shape.steps();
        let values: Vec<_> =
            steps.iter().filter_map(|step| step.scalar()).filter(|it| !it.uses.is_size).collect();
        let has_numbers =
            !values.is_empty() || steps.iter().any(|step| matches!(step.kind, Kind::List(_)));
        let has_words = steps.iter().any(|step| matches!(step.kind, Kind::Word { .. }));
        let has_ranges = values.iter().any(|it| it.uses.is_lower_bound);
        let has_parts = values.iter().any(|it| !it.range.high.slots().is_empty());
        let patterns = [
            ("all highest", Pattern::Highest, has_numbers || has_words),
            ("all lowest", Pattern::Lowest, has_numbers),
            ("one letter", Pattern::OneLetter, has_words),
            ("ascending", Pattern::Ascending, has_numbers),
            ("descending", Pattern::Descending, has_numbers),
            ("all equal", Pattern::Equal, has_numbers),
            ("widest ranges", Pattern::Widest, has_ranges),
            ("halfway", Pattern::Halfway, has_parts),
            ("short period", Pattern::Periodic, has_words),
        ];
        let apt = patterns.into_iter().filter(|&(.., is_apt)| is_apt);
        apt.map(|(name, pattern, _)| (name.into(), Worst { pattern, ..plain.clone() })).collect()
    }

    /// For each graph and each `either`.
    fn structures(&self, plain: &Worst, huge: &Made) -> Vec<(String, Worst)> {
        let mut plans = Vec::new();
        for step in self.shape.steps() {
            match &step.kind {
                Kind::Graph(graph) => {
                    let count = |size: &Expression| size.value(&huge.values).unwrap_or(0);
                    let cap = |size: &Expression, most| {
                        if let Expression::Name(slot) = size { Some((*slot, most)) } else { None }
                    };
                    let sparse = cap(&graph.edges, count(&graph.vertices) - 1);
                    let outlines = [
                        ("path", Outline::PathFromFirst),
                        ("star", Outline::Star),
                        ("caterpillar", Outline::Caterpillar),
                    ];
                    plans.extend(outlines.map(|(name, outline)| {
                        (name.into(), Worst { outline, cap: sparse, ..plain.clone() })
                    }));
                    if !graph.rules.is_forest() {
                        let pairs = count(&graph.edges).max(0)
                            * if graph.rules.has_both_ways() { 1 } else { 2 };
                        let dense = cap(&graph.vertices, pairs.isqrt() + 2);
                        plans.push(("dense".into(), Worst { cap: dense, ..plain.clone() }));
                        plans.push(("sparse".into(), Worst { cap: sparse, ..plain.clone() }));
                    }
                }
                Kind::Either(branches) => {
                    plans.extend(branches.iter().enumerate().map(|(chosen, branch)| {
                        let name = format!("only line {}", branch[0].place.line);
                        (name, Worst { branch: Some((step.place, chosen)), ..plain.clone() })
                    }));
                }
                _ => {}
            }
        }
        plans
    }

    /// Under a limit such as `n * m <= 1e6`, the first size has taken all. These share it out.
    fn proportions(&self, plain: &Worst, huge: &Made) -> Vec<(String, Worst)> {
        let Some(starved) = huge.lowered else { return Vec::new() };
        let steps = self.shape.steps();
        let scalars = steps.iter().filter_map(|step| step.scalar()).filter(|it| it.slot == starved);
        let limits = scalars
            .flat_map(|it| &it.conditions)
            .chain(self.shape.sums.iter().map(|sum| &sum.term));
        let mut rivals = limits.filter(|limit| limit.mentions(starved)).flat_map(Expression::slots);
        let Some(greedy) = rivals.find(|&slot| slot < starved) else { return Vec::new() };
        let (most, left) = (huge.values[greedy], huge.values[starved].max(1));
        let name = &self.shape.names[greedy];
        let caps = [most.saturating_mul(left).max(0).isqrt(), most / 2, self.floor.values[greedy]];
        caps.map(|cap| {
            (format!("{name} = {cap}"), Worst { cap: Some((greedy, cap)), ..plain.clone() })
        })
        .into()
    }
}

impl Chooser for Worst {
    fn tests(&mut self, _: Span, room: i128) -> i128 {
        self.tests.min(room)
    }

    fn size(&mut self, slot: Slot, span: Span) -> i128 {
        if self.fewest == Some(slot) {
            return 1;
        }
        self.cap.filter(|&(capped, _)| capped == slot).map_or(span.high, |(_, most)| most)
    }

    fn value(&mut self, span: Span, purpose: Purpose, Position { index, count }: Position) -> i128 {
        let (is_alone, is_letter) = (count == 1, matches!(purpose, Purpose::Letter));
        let (width, steps) = (span.high - span.low, (count - 1).max(1));
        let along = width / steps * index + width % steps * index / steps;
        match (self.pattern, purpose) {
            (_, Purpose::Scalar(uses)) if is_alone && uses.is_upper_bound => span.high,
            (Pattern::Halfway, Purpose::Scalar(_)) if is_alone => span.low + width / 2,
            (Pattern::Widest, Purpose::Scalar(uses)) if uses.is_lower_bound => span.low,
            (Pattern::Lowest, _) | (Pattern::OneLetter, Purpose::Letter) => span.low,
            (Pattern::Highest | Pattern::Widest, _) => span.high,
            (Pattern::Periodic, Purpose::Letter) => span.low + index % 2,
            (Pattern::Random | Pattern::Halfway, _) => span.any(&mut self.rng),
            _ if is_alone && !is_letter => span.high,
            (Pattern::Ascending, _) => span.low + along,
            (Pattern::Descending, _) => span.high - along,
            // Not the middle, which is often zero.
            (Pattern::Equal, _) => span.high - width / 3,
            (Pattern::OneLetter | Pattern::Periodic, _) => span.any(&mut self.rng),
        }
    }

    fn branch(&mut self, either: Place, count: usize) -> usize {
        let only = self.branch.filter(|&(place, _)| place == either);
        only.map_or_else(|| self.rng.usize(..count), |(_, chosen)| chosen)
    }

    fn outline(&mut self) -> Outline {
        self.outline
    }
}
