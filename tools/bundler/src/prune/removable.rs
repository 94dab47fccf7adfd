//! Finds the spans of source tokens that can be removed, and removes them.
//!
//! Macros are not expanded in a bundle. An item in a macro's definition is removed if no call needs
//! it. The input of a call stays whole, because the macro may depend on its exact form; only the
//! bodies of modules in it are pruned.

use std::collections::{HashMap, HashSet};

use crate::link::Library;
use crate::syntax::{
    Item, ItemKind, Token, TokenId, TokenSlice, UseTree, UseTreeKind, remove, transcribers,
};

#[derive(Default)]
pub struct RemovableCode {
    spans_by_first_token: HashMap<TokenId, Span>,
    /// The keys of all the spans.
    keys: HashSet<TokenId>,
}

/// Consecutive tokens that are removed unless an item with one of these keys stays.
struct Span {
    length: usize,
    keys: Vec<TokenId>,
}

impl RemovableCode {
    /// `item_keys` are the keys of all the items in the graph.
    pub fn find(libraries: &[Library], item_keys: &HashSet<TokenId>) -> Self {
        let mut finder = SpanFinder { item_keys, found: Self::default() };
        for library in libraries {
            finder.add_list(&library.module, false);
        }
        finder.found
    }

    /// Whether the item with this key can be removed.
    pub fn has_key(&self, key: TokenId) -> bool {
        self.keys.contains(&key)
    }

    /// The libraries of which anything is left, once only the items with these keys are kept.
    pub fn remove_from_all(
        &self,
        libraries: &[Library],
        kept_keys: &HashSet<TokenId>,
    ) -> Vec<Library> {
        let mut left = Vec::new();
        for Library { notice, edition, module } in libraries {
            let module = self.remove_unused(module, kept_keys);
            if !module.is_empty() {
                left.push(Library { notice: notice.clone(), edition: *edition, module });
            }
        }
        left
    }

    /// A copy of `tokens` without the spans that have none of the `kept_keys`.
    fn remove_unused(&self, tokens: &[Token], kept_keys: &HashSet<TokenId>) -> Vec<Token> {
        let mut output = Vec::new();
        let mut placeholders = Vec::new();
        let mut rest = tokens;
        while let Some(token) = rest.first() {
            if let Some(span) = self.spans_by_first_token.get(&token.id)
                && !span.keys.iter().any(|key| kept_keys.contains(key))
            {
                // The span's first token stays for now, so that `remove` can merge its trivia.
                placeholders.push(output.len());
                output.push(token.with_inner(Vec::new()));
                rest = &rest[span.length..];
            } else {
                output.push(token.with_inner(self.remove_unused(&token.inner, kept_keys)));
                rest = &rest[1..];
            }
        }
        for &at in placeholders.iter().rev() {
            remove(&mut output, at..at + 1);
        }
        // Removing `b` from `use m::{a, b}` would leave `{a,}`.
        if !placeholders.is_empty()
            && let [.., comma, close] = &output[..]
            && comma.is(",")
            && close.trivia.is_empty()
        {
            output.remove(output.len() - 2);
        }
        output
    }
}

struct SpanFinder<'a> {
    /// In a macro's definition, what looks like an item is one only if the graph has its key.
    item_keys: &'a HashSet<TokenId>,
    found: RemovableCode,
}

impl SpanFinder<'_> {
    /// Adds a span for each item in `list`. Returns their keys if they make up the whole list.
    fn add_list(&mut self, list: &[Token], is_in_macro: bool) -> Option<Vec<TokenId>> {
        let mut all_keys = Vec::new();
        let mut is_all_removable = Item::parse_all(list).is_some();
        // A repetition that holds no items, such as `$(#[$meta])*`, belongs to the item after it.
        let mut pending_prefix: Option<Item> = None;
        for item in Item::find_all(list) {
            let prefix = pending_prefix.take().filter(|prefix| prefix.range().end == item.start);
            let keys = self.add_item_contents(&item, is_in_macro);
            if let Some(keys) = keys
                && prefix.as_ref().is_none_or(repeats_attributes)
            {
                let start = prefix.unwrap_or(item).start;
                self.add_span(&list[start..item.range().end], &keys);
                all_keys.extend(keys);
            } else if item.kind == ItemKind::Repetition
                && prefix.is_none()
                && Item::find_all(item.body()).is_empty()
            {
                is_all_removable &= repeats_attributes(&item);
                pending_prefix = Some(item);
            } else {
                is_all_removable = false;
            }
        }
        if is_all_removable && pending_prefix.is_none() { Some(all_keys) } else { None }
    }

    /// Adds the spans inside `item`. Returns the keys that keep the item itself, or `None` if it
    /// can never be removed.
    fn add_item_contents(&mut self, item: &Item, is_in_macro: bool) -> Option<Vec<TokenId>> {
        match item.kind {
            ItemKind::Repetition => {
                return self.add_list(item.body(), true).filter(|keys| !keys.is_empty());
            }
            _ if is_in_macro && !self.item_keys.contains(&item.key()) => return None,
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                self.add_list(item.body(), is_in_macro);
            }
            ItemKind::MacroRules => {
                for transcriber in transcribers(item.body()) {
                    self.add_list(transcriber, true);
                }
            }
            ItemKind::MacroCall => self.add_modules_in_input(item.body(), is_in_macro),
            ItemKind::Use if !is_in_macro => {
                self.add_use_branches(&UseTree::parse(item));
            }
            _ => {}
        }
        Some(vec![item.key()])
    }

    fn add_modules_in_input(&mut self, input: &[Token], is_in_macro: bool) {
        for (at, token) in input.iter().enumerate() {
            if token.is("{") && input.text_before(at, 2) == "mod" {
                self.add_list(&token.inner, is_in_macro);
            } else {
                self.add_modules_in_input(&token.inner, is_in_macro);
            }
        }
    }

    /// Adds a span for each branch inside `tree`, and returns the keys of all its imports.
    fn add_use_branches(&mut self, tree: &UseTree) -> Vec<TokenId> {
        match &tree.kind {
            UseTreeKind::Leaf(import) => vec![import.key()],
            UseTreeKind::Braces(branches) => {
                let mut all_keys = Vec::new();
                for branch in branches {
                    let keys = self.add_use_branches(branch);
                    self.add_span(branch.tokens, &keys);
                    all_keys.extend(keys);
                }
                all_keys
            }
        }
    }

    fn add_span(&mut self, tokens: &[Token], keys: &[TokenId]) {
        self.found.keys.extend(keys);
        let span = Span { length: tokens.len(), keys: keys.to_vec() };
        self.found.spans_by_first_token.insert(tokens[0].id, span);
    }
}

fn repeats_attributes(repetition: &Item) -> bool {
    repetition.body().text_at(0) == "#"
}
