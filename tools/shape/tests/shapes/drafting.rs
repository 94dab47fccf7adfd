//! Drafts from samples.

use shape::{Sample, draft};

fn drafted(inputs: &[&str]) -> Option<String> {
    let samples: Vec<_> = inputs.iter().map(|input| Sample { input, output: "" }).collect();
    draft(&samples).map(|text| text.lines().skip(1).collect::<Vec<_>>().join(" | "))
}

#[test]
fn the_usual_structures_are_found() {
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
        assert_eq!(drafted(inputs).as_deref(), Some(expected));
    }
}

#[test]
fn there_is_no_draft_of_what_has_no_structure() {
    for inputs in [&[][..], &[""], &["one two\n", "a\nb c d\n\ne\n"]] {
        assert_eq!(drafted(inputs), None);
    }
}

#[test]
fn a_draft_accepts_every_sample() {
    let (mut rng, mut drafts) = (fastrand::Rng::with_seed(1), 0);
    let words = [
        "0", "1", "1", "2", "2", "3", "-4", "ab", "1.5", "007", "\"", "\\", "가", "1e400", "\n",
        "\n", "\n",
    ];
    for _ in 0..2000 {
        let input: Vec<_> = (0..rng.usize(..12)).map(|_| words[rng.usize(..words.len())]).collect();
        let input = input.join(" ");
        if let Some(text) = draft(&[Sample { input: &input, output: "" }]) {
            assert_eq!(text.parse::<shape::Shape>().unwrap().check(input.as_bytes()), Ok(()));
            drafts += 1;
        }
    }
    assert!(drafts > 1000, "only {drafts} drafts");
}
