//! Gathers the files of one crate, and all else that it reads at compile time, into one tree.

mod declarers;

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::{Package, Target};

pub use self::declarers::Declarers;
use self::declarers::ends_file_module;
use crate::cargo::{crate_name, folder_of};
use crate::conditions::Conditions;
use crate::edition::Edition;
use crate::error::{Error, Obstacle};
use crate::syntax::{
    Attribute, File, Item, Token, Tokens, is_macro_body, is_macro_input, item_start, lex, quote,
    remove, replace,
};

/// More files than this inside one another are a cycle, in code that rustc here never compiled.
const MAX_DEPTH: usize = 64;

pub struct Loader<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub edition: Edition,
    /// The variables that its build script has set.
    pub script_env: &'a [(String, String)],
    pub conditions: &'a Conditions,
    /// See [`File::comes_with`].
    pub comes_with: Option<&'a str>,
    pub declarers: &'a Declarers,
}

/// Where rustc looks for the files that a piece of code names.
#[derive(Clone)]
struct Folders {
    includes: PathBuf,
    path_attributes: PathBuf,
    modules: PathBuf,
    depth: usize,
    /// There, the folders of modules are those of a call, and so not known.
    is_in_macro: bool,
}

impl Loader<'_> {
    pub fn load(&self) -> Result<Vec<Token>, Error> {
        let root = self.target.src_path.as_std_path();
        let tokens = self.file(root, None, 0).map_err(|obstacle| Error::Refused {
            place: self.package.name.to_string(),
            obstacle,
            dependency: None,
        })?;
        // The files that such macros bring in may define more of them.
        let declarers = &Declarers::among(&tokens);
        if declarers.count() > self.declarers.count() {
            return Loader { declarers, ..*self }.load();
        }
        let is_feature = |attribute: &Attribute| attribute.name() == "feature";
        if let Some(attribute) =
            Attribute::inner(&tokens).find(is_feature).filter(|_| self.target.is_bin())
        {
            return Err(Error::refusal(Obstacle::Unstable, attribute.tokens[0].place.as_ref()));
        }
        Ok(tokens)
    }

    /// The modules of `a.rs` are in the subfolder `a`; those of any other file are beside it.
    fn file(&self, path: &Path, subfolder: Option<&str>, depth: usize) -> Loaded {
        if depth > MAX_DEPTH {
            return Err(unreadable(path, "it contains itself"));
        }
        let source = fs::read_to_string(path).map_err(|cause| unreadable(path, cause))?;
        let (package, edition) = (self.package.name.to_string(), self.edition);
        let comes_with = self.comes_with.map(Into::into);
        let mut tokens = lex(&source, File { path: path.to_owned(), package, edition, comes_with })
            .ok_or_else(|| unreadable(path, "it is not valid Rust"))?;
        self.conditions.apply(&mut tokens);
        let folder = folder_of(path).to_owned();
        let modules = folder.join(subfolder.unwrap_or_default());
        let folders = Folders {
            includes: folder.clone(),
            path_attributes: folder,
            modules,
            depth,
            is_in_macro: false,
        };
        self.expand(&mut tokens, &folders);
        Ok(tokens)
    }

    /// Works backwards, so that an edit moves nothing that is still to be seen.
    fn expand(&self, tokens: &mut Vec<Token>, folders: &Folders) {
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            let ends_module = tokens.before(at, 2) == "mod" && tokens.before(at, 3) != "$";
            if folders.is_in_macro && ends_file_module(tokens, at) {
                tokens[at].refuse(Obstacle::Computed("mod".into()));
            } else if ends_module && matches!(tokens.text(at), ";" | "{") {
                at = self.module(tokens, at, folders);
            } else if !folders.is_in_macro
                && folders.depth < MAX_DEPTH
                && let Some((call, mut items)) = self.declarers.expand(tokens, at)
            {
                self.conditions.apply(&mut items);
                self.expand(&mut items, &Folders { depth: folders.depth + 1, ..folders.clone() });
                at = splice_file(tokens, call, at, items);
            } else if is_macro_input(tokens, at) {
                at = self.call(tokens, at, folders);
            } else if is_macro_body(tokens, at) {
                self.expand(
                    &mut tokens[at].inner,
                    &Folders { is_in_macro: true, ..folders.clone() },
                );
            } else {
                self.expand(&mut tokens[at].inner, folders);
            }
        }
    }

    /// Fills in the module whose body or `;` is at `last`, and returns where it starts.
    fn module(&self, tokens: &mut Vec<Token>, last: usize, folders: &Folders) -> usize {
        let name = tokens[last - 1].word().unwrap_or_default().to_owned();
        let start = item_start(tokens, last - 2);
        let mut declaration = tokens[start..=last].to_vec();
        let (path, alternatives) = take_paths(&mut declaration);

        // Each `cfg_attr(condition, path = …)` that is up to the judge makes a module of its own.
        let mut modules = Vec::new();
        let mut otherwise = declaration;
        for (condition, path) in alternatives {
            let mut module = [cfg_line(&condition, false), otherwise.clone()].concat();
            self.fill(&mut module, &name, Some(&path), folders);
            modules.extend(module);
            otherwise.splice(..0, cfg_line(&condition, true));
        }
        // Such a list of conditions is often meant to be complete, with no file to fall back on.
        if self.fill(&mut otherwise, &name, path.as_deref(), folders) || modules.is_empty() {
            modules.extend(otherwise);
        }
        tokens.splice(start..=last, modules);
        start
    }

    /// Returns whether the module's file was there.
    fn fill(&self, module: &mut [Token], name: &str, path: Option<&str>, outer: &Folders) -> bool {
        let Some(last) = module.last_mut() else { return false };
        let path = path.map(|path| outer.path_attributes.join(path));
        if last.is("{") {
            let modules = path.unwrap_or_else(|| outer.modules.join(name));
            let folders = Folders { path_attributes: modules.clone(), modules, ..outer.clone() };
            self.expand(&mut last.inner, &folders);
            return true;
        }
        let nested = Some(outer.modules.join(name).join("mod.rs")).filter(|file| file.is_file());
        let loaded = match path.or(nested) {
            Some(file) => self.file(&file, None, outer.depth + 1),
            None => {
                self.file(&outer.modules.join(format!("{name}.rs")), Some(name), outer.depth + 1)
            }
        };
        match loaded {
            Ok(file) => *last = Token { gap: " ".into(), ..Token::enclose("{", file) },
            Err(obstacle) => last.refuse(obstacle),
        }
        last.is("{")
    }

    /// Expands the call whose input is at `input` if it reads a file or the environment.
    /// Returns where the tokens that are done begin.
    fn call(&self, tokens: &mut Vec<Token>, input: usize, folders: &Folders) -> usize {
        let name = tokens.before(input, 2).to_owned();
        let mut start = input - 2;
        if tokens.before(start, 1) == "::" && matches!(tokens.before(start, 2), "std" | "core") {
            start -= 2 + usize::from(tokens.before(start, 3) == "::");
        }
        let expansion = match name.as_str() {
            "stringify" => return input,
            "include" | "include_str" | "include_bytes" => {
                let path = self.evaluate(&name, tokens[input].body());
                path.and_then(|path| self.include(&name, &folders.includes.join(path), folders))
            }
            "env" | "option_env" => {
                let variable = self.evaluate(&name, tokens[input].body());
                match (variable.map(|variable| self.variable(&variable)), name.as_str()) {
                    (Ok(Ok(value)), "env") => Ok(quote(&format!("{value:?}"))),
                    (Ok(Ok(value)), _) => Ok(quote(&format!("Some({value:?})"))),
                    (Err(obstacle) | Ok(Err(obstacle)), "env") => Err(obstacle),
                    (Ok(Err(Obstacle::Variable(variable))), _)
                        if self.script_env.iter().any(|(set, _)| *set == variable) =>
                    {
                        Err(Obstacle::Variable(variable))
                    }
                    // Whether the variable is set is up to the judge.
                    _ => return input,
                }
            }
            _ => {
                self.expand(&mut tokens[input].inner, folders);
                return input;
            }
        };
        match expansion {
            Ok(file) if name == "include" => return splice_file(tokens, start, input, file),
            Ok(literal) => replace(tokens, start..input + 1, literal),
            Err(obstacle) => tokens[input - 1].refuse(obstacle),
        }
        start
    }

    fn include(&self, name: &str, path: &Path, folders: &Folders) -> Loaded {
        let literal = match name {
            "include_str" => fs::read_to_string(path).map(|text| format!("{text:?}")),
            "include_bytes" => fs::read(path).map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
            _ => return self.file(path, None, folders.depth + 1),
        };
        Ok(quote(&literal.map_err(|cause| unreadable(path, cause))?))
    }

    /// The string that the first of the `arguments` of `caller!` stands for.
    fn evaluate(&self, caller: &str, arguments: &[Token]) -> Result<String, Obstacle> {
        let computed = || Obstacle::Computed(format!("{caller}!"));
        match &arguments[arguments.entries().into_iter().next().ok_or_else(computed)?] {
            [literal] => literal.string().ok_or_else(computed),
            [.., name, _, input] if name.is("concat") => (input.inner.entries().into_iter())
                .map(|part| self.evaluate(caller, &input.inner[part]))
                .collect(),
            [.., name, _, input] if name.is("env") => match self.evaluate(caller, input.body())? {
                variable if variable == "CARGO_MANIFEST_DIR" => {
                    Ok(folder_of(&self.package.manifest_path).to_string_lossy().into_owned())
                }
                variable => self.variable(&variable),
            },
            _ => Err(computed()),
        }
    }

    /// The variables of Cargo that say nothing about this machine.
    fn variable(&self, name: &str) -> Result<String, Obstacle> {
        let package = self.package;
        let value = match name {
            "CARGO_CRATE_NAME" => Some(crate_name(self.target)),
            "CARGO_BIN_NAME" if self.target.is_bin() => Some(self.target.name.clone()),
            "CARGO_PKG_NAME" => Some(package.name.to_string()),
            "CARGO_PKG_VERSION" => Some(package.version.to_string()),
            "CARGO_PKG_VERSION_MAJOR" => Some(package.version.major.to_string()),
            "CARGO_PKG_VERSION_MINOR" => Some(package.version.minor.to_string()),
            "CARGO_PKG_VERSION_PATCH" => Some(package.version.patch.to_string()),
            "CARGO_PKG_AUTHORS" => Some(package.authors.join(":")),
            "CARGO_PKG_DESCRIPTION" => package.description.clone(),
            "CARGO_PKG_LICENSE" => package.license.clone(),
            "CARGO_PKG_REPOSITORY" => package.repository.clone(),
            "OUT_DIR" => return Err(Obstacle::BuildOutput(package.name.to_string())),
            _ => return Err(Obstacle::Variable(name.to_owned())),
        };
        Ok(value.unwrap_or_default())
    }
}

type Loaded = Result<Vec<Token>, Obstacle>;

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Obstacle {
    Obstacle::Unreadable(format!("{} ({cause})", path.display()))
}

/// Removes the attributes that name a module's file. Gives the plain one, and those that come
/// with a condition.
fn take_paths(module: &mut Vec<Token>) -> (Option<String>, Vec<(Vec<Token>, String)>) {
    let (mut plain, mut alternatives, mut at) = (None, Vec::new(), 0);
    while let Some(attribute) = Attribute::parse(&module[at..]) {
        let range = at..at + attribute.tokens.len();
        match (attribute.content, attribute.arguments()) {
            ([name, _, path], _) if name.is("path") => plain = plain.or(path.string()),
            (_, [condition @ .., _, name, _, path]) if name.is("path") => {
                alternatives.extend(path.string().map(|path| (condition.to_vec(), path)));
            }
            _ => {
                at = range.end;
                continue;
            }
        }
        remove(module, range);
    }
    (plain, alternatives)
}

fn cfg_line(condition: &[Token], is_negated: bool) -> Vec<Token> {
    let mut line = quote(if is_negated { "\n#[cfg(not())]" } else { "\n#[cfg()]" });
    let mut list = &mut line[1].inner[1].inner;
    if is_negated {
        list = &mut list[1].inner;
    }
    list.splice(..0, condition.iter().cloned());
    line
}

/// Puts `file` in place of the `include!` in `start..=input`, and returns where it begins.
fn splice_file(tokens: &mut Vec<Token>, start: usize, input: usize, file: Vec<Token>) -> usize {
    let attributes = Attribute::range_before(tokens, start);
    let call = Item::parse(tokens, attributes.start);
    // A file holds either items or one expression.
    let (Some(call), Some(items)) = (call, Item::all(&file)) else {
        replace(tokens, start..input + 1, vec![Token::enclose("(", file)]);
        return start;
    };
    // The attributes of the call apply to each item.
    let items = items.iter().flat_map(|item| [&tokens[attributes.clone()], item.tokens].concat());
    let (range, items) = (call.range(), items.collect());
    replace(tokens, range, items);
    attributes.start
}
