//! Whatever a shape makes or shrinks to, it accepts.

use fastrand::Rng;
use shape::{Error, Extent, Generator, Scale, Shape};
use std::collections::{BTreeMap, BTreeSet};

const SHAPES: [&str; 16] = [
    "tests t in 1..=100\nn in 2..=500, q in 1..=500\na[n] in -1e9..=1e9\ntree n\nrepeat q:\n  \
     either: 1, v in 1..=n, x in 0..=1e9\n  or: 2, l in 1..=n, r in l..=n\nsum n <= 500\nsum q <= 500",
    "n in 1..=900, k in 0..n\np[n] in 1..=n distinct\nb[k] in -5..=1e18 sorted distinct\nc[2 * n] in 0..3 sorted",
    "n in 1..=900\np[n - 1] in 1..=index\nx in -1.00..=1.00",
    "n in 2..=900, m in 2..=900\nwhere n * m <= 2000\nrepeat n: row[m] of \".#\"",
    "tests t in 1..=50\nn in 2..=90, m in 3..=90\nrepeat n: a[m] in 0..=1\nsum n * m <= 300",
    "tests t in 1..=50\ns[1..=300] of \"a-z\", c of \"LR\"\nk in 1..=len(s)\nsum len(s) <= 300",
    "n in 1..=300, m in 0..=900\ngraph n m simple connected, w in 1..=1e9",
    "n in 1..=300, m in 0..=900\ngraph n m simple directed from 0",
    "n in 1..=300, m in 0..=900\ngraph n m directed acyclic simple connected",
    "n in 1..=1e18, m in 0..=900\ngraph n m acyclic",
    "n in 1..=300, m in 1..=900\ngraph n m directed acyclic",
    "n in 1..=1e18, k in 1..=1e18\nwhere n % 2 == 0 && k != n && k % 1000 == 0",
    "n in 1..=200\nrepeat n:\n  u in 1..=n, v in 1..=n\n  where u != v",
    "n in 1..=200\nrepeat n: k in 0..=n, a[k] in 1..=n distinct\nsum k <= 400",
    "a in 0..=1e9, b in 0..=1e9, c in 0..=2e9\nwhere a + b == c",
    "n in 0..=50\nrepeat n:\n  either: x in 1..=9\n  or:\n    x in 5..=20\n    \"and\", y in x..=20",
];

fn any_scale(rng: &mut Rng) -> Scale {
    let extent = [Extent::Batch, Extent::Single, Extent::Full][rng.usize(..3)];
    Scale { size: 1 << rng.u32(..6), reach: 1 << rng.u32(1..100), extent }
}

/// A shape of random lines, which need not be possible.
fn any_shape(rng: &mut Rng) -> String {
    let lines = [
        "a#[N] in -3..=N",
        "p#[N] in 1..=N distinct",
        "q#[N - 1] in 0..index sorted",
        "s#[N] of \"ab\"",
        "s#[1..=N] of \"a\", x# in N..=2 * N",
        "tree N, w# in 0.0..=2.5",
        "graph N N simple",
        "graph N N connected",
        "graph N N directed acyclic from 0",
        "where N < N + N",
        "where N % 3 != 1",
        "sum N * N <= 200",
        "repeat N: l# in 1..=N, r# in l# + 1..=N",
        "repeat N:\n either: 1\n or: 2, b#[N] in 1..=index",
    ];
    let mut text = format!(
        "{}n in 0..=12, m in 1..=n + 4",
        if rng.bool() { "tests t in 1..=9\n" } else { "" }
    );
    for number in 0..rng.usize(1..5) {
        text.push('\n');
        for c in lines[rng.usize(..lines.len())].replace('#', &number.to_string()).chars() {
            text.push(if c == 'N' { ['n', 'm'][rng.usize(..2)] } else { c });
        }
    }
    text
}

fn worst_cases(shape: &Shape) -> Result<BTreeMap<String, String>, Error> {
    let mut cases = BTreeMap::new();
    Generator::new(shape)?.worst_cases(|name, text| {
        cases.insert(name.into(), text.into());
        Ok::<_, Error>(())
    })?;
    Ok(cases)
}

/// Returns how many inputs it could make.
fn assert_all_are_accepted(text: &str, rng: &mut Rng, inputs: usize) -> usize {
    let shape: Shape = text.parse().unwrap();
    let Ok(generator) = Generator::new(&shape) else { return 0 };
    let accepts = |input: &str| {
        shape.check(input.as_bytes()).unwrap_or_else(|why| panic!("{text}\n{input}\n{why}"));
    };
    worst_cases(&shape).iter().flat_map(BTreeMap::values).for_each(|input| accepts(input));
    let made: Vec<_> =
        (0..inputs).flat_map(|_| generator.random(rng.u64(..), any_scale(rng))).collect();
    for made in &made {
        accepts(&made.text);
    }
    for made in made.iter().filter(|made| made.text.len() < 400).take(inputs / 10) {
        let mut last = made.text.clone();
        let shrunk = generator.shrink(&made.text, |input| {
            accepts(input);
            assert!(generator.is_smaller(input, &last));
            Some((rng.u8(..4) == 0).then(|| last = input.into()).is_some())
        });
        assert_eq!(shrunk, last);
    }
    made.len()
}

#[test]
fn what_everyday_shapes_make_they_accept() {
    for (text, seed) in SHAPES.into_iter().zip(0..) {
        assert!(worst_cases(&text.parse().unwrap()).is_ok(), "{text}");
        assert_eq!(assert_all_are_accepted(text, &mut Rng::with_seed(seed), 100), 100, "{text}");
    }
}

#[test]
fn what_random_shapes_make_they_accept() {
    let rng = &mut Rng::with_seed(1);
    let made: usize = (0..150).map(|_| assert_all_are_accepted(&any_shape(rng), rng, 20)).sum();
    assert!(made > 2500, "only {made} inputs");
}

#[test]
fn every_tiny_input_comes_up() {
    // 4^2 labelled trees; and 3 + 9 + 27 lists.
    for (text, count) in [("tree 4", 16), ("n in 1..=3\na[n] in -1..=1", 39)] {
        let shape: Shape = text.parse().unwrap();
        let (generator, scale) =
            (Generator::new(&shape).unwrap(), Scale { size: 3, reach: 2, extent: Extent::Single });
        let unordered = |seed| {
            let made = generator.random(seed, scale).unwrap().text;
            let sorted = |line: &str| {
                line.split(' ').collect::<BTreeSet<_>>().into_iter().collect::<String>()
            };
            made.lines()
                .map(|line| if count == 16 { sorted(line) } else { format!(" {line}") })
                .collect::<BTreeSet<_>>()
        };
        assert_eq!((0..5000).map(unordered).collect::<BTreeSet<_>>().len(), count, "{text}");
    }
}

#[test]
fn worst_cases_are_as_large_as_the_shape_allows() {
    let starts = |text: &str, expected: &[(&str, &str)]| {
        let cases = worst_cases(&text.parse().unwrap()).unwrap();
        for (name, start) in expected {
            assert!(
                cases.get(*name).is_some_and(|it| it.starts_with(start)),
                "{name} of {text}: {:?}",
                cases.keys()
            );
        }
        cases
    };
    let list = [
        ("all lowest", "4\n-3 -3 -3 -3\n"),
        ("all highest", "4\n6 6 6 6\n"),
        ("ascending", "4\n-3 0 3 6\n"),
        ("descending", "4\n6 3 0 -3\n"),
        ("all equal", "4\n3 3 3 3\n"),
    ];
    starts("n in 1..=4\na[n] in -3..=6", &list);
    starts("s[1..=5] of \"a-z\"", &[("one letter", "aaaaa\n"), ("short period", "ababa\n")]);
    starts(SHAPES[3], &[("random", "900 2\n"), ("n = 42", "42 47\n"), ("n = 2", "2 900\n")]);
    starts(SHAPES[4], &[("many small tests", "50\n2 3\n")]);
    starts(SHAPES[6], &[("random", "300 900\n"), ("dense", "44 900\n"), ("sparse", "300 299\n")]);
    starts("n in 1..=9, k in 1..=n\na[n] in 1..=9", &[("halfway", "9 5\n")]);
    let by_repeat = "t in 1..=9\nrepeat t:\n  n in 1..=20\n  a[n] in 1..=20\nsum of n <= 20";
    starts(by_repeat, &[("ascending", "1\n20\n1 2 3 "), ("many small parts", "9\n")]);
    let trees = "t in 1..=9\nrepeat t:\n  n in 2..=20\n  tree n\nsum n <= 20";
    starts(trees, &[("path", "1\n20\n"), ("star", "1\n20\n")]);
    let one_name_twice = "either: 1, k in 1..=3, a[k] in 1..=9\nor: 2, k in -9..=9";
    let cases = starts(&format!("repeat 30:\n  {}", one_name_twice.replace('\n', "\n  ")), &[]);
    assert!(cases["all lowest"].contains("2 -9\n") && cases["all lowest"].contains("1 3 1 1 1\n"));
    starts("tests t in 1..=7\nn in 1..=9", &[("all highest", "7\n9\n9\n")]);

    let cases =
        starts(SHAPES[0], &[("one huge test", "1\n500 500\n"), ("many small tests", "100\n5 5\n")]);
    let most_edges_at_a_vertex = |name: &str| {
        let ends: Vec<_> =
            cases[name].lines().skip(3).take(499).flat_map(|line| line.split(' ')).collect();
        ends.iter().map(|end| ends.iter().filter(|other| *other == end).count()).max()
    };
    assert_eq!(["path", "star"].map(most_edges_at_a_vertex), [Some(2), Some(499)]);
    assert!(cases["only line 7"].lines().skip(502).all(|query| query.starts_with("2 ")));
    assert!(cases["widest ranges"].contains("\n2 1 500\n"));
}

#[test]
fn what_cannot_be_made_is_refused_at_its_place() {
    for (text, said) in [
        ("n in 1..=1e9\nwhere n < 0", "2:1: found no input"),
        ("n in 5..=9\na[n] in 1..=3 distinct", "2:1: found no input"),
        (
            "n in 1..=2e5\nrepeat n: repeat n: repeat n:\n  x in 1..=9\n  where x > 9",
            "4:3: found no input",
        ),
        ("n in 1..=1e18\na[n] in 1..=9", "2:1: a case may have at most 10 million values"),
        ("tests t in 1..=1e4\nn in 1..=2e5\na[n] in 1..=9", "1:7: a case may have at most"),
        ("repeat 1e6: repeat 1e6: a[0] in 1..=1", "1:1: a case may have at most"),
    ] {
        let error = worst_cases(&text.parse().unwrap()).map(drop).unwrap_err().to_string();
        assert!(error.starts_with(said), "{text}: {error}");
    }
}
