//! The runs of source tokens that can be taken out, and taking them out.
//!
//! Macros stay macros in a bundle. An item in a macro's template goes if no call needs it, and the
//! input of a call stays whole but for the bodies of modules, since the macro may count on its shape.

use std::collections::{HashMap, HashSet};

use crate::syntax::{Import, Item, ItemKind, Serial, Shape, Token, Tokens, remove, templates};

/// A run of tokens that goes unless one of the items with these keys stays.
struct Cut {
    length: usize,
    keys: Vec<Serial>,
}

#[derive(Default)]
pub struct Cuts {
    /// By their first tokens.
    runs: HashMap<Serial, Cut>,
    keys: HashSet<Serial>,
}

impl Cuts {
    /// Adds the items of `list`, and gives their keys if there is nothing else in it.
    /// In a template, only the `known` keys are sure to be those of items.
    pub fn add(
        &mut self,
        list: &[Token],
        known: &HashSet<Serial>,
        is_template: bool,
    ) -> Option<Vec<Serial>> {
        let (mut all, mut is_all) = (Vec::new(), Item::all(list).is_some());
        // A repetition that holds no items, such as `$(#[$meta])*`, is the start of the next one.
        let mut prefix: Option<Item> = None;
        for item in Item::among(list) {
            let before = prefix.take().filter(|prefix| prefix.range().end == item.start);
            let is_repetition = item.kind == ItemKind::Repetition;
            let keys = match is_repetition {
                true => self.add(item.body(), known, true).filter(|keys| !keys.is_empty()),
                false if is_template && !known.contains(&item.key()) => None,
                false => Some(self.add_inside(&item, known, is_template)),
            };
            match keys.filter(|_| before.is_none_or(|prefix| prefix.body().text(0) == "#")) {
                Some(keys) => {
                    let start = before.unwrap_or(item).start;
                    all.extend(self.insert(&list[start..item.range().end], keys));
                }
                None if is_repetition
                    && before.is_none()
                    && Item::among(item.body()).is_empty() =>
                {
                    is_all &= item.body().text(0) == "#";
                    prefix = Some(item);
                }
                None => is_all = false,
            }
        }
        (is_all && prefix.is_none()).then_some(all)
    }

    pub fn has_key(&self, key: Serial) -> bool {
        self.keys.contains(&key)
    }

    /// A copy of `tokens` without the runs that have none of the `kept` keys.
    pub fn sweep(&self, tokens: &[Token], kept: &HashSet<Serial>) -> Vec<Token> {
        let (mut left, mut holes, mut rest) = (Vec::new(), Vec::new(), tokens);
        while let Some(token) = rest.first() {
            let cut = self.runs.get(&token.serial);
            let cut = cut.filter(|cut| !cut.keys.iter().any(|key| kept.contains(key)));
            // The first token of a run stays for now, as it has the space before the run.
            holes.extend(cut.map(|_| left.len()));
            let inner = if cut.is_some() { Vec::new() } else { self.sweep(&token.inner, kept) };
            left.push(token.with_inner(inner));
            rest = &rest[cut.map_or(1, |cut| cut.length)..];
        }
        for &hole in holes.iter().rev() {
            remove(&mut left, hole..hole + 1);
        }
        if let [.., comma, close] = &left[..]
            && (!holes.is_empty() && comma.is(",") && close.gap.is_empty())
        {
            left.remove(left.len() - 2);
        }
        left
    }

    /// Adds the parts of an item, and gives the item's own key.
    fn add_inside(
        &mut self,
        item: &Item,
        known: &HashSet<Serial>,
        is_template: bool,
    ) -> Vec<Serial> {
        match item.kind {
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                self.add(item.body(), known, is_template);
            }
            ItemKind::MacroRules => {
                templates(item.body()).for_each(|list| _ = self.add(list, known, true));
            }
            ItemKind::MacroCall => self.add_modules(item.body(), known, is_template),
            ItemKind::Use if !is_template => _ = self.add_branches(Import::parse(item).shape),
            _ => {}
        }
        vec![item.key()]
    }

    fn add_modules(&mut self, input: &[Token], known: &HashSet<Serial>, is_template: bool) {
        for (at, token) in input.iter().enumerate() {
            if token.is("{") && input.before(at, 2) == "mod" {
                self.add(&token.inner, known, is_template);
            } else {
                self.add_modules(&token.inner, known, is_template);
            }
        }
    }

    fn add_branches(&mut self, shape: Shape) -> Vec<Serial> {
        match shape {
            Shape::Leaf(leaf) => vec![leaf.key()],
            Shape::Braces(branches) => {
                let add = |branch: Import| {
                    let keys = self.add_branches(branch.shape);
                    self.insert(branch.tokens, keys)
                };
                branches.into_iter().flat_map(add).collect()
            }
        }
    }

    fn insert(&mut self, tokens: &[Token], keys: Vec<Serial>) -> Vec<Serial> {
        self.keys.extend(&keys);
        self.runs.insert(tokens[0].serial, Cut { length: tokens.len(), keys: keys.clone() });
        keys
    }
}
