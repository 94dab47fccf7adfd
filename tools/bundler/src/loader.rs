//! Gathers the files of one crate, and all else that it reads at compile time, into one tree.
//!
//! Code that cannot be loaded is only marked as refused, because pruning may yet remove it.

mod env;
mod module_macros;
mod path_attributes;

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

pub use self::env::CompileEnv;
use self::module_macros::{ModuleMacros, ends_file_module};
use self::path_attributes::PathAttributes;
use crate::cargo::folder_of;
use crate::cfg::{CfgOptions, strip_disabled_code};
use crate::edition::Edition;
use crate::error::Error;
use crate::obstacle::Obstacle;
use crate::syntax::{
    Attribute, Item, SourceFile, Token, TokenSlice, is_macro_body, is_macro_input, item_start, lex,
    quote, replace,
};

/// Files that are nested deeper than this are taken to be a cycle. Cargo has not ruled one out in
/// code that only the judge compiles.
const MAX_DEPTH: usize = 64;

/// A crate to load.
pub struct CrateSource<'a> {
    pub env: CompileEnv<'a>,
    pub edition: Edition,
    pub cfg: &'a CfgOptions,
    /// See [`SourceFile::via_dependency`].
    pub via_dependency: Option<&'a str>,
}

impl CrateSource<'_> {
    pub fn load(&self) -> Result<Vec<Token>, Error> {
        let tree = self.load_files().map_err(|obstacle| Error::Refused {
            place: self.env.package.name.to_string(),
            obstacle,
            advice: String::new(),
        })?;
        if self.env.target.is_bin()
            && let Some(feature) =
                Attribute::inner(&tree).find(|attribute| attribute.name() == "feature")
        {
            return Err(Error::refusal(Obstacle::Unstable, feature.tokens[0].location.as_ref()));
        }
        Ok(tree)
    }

    /// A macro that declares modules is only known once its file is loaded, and the files that it
    /// brings in may define more such macros. So the crate is loaded until no new one appears.
    fn load_files(&self) -> Result<Vec<Token>, Obstacle> {
        let root = self.env.target.src_path.as_std_path();
        let mut loader = Loader { source: self, module_macros: ModuleMacros::default() };
        loop {
            let tree = loader.load_file(root, None, 0)?;
            let found = ModuleMacros::find(&tree);
            if found.count() <= loader.module_macros.count() {
                return Ok(tree);
            }
            loader.module_macros = found;
        }
    }
}

struct Loader<'a> {
    source: &'a CrateSource<'a>,
    module_macros: ModuleMacros,
}

/// Where rustc looks for the files that a piece of code names.
#[derive(Clone)]
struct SearchPaths {
    include_folder: PathBuf,
    path_attribute_folder: PathBuf,
    module_folder: PathBuf,
    /// How many files and macro expansions enclose the code.
    depth: usize,
    /// In a macro's body, the folder of a module depends on the call, so it is not known.
    is_in_macro_body: bool,
}

impl Loader<'_> {
    /// The file's modules are in `subfolder` if there is one, as for `a.rs`, or else beside it.
    fn load_file(
        &self,
        path: &Path,
        subfolder: Option<&str>,
        depth: usize,
    ) -> Result<Vec<Token>, Obstacle> {
        if depth > MAX_DEPTH {
            return Err(unreadable(path, "it contains itself"));
        }
        let text = fs::read_to_string(path).map_err(|cause| unreadable(path, cause))?;
        let file = SourceFile {
            path: path.to_owned(),
            package: self.source.env.package.name.to_string(),
            edition: self.source.edition,
            via_dependency: self.source.via_dependency.map(str::to_owned),
        };
        let mut tokens =
            lex(&text, file).ok_or_else(|| unreadable(path, "it is not valid Rust"))?;
        strip_disabled_code(self.source.cfg, &mut tokens);
        let folder = folder_of(path);
        let search = SearchPaths {
            include_folder: folder.to_owned(),
            path_attribute_folder: folder.to_owned(),
            module_folder: folder.join(subfolder.unwrap_or_default()),
            depth,
            is_in_macro_body: false,
        };
        self.inline_all(&mut tokens, &search);
        Ok(tokens)
    }

    /// Inlines the files and variables that `tokens` name. The list is read backwards, so that an
    /// edit does not move the tokens that are still to be read.
    fn inline_all(&self, tokens: &mut Vec<Token>, search: &SearchPaths) {
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            let follows_module_name =
                tokens.text_before(at, 2) == "mod" && tokens.text_before(at, 3) != "$";
            if search.is_in_macro_body && ends_file_module(tokens, at) {
                tokens[at].refuse(Obstacle::Computed("mod".into()));
            } else if follows_module_name && matches!(tokens.text_at(at), ";" | "{") {
                at = self.inline_module(tokens, at, search);
            } else if !search.is_in_macro_body
                && search.depth < MAX_DEPTH
                && let Some(mut expansion) = self.module_macros.expand(tokens, at)
            {
                strip_disabled_code(self.source.cfg, &mut expansion.tokens);
                let deeper = SearchPaths { depth: search.depth + 1, ..search.clone() };
                self.inline_all(&mut expansion.tokens, &deeper);
                at = replace_call(tokens, expansion.call_start, at, expansion.tokens);
            } else if is_macro_input(tokens, at) {
                at = self.inline_call(tokens, at, search);
            } else if is_macro_body(tokens, at) {
                let in_macro = SearchPaths { is_in_macro_body: true, ..search.clone() };
                self.inline_all(&mut tokens[at].inner, &in_macro);
            } else {
                self.inline_all(&mut tokens[at].inner, search);
            }
        }
    }

    /// Fills in the module whose body or `;` is at `last`, and returns where the module starts.
    fn inline_module(&self, tokens: &mut Vec<Token>, last: usize, search: &SearchPaths) -> usize {
        let name = tokens[last - 1].ident().unwrap_or_default().to_owned();
        let start = item_start(tokens, last - 2);
        let mut declaration = tokens[start..=last].to_vec();
        let paths = PathAttributes::take_from(&mut declaration);

        // Each `cfg_attr(predicate, path = …)` that is up to the judge gets its own copy of the
        // module. Every later copy is disabled when that predicate is true.
        let mut copies = Vec::new();
        for conditional in paths.conditional {
            let mut copy = [conditional.cfg(), declaration.clone()].concat();
            self.fill_module(&mut copy, &name, Some(&conditional.path), search);
            copies.extend(copy);
            declaration.splice(..0, conditional.negated_cfg());
        }
        self.fill_module(&mut declaration, &name, paths.unconditional.as_deref(), search);
        // The predicates often cover every platform, and then there is no default file.
        let has_body = declaration.last().is_some_and(|token| token.is("{"));
        if has_body || copies.is_empty() {
            copies.extend(declaration);
        }
        tokens.splice(start..=last, copies);
        start
    }

    /// Loads the body of `module`. If its file cannot be read, its `;` stays and is refused.
    fn fill_module(
        &self,
        module: &mut [Token],
        name: &str,
        path: Option<&str>,
        outer: &SearchPaths,
    ) {
        let Some(last) = module.last_mut() else { return };
        let path = path.map(|path| outer.path_attribute_folder.join(path));
        if last.is("{") {
            let folder = path.unwrap_or_else(|| outer.module_folder.join(name));
            let search = SearchPaths {
                path_attribute_folder: folder.clone(),
                module_folder: folder,
                ..outer.clone()
            };
            self.inline_all(&mut last.inner, &search);
            return;
        }
        let depth = outer.depth + 1;
        let mod_rs = outer.module_folder.join(name).join("mod.rs");
        let loaded = match path {
            Some(path) => self.load_file(&path, None, depth),
            None if mod_rs.is_file() => self.load_file(&mod_rs, None, depth),
            None => {
                self.load_file(&outer.module_folder.join(format!("{name}.rs")), Some(name), depth)
            }
        };
        match loaded {
            Ok(file) => *last = Token::braced(file),
            Err(obstacle) => last.refuse(obstacle),
        }
    }

    /// Expands the macro call whose input is at `input`, if it reads a file or the environment.
    /// Returns the index of the first token that has been handled.
    fn inline_call(&self, tokens: &mut Vec<Token>, input: usize, search: &SearchPaths) -> usize {
        let name = tokens.text_before(input, 2).to_owned();
        let arguments = tokens[input].body();
        let expansion = match name.as_str() {
            "include" | "include_str" | "include_bytes" => {
                self.expand_include(&name, arguments, search)
            }
            "env" => self.source.env.expand_env(arguments),
            "option_env" => match self.source.env.expand_option_env(arguments) {
                Some(expansion) => expansion,
                None => return input,
            },
            "stringify" => return input,
            _ => {
                self.inline_all(&mut tokens[input].inner, search);
                return input;
            }
        };
        let start = std_macro_path_start(tokens, input - 2);
        match expansion {
            Ok(file) if name == "include" => return replace_call(tokens, start, input, file),
            Ok(literal) => replace(tokens, start..input + 1, literal),
            Err(obstacle) => tokens[input - 1].refuse(obstacle),
        }
        start
    }

    fn expand_include(
        &self,
        macro_name: &str,
        arguments: &[Token],
        search: &SearchPaths,
    ) -> Result<Vec<Token>, Obstacle> {
        let path = &search.include_folder.join(self.source.env.evaluate(macro_name, arguments)?);
        let literal = match macro_name {
            "include_str" => fs::read_to_string(path).map(|text| format!("{text:?}")),
            "include_bytes" => fs::read(path).map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
            _ => return self.load_file(path, None, search.depth + 1),
        };
        Ok(quote(&literal.map_err(|cause| unreadable(path, cause))?))
    }
}

fn unreadable(path: &Path, cause: impl Display) -> Obstacle {
    Obstacle::Unreadable(format!("{} ({cause})", path.display()))
}

/// Where the path of the macro at `name` starts, if it is written as `std::name` or `::core::name`.
fn std_macro_path_start(tokens: &[Token], name: usize) -> usize {
    let has_path = tokens.text_before(name, 1) == "::"
        && matches!(tokens.text_before(name, 2), "std" | "core");
    if !has_path {
        name
    } else if tokens.text_before(name, 3) == "::" {
        name - 3
    } else {
        name - 2
    }
}

/// Replaces the macro call in `start..=input` with `code`, and returns where that code begins.
fn replace_call(tokens: &mut Vec<Token>, start: usize, input: usize, code: Vec<Token>) -> usize {
    let attributes = Attribute::range_before(tokens, start);
    // The code is either a list of items or one expression.
    if let Some(call) = Item::parse(tokens, attributes.start)
        && let Some(items) = Item::parse_all(&code)
    {
        // The attributes of the call apply to each item.
        let mut replacement = Vec::new();
        for item in items {
            replacement.extend_from_slice(&tokens[attributes.clone()]);
            replacement.extend_from_slice(item.tokens);
        }
        let range = call.range();
        replace(tokens, range, replacement);
        return attributes.start;
    }
    replace(tokens, start..input + 1, vec![Token::parenthesized(code)]);
    start
}
