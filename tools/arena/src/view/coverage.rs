//! Says how hard a stress test has looked, and warns if that was not very hard.

use super::terminal::{FAINT, warn};
use super::words::{count, number};
use anstream::println;
use checks::stress::{Commonest, Exhaustion, Inputs, Reach, Setup, Tally, Weakness};
use workspace::display::visible;

pub fn show(tally: &Tally, setup: &Setup) {
    match tally.exhaustion {
        Some(Exhaustion::AllTried) => println!("Every input that input.shape allows was tried."),
        Some(Exhaustion::NoneFound) => {
            println!("No further input turned up, so input.shape may allow no others.");
        }
        None => {}
    }
    if !tally.reaches.is_empty() {
        println!("{FAINT}Checked with {}.{FAINT:#}", describe_reaches(&tally.reaches));
    }
    if let Some(commonest) = tally.commonest_answer.as_ref().filter(|it| !it.text.is_empty())
        && tally.inputs > 1
    {
        let different = count(tally.inputs as usize, "different input");
        println!("{FAINT}In {different}, {}.{FAINT:#}", describe_commonest(commonest));
    }
    if tally.stopped > 0 {
        let inputs = count(tally.stopped as usize, "hard input");
        println!(
            "On {inputs} more, the solution was slow and was stopped; `bench` judges its time."
        );
    }
    for weakness in tally.weaknesses() {
        warn(advice(&weakness, tally, setup));
    }
}

fn describe_reaches(reaches: &[(String, Reach)]) -> String {
    let mut phrases = Vec::new();
    let mut at_bounds = Vec::new();
    for (name, reach) in reaches {
        let phrase = match reach {
            Reach::Bounds if at_bounds.contains(&name.as_str()) => continue,
            Reach::Bounds => {
                at_bounds.push(name.as_str());
                continue;
            }
            Reach::UpTo { value, bound: Some(bound) } => {
                format!("{name} up to {} of {}", grouped(value), grouped(bound))
            }
            Reach::UpTo { value, bound: None } => format!("{name} up to {}", grouped(value)),
            Reach::DownTo { value, bound } => {
                format!("{name} down to {} of {}", grouped(value), grouped(bound))
            }
            Reach::Never => format!("no {name}"),
        };
        phrases.push(phrase);
    }
    match &at_bounds[..] {
        [] => {}
        [name] => phrases.push(format!("{name} out to its bounds")),
        names => phrases.push(format!("{} out to their bounds", names.join(", "))),
    }
    visible(phrases.join("; "))
}

/// Puts commas into a whole number that is not negative.
fn grouped(text: &str) -> String {
    text.parse().map_or(text.into(), number)
}

fn describe_commonest(commonest: &Commonest) -> String {
    if commonest.count == 1 {
        return "no two answers were the same".into();
    }
    let first_line = commonest.text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let more = if first_line.len() < commonest.text.len() { " …" } else { "" };
    let percent = (commonest.share() * 100.0).floor();
    let share = if percent < 1.0 { "under 1%".into() } else { format!("{percent}%") };
    format!("the commonest answer was `{}{more}` ({share})", visible(first_line.trim_ascii()))
}

fn advice(weakness: &Weakness, tally: &Tally, setup: &Setup) -> String {
    match weakness {
        Weakness::FewInputs => {
            "so few cases prove little; give it more --seconds, or a quicker brute force".into()
        }
        Weakness::RepeatedInputs => format!(
            "{} runs of the generator gave only {}; does it use its seed, which is its argument?",
            number(tally.inputs + tally.repeats),
            count(tally.inputs as usize, "different input"),
        ),
        Weakness::OneAnswer => {
            let remedy = match setup.inputs {
                Inputs::Generator(_) => "have the generator build inputs with other answers",
                Inputs::Shape | Inputs::Spec => {
                    "write a generator that builds inputs with other answers"
                }
            };
            format!("nearly every answer was the same, so a wrong solution may well pass; {remedy}")
        }
    }
}
