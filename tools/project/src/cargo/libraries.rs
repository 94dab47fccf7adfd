//! The libraries that a solution may use, for a program that Cargo does not build.

use super::command::{cargo, output_of};
use crate::workspace::Problem;
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Dependency, DependencyKind, Metadata};
use judge::{Library, Workshop};

/// Builds with the problem's edition and dependencies, which are among the `artifacts`.
pub fn workshop(problem: &Problem, artifacts: &[Artifact]) -> Result<Workshop> {
    let described =
        output_of(cargo(&problem.workspace, "metadata").args(["--format-version=1", "--no-deps"]))?;
    let metadata: Metadata =
        serde_json::from_slice(&described.stdout).context("Cargo cannot read the workspace")?;
    let package = metadata.packages.iter().find(|package| *package.name == problem.name);
    let package = package.with_context(|| format!("Cargo knows no package {}", problem.name))?;

    let libraries =
        || artifacts.iter().filter(|it| it.executable.is_none() && !it.target.is_custom_build());
    let wanted = package.dependencies.iter().filter(|it| it.kind == DependencyKind::Normal);
    let found = wanted.filter_map(|dependency| {
        // One that a procedural macro uses too is built twice, and for that one unoptimised.
        let built = libraries()
            .filter(|it| is_for(it, dependency))
            .max_by_key(|it| &it.profile.opt_level)?;
        Some((dependency.rename.as_ref().unwrap_or(&built.target.name), built))
    });
    let own = libraries()
        .filter(|it| it.package_id == package.id)
        .map(|built| (&built.target.name, built));
    let named = found.chain(own).filter_map(|(name, built)| {
        let file = built.filenames.iter().find(|file| file.extension() != Some("rmeta"))?;
        Some((name.replace('-', "_"), Library::Built(file.into())))
    });
    Ok(Workshop {
        edition: package.edition.to_string(),
        ..Workshop::new(problem.cache(), named.collect())
    })
}

fn is_for(artifact: &Artifact, dependency: &Dependency) -> bool {
    if let Some(folder) = &dependency.path {
        return artifact.manifest_path.parent() == Some(folder);
    }
    // `SOURCE#NAME@VERSION`, where the name is left out if the source ends in it.
    let Some((source, rest)) = artifact.package_id.repr.rsplit_once('#') else { return false };
    let implied =
        source.split('?').next().and_then(|source| source.rsplit('/').next()).unwrap_or_default();
    let (name, version) = rest.split_once('@').unwrap_or((implied, rest));
    name == dependency.name
        && version
            .parse()
            .is_ok_and(|it| dependency.req.comparators.is_empty() || dependency.req.matches(&it))
}
