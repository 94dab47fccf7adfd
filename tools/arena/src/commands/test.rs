//! `test`: judges the cases in `testdata/`.

use crate::status::Status;
use crate::view::{self, Activity, BAD, FAINT, GOOD, STRONG, invocation, report};
use anstream::{eprint, eprintln, println};
use anyhow::{Result, ensure};
use judge::{Case, Report, Run, Runner, Verdict};
use project::cargo::{self, Build, CompileError};
use project::workspace::history::Standing;
use project::workspace::watch::Watcher;
use project::workspace::{Problem, testdata};
use project::{files, select, supervisor};
use serde::Serialize;
use std::collections::BTreeMap;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

/// After this many failures in a problem, the rest get one line each.
const FAILURES_EXPLAINED: usize = 3;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena test\n  arena test 1697 --case sample-1 --watch")]
pub struct Arguments {
    /// A problem or a contest; by default the one whose folder this is, or else all
    problem: Option<String>,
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
    let problems = select::several(arguments.problem.as_deref())?;
    let mut runner = supervisor::start()?;
    let mut round = |watcher: Option<&mut Watcher>| {
        let shown = Activity::show("Building");
        let build = cargo::build_solutions(&problems)?;
        drop(shown);
        if let Some(watcher) = watcher {
            build.sources(&problems[0].workspace).iter().try_for_each(|file| watcher.add(file))?;
        }
        Ok(Round { arguments, build, runner: &mut runner, verdicts: BTreeMap::new() }
            .judge(&problems))
    };
    if !arguments.watch {
        return round(None);
    }
    let mut watcher = Watcher::new()?;
    loop {
        for problem in &problems {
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
    build: Build,
    runner: &'a mut Runner,
    verdicts: BTreeMap<Verdict, usize>,
}

impl Round<'_> {
    fn judge(mut self, problems: &[Problem]) -> Status {
        let mut chosen: Vec<_> =
            problems.iter().map(|problem| (problem, self.cases(problem))).collect();
        // Among several problems, `--case` picks those that have it.
        if self.arguments.case.is_some() && chosen.iter().any(|(_, cases)| cases.is_ok()) {
            chosen.retain(|(_, cases)| cases.is_ok());
        }
        let (mut worst, mut troubled) = (Status::AllWell, Vec::new());
        for (problem, cases) in chosen {
            let status =
                Status::or_report(cases.and_then(|cases| self.judge_problem(problem, &cases)));
            worst = worst.max(status);
            troubled.extend((status != Status::AllWell).then_some(problem.name.as_str()));
        }
        if !self.verdicts.is_empty() {
            let see = format!("; see {}", view::visible(view::list(troubled.iter().copied())));
            let see = if problems.len() > 1 && !troubled.is_empty() { &see } else { "" };
            let style = if worst == Status::AllWell { GOOD } else { BAD };
            self.say(&format!("{style}{}{style:#}{see}", self.summary()));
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

    fn judge_problem(&mut self, problem: &Problem, cases: &[Case]) -> Result<Status> {
        let settings = problem.settings()?;
        self.say(&report::heading(&problem.name, &settings));
        let solution = match self.build.solution(problem) {
            Ok(solution) => solution.to_owned(),
            Err(error) => {
                let CompileError(errors) = error.downcast()?;
                Standing::note_verdict(problem, Verdict::CompileError)?;
                self.say(&format!("  {BAD}CE{BAD:#}   does not compile\n{}", errors.trim_end()));
                self.record(problem, Verdict::CompileError, None)?;
                return Ok(Status::Failed);
            }
        };
        eprint!("{}", self.build.new_warnings(problem));
        ensure!(!cases.is_empty(), testdata::no_cases(problem));

        let judge = problem.judge(&settings)?;
        let width = cases.iter().map(|case| view::visible(&case.name).width()).max().unwrap_or(0);
        let (mut failures, mut first_failure) = (0, None);
        for case in cases {
            let judged = judge.judge(self.runner, &solution, case)?;
            let verdict = judged.finding.verdict();
            self.record(problem, verdict, Some((case, &judged.run)))?;
            failures += usize::from(verdict != Verdict::Accepted);
            first_failure = first_failure.or(Some(verdict).filter(|_| failures > 0));
            if !self.arguments.json {
                println!("{}", report::line(case, &judged, width));
            }
            let details = match verdict {
                _ if failures > FAILURES_EXPLAINED => continue,
                // No field of the JSON could say what is wrong with the set-up.
                _ if self.arguments.json && verdict != Verdict::JuryFailed => continue,
                Verdict::Accepted if self.arguments.case.is_none() => continue,
                Verdict::Accepted => report::asides(&judged),
                _ => explain(problem, case, &judged)?,
            };
            if !details.is_empty() {
                self.say(&report::indented(&details));
            }
        }
        if failures > FAILURES_EXPLAINED && !self.arguments.json {
            let command = invocation(format!("test {} --case NAME", problem.name));
            println!("  {FAINT}`{command}` explains any other failure{FAINT:#}");
        }
        if self.arguments.case.is_none() {
            Standing::note_verdict(problem, first_failure.unwrap_or(Verdict::Accepted))?;
        }
        Ok(Status::of(failures == 0))
    }

    fn record(
        &mut self,
        problem: &Problem,
        verdict: Verdict,
        ran: Option<(&Case, &Run)>,
    ) -> Result<()> {
        /// A line of `--json`. A compile error has no case, and no figures.
        #[derive(Serialize)]
        struct Line<'a> {
            problem: &'a str,
            case: Option<&'a str>,
            verdict: Verdict,
            cpu_ms: Option<u128>,
            wall_ms: Option<u128>,
            memory_kib: Option<u64>,
        }
        *self.verdicts.entry(verdict).or_default() += 1;
        if self.arguments.json {
            let (case, run) = ran.unzip();
            let rounded = |time: Duration| (time.as_micros() + 500) / 1000;
            let line = serde_json::to_string(&Line {
                problem: &problem.name,
                case: case.map(|case| case.name.as_str()),
                verdict,
                cpu_ms: run.map(|run| rounded(run.usage.cpu)),
                wall_ms: run.map(|run| rounded(run.wall)),
                memory_kib: run.map(|run| run.usage.memory_kib),
            })?;
            view::print_raw((line + "\n").as_bytes())?;
        }
        Ok(())
    }

    /// With `--json`, stdout holds nothing else.
    fn say(&self, text: &str) {
        if self.arguments.json {
            eprintln!("{text}");
        } else {
            println!("{text}");
        }
    }

    /// `5 of 7 cases passed: 1 WA, 1 TLE`.
    fn summary(&self) -> String {
        let times = |verdict| self.verdicts.get(&verdict).copied().unwrap_or(0);
        let cases = self.verdicts.values().sum::<usize>() - times(Verdict::CompileError);
        let failures = self.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Accepted);
        let failures: Vec<_> =
            failures.map(|(verdict, times)| format!("{times} {verdict}")).collect();
        let passed =
            format!("{} of {} passed", times(Verdict::Accepted), view::count(cases, "case"));
        if failures.is_empty() {
            passed
        } else if cases == 0 {
            failures.concat()
        } else {
            format!("{passed}: {}", failures.join(", "))
        }
    }
}

/// The reasons for a failure. The whole output is kept in a file.
fn explain(problem: &Problem, case: &Case, judged: &Report) -> Result<Vec<String>> {
    let mut reasons = report::reasons(case, judged);
    if !judged.output.is_empty() {
        let kept = problem.cache().join("output").join(format!("{}.out", case.name));
        files::replace(&kept, &judged.output)?;
        reasons.push(format!("{STRONG}whole output:{STRONG:#} {}", view::path(&kept)));
    }
    Ok(reasons)
}
