//! Makes `cargo arena` run the installed `arena`.

use std::process::{self, Command};

fn main() {
    let status = Command::new("arena").args(std::env::args_os().skip(1)).status();
    let status = status.inspect_err(|cause| eprintln!("error: cannot start arena: {cause}"));
    process::exit(status.ok().and_then(|status| status.code()).unwrap_or(2));
}
