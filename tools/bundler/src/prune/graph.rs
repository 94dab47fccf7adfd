//! The program as a tree of items, in which macros that write items have been expanded.

use std::collections::{HashMap, HashSet};
use std::{iter, mem};

use typed_arena::Arena;

use super::names::{Space, Spaces};
use crate::conditions::Conditions;
use crate::link::Linked;
use crate::syntax::{
    Attribute, Import, Item, ItemKind, Leaf, Serial, Token, Tokens, expand, path_at,
};

/// An index into [`Graph::nodes`].
pub type Id = usize;

pub const ROOT: Id = 0;
/// Of macros inside one another. Few crates raise rustc's own limit of 128 beyond this.
pub const MAX_DEPTH: usize = 256;

pub struct Node<'a> {
    pub item: Item<'a>,
    /// Each name that a `use` binds is a child of it.
    pub leaf: Option<Leaf<'a>>,
    /// The token that it is known by in the source. What one line of a macro writes shares it.
    pub key: Serial,
    /// What it is written in: a module, an impl, a trait, a `use` or the call of a macro.
    pub parent: Id,
    pub children: Vec<Id>,
    /// The module, impl or trait that it belongs to.
    pub owner: Id,
    pub module: Id,
    /// The module of its library, or the root for the solution.
    pub library: Id,
    /// The nearest `macro_rules!` that is in scope above it.
    pub last_macro: Option<Id>,
    /// Whether it is under a `cfg` that the judge decides.
    pub is_conditional: bool,
    /// For a call, the macros that have written its children. Empty if it could not be expanded.
    pub written_by: Vec<Id>,
    /// For a module, what it declares and imports. Globs go by the name `*`.
    pub names: HashMap<&'a str, Vec<Id>>,
    /// For an import, the definitions that it leads to.
    pub meaning: Vec<Id>,
}

pub struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The keys of all items met, even of those that are switched off.
    pub keys: HashSet<Serial>,
    /// The macros that other macros have written, whose place in the text is not followed.
    pub written_macros: HashMap<&'a str, Vec<Id>>,
    expansions: &'a Arena<Vec<Token>>,
    /// Calls whose macro has not been found yet.
    waiting: Vec<Id>,
}

impl<'a> Graph<'a> {
    pub fn of(linked: &'a Linked, expansions: &'a Arena<Vec<Token>>) -> Self {
        let root =
            Item { kind: ItemKind::Module, tokens: &[], rest: &[], is_public: true, start: 0 };
        let (keys, written_macros, waiting) = Default::default();
        let nodes = vec![Node::new(root, Serial::default())];
        let mut graph = Self { nodes, keys, written_macros, expansions, waiting };
        for library in &linked.libraries {
            // What is added takes its library from its parent.
            graph.nodes[ROOT].library = graph.nodes.len();
            graph.add_items(&library.module, ROOT, &mut None);
        }
        graph.nodes[ROOT].library = ROOT;
        graph.add_items(&linked.solution, ROOT, &mut None);
        // An expansion may bring the imports by which another macro is found.
        loop {
            graph.resolve_imports();
            let known = graph.nodes.len();
            for call in mem::take(&mut graph.waiting) {
                graph.add_expansion(call, &mut graph.nodes[call].last_macro.clone());
            }
            if graph.nodes.len() == known {
                return graph;
            }
        }
    }

    /// From `id` itself up to the root.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        iter::successors(Some(id), |&id| (id != ROOT).then(|| self.nodes[id].parent))
    }

    /// The members of an impl or a trait, with those that macros write in it.
    pub fn members(&self, id: Id) -> Vec<Id> {
        let below = |&child: &Id| {
            if self.nodes[child].is_expanded() { self.members(child) } else { vec![child] }
        };
        self.nodes[id].children.iter().flat_map(below).collect()
    }

    fn add_items(&mut self, list: &'a [Token], parent: Id, last_macro: &mut Option<Id>) {
        for item in Item::among(list) {
            self.keys.insert(item.key());
            let conditions: Vec<_> = Conditions::of_item(&item).collect();
            if conditions.contains(&Some(false)) {
                continue;
            }
            let id = self.add(Node::new(item, item.key()), parent, *last_macro);
            self.nodes[id].is_conditional |= conditions.contains(&None);
            match item.kind {
                ItemKind::Module => {
                    let mut inside = *last_macro;
                    self.add_items(item.body(), id, &mut inside);
                    let mut attributes =
                        Attribute::outer(item.tokens).chain(Attribute::inner(item.body()));
                    if attributes.any(|attribute| attribute.name() == "macro_use") {
                        *last_macro = inside;
                    }
                }
                ItemKind::Impl | ItemKind::Trait => {
                    self.add_items(item.body(), id, &mut last_macro.clone());
                }
                ItemKind::Use => {
                    for leaf in Import::parse(&item).leaves() {
                        let node = Node { leaf: Some(leaf.clone()), ..Node::new(item, leaf.key()) };
                        self.add(node, id, *last_macro);
                    }
                }
                ItemKind::MacroRules => *last_macro = Some(id),
                ItemKind::MacroCall => self.add_expansion(id, last_macro),
                _ => {}
            }
        }
    }

    fn add(&mut self, mut node: Node<'a>, parent: Id, last_macro: Option<Id>) -> Id {
        let (id, above) = (self.nodes.len(), &mut self.nodes[parent]);
        let is_transparent = matches!(above.item.kind, ItemKind::MacroCall | ItemKind::Use);
        node.owner = if is_transparent { above.owner } else { parent };
        node.module = if above.item.kind == ItemKind::Module { parent } else { above.module };
        (node.parent, node.library, node.last_macro) = (parent, above.library, last_macro);
        node.is_conditional = above.is_conditional;
        above.children.push(id);

        let is_macro = node.item.kind == ItemKind::MacroRules;
        let is_exported = is_macro && node.item.attribute("macro_export").is_some();
        for name in node.declared_names() {
            if is_macro && is_transparent {
                self.written_macros.entry(name).or_default().push(id);
            }
            if is_exported || !is_macro && node.owner == node.module {
                let home = if is_exported { ROOT } else { node.module };
                self.nodes[home].names.entry(name).or_default().push(id);
            }
        }
        self.nodes.push(node);
        id
    }

    fn add_expansion(&mut self, call: Id, last_macro: &mut Option<Id>) {
        let item = self.nodes[call].item;
        let found = self.resolve(call, &path_at(item.rest, 0), Spaces::of(Space::Macro));
        if found.targets.is_empty() {
            return self.waiting.push(call);
        }
        let expansions = found.targets.iter().map(|&rules| {
            let tokens = expand(self.nodes[rules].item.body(), item.body())?;
            Item::all(&tokens).is_some().then_some(tokens)
        });
        let expansions: Option<Vec<_>> = expansions.collect();
        let is_shallow = self.ancestors(call).count() < MAX_DEPTH;
        let Some(expansions) = expansions.filter(|_| is_shallow) else { return };
        self.nodes[call].is_conditional |=
            found.targets.iter().any(|&rules| self.nodes[rules].is_conditional);
        self.nodes[call].written_by = found.targets;
        for tokens in expansions {
            self.add_items(self.expansions.alloc(tokens), call, last_macro);
        }
    }
}

impl<'a> Node<'a> {
    fn new(item: Item<'a>, key: Serial) -> Self {
        Self {
            item,
            leaf: None,
            key,
            parent: ROOT,
            children: Vec::new(),
            owner: ROOT,
            module: ROOT,
            library: ROOT,
            last_macro: None,
            is_conditional: false,
            written_by: Vec::new(),
            names: HashMap::new(),
            meaning: Vec::new(),
        }
    }

    pub fn is(&self, kind: ItemKind) -> bool {
        self.item.kind == kind
    }

    pub fn is_expanded(&self) -> bool {
        !self.written_by.is_empty()
    }

    /// Its tokens, without those that its children stand for.
    pub fn own_code(&self) -> &'a [Token] {
        let tokens = self.item.tokens;
        match (self.item.kind, &self.leaf) {
            (_, Some(leaf)) => leaf.tokens,
            (ItemKind::Impl | ItemKind::Trait, _) => &tokens[..tokens.len() - 1],
            _ => tokens,
        }
    }

    fn declared_names(&self) -> Vec<&'a str> {
        let item = &self.item;
        match (item.kind, &self.leaf) {
            (_, Some(leaf)) => vec![leaf.binding.unwrap_or("*")],
            (ItemKind::ExternCrate, _) => vec![item.rest.before(item.rest.len(), 2)],
            (ItemKind::ExternBlock, _) => item.body().words(),
            (ItemKind::MacroCall, _) if item.name() == Some("thread_local") => {
                let pairs = item.body().windows(2).filter(|pair| pair[0].is("static"));
                pairs.filter_map(|pair| pair[1].word()).collect()
            }
            (ItemKind::MacroCall, _) => Vec::new(),
            _ => item.name().into_iter().collect(),
        }
    }
}
