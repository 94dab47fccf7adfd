//! `listen`: receives problems from the Competitive Companion browser extension.

use crate::status::Status;
use crate::view::{self, GOOD, STRONG, invocation};
use anstream::{eprintln, println};
use anyhow::{Result, bail};
use project::import::scaffold::Rule;
use project::import::{Imported, Importer, PORTS, Server, Task};
use project::workspace::Workspace;
use signal_hook::{consts::SIGINT, flag};
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How soon Ctrl-C is noticed.
const POLL: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arena listen\n  arena listen --port 4244")]
pub struct Arguments {
    /// The port, on this machine's loopback addresses only
    #[arg(long, value_name = "N", default_value_t = PORTS[0])]
    port: u16,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut importer = Importer::new(&workspace)?;
    let is_stopping = catch_ctrl_c()?;
    let Server { port, arrivals } = Server::start(arguments.port).or_else(|error| {
        let others: Vec<_> = PORTS.iter().filter(|&&port| port != arguments.port).map(u16::to_string).collect();
        let why = if error.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
        bail!(
            "cannot listen on port {}: {why}\nPick another with `{}`; the extension also posts to {}.",
            arguments.port,
            invocation("listen --port N"),
            others.join(", "),
        )
    })?;
    eprintln!(
        "Listening on port {port}. Press the extension's plus on a problem or a contest; Ctrl-C stops."
    );

    // The extension never sends again, so what has been answered is written even after Ctrl-C.
    loop {
        let task = match arrivals.recv_timeout(POLL) {
            Ok(Ok(task)) => task,
            Ok(Err(reason)) => {
                view::warn(format!("refused a request: {reason:.300}"));
                continue;
            }
            Err(_) if is_stopping() => return Ok(Status::AllWell),
            Err(_) => continue,
        };
        let mut result = importer.import(&task);
        if result.is_err() && is_stopping() {
            // Ctrl-C also reaches a Cargo that is at work for us.
            result = importer.import(&task);
        }
        match result {
            Ok(result) => announce(&task, &result),
            Err(error) => {
                view::error(format!("cannot import {}: {error:#}", view::title(&task.title)));
            }
        }
    }
}

/// Returns a way to ask whether Ctrl-C has been pressed. A second press ends the program at once.
fn catch_ctrl_c() -> io::Result<impl Fn() -> bool> {
    let pressed = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, Arc::clone(&pressed))?;
    flag::register(SIGINT, Arc::clone(&pressed))?;
    Ok(move || pressed.load(Ordering::SeqCst))
}

fn announce(task: &Task, imported: &Imported) {
    let Imported { problem, is_new, new_samples, rules, warnings } = imported;
    let (name, title) = (&problem.name, view::title(&task.title));
    for warning in warnings {
        view::warn(format!("{name}: {}", view::visible(warning)));
    }
    if *is_new {
        let (samples, solution) = (view::count(*new_samples, "sample"), problem.solution());
        println!(
            "{GOOD}Made {name}{GOOD:#}: {title}, with {samples}, in {}",
            view::path(&solution)
        );
    } else {
        println!(
            "{STRONG}Kept {name}{STRONG:#}: {title}, with {}",
            view::count(*new_samples, "new sample")
        );
    }
    for Rule { key, value, reason } in rules {
        println!("  Set {key} = {}: {reason}", view::title(&value.to_string()));
    }
}
