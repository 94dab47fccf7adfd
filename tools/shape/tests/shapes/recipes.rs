//! Tests of recipes: every one gives a legal input of about the wanted size.

use crate::{examples, guarantees};
use fastrand::Rng;
use shape::{Cookbook, Generator, Recipe, Shape, Size};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::convert::Infallible;

fn with_cookbook(text: &str, check: impl FnOnce(&Shape, &Generator, &Cookbook)) {
    let shape: Shape = text.parse().unwrap();
    let generator = Generator::new(&shape).unwrap();
    let cookbook =
        generator.cookbook_for_worst_cases().unwrap().with_constants(vec![-7, 0, 100_003]);
    check(&shape, &generator, &cookbook);
}

#[test]
fn invented_varied_and_combined_recipes_give_legal_inputs() {
    let guarantees = guarantees::EXAMPLES.iter().map(|example| example.0);
    for (text, seed) in examples::ALL.into_iter().chain(guarantees).zip(0..) {
        with_cookbook(text, |shape, generator, cookbook| {
            let rng = &mut Rng::with_seed(seed);
            let mut recipe = cookbook.plain().clone();
            let mut made_count = 0;
            for round in 0..60 {
                recipe = match round % 3 {
                    0 => cookbook.invent(rng),
                    1 => cookbook.vary(&recipe, rng),
                    _ => cookbook.combine(&recipe, &cookbook.invent(rng), rng),
                };
                let size =
                    if round % 10 == 0 { Size::Full } else { Size::Values(rng.usize(..200)) };
                let Some(made) = generator.make(&recipe, size).unwrap() else { continue };
                let words = cookbook.describe(&recipe);
                if let Err(misfit) = shape.check(made.text.as_bytes()) {
                    panic!("{text}\n{words}\n{}\n{misfit}", made.text);
                }
                made_count += 1;
            }
            assert!(made_count >= 55, "{text}\nonly {made_count} inputs");
        });
    }
}

#[test]
fn an_input_has_about_the_wanted_size_however_it_grows() {
    for text in [
        "n in 1..=2e5\na[n] in 1..=9",
        "h in 1..=500, w in 1..=500\nrepeat h: row[w] of \".#\"",
        "h in 1..=1e5, w in 1..=1e5\nwhere h * w <= 2e5\nrepeat h: a[w] in 0..=1",
        "tests t in 1..=1e4\nn in 1..=1e5\na[n] in 1..=n\nsum n <= 1e5",
        "n in 2..=5e4, m in 1..=5e4\ngraph n m simple, w in 1..=9",
    ] {
        with_cookbook(text, |_, generator, cookbook| {
            for (name, recipe) in generator.usual_recipes(cookbook).unwrap() {
                let made = generator.make(&recipe, Size::Values(10_000)).unwrap().unwrap();
                let values = made.value_count();
                assert!(
                    made.is_scaled_down && (4000..20_000).contains(&values),
                    "{text}\n{name}: {values}"
                );
            }
        });
    }
}

#[test]
fn no_recipe_names_a_constant_that_its_range_cannot_reach() {
    let largest_constant = |text: &str| {
        let mut largest = 0;
        with_cookbook(text, |_, _, cookbook| {
            let rng = &mut Rng::with_seed(1);
            let words: String =
                (0..2000).map(|_| cookbook.describe(&cookbook.invent(rng)) + " ").collect();
            let numbers = words.split([' ', ',', ';']).filter_map(|word| word.parse::<u128>().ok());
            largest = numbers.max().unwrap();
        });
        largest
    };
    assert!(largest_constant("n in 1..=2e5\nrepeat n: v in 1..=n") <= 200_000);
    assert!(
        (1 << 32..=40_000_000_000)
            .contains(&largest_constant("n in 1..=2e5\nrepeat n: k in 1..=n * n"))
    );
}

#[test]
fn a_count_that_a_recipe_lowers_can_be_restored() {
    with_cookbook(
        "n in 1..=90, m in 1..=80\na[n] in 1..=9\nb[m] in 1..=9",
        |_, generator, cookbook| {
            let counts = |recipe: &Recipe| {
                let text = generator.make(recipe, Size::Full).unwrap().unwrap().text;
                let mut words = text.split_whitespace().map(|word| word.parse::<u32>().unwrap());
                (words.next().unwrap(), words.next().unwrap())
            };
            let rng = &mut Rng::with_seed(1);
            let mut recipes = (0..100).map(|_| cookbook.invent(rng));
            let lowered = recipes.find(|it| matches!(counts(it), (..90, ..80))).unwrap();
            let (n, m) = counts(&lowered);
            let restored = cookbook.with_each_count_restored(&lowered);
            assert_eq!(restored.iter().map(counts).collect::<Vec<_>>(), [(90, m), (n, 80)]);
        },
    );
}

/// The words for the first of 2,000 invented recipes whose input `is_hard`, once it is simplified.
fn found(text: &str, is_hard: impl Fn(&[Vec<&str>]) -> bool) -> String {
    let mut words = String::new();
    with_cookbook(text, |_, generator, cookbook| {
        let makes_hard_input = |recipe: &Recipe| {
            let input = generator.make(recipe, Size::Full).unwrap().unwrap().text;
            is_hard(&input.lines().map(|line| line.split(' ').collect()).collect::<Vec<_>>())
        };
        let rng = &mut Rng::with_seed(1);
        let recipe = (0..2000).map(|_| cookbook.invent(rng)).find(makes_hard_input).expect(text);
        let Ok(simple) = cookbook.simplify(&recipe, |it| Ok::<_, Infallible>(makes_hard_input(it)));
        words = cookbook.describe(&simple);
    });
    words
}

#[test]
fn patterns_of_different_parts_meet_and_are_named() {
    let asks_the_hub = |lines: &[Vec<&str>]| {
        let (edges, queries) = lines.split_at(39);
        queries.iter().all(|query| edges.iter().all(|edge| edge.contains(&query[0])))
    };
    let words = found("tree 40\nrepeat 40: v in 1..=40", asks_the_hub);
    assert!(words.starts_with("star") && words.contains("; every v is the "), "{words}");

    let has_two_phases = |lines: &[Vec<&str>]| {
        let (first, second) = lines.split_at(20);
        first.iter().all(|line| line[0] == "3") && second.iter().all(|line| line[0] == "1")
    };
    let words = found("repeat 40:\n either: 1\n or: 2\n or: 3", has_two_phases);
    assert!(words.starts_with("rows: line ") && words.ends_with("order"), "{words}");

    let is_all_one_prime = |lines: &[Vec<&str>]| lines[0].iter().all(|&it| it == "999999937");
    assert_eq!(found("a[40] in 1..=1e9", is_all_one_prime), "every a is the largest prime");
}

const ROUTES: &str = "n in 2..=1000, m in 1..=1000, s in 0..n
graph n m simple directed from 0, w in 0..=1e9";
/// A right search looks at each of the 1,000 edges once.
const TOO_MANY_LOOKS: usize = 30_000;

/// For each vertex, where its edges lead and what they weigh.
type Roads = Vec<Vec<(usize, usize)>>;

/// Returns the start too.
fn read_roads(lines: &[Vec<&str>]) -> (Roads, usize) {
    let number = |word: &str| word.parse::<usize>().unwrap();
    let mut roads = vec![Vec::new(); number(lines[0][0])];
    for line in &lines[1..] {
        roads[number(line[0])].push((number(line[1]), number(line[2])));
    }
    (roads, number(lines[0][2]))
}

#[test]
fn weights_can_defeat_a_queue_of_improved_vertices() {
    let words = found(ROUTES, |lines| {
        let (roads, start) = read_roads(lines);
        let mut distances = vec![usize::MAX; roads.len()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        let mut looks = 0;
        while let Some(from) = queue.pop_front() {
            for &(to, weight) in &roads[from] {
                looks += 1;
                if distances[from] + weight < distances[to] {
                    distances[to] = distances[from] + weight;
                    queue.extend((!queue.contains(&to)).then_some(to));
                }
            }
        }
        looks > TOO_MANY_LOOKS
    });
    assert!(words.contains("path") && words.contains("; w: "), "{words}");
}

#[test]
fn weights_can_defeat_a_heap_whose_stale_entries_are_not_skipped() {
    let is_slow = |lines: &[Vec<&str>]| {
        let (roads, start) = read_roads(lines);
        let mut distances = vec![usize::MAX; roads.len()];
        distances[start] = 0;
        let mut heap = BinaryHeap::from([Reverse((0, start))]);
        let mut looks = 0;
        while let Some(Reverse((distance, from))) = heap.pop() {
            for &(to, weight) in &roads[from] {
                looks += 1;
                if distance + weight < distances[to] {
                    distances[to] = distance + weight;
                    heap.push(Reverse((distances[to], to)));
                }
            }
        }
        looks > TOO_MANY_LOOKS
    };
    let words = found(ROUTES, is_slow);
    assert!(words.contains("many edges through one vertex"), "{words}");

    let as_plain_rows = "n in 999..=1000, m in 1..=1000, s in 0..n
repeat m: a in 0..n, b in 0..n, w in 0..=1e9";
    let words = found(as_plain_rows, is_slow);
    assert!(words.contains("a and b: ") && words.contains("through one vertex"), "{words}");
}

#[test]
fn points_can_all_be_on_their_convex_hull() {
    let words = found("repeat 40: x in -1e9..=1e9, y in 0..=1e9", |lines| {
        let number = |word: &str| word.parse::<i128>().unwrap();
        let points: Vec<_> = lines.iter().map(|line| (number(line[0]), number(line[1]))).collect();
        // A side of the hull has the other 38 points on its left.
        let is_side = |(ax, ay): (i128, i128), (bx, by): (i128, i128)| {
            let is_left = |&&(x, y): &&(i128, i128)| (bx - ax) * (y - ay) > (by - ay) * (x - ax);
            points.iter().filter(is_left).count() == 38
        };
        points.iter().all(|&a| points.iter().any(|&b| is_side(a, b)))
    });
    assert_eq!(words, "y: on a circle with x");
}
