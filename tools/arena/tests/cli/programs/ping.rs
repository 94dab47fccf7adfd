//! An interactor that says as many numbers as its case asks for, and wants each back, one higher.

use std::{env, fs, io};

fn main() {
    let count = fs::read_to_string(env::args().nth(1).unwrap()).unwrap();
    let (count, mut heard) = (count.trim().parse().unwrap(), io::stdin().lines());
    println!("{count}");
    for number in 0_u64..count {
        println!("{number}");
        if heard.next().and_then(|line| line.ok()?.parse().ok()) != Some(number + 1) {
            std::process::exit(1);
        }
    }
}
