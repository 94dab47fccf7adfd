//! The crates that go into a bundle: the solution, and the libraries that it names, and so on.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;

use cargo_metadata::{Artifact, DependencyKind, Package};

use crate::cargo::{Build, Project, crate_name, identity, is_same};
use crate::compiler::Compiler;
use crate::conditions::{Conditions, Platforms};
use crate::edition::Edition;
use crate::error::{Error, Obstacle};
use crate::loader::{Declarers, Loader};
use crate::syntax::{Token, Tokens};

/// The index of the solution among the crates.
pub const SOLUTION: usize = 0;
/// Packages that take seconds to read, and that others often name only in parts which go unused.
const VAST: [&str; 2] = ["libc", "zerocopy"];

pub struct Program {
    /// The solution comes first.
    pub crates: Vec<Crate>,
    /// The libraries that the judge links.
    pub provided: Vec<Artifact>,
    /// The crates of procedural macros that some code names.
    pub proc_macros: BTreeSet<String>,
}

pub struct Crate {
    pub name: String,
    pub package: Package,
    pub edition: Edition,
    pub conditions: Conditions,
    pub tokens: Vec<Token>,
    /// What each name of a dependency means in this crate.
    pub externs: BTreeMap<String, Extern>,
}

#[derive(Clone, PartialEq)]
pub enum Extern {
    /// An index into [`Program::crates`].
    Bundled(usize),
    /// A crate that the compiler finds under this name.
    Provided(String),
    Refused(Obstacle),
}

/// A crate that is to be loaded.
#[derive(Clone)]
struct Queued<'a> {
    artifact: &'a Artifact,
    /// If another's crate asked for it, the user's dependency that it all began with.
    comes_with: Option<String>,
}

impl Program {
    /// Of the vast packages, only those are read that are known to be `needed`.
    pub fn load(
        project: &mut Project,
        compiler: &Compiler,
        needed: &[String],
    ) -> Result<Self, Error> {
        let build = project.check()?;
        let binary = build.binary().ok_or_else(|| Error::Cargo("it built no binary".into()))?;
        let (provided, proc_macros) = Default::default();
        let mut program = Self { crates: Vec::new(), provided, proc_macros };
        let mut queue = vec![Queued { artifact: binary, comes_with: None }];
        while let Some(Queued { artifact, comes_with }) = queue.get(program.crates.len()).cloned() {
            let package = project.package_of(artifact)?;
            let is_foreign = !artifact.package_id.repr.starts_with("path+");
            let comes_with = comes_with.or(is_foreign.then(|| package.name.to_string()));
            let mut krate = Crate::load(package, artifact, &build, comes_with.as_deref())?;
            // A template may list every crate of a judge, so only those that are named count.
            let words = BTreeSet::from_iter(krate.tokens.words());
            for (name, library) in dependencies(&krate.package, artifact, &build) {
                if words.contains(name.as_str()) {
                    let meaning = match library {
                        Ok(artifact) => {
                            let library = Queued { artifact, comes_with: comes_with.clone() };
                            program.admit(library, compiler, needed, &mut queue)
                        }
                        Err(obstacle) => Extern::Refused(obstacle),
                    };
                    krate.externs.insert(name, meaning);
                }
            }
            program.crates.push(krate);
        }
        Ok(program)
    }

    fn admit<'a>(
        &mut self,
        queued: Queued<'a>,
        compiler: &Compiler,
        needed: &[String],
        queue: &mut Vec<Queued<'a>>,
    ) -> Extern {
        let library = queued.artifact;
        let identity = identity(library);
        if identity.as_ref().is_some_and(|(package, version)| compiler.provides(package, version)) {
            if !self.provided.iter().any(|known| is_same(known, library)) {
                self.provided.push(library.clone());
            }
            return Extern::Provided(crate_name(&library.target));
        }
        if library.target.is_proc_macro() {
            let package = identity.as_ref().map_or(&*library.target.name, |(package, _)| package);
            self.proc_macros.insert(package.to_owned());
            return Extern::Refused(Obstacle::ProcMacro(package.to_owned()));
        }
        match identity.map(|(package, _)| package.to_owned()) {
            // It is a tangle of code for each system, over all of `libc`.
            Some(package) if package == "getrandom" => {
                return Extern::Refused(Obstacle::Randomness);
            }
            Some(package) if VAST.contains(&&*package) && !needed.contains(&package) => {
                return Extern::Refused(Obstacle::Unread(package));
            }
            _ => {}
        }
        let known = queue.iter().position(|other| is_same(other.artifact, library));
        Extern::Bundled(known.unwrap_or_else(|| {
            queue.push(queued);
            queue.len() - 1
        }))
    }
}

impl Crate {
    fn load(
        package: Package,
        artifact: &Artifact,
        build: &Build,
        comes_with: Option<&str>,
    ) -> Result<Self, Error> {
        let features = artifact.features.iter().map(|feature| format!("feature={feature:?}"));
        let (script, target) = (build.script_of(artifact), &artifact.target);
        let cfgs = script.into_iter().flat_map(|script| script.cfgs.clone());
        let platforms = match comes_with {
            _ if target.is_bin() => Platforms::All,
            // The proof must run here.
            Some(_) if cfg!(target_arch = "x86_64") => Platforms::PlainX86,
            _ => Platforms::Judges,
        };
        let conditions = Conditions { set: features.chain(cfgs).collect(), platforms };
        let edition =
            Edition::from_str(target.edition.as_str()).map_err(|cause| Error::Manifest {
                path: package.manifest_path.clone().into(),
                reason: cause.to_string(),
            })?;
        let tokens = Loader {
            package: &package,
            target,
            edition,
            script_env: script.map_or(&[], |script| &script.env),
            conditions: &conditions,
            comes_with,
            declarers: &Declarers::default(),
        }
        .load()?;
        let name = crate_name(target);
        Ok(Self { name, package, edition, conditions, tokens, externs: BTreeMap::new() })
    }
}

/// The libraries that `artifact` can use, under the names that its code has for them.
fn dependencies<'a>(
    package: &Package,
    artifact: &Artifact,
    build: &'a Build,
) -> BTreeMap<String, Result<&'a Artifact, Obstacle>> {
    let mut found = BTreeMap::new();
    for dependency in package.dependencies.iter().filter(|d| d.kind == DependencyKind::Normal) {
        let renamed = dependency.rename.as_ref().map(|name| name.replace('-', "_"));
        if let Some(library) = build.resolve(dependency) {
            found.insert(renamed.unwrap_or_else(|| crate_name(&library.target)), Ok(library));
        } else if dependency.target.is_some() {
            let name = renamed.unwrap_or_else(|| dependency.name.replace('-', "_"));
            found.entry(name).or_insert(Err(Obstacle::OtherPlatform(dependency.name.clone())));
        }
    }
    if artifact.target.is_bin() {
        let own = build.libraries().filter(|library| library.package_id == artifact.package_id);
        found.extend(own.map(|library| (crate_name(&library.target), Ok(library))));
    }
    found
}
