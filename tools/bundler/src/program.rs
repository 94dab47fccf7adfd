//! Finds and loads the crates of a bundle: the solution, and the libraries that it leads to.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use cargo_metadata::{Artifact, DependencyKind, Package};

use crate::cargo::{Build, Project, crate_name, extern_name, identity, is_same};
use crate::cfg::{CfgOptions, Platforms};
use crate::compiler::Compiler;
use crate::edition::Edition;
use crate::error::Error;
use crate::loader::{CompileEnv, CrateSource};
use crate::obstacle::Obstacle;
use crate::proc_macros::{Caller, MacroCrate, MacroScope, expand_all};
use crate::progress::Stage;
use crate::syntax::{Token, TokenSlice};

/// An index into [`Program::crates`].
pub type CrateId = usize;

pub const SOLUTION: CrateId = 0;

/// Packages that are only loaded once they prove to be needed. They take seconds to load, and
/// other crates often name them only in code that is pruned.
const LAZY_PACKAGES: [&str; 2] = ["libc", "zerocopy"];

#[derive(Default)]
pub struct Program {
    /// The solution comes first.
    pub crates: Vec<Crate>,
    /// The libraries that the judge links.
    pub provided: Vec<Artifact>,
    /// A line for each package that the judge provides only in another version.
    pub other_versions: Vec<String>,
}

pub struct Crate {
    pub name: String,
    pub package: Package,
    pub edition: Edition,
    pub cfg: CfgOptions,
    pub tokens: Vec<Token>,
    /// The crate's dependencies, by the names that its code uses for them.
    pub externs: BTreeMap<String, Extern>,
}

/// What becomes of a dependency.
#[derive(Clone, PartialEq)]
pub enum Extern {
    Bundled(CrateId),
    /// The judge's compiler finds the crate under this name.
    Provided(String),
    Refused(Obstacle),
}

impl Program {
    /// Of the [`LAZY_PACKAGES`], only those in `needed_lazy_packages` are loaded.
    pub fn load(
        project: &mut Project,
        compiler: &Compiler,
        needed_lazy_packages: &[String],
        on_stage: &dyn Fn(Stage),
    ) -> Result<Self, Error> {
        on_stage(Stage::Checking);
        let build = project.check()?;
        let binary = build.binary().ok_or_else(|| Error::Cargo("it built no binary".into()))?;
        let mut loader = ProgramLoader {
            build: &build,
            compiler,
            needed_lazy_packages,
            queue: vec![QueuedCrate { artifact: binary, via_dependency: None }],
            program: Self::default(),
            macro_crates: BTreeMap::new(),
        };
        on_stage(Stage::Loading);
        // An expansion may name crates that no other code does, and those may have macros too.
        let mut expanded_count = 0;
        while expanded_count < loader.queue.len() {
            loader.load_queued(project)?;
            let crate_count = loader.queue.len();
            for id in expanded_count..crate_count {
                if loader.expand_macros(id, project, on_stage) {
                    loader.add_dependencies(id);
                }
            }
            expanded_count = crate_count;
        }
        Ok(loader.program)
    }
}

struct ProgramLoader<'a> {
    build: &'a Build,
    compiler: &'a Compiler,
    needed_lazy_packages: &'a [String],
    /// Every crate found so far, loaded or not. A crate's index here is its [`CrateId`].
    queue: Vec<QueuedCrate<'a>>,
    program: Program,
    macro_crates: BTreeMap<CrateId, MacroCrate<'a>>,
}

#[derive(Clone)]
struct QueuedCrate<'a> {
    artifact: &'a Artifact,
    /// The user's git or registry dependency that leads to this crate, if there is one.
    via_dependency: Option<String>,
}

impl<'a> ProgramLoader<'a> {
    fn load_queued(&mut self, project: &mut Project) -> Result<(), Error> {
        while let Some(queued) = self.queue.get_mut(self.program.crates.len()) {
            let id = self.program.crates.len();
            let artifact = queued.artifact;
            let package = project.package_of(artifact)?;
            let is_local = artifact.package_id.repr.starts_with("path+");
            if queued.via_dependency.is_none() && !is_local {
                queued.via_dependency = Some(package.name.to_string());
            }
            let via_dependency = queued.via_dependency.as_deref();
            let mut krate = Crate::load(package, artifact, self.build, via_dependency)?;
            if artifact.target.is_proc_macro() {
                let macros = MacroCrate::new(
                    artifact,
                    &krate.package,
                    &krate.tokens,
                    &krate.cfg,
                    self.build,
                );
                krate.tokens = macros.placeholders();
                self.macro_crates.insert(id, macros);
            }
            self.program.crates.push(krate);
            self.add_dependencies(id);
        }
        Ok(())
    }

    /// Queues the dependencies that a crate's code names. A manifest may list every crate of a judge.
    fn add_dependencies(&mut self, id: CrateId) {
        let QueuedCrate { artifact, via_dependency } = self.queue[id].clone();
        let krate = &self.program.crates[id];
        let idents = BTreeSet::from_iter(krate.tokens.idents());
        let mut named = dependencies(&krate.package, artifact, self.build);
        named.retain(|name, _| idents.contains(name.as_str()) && !krate.externs.contains_key(name));
        for (name, library) in named {
            let dependency = match library {
                Ok(library) => self.add_dependency(library, via_dependency.as_deref()),
                Err(obstacle) => Extern::Refused(obstacle),
            };
            self.program.crates[id].externs.insert(name, dependency);
        }
    }

    /// Returns whether the crate had any calls of procedural macros.
    fn expand_macros(&mut self, id: CrateId, project: &Project, on_stage: &dyn Fn(Stage)) -> bool {
        let crates = &self.program.crates;
        let reached = bundled_dependencies(crates, id);
        let macro_crates: Vec<_> =
            reached.iter().filter_map(|id| self.macro_crates.get(id)).collect();
        if macro_crates.is_empty() {
            return false;
        }
        on_stage(Stage::ExpandingMacros);
        let others = reached.iter().filter(|id| !self.macro_crates.contains_key(id));
        let scope = MacroScope::new(
            macro_crates,
            &crates[id].tokens,
            others.map(|&id| &*crates[id].tokens),
        );
        let krate = &mut self.program.crates[id];
        expand_all(
            &mut krate.tokens,
            &scope,
            &Caller { project, package: &krate.package, cfg: &krate.cfg },
        )
    }

    /// Decides whether `library` is left to the judge, refused, or queued to be bundled.
    fn add_dependency(&mut self, library: &'a Artifact, via_dependency: Option<&str>) -> Extern {
        let identity = identity(library);
        if let Some((package, version)) = &identity
            && self.compiler.provides(package, version)
        {
            if !self.program.provided.iter().any(|known| is_same(known, library)) {
                self.program.provided.push(library.clone());
            }
            return Extern::Provided(crate_name(&library.target));
        }
        if let Some((package, version)) = &identity
            && let Some(provided) = self.compiler.provided.get(*package)
            && via_dependency.is_none()
        {
            let line = format!(
                "the judge provides `{package}` {provided}, but you use {version}; with the \
                 judge's version, it would not have to be bundled"
            );
            if !self.program.other_versions.contains(&line) {
                self.program.other_versions.push(line);
            }
        }
        let package = identity.map(|(package, _version)| package.to_owned());
        if let Some(package) = package {
            // `getrandom` has separate code for each system, and needs all of `libc`.
            if package == "getrandom" {
                return Extern::Refused(Obstacle::Randomness);
            }
            if LAZY_PACKAGES.contains(&&*package) && !self.needed_lazy_packages.contains(&package) {
                return Extern::Refused(Obstacle::Unread(package));
            }
        }
        if let Some(id) = self.queue.iter().position(|known| is_same(known.artifact, library)) {
            return Extern::Bundled(id);
        }
        let via_dependency = via_dependency.map(str::to_owned);
        self.queue.push(QueuedCrate { artifact: library, via_dependency });
        Extern::Bundled(self.queue.len() - 1)
    }
}

impl Crate {
    fn load(
        package: Package,
        artifact: &Artifact,
        build: &Build,
        via_dependency: Option<&str>,
    ) -> Result<Self, Error> {
        let target = &artifact.target;
        let script = build.script_of(artifact);
        let mut set_by_cargo: BTreeSet<_> =
            artifact.features.iter().map(|feature| format!("feature={feature:?}")).collect();
        if let Some(script) = script {
            set_by_cargo.extend(script.cfgs.iter().cloned());
        }
        let platforms = if target.is_bin() {
            Platforms::All
        } else if via_dependency.is_some() && cfg!(target_arch = "x86_64") {
            // The bundle must also run locally, so this is only possible on x86-64.
            Platforms::PlainX86
        } else {
            Platforms::Common
        };
        let cfg = CfgOptions { set_by_cargo, platforms };
        let edition =
            Edition::from_str(target.edition.as_str()).map_err(|cause| Error::Manifest {
                path: package.manifest_path.clone().into(),
                reason: cause.to_string(),
            })?;
        let script_variables = script.map_or(&[][..], |script| &script.env);
        let env = CompileEnv { package: &package, target, script_variables };
        let tokens = CrateSource { env, edition, cfg: &cfg, via_dependency }.load()?;
        let name = crate_name(target);
        Ok(Self { name, package, edition, cfg, tokens, externs: BTreeMap::new() })
    }
}

/// The crates that `start` leads to, without itself.
fn bundled_dependencies(crates: &[Crate], start: CrateId) -> BTreeSet<CrateId> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![start];
    while let Some(id) = pending.pop() {
        // A crate that an expansion has named may not be loaded yet.
        for dependency in crates[id].externs.values() {
            if let &Extern::Bundled(next) = dependency
                && next < crates.len()
                && reached.insert(next)
            {
                pending.push(next);
            }
        }
    }
    reached
}

/// The libraries that `artifact` can use, by the names that its code has for them.
fn dependencies<'a>(
    package: &Package,
    artifact: &Artifact,
    build: &'a Build,
) -> BTreeMap<String, Result<&'a Artifact, Obstacle>> {
    let mut found = BTreeMap::new();
    for dependency in &package.dependencies {
        if dependency.kind != DependencyKind::Normal {
            continue;
        }
        if let Some(library) = build.resolve(dependency) {
            found.insert(extern_name(dependency, library), Ok(library));
        } else if dependency.target.is_some() {
            let name = dependency.rename.as_ref().unwrap_or(&dependency.name).replace('-', "_");
            found.entry(name).or_insert(Err(Obstacle::OtherPlatform(dependency.name.clone())));
        }
    }
    // A binary can also use the library of its own package.
    if artifact.target.is_bin() {
        for library in build.libraries() {
            if library.package_id == artifact.package_id {
                found.insert(crate_name(&library.target), Ok(library));
            }
        }
    }
    found
}
