//! Builds the graph of items.
//!
//! A macro call can only be expanded once its path is resolved, and its expansion may hold imports
//! that other paths need. So resolving imports and expanding calls alternate until nothing is new.

use std::collections::{HashMap, HashSet};
use std::mem;

use typed_arena::Arena;

use super::graph::{GLOB, Graph, MAX_MACRO_DEPTH, Node, NodeId, ROOT};
use super::namespace::Namespaces;
use super::resolve::{resolve, resolve_import};
use crate::cfg::CfgValue;
use crate::link::Linked;
use crate::syntax::{Attribute, Item, ItemKind, Token, TokenSlice, UseTree, expand_macro, path_at};

/// A chain of imports takes up to one round for each of its links to resolve.
const MAX_IMPORT_ROUNDS: usize = 32;

/// `expansions` stores the tokens that macros expand to, which the graph borrows.
pub fn build_graph<'a>(linked: &'a Linked, expansions: &'a Arena<Vec<Token>>) -> Graph<'a> {
    let root = Item { kind: ItemKind::Module, tokens: &[], rest: &[], is_public: true, start: 0 };
    let graph = Graph {
        nodes: vec![Node::new(root, None)],
        item_keys: HashSet::new(),
        generated_macros: HashMap::new(),
    };
    let mut builder = GraphBuilder { graph, expansions, unresolved_calls: Vec::new() };
    for library in &linked.libraries {
        // A node inherits `library` from its parent, and the next node is the library's module.
        builder.graph[ROOT].library = builder.graph.nodes.len();
        builder.add_items(&library.module, ROOT, &mut None);
    }
    builder.graph[ROOT].library = ROOT;
    builder.add_items(&linked.solution, ROOT, &mut None);
    loop {
        builder.resolve_imports();
        let node_count = builder.graph.nodes.len();
        for call in mem::take(&mut builder.unresolved_calls) {
            let mut previous_macro = builder.graph[call].previous_macro;
            builder.expand_call(call, &mut previous_macro);
        }
        if builder.graph.nodes.len() == node_count {
            return builder.graph;
        }
    }
}

struct GraphBuilder<'a> {
    graph: Graph<'a>,
    expansions: &'a Arena<Vec<Token>>,
    /// The calls whose macro has not been found yet.
    unresolved_calls: Vec<NodeId>,
}

impl<'a> GraphBuilder<'a> {
    /// `last_macro` is the nearest macro in textual scope. It is updated as `list` defines more.
    fn add_items(&mut self, list: &'a [Token], parent: NodeId, last_macro: &mut Option<NodeId>) {
        for item in Item::find_all(list) {
            self.graph.item_keys.insert(item.key());
            let cfgs: Vec<_> = Attribute::outer(item.tokens)
                .filter_map(|attribute| CfgValue::of_attribute(&attribute))
                .collect();
            if cfgs.contains(&CfgValue::False) {
                continue;
            }
            let id = self.add_node(Node::new(item, None), parent, *last_macro);
            self.graph[id].is_conditional |= cfgs.contains(&CfgValue::UpToJudge);
            match item.kind {
                ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                    let mut last_macro_inside = *last_macro;
                    self.add_items(item.body(), id, &mut last_macro_inside);
                    if is_macro_use_module(&item) {
                        *last_macro = last_macro_inside;
                    }
                }
                ItemKind::Use => {
                    for import in UseTree::parse(&item).imports() {
                        self.add_node(Node::new(item, Some(import)), id, *last_macro);
                    }
                }
                ItemKind::MacroRules => *last_macro = Some(id),
                ItemKind::MacroCall => self.expand_call(id, last_macro),
                _ => {}
            }
        }
    }

    fn add_node(
        &mut self,
        mut node: Node<'a>,
        parent: NodeId,
        last_macro: Option<NodeId>,
    ) -> NodeId {
        let id = self.graph.nodes.len();
        let outer = &mut self.graph[parent];
        outer.children.push(id);
        node.id = id;
        node.parent = parent;
        node.owner = if outer.is(ItemKind::MacroCall) || outer.is(ItemKind::Use) {
            outer.owner
        } else {
            parent
        };
        node.module = if outer.is(ItemKind::Module) { parent } else { outer.module };
        node.library = outer.library;
        node.previous_macro = last_macro;
        node.is_conditional = outer.is_conditional;
        self.declare_names(&node);
        self.graph.nodes.push(node);
        id
    }

    /// Makes `node` findable by its names.
    fn declare_names(&mut self, node: &Node<'a>) {
        let graph = &mut self.graph;
        for name in declared_names(node) {
            if node.is(ItemKind::MacroRules) {
                if graph[node.parent].is(ItemKind::MacroCall) {
                    graph.generated_macros.entry(name).or_default().push(node.id);
                }
                // Only an exported macro has a path. Any other is found by its textual scope.
                if node.item.attribute("macro_export").is_some() {
                    graph[ROOT].names.entry(name).or_default().push(node.id);
                }
            } else if !node.is_member() {
                graph[node.module].names.entry(name).or_default().push(node.id);
            }
        }
    }

    /// Adds the items that `call` expands to. It gets no children if it expands to anything else.
    fn expand_call(&mut self, call: NodeId, last_macro: &mut Option<NodeId>) {
        let graph = &mut self.graph;
        let item = graph[call].item;
        let macros = resolve(graph, call, &path_at(item.rest, 0), Namespaces::MACRO).targets;
        if macros.is_empty() {
            self.unresolved_calls.push(call);
            return;
        }
        if graph.ancestors(call).count() >= MAX_MACRO_DEPTH {
            return;
        }
        let mut expansions = Vec::new();
        for &definition in &macros {
            match expand_macro(graph[definition].item.body(), item.body()) {
                Some(tokens) if Item::parse_all(&tokens).is_some() => expansions.push(tokens),
                _ => return,
            }
        }
        if macros.iter().any(|&definition| graph[definition].is_conditional) {
            graph[call].is_conditional = true;
        }
        graph[call].expanded_by = macros;
        for tokens in expansions {
            self.add_items(self.expansions.alloc(tokens), call, last_macro);
        }
    }

    fn resolve_imports(&mut self) {
        let graph = &mut self.graph;
        let imports: Vec<_> = graph.ids().filter(|&id| graph[id].import.is_some()).collect();
        for _ in 0..MAX_IMPORT_ROUNDS {
            let mut has_changed = false;
            for &id in &imports {
                let targets = resolve_import(graph, id).targets;
                has_changed |= targets != graph[id].import_targets;
                graph[id].import_targets = targets;
            }
            if !has_changed {
                return;
            }
        }
    }
}

fn is_macro_use_module(item: &Item) -> bool {
    let mut attributes = Attribute::outer(item.tokens).chain(Attribute::inner(item.body()));
    item.kind == ItemKind::Module && attributes.any(|attribute| attribute.name() == "macro_use")
}

fn declared_names<'a>(node: &Node<'a>) -> Vec<&'a str> {
    if let Some(import) = &node.import {
        return vec![import.binding.unwrap_or(GLOB)];
    }
    let item = &node.item;
    match item.kind {
        // The name is the last token before the `;`, with or without an `as`.
        ItemKind::ExternCrate => vec![item.rest.text_before(item.rest.len(), 2)],
        // The block is not parsed, so any identifier in it may be a declaration.
        ItemKind::ExternBlock => item.body().idents(),
        ItemKind::MacroCall if item.name() == Some("thread_local") => {
            let statics = item.body().windows(2).filter(|pair| pair[0].is("static"));
            statics.filter_map(|pair| pair[1].ident()).collect()
        }
        ItemKind::MacroCall => Vec::new(),
        _ => item.name().into_iter().collect(),
    }
}
