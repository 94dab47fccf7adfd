//! Makes `cargo arena` run the installed `arena`.

use std::process::{self, Command};

fn main() {
    match Command::new("arena").args(std::env::args_os().skip(1)).status() {
        Ok(status) => process::exit(status.code().unwrap_or(2)),
        Err(cause) => {
            eprintln!("error: cannot start arena: {cause}");
            process::exit(2);
        }
    }
}
