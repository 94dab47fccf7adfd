//! What `stress` prints.

use super::coverage;
use super::diff::excerpt;
use super::report::{self, PANICKED};
use super::terminal::{Activity, BAD, DOUBTFUL, FAINT, GOOD, note, warn};
use super::words::{count, invocation, number};
use super::{advice, cases};
use anstream::{eprint, println};
use checks::stress::{
    Cause, Conclusion, Event, Failure, Gap, InputDoubt, Inputs, Mistake, Outcome, Rejection,
    SavedFailure, Setup, Suspect, Tally,
};
use judge::{End, Finding};
use problem::Case;
use std::path::PathBuf;
use workspace::Solution;
use workspace::display::{path, title, visible};

const LINES_SHOWN: usize = 30;

pub struct StressView<'a> {
    solution: &'a Solution,
    seed: u64,
    activity: Activity,
}

impl<'a> StressView<'a> {
    pub fn new(solution: &'a Solution, seed: u64) -> Self {
        Self { solution, seed, activity: Activity::show("Building") }
    }

    pub fn show_event(&self, event: &Event) {
        match event {
            Event::Started { setup, compiler_warnings } => {
                self.activity.clear();
                eprint!("{compiler_warnings}");
                println!("{}", report::heading(&self.solution.label(), &setup.settings));
                println!("{FAINT}{}{FAINT:#}", sources(setup));
            }
            Event::RuledOut(ruled_out) => cases::print_ruled_out(ruled_out),
            Event::Progress(tally) => {
                let seconds = tally.elapsed.as_secs();
                self.activity.set(format!(
                    "{} passed in {seconds} s (seed {})",
                    cases(tally),
                    self.seed
                ));
            }
            Event::Shrinking => self.activity.set("Shrinking a failure"),
            Event::ReferenceGaveNoAnswer(case, reason) => {
                self.activity.clear();
                note(format!("on {}, the reference {}", case.name, title(&reason.to_string())));
            }
        }
    }

    pub fn show_outcome(&self, Outcome { setup, tally, conclusion, doubts }: &Outcome) {
        self.activity.clear();
        match conclusion {
            Conclusion::Passed => self.show_pass(setup, tally),
            Conclusion::AllRejected(example) => {
                let inputs = count(tally.rejections.count as usize, "input");
                println!(
                    "{BAD}The validator rejected all of {inputs},{BAD:#} so nothing was tested. For example:"
                );
                show_rejection(example);
                self.suggest_generator(setup);
            }
            Conclusion::SolutionFails(saved) => {
                self.show_failure(setup, tally, &saved.failure);
                self.show_saved(saved);
            }
            Conclusion::HelperFails(failure) => {
                self.show_failure(setup, tally, failure);
                let helper = name_of(failure.suspect, setup);
                println!(
                    "The fault is in the {helper}, not in the solution, so nothing was saved."
                );
                if failure.suspect == Suspect::Jury && setup.gap() == Some(Gap::NoBruteForChecker) {
                    println!(
                        "With no brute force, it was given the solution's own output as the answer."
                    );
                }
                if failure.suspect == Suspect::Validator {
                    println!(
                        "To reject an input, it must fail an assertion, or exit with a status such as 1."
                    );
                }
            }
            Conclusion::BruteIsWrong { mistake, difference } => {
                show_mistake(name_of(Suspect::Brute, setup), mistake);
                println!("So this difference from the solution proves nothing, and is not saved:");
                self.show_evidence(setup, difference);
            }
            Conclusion::FailsOnlyInSpec(failure) => {
                self.show_failure(setup, tally, failure);
                println!(
                    "But as a program of its own it passes this case, so nothing was saved. In a \
                     spec, a solution must not call `process::exit`, or keep state in a static."
                );
            }
            Conclusion::IllegalInSpec(rejection) => {
                println!("{BAD}The spec made an input that the validator rejects.{BAD:#}");
                show_rejection(rejection);
                println!(
                    "So a failure on it proves nothing, and is not saved. Mend the spec's cases, or the validator."
                );
            }
        }
        for doubt in doubts {
            self.show_doubt(doubt);
        }
    }

    fn show_pass(&self, setup: &Setup, tally: &Tally) {
        let unsure = tally.unsure;
        let (style, verb) = if unsure.unchecked + unsure.scored == tally.inputs {
            (DOUBTFUL, "ran with no crash or hang")
        } else {
            (GOOD, "passed")
        };
        let rate = tally.tests.max(tally.inputs) as f64 / tally.elapsed.as_secs_f64();
        let rate = if rate < 1.0 { "under 1".into() } else { number(rate as u64) };
        let mut figures = vec![format!("{rate} a second")];
        if let Some(bytes) = tally.longest_bytes {
            figures.push(format!("up to {} bytes", number(bytes as u64)));
        }
        figures.push(format!("seed {}", self.seed));
        let style = if tally.weaknesses().is_empty() { style } else { DOUBTFUL };
        println!("{style}{} {verb}{style:#} ({})", cases(tally), figures.join(", "));

        coverage::show(tally, setup);
        self.show_rejections(setup, tally);
        if let Some(misfit) = &tally.misfit {
            warn(format!("some inputs may be illegal: {misfit}"));
        }
        if unsure.scored > 0 {
            println!("{} of them got points; whether those are all is not known.", unsure.scored);
        }
        if unsure.tolerated > 0 {
            warn(format!(
                "on {} of them a whole number passed only by float-tolerance; if that is a count, it is wrong",
                unsure.tolerated
            ));
        }
        let add = |helper| invocation(format!("add {} {helper}", self.solution.problem.alias));
        match setup.gap() {
            Some(Gap::NoChecker) => println!(
                "Answers were not checked, as there are many; `{}` writes a checker to edit.",
                add("checker")
            ),
            Some(Gap::NoBrute) => {
                println!(
                    "Answers were not checked; `{}` writes a brute force to edit.",
                    add("brute")
                );
            }
            Some(Gap::NoBruteForChecker) => println!(
                "The checker got each output as its own answer; to hold it to the best one, `{}`.",
                add("brute")
            ),
            None if unsure.unchecked > 0 && setup.has_answers() => println!(
                "On {} of them the brute force was too slow, so those answers were not checked.",
                unsure.unchecked
            ),
            None => {}
        }
    }

    fn show_failure(&self, setup: &Setup, tally: &Tally, failure: &Failure) {
        let who = name_of(failure.suspect, setup);
        println!("{BAD}The {who} {}{BAD:#} after {} passed.", what_happened(failure), cases(tally));
        self.show_evidence(setup, failure);
    }

    fn show_evidence(&self, setup: &Setup, failure: &Failure) {
        if failure.suspect != Suspect::Generator {
            show_text("input", &failure.input);
        }
        if let Some(expected) = &failure.expected {
            show_text("expected", expected);
        }
        match &failure.cause {
            Cause::Judged(report) => {
                if let Finding::Differs(..) = report.finding {
                    show_text("actual", &report.output);
                }
                print_indented(&report::explanation(report));
                print_indented(&advice::for_case(
                    self.solution,
                    &setup.settings,
                    &Case::default(),
                    report,
                ));
            }
            Cause::Ended(run) if !run.stderr.is_empty() => show_text("message", &run.stderr),
            Cause::Panicked(message) => show_text("message", message.as_bytes()),
            Cause::WrongInSpec { output, message } => {
                show_text("actual", output);
                if !message.is_empty() {
                    show_text("the checker says", message.as_bytes());
                }
            }
            Cause::Ended(_) | Cause::Hung(_) => {}
        }
    }

    fn show_saved(&self, failure: &SavedFailure) {
        let SavedFailure { saved, lacks_answer, tests_pass_alone, is_ruled_out, .. } = failure;
        if *tests_pass_alone {
            println!(
                "{DOUBTFUL}Each of these tests passes alone:{DOUBTFUL:#} is something left over from the one before?"
            );
        }
        let file = path(&self.solution.problem.testdata.join(format!("{}.in", saved.name)));
        let what = if saved.is_new { "Saved as" } else { "Already saved as" };
        let test = invocation(format!("test {}", self.solution.arguments()));
        if *is_ruled_out {
            println!("{what} {file}.");
            println!(
                "{DOUBTFUL}`{test}` leaves it unjudged{DOUBTFUL:#} while it does not fit input.shape. If it is legal, widen the shape."
            );
        } else {
            println!("{what} {file}, which `{test}` judges.");
        }
        if *lacks_answer {
            warn(format!("it stays UNCHECKED until you write {}.out beside it", saved.name));
        }
    }

    fn show_doubt(&self, doubt: &InputDoubt) {
        match doubt {
            InputDoubt::DoesNotFit(misfit) => warn(format!("the input may be illegal: {misfit}")),
            InputDoubt::ShrunkWithinShape => println!(
                "The input was shrunk within input.shape. If that has made it illegal, tighten the \
                 shape, or say the rest in a validator."
            ),
            InputDoubt::UneditedDraft => warn(advice::unedited_draft(&self.solution.problem)),
        }
    }

    /// What the validator has kept from a search that passed.
    fn show_rejections(&self, setup: &Setup, tally: &Tally) {
        let Some(example) = &tally.rejections.shortest else { return };
        let rejected = count(tally.rejections.count as usize, "more input");
        println!("The validator rejected {rejected}, which the solution was not given.");
        let is_nearly_all = tally.is_nearly_all_rejected();
        if is_nearly_all {
            println!("{DOUBTFUL}That is nearly all of them.{DOUBTFUL:#} For example:");
            show_rejection(example);
        } else if tally.are_long_inputs_rejected() {
            println!(
                "{DOUBTFUL}It rejected all the long ones,{DOUBTFUL:#} so only short inputs were tried."
            );
        }
        if is_nearly_all || tally.are_long_inputs_rejected() {
            self.suggest_generator(setup);
        }
    }

    fn suggest_generator(&self, setup: &Setup) {
        if setup.inputs == Inputs::Shape {
            let add = invocation(format!("add {} gen", self.solution.problem.alias));
            println!(
                "If the validator is right, tighten the shape, or write a generator: `{add}`."
            );
        }
    }
}

fn show_rejection(Rejection { input, message }: &Rejection) {
    show_text("input", input);
    show_text("the validator says", message.as_bytes());
}

/// Where the inputs and the truth come from.
fn sources(Setup { settings, inputs, brute }: &Setup) -> String {
    let name = |file: &PathBuf| visible(file.file_name().unwrap_or_default().as_encoded_bytes());
    let inputs = match inputs {
        Inputs::Spec => return "Using the spec, tests/spec.rs.".into(),
        Inputs::Shape => "input.shape".into(),
        Inputs::Generator(file) => name(file),
    };
    let inputs = match &settings.validator {
        Some(validator) => format!("{inputs} that {} accepts", name(validator)),
        None => inputs,
    };
    let truths = [brute, &settings.tester, &settings.interactor, &settings.checker];
    let truths: Vec<_> = truths.into_iter().flatten().map(name).collect();
    if truths.is_empty() {
        format!("Using inputs from {inputs}, and nothing to check answers with.")
    } else {
        format!("Using inputs from {inputs}, and the truth from {}.", truths.join(" and "))
    }
}

fn cases(tally: &Tally) -> String {
    let cases = count(tally.inputs as usize, "random case");
    if tally.tests > tally.inputs {
        format!("{cases} of {} tests in all", number(tally.tests))
    } else {
        cases
    }
}

fn name_of(suspect: Suspect, setup: &Setup) -> &'static str {
    match (suspect, &setup.settings.checker, &setup.settings.interactor) {
        (Suspect::Generator, ..) => "generator",
        (Suspect::Validator, ..) => "validator",
        (Suspect::Brute, ..) if setup.inputs == Inputs::Spec => "reference",
        (Suspect::Brute, ..) => "brute force",
        (Suspect::Solution, ..) => "solution",
        (Suspect::Jury, None, None) => "tester",
        (Suspect::Jury, _, None) => "checker",
        (Suspect::Jury, None, _) => "interactor",
        (Suspect::Jury, ..) => "interactor or the checker",
    }
}

/// Reads on from the name of the program that failed.
fn what_happened(failure: &Failure) -> String {
    match &failure.cause {
        Cause::Hung(time) => format!("hangs (no answer after {time:.0?})"),
        Cause::Ended(run) if failure.is_hang() => {
            format!("hangs (no answer after {:.0?})", run.wall)
        }
        Cause::Ended(run) if run.end == End::SUCCESS && failure.suspect == Suspect::Generator => {
            "printed nothing".into()
        }
        Cause::Ended(run) if run.end == End::SUCCESS => "failed".into(),
        Cause::Ended(run) => run.end.to_string(),
        Cause::Panicked(_) => "failed".into(),
        Cause::WrongInSpec { .. } => "gave a wrong answer".into(),
        Cause::Judged(report) => match &report.finding {
            Finding::Ended(End::CpuLimit | End::WallLimit) => "hangs, or is too slow,".into(),
            Finding::Ended(PANICKED) => "panicked".into(),
            Finding::Ended(end) => end.to_string(),
            Finding::JuryFailed { .. } | Finding::JuryMismatched { .. } => "broke".into(),
            _ => "gave a wrong answer".into(),
        },
    }
}

fn show_mistake(who: &str, Mistake { case, input, expected, output }: &Mistake) {
    println!("{BAD}The {who} gave a wrong answer{BAD:#} to {}.", path(&case.input));
    show_text("input", input);
    show_text("expected", expected);
    show_text("actual", output);
}

fn show_text(heading: &str, text: &[u8]) {
    print_indented(&excerpt(heading, text, LINES_SHOWN));
}

fn print_indented(lines: &[String]) {
    for line in lines {
        println!("  {line}");
    }
}
