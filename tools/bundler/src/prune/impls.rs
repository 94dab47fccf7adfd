//! What an impl is about. Nothing ever names an impl, so this decides when it can matter.

use std::collections::BTreeSet;

use super::graph::{Graph, Id};
use super::header::Header;
use super::names::{Space, Spaces};
use crate::syntax::{ItemKind, Kind, Token, Tokens, path_at};

/// Traits that act, or change what code means, though no function of theirs is called by name.
const IMPLICIT: [&str; 5] = ["Drop", "Copy", "Send", "Sync", "GlobalAlloc"];

#[derive(Default)]
pub struct Impl<'a> {
    /// `None` for an inherent impl.
    pub trait_name: Option<&'a str>,
    /// The trait, if it is the bundle's own: several, if they have a `cfg`.
    pub traits: Vec<Id>,
    /// The bundle's own types among those that it is for, each with its alternatives likewise.
    pub types: Vec<Vec<Id>>,
    /// The names of the other types that it is for.
    pub outside_types: Vec<&'a str>,
    pub members: Vec<Id>,
    pub library: Id,
}

impl<'a> Impl<'a> {
    pub fn of(graph: &Graph<'a>, id: Id) -> Self {
        let mut this = Self {
            members: graph.members(id),
            library: graph.nodes[id].library,
            ..Self::default()
        };
        let header = Header::of(&graph.nodes[id].item);
        let path = path_at(header.trait_path, 0);
        this.trait_name = header.trait_name();
        this.traits = graph.resolve(id, &path, Spaces::of(Space::Type)).targets;
        this.traits.retain(|&id| graph.nodes[id].is(ItemKind::Trait));
        let arguments = header.trait_path.iter().position(|token| token.is("<"));
        this.add_types(graph, id, header.self_type, header.generics);
        let in_self = this.types.len();
        this.add_types(
            graph,
            id,
            arguments.map_or(&[], |at| &header.trait_path[at..]),
            header.generics,
        );
        // In `impl Cast<BecauseSized> for T`, the marker may be inferred wherever it is used.
        let is_marker = |&id: &Id| graph.nodes[id].item.body().len() <= 1;
        if !this.traits.is_empty() {
            this.types.extract_if(in_self.., |ids| ids.iter().any(is_marker)).for_each(drop);
        }
        this
    }

    /// The names of all the types that it is for.
    pub fn type_names(&self, graph: &Graph<'a>) -> BTreeSet<&'a str> {
        let own = self.types.iter().filter_map(|ids| graph.nodes[*ids.first()?].item.name());
        own.chain(self.outside_types.iter().copied()).collect()
    }

    /// Whether the compiler would complain of its absence wherever it matters.
    pub fn is_missed(&self, graph: &Graph) -> bool {
        match self.trait_name {
            Some(name) if self.traits.is_empty() => !IMPLICIT.contains(&name),
            _ => self.members.iter().any(|&id| graph.nodes[id].is(ItemKind::Function)),
        }
    }

    fn add_types(&mut self, graph: &Graph<'a>, site: Id, tokens: &'a [Token], generics: &[Token]) {
        // `<Key as Lookup>::Value` is about neither.
        if tokens.words().contains(&"as") {
            return;
        }
        let is_parameter = |name: &str| {
            (0..generics.len()).any(|at| {
                generics[at].is(name) && matches!(generics.before(at, 1), "<" | "," | "const")
            })
        };
        tokens.each_list(&mut |list| {
            // A type that cannot be bundled never stays.
            self.types.extend(list.iter().any(Token::is_refused).then(Vec::new));
            let starts = (0..list.len())
                .filter(|&at| list[at].kind == Kind::Word && list.before(at, 1) != "::");
            for path in starts.map(|at| path_at(list, at)).filter(|path| !is_parameter(path[0])) {
                let mut types = graph.resolve(site, &path, Spaces::of(Space::Type)).targets;
                types.retain(|&id| !graph.nodes[id].is(ItemKind::Module));
                match types[..] {
                    [] if matches!(path[0], "mut" | "const" | "dyn" | "Self") => {}
                    [] => self.outside_types.extend(path.last()),
                    [alias] if graph.nodes[alias].is(ItemKind::Alias) && alias != site => {
                        let rest = graph.nodes[alias].item.rest;
                        let equals = rest.iter().rposition(|token| token.is("=")).unwrap_or(0);
                        self.add_types(graph, alias, &rest[equals..], &rest[..equals]);
                    }
                    _ if types.iter().any(|&id| graph.nodes[id].is(ItemKind::Alias)) => {}
                    _ => self.types.push(types),
                }
            }
        });
    }
}
