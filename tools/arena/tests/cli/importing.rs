//! `listen`, against a stand-in for the browser extension.

use crate::extension::{JSON, Listener, task};
use crate::scratch::{SUM, Scratch};
use serde_json::json;
use std::io::Write;

#[test]
fn a_contest_arrives_whole_even_with_one_url_and_a_stalled_client() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    let mut stalled = listener.connect();
    stalled.write_all(b"POST / HTTP/1.1\r\n").unwrap();
    for (batch, last) in [("first", "Made cf-9-l"), ("again", "Kept cf-9-l")] {
        for letter in 'A'..='L' {
            let mut task =
                task(&format!("{letter}. Sum"), "https://codeforces.com/contest/9/problems");
            task["batch"] = json!({ "id": batch, "size": 12 });
            listener.import(&task, &[]);
        }
        listener.arena.wait_for(last);
        assert_eq!(scratch.list("crates/problems").len(), 12);
    }
    listener
        .import(&task("C. Сумма", "https://codeforces.com/contest/9/problem/C"), &["Kept cf-9-c"]);
    scratch.arena(&["test", "9C"]).expect(0, &["C. Sum, 1.5s, 128 MB", "AC   sample-1"]);
}

#[test]
fn problems_of_one_contest_stay_apart_even_under_one_problems_url() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    for (title, input, made) in [
        ("Easy", "1 2", "Made boj-1:"),
        ("Hard", "1 2", "Made boj-1-2:"),
        ("Easy", "0 3", "Made boj-1-3:"),
        ("Easy", "1 2", "Kept boj-1:"),
    ] {
        let mut task = task(title, "https://acmicpc.net/problem/1");
        task["batch"] = json!({ "id": "one", "size": 3 });
        task["tests"][0]["input"] = input.into();
        listener.import(&task, &[made]);
    }
    let mut stranger = task("Other", "https://acmicpc.net/problem/1");
    stranger["tests"][0]["input"] = "4 -1".into();
    listener.import(&stranger, &["only its URL says that this is \"Easy\""]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh")]
fn what_was_answered_is_written_even_after_ctrl_c() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    for number in 1..=12 {
        listener.import(&task("Sum", &format!("https://judge.example/{number}")), &[]);
    }
    listener.arena.signal("INT");
    assert!(listener.arena.child.wait().unwrap().success());
    assert_eq!(scratch.list("crates"), ["problems"]);
    for number in 1..=12 {
        assert_eq!(scratch.read(&format!("testdata/judge-{number}/sample-1.out")), "3\n");
    }
}

#[test]
fn a_title_is_only_ever_text() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    let title = "1 \"a\" '''/../|\\ {{url}} */\r\n[x]\nfn main(){} \x1b[2J\x7f\u{202e} 합";
    listener.import(&task(title, "https://judge.example/1"), &[r"\x1b[2J"]);
    listener.import(&task(title, "https://judge.example/2"), &["Made judge-2"]);
    listener.import(&task("Another", "https://judge.example/2"), &["Made judge-2-2"]);
    let manifest = scratch.path("crates/problems/judge-1/Cargo.toml");
    assert_eq!(problem::Settings::load(&manifest).unwrap().title, title);
    assert_eq!(scratch.verdicts("judge-1"), "sample-1 AC");
}

#[test]
fn importing_again_only_adds_missing_samples() {
    let scratch = Scratch::new();
    scratch.problem("seek", "url = 'https://acmicpc.net/problem/1697'", SUM);
    scratch.case("seek/sample-1", "5 5", "10");
    scratch.case("seek/mine", "1 2\r\n", "3");
    scratch.arena(&["new", "https://judge.example/7"]).expect(0, &[]);
    scratch.arena(&["spec", "judge-7"]).expect(0, &[]);
    scratch.write("testdata/judge-7/open.in", "1 2");
    let mut listener = Listener::start(&scratch);

    let mut seek = task("숨바꼭질", "http://www.acmicpc.net/problem/1697?lang=ko");
    seek["tests"].as_array_mut().unwrap().push(json!({ "input": "2 2\n", "output": "4\n" }));
    listener.import(&seek, &["the judge's are 1500 ms", "Kept seek: 숨바꼭질, with 1 new sample"]);
    listener.import(&seek, &["with 0 new samples"]);
    assert_eq!(scratch.read("crates/problems/seek/src/main.rs"), SUM);
    assert_eq!(scratch.read("testdata/seek/sample-1.in"), "5 5");
    assert_eq!(scratch.verdicts("seek"), "mine AC, sample-1 AC, sample-2 AC");

    listener.import(&task("Seven", "https://www.judge.example/7/"), &["Kept judge-7"]);
    assert!(scratch.read("crates/problems/judge-7/Cargo.toml").contains("time-limit-ms = 1500"));
    assert_eq!(scratch.verdicts("judge-7"), "open AC");

    scratch.arena(&["new", "https://judge.example/8"]).expect(0, &[]);
    scratch.arena(&["set", "judge-8", "time-limit-ms", "3000"]).expect(0, &[]);
    let mut dialogue = task("Eight", "https://judge.example/8");
    dialogue["interactive"] = true.into();
    listener.import(&dialogue, &["Kept judge-8"]);
    let manifest = scratch.read("crates/problems/judge-8/Cargo.toml");
    assert!(manifest.contains("interactive = true") && manifest.contains("= 3000"), "{manifest}");
}

#[test]
fn an_unusual_problem_comes_with_advice() {
    let scratch = Scratch::new();
    let mut task = task("Odd", "https://judge.example/1");
    let odd = json!({
        "timeLimit": 0, "memoryLimit": 2, "tests": [], "interactive": true,
    });
    task.as_object_mut().unwrap().extend(odd.as_object().unwrap().clone());
    let advice =
        ["using 2000 ms", "using 256 MB", "it has no samples; ", "Made", "interactive = true"];
    Listener::start(&scratch).import(&task, &advice);
}

#[test]
fn an_import_sets_only_what_it_can_tell() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    let file = |name| json!({ "type": "file", "fileName": name });
    for (number, (input, output, set)) in (1..).zip([
        (json!(null), "Yes No 0.25 1.2.3456789", ""),
        (json!(null), "NO YES", ""),
        (json!(null), "YES No", "ignore-case = true\n"),
        (json!(null), "x -0.500000", "float-tolerance = 1e-6\n"),
        (file("a.txt"), "", "input-file = \"a.txt\"\n"),
        (file("a\"b.txt"), "", "input-file = 'a\"b.txt'\n"),
        (file("../up"), "", ""),
        (json!({ "type": "regex", "pattern": "x" }), "", ""),
    ]) {
        let mut task = task("T", &format!("https://judge.example/{number}"));
        task["input"] = input;
        task["tests"][0]["output"] = output.into();
        listener.import(&task, &["Made"]);
        let manifest = scratch.read(&format!("crates/problems/judge-{number}/Cargo.toml"));
        assert!(manifest.contains(&format!("memory-limit-mb = 128\n{set}[")), "{manifest}");
    }
    scratch.arena(&["test", "judge-5"]).expect(1, &["+      1 | 3"]);
    // On Windows no file's name can hold a quote.
    if !cfg!(windows) {
        scratch.arena(&["test", "judge-6"]).expect(1, &["+      1 | 3"]);
    }
}

#[test]
fn a_large_body_arrives_in_chunks() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    let mut task = task("Large", "https://judge.example/1");
    let input = "1 2\n".repeat(1 << 20);
    task["tests"][0]["input"] = input.clone().into();
    let body = task.to_string();
    let chunks =
        [&body[..9], &body[9..], ""].map(|chunk| format!("{:x}\r\n{chunk}\r\n", chunk.len()));
    let request = format!(
        "POST / HTTP/1.1\r\n{JSON}\r\nTransfer-Encoding: chunked\r\n\r\n{}",
        chunks.concat()
    );
    assert_eq!(listener.send(&request), 200);
    listener.arena.wait_for("Made");
    assert!(scratch.read("testdata/judge-1/sample-1.in") == input);
}

#[test]
fn bad_requests_are_refused_and_listening_goes_on() {
    let scratch = Scratch::new();
    let mut listener = Listener::start(&scratch);
    let good = task("Sum", "https://judge.example/1").to_string();
    for (headers, body, status, why) in [
        (format!("{JSON}\r\nOrigin: https://page.example"), good.as_str(), 403, "from a web page"),
        (format!("{JSON}\r\nOrigin: null"), &good, 403, "from a web page"),
        (JSON.replace("localhost", "page.example:80"), &good, 403, "not to localhost"),
        (JSON.replace("application/json", "text/plain"), &good, 415, "not application/json"),
        (JSON.into(), &good[..20], 400, "not a problem in JSON"),
        (JSON.into(), &good.replace("https", "file"), 400, "https://"),
    ] {
        assert_eq!(listener.post(&headers, body), status, "{why}");
        listener.arena.wait_for(why);
    }
    assert_eq!(
        listener.send(&format!("POST / HTTP/1.1\r\n{JSON}\r\nContent-Length: 99999999\r\n\r\n")),
        413
    );
    assert!(scratch.list("crates/problems").is_empty());

    let port = listener.port.to_string();
    scratch
        .arena(&["listen", "--port", &port])
        .expect(2, &[&format!("port {port}: it is in use"), "--port N"]);
    assert_eq!(listener.post(&format!("{JSON}\r\nOrigin: moz-extension://id"), &good), 200);
    listener.arena.wait_for("Made judge-1");
}

#[test]
fn a_letter_and_a_contest_name_problems() {
    let scratch = Scratch::new();
    scratch.problem("hide", "", SUM);
    scratch.arena(&["test", "a"]).expect(2, &["no contest has been imported"]);
    let mut listener = Listener::start(&scratch);
    let mut import = |group: &str, problems: &[(&str, &str)]| {
        for (title, url) in problems {
            let mut task = task(title, &format!("https://{url}"));
            task["group"] = group.into();
            task["batch"] = json!({ "id": group, "size": problems.len() });
            listener.import(&task, &["Made"]);
        }
    };
    let selected = |query| {
        let listed = scratch.arena(&["list", query, "--json"]).expect(0, &[]).stdout;
        listed
            .lines()
            .map(|line| line.split('"').nth(3).unwrap().to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    import(
        "Codeforces - Round",
        &[
            ("A. One", "codeforces.com/contest/2999/problem/A"),
            ("C1. Easy", "codeforces.com/contest/2999/problem/C1"),
            ("C2. Hard", "codeforces.com/contest/2999/problem/C2"),
        ],
    );
    assert_eq!(["a", "C2", "h"].map(selected), ["cf-2999-a", "cf-2999-c2", "hide"]);
    scratch.arena(&["test", "2999"]).expect(0, &["3 of 3 cases"]);
    scratch
        .arena(&["test", "b"])
        .expect(2, &["cf-2999, the contest imported last, has no problem `b`"]);
    scratch
        .arena(&["submit", "2999"])
        .expect(2, &["a contest; name one of its problems: cf-2999-a"]);

    let tasks = "atcoder.jp/contests/arc070/tasks/arc070";
    import("AtCoder", &[("C - Home", &format!("{tasks}_a")), ("D - Need", &format!("{tasks}_b"))]);
    assert_eq!(["c", "d", "arc070"].map(selected), ["arc070-a", "arc070-b", "arc070-a arc070-b"]);

    let round = "site.example/round/0000000000007766";
    import(
        "Site - Final 7",
        &[
            ("Zoo", &format!("{round}/000000000004dbbd")),
            ("Big Buttons", &format!("{round}/000000000004dbbe")),
        ],
    );
    assert_eq!(["b", "final7"].map(selected), ["site-big-buttons", "site-big-buttons site-zoo"]);
    assert_eq!(selected("cf-2999"), "cf-2999-a cf-2999-c1 cf-2999-c2");
}
