//! Tests of drafting a shape from samples.

use shape::{Extent, Generator, Sample, Scale, Shape, draft};

/// Returns the draft without its heading, and with ` | ` between its lines.
fn on_one_line(samples: &[Sample]) -> Option<String> {
    let text = draft(samples)?;
    assert_accepts_and_generates(&text, samples);
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    Some(lines.join(" | "))
}

fn draft_on_one_line(inputs: &[&str]) -> Option<String> {
    on_one_line(&inputs.iter().map(|input| Sample { input, output: "" }).collect::<Vec<_>>())
}

/// Each case has an input with ` / ` between its lines, its number of lines of output, and a draft.
fn assert_drafts(cases: &[(&str, usize, &str)]) {
    for &(input, answers, expected) in cases {
        let sample = Sample { input: &input.replace(" / ", "\n"), output: &"7\n".repeat(answers) };
        assert_eq!(on_one_line(&[sample]).as_deref(), Some(expected), "{input}");
    }
}

fn assert_accepts_and_generates(text: &str, samples: &[Sample]) {
    let shape: Shape = text.parse().unwrap();
    for sample in samples {
        assert_eq!(shape.check(sample.input.as_bytes()), Ok(()), "{text}");
    }
    let generator = Generator::new(&shape).unwrap();
    for seed in 1..6 {
        let scale = Scale { size: 2 * seed, reach: 10, extent: Extent::Full };
        let made = generator.random(seed.into(), scale);
        let input = made.unwrap_or_else(|error| panic!("{error}: {text}")).text;
        assert_eq!(shape.check(input.as_bytes()), Ok(()), "{text}");
    }
}

#[test]
fn common_layouts_are_recognized() {
    for (inputs, expected) in [
        (&["3 70\n5 -1 40\n", "1 9\n0\n"][..], "n in 1..=2e5, x in 1..=1e9 | a[n] in -1e9..=1e9"),
        (&["4\n2 4 1 3\n"], "n in 1..=2e5 | p[n] in 1..=n distinct"),
        (&["5\nhello\n"], "n in 1..=2e5 | s[n] of \"a-z\""),
        (&["2 3\n.#.\n\"-.\n"], r##"n in 1..=1000, m in 1..=1000 | repeat n: s[m] of "\"#\-.""##),
        (&["2 4\n0110\n1000\n"], "n in 1..=1000, m in 1..=1000 | repeat n: s[m] of \"01\""),
        (
            &["3\n10 0.5\n20 1.25\n7 3\n"],
            "n in 1..=2e5 | repeat n: x in 1..=1e9, y in 0.00..=1000000000.00",
        ),
        (&["4\n1 2 70\n2 3 10\n4 2 90\n"], "n in 1..=2e5 | tree n, x in 1..=1e9"),
        (
            &["4 2\n0 1\n2 3\n", "3 3\n0 1\n1 2\n0 2\n"],
            "n in 1..=2e5, m in 1..=2e5 | graph n m simple from 0",
        ),
        (
            &["3\n1\n50\n3\n10 20 30\n2\n70 70\n"],
            "tests t in 1..=1e4 | n in 1..=2e5 | a[n] in 1..=1e9 | sum n <= 1e6",
        ),
        (
            &["5\n1 70\n2\n1 80\n2\n2\n"],
            "n in 1..=2e5 | repeat n: |   either: 1, x in 1..=1e9 |   or: 2",
        ),
    ] {
        assert_eq!(draft_on_one_line(inputs).as_deref(), Some(expected));
    }
}

#[test]
fn rows_may_differ_in_length() {
    assert_drafts(&[
        (
            "3 40 / 1 / 25 / 3 / 10 70 30 / 2 / 55 60",
            1,
            "n in 1..=2e5, x in 1..=1e9 | repeat n: |   k in 1..=2e5 |   a[k] in 1..=1e9 \
             | sum k <= 1e6",
        ),
        (
            "3 / 3 10 70 30 / 0 / 1 55",
            1,
            "n in 1..=2e5 | repeat n: k in 0..=2e5, a[k] in 1..=1e9 | sum k <= 1e6",
        ),
        (
            "3 / 3 1 2 / 10 70 30 / 25 / 55 60",
            1,
            "n in 1..=1000 | a[n] in 1..=1000 | repeat n: b[a[index]] in 1..=1e9",
        ),
        (
            "2 / cat / horse / 10 70 30 / 25 55 60 15 20",
            1,
            "n in 1..=1000 | repeat n: s[1..=100] of \"a-z\" \
             | repeat n: a[len(s[index])] in 1..=1e9",
        ),
        ("3 / 10 / 70 30 / 25 55 60", 1, "n in 1..=1000 | repeat n: a[index] in 1..=1e9"),
        ("4 / 25 55 60 / 70 30 / 10", 1, "n in 1..=1000 | repeat n: a[n - index] in 1..=1e9"),
        ("3 / # / .# / #..", 1, "n in 1..=1000 | repeat n: s[index] of \"#.\""),
    ]);
}

#[test]
fn rows_may_end_at_a_marker_or_with_the_input() {
    assert_drafts(&[
        ("10 70 / 30 25 / 55 60 / 0 0", 3, "repeat 1..=100: x in 1..=1e9, y in 1..=1e9 | 0, 0"),
        ("cat / horse / END", 2, "repeat 1..=100: s[1..=20] of \"a-z\" | \"END\""),
        (
            "3 / 10 70 30 / 2 / 25 55 / 0",
            2,
            "repeat 1..=100: |   n in 1..=2e5 |   a[n] in 1..=1e9 | 0 | sum n <= 1e6",
        ),
        ("10 70 / 30 25 / 55 60", 3, "repeat 1..=100: x in 1..=1e9, y in 1..=1e9"),
        // With one answer for all of them, the lines are not separate tests.
        ("10 / 70 / 30 / 25 / 55 / 60", 1, "repeat 6: x in 1..=1e9"),
        // A count explains the last row better than a marker does.
        ("3 / 10 / 70 / 0", 1, "n in 1..=2e5 | repeat n: x in 0..=1e9"),
    ]);
}

#[test]
fn queries_are_told_from_matrices_and_graphs() {
    assert_drafts(&[
        (
            "3 4 / 10 70 30 / 2 15 30 / 1 20 90 / 2 25 35 / 1 10 40",
            2,
            "n in 1..=2e5, m in 1..=2e5 | a[n] in 1..=1e9 | repeat m: \
             |   either: 1, x in 1..=1e9, y in 1..=1e9 |   or: 2, x in 1..=1e9, y in 1..=1e9",
        ),
        (
            "4 / put 70 / take / put 30 / look",
            2,
            "n in 1..=2e5 | repeat n: |   either: \"look\" |   or: \"put\", x in 1..=1e9 \
             |   or: \"take\"",
        ),
        (
            "4 3 / 10 70 30 25 / 1 3 / 2 4 / 3 4",
            3,
            "n in 1..=2e5, m in 1..=2e5 | a[n] in 1..=1e9 | repeat m: l in 1..=n, r in l..=n",
        ),
        (
            "4 3 / 10 70 30 25 / 3 1 / 2 4 / 4 3",
            1,
            "n in 1..=2e5, m in 1..=2e5 | a[n] in 1..=1e9 | graph n m simple",
        ),
        (
            "3 3 / 1 2 70 / 2 3 30 / 3 1 25",
            1,
            "n in 1..=2e5, m in 1..=2e5 | graph n m simple, x in 1..=1e9",
        ),
        (
            "2 3 / 10 70 30 / 25 55 60",
            1,
            "n in 1..=1000, m in 1..=1000 | repeat n: a[m] in 1..=1e9",
        ),
    ]);
}

#[test]
fn a_first_test_that_is_too_small_to_show_the_layout_is_no_obstacle() {
    assert_drafts(&[(
        "2 / 1 / 70 / 4 / 10 30 25 55 / 1 2 / 3 2 / 2 4",
        2,
        "tests t in 1..=1e4 | n in 1..=2e5 | a[n] in 1..=1e9 | tree n | sum n <= 1e6",
    )]);
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    let clean = draft(&[Sample { input: "2\n10 70\n30 25\n", output: "80\n55\n" }]);
    assert!(clean.as_ref().is_some_and(|text| text.contains("tests t")));
    for (input, output) in [
        ("2\r10 70\r30 25\r", "80\r55\r"),
        ("2\r\n10 70\r\n30 25\r\n", "80\r\n55\r\n"),
        ("\u{feff}2\n10 70\n30 25", "\u{feff}80\n55"),
    ] {
        assert_eq!(draft(&[Sample { input, output }]), clean, "{input:?}");
    }
}

#[test]
fn a_large_sample_is_drafted_when_there_is_no_small_one() {
    let input = format!("30000\n{}", "500000 700000\n".repeat(30_000));
    assert_eq!(
        draft_on_one_line(&[&input]).as_deref(),
        Some("n in 1..=2e5 | repeat n: x in 1..=1e9, y in 1..=1e9")
    );
}

#[test]
fn samples_without_a_credible_layout_give_no_draft() {
    for inputs in [
        &[][..],
        &[""],
        &["one two\n", "a\nb c d\n\ne\n"],
        &["the quick brown fox\njumps over\nthe lazy dog\n"],
        &["70 10\n30\n25 55 60\n15\n20 90\n35 40 45 50\n80\n"],
    ] {
        assert_eq!(draft_on_one_line(inputs), None, "{inputs:?}");
    }
}

#[test]
fn a_draft_accepts_every_sample_and_makes_inputs() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut drafts = 0;
    let tokens = [
        "0", "1", "1", "2", "2", "3", "-4", "ab", "1.5", "007", "\"", "\\", "가", "1e400", "\n",
        "\n", "\n",
    ];
    for _ in 0..2000 {
        let input: Vec<_> =
            (0..rng.usize(..12)).map(|_| tokens[rng.usize(..tokens.len())]).collect();
        drafts += usize::from(draft_on_one_line(&[&input.join(" ")]).is_some());
    }
    assert!(drafts > 1000, "only {drafts} drafts");
}
