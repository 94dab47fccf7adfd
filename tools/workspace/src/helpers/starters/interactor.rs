//! Plays the judge's side. As it stands, the game is to guess a number, and a case is `LIMIT SECRET`.

use fastio::Io;
use std::time::Duration;
use std::{env, fs, process, thread};

const QUERIES: usize = 30;

fn main() {
    let case = fs::read_to_string(env::args_os().nth(1).unwrap()).unwrap();
    let case: Vec<i64> = case.split_whitespace().map(|word| word.parse().unwrap()).collect();
    // What the solution says is our input. If it is bad, or `reject` is called, the answer is wrong.
    fastio::run(|io| play(io, case[0], case[1]));
}

fn play(io: &mut Io, limit: i64, secret: i64) {
    writeln!(io, "{limit}");
    for asked in 0.. {
        match io.read::<(char, i64)>() {
            ('?', _) if asked == QUERIES => io.reject("an answer", "one query too many"),
            ('?', guess) if secret < guess => writeln!(io, "<"),
            ('?', _) => writeln!(io, ">="),
            ('!', guess) if guess == secret => break,
            (mark, guess) => io.reject(format!("! {secret}"), format!("{mark} {guess}")),
        }
    }
    // The solution may be waiting for our end, so we listen only for a moment.
    thread::spawn(|| {
        thread::sleep(Duration::from_millis(500));
        process::exit(0)
    });
    if !io.at_end() {
        io.reject("nothing after the answer", "more output");
    }
}
