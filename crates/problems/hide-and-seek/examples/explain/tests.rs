//! Reads the printed pictures back, and compares them with the solution.

#[allow(dead_code)] // Its `main` is not called.
#[path = "../../src/main.rs"]
mod solution;

use crate::search::Search;
use sketch::Format;
use sketch::inspect::{drawable_cases, labels, numbers, render};
use testkit::prelude::*;

fn fewest_seconds(start: usize, goal: usize) -> usize {
    let answer = fastio::run_in_memory(format!("{start} {goal}").as_bytes(), solution::solve);
    numbers(&String::from_utf8(answer.unwrap()).unwrap())[0]
}

/// `route` is positions with the moves between them.
fn check_route(route: &[&str], start: usize, goal: usize) {
    let position = |index: usize| route[index].parse::<usize>().unwrap();
    assert_eq!((position(0), position(route.len() - 1)), (start, goal));
    assert_eq!(route.len(), 2 * fewest_seconds(start, goal) + 1);
    for index in (1..route.len()).step_by(2) {
        let next = match route[index] {
            "−1" => position(index - 1) - 1,
            "+1" => position(index - 1) + 1,
            "×2" => position(index - 1) * 2,
            other => panic!("{other} is no move"),
        };
        assert_eq!(position(index + 1), next);
    }
}

fn check(input: &str) {
    let (start, goal) = (numbers(input)[0], numbers(input)[1]);
    let text = render::<Search>(input, Format::Plain).unwrap();
    let parts: Vec<_> = text.split("\n\n").collect();
    assert_eq!(numbers(parts[0]), [start, goal, fewest_seconds(start, goal)]);
    assert!(text.lines().all(|line| line.chars().count() <= 100), "{text}");

    let mut spine = Vec::new();
    for line in parts[2].lines() {
        if let Some(step) = line.trim().strip_prefix("┃ ") {
            spine.push(step);
            continue;
        }
        spine.extend(line.split(['[', ']']).nth(1));
        let words: Vec<_> = line.split_whitespace().chain([""]).collect();
        let shown = words.windows(2).filter(|pair| pair[1] != "more");
        let shown: Vec<_> = shown.flat_map(|pair| numbers(pair[0])).collect();
        assert!(shown[1..].iter().all(|&at| fewest_seconds(start, at) == shown[0]), "{line}");
    }
    check_route(&spine, start, goal);
    let summary = parts[4].split([' ', '\n', '(', ')', '→']).filter(|word| !word.is_empty());
    assert_eq!(summary.skip("One shortest route:".split(' ').count()).collect::<Vec<_>>(), spine);

    // The route is what stands straight below the start, down to the notes.
    let mut labels = labels(&render::<Search>(input, Format::Svg).unwrap());
    labels.truncate(labels.iter().position(|label| label.text.starts_with("Hide")).unwrap());
    let x = labels.iter().find(|label| label.text == start.to_string()).unwrap().at.x;
    labels.retain(|label| (label.at.x - x).abs() < 0.1);
    labels.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    assert_eq!(labels.iter().map(|label| &label.text).collect::<Vec<_>>(), spine);
}

fn inputs() -> impl Strategy<Value = String> {
    (0..=40, prop_oneof![0..100, 0..=100_000]).prop_map(|(start, goal)| format!("{start} {goal}"))
}

#[test]
fn stored_and_random_cases_are_drawn_truly() {
    let stored = drawable_cases::<Search>("../../../testdata");
    stored.into_iter().chain(testkit::examples(inputs(), 128)).for_each(|case| check(&case));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (input, reason) in
        [("0 100001", "at most 100000"), ("41 0", "at most 40 seconds"), ("-1 5", "a position")]
    {
        assert!(render::<Search>(input, Format::Plain).unwrap_err().contains(reason), "{input}");
    }
}
