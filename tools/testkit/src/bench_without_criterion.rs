//! Stands in for the benchmark when `testkit` was built without its `bench` feature.

use crate::panics::or_panic;
use crate::spec::Spec;
use std::env;
use std::process::{self, Command};

/// The whole of a benchmark's `main`. Criterion's own arguments apply.
///
/// Cargo cannot turn a feature on for one kind of target, and tests should not wait for criterion
/// to build. So a plain `cargo bench` gets here, and has Cargo run it again with the feature.
pub fn bench<Case>(_spec: fn() -> Spec<Case>) {
    let mut arguments: Vec<_> = env::args_os().skip(1).collect();
    // `cargo bench` adds `--bench` to the arguments, and `cargo test --benches` does not.
    let subcommand = if arguments.iter().any(|word| word == "--bench") { "bench" } else { "test" };
    arguments.retain(|word| word != "--bench");

    // Cargo names the program `TARGET-HASH`.
    let program = or_panic(env::current_exe());
    let program = program.file_name().unwrap_or_default().to_string_lossy();
    let target = program.rsplit_once('-').map_or("worst_cases", |(target, _)| target);

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args([subcommand, "--features", "testkit/bench", "--bench", target, "--"]);
    process::exit(or_panic(cargo.args(arguments).status()).code().unwrap_or(1));
}
