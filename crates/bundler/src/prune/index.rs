//! What each name of a program may stand for, wherever it is declared.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::header::Header;
use crate::link::Linked;
use crate::syntax::{Item, ItemKind, Leaf, Token, Tokens, is_macro_body, is_macro_input};

pub const STD_CRATES: [&str; 3] = ["std", "core", "alloc"];
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend From FromIterator Into IntoIterator Iterator Option Ord PartialEq \
    PartialOrd Result String ToOwned ToString TryFrom TryInto Vec";

#[derive(Default)]
pub struct Index<'a> {
    /// Structs, enums and unions.
    pub types: HashSet<&'a str>,
    /// The arguments of macros that declare a `struct $name`.
    pub generated_types: HashSet<&'a str>,
    /// The names given by `type`.
    pub aliases: HashSet<&'a str>,
    /// The names given by `use … as`.
    renames: HashSet<&'a str>,
    pub modules: HashSet<&'a str>,
    /// The bodies of the traits of each name.
    pub traits: HashMap<&'a str, Vec<&'a [Token]>>,
    /// The traits that decide whether some other trait or impl applies.
    pub bounds: HashSet<&'a str>,
    /// What the macros of each name expand to, rule by rule.
    pub macros: HashMap<&'a str, Vec<&'a [Token]>>,
    /// Names that mean something of std's in at least one module.
    pub foreign: HashSet<&'a str>,
    pub solution_words: HashSet<&'a str>,
    solution_aliases: HashSet<&'a str>,
}

impl<'a> Index<'a> {
    pub fn of(linked: &'a Linked) -> Self {
        let mut index = Self::default();
        index.foreign.extend(PRELUDE.split(' ').chain(STD_CRATES));
        let (mut renames, mut calls) = (Vec::new(), Vec::new());
        for library in &linked.libraries {
            index.add_declarations(&library.module, false);
            library.module.each_list(&mut |list| {
                for leaf in Leaf::among(list) {
                    let Some(binding) = leaf.binding else { continue };
                    if STD_CRATES.contains(&leaf.head()) {
                        index.foreign.insert(binding);
                    } else if binding != leaf.target() && binding != "_" {
                        renames.push((binding, leaf.target()));
                    }
                }
                let inputs = (0..list.len()).filter(|&at| is_macro_input(list, at));
                calls.extend(inputs.map(|at| (list.before(at, 2), &list[at].inner)));
            });
        }
        // No library can name what the solution declares, so that is kept apart.
        let mut solution = Self::default();
        solution.add_declarations(&linked.solution, false);
        index.bounds.extend(solution.bounds);
        index.solution_words.extend(linked.solution.words());
        index.solution_aliases = solution.aliases;
        linked.solution.each_list(&mut |list| {
            let renames = Leaf::among(list).into_iter().filter(|l| l.binding != Some(l.target()));
            index.solution_aliases.extend(renames.filter_map(|leaf| leaf.binding));
        });
        for name in solution.macros.into_keys() {
            index.macros.entry(name).or_default();
        }
        for (binding, target) in renames {
            index.renames.insert(binding);
            if let Some(rules) = index.macros.get(target).cloned() {
                index.macros.entry(binding).or_default().extend(rules);
            }
        }
        let makers = index.macros.iter().filter(|(_, rules)| rules.iter().any(|r| makes_type(r)));
        let makers: HashSet<_> = makers.map(|(name, _)| *name).collect();
        for (_, input) in calls.into_iter().filter(|(name, _)| makers.contains(name)) {
            index.generated_types.extend(input.words());
        }
        index
    }

    pub fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains(name) || self.renames.contains(name)
    }

    pub fn may_be_own_type(&self, name: &str) -> bool {
        let sets = [&self.types, &self.generated_types, &self.solution_aliases];
        self.is_alias(name) || sets.iter().any(|set| set.contains(name))
    }

    pub fn is_own_module(&self, name: &str) -> bool {
        self.modules.contains(name) && !self.may_be_own_type(name)
    }

    /// Among `members`, a `type` is an associated type, which no bare name stands for.
    fn add_declarations(&mut self, list: &'a [Token], are_members: bool) {
        let mut opens_members = false;
        for (at, token) in list.iter().enumerate() {
            match (token.text.as_str(), list.get(at + 1).and_then(Token::word)) {
                ("struct" | "enum" | "union", Some(name)) => _ = self.types.insert(name),
                ("type", Some(name)) if !are_members => _ = self.aliases.insert(name),
                ("mod", Some(name)) => _ = self.modules.insert(name),
                ("trait" | "impl", _) if starts_item(list, at) => {
                    opens_members = true;
                    self.add_trait_or_impl(list, at);
                }
                _ if is_macro_body(list, at) => {
                    let name = list[at - 1].word().unwrap_or_default();
                    self.macros.entry(name).or_default().extend(expansions(&token.inner));
                }
                _ => {}
            }
            self.add_declarations(&token.inner, token.is("{") && mem::take(&mut opens_members));
        }
    }

    fn add_trait_or_impl(&mut self, list: &'a [Token], at: usize) {
        let Some(item) = Item::parse(list, at) else { return };
        let head = &item.rest[..item.rest.len() - 1];
        if item.kind == ItemKind::Trait {
            self.traits.entry(item.name().unwrap_or_default()).or_default().push(item.body());
            self.bounds.extend(head.words().into_iter().skip(1));
        } else {
            let (bounds, own) = match Header::of(&item) {
                Some(h) => ([h.generics.words(), h.where_clause.words()].concat(), h.trait_name()),
                None => (head.words(), None),
            };
            self.bounds.extend(bounds.into_iter().filter(|&bound| Some(bound) != own));
        }
    }
}

/// Tells the item `impl Trait for …` from the type `impl Trait`.
fn starts_item(list: &[Token], at: usize) -> bool {
    list[at].is("trait") || matches!(list.before(at, 1), "" | ";" | "{" | "[" | "unsafe" | "*")
}

/// The right-hand sides of the `rules` of a macro.
pub fn expansions(rules: &[Token]) -> impl Iterator<Item = &[Token]> {
    rules.windows(2).filter(|pair| pair[0].is("=>")).map(|pair| &pair[1].inner[..])
}

fn makes_type(expansion: &[Token]) -> bool {
    let mut found = false;
    expansion.each_list(&mut |list| {
        let declares = |keyword: &Token| matches!(&*keyword.text, "struct" | "enum" | "union");
        found |= list.windows(2).any(|pair| declares(&pair[0]) && pair[1].is("$"));
    });
    found
}
