//! Decides which problem a task from the browser is, and brings it into the workspace.

use crate::companion::{Sample, Task};
use crate::judges::{Judges, Page};
use crate::scaffold::{self, Facts};
use crate::workspace::{Problem, Workspace};
use crate::{files, names, testdata};
use anyhow::Result;
use judge::Limits;
use std::collections::HashMap;
use std::time::Duration;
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
        (judges.page(&known.url, &known.title).ok()?.key == key).then_some((problem, known))
    };
    Ok(workspace.problems()?.into_iter().filter_map(known).collect())
}

pub struct Importer<'a> {
    workspace: &'a Workspace,
    judges: Judges,
    /// For a contest and a problem's name, the task that it was given to.
    claims: HashMap<(String, String), Task>,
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
        let page = self.judges.page(&task.url, &task.title)?;
        let (facts, mut warnings) = task.facts();
        let existing = self.recognise(task, &page)?;
        let is_new = existing.is_none();
        let problem = match existing {
            Some((problem, known)) => {
                let is_retitled = ![&task.title, &problem.name].contains(&&known.title);
                if is_retitled && !task.samples.is_empty() && !shares_a_sample(task, &problem) {
                    warnings.push(format!(
                        "only its URL says that this is \"{}\"; check the new samples",
                        known.title
                    ));
                }
                warnings.extend(reconcile(&problem, known, &facts)?);
                problem
            }
            None => scaffold::create(self.workspace, &self.name(task, &page)?, &facts)?,
        };
        if let Some(contest) = task.contest() {
            self.claims.insert((contest.into(), problem.name.clone()), task.clone());
        }

        let mut new_samples = 0;
        for Sample { input, output } in &task.samples {
            new_samples +=
                usize::from(testdata::save_sample(&problem, input.as_bytes(), output.as_bytes())?);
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
            claim.is_none_or(|other| (&other.title, &other.samples) == (&task.title, &task.samples))
        });
        let same_title = candidates.iter().position(|(_, known)| known.title == task.title);
        let translated = || {
            candidates.iter().position(|(problem, known)| {
                known.url != task.url && shares_a_sample(task, problem)
            })
        };
        let never_imported =
            || candidates.iter().position(|(problem, known)| known.title == problem.name);
        let only_one_there = || (page.number.is_some() && !candidates.is_empty()).then_some(0);
        let index = same_title.or_else(translated).or_else(never_imported).or_else(only_one_there);
        Ok(index.map(|index| candidates.swap_remove(index)))
    }

    fn name(&self, task: &Task, page: &Page) -> Result<String> {
        let label = names::label(&task.title).map(str::to_ascii_lowercase);
        let label = label
            .filter(|label| page.number.is_none() && !page.name.ends_with(&format!("-{label}")));
        let name = label.map_or(page.name.clone(), |label| format!("{}-{label}", page.name));
        names::first_free(self.workspace, &name)
    }
}

fn shares_a_sample(task: &Task, problem: &Problem) -> bool {
    let has =
        |input: &str| testdata::with_input(problem, input.as_bytes()).is_ok_and(|c| !c.is_empty());
    task.samples.iter().any(|sample| has(&sample.input))
}

/// Settings that are still just as `new` wrote them get the real title and limits. Any others are
/// the user's, so a limit that differs gets only a warning.
fn reconcile(problem: &Problem, known: Known, facts: &Facts) -> Result<Option<String>> {
    let guesses = Facts::guessed(&problem.name, Some(known.url)).to_toml() + "\n";
    let manifest = files::read_text(&problem.manifest())?;
    if manifest.contains(&guesses) {
        let manifest = manifest.replacen(&guesses, &(facts.to_toml() + "\n"), 1);
        return files::replace(&problem.manifest(), manifest.as_bytes()).map(|()| None);
    }
    let Facts { time_limit_ms, memory_limit_mb, .. } = *facts;
    let sent = Limits::new(Duration::from_millis(time_limit_ms), memory_limit_mb);
    let differs = problem.settings().is_ok_and(|kept| kept.limits != sent);
    Ok(differs.then(|| {
        format!(
            "its limits were kept, but the judge's are {time_limit_ms} ms and {memory_limit_mb} MB"
        )
    }))
}
