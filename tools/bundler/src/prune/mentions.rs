//! What the code of one item needs.

use std::collections::BTreeSet;

use super::cuts::Cuts;
use super::graph::{Graph, Id, MAX_DEPTH};
use super::names::{Found, Space, Spaces};
use crate::conditions::Conditions;
use crate::syntax::{
    Attribute, Item, ItemKind, Kind, Leaf, STD_MACROS, Serial, Token, Tokens, expand,
    is_macro_body, is_macro_input, path_at, words_of,
};

#[derive(Default)]
pub struct Mentions {
    /// What its paths lead to, and through.
    pub items: BTreeSet<Id>,
    /// The names of methods and other members, and whose they may be.
    pub members: BTreeSet<(String, Owner)>,
    /// The modules whose traits are in its scope.
    pub scopes: BTreeSet<Id>,
    /// The keys of the items in macros that it calls, which must stay as they are.
    pub pinned: BTreeSet<Serial>,
    /// The first of its tokens that cannot be bundled.
    pub refused: Option<Token>,
    /// Whether some of it is compiled only if the judge's conditions say so.
    pub has_conditions: bool,
    /// Whether some of it is checked, but never compiled to run.
    pub has_skipped_code: bool,
}

/// Whose a member may be. Most often only types would tell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    /// Each mention counts as this too.
    Anyone,
    AnyType,
    TypeInLibrary(Id),
    Type(Id),
}

struct Scanner<'a, 'b> {
    graph: &'b Graph<'a>,
    cuts: &'b Cuts,
    site: Id,
    /// The macros whose rules have been read whole.
    read: BTreeSet<Id>,
    /// What the `use` items inside it bind, or `None` for a glob, and where they lead.
    locals: Vec<(Option<String>, Vec<Id>)>,
    /// The macros that are defined inside it. Their rules are read where they stand.
    local_macros: Vec<String>,
    /// Of macros, and of brackets.
    depth: usize,
    nesting: usize,
    mentions: Mentions,
}

impl Mentions {
    pub fn of(graph: &Graph, cuts: &Cuts, site: Id) -> Self {
        let (node, (read, locals, local_macros, mentions)) =
            (&graph.nodes[site], Default::default());
        let mut scanner = Scanner {
            graph,
            cuts,
            site,
            read,
            locals,
            local_macros,
            depth: 0,
            nesting: 0,
            mentions,
        };
        let code = node.own_code();
        match node.item.kind {
            ItemKind::Module | ItemKind::MacroRules | ItemKind::ExternCrate | ItemKind::Use => {
                scanner.mentions.items.extend(graph.resolve_import(site).steps);
                scanner.note_refusals(code);
            }
            _ if node.is_expanded() => {
                let path = path_at(node.item.rest, 0);
                let found = graph.resolve(site, &path, Spaces::of(Space::Macro));
                scanner.mentions.items.extend(found.steps.iter().chain(&node.written_by));
            }
            _ => {
                scanner.mentions.scopes.insert(node.module);
                let length = Attribute::outer(code).map(|attribute| attribute.tokens.len()).sum();
                scanner.list(&code[..length]);
                // Its own `cfg` is the graph's affair.
                scanner.mentions.has_conditions = false;
                scanner.list(&code[length..]);
            }
        }
        scanner.mentions
    }
}

impl Scanner<'_, '_> {
    fn list(&mut self, list: &[Token]) {
        for leaf in Leaf::among(list) {
            let found = self.path(&leaf.path, Spaces::ALL);
            if leaf.binding.is_none() {
                self.mentions.scopes.extend(&found.targets);
            }
            self.locals.push((leaf.binding.map(Into::into), found.targets));
        }
        let bodies = (0..list.len()).filter(|&at| is_macro_body(list, at));
        self.local_macros.extend(bodies.map(|at| list.before(at, 1).to_owned()));
        let mut at = 0;
        while let Some(token) = list.get(at) {
            self.note_refusals(&list[at..=at]);
            self.pin(token);
            match Attribute::parse(&list[at..]).as_ref().and_then(Conditions::of_attribute) {
                Some(None) => self.mentions.has_conditions = true,
                Some(Some(false)) => {
                    at += Item::parse(list, at).map_or(1, |item| item.tokens.len());
                    continue;
                }
                _ => {}
            }
            if token.kind == Kind::Word {
                at += self.word(list, at);
                continue;
            }
            if token.kind == Kind::Literal {
                for name in format_arguments(&token.text) {
                    self.path(&[name], Spaces::of(Space::Value));
                }
            }
            self.nesting += 1;
            self.list(&token.inner);
            self.nesting -= 1;
            at += 1;
        }
    }

    /// Reads the path that starts at `at`, and gives the number of tokens that are done with.
    fn word(&mut self, list: &[Token], at: usize) -> usize {
        let path = path_at(list, at);
        let end = at + 2 * path.len() - 1;
        self.note_refusals(&list[at..end]);
        let (previous, next) = (list.before(at, 1), list.text(end));
        // In `pair.0. len()`, the last dot is part of a literal.
        let is_after_dot = previous.ends_with('.') && (previous, list.before(at, 2)) != (".", ".");
        match previous {
            // An impl that the graph lacks stays whole, so its trait must too.
            "fn" if self.nesting > 0 => {
                self.member(path[0], &[]);
                return 1;
            }
            "$" | "fn" => return 1,
            _ if is_after_dot && matches!(next, "(" | "::" | "$") => {
                self.member(path[0], &[Owner::AnyType]);
            }
            "." if is_after_dot => {}
            // A field or a variable is being declared.
            _ if next == ":" && path.len() == 1 && path[0].starts_with(char::is_lowercase) => {}
            _ if end + 1 < list.len() && is_macro_input(list, end + 1) => {
                self.note_refusals(&list[end..=end]);
                self.call(&path, &list[end + 1].inner);
                return end + 2 - at;
            }
            _ => {
                let Found { targets, length, .. } = self.path(&path, Spaces::CODE);
                let is_plain = |&id: &Id| self.graph.nodes[id].is(ItemKind::Type);
                let owners =
                    if previous != "::" && path[0] != "Self" && targets.iter().all(is_plain) {
                        targets.into_iter().map(Owner::Type).collect()
                    } else {
                        vec![Owner::AnyType]
                    };
                // In `<T>::new` and `$type::new`, even the first names a member.
                for name in &path[if previous == "::" { 0 } else { length }..] {
                    self.member(name, &owners);
                }
            }
        }
        end - at
    }

    fn path(&mut self, path: &[&str], spaces: Spaces) -> Found {
        let mut found = self.graph.resolve(self.site, path, spaces);
        for (binding, targets) in &self.locals {
            let skipped = match binding {
                Some(name) if Some(&&**name) == path.first() => 1,
                Some(_) => continue,
                None => 0,
            };
            let local = self.graph.resolve_in(targets, self.site, &path[skipped..], spaces);
            found.steps.extend(local.steps);
            found.targets.extend(local.targets);
        }
        self.mentions.items.extend(&found.steps);
        found
    }

    fn call(&mut self, path: &[&str], input: &[Token]) {
        let name = path[path.len() - 1];
        let (graph, mut macros) = (self.graph, self.path(path, Spaces::of(Space::Macro)).targets);
        macros.retain(|&id| graph.nodes[id].is(ItemKind::MacroRules));
        if self.local_macros.iter().any(|local| local == name) {
            self.loosely(input);
        }
        if macros.is_empty() {
            let is_open = name == "cfg" && !matches!(input.words()[..], ["all" | "any"]);
            self.mentions.has_conditions |= is_open;
            self.mentions.has_skipped_code |= name == "cfg" || name.starts_with("debug_assert");
            if name.starts_with("write") {
                self.member("write_fmt", &[Owner::AnyType]);
            }
            return if STD_MACROS.contains(&name) { self.list(input) } else { self.loosely(input) };
        }
        self.depth += 1;
        for id in macros {
            let rules = graph.nodes[id].item.body();
            rules.each_list(&mut |list| list.iter().for_each(|token| self.pin(token)));
            if let Some(expansion) = expand(rules, input).filter(|_| self.depth < MAX_DEPTH) {
                self.list(&expansion);
            } else {
                self.loosely(input);
                if self.read.insert(id) {
                    self.list(rules);
                }
            }
        }
        self.depth -= 1;
    }

    /// A macro that is not followed may put any word of its input in any position.
    fn loosely(&mut self, input: &[Token]) {
        for word in input.words() {
            self.path(&[word], Spaces::ALL);
            self.member(word, &[Owner::AnyType]);
        }
        self.list(input);
    }

    fn member(&mut self, name: &str, types: &[Owner]) {
        let owners = types.iter().chain([&Owner::Anyone]);
        self.mentions.members.extend(owners.map(|&owner| (name.to_owned(), owner)));
    }

    fn pin(&mut self, token: &Token) {
        if self.cuts.has_key(token.serial) {
            self.mentions.pinned.insert(token.serial);
        }
    }

    fn note_refusals(&mut self, tokens: &[Token]) {
        if let Some(token) = tokens.iter().find(|token| token.is_refused()) {
            self.mentions.refused.get_or_insert_with(|| token.clone());
        }
    }
}

/// The constants that a format string could capture, as in `{LIMIT:WIDTH$}`.
fn format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    let holes = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    holes.flat_map(words_of).map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
}
