//! Finds the traits whose methods can be called in a module.
//!
//! A method call does not name its trait, but the trait's import must stay for the call to compile.

use super::glob_search::GlobSearch;
use super::graph::{Graph, Node, NodeId};
use super::namespace::Namespaces;
use crate::syntax::{ItemKind, Token};

pub struct TraitInScope {
    /// `None` for an import that may be of a trait outside the bundle, whose members are not known.
    pub members: Option<Vec<NodeId>>,
    /// The nodes that bring the trait into scope.
    pub route: Vec<NodeId>,
}

pub fn traits_in_scope(graph: &Graph, module: NodeId) -> Vec<TraitInScope> {
    let mut traits = Vec::new();
    let mut search = GlobSearch::new(graph, module, Namespaces::ALL);
    while let Some(view) = search.next_module() {
        for id in graph[view.module].names.keys().flat_map(|name| view.visible(graph, name)) {
            let definitions = graph[id].definitions();
            for &definition in definitions {
                if graph[definition].is(ItemKind::Trait) {
                    let members = Some(graph.members(definition));
                    traits.push(TraitInScope { members, route: view.route_to(id) });
                }
            }
            if definitions.is_empty() && may_import_trait(&graph[id]) {
                traits.push(TraitInScope { members: None, route: view.route_to(id) });
            }
        }
        search.follow_globs(&view, Namespaces::ALL);
    }
    traits
}

/// Whether an import from outside the bundle is a glob, or has a name that a trait could have.
fn may_import_trait(node: &Node) -> bool {
    let Some(import) = &node.import else { return false };
    // `std::collections` is imported often and has no traits.
    if import.path.contains(&"collections") || node.item.rest.iter().any(Token::is_refused) {
        return false;
    }
    let name = import.last_segment();
    let is_camel_case = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    import.binding.is_none() || is_camel_case
}
