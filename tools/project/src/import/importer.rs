//! Decides which problem an address or a task from the browser is, and brings it in.

use super::companion::{Sample, Task};
use super::names;
use super::scaffold::{self, Facts, Rule};
use crate::judges::{Judges, Page, Profile, slug};
use crate::wording;
use crate::workspace::history::LastContest;
use crate::workspace::manifest::{Identity, Manifest};
use crate::workspace::{Problem, Workspace, testdata};
use anyhow::{Result, bail};

use std::collections::HashMap;

/// Starts a problem from a name or an address, with guesses for its limits.
pub fn start(workspace: &Workspace, given: &str) -> Result<(Problem, Facts)> {
    let url = match given.split_once('/') {
        Some((scheme, _)) if scheme.ends_with(':') => Some(given.to_owned()),
        Some((host, _)) if host.trim_matches('.').contains('.') => Some(format!("https://{given}")),
        _ => None,
    };
    let (name, contest) = if let Some(url) = &url {
        let judges = workspace.judges()?;
        let page = judges.page(url, "")?;
        if let Some((problem, _)) = problems_at(workspace, &judges, &page.key)?.first() {
            bail!("that is the problem {}, in {}", problem.name, wording::path(&problem.folder));
        }
        (names::first_free(workspace, &page.name)?, page.contest)
    } else {
        names::check(workspace, given)?;
        (given.to_owned(), None)
    };
    let judge = workspace.judges()?.at(url.as_deref());
    let facts = Facts { contest, ..Facts::guessed(&name, url, &judge) };
    let problem = scaffold::create(workspace, &name, &facts)?;
    facts.contest.iter().try_for_each(|contest| LastContest::note(contest, &problem))?;
    Ok((problem, facts))
}

/// The problems whose URL has this [`Page::key`].
fn problems_at(
    workspace: &Workspace,
    judges: &Judges,
    key: &str,
) -> Result<Vec<(Problem, Identity)>> {
    let known = |problem: Problem| {
        let known = Identity::of(&problem);
        let is_there = judges.page(known.url.as_ref()?, &known.title).ok()?.key == key;
        is_there.then_some((problem, known))
    };
    Ok(workspace.problems()?.into_iter().filter_map(known).collect())
}

pub struct Importer<'a> {
    workspace: &'a Workspace,
    judges: Judges,
    /// For a batch and a problem's name, the task that it was given to.
    claims: HashMap<(String, String), Task>,
}

pub struct Imported {
    pub problem: Problem,
    pub is_new: bool,
    pub new_samples: usize,
    /// What was set beside the limits.
    pub rules: Vec<Rule>,
    pub warnings: Vec<String>,
}

impl<'a> Importer<'a> {
    pub fn new(workspace: &'a Workspace) -> Result<Self> {
        Ok(Self { workspace, judges: workspace.judges()?, claims: HashMap::new() })
    }

    pub fn import(&mut self, task: &Task) -> Result<Imported> {
        let page = self.judges.page(&task.url, &task.title)?;
        let (facts, mut warnings) = task.facts(&page);
        let existing = self.recognise(task, &page)?;
        let is_new = existing.is_none();
        let mut rules = facts.rules.clone();
        let problem = match existing {
            Some((problem, known)) => {
                let is_retitled = ![&task.title, &problem.name].contains(&&known.title);
                if is_retitled && !task.samples.is_empty() && !shares_a_sample(task, &problem) {
                    warnings.push(format!(
                        "only its URL says that this is \"{}\"; check the new samples",
                        known.title
                    ));
                }
                warnings.extend(reconcile(&problem, &facts, &mut rules)?);
                problem
            }
            None => scaffold::create(self.workspace, &self.name(task, &page)?, &facts)?,
        };
        if let Some(batch) = task.batch() {
            self.claims.insert((batch.into(), problem.name.clone()), task.clone());
        }
        if let Some(contest) = Identity::of(&problem).contest {
            LastContest::note(&contest, &problem)?;
        }

        let mut new_samples = 0;
        for Sample { input, output } in &task.samples {
            new_samples +=
                usize::from(testdata::save_sample(&problem, input.as_bytes(), output.as_bytes())?);
        }
        warnings.extend(task.caveat().map(String::from));
        let files = problem.settings().map(|settings| settings.files).unwrap_or_default();
        if !scaffold::uses_files(&problem.solution(), &files) {
            let call = scaffold::call_for(&files).replace("\n   ", "");
            warnings.push(format!("its `main` must use the judge's files: {call}"));
        }
        if task.samples.is_empty() {
            warnings.push(format!("it has no samples; {}", testdata::how_to_add(&problem)));
        }
        Ok(Imported { problem, is_new, new_samples, rules, warnings })
    }

    /// A URL alone does not settle it: a contest's problems may all come with the contest's.
    fn recognise(&self, task: &Task, page: &Page) -> Result<Option<(Problem, Identity)>> {
        let mut candidates = problems_at(self.workspace, &self.judges, &page.key)?;
        candidates.retain(|(problem, _)| {
            let claim =
                task.batch().and_then(|id| self.claims.get(&(id.into(), problem.name.clone())));
            claim.is_none_or(|other| (&other.title, &other.samples) == (&task.title, &task.samples))
        });
        let same_title = candidates.iter().position(|(_, known)| known.title == task.title);
        let translated = || {
            candidates.iter().position(|(problem, known)| {
                known.url.as_ref() != Some(&task.url) && shares_a_sample(task, problem)
            })
        };
        let never_imported =
            || candidates.iter().position(|(problem, known)| known.title == problem.name);
        let only_one_there = || (page.number.is_some() && !candidates.is_empty()).then_some(0);
        let index = same_title.or_else(translated).or_else(never_imported).or_else(only_one_there);
        Ok(index.map(|index| candidates.swap_remove(index)))
    }

    fn name(&self, task: &Task, page: &Page) -> Result<String> {
        let label = slug::label(&task.title).map(str::to_ascii_lowercase);
        // A label helps where the address may be the contest's.
        let label = label.filter(|label| {
            let is_letter = label.starts_with(|c: char| c.is_ascii_alphabetic());
            is_letter && page.number.is_none() && !page.name.ends_with(&format!("-{label}"))
        });
        let name = label.map_or(page.name.clone(), |label| format!("{}-{label}", page.name));
        names::first_free(self.workspace, &name)
    }
}

fn shares_a_sample(task: &Task, problem: &Problem) -> bool {
    let has =
        |input: &str| testdata::with_input(problem, input.as_bytes()).is_ok_and(|c| !c.is_empty());
    task.samples.iter().any(|sample| has(&sample.input))
}

/// A problem that `new` made gets the real title and the rules that it lacks. Limits that are no
/// longer `new`'s are the user's, so they get only a warning. `rules` keeps those that are set.
fn reconcile(problem: &Problem, facts: &Facts, rules: &mut Vec<Rule>) -> Result<Option<String>> {
    let Facts { time_limit_ms, memory_limit_mb, .. } = *facts;
    let wanted = std::mem::take(rules);
    let Ok(kept) = problem.settings() else { return Ok(None) };
    let limits = (kept.limits.cpu.as_millis() as u64, kept.limits.memory_kib >> 10);
    let usual = [Profile::default(), problem.workspace.judges()?.at(kept.url.as_deref())];
    let is_first_import = kept.title == problem.name;
    let is_guessed = is_first_import
        && usual.iter().any(|judge| limits == (Facts::USUAL_TIME_LIMIT_MS, judge.memory_limit_mb));
    let new_contest = facts.contest.as_ref().filter(|_| kept.contest.is_none());
    let mut manifest = Manifest::of(problem)?;
    if let Some(contest) = new_contest {
        manifest.set("contest", contest);
    }
    if is_guessed {
        manifest.set("time-limit-ms", time_limit_ms as i64);
        manifest.set("memory-limit-mb", memory_limit_mb as i64);
    }
    if is_first_import {
        manifest.set("title", &facts.title);
        for rule in wanted {
            if manifest.setting(rule.key).is_none() {
                manifest.set(rule.key, rule.value.clone());
                match manifest.settings() {
                    Ok(_) => rules.push(rule),
                    Err(_) => _ = manifest.unset(rule.key),
                }
            }
        }
    }
    if is_first_import || new_contest.is_some() {
        manifest.save()?;
    }
    Ok((!is_guessed && limits != (time_limit_ms, memory_limit_mb)).then(|| {
        format!(
            "its limits were kept, but the judge's are {time_limit_ms} ms and {memory_limit_mb} MB"
        )
    }))
}
