//! A breadth-first search through a module and the modules that its glob imports lead to.

use super::graph::{GLOB, Graph, NodeId};
use super::namespace::Namespaces;
use crate::syntax::ItemKind;

/// The caller takes each module with `next_module`, and then lets the search `follow_globs` in it.
pub struct GlobSearch<'a> {
    graph: &'a Graph<'a>,
    /// Every module found so far, visited or not.
    queue: Vec<ModuleView>,
    visited_count: usize,
}

/// A module as it is seen from the start of the search.
#[derive(Clone)]
pub struct ModuleView {
    pub module: NodeId,
    /// The namespaces in which no nearer module shadows this one.
    pub namespaces: Namespaces,
    /// The glob imports that lead here.
    globs: Vec<NodeId>,
    sees_private_items: bool,
}

impl<'a> GlobSearch<'a> {
    pub fn new(graph: &'a Graph<'a>, module: NodeId, namespaces: Namespaces) -> Self {
        let start = ModuleView { module, namespaces, globs: Vec::new(), sees_private_items: true };
        Self { graph, queue: vec![start], visited_count: 0 }
    }

    pub fn next_module(&mut self) -> Option<ModuleView> {
        let view = self.queue.get(self.visited_count)?.clone();
        self.visited_count += 1;
        Some(view)
    }

    /// Queues the modules that the globs of `view` import from, to be searched in `namespaces`.
    pub fn follow_globs(&mut self, view: &ModuleView, namespaces: Namespaces) {
        if namespaces.is_empty() {
            return;
        }
        let graph = self.graph;
        for glob in view.visible(graph, GLOB) {
            for module in glob_sources(graph, glob) {
                if self.queue.iter().any(|known| known.module == module) {
                    continue;
                }
                let globs = view.route_to(glob);
                // A glob imports private items only if it is itself inside their module.
                let sees_private_items = globs
                    .iter()
                    .all(|&glob| graph.ancestors(graph[glob].module).any(|id| id == module));
                self.queue.push(ModuleView { module, namespaces, globs, sees_private_items });
            }
        }
    }
}

impl ModuleView {
    /// The nodes that the module has under `name`, and that can be seen from the start.
    pub fn visible(&self, graph: &Graph, name: &str) -> Vec<NodeId> {
        let mut ids = graph[self.module].names.get(name).cloned().unwrap_or_default();
        if !self.sees_private_items {
            // The visibility of names in these two kinds of item is not parsed.
            ids.retain(|&id| {
                let item = &graph[id].item;
                item.is_public || matches!(item.kind, ItemKind::ExternBlock | ItemKind::MacroCall)
            });
        }
        ids
    }

    /// The nodes that must stay for `id` to be visible from the start: the globs, and `id` itself.
    pub fn route_to(&self, id: NodeId) -> Vec<NodeId> {
        [&self.globs[..], &[id]].concat()
    }
}

/// The bundle's modules that `glob` imports from. There are none for a glob of an enum or of std.
pub fn glob_sources(graph: &Graph, glob: NodeId) -> impl Iterator<Item = NodeId> {
    graph[glob].import_targets.iter().copied().filter(|&id| graph[id].is(ItemKind::Module))
}
