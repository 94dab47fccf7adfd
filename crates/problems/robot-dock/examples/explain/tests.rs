//! Reads the printed pictures back, and compares them with the input and the solution.

#[allow(dead_code)] // Its `main` is not called.
#[path = "../../src/main.rs"]
mod solution;

use crate::search::{Road, Search, Site};
use crate::svg;
use sketch::Format;
use sketch::inspect::{drawable_cases, labels, numbers, render};
use std::collections::{BTreeMap, VecDeque};
use testkit::prelude::*;

/// Sites in order, with `None` for an unreachable one.
type Distances = BTreeMap<Site, Option<usize>>;

fn check(input: &str) {
    let answer = fastio::run_in_memory(input.as_bytes(), solution::solve).unwrap();
    let answer = String::from_utf8(answer).unwrap();
    let distance = |line: &str| line.split(" : ").nth(1).unwrap().parse().ok();
    let expected: Distances = answer.lines().map(distance).enumerate().collect();

    let text = render::<Search>(input, Format::Plain).unwrap();
    let (figure, table) = text.split_once("Docks are square").unwrap();
    let (distances, roads) = read_text_figure(figure);
    assert_eq!(distances, expected);
    assert_eq!(read_svg(&render::<Search>(input, Format::Svg).unwrap()), expected);
    check_queue(table, &expected);

    fastio::run_in_memory(input.as_bytes(), |io| {
        let search = Search::from_input(io);
        assert_eq!(roads.len(), search.roads.len());
        assert!(search.roads.iter().all(|&road| roads.contains(&(road, search.is_in_tree(road)))));

        let places = svg::places(&search);
        for (road, curve) in search.roads.iter().zip(svg::route_all(&search, &places)) {
            for site in (0..places.len()).filter(|site| ![road.from, road.to].contains(site)) {
                let clear = curve.points().all(|point| point.distance(places[site]) > svg::RADIUS);
                assert!(clear, "{road:?} runs through site {site}");
            }
        }
    })
    .unwrap();
}

/// The heading over each site, and each road that is shown, with whether it is bold.
fn read_text_figure(figure: &str) -> (Distances, Vec<(Road, bool)>) {
    let lines: Vec<_> = figure.lines().skip(2).collect();
    let at = |row: usize, column| lines[row].chars().nth(column).unwrap_or(' ');
    let site = |row: usize| numbers(lines[row])[0];
    let road = |from: Site, to: Site, one_way| {
        let (from, to) = if one_way { (from, to) } else { (from.min(to), from.max(to)) };
        Road { from, to, one_way }
    };
    let (mut distances, mut roads, mut listed) = (Distances::new(), Vec::new(), Vec::new());
    for (row, line) in lines.iter().enumerate() {
        for (column, character) in line.chars().enumerate() {
            match character {
                '[' | '(' => {
                    let apart = lines[..row].iter().any(|line| line.starts_with("unreachable"));
                    distances.insert(site(row), (!apart).then(|| numbers(&lines[0][column..])[0]));
                }
                '↺' => roads.push((road(site(row), site(row), false), false)),
                '┣' | '┗' => {
                    let parent = (0..row).rfind(|&up| !"┃┣".contains(at(up, column))).unwrap();
                    roads.push((road(site(parent), site(row), line.contains('►')), true));
                }
                // Each of the other roads is listed at both ends.
                '↔' | '→' | '←' => {
                    let rest: String = line.chars().skip(column).collect();
                    let (here, there) = (site(row), numbers(&rest)[0]);
                    let (from, to) = if character == '←' { (there, here) } else { (here, there) };
                    listed.push(road(from, to, character != '↔'));
                }
                _ => {}
            }
        }
    }
    while let Some(road) = listed.pop() {
        listed.remove(listed.iter().position(|&other_end| other_end == road).unwrap());
        roads.push((road, false));
    }
    (distances, roads)
}

/// The heading over each site.
fn read_svg(svg: &str) -> Distances {
    let labels = labels(svg);
    let sites = labels.iter().filter(|label| (label.size - 16.0).abs() < 0.1);
    let heading = |x: f64| labels.iter().find(|label| (label.at.x - x).abs() < 0.1).unwrap();
    sites
        .map(|site| (site.text.parse().unwrap(), numbers(&heading(site.at.x).text).pop()))
        .collect()
}

/// Each step must take the front of the queue, and add only at its back.
fn check_queue(table: &str, expected: &Distances) {
    let continuation = format!("\n{:18}", "");
    let table = table[table.find("start").unwrap()..].replace(&continuation, " ");
    let mut queue = VecDeque::from(numbers(table.lines().next().unwrap()));
    for line in table.lines().skip(1) {
        let (old, new) = line.split_once('+').unwrap_or((line, ""));
        let old = numbers(old);
        assert_eq!(queue.pop_front(), Some(old[1]));
        assert_eq!(expected[&old[1]], Some(old[2]));
        assert_eq!(queue, &old[3..]);
        queue.extend(numbers(new));
    }
    assert_eq!(table.lines().count() - 1, expected.values().flatten().count());
    assert!(queue.is_empty());
}

fn inputs() -> impl Strategy<Value = String> {
    (1..=40_usize).prop_flat_map(|sites| {
        let roads =
            |most| vec((0..sites, 0..sites).prop_map(|(a, b)| format!("{a} {b}\n")), 0..=most);
        let docks = vec((0..sites).prop_map(|dock| format!("{dock} ")), 1..10);
        (roads(55), docks, roads(25)).prop_map(move |(two_way, docks, one_way)| {
            let head = format!("{sites} {} {}\n", two_way.len(), docks.len());
            format!(
                "{head}{}{}\n{}\n{}",
                two_way.concat(),
                docks.concat(),
                one_way.len(),
                one_way.concat()
            )
        })
    })
}

#[test]
fn stored_and_random_cases_are_drawn_truly() {
    let stored = drawable_cases::<Search>("../../../testdata");
    stored.into_iter().chain(testkit::examples(inputs(), 128)).for_each(|case| check(&case));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (input, reason) in [
        ("41 0 1 0", "at most 40 sites"),
        ("2 81 1", "at most 80 roads"),
        ("2 1 1 0 1 0 80", "at most 80 roads"),
        ("2 1 1 0 2 0", "a site in 0..2"),
    ] {
        assert!(render::<Search>(input, Format::Plain).unwrap_err().contains(reason), "{input}");
    }
}
