//! Finds what the code of one item refers to.

use std::collections::BTreeSet;

use super::graph::{Graph, MAX_MACRO_DEPTH, NodeId};
use super::namespace::Namespaces;
use super::removable::RemovableCode;
use super::resolve::{Resolution, resolve, resolve_from, resolve_import};
use crate::cfg::CfgValue;
use crate::syntax::{
    Attribute, Import, Item, ItemKind, STD_MACROS, Token, TokenId, TokenKind, TokenSlice,
    expand_macro, is_macro_body, is_macro_input, path_at, words_in_text,
};

#[derive(Default)]
pub struct References {
    /// The nodes that the item's paths lead to, or pass through.
    pub items: BTreeSet<NodeId>,
    pub members: BTreeSet<MemberReference>,
    /// The modules whose traits are in scope in the item.
    pub trait_scopes: BTreeSet<NodeId>,
    /// The keys of the items inside macros that this item calls. The expansion needs all of them.
    pub pinned_keys: BTreeSet<TokenId>,
    /// The first of the item's tokens that cannot be bundled.
    pub refused: Option<Token>,
    /// Whether some of the code inside the item depends on a `cfg` that the judge decides.
    pub has_judge_cfg: bool,
    /// Whether some of the code is type-checked but may not be compiled, as in `debug_assert!`.
    pub has_uncompiled_code: bool,
}

/// A use of a method or another member, of which only the name is certain.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberReference {
    pub name: String,
    pub self_type: SelfType,
}

/// What is known about the type that a member is used on. Types are not inferred, so it is little.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SelfType {
    /// Every reference is also recorded under this, so that it can be looked up by name alone.
    Ignored,
    /// The member may be that of any type, as in `value.len()`.
    Unknown,
    /// The type is assumed to be defined in this library.
    InLibrary(NodeId),
    /// The path names the type, as in `Type::new`.
    Known(NodeId),
}

impl References {
    pub fn find(graph: &Graph, removable: &RemovableCode, site: NodeId) -> Self {
        Self::in_code(graph, removable, site, graph[site].own_code())
    }

    /// What a function refers to without its body.
    pub fn of_signature(graph: &Graph, removable: &RemovableCode, function: NodeId) -> Self {
        let code = graph[function].own_code();
        Self::in_code(graph, removable, function, &code[..code.len() - 1])
    }

    fn in_code(graph: &Graph, removable: &RemovableCode, site: NodeId, code: &[Token]) -> Self {
        let mut scanner = Scanner {
            graph,
            removable,
            site,
            scanned_macros: BTreeSet::new(),
            local_imports: Vec::new(),
            local_macros: Vec::new(),
            macro_depth: 0,
            bracket_depth: 0,
            found: Self::default(),
        };
        scanner.scan_site(code);
        scanner.found
    }

    pub fn names_member(&self, name: &str) -> bool {
        let name = name.to_owned();
        self.members.contains(&MemberReference { name, self_type: SelfType::Ignored })
    }
}

struct Scanner<'a> {
    graph: &'a Graph<'a>,
    removable: &'a RemovableCode,
    /// The node whose code is scanned.
    site: NodeId,
    /// The macros that could not be expanded, and whose rules have all been scanned instead.
    scanned_macros: BTreeSet<NodeId>,
    local_imports: Vec<LocalImport>,
    /// The macros that are defined inside the item. Their rules are scanned as part of its code.
    local_macros: Vec<String>,
    macro_depth: usize,
    bracket_depth: usize,
    found: References,
}

/// An import inside the body of the item, which the graph does not list.
struct LocalImport {
    /// `None` for a glob.
    binding: Option<String>,
    targets: Vec<NodeId>,
}

impl Scanner<'_> {
    fn scan_site(&mut self, code: &[Token]) {
        let graph = self.graph;
        let node = &graph[self.site];
        match node.item.kind {
            ItemKind::Module | ItemKind::MacroRules | ItemKind::ExternCrate | ItemKind::Use => {
                self.found.items.extend(resolve_import(graph, self.site).route);
                self.record_refusal(code);
            }
            // The items that the call expands to are nodes of their own.
            _ if node.is_expanded() => {
                let path = path_at(node.item.rest, 0);
                self.found.items.extend(resolve(graph, self.site, &path, Namespaces::MACRO).route);
                self.found.items.extend(&node.expanded_by);
            }
            _ => {
                self.found.trait_scopes.insert(node.module);
                let (attributes, rest) = code.split_at(Attribute::outer_length(code));
                self.scan_list(attributes);
                // A `cfg` on the item as a whole is already recorded in `Node::is_conditional`.
                self.found.has_judge_cfg = false;
                self.scan_list(rest);
            }
        }
    }

    fn scan_list(&mut self, list: &[Token]) {
        self.declare_locals(list);
        let mut at = 0;
        while let Some(token) = list.get(at) {
            self.record_refusal(&list[at..=at]);
            self.pin(token);
            let attribute = Attribute::parse(&list[at..]);
            match attribute.as_ref().and_then(CfgValue::of_attribute) {
                Some(CfgValue::UpToJudge) => self.found.has_judge_cfg = true,
                Some(CfgValue::False) => {
                    at += Item::parse(list, at).map_or(1, |item| item.tokens.len());
                    continue;
                }
                _ => {}
            }
            if token.kind == TokenKind::Ident {
                at = self.scan_path(list, at);
                continue;
            }
            if token.kind == TokenKind::Literal {
                for name in format_arguments(&token.text) {
                    self.record_path(&[name], Namespaces::VALUE);
                }
            }
            self.bracket_depth += 1;
            self.scan_list(&token.inner);
            self.bracket_depth -= 1;
            at += 1;
        }
    }

    /// Records the imports and macros that `list` declares.
    fn declare_locals(&mut self, list: &[Token]) {
        for import in Import::find_all(list) {
            let targets = self.record_path(&import.path, Namespaces::ALL).targets;
            if import.binding.is_none() {
                self.found.trait_scopes.extend(&targets);
            }
            let binding = import.binding.map(str::to_owned);
            self.local_imports.push(LocalImport { binding, targets });
        }
        for at in (0..list.len()).filter(|&at| is_macro_body(list, at)) {
            self.local_macros.push(list.text_before(at, 1).to_owned());
        }
    }

    /// Scans the path that begins at `start`, and returns the index at which to continue.
    fn scan_path(&mut self, list: &[Token], start: usize) -> usize {
        let path = path_at(list, start);
        let end = start + 2 * path.len() - 1;
        self.record_refusal(&list[start..end]);
        let previous = list.text_before(start, 1);
        let next = list.text_at(end);
        // In `pair.0. len()`, the dot before `len` is lexed as part of the literal `0.`.
        let is_range_end = previous == "." && list.text_before(start, 2) == ".";
        let is_after_dot = previous.ends_with('.') && !is_range_end;
        match previous {
            // An impl inside a body stays whole, so its trait must keep this function too.
            "fn" if self.bracket_depth > 0 => {
                self.record_member(path[0], &[]);
                return start + 1;
            }
            "$" | "fn" => return start + 1,
            _ if is_after_dot && matches!(next, "(" | "::" | "$") => {
                self.record_member(path[0], &[SelfType::Unknown]);
            }
            // A field is being accessed.
            "." if is_after_dot => {}
            // A field or a variable is being declared.
            _ if next == ":" && path.len() == 1 && path[0].starts_with(char::is_lowercase) => {}
            _ if end + 1 < list.len() && is_macro_input(list, end + 1) => {
                self.record_refusal(&list[end..=end]);
                self.scan_macro_call(&path, &list[end + 1].inner);
                return end + 2;
            }
            _ => self.record_path_with_members(&path, previous == "::"),
        }
        end
    }

    /// Records the items that `path` starts with, and the members that its other segments name.
    fn record_path_with_members(&mut self, path: &[&str], follows_colons: bool) {
        let resolution = self.record_path(path, Namespaces::TYPE_AND_VALUE);
        let type_is_known = !follows_colons
            && path[0] != "Self"
            && resolution.targets.iter().all(|&id| self.graph[id].is(ItemKind::Adt));
        let self_types = if type_is_known {
            resolution.targets.into_iter().map(SelfType::Known).collect()
        } else {
            vec![SelfType::Unknown]
        };
        // In `<T>::new` and `$type::new`, even the first segment names a member.
        let first_member = if follows_colons { 0 } else { resolution.segment_count };
        for name in &path[first_member..] {
            self.record_member(name, &self_types);
        }
    }

    /// Resolves `path` in the item's module and through its local imports, and records the route.
    fn record_path(&mut self, path: &[&str], namespaces: Namespaces) -> Resolution {
        let mut resolution = resolve(self.graph, self.site, path, namespaces);
        for import in &self.local_imports {
            let rest = match import.binding.as_deref() {
                Some(name) if path.first() == Some(&name) => &path[1..],
                Some(_) => continue,
                None => path,
            };
            let local = resolve_from(self.graph, &import.targets, self.site, rest, namespaces);
            resolution.route.extend(local.route);
            resolution.targets.extend(local.targets);
        }
        self.found.items.extend(&resolution.route);
        resolution
    }

    fn scan_macro_call(&mut self, path: &[&str], input: &[Token]) {
        let name = path[path.len() - 1];
        let mut definitions = self.record_path(path, Namespaces::MACRO).targets;
        definitions.retain(|&id| self.graph[id].is(ItemKind::MacroRules));
        if self.local_macros.iter().any(|local| local == name) {
            self.scan_unexpanded_input(input);
        }
        if definitions.is_empty() {
            self.scan_external_macro_call(name, input);
            return;
        }
        self.macro_depth += 1;
        for definition in definitions {
            self.scan_expansion(definition, input);
        }
        self.macro_depth -= 1;
    }

    /// Scans a call of a macro that is not in the graph, such as one of std's.
    fn scan_external_macro_call(&mut self, name: &str, input: &[Token]) {
        // A predicate that is decided has been rewritten to `all()` or `any()`.
        if name == "cfg" && !matches!(input.idents()[..], ["all" | "any"]) {
            self.found.has_judge_cfg = true;
        }
        if name == "cfg" || name.starts_with("debug_assert") {
            self.found.has_uncompiled_code = true;
        }
        if name.starts_with("write") {
            self.record_member("write_fmt", &[SelfType::Unknown]);
        }
        if STD_MACROS.contains(&name) {
            self.scan_list(input);
        } else {
            self.scan_unexpanded_input(input);
        }
    }

    fn scan_expansion(&mut self, definition: NodeId, input: &[Token]) {
        let rules = self.graph[definition].item.body();
        for token in rules.nested_lists().into_iter().flatten() {
            self.pin(token);
        }
        if self.macro_depth < MAX_MACRO_DEPTH
            && let Some(expansion) = expand_macro(rules, input)
        {
            self.scan_list(&expansion);
            return;
        }
        self.scan_unexpanded_input(input);
        if self.scanned_macros.insert(definition) {
            self.scan_list(rules);
        }
    }

    /// A macro that is not expanded may use any identifier of its input as an item or a member.
    fn scan_unexpanded_input(&mut self, input: &[Token]) {
        for ident in input.idents() {
            self.record_path(&[ident], Namespaces::ALL);
            self.record_member(ident, &[SelfType::Unknown]);
        }
        self.scan_list(input);
    }

    fn record_member(&mut self, name: &str, self_types: &[SelfType]) {
        for &self_type in self_types.iter().chain([&SelfType::Ignored]) {
            self.found.members.insert(MemberReference { name: name.to_owned(), self_type });
        }
    }

    fn pin(&mut self, token: &Token) {
        if self.removable.has_key(token.id) {
            self.found.pinned_keys.insert(token.id);
        }
    }

    fn record_refusal(&mut self, tokens: &[Token]) {
        if self.found.refused.is_none() {
            self.found.refused = tokens.iter().find(|token| token.is_refused()).cloned();
        }
    }
}

/// The constants that a format string could capture, as in `{LIMIT:0WIDTH$}`.
fn format_arguments(literal: &str) -> impl Iterator<Item = &str> {
    literal
        .split('{')
        .skip(1)
        .filter_map(|after_brace| after_brace.split_once('}'))
        .flat_map(|(placeholder, _)| words_in_text(placeholder))
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
}
