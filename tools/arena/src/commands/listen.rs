//! `listen`: receives problems from the Competitive Companion browser extension.

use crate::status::Status;
use crate::view::{self, GOOD, STRONG, invocation};
use anstream::{eprintln, println};
use anyhow::{Error, Result, anyhow};
use import::{Imported, Importer, InferredSetting, PORTS, Server, Task, Warning, file_io};
use signal_hook::{consts::SIGINT, flag};
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use workspace::{Problem, Workspace};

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
    let Server { port, arrivals } =
        Server::start(arguments.port).map_err(|error| cannot_listen(arguments.port, &error))?;
    eprintln!(
        "Listening on port {port}. Press the extension's plus on a problem or a contest; Ctrl-C stops."
    );

    // The extension never sends a task twice. So after Ctrl-C, the tasks that have arrived are still
    // imported before we stop.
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
            // Ctrl-C also stops any Cargo that the import has started, so we try once more.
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

fn cannot_listen(port: u16, error: &io::Error) -> Error {
    let others: Vec<_> = PORTS.iter().filter(|&&other| other != port).map(u16::to_string).collect();
    let why = match error.kind() {
        ErrorKind::AddrInUse => "it is in use".into(),
        _ => error.to_string(),
    };
    anyhow!(
        "cannot listen on port {port}: {why}\nPick another with `{}`; the extension also posts to {}.",
        invocation("listen --port N"),
        others.join(", "),
    )
}

fn announce(task: &Task, imported: &Imported) {
    let Imported { problem, is_new, new_samples, inferred, warnings } = imported;
    let name = &problem.name;
    for warning in warnings {
        view::warn(format!("{name}: {}", view::visible(describe(warning, problem))));
    }
    let title = view::title(&task.title);
    if *is_new {
        let samples = view::count(*new_samples, "sample");
        let solution = view::path(&problem.solution());
        println!("{GOOD}Made {name}{GOOD:#}: {title}, with {samples}, in {solution}");
    } else {
        let samples = view::count(*new_samples, "new sample");
        println!("{STRONG}Kept {name}{STRONG:#}: {title}, with {samples}");
    }
    for InferredSetting { key, value, reason } in inferred {
        println!("  Set {key} = {}: {reason}", view::title(&value.to_string()));
    }
}

fn describe(warning: &Warning, problem: &Problem) -> String {
    match warning {
        Warning::TimeLimitReplaced { sent_ms, used_ms } => {
            replaced_limit("time", *sent_ms, *used_ms, "ms")
        }
        Warning::MemoryLimitReplaced { sent_mb, used_mb } => {
            replaced_limit("memory", *sent_mb, *used_mb, "MB")
        }
        Warning::MatchedByUrlOnly { title } => {
            format!("only its URL says that this is \"{title}\"; check the new samples")
        }
        Warning::LimitsKept { time_limit_ms, memory_limit_mb } => format!(
            "its limits were kept, but the judge's are {time_limit_ms} ms and {memory_limit_mb} MB"
        ),
        Warning::InputIsDownloaded => {
            "the judge hands you an input file; `run` the solution with `< INPUT > OUTPUT`".into()
        }
        Warning::FileNotNamed => {
            "the judge uses a file, but sent no plain name; `set` its input-file or output-file"
                .into()
        }
        Warning::SolutionIgnoresFiles(files) => {
            let on_one_line = file_io::main_body(files).replace("\n   ", "");
            format!("its `main` must use the judge's files: {on_one_line}")
        }
        Warning::NoSamples => {
            let how = view::missing::how_to_add_case(&problem.alias, &problem.testdata);
            format!("it has no samples; {how}")
        }
    }
}

fn replaced_limit(resource: &str, sent: Option<f64>, used: u64, unit: &str) -> String {
    let sent = match sent {
        Some(sent) => format!("{sent} {unit}, which cannot be"),
        None => "missing".into(),
    };
    format!("the {resource} limit is {sent}; using {used} {unit}")
}
