//! What each name of a program may stand for, wherever it is declared.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::header::Header;
use crate::link::Linked;
use crate::syntax::{
    Item, ItemKind, Leaf, STD_CRATES, STD_MACROS, Token, Tokens, calls, is_macro_body,
};

const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend From FromIterator Into IntoIterator Iterator Option Ord PartialEq \
    PartialOrd Result String ToOwned ToString TryFrom TryInto Vec";
/// The names that a glob from std may bring in, and that a library may well have used again.
const GLOBBED: &str = "Add AddAssign BTreeMap BTreeSet BinaryHeap BitAnd BitAndAssign BitOr \
    BitOrAssign BitXor BitXorAssign Borrow Bound BufRead BufReader BufWriter Cell Cursor Debug \
    Deref DerefMut Display Div DivAssign Entry Error FromStr Hash HashMap HashSet Hasher Index \
    IndexMut LinkedList Mul MulAssign Neg Not Ordering Product Range RangeBounds RangeInclusive \
    Read Rem RemAssign Reverse Shl ShlAssign Shr ShrAssign Stdin Stdout Sub SubAssign Sum \
    VecDeque Wrapping Write";

#[derive(Default)]
pub struct Index<'a> {
    /// Structs, enums and unions.
    pub types: HashSet<&'a str>,
    /// The arguments of macros that declare a `struct $name` or a `trait $name`.
    pub generated_types: HashSet<&'a str>,
    /// The names given by `type`, and the arguments of macros that declare a `type $name`.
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
    /// The crates outside the bundle: std's, and those that the judge provides.
    pub outside: HashSet<&'a str>,
    /// Names that mean something from outside in at least one module.
    pub foreign: HashSet<&'a str>,
    pub solution_words: HashSet<&'a str>,
    /// What the solution declares that may be a type with methods from a library's macro.
    solution_types: HashSet<&'a str>,
}

impl<'a> Index<'a> {
    pub fn of(linked: &'a Linked) -> Self {
        let mut index = Self::default();
        index.outside.extend(linked.provided.iter().map(String::as_str).chain(STD_CRATES));
        index.foreign.extend(PRELUDE.split(' ').chain(index.outside.iter().copied()));
        let mut renames = Vec::new();
        for library in &linked.libraries {
            index.add_declarations(&library.module, false);
            for leaf in leaves(&library.module) {
                match (leaf.binding, index.outside.contains(leaf.head())) {
                    (None, true) => index.foreign.extend(GLOBBED.split(' ')),
                    (Some(binding), true) => _ = index.foreign.insert(binding),
                    (Some(binding), _) if binding != leaf.target() && binding != "_" => {
                        renames.push((binding, leaf.target()));
                    }
                    _ => {}
                }
            }
        }
        for (binding, target) in renames {
            index.renames.insert(binding);
            if let Some(rules) = index.macros.get(target).cloned() {
                index.macros.entry(binding).or_default().extend(rules);
            }
        }
        let (types, aliases) =
            (index.makers(&["struct", "enum", "union", "trait"]), index.makers(&["type"]));
        for (name, input) in linked.libraries.iter().flat_map(|library| calls(&library.module)) {
            if types.contains(name) {
                index.generated_types.extend(input.words());
            }
            if aliases.contains(name) {
                index.aliases.extend(input.words());
            }
        }
        index.add_solution(&linked.solution);
        index
    }

    /// No library can name what the solution declares, so that is kept apart.
    fn add_solution(&mut self, code: &'a [Token]) {
        let mut solution = Self::default();
        solution.add_declarations(code, false);
        self.bounds.extend(solution.bounds);
        self.solution_words.extend(code.words());
        let renames = leaves(code).into_iter().filter(|leaf| leaf.binding != Some(leaf.target()));
        let inputs = calls(code).into_iter().filter(|(name, _)| !STD_MACROS.contains(name));
        let types = &mut self.solution_types;
        types.extend(solution.types.into_iter().chain(solution.aliases));
        types.extend(renames.filter_map(|leaf| leaf.binding));
        types.extend(inputs.flat_map(|(_, input)| input.words()));
        for name in solution.macros.into_keys() {
            self.macros.entry(name).or_default();
        }
    }

    /// The macros that write one of the `keywords` before a `$name`, or call one that does.
    fn makers(&self, keywords: &[&str]) -> HashSet<&'a str> {
        let mut makers = HashSet::new();
        loop {
            let qualifies = |expansion: &&[Token]| {
                let mut found = calls(expansion).iter().any(|(name, _)| makers.contains(name));
                expansion.each_list(&mut |list| {
                    let declares = |at| keywords.contains(&list.before(at, 1)) && list[at].is("$");
                    found |= (0..list.len()).any(declares);
                });
                found
            };
            let found = self.macros.iter().filter(|(_, rules)| rules.iter().any(qualifies));
            let found: HashSet<_> = found.map(|(name, _)| *name).collect();
            if found == makers {
                return makers;
            }
            makers = found;
        }
    }

    pub fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains(name) || self.renames.contains(name)
    }

    pub fn may_be_own_type(&self, name: &str) -> bool {
        let sets = [&self.types, &self.generated_types, &self.solution_types];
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

fn leaves(code: &[Token]) -> Vec<Leaf<'_>> {
    let mut leaves = Vec::new();
    code.each_list(&mut |list| leaves.extend(Leaf::among(list)));
    leaves
}
