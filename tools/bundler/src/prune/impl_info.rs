//! The trait and the types of an impl. No code names an impl, so these decide whether it stays.

use std::collections::BTreeSet;

use super::graph::{Graph, NodeId};
use super::impl_header::ImplHeader;
use super::namespace::Namespaces;
use super::resolve::resolve;
use crate::syntax::{ItemKind, Token, TokenKind, TokenSlice, path_at};

/// Traits that have an effect even though no code calls one of their functions by name.
const IMPLICIT_TRAITS: [&str; 5] = ["Drop", "Copy", "Send", "Sync", "GlobalAlloc"];

pub struct ImplInfo<'a> {
    /// `None` for an inherent impl.
    pub trait_name: Option<&'a str>,
    /// The trait, if the bundle defines it. There are several if a `cfg` chooses between them.
    pub traits: Vec<NodeId>,
    /// For each of the bundle's types in the header, its definitions. The self type comes first.
    pub bundled_types: Vec<Vec<NodeId>>,
    /// The names of the other types in the header.
    pub external_types: Vec<&'a str>,
    pub members: Vec<NodeId>,
    pub library: NodeId,
}

impl<'a> ImplInfo<'a> {
    pub fn new(graph: &Graph<'a>, id: NodeId) -> Self {
        let header = ImplHeader::parse(&graph[id].item);
        let mut traits =
            resolve(graph, id, &path_at(header.trait_path, 0), Namespaces::TYPE).targets;
        traits.retain(|&id| graph[id].is(ItemKind::Trait));
        let mut info = Self {
            trait_name: header.trait_name(),
            traits,
            bundled_types: Vec::new(),
            external_types: Vec::new(),
            members: graph.members(id),
            library: graph[id].library,
        };
        info.add_types(graph, id, header.self_type, header.generics);
        let self_type_count = info.bundled_types.len();
        info.add_types(graph, id, header.trait_arguments(), header.generics);
        if !info.traits.is_empty() {
            // In `impl Cast<Marker> for T`, rustc may infer a marker type that no code names.
            // So a type without fields is no condition for the impl to stay.
            let is_marker = |&id: &NodeId| graph[id].item.body().len() <= 1;
            let mut arguments = info.bundled_types.split_off(self_type_count);
            arguments.retain(|definitions| !definitions.iter().any(is_marker));
            info.bundled_types.extend(arguments);
        }
        info
    }

    pub fn is_inherent(&self) -> bool {
        self.trait_name.is_none()
    }

    /// The names of all the types in the header.
    pub fn type_names(&self, graph: &Graph<'a>) -> BTreeSet<&'a str> {
        let bundled = self.bundled_types.iter().filter_map(|ids| graph[*ids.first()?].item.name());
        bundled.chain(self.external_types.iter().copied()).collect()
    }

    /// Whether rustc would report an error if this impl were needed but pruned.
    pub fn absence_is_reported(&self, graph: &Graph) -> bool {
        match self.trait_name {
            Some(name) if self.traits.is_empty() => !IMPLICIT_TRAITS.contains(&name),
            _ => self.members.iter().any(|&id| graph[id].is(ItemKind::Function)),
        }
    }

    /// Adds the types in `tokens`, which are written in the node `site` with these `generics`.
    fn add_types(
        &mut self,
        graph: &Graph<'a>,
        site: NodeId,
        tokens: &'a [Token],
        generics: &[Token],
    ) {
        // An impl for `<Key as Lookup>::Value` can apply even if nothing else names `Key`.
        if tokens.idents().contains(&"as") {
            return;
        }
        for list in tokens.nested_lists() {
            // A type that cannot be bundled has no definitions, so the impl never stays.
            if list.iter().any(Token::is_refused) {
                self.bundled_types.push(Vec::new());
            }
            for (at, token) in list.iter().enumerate() {
                if token.kind != TokenKind::Ident || list.text_before(at, 1) == "::" {
                    continue;
                }
                let path = path_at(list, at);
                if !is_generic_parameter(path[0], generics) {
                    self.add_type(graph, site, &path);
                }
            }
        }
    }

    fn add_type(&mut self, graph: &Graph<'a>, site: NodeId, path: &[&'a str]) {
        let mut definitions = resolve(graph, site, path, Namespaces::TYPE).targets;
        definitions.retain(|&id| !graph[id].is(ItemKind::Module));
        match definitions[..] {
            [] if matches!(path[0], "mut" | "const" | "dyn" | "Self") => {}
            [] => self.external_types.push(path[path.len() - 1]),
            [alias] if graph[alias].is(ItemKind::TypeAlias) && alias != site => {
                let tokens = graph[alias].item.rest;
                let equals = tokens.iter().rposition(|token| token.is("=")).unwrap_or(0);
                self.add_types(graph, alias, &tokens[equals..], &tokens[..equals]);
            }
            // An alias that cannot be followed may stand for any type.
            _ if definitions.iter().any(|&id| graph[id].is(ItemKind::TypeAlias)) => {}
            _ => self.bundled_types.push(definitions),
        }
    }
}

fn is_generic_parameter(name: &str, generics: &[Token]) -> bool {
    (0..generics.len()).any(|at| {
        generics[at].is(name) && matches!(generics.text_before(at, 1), "<" | "," | "const")
    })
}
