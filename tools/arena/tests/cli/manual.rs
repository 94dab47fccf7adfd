//! The manual says what the program does.

use crate::scratch::{Scratch, repository, run};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

fn page(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap().replace('\r', "")
}

/// Each line's words, without what depends on the machine: times, memory and rustc's version.
fn steady<'a>(text: &'a str) -> String {
    let line = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let varies = |at: usize| {
            let (word, next) = (words[at], words.get(at + 1).copied());
            word.ends_with(['%', '░', '█'])
                || next == Some("ms")
                || next == Some("MB") && word.contains('.')
                || matches!(next, Some("inputs" | "random"))
                || at > 0 && words[at - 1] == "rustc"
        };
        let kept = (0..words.len()).map(|at| if varies(at) { "…" } else { words[at] });
        kept.collect::<Vec<_>>().join(" ") + "\n"
    };
    // What a search finds is up to chance, so only the first word of those lines must agree.
    let first_word_if_found = |text: &'a str| match text.split_whitespace().next() {
        Some(word @ ("Searched" | "TLE" | "Slowest:" | "growth:")) => word,
        _ => text,
    };
    text.trim().lines().map(first_word_if_found).map(line).collect()
}

/// Types each `$ command` into a shell, and expects the lines below it.
fn replay(transcript: &str, scratch: &Scratch) {
    let arena = Path::new(env!("CARGO_BIN_EXE_arena")).with_file_name("");
    let path = format!("{}:{}", arena.display(), env::var("PATH").unwrap());
    for step in format!("\n{transcript}").split("\n$ ").skip(1) {
        // `> ` goes on with a command.
        let step = step.replace("\n> ", "\0");
        let (command, expected) = step.split_once('\n').unwrap_or((&step, ""));
        let command = command.replace('\0', "\n");
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{command} 2>&1")]).current_dir(scratch.path(""));
        let ran = run(shell.env("PATH", &path).env_remove("CARGO_TARGET_DIR"));
        assert!(steady(&ran.stdout) == steady(expected), "$ {command}\n{}", ran.stdout);
    }
}

#[test]
#[ignore = "needs sh, just and python3"]
fn the_tutorial_goes_as_it_says() {
    let scratch = Scratch::empty();
    scratch.arena(&["init"]).expect(0, &[]);
    let tutorial = page("docs/tutorial.md");
    let parts: Vec<_> = tutorial.split("```").collect();
    for [prose, block] in parts.as_chunks().0 {
        let file = || prose.rsplit('`').find(|code| code.starts_with("crates/")).unwrap();
        match block.split_once('\n').unwrap() {
            ("console", transcript) => replay(transcript, &scratch),
            ("diff", change) => {
                let (old, new) = change[1..].split_once("\n+").unwrap();
                scratch.write(file(), scratch.read(file()).replace(old, new.trim_end()));
            }
            (_, source) => scratch.write(file(), source),
        }
    }
    assert_eq!(scratch.list("target/submit"), ["cses-1643.rs"]);
}

#[test]
#[ignore = "needs python3"]
fn the_readme_shows_what_stress_and_bench_print() {
    let scratch = Scratch::new();
    let tutorial = page("docs/tutorial.md");
    let block =
        |language: &str| tutorial.split("```").find_map(|it| it.strip_prefix(language)).unwrap();
    scratch.problem("a", "", block("rust\n"));
    scratch.write("crates/problems/a/brute.py", block("python\n"));
    scratch.write("crates/problems/a/input.shape", "n in 1..=2e5\na[n] in -1e9..=1e9");
    scratch.problem("b", "", include_str!("programs/largest_neighbour.rs"));
    let shape = "n in 2..=2e5, q in 1..=2e5\ntree n\nrepeat q: v in 1..=n";
    scratch.write("crates/problems/b/input.shape", shape);

    let readme = page("README.md");
    let transcripts: Vec<_> =
        readme.split("```").filter_map(|it| it.strip_prefix("console\n$ arena ")).collect();
    assert_eq!(transcripts.len(), 2);
    for transcript in transcripts {
        let (command, shown) = transcript.split_once('\n').unwrap();
        // Each search stops at its first failure, so the speed of the machine does not matter.
        let arguments: Vec<_> =
            command.split(' ').chain(["--seconds", "600", "--seed", "1"]).collect();
        let printed =
            run(scratch.command(&arguments).env("ARENA_INVOKED_AS", "arena")).expect(1, &[]).stdout;
        // An ellipsis stands for lines that are left out.
        for part in shown.split("…\n") {
            assert!(steady(&printed).contains(&steady(part)), "no\n{part}in\n{printed}");
        }
    }
}

fn flags(text: &str) -> BTreeSet<&str> {
    let words = text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
    words.filter(|word| word.starts_with("--") && word.len() > 2).collect()
}

fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap()
}

#[test]
fn the_justfile_and_the_manual_list_the_commands_and_flags_that_there_are() {
    let (scratch, justfile, manual) =
        (Scratch::empty(), page("justfile"), page("docs/commands.md"));
    let help = scratch.arena(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let mut commands: BTreeSet<_> =
        listed.take_while(|line| !line.is_empty()).map(first_word).collect();
    assert!(commands.remove("help"));

    // Each of these is a command's name, and the text that names its flags.
    let recipes = justfile
        .split("\n\n")
        .filter_map(|recipe| Some((recipe.split_once(" *args:")?.0.lines().last()?, recipe)));
    let rows = manual.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0));
    let rows = rows.map(|usage| (first_word(usage), usage));
    for copy in [recipes.collect::<Vec<_>>(), rows.collect()] {
        assert_eq!(commands, copy.iter().map(|(name, _)| *name).collect());
        for (name, text) in copy {
            let help = scratch.arena(&[name, "--help"]).stdout;
            assert!(flags(text).is_subset(&flags(&help)), "{text}\n{help}");
            let options = help.lines().filter(|line| line.starts_with("      --"));
            let missing = &options.map(first_word).collect() - &flags(&manual);
            assert!(missing.is_empty(), "the manual lacks {missing:?} of {name}");
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in docs.filter(|path| path.is_file()).chain([repository().join("README.md")]) {
        let text = fs::read_to_string(&path).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let leads = fs::read_to_string(target).is_ok_and(|text| {
                let mut headings = text.lines().filter_map(|line| line.strip_prefix("## "));
                anchor.is_empty()
                    || headings
                        .any(|it| it.to_lowercase().replace(' ', "-").replace('?', "") == anchor)
            });
            assert!(leads, "{link} in {}", path.display());
        }
    }
}
