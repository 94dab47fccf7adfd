//! The program as a tree of items, in which the macros that define items have been expanded.

use std::collections::{HashMap, HashSet};
use std::ops::{Index, IndexMut, Range};
use std::{iter, slice};

use crate::syntax::{Import, Item, ItemKind, Token, TokenId, TokenSlice};

/// An index into [`Graph::nodes`].
pub type NodeId = usize;

/// The root module of the bundle, which holds the solution.
pub const ROOT: NodeId = 0;
/// The name under which [`Node::names`] lists glob imports.
pub const GLOB: &str = "*";
/// Macros are not expanded deeper than this. Few crates raise rustc's own limit of 128 any further.
pub const MAX_MACRO_DEPTH: usize = 256;

/// Attributes that give an item an effect even if nothing names it.
const ENTRY_POINT_ATTRIBUTES: [&str; 5] =
    ["global_allocator", "no_mangle", "export_name", "used", "unsafe"];

pub struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The keys of all items, including those that a `cfg` disables.
    pub item_keys: HashSet<TokenId>,
    /// The macros that other macros define, by name. Their textual scope is not tracked.
    pub generated_macros: HashMap<&'a str, Vec<NodeId>>,
}

/// An item, or one import of a `use` item.
pub struct Node<'a> {
    pub id: NodeId,
    pub item: Item<'a>,
    /// Set for the children of a `use` item, which has one child for each import.
    pub import: Option<Import<'a>>,
    /// All the nodes that are expanded from one item in a macro's definition share its key.
    pub key: TokenId,
    /// The module, impl, trait, `use` item or macro call that directly contains the node.
    pub parent: NodeId,
    pub children: Vec<NodeId>,
    /// The nearest module, impl or trait around the node.
    pub owner: NodeId,
    /// The nearest module around the node.
    pub module: NodeId,
    /// The module of the node's library, or [`ROOT`] in the solution.
    pub library: NodeId,
    /// The nearest `macro_rules!` above the node that is in textual scope.
    pub previous_macro: Option<NodeId>,
    /// Whether the node is under a `cfg` that the judge decides.
    pub is_conditional: bool,
    /// For a macro call, the macros that produced its children. Empty if it was not expanded.
    pub expanded_by: Vec<NodeId>,
    /// For a module, the nodes that it declares or imports under each name.
    pub names: HashMap<&'a str, Vec<NodeId>>,
    /// For an import, the definitions that it leads to.
    pub import_targets: Vec<NodeId>,
}

impl Graph<'_> {
    pub fn ids(&self) -> Range<NodeId> {
        0..self.nodes.len()
    }

    /// The nodes from `id` itself up to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| if id == ROOT { None } else { Some(self[id].parent) })
    }

    /// The members of an impl or a trait, including those that macro calls in it expand to.
    pub fn members(&self, id: NodeId) -> Vec<NodeId> {
        let mut members = Vec::new();
        for &child in &self[id].children {
            if self[child].is_expanded() {
                members.extend(self.members(child));
            } else {
                members.push(child);
            }
        }
        members
    }
}

impl<'a> Index<NodeId> for Graph<'a> {
    type Output = Node<'a>;

    fn index(&self, id: NodeId) -> &Node<'a> {
        &self.nodes[id]
    }
}

impl IndexMut<NodeId> for Graph<'_> {
    fn index_mut(&mut self, id: NodeId) -> &mut Self::Output {
        &mut self.nodes[id]
    }
}

impl<'a> Node<'a> {
    /// A node that has no place in the graph yet.
    pub fn new(item: Item<'a>, import: Option<Import<'a>>) -> Self {
        Self {
            id: ROOT,
            key: import.as_ref().map_or_else(|| item.key(), Import::key),
            item,
            import,
            parent: ROOT,
            children: Vec::new(),
            owner: ROOT,
            module: ROOT,
            library: ROOT,
            previous_macro: None,
            is_conditional: false,
            expanded_by: Vec::new(),
            names: HashMap::new(),
            import_targets: Vec::new(),
        }
    }

    pub fn is(&self, kind: ItemKind) -> bool {
        self.item.kind == kind
    }

    pub fn is_expanded(&self) -> bool {
        !self.expanded_by.is_empty()
    }

    /// Whether the node is in an impl or a trait, rather than directly in a module.
    pub fn is_member(&self) -> bool {
        self.owner != self.module
    }

    /// Whether the node, or an item in its body, has an effect even if nothing names it.
    pub fn is_entry_point(&self) -> bool {
        let is_entry_attribute = |token: &Token| {
            token.is("[") && ENTRY_POINT_ATTRIBUTES.contains(&token.inner.text_at(0))
        };
        let has_one = |list: &[Token]| {
            list.windows(2).any(|pair| pair[0].is("#") && is_entry_attribute(&pair[1]))
        };
        matches!(self.item.kind, ItemKind::Function | ItemKind::ConstOrStatic)
            && self.item.tokens.nested_lists().into_iter().any(has_one)
    }

    /// Whether any use of the node would show in the local LLVM IR. A `const fn` may only run at
    /// compile time, and conditional code may only be compiled on the judge.
    pub fn use_shows_in_ir(&self) -> bool {
        self.is(ItemKind::Function)
            && !self.is_conditional
            && !self.item.prefix().iter().any(|token| token.is("const"))
    }

    /// What the node's name refers to: the targets of an import, or else the node itself.
    /// Empty for an import from outside the bundle.
    pub fn definitions(&self) -> &[NodeId] {
        if self.import.is_some() { &self.import_targets } else { slice::from_ref(&self.id) }
    }

    /// The node's tokens, without the members of an impl or a trait.
    pub fn own_code(&self) -> &'a [Token] {
        if let Some(import) = &self.import {
            return import.tokens;
        }
        let tokens = self.item.tokens;
        match self.item.kind {
            ItemKind::Impl | ItemKind::Trait => &tokens[..tokens.len() - 1],
            _ => tokens,
        }
    }
}
