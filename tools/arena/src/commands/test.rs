//! `test`: judges the cases in `testdata/`.

use crate::choose;
use crate::status::Status;
use crate::view::tally::Tally;
use crate::view::{self, Activity, BAD, DOUBTFUL, FAINT, GOOD, STRONG, advice, invocation, report};
use anstream::{eprint, eprintln, println};
use anyhow::{Result, ensure};
use judge::{Case, Doubt, Finding, Report, Settings, Verdict};
use project::cargo::{self, Build, CompileError};
use project::culprit::{self, Culprit};
use project::files;
use project::shapes::Described;
use project::verdicts::Verdicts;
use project::workspace::history::{Fingerprint, Standing};
use project::workspace::watch::Watcher;
use project::workspace::{Problem, Solution, testdata};
use serde::Serialize;
use std::collections::HashMap;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

/// After this many failures in a problem, the rest get one line each.
const FAILURES_EXPLAINED: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena test\n  arena test 1697 --case sample-1 --watch")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all
    problem: Option<String>,
    /// Use src/bin/NAME.rs in place of src/main.rs
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Judge only this case, and show its stderr even if it passes
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Judge again whenever a source file or a case is saved
    #[arg(long)]
    watch: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let solutions = choose::solutions(arguments.problem.as_deref(), arguments.bin.as_deref())?;
    let round = |watcher: Option<&mut Watcher>| {
        let fingerprints =
            solutions.iter().map(|it| (&*it.problem.name, Fingerprint::of(&it.problem)));
        let (fingerprints, shown) = (fingerprints.collect(), Activity::show("Building"));
        let build = cargo::build_solutions(&solutions)?;
        drop(shown);
        if let Some(watcher) = watcher {
            build
                .sources(&solutions[0].problem.workspace)
                .iter()
                .try_for_each(|file| watcher.add(file))?;
        }
        Ok(Round { arguments, fingerprints, build, tally: Tally::default() }.judge(&solutions))
    };
    if !arguments.watch {
        return round(None);
    }
    let mut watcher = Watcher::new()?;
    loop {
        for Solution { problem, .. } in &solutions {
            [&problem.folder, &problem.testdata]
                .iter()
                .try_for_each(|folder| watcher.add(folder))?;
        }
        Status::or_report(round(Some(&mut watcher)));
        eprintln!("{FAINT}Watching for changes; Ctrl-C stops.{FAINT:#}");
        watcher.wait();
        eprintln!("\n{FAINT}{}{FAINT:#}", "─".repeat(60));
    }
}

/// One pass over the problems.
struct Round<'a> {
    arguments: &'a Arguments,
    fingerprints: HashMap<&'a str, Fingerprint>,
    build: Build,
    tally: Tally,
}

impl Round<'_> {
    fn judge(mut self, solutions: &[Solution]) -> Status {
        let mut chosen: Vec<_> = solutions.iter().map(|it| (it, self.cases(&it.problem))).collect();
        // Among several problems, `--case` picks those that have it.
        if self.arguments.case.is_some() && chosen.iter().any(|(_, cases)| cases.is_ok()) {
            chosen.retain(|(_, cases)| cases.is_ok());
        }
        let (mut worst, mut troubled) = (Status::AllWell, Vec::new());
        for (solution, cases) in chosen {
            let status =
                Status::or_report(cases.and_then(|cases| self.judge_solution(solution, &cases)));
            worst = worst.max(status);
            troubled.extend((status != Status::AllWell).then_some(solution.problem.name.as_str()));
        }
        if !self.tally.is_empty() {
            let see = format!("; see {}", view::visible(view::list(troubled.iter().copied())));
            let see = if solutions.len() > 1 && !troubled.is_empty() { &see } else { "" };
            let style = match worst {
                Status::AllWell if self.tally.all_passed() => GOOD,
                Status::AllWell => DOUBTFUL,
                _ => BAD,
            };
            self.say(&format!("{style}{}{style:#}{see}", self.tally));
        }
        worst
    }

    fn cases(&self, problem: &Problem) -> Result<Vec<Case>> {
        let cases = view::cases::with_warnings(problem)?;
        match &self.arguments.case {
            Some(name) => Ok(vec![testdata::named(problem, &cases, name)?]),
            None => Ok(cases),
        }
    }

    fn judge_solution(&mut self, solution: &Solution, cases: &[Case]) -> Result<Status> {
        let (problem, settings) = (&solution.problem, solution.problem.settings()?);
        let fingerprint = self.fingerprints[&*problem.name];
        let note = |verdict| match solution.bin {
            None => Standing::note_verdict(problem, fingerprint, verdict),
            Some(_) => Ok(()),
        };
        self.say(&report::heading(&solution.label(), &settings));
        let (program, warnings) = match self.build.solution(problem) {
            Ok(built) => built,
            Err(error) => {
                let CompileError(errors) = error.downcast()?;
                note(Verdict::CompileError)?;
                self.say(&format!("  {BAD}CE{BAD:#}   does not compile\n{}", errors.trim_end()));
                self.tally.add_compile_error();
                return self.print_json(problem, None).map(|()| Status::Failed);
            }
        };
        eprint!("{warnings}");
        let Arguments { case: only, json, .. } = self.arguments;
        ensure!(!cases.is_empty(), testdata::no_cases(problem));

        let judge = problem.judge(&settings)?;
        // A shape that is amiss stops nothing here.
        let warn = |error: &anyhow::Error| view::warn(format!("{error:#}"));
        let shape = Described::of(problem).inspect_err(warn).unwrap_or(None);
        shape.iter().try_for_each(|shape| shape.check(cases)).inspect_err(warn).ok();
        let width = cases.iter().map(|case| view::visible(&case.name).width()).max().unwrap_or(0);
        let (mut failures, mut doubts) = (Vec::new(), Vec::new());
        for result in Verdicts::new(&judge, &program, cases)? {
            let (case, judged) = result?;
            let (finding, verdict) = (&judged.finding, judged.finding.verdict());
            self.tally.add(finding);
            self.print_json(problem, Some((case, &judged)))?;
            if !json {
                println!("{}", report::line(case, &judged, width));
            }
            let is_explained = if verdict == Verdict::Accepted {
                only.is_some() || advice::caveat(&settings, &judged).is_some()
            } else if finding.is_failure()
                || *finding == Finding::Unchecked(Doubt::NoExpectedOutput)
            {
                failures.push(verdict);
                failures.len() <= FAILURES_EXPLAINED
            } else {
                doubts.push(verdict);
                doubts.len() == 1
            };
            // No field of the JSON could say what is wrong with the set-up.
            if is_explained && (!json || verdict == Verdict::JuryFailed) {
                let find =
                    |it: &Described| culprit::find(&it.shape, &judge, &program, case, &judged);
                let culprit = shape.as_ref().map(find).transpose()?.flatten();
                let details = explain(solution, &settings, case, &judged, culprit.as_ref())?;
                details.first().inspect(|_| self.say(&report::indented(&details)));
            }
        }
        if failures.len() > FAILURES_EXPLAINED && !json {
            let command = invocation(format!("test {} --case NAME", solution.arguments()));
            println!("  {FAINT}`{command}` explains any other failure{FAINT:#}");
        }
        if only.is_none() {
            note(*failures.first().or(doubts.first()).unwrap_or(&Verdict::Accepted))?;
        }
        Ok(Status::of(failures.is_empty()))
    }

    /// With nothing `judged`, the line is that of a compile error.
    fn print_json(&self, problem: &Problem, judged: Option<(&Case, &Report)>) -> Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            problem: &'a str,
            case: Option<&'a str>,
            verdict: Verdict,
            cpu_ms: Option<u128>,
            wall_ms: Option<u128>,
            memory_kib: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            score: Option<f64>,
        }
        if !self.arguments.json {
            return Ok(());
        }
        let (case, report) = judged.unzip();
        let (run, finding) = report.map(|report| (&report.run, &report.finding)).unzip();
        let rounded = |time: Duration| (time.as_micros() + 500) / 1000;
        let line = serde_json::to_string(&Line {
            problem: &problem.name,
            case: case.map(|case| case.name.as_str()),
            verdict: finding.map_or(Verdict::CompileError, Finding::verdict),
            cpu_ms: run.map(|run| rounded(run.usage.cpu)),
            wall_ms: run.map(|run| rounded(run.wall)),
            memory_kib: run.map(|run| run.usage.memory_kib),
            score: if let Some(Finding::Scored { score, .. }) = finding {
                Some(score.points)
            } else {
                None
            },
        })?;
        view::print_raw((line + "\n").as_bytes())
    }

    /// With `--json`, stdout holds nothing else.
    fn say(&self, text: &str) {
        if self.arguments.json {
            eprintln!("{text}");
        } else {
            println!("{text}");
        }
    }
}

/// What there is to say of a case. The whole of an output that failed is kept in a file.
fn explain(
    solution: &Solution,
    settings: &Settings,
    case: &Case,
    judged: &Report,
    culprit: Option<&Culprit>,
) -> Result<Vec<String>> {
    let mut lines = match (&judged.finding, culprit) {
        (Finding::Accepted | Finding::Unchecked(Doubt::Transcript), _) => report::asides(judged),
        (_, Some(culprit)) => [report::grounds(judged), report::one_test(culprit)].concat(),
        _ => report::reasons(case, judged),
    };
    if !judged.output.is_empty() && judged.finding != Finding::Accepted {
        let kept = solution.problem.cache().join("output").join(format!("{}.out", case.name));
        files::replace(&kept, &judged.output)?;
        lines.push(format!("{STRONG}whole output:{STRONG:#} {}", view::path(&kept)));
    }
    lines.extend(advice::for_case(solution, settings, case, judged));
    Ok(lines)
}
