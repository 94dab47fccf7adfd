//! The usual worst cases of a shape: its largest inputs, in the patterns that tend to make a
//! solution slow or make it overflow.

use super::generator::Generator;
use super::summary::InputSummary;
use crate::ast::{Graph, Shape, Step, StepKind, Usage};
use crate::error::{Error, Place};
use crate::expression::Expression;
use crate::graph::{GraphStyle, Labels, TreeKind};
use crate::recipe::{
    Amount, Base, Cookbook, Palette, Part, PartKind, Pattern, Point, Progression, Recipe, Role,
    Values, has_rows_that_share_a_sum,
};
use crate::variables::Slot;

impl Generator<'_> {
    /// A cookbook whose plain recipe has one test. It is quick to get, as no input is made for it.
    pub fn cookbook(&self) -> Cookbook<'_> {
        let parts = &self.parts;
        let mut plain = Recipe::uniform(parts);
        for (part, pattern) in parts.all.iter().zip(&mut plain.patterns) {
            if is_lone_upper_bound(part) {
                *pattern = Pattern::Values(Values::all(Base::Highest));
            }
        }
        plain.set_count(parts, parts.test_count, Amount::Exactly(1));
        let has_shared_sum = has_rows_that_share_a_sum(self.shape);
        Cookbook { parts, plain, has_shared_sum, constants: Vec::new() }
    }

    /// A cookbook whose plain recipe has as many tests of the largest size as the sums allow.
    /// Fails if such a test cannot be made.
    pub fn cookbook_for_worst_cases(&self) -> Result<Cookbook<'_>, Error> {
        let mut cookbook = self.cookbook();
        if self.shape.has_tests() {
            let tests = self.make_capped(&cookbook.plain, i128::MAX)?.summary.max_tests;
            let tests = if tests == i128::MAX { Amount::All } else { Amount::Exactly(tests) };
            cookbook.plain.set_count(&self.parts, self.parts.test_count, tests);
        }
        Ok(cookbook)
    }

    /// The name and the recipe of each usual worst case, starting with those that are most likely
    /// to fail. Some may give the same input.
    pub fn usual_recipes(&self, cookbook: &Cookbook) -> Result<Vec<(String, Recipe)>, Error> {
        let mut one_test = cookbook.plain.clone();
        one_test.set_count(&self.parts, self.parts.test_count, Amount::Exactly(1));
        let largest = self.make_capped(&one_test, i128::MAX)?.summary;
        let mut planner = Planner { shape: self.shape, cookbook, largest, recipes: Vec::new() };

        planner.add("random", |_| {});
        planner.add_ways_to_share();
        planner.add_value_patterns();
        for step in self.shape.all_steps() {
            match &step.kind {
                StepKind::Graph(graph) => planner.add_graphs(step.place, graph),
                StepKind::Either(_) => planner.add_single_branches(step.place),
                _ => {}
            }
        }
        planner.add_size_ratios(&self.smallest);
        if self.shape.has_tests() && one_test != cookbook.plain {
            planner.recipes.push(("one huge test".into(), one_test));
        }
        Ok(planner.recipes)
    }
}

struct Planner<'a> {
    shape: &'a Shape,
    cookbook: &'a Cookbook<'a>,
    /// An input with one test, in which each size in turn was made as large as possible.
    largest: InputSummary,
    recipes: Vec<(String, Recipe)>,
}

impl Planner<'_> {
    /// Adds a variation of the plain recipe.
    fn add(&mut self, name: &str, change: impl FnOnce(&mut Recipe)) {
        let mut recipe = self.cookbook.plain.clone();
        change(&mut recipe);
        if self.recipes.iter().all(|(_, earlier)| *earlier != recipe) {
            self.recipes.push((name.into(), recipe));
        }
    }

    /// Adds a recipe in which every part has the values that `choose` gives it, if any.
    fn add_for_all(&mut self, name: &str, choose: impl Fn(&Part) -> Option<Values>) {
        let parts = self.cookbook.parts;
        self.add(name, |recipe| {
            for (part, pattern) in parts.all.iter().zip(&mut recipe.patterns) {
                if let Some(values) = choose(part).filter(|_| !is_lone_upper_bound(part)) {
                    *pattern = Pattern::Values(values);
                }
            }
        });
    }

    fn add_ways_to_share(&mut self) {
        let parts = self.cookbook.parts;
        let name = if self.shape.has_tests() { "many small tests" } else { "many small parts" };
        self.add(name, |recipe| recipe.set_count(parts, parts.test_count, Amount::All));
        if self.cookbook.has_shared_sum && (self.shape.has_tests() || parts.test_count.is_none()) {
            self.add("one long row", |recipe| recipe.is_greedy = true);
        }
    }

    fn add_value_patterns(&mut self) {
        let is_number =
            |part: &Part| matches!(part.kind, PartKind::Numbers { .. } | PartKind::Alternatives(_));
        let is_word = |part: &Part| matches!(part.kind, PartKind::Letters(_));
        let parts = &self.cookbook.parts.all;
        let has_numbers = parts.iter().any(is_number);
        let has_words = parts.iter().any(is_word);
        let highest = Values::all(Base::Highest);
        let lowest = Values::all(Base::Lowest);
        let mut add = |name, for_lone_numbers, for_numbers, for_words| {
            self.add_for_all(name, |part| match part.depth {
                _ if is_word(part) => Some(for_words),
                0 => is_number(part).then_some(for_lone_numbers),
                _ => is_number(part).then_some(for_numbers),
            });
        };

        add("all highest", highest, highest, highest);
        if has_numbers {
            add("all lowest", lowest, lowest, lowest);
        }
        if has_words {
            add("one letter", highest, Values::RANDOM, lowest);
        }
        if has_numbers {
            let ascending = Values::new(Palette::Any, Progression::Ascending);
            let descending = Values::new(Palette::Any, Progression::Descending);
            // The middle of a range is avoided because it is often zero.
            let equal = Values::all(Base::Twelfths(8));
            add("ascending", highest, ascending, ascending);
            add("descending", highest, descending, descending);
            add("all equal", highest, equal, equal);
        }
        if has_words {
            let two_letters = Values::new(Palette::Lowest(Amount::Exactly(2)), Progression::InTurn);
            add("short period", highest, Values::RANDOM, two_letters);
        }
        self.add_dependent_ranges();
    }

    /// Adds the patterns for numbers whose ranges depend on other numbers.
    fn add_dependent_ranges(&mut self) {
        let is_lower_bound = |part: &Part| {
            matches!(part.kind, PartKind::Numbers { usage: Usage { is_lower_bound: true, .. }, .. })
        };
        if self.cookbook.parts.all.iter().any(is_lower_bound) {
            // Each query such as `l in 1..=n, r in l..=n` covers as much as it can.
            self.add_for_all("widest ranges", |part| {
                let end = if is_lower_bound(part) { Base::Lowest } else { Base::Highest };
                (part.role() == Role::Values).then(|| Values::all(end))
            });
        }
        // Such a number may be the width of a window.
        self.add_for_all("halfway", |part| {
            let is_dependent = matches!(part.kind, PartKind::Numbers { bounds: None, .. });
            (is_dependent && part.depth == 0).then(|| Values::all(Base::Twelfths(6)))
        });
    }

    fn add_graphs(&mut self, place: Place, graph: &Graph) {
        let parts = self.cookbook.parts;
        let Some(id) = parts.find(place, Role::Graph) else { return };
        let vertex_count = graph.vertex_count.evaluate(&self.largest.variables).unwrap_or(0);
        let edge_count = graph.edge_count.evaluate(&self.largest.variables).unwrap_or(0);
        let use_few_edges = |recipe: &mut Recipe| {
            recipe.set_count(
                parts,
                graph.edge_count.as_variable(),
                Amount::Exactly(vertex_count - 1),
            );
        };
        for (name, tree, labels) in [
            ("path", TreeKind::Path, Labels::RootFirst),
            ("star", TreeKind::Star, Labels::Shuffled),
            ("caterpillar", TreeKind::Caterpillar, Labels::Shuffled),
        ] {
            self.add(name, |recipe| {
                recipe.patterns[id] =
                    Pattern::Graph(GraphStyle { tree, labels, ..GraphStyle::RANDOM });
                use_few_edges(recipe);
            });
        }
        if !graph.rules.is_forest() {
            // `n` vertices have almost `n * n` ordered pairs, and an edge takes one or two of them.
            let pairs_per_edge = if graph.rules.allows_both_directions() { 1 } else { 2 };
            let few_vertices = Amount::Exactly((edge_count.max(0) * pairs_per_edge).isqrt() + 2);
            self.add("dense", |recipe| {
                recipe.set_count(parts, graph.vertex_count.as_variable(), few_vertices);
            });
            self.add("sparse", use_few_edges);
        }
    }

    fn add_single_branches(&mut self, either: Place) {
        let parts = self.cookbook.parts;
        let Some(id) = parts.find(either, Role::Choice) else { return };
        for (index, name) in parts.all[id].symbols().unwrap_or_default().iter().enumerate() {
            let pattern = Pattern::Values(Values::all(Point::symbol(index)));
            self.add(&format!("only {name}"), |recipe| recipe.patterns[id] = pattern);
        }
    }

    /// Under a limit such as `n * m <= 1e6`, the largest input gives everything to `n`, because `n`
    /// is chosen first. These cases make `n` smaller, so that `m` gets large too.
    fn add_size_ratios(&mut self, smallest: &InputSummary) {
        let parts = self.cookbook.parts;
        let Some(second) = self.largest.reduced_size else { return };
        let Some(first) = earlier_variable_in_same_limit(self.shape, second) else { return };
        let first_value = self.largest.variables[first];
        let second_value = self.largest.variables[second].max(1);
        let balanced = first_value.saturating_mul(second_value).max(0).isqrt();
        for value in [balanced, first_value / 2, smallest.variables[first]] {
            self.add(&format!("{} = {value}", self.shape.names[first]), |recipe| {
                recipe.set_count(parts, Some(first), Amount::Exactly(value));
            });
        }
    }
}

/// Such a number stays at its highest. A low one would leave the later values no room.
fn is_lone_upper_bound(part: &Part) -> bool {
    part.depth == 0 && matches!(part.kind, PartKind::Numbers { usage, .. } if usage.is_upper_bound)
}

/// Finds a variable that is defined before `slot`, and shares a range, a constraint or a sum with it.
fn earlier_variable_in_same_limit(shape: &Shape, slot: Slot) -> Option<Slot> {
    let mut limits: Vec<_> =
        shape.sums.iter().map(|sum| &sum.term).filter(|term| term.mentions(slot)).collect();
    for scalar in
        shape.all_steps().into_iter().filter_map(Step::scalar).filter(|it| it.slot == slot)
    {
        limits.extend(scalar.constraints.iter().map(|constraint| &constraint.condition));
        limits.push(&scalar.domain.hull.high);
    }
    limits.into_iter().flat_map(Expression::slots).find(|&other| other < slot)
}
