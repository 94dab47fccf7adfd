//! What rustc has shown about a program: the functions that it compiles, and the items it lacks.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::analysis::Analysis;
use super::graph::NodeId;
use crate::llvm_ir::CompiledFunction;
use crate::syntax::{ItemKind, words_in_text};

/// With the default, which is no evidence, pruning relies on paths and on the names of members.
#[derive(Default)]
pub struct Evidence {
    /// `None` if the program has not been compiled.
    compiled: Option<CompiledNodes>,
    /// The pruned impls and members that rustc has asked for.
    pub reported_missing: BTreeSet<NodeId>,
    /// Whether every impl of a needed trait for needed types stays, even if nothing calls it.
    pub keeps_uncalled_impls: bool,
}

struct CompiledNodes {
    functions: HashSet<NodeId>,
    /// The declarations, in traits, of those functions.
    trait_declarations: HashSet<NodeId>,
    has_main: bool,
}

impl Evidence {
    pub fn from_compiled_functions(analysis: &Analysis, compiled: &[CompiledFunction]) -> Self {
        let mut functions_by_name: HashMap<_, Vec<_>> = HashMap::new();
        for node in &analysis.graph.nodes {
            if node.is(ItemKind::Function)
                && let Some(name) = node.item.name()
            {
                functions_by_name.entry(name).or_default().push(node.id);
            }
        }
        let mut functions = HashSet::new();
        for function in compiled {
            if let Some(same_name) = functions_by_name.get(function.name) {
                functions.extend(matching_nodes(analysis, function, same_name));
            }
        }
        let trait_declarations =
            functions.iter().flat_map(|&id| analysis.trait_declarations(id)).copied().collect();
        let has_main = compiled.iter().any(|function| function.name == "main");
        Self {
            compiled: Some(CompiledNodes { functions, trait_declarations, has_main }),
            ..Self::default()
        }
    }

    /// Whether the program has been compiled, so that its calls are known.
    pub fn knows_calls(&self) -> bool {
        self.compiled.is_some()
    }

    /// Whether `main` was found among the compiled functions. If not, the IR was not understood.
    pub fn has_main(&self) -> bool {
        self.compiled.as_ref().is_some_and(|compiled| compiled.has_main)
    }

    /// Whether rustc generated code for the function `id`.
    pub fn was_compiled(&self, id: NodeId) -> bool {
        self.compiled.as_ref().is_some_and(|compiled| compiled.functions.contains(&id))
    }

    /// Whether rustc generated code for `id` or, in a trait, for an implementation of `id`.
    pub fn was_called(&self, id: NodeId) -> bool {
        self.compiled.as_ref().is_some_and(|compiled| {
            compiled.functions.contains(&id) || compiled.trait_declarations.contains(&id)
        })
    }
}

/// How well the types of an impl agree with a function's full name. Greater is better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TypeMatch {
    names_all_types: bool,
    named_type_count: usize,
}

/// The nodes that `function` was compiled from, among those with the `same_name`.
fn matching_nodes(
    analysis: &Analysis,
    function: &CompiledFunction,
    same_name: &[NodeId],
) -> Vec<NodeId> {
    let graph = &analysis.graph;
    let mut nodes = same_name.to_vec();
    nodes.retain(|&id| {
        graph[id].item.tokens.iter().any(|token| token.id == function.signature_token)
    });

    // A macro can expand one function for many types. The full name tells which of them this is.
    let words: BTreeSet<_> = words_in_text(function.full_name).collect();
    let type_match = |id: NodeId| {
        let types = analysis.impls.get(&graph[id].owner)?.type_names(graph);
        Some(TypeMatch {
            names_all_types: types.is_subset(&words),
            named_type_count: types.intersection(&words).count(),
        })
    };
    let best = nodes.iter().filter_map(|&id| type_match(id)).max();
    nodes.retain(|&id| type_match(id) == best);
    nodes
}
