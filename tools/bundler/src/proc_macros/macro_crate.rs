//! Runs the macros of one crate on stable Rust.
//!
//! Only rustc can run a procedural macro, and it does not show the output. So we build a copy of the
//! crate with one more macro, which calls the others on text from files and writes down the results.

use std::cell::OnceCell;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use builder::Fingerprint;
use cargo_metadata::{Artifact, DependencyKind, Package};
use tempfile::TempDir;

use super::calls::Call;
use super::hygiene;
use crate::cargo::{Build, Project, crate_name, extern_name, folder_of};
use crate::cfg::{CfgOptions, strip_disabled_code};
use crate::printer::print_tokens;
use crate::syntax::{
    Attribute, Item, ItemKind, MacroDefinition, Token, TokenKind, TokenSlice, expand_macro,
    lex_in_place_of, macro_definitions, quote,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MacroKind {
    Attribute,
    Derive,
    FunctionLike,
}

#[derive(Clone)]
pub struct Macro {
    pub name: String,
    pub kind: MacroKind,
    pub function: String,
    /// For a derive, the attributes that it reads on the item and its fields.
    pub helper_attributes: Vec<String>,
}

pub struct MacroCrate<'a> {
    pub name: String,
    pub macros: Vec<Macro>,
    artifact: &'a Artifact,
    package: Package,
    build: &'a Build,
    /// The file of the copy that has the dispatcher, or why it could not be built.
    copy: OnceCell<Result<PathBuf, String>>,
}

/// The crate whose calls are expanded.
pub struct Caller<'a> {
    pub project: &'a Project,
    pub package: &'a Package,
    pub cfg: &'a CfgOptions,
}

impl<'a> MacroCrate<'a> {
    pub fn new(
        artifact: &'a Artifact,
        package: &Package,
        tokens: &[Token],
        cfg: &CfgOptions,
        build: &'a Build,
    ) -> Self {
        Self {
            name: crate_name(&artifact.target),
            macros: macros_in(tokens, &macro_definitions(tokens), cfg),
            artifact,
            package: package.clone(),
            build,
            copy: OnceCell::new(),
        }
    }

    /// What the crate has in the bundle.
    pub fn placeholders(&self) -> Vec<Token> {
        let definition =
            |it: &Macro| format!("#[macro_export] macro_rules! {} {{ () => {{}} }}", it.name);
        let mut tokens = quote(&self.macros.iter().map(definition).collect::<Vec<_>>().join("\n"));
        tokens
            .push(Token { trivia: "\n".into(), ..Token::invisible(TokenKind::Close, Vec::new()) });
        tokens
    }

    /// The output of each call, or why there is none.
    pub fn run(&self, calls: &[&Call], caller: &Caller) -> Vec<Result<String, String>> {
        if calls.is_empty() {
            return Vec::new();
        }
        let copy =
            self.copy.get_or_init(|| self.build_copy(caller.project).map_err(|it| it.to_string()));
        let outputs = copy
            .clone()
            .and_then(|copy| dispatch(&copy, calls, caller).map_err(|it| it.to_string()));
        outputs.unwrap_or_else(|reason| vec![Err(reason); calls.len()])
    }

    /// The copy is kept until Cargo builds the crate itself again.
    fn build_copy(&self, project: &Project) -> io::Result<PathBuf> {
        let root_file = self.artifact.target.src_path.as_std_path();
        let arms: Vec<_> = self.macros.iter().map(Macro::match_arm).collect();
        let dispatcher = include_str!("dispatcher.rs")
            .replace("/* arms */", &arms.concat())
            .replace("/* suffix */", hygiene::SUFFIX);
        let original = self
            .artifact
            .filenames
            .first()
            .map(|file| (file, file.metadata().and_then(|it| it.modified()).ok()));
        let version = Fingerprint::of(format!("{original:?} {dispatcher}"));
        let folder = project.target_folder().join("macros");
        let copy = folder.join(format!("{DLL_PREFIX}{}-{version}{DLL_SUFFIX}", self.name));
        if copy.exists() {
            return Ok(copy);
        }

        fs::create_dir_all(&folder)?;
        let scratch = TempDir::new_in(&folder)?;
        let sources = scratch.path().join("package");
        let package_folder = folder_of(&self.package.manifest_path);
        copy_sources(package_folder, &sources)?;
        let new_root_file =
            sources.join(root_file.strip_prefix(package_folder).map_err(io::Error::other)?);
        fs::write(&new_root_file, fs::read_to_string(root_file)? + "\n" + &dispatcher)?;
        let built = scratch.path().join("built");
        run_rustc(self.rustc_as_cargo_runs_it(project)?.arg(new_root_file).arg("-o").arg(&built))?;
        fs::rename(built, &copy)?;
        Ok(copy)
    }

    fn rustc_as_cargo_runs_it(&self, project: &Project) -> io::Result<Command> {
        let mut rustc = rustc_for(project, &self.package)?;
        rustc.args(["--crate-type=proc-macro", "--extern=proc_macro", "--crate-name", &self.name]);
        rustc.args(["--edition", self.artifact.target.edition.as_str()]);
        rustc.args(
            self.artifact.features.iter().map(|feature| format!("--cfg=feature={feature:?}")),
        );
        if let Some(script) = self.build.script_of(self.artifact) {
            rustc.args(script.cfgs.iter().map(|cfg| format!("--cfg={cfg}")));
            rustc.envs(script.env.iter().cloned()).env("OUT_DIR", &script.out_dir);
        }
        let dependencies =
            self.package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
        rustc.args(self.build.link_flags(dependencies.filter_map(|dependency| {
            let library = self.build.resolve_for_macro(dependency)?;
            Some((extern_name(dependency, library), library))
        })));
        Ok(rustc)
    }
}

/// The macros that `items` define. Some crates define theirs through a `macro_rules!`.
fn macros_in(items: &[Token], definitions: &[MacroDefinition], cfg: &CfgOptions) -> Vec<Macro> {
    let mut macros = Vec::new();
    for item in Item::find_all(items) {
        macros.extend(Macro::defined_by(&item));
        if item.kind != ItemKind::MacroCall {
            continue;
        }
        let rules = definitions.iter().find(|it| Some(it.name) == item.name());
        let expansion =
            rules.and_then(|it| expand_macro(it.rules, item.body())).unwrap_or_default();
        // As plain text again, a `cfg` whose feature was a metavariable can be decided.
        if let Some((_close, code)) = expansion.split_last()
            && let Some(mut expansion) = lex_in_place_of(&print_tokens(code), &item.tokens[0])
        {
            strip_disabled_code(cfg, &mut expansion);
            macros.extend(macros_in(&expansion, definitions, cfg));
        }
    }
    macros
}

impl Macro {
    fn defined_by(item: &Item) -> Option<Self> {
        let function = item.rest.first()?.text.clone();
        Attribute::outer(item.tokens).find_map(|attribute| {
            let (kind, names) = match attribute.name() {
                "proc_macro" => (MacroKind::FunctionLike, vec![&*function]),
                "proc_macro_attribute" => (MacroKind::Attribute, vec![&*function]),
                "proc_macro_derive" => (MacroKind::Derive, attribute.arguments().idents()),
                _ => return None,
            };
            Some(Self {
                name: (*names.first()?).to_owned(),
                kind,
                function: function.clone(),
                // The word `attributes` comes between the name and these.
                helper_attributes: names.iter().skip(2).map(|&name| name.to_owned()).collect(),
            })
        })
    }

    fn match_arm(&self) -> String {
        let Self { function, kind, .. } = self;
        let arguments = if *kind == MacroKind::Attribute { "attribute, input" } else { "input" };
        format!("{function:?} => super::{function}({arguments}),")
    }
}

/// Copies a package's folder, without Cargo's builds and hidden files. The copies can be written to.
fn copy_sources(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        let path = from.join(&name);
        if name.as_encoded_bytes().starts_with(b".") || path.join("CACHEDIR.TAG").exists() {
            continue;
        }
        if path.is_dir() {
            copy_sources(&path, &to.join(name))?;
        } else {
            fs::write(to.join(name), fs::read(path)?)?;
        }
    }
    Ok(())
}

fn dispatch(
    copy: &Path,
    calls: &[&Call],
    caller: &Caller,
) -> io::Result<Vec<Result<String, String>>> {
    let scratch = TempDir::new()?;
    let all_calls = scratch.path().join("calls");
    let folders: Vec<_> = (0..calls.len()).map(|index| all_calls.join(index.to_string())).collect();
    for (call, folder) in calls.iter().zip(&folders) {
        fs::create_dir_all(folder)?;
        fs::write(folder.join("function"), &call.target.definition.function)?;
        fs::write(folder.join("attribute"), &call.attribute)?;
        fs::write(folder.join("input"), &call.input)?;
    }
    let source = scratch.path().join("expand.rs");
    fs::write(&source, "macros::bundler_expand!();")?;

    let mut rustc = rustc_for(caller.project, caller.package)?;
    rustc.arg(source).args(["--crate-type=lib", "--edition=2021", "--emit=metadata", "--out-dir"]);
    rustc.arg(scratch.path()).arg(format!("--extern=macros={}", copy.display()));
    run_rustc(rustc.env("BUNDLER_CALLS", all_calls))?;
    let output = |folder: &PathBuf| fs::read_to_string(folder.join("output"));
    Ok(folders.iter().map(|folder| output(folder).map_err(|_| "it panicked".into())).collect())
}

/// rustc, with the folder and the variables of Cargo's that macros commonly read.
fn rustc_for(project: &Project, package: &Package) -> io::Result<Command> {
    let folder = folder_of(&package.manifest_path);
    let mut rustc =
        Command::new(project.rustc().map_err(|error| io::Error::other(error.to_string()))?);
    rustc.current_dir(folder).args(["--cap-lints=allow", "--error-format=short"]);
    rustc.env("CARGO_MANIFEST_DIR", folder).env("CARGO_PKG_NAME", package.name.as_str());
    let version = &package.version;
    rustc.env("CARGO_PKG_VERSION", version.to_string());
    for (part, number) in
        [("MAJOR", version.major), ("MINOR", version.minor), ("PATCH", version.patch)]
    {
        rustc.env(format!("CARGO_PKG_VERSION_{part}"), number.to_string());
    }
    Ok(rustc)
}

fn run_rustc(rustc: &mut Command) -> io::Result<()> {
    let output = rustc.output()?;
    if output.status.success() {
        return Ok(());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(format!("rustc says \"{}\"", errors.lines().next().unwrap_or_default())))
}
