//! Judges a case through a tester, which is a program that starts the solution itself.

use crate::files;
use crate::job::{Job, Run};
use crate::jury::JuryProgram;
use crate::report::{Finding, Report};
use crate::runner::Runner;
use crate::stand_in::{SolutionRun, Tested};
use problem::checker::CaseFiles;
use problem::{End, Error, Settings};
use std::time::Duration;

/// The tester gets this much more time than the solution, so that the solution is stopped first.
const EXTRA_TIME_FOR_TESTER: Duration = Duration::from_secs(2);

pub(crate) fn judge(
    runner: &mut Runner,
    settings: &Settings,
    solution: &Job,
    tester: &JuryProgram,
    case: CaseFiles,
) -> Result<Report, Error> {
    let mut tester_job = match tester.job(settings, case, runner.scratch())? {
        Ok(job) => Job { stdout: Some(case.output.into()), ..job },
        Err(finding) => return Ok(Report::new(finding, Run::NONE, solution.limits)),
    };
    // We cannot see when the solution only waits for the tester, so it gets the tester's clock.
    let mut solution = solution.clone();
    solution.limits.wall = tester_job.limits.wall;
    // The system counts what the solution uses as the tester's too.
    tester_job.limits.wall += EXTRA_TIME_FOR_TESTER;
    tester_job.limits.cpu += EXTRA_TIME_FOR_TESTER;
    tester_job.limits.memory_kib += solution.limits.memory_kib;

    runner.clean_folder()?;
    let Tested { tester: tester_run, solution: solution_run } =
        runner.run_under_tester(&solution, &tester_job)?;
    let output = files::read(case.output)?;
    let by_tester = tester.finding(settings, &tester_run, &output, runner.scratch());

    let mut report = Report { output, ..Report::new(by_tester, Run::NONE, solution.limits) };
    match solution_run {
        SolutionRun::NeverStarted => {
            report.is_measured = false;
            if !matches!(report.finding, Finding::JuryMismatched { .. }) {
                let how = format!("{} before it had started the solution", tester_run.end);
                report.finding = tester.failure(&how, tester_run.stderr);
            }
        }
        SolutionRun::Killed => report.is_measured = false,
        SolutionRun::Ended { run, outlived_tester } => {
            // A solution may crash only because the tester has rejected it and gone.
            let is_result_of_rejection = outlived_tester && report.finding.is_failure();
            if run.end != End::SUCCESS && !is_result_of_rejection {
                report.finding = Finding::Ended(run.end.clone());
                report.tester_message = tester_run.stderr;
            }
            report.run = run;
        }
    }
    Ok(report)
}
