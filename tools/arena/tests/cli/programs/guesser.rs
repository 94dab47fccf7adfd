//! Plays "guess the number" in the way that the interactor's first line asks for.

use std::io::{self, Write};

fn main() {
    let mut lines = io::stdin().lines();
    let mut hear = || lines.next().expect("the interactor is silent").unwrap();
    match hear().as_str() {
        "crash" => panic!("crashed on purpose"),
        "wrong" => println!("! 0"),
        "unflushed" => {
            let mut buffered = io::BufWriter::new(io::stdout());
            writeln!(buffered, "? 1").unwrap();
            hear();
        }
        _ => {
            let found = (1..).find(|guess| {
                println!("? {guess}");
                hear() == "="
            });
            return println!("! {}", found.unwrap());
        }
    }
    hear();
}
