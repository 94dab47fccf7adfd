//! Decides which problem a task from the browser is, and brings it into the workspace.

use crate::companion::Task;
use crate::judges::{Judges, Page};
use crate::scaffold::{self, Facts};
use crate::workspace::{Problem, Workspace};
use crate::{files, names, testdata};
use anyhow::Result;
use std::collections::HashMap;
use toml::Value;

/// What a manifest says, read leniently: a problem with a broken setting is still that problem.
pub struct Known {
    title: String,
    url: String,
}

/// The problems whose URL has this [`Page::key`].
pub fn problems_at(
    workspace: &Workspace,
    judges: &Judges,
    key: &str,
) -> Result<Vec<(Problem, Known)>> {
    let known = |problem: Problem| {
        let manifest: Value = files::read_toml(&problem.manifest()).ok()?;
        let settings = manifest.get("package")?.get("metadata")?.get("problem")?;
        let text = |key| settings.get(key).and_then(Value::as_str).map(str::to_owned);
        let known = Known { title: text("title").unwrap_or_default(), url: text("url")? };
        (judges.page(&known.url).ok()?.key == key).then_some((problem, known))
    };
    Ok(workspace.problems()?.into_iter().filter_map(known).collect())
}

pub struct Importer<'a> {
    workspace: &'a Workspace,
    judges: Judges,
    /// For a contest and a problem's name, the title of the task that it was given to.
    claims: HashMap<(String, String), String>,
}

pub struct Imported {
    pub problem: Problem,
    pub is_new: bool,
    pub new_samples: usize,
    pub warnings: Vec<String>,
}

impl<'a> Importer<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self { workspace, judges: Judges::load(Some(workspace))?, claims: HashMap::new() })
    }

    pub fn import(&mut self, task: &Task) -> Result<Imported> {
        let page = self.judges.page(&task.url)?;
        let (facts, mut warnings) = task.facts();
        let existing = self.recognise(task, &page)?;
        let is_new = existing.is_none();
        let problem = match existing {
            Some((problem, known)) => {
                self.replace_guesses(&problem, known, &facts)?;
                problem
            }
            None => scaffold::create(self.workspace, &self.name(task, &page)?, &facts)?,
        };
        if let Some(contest) = task.contest() {
            self.claims.insert((contest.into(), problem.name.clone()), task.title.clone());
        }

        let mut new_samples = 0;
        for sample in &task.samples {
            // A sample whose expected output the user has corrected is not missing.
            if testdata::with_input(&problem, sample.input.as_bytes())?.is_empty() {
                testdata::save_once(
                    &problem,
                    "sample",
                    sample.input.as_bytes(),
                    Some(sample.output.as_bytes()),
                )?;
                new_samples += 1;
            }
        }
        warnings.extend(task.chores());
        if task.samples.is_empty() {
            warnings.push(format!("it has no samples; {}", testdata::how_to_add(&problem)));
        }
        Ok(Imported { problem, is_new, new_samples, warnings })
    }

    /// A URL alone does not settle it: a contest's problems may all come with the contest's.
    fn recognise(&self, task: &Task, page: &Page) -> Result<Option<(Problem, Known)>> {
        let mut candidates = problems_at(self.workspace, &self.judges, &page.key)?;
        candidates.retain(|(problem, _)| {
            let claim =
                task.contest().and_then(|id| self.claims.get(&(id.into(), problem.name.clone())));
            claim.is_none_or(|title| *title == task.title)
        });
        let shares_a_sample = |problem| {
            let has = |input: &str| {
                testdata::with_input(problem, input.as_bytes()).is_ok_and(|c| !c.is_empty())
            };
            task.samples.iter().any(|sample| has(&sample.input))
        };
        let same_title = candidates.iter().position(|(_, known)| known.title == task.title);
        let translated = || {
            candidates
                .iter()
                .position(|(problem, known)| known.url != task.url && shares_a_sample(problem))
        };
        let never_imported =
            || candidates.iter().position(|(problem, known)| known.title == problem.name);
        let only_one_there = || (page.number.is_some() && !candidates.is_empty()).then_some(0);
        let index = same_title.or_else(translated).or_else(never_imported).or_else(only_one_there);
        Ok(index.map(|index| candidates.swap_remove(index)))
    }

    fn name(&self, task: &Task, page: &Page) -> Result<String> {
        // Where the URL does not number the problem, its title may: "B. Spreadsheets".
        let label = task.title.split_once(". ").map(|(label, _)| label.to_ascii_lowercase());
        let label = label.filter(|label| {
            let is_label =
                matches!(label.len(), 1..=2) && label.chars().all(|c| c.is_ascii_alphanumeric());
            is_label && page.number.is_none() && !page.name.ends_with(&format!("-{label}"))
        });
        let name = label.map_or(page.name.clone(), |label| format!("{}-{label}", page.name));
        names::first_free(self.workspace, &name)
    }

    /// A manifest that is still just as `new` wrote it gets the real title and limits.
    fn replace_guesses(&self, problem: &Problem, known: Known, facts: &Facts) -> Result<()> {
        let manifest = |facts| scaffold::manifest(self.workspace, &problem.name, facts);
        let guessed = Facts::guessed(&problem.name, Some(known.url));
        if files::read_text(&problem.manifest())? == manifest(&guessed)? {
            files::replace(&problem.manifest(), manifest(facts)?.as_bytes())?;
        }
        Ok(())
    }
}
