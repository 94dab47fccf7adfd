//! Finds the items that a path refers to, through imports, globs and the textual scope of macros.
//!
//! A path can have several targets, because the judge decides which `cfg` branch is compiled.

use super::glob_search::{GlobSearch, ModuleView, glob_sources};
use super::graph::{GLOB, Graph, NodeId, ROOT};
use super::namespace::Namespaces;
use crate::syntax::ItemKind;

#[derive(Default)]
pub struct Resolution {
    /// The definitions that the path refers to. Empty for a variable or an item outside the bundle.
    pub targets: Vec<NodeId>,
    /// The nodes that must stay for the path to resolve: the items, modules and imports it names.
    pub route: Vec<NodeId>,
    /// How many segments were resolved. The others name members, like `new` in `Type::new`.
    pub segment_count: usize,
}

/// Resolves the path of the node `id`. The result is empty if the node is not an import.
pub fn resolve_import(graph: &Graph, id: NodeId) -> Resolution {
    let Some(import) = &graph[id].import else { return Resolution::default() };
    let namespaces = if import.binding.is_some() { Namespaces::ALL } else { Namespaces::TYPE };
    resolve(graph, id, &import.path, namespaces)
}

/// Resolves a `path` that is written in the code of the node `site`.
pub fn resolve(graph: &Graph, site: NodeId, path: &[&str], namespaces: Namespaces) -> Resolution {
    let mut resolution = resolve_from(graph, &[graph[site].module], site, path, namespaces);
    if let [name] = path
        && namespaces.contains(Namespaces::MACRO)
    {
        let macros = macros_in_textual_scope(graph, site, name);
        // Textual scope takes precedence, but an import also takes the name in other namespaces.
        if !macros.is_empty() && graph[site].import.is_none() {
            resolution = Resolution::default();
        }
        resolution.route.extend(&macros);
        resolution.targets.extend(macros);
    }
    resolution
}

/// Like [`resolve`], for a path that starts in one of the modules among `starts`.
pub fn resolve_from(
    graph: &Graph,
    starts: &[NodeId],
    site: NodeId,
    path: &[&str],
    namespaces: Namespaces,
) -> Resolution {
    let mut resolution = Resolution { targets: starts.to_vec(), ..Resolution::default() };
    for (index, &segment) in path.iter().enumerate() {
        let mut modules = resolution.targets.clone();
        modules.retain(|&id| graph[id].is(ItemKind::Module));
        if modules.is_empty() {
            break;
        }
        resolution.targets.clear();
        resolution.segment_count = index + 1;
        let namespaces = if index + 1 == path.len() { namespaces } else { Namespaces::TYPE };
        for module in modules {
            match segment {
                "crate" => resolution.targets.push(ROOT),
                "self" => resolution.targets.push(module),
                "super" => resolution.targets.push(graph[module].module),
                name => {
                    let resolution = &mut resolution;
                    NameLookup { graph, name, site, resolution, has_definition: false }
                        .search(module, namespaces);
                }
            }
        }
        resolution.targets.sort_unstable();
        resolution.targets.dedup();
    }
    resolution
}

/// The search for one segment of a path. What it finds is added to `resolution`.
struct NameLookup<'a> {
    graph: &'a Graph<'a>,
    name: &'a str,
    site: NodeId,
    resolution: &'a mut Resolution,
    /// Whether the name has been found to refer to something in the bundle.
    has_definition: bool,
}

impl NameLookup<'_> {
    fn search(mut self, module: NodeId, namespaces: Namespaces) {
        // These globs import from an enum or from outside the bundle, so their names are not known.
        let mut opaque_globs = Vec::new();
        let mut search = GlobSearch::new(self.graph, module, namespaces);
        while let Some(view) = search.next_module() {
            let unshadowed = self.add_matches(&view);
            for glob in view.visible(self.graph, GLOB) {
                if glob_sources(self.graph, glob).next().is_none() {
                    opaque_globs.extend(view.route_to(glob));
                }
            }
            search.follow_globs(&view, unshadowed);
        }
        if !self.has_definition {
            self.resolution.route.extend(opaque_globs);
        }
    }

    /// Adds what one module has under the name. Returns the namespaces in which that does not
    /// shadow the module's globs.
    fn add_matches(&mut self, view: &ModuleView) -> Namespaces {
        let graph = self.graph;
        let namespace_of = |id: NodeId| Namespaces::of_item(graph[id].item.kind);
        let is_wanted = |namespace| view.namespaces.contains(namespace);
        let mut unshadowed = view.namespaces;
        for id in view.visible(graph, self.name) {
            let definitions = graph[id].definitions();
            let may_match = definitions.is_empty()
                || definitions.iter().any(|&target| namespace_of(target).is_none_or(is_wanted));
            // An import does not resolve to itself.
            if id == self.site || !may_match {
                continue;
            }
            self.has_definition |= !definitions.is_empty();
            self.resolution.route.extend(view.route_to(id));
            // An item that the judge may disable shadows nothing, unless its whole module may be.
            let shadows_globs = !graph[id].is_conditional || graph[view.module].is_conditional;
            for &target in definitions {
                let Some(namespace) = namespace_of(target) else { continue };
                if is_wanted(namespace) {
                    self.resolution.targets.push(target);
                }
                if shadows_globs {
                    unshadowed.remove(namespace);
                }
            }
            // A capitalised name that is imported from outside the bundle is taken to be a type.
            if shadows_globs && definitions.is_empty() && self.name.starts_with(char::is_uppercase)
            {
                unshadowed.remove(Namespaces::TYPE);
            }
        }
        unshadowed
    }
}

/// The `macro_rules!` above `site` that `name` refers to. If it is conditional, the earlier
/// definitions that it may leave visible count too.
fn macros_in_textual_scope(graph: &Graph, site: NodeId, name: &str) -> Vec<NodeId> {
    let mut found = Vec::new();
    let mut next = graph[site].previous_macro;
    while let Some(id) = next {
        if graph[id].item.name() == Some(name) {
            found.push(id);
            if !graph[id].is_conditional {
                break;
            }
        }
        next = graph[id].previous_macro;
    }
    if found.is_empty()
        && let Some(generated) = graph.generated_macros.get(name)
    {
        found.extend(generated.iter().filter(|&&id| graph[id].library == graph[site].library));
    }
    found
}
