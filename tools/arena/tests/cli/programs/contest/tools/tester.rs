//! Starts the solution, and reads its one line. Like a real tester, it does not wait for its end.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut command = Command::new(std::env::args().nth(1).unwrap());
    let mut solution = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    solution.stdin.take().unwrap().write_all(input.as_bytes())?;
    let mut output = String::new();
    BufReader::new(solution.stdout.take().unwrap()).read_line(&mut output)?;
    print!("{output}");
    eprintln!("{}", tools::report(&input, &output));
    Ok(())
}
