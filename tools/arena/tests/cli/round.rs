//! A round of six everyday problems, from the import to the file to submit.

use crate::extension::{Listener, task};
use crate::scratch::Scratch;
use serde_json::{Value, json};

struct Problem {
    letter: &'static str,
    samples: &'static [(&'static str, &'static str)],
    /// More fields of the payload.
    extra: fn() -> Value,
    /// A phrase that the import must print.
    announcement: &'static str,
    /// The body of a right `solve`.
    solve: &'static str,
    /// A text in `solve`, and what to replace it with to get a wrong solution.
    mistake: (&'static str, &'static str),
}

const ROUND: [Problem; 6] = [
    Problem {
        letter: "a",
        samples: &[("2\n", "YES\n"), ("4\n", "yEs\n"), ("3\n", "NO\n")],
        extra: || json!({}),
        announcement: "Set ignore-case = true",
        solve: r#"let n: u8 = io.read(); writeln!(io, "{}", if n % 2 == 0 { "Yes" } else { "No" });"#,
        mistake: ("== 0", "== 1"),
    },
    Problem {
        letter: "b",
        samples: &[("3\n", "0.333333333\n")],
        extra: || json!({}),
        announcement: "Set float-tolerance = 1e-6",
        solve: r#"let n: f64 = io.read(); writeln!(io, "{:.12}", 1.0 / n);"#,
        mistake: (":.12", ":.5"),
    },
    Problem {
        letter: "c",
        samples: &[("10\n", "3 7\n")],
        extra: || json!({}),
        announcement: "Made cf-2999-c",
        solve: r#"let n: u8 = io.read(); writeln!(io, "1 {}", n - 1);"#,
        mistake: ("n - 1", "n"),
    },
    Problem {
        letter: "d",
        samples: &[("2\n\n>=\n", "\n? 2\n\n! 2\n")],
        extra: || json!({ "interactive": true }),
        announcement: "Set interactive = true",
        solve: r#"let _: u8 = io.read(); writeln!(io, "? 2");
            let is_two = io.token() == b">="; writeln!(io, "! {}", 1 + u8::from(is_two));"#,
        mistake: ("1 + ", ""),
    },
    Problem {
        letter: "e",
        samples: &[("1 2\n", "3\n")],
        extra: || {
            let file = |name| json!({ "type": "file", "fileName": name });
            json!({ "input": file("hay.in"), "output": file("hay.out") })
        },
        announcement: "Set output-file = \"hay.out\"",
        solve: r#"let (a, b): (u8, u8) = io.read(); writeln!(io, "{}", a + b);"#,
        mistake: ("writeln!(io, ", "println!("),
    },
    Problem {
        letter: "f",
        samples: &[("1000000\n", "1000000\n")],
        extra: || json!({}),
        announcement: "Made cf-2999-f",
        solve: r#"fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
            let n = io.read(); writeln!(io, "{}", depth(n));"#,
        mistake: ("{ 0 }", "{ 1 }"),
    },
];

fn import(scratch: &Scratch) {
    let mut listener = Listener::start(scratch);
    for Problem { letter, samples, extra, announcement, .. } in ROUND {
        let letter = letter.to_uppercase();
        let url = format!("https://codeforces.com/contest/2999/problem/{letter}");
        let mut task = task(&format!("{letter}. Problem"), &url);
        task["tests"] = samples.iter().map(|(i, o)| json!({ "input": i, "output": o })).collect();
        task.as_object_mut().unwrap().append(extra().as_object_mut().unwrap());
        listener.import(&task, &[announcement]);
    }
}

/// Writes the body of `solve`, and keeps the `main` that the import wrote.
fn solve(scratch: &Scratch, letter: &str, body: &str) {
    let file = format!("crates/problems/cf-2999-{letter}/src/main.rs");
    let imported = scratch.read(&file);
    let (start, _) = imported.split_once("pub fn solve").unwrap();
    scratch.write(&file, format!("{start}pub fn solve(io: &mut fastio::Io) {{ {body} }}"));
}

#[test]
fn a_right_solution_reaches_its_bundle_and_a_wrong_one_is_never_called_right() {
    let scratch = Scratch::new();
    import(&scratch);
    let solve_all = |body: fn(&Problem) -> String| {
        for problem in &ROUND {
            solve(&scratch, problem.letter, &body(problem));
        }
    };
    let right = |problem: &Problem| problem.solve.to_owned();
    let wrong = |problem: &Problem| problem.solve.replace(problem.mistake.0, problem.mistake.1);

    solve_all(right);
    scratch.arena(&["test", "c"]).expect(1, &["just set c many-answers"]);
    scratch.arena(&["set", "c", "many-answers"]).expect(0, &[]);
    scratch.arena(&["test", "2999"]).expect(0, &["6 of 8 cases passed: 2 UNCHECKED"]);
    scratch.arena(&["bundle", "2999"]).expect(0, &[]);
    assert_eq!(scratch.list("target/submit").len(), 6);

    solve_all(wrong);
    scratch.arena(&["test", "2999"]).expect(1, &["0 of 8 cases passed: 6 WA, 2 UNCHECKED"]);

    scratch.arena(&["add", "c", "checker"]).expect(0, &[]);
    let checker = scratch.read("crates/problems/cf-2999-c/checker.rs");
    let sums =
        "let sum = |words: &[String]| words.iter().map(|it| it.parse::<u8>().unwrap()).sum::<u8>();
        if sum(&output) != sum(&answer)";
    scratch.write(
        "crates/problems/cf-2999-c/checker.rs",
        checker.replace("if output != answer", sums),
    );
    scratch.arena(&["add", "d", "interactor"]).expect(0, &[]);
    scratch.write("testdata/cf-2999-d/sample-1.in", "2 2");
    scratch.arena(&["bundle", "2999"]).expect(1, &[]);
    assert_eq!(scratch.list("target/submit"), [""; 0]);
    solve_all(right);
    scratch.arena(&["test", "2999"]).expect(0, &["8 of 8 cases passed"]);
}
