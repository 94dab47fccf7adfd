//! Walks one crate, and rewrites its paths and macros for their place in the bundle.

use super::call_sites::specialize_for_callers;
use super::crate_arguments::import_crate_arguments;
use super::crate_names::CrateNames;
use super::imports::rewrite_import_item;
use super::layout::Layout;
use super::macro_exports::{mangled_name, reexport_macros};
use super::macro_shadows::find_macro_shadows;
use super::paths::rewrite_ident;
use super::root::RootExternCrates;
use super::scope::{Context, Scope};
use crate::program::CrateId;
use crate::syntax::{
    Attribute, Token, TokenKind, TokenSlice, is_exported_macro, is_macro_body, is_macro_input,
    quote, replace,
};

pub fn rewrite_crate(
    layout: &Layout,
    krate: CrateId,
    tree: &mut Vec<Token>,
    root_externs: &mut RootExternCrates,
) {
    let mut rewriter = Rewriter { names: CrateNames::new(layout, krate, tree), root_externs };
    let scope = Scope::root(tree, &layout.public_modules);
    rewriter.rewrite_list(tree, &scope);
    import_crate_arguments(&rewriter.names, tree, &scope);
    if rewriter.names.is_library() {
        reexport_macros(&rewriter.names, tree);
    }
}

struct Rewriter<'a> {
    names: CrateNames<'a>,
    root_externs: &'a mut RootExternCrates,
}

impl Rewriter<'_> {
    /// The list is read backwards, so that an edit does not move the tokens still to be read.
    fn rewrite_list(&mut self, tokens: &mut Vec<Token>, scope: &Scope) {
        let outer_count = self.names.macro_shadows.len();
        let own_shadows = find_macro_shadows(&self.names, tokens, scope);
        self.names.macro_shadows.extend(own_shadows);
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            // The macros that are defined below this token are not in scope here.
            let shadows = &mut self.names.macro_shadows;
            let in_scope = shadows[outer_count..].partition_point(|shadow| shadow.start <= at);
            shadows.truncate(outer_count + in_scope);

            if let Some(start) =
                rewrite_import_item(&self.names, self.root_externs, tokens, at, scope)
            {
                at = start;
            } else if is_macro_body(tokens, at) {
                self.rewrite_macro_body(tokens, at, scope);
            } else if tokens[at].kind == TokenKind::Group {
                self.rewrite_group(tokens, at, scope);
            } else if tokens[at].kind == TokenKind::Ident {
                at = rewrite_ident(&self.names, tokens, at, scope);
            }
        }
        self.names.macro_shadows.truncate(outer_count);
    }

    fn rewrite_macro_body(&mut self, tokens: &mut [Token], at: usize, outer: &Scope) {
        let own_prelude = self.names.macro_prelude.clone();
        let mut scope = outer.clone();
        let rule_count = tokens[at].inner.iter().filter(|token| token.is("=>")).count();
        scope.macro_has_several_rules = rule_count > 1;
        scope.context = if is_exported_macro(tokens, at) {
            self.enter_exported_macro(tokens, at)
        } else {
            Context::PrivateMacro
        };
        self.rewrite_list(&mut tokens[at].inner, &scope);
        self.names.macro_prelude = own_prelude;
    }

    /// Renames the exported macro whose body is at `at`, and switches to the macro prelude of its
    /// callers. Returns the context in which to rewrite the body.
    fn enter_exported_macro(&mut self, tokens: &mut [Token], at: usize) -> Context {
        let names = &mut self.names;
        let name = tokens.text_before(at, 1).to_owned();
        if names.is_library() && names.summary().exports_macro(&name) {
            tokens[at - 1].text = mangled_name(names, &name);
        }
        match specialize_for_callers(names.layout, names.krate, &name, &mut tokens[at].inner) {
            Ok(caller) => {
                // With `local_inner_macros`, a bare call means `$crate::name!` for every caller.
                let attributes = Attribute::range_before(tokens, at - 3);
                if !tokens[attributes].idents().contains(&"local_inner_macros") {
                    names.macro_prelude = caller.macro_prelude;
                }
                Context::ExportedMacro { caller: caller.krate }
            }
            Err(obstacle) => {
                tokens[at - 2].refuse(obstacle);
                Context::PrivateMacro
            }
        }
    }

    fn rewrite_group(&mut self, tokens: &mut [Token], at: usize, scope: &Scope) {
        // The input of `stringify!` is text that the program may print.
        if is_macro_input(tokens, at) && tokens.text_before(at, 2) == "stringify" {
            return;
        }
        let is_pub_crate = tokens.text_before(at, 1) == "pub"
            && matches!(tokens[at].body(), [only] if only.is("crate"));
        if is_pub_crate {
            self.restrict_to_library(&mut tokens[at], scope);
        } else if tokens[at].is("{") {
            self.rewrite_braces(tokens, at, scope);
        } else {
            self.rewrite_list(&mut tokens[at].inner, scope);
        }
    }

    /// Turns the `(crate)` of a library's `pub(crate)` into `(in crate::library)`.
    fn restrict_to_library(&self, parentheses: &mut Token, scope: &Scope) {
        let is_in_exported_macro = matches!(scope.context, Context::ExportedMacro { .. });
        if self.names.is_library() && !is_in_exported_macro {
            let path = self.names.layout.root_path(self.names.krate);
            replace(&mut parentheses.inner, 0..1, quote(&format!("in {path}")));
        }
    }

    fn rewrite_braces(&mut self, tokens: &mut [Token], at: usize, outer: &Scope) {
        let name_length = if tokens.text_before(at, 2) == "$" { 2 } else { 1 };
        let is_module = tokens.text_before(at, name_length + 1) == "mod";
        let body = &mut tokens[at].inner;
        let public_modules = &self.names.layout.public_modules;
        let scope = if is_module {
            outer.enter_module(body, public_modules)
        } else {
            outer.enter_block(body, public_modules)
        };
        self.rewrite_list(body, &scope);
        if is_module && scope.context == Context::Code {
            import_crate_arguments(&self.names, body, &scope);
        }
    }
}
