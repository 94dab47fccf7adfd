//! Saves a task from the browser: as a new problem, or into the problem that it is already.

use crate::companion::{Sample, Task};
use crate::existing::{self, Existing};
use crate::new_settings::InferredSetting;
use crate::warning::Warning;
use crate::{file_io, names, scaffold, task_settings, update};
use anyhow::Result;
use problem::Judges;
use std::collections::HashMap;
use workspace::history::LastContest;
use workspace::manifest::ProblemInfo;
use workspace::pages::{self, Page, slug};
use workspace::{Problem, Workspace, testdata};

pub struct Importer<'a> {
    workspace: &'a Workspace,
    judges: Judges,
    /// For each batch's ID, the tasks that were imported from it, by the names of their problems.
    batches: HashMap<String, HashMap<String, Task>>,
}

/// What one import has done.
pub struct Imported {
    pub problem: Problem,
    /// Whether the problem was made by this import.
    pub is_new: bool,
    pub new_samples: usize,
    /// The inferred settings that were added to the problem.
    pub inferred: Vec<InferredSetting>,
    pub warnings: Vec<Warning>,
}

impl<'a> Importer<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self { workspace, judges: workspace.judges()?, batches: HashMap::new() })
    }

    pub fn import(&mut self, task: &Task) -> Result<Imported> {
        let mut imported = self.create_or_update(task)?;
        self.remember(task, &imported.problem)?;
        for Sample { input, output } in &task.samples {
            if testdata::save_sample(&imported.problem, input.as_bytes(), output.as_bytes())? {
                imported.new_samples += 1;
            }
        }
        warn_of_work_left(task, &imported.problem, &mut imported.warnings);
        Ok(imported)
    }

    /// Gives the task a problem with the right settings. It saves no samples.
    fn create_or_update(&self, task: &Task) -> Result<Imported> {
        let page = pages::page(&self.judges, &task.url, &task.title)?;
        let mut warnings = Vec::new();
        let settings = task_settings::settings(task, &page, &mut warnings);

        let Some(existing) = self.find_existing(task, &page)? else {
            let name = names::first_free(self.workspace, &preferred_name(&task.title, &page))?;
            let problem = scaffold::create(self.workspace, &name, &settings)?;
            let inferred = settings.inferred;
            return Ok(Imported { problem, is_new: true, new_samples: 0, inferred, warnings });
        };
        let has_other_title = existing.info.title != task.title && !existing.was_never_imported();
        if has_other_title && !task.samples.is_empty() && !shares_a_sample(task, &existing.problem)
        {
            warnings.push(Warning::MatchedByUrlOnly { title: existing.info.title.clone() });
        }
        let inferred = update::settings(&existing, &settings, &mut warnings)?;
        Ok(Imported {
            problem: existing.problem,
            is_new: false,
            new_samples: 0,
            inferred,
            warnings,
        })
    }

    /// The problem that this task is, if the workspace has it.
    ///
    /// The URL alone is not enough, because some judges send every problem of a contest with the
    /// URL of the contest.
    fn find_existing(&self, task: &Task, page: &Page) -> Result<Option<Existing>> {
        let mut candidates = existing::at_page(self.workspace, &self.judges, page)?;
        candidates.retain(|existing| !self.belongs_to_another_task(&existing.problem, task));
        let is_translation = |existing: &Existing| {
            existing.info.url.as_ref() != Some(&task.url)
                && shares_a_sample(task, &existing.problem)
        };
        let url_is_of_one_problem = page.number.is_some();
        // The best evidence is tried first.
        let index = candidates
            .iter()
            .position(|existing| existing.info.title == task.title)
            .or_else(|| candidates.iter().position(is_translation))
            .or_else(|| candidates.iter().position(Existing::was_never_imported));
        Ok(match index {
            Some(index) => Some(candidates.swap_remove(index)),
            None if url_is_of_one_problem => candidates.into_iter().next(),
            None => None,
        })
    }

    /// Whether a different task of the same batch has been imported as this problem.
    fn belongs_to_another_task(&self, problem: &Problem, task: &Task) -> bool {
        let earlier = task.batch_id().and_then(|id| self.batches.get(id)?.get(&problem.name));
        earlier
            .is_some_and(|earlier| earlier.title != task.title || earlier.samples != task.samples)
    }

    /// Records which batch and which contest the problem came with.
    fn remember(&mut self, task: &Task, problem: &Problem) -> Result<()> {
        if let Some(id) = task.batch_id() {
            self.batches.entry(id.into()).or_default().insert(problem.name.clone(), task.clone());
        }
        if let Some(contest) = ProblemInfo::of(problem).contest {
            LastContest::note(&contest, problem)?;
        }
        Ok(())
    }
}

/// The page's name. If the URL may be that of a whole contest, the title's letter is added to it.
fn preferred_name(title: &str, page: &Page) -> String {
    if page.number.is_none()
        && let Some(label) = slug::label(title).map(str::to_ascii_lowercase)
        && label.starts_with(|c: char| c.is_ascii_alphabetic())
        && !page.name.ends_with(&format!("-{label}"))
    {
        return format!("{}-{label}", page.name);
    }
    page.name.clone()
}

fn shares_a_sample(task: &Task, problem: &Problem) -> bool {
    task.samples.iter().any(|sample| {
        testdata::with_input(problem, sample.input.as_bytes()).is_ok_and(|cases| !cases.is_empty())
    })
}

/// Adds a warning for each thing that the user must do before the problem can be judged.
fn warn_of_work_left(task: &Task, problem: &Problem, warnings: &mut Vec<Warning>) {
    if let Some(warning) = task_settings::stream_warning(task) {
        warnings.push(warning);
    }
    if let Ok(settings) = problem.settings()
        && !file_io::uses_files(&problem.solution(), &settings.files)
    {
        warnings.push(Warning::SolutionIgnoresFiles(settings.files));
    }
    if task.samples.is_empty() {
        warnings.push(Warning::NoSamples);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_is_added_only_where_the_url_may_be_a_contests() {
        let judges = Judges::load(None).unwrap();
        for (url, title, expected) in [
            ("https://site.example/cup", "B. Sum", "site-cup-b"),
            ("https://site.example/cup/B", "B. Sum", "site-cup-b"),
            ("https://site.example/cup", "12. Sum", "site-cup"),
            ("https://site.example/cup", "Sum", "site-cup"),
            ("https://acmicpc.net/problem/1000", "B. Sum", "boj-1000"),
        ] {
            let page = pages::page(&judges, url, title).unwrap();
            assert_eq!(preferred_name(title, &page), expected, "{url} {title}");
        }
    }
}
