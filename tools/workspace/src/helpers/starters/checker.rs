//! Says whether an output is right. As it stands, it wants the expected answer's words.

use fastio::Io;
use std::{env, fs, io, process};

fn main() {
    // Read what you need of each: `io.read()`, `io.read_vec(count)`.
    let _input = read(1, words).expect("the input");
    let answer = read(3, words).expect("the expected answer");
    let output = read(2, words).unwrap_or_else(|error| wrong(&error.to_string()));

    // Put the statement's conditions in place of this one.
    if output != answer {
        wrong("the output is not the expected answer");
    }
}

fn words(io: &mut Io) -> Vec<String> {
    std::iter::from_fn(|| (!io.at_end()).then(|| io.read())).collect()
}

/// Parses the file that an argument names. The output, argument 2, must hold nothing more.
fn read<T>(argument: usize, parse: impl FnOnce(&mut Io) -> T) -> Result<T, fastio::Error> {
    let (file, mut parsed) = (fs::File::open(env::args_os().nth(argument).unwrap()).unwrap(), None);
    fastio::run_with(file, io::sink(), |io| {
        parsed = Some(parse(io));
        if argument == 2 && !io.at_end() {
            io.reject("the end of the output", "more");
        }
    })
    .map(|()| parsed.unwrap())
}

fn wrong(why: &str) -> ! {
    eprintln!("{why}");
    process::exit(1)
}
