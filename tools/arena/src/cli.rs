//! The list of commands. Each one's arguments are in its own module.

use crate::commands::{
    add, add_case, bench, bundle, debug, explain, generate, init, list, listen, new, profile, run,
    set, spec, stress, submit, test, update,
};
use crate::status::Status;
use crate::view;
use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  arena init contests                          make a workspace
  arena test                                   judge every problem
  arena test 1697 --watch                      judge one, again on every save
  arena new https://acmicpc.net/problem/7576   start the problem boj-7576
  arena stress wall --seconds 10               look for an input that breaks it
  arena bundle hide-and-seek                   write target/submit/hide-and-seek.rs
  arena bundle --manifest-path x/Cargo.toml    the same for any Cargo binary

PROBLEM is a crate's name, a unique prefix, the judge's number, a letter of the contest
imported last, or a whole contest; inside a problem's folder it may be left out.
Exit status: 0 all is well, 1 something judged has failed, 2 wrong usage or set-up.";

/// Judge, bundler, stress tester and importer for contest problems in Rust
#[derive(Parser)]
#[command(name = "arena", version, after_help = EXAMPLES)]
pub enum Command {
    /// Judge the cases in testdata/
    Test(test::Arguments),
    /// Run a solution on standard input
    Run(run::Arguments),
    /// Run a solution on a case under gdb or lldb
    Debug(debug::Arguments),
    /// Write one file to submit, and prove it on the cases
    Bundle(bundle::Arguments),
    /// Bundle, copy to the clipboard and open the judge's page
    Submit(submit::Arguments),
    /// Search for the slowest input, and time it against the limits
    Bench(bench::Arguments),
    /// Show the lines that take the time
    Profile(profile::Arguments),
    /// Find and shrink an input that breaks a solution
    Stress(stress::Arguments),
    /// Print a small random input, or the slowest one that bench has found
    Gen(generate::Arguments),
    /// Start a problem
    New(new::Arguments),
    /// Type or paste a case
    AddCase(add_case::Arguments),
    /// Change one of a problem's settings
    Set(set::Arguments),
    /// Add a shape, a brute force, a generator, a validator, a checker or an interactor to edit
    Add(add::Arguments),
    /// Add a typed spec, for stress and bench in memory
    Spec(spec::Arguments),
    /// Import problems from the Competitive Companion browser extension
    Listen(listen::Arguments),
    /// Draw how the search reaches the answer
    Explain(explain::Arguments),
    /// List the problems, with their contests and last verdicts
    List(list::Arguments),
    /// Make a workspace of your own
    Init(init::Arguments),
    /// Bring a workspace up to this arena, keeping whatever you have edited
    Update,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

impl Command {
    pub fn run(self) -> Result<Status, workspace::Error> {
        Ok(match self {
            Self::Test(arguments) => test::run(&arguments)?,
            Self::Run(arguments) => run::run(&arguments)?,
            Self::Bundle(arguments) => bundle::run(&arguments)?,
            Self::Submit(arguments) => submit::run(&arguments)?,
            Self::Bench(arguments) => bench::run(&arguments)?,
            Self::Profile(arguments) => profile::run(&arguments)?,
            Self::Stress(arguments) => stress::run(&arguments)?,
            Self::Gen(arguments) => generate::run(&arguments)?,
            Self::New(arguments) => new::run(&arguments)?,
            Self::AddCase(arguments) => add_case::run(arguments)?,
            Self::Set(arguments) => set::run(&arguments)?,
            Self::Add(arguments) => add::run(&arguments)?,
            Self::Spec(arguments) => spec::run(&arguments)?,
            Self::Listen(arguments) => listen::run(&arguments)?,
            Self::Explain(arguments) => explain::run(&arguments)?,
            Self::Debug(arguments) => debug::run(&arguments)?,
            Self::List(arguments) => list::run(&arguments)?,
            Self::Init(arguments) => init::run(&arguments)?,
            Self::Update => update::run()?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "arena", &mut script);
                view::print_raw(&script)?;
                Status::AllWell
            }
        })
    }
}
