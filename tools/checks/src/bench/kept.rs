//! Keeps the slowest input for the next run of `bench`, and for `profile` and `gen --worst`.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use shape::Recipe;
use std::fs;
use std::path::{Path, PathBuf};
use workspace::{Problem, files};

/// What is known of the kept input.
#[derive(Serialize, Deserialize)]
struct Note {
    name: String,
    recipe: Option<Recipe>,
    /// A recipe has a meaning only for the shape that it was made for.
    shape_fingerprint: u64,
}

pub struct Kept {
    pub name: String,
    pub input: Vec<u8>,
    pub recipe: Option<Recipe>,
}

pub fn load(problem: &Problem) -> Option<Kept> {
    let input = fs::read(problem.slowest_input()).ok()?;
    let note: Note = serde_json::from_slice(&fs::read(note_file(problem)).ok()?).ok()?;
    let recipe = note.recipe.filter(|_| note.shape_fingerprint == shape_fingerprint(problem));
    Some(Kept { name: note.name, input, recipe })
}

pub fn store(problem: &Problem, name: &str, input: &Path, recipe: Option<&Recipe>) -> Result<()> {
    let note = Note {
        name: name.into(),
        recipe: recipe.cloned(),
        shape_fingerprint: shape_fingerprint(problem),
    };
    files::replace(&problem.slowest_input(), &problem::read_text(input)?)?;
    files::replace(&note_file(problem), &serde_json::to_vec(&note)?)
}

fn note_file(problem: &Problem) -> PathBuf {
    problem.slowest_input().with_extension("json")
}

/// Another release may cut a shape into other parts, so the version counts too.
fn shape_fingerprint(problem: &Problem) -> u64 {
    let shape = fs::read(problem.shape()).unwrap_or_default();
    files::fingerprint(&[env!("CARGO_PKG_VERSION").as_bytes(), &shape].concat())
}
