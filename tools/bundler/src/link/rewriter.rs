//! Walks one crate, and gives its paths and macros their place in the bundle.

use super::callers::{Settlement, settle_macro};
use super::declarations::declaration;
use super::exports::{hoisted, import_back};
use super::layout::Layout;
use super::naming::Naming;
use super::passed::import_passed_crates;
use super::paths::word;
use super::root::RootCrates;
use super::scope::{Context, Scope};
use super::shadows::shadows_in;
use crate::syntax::{
    Attribute, Kind, Token, Tokens, is_exported, is_macro_body, is_macro_input, quote, replace,
};

pub fn rewrite(layout: &Layout, index: usize, tree: &mut Vec<Token>, root_crates: &mut RootCrates) {
    let mut rewriter = Rewriter { naming: Naming::new(layout, index, tree), root_crates };
    let scope = &Scope::root(tree, &layout.public_modules);
    rewriter.list(tree, scope);
    import_passed_crates(&rewriter.naming, tree, scope);
    if rewriter.naming.is_library() {
        import_back(&rewriter.naming, tree);
    }
}

struct Rewriter<'a> {
    naming: Naming<'a>,
    root_crates: &'a mut RootCrates,
}

impl Rewriter<'_> {
    /// Works backwards, so that an edit moves nothing that is still to be seen.
    fn list(&mut self, tokens: &mut Vec<Token>, scope: &Scope) {
        let outer = self.naming.shadows.len();
        self.naming.shadows.extend(shadows_in(&self.naming, tokens, scope));
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            let shadows = &mut self.naming.shadows;
            shadows.truncate(outer + shadows[outer..].partition_point(|shadow| shadow.start <= at));
            if let Some(start) = declaration(&self.naming, self.root_crates, tokens, at, scope) {
                at = start;
            } else if is_macro_body(tokens, at) {
                self.macro_body(tokens, at, scope);
            } else if tokens[at].kind == Kind::Group {
                self.group(tokens, at, scope);
            } else if tokens[at].kind == Kind::Word {
                at = word(&self.naming, tokens, at, scope);
            }
        }
        self.naming.shadows.truncate(outer);
    }

    fn macro_body(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        let (mut scope, own_macros) = (scope.clone(), self.naming.macros.clone());
        scope.context = Context::PrivateMacro;
        scope.has_several_rules = tokens[at].inner.iter().filter(|t| t.is("=>")).count() > 1;
        if is_exported(tokens, at) {
            let name = tokens.before(at, 1).to_owned();
            if self.naming.is_library() && self.naming.outline().exports(&name) {
                tokens[at - 1].text = hoisted(&self.naming, &name);
            }
            match settle_macro(self.naming.layout, self.naming.index, &name, &mut tokens[at].inner)
            {
                Ok(Settlement { caller, macros }) => {
                    scope.context = Context::ExportedMacro { caller };
                    // That option gives every bare call a `$crate::`.
                    let attributes = Attribute::range_before(tokens, at - 3);
                    if !tokens[attributes].words().contains(&"local_inner_macros") {
                        self.naming.macros = macros;
                    }
                }
                Err(obstacle) => tokens[at - 2].refuse(obstacle),
            }
        }
        self.list(&mut tokens[at].inner, &scope);
        self.naming.macros = own_macros;
    }

    fn group(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        let (naming, group) = (&self.naming, &tokens[at]);
        if tokens.before(at, 1) == "pub" && matches!(group.body(), [only] if only.is("crate")) {
            if naming.is_library() && matches!(scope.context, Context::Code | Context::PrivateMacro)
            {
                let path = quote(&format!("in {}", naming.layout.root_of(naming.index)));
                replace(&mut tokens[at].inner, 0..1, path);
            }
        } else if is_macro_input(tokens, at) && tokens.before(at, 2) == "stringify" {
            // Its tokens are the program's output.
        } else if group.is("{") {
            let name_length = 1 + usize::from(tokens.before(at, 2) == "$");
            let is_module = tokens.before(at, name_length + 1) == "mod";
            let enter = if is_module { Scope::module } else { Scope::block };
            let scope = enter(scope, &group.inner, &naming.layout.public_modules);
            self.list(&mut tokens[at].inner, &scope);
            if is_module && scope.context == Context::Code {
                import_passed_crates(&self.naming, &mut tokens[at].inner, &scope);
            }
        } else {
            self.list(&mut tokens[at].inner, scope);
        }
    }
}
