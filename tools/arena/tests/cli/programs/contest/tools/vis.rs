use std::{env, fs};

fn main() {
    let texts: Vec<_> = env::args().skip(1).map(|path| fs::read_to_string(path).unwrap()).collect();
    match &texts[..] {
        [input, output] => println!("{}", tools::report(input, output)),
        _ => eprintln!("Usage: vis <input> <output>"),
    }
}
