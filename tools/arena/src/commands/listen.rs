//! `listen`: receives problems from the Competitive Companion browser extension.

use crate::Status;
use crate::companion::Task;
use crate::http::{self, Refusal};
use crate::import::{Imported, Importer};
use crate::view::{self, GOOD, STRONG, invocation};
use crate::workspace::Workspace;
use anstream::{eprintln, println};
use anyhow::{Result, bail};
use signal_hook::{consts::SIGINT, flag};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

/// The extension posts to all of these.
const PORTS: [u16; 7] = [10043, 1327, 4244, 6174, 10042, 10045, 27121];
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
    let listeners = bind(arguments.port).or_else(|error| {
        let others: Vec<_> = PORTS.iter().filter(|&&port| port != arguments.port).map(u16::to_string).collect();
        let why = if error.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { error.to_string() };
        bail!(
            "cannot listen on port {}: {why}\nPick another with `{}`; the extension also posts to {}.",
            arguments.port,
            invocation("listen --port N"),
            others.join(", "),
        )
    })?;
    let (port, is_stopping) = (listeners[0].local_addr()?.port(), catch_ctrl_c()?);
    eprintln!(
        "Listening on port {port}. Press the extension's plus on a problem or a contest; Ctrl-C stops."
    );

    // The extension waits half a second at most, so answering and writing are kept apart.
    let (sender, arrivals) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || accept(&listener, &sender));
    }
    // The extension never sends again, so what has been answered is written even after Ctrl-C.
    loop {
        let Ok(task) = arrivals.recv_timeout(POLL) else {
            if is_stopping() {
                return Ok(Status::AllWell);
            }
            continue;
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

/// `localhost` is either address. A machine may lack IPv6.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let v4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, v4.local_addr()?.port())) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        v6 => Ok([v4].into_iter().chain(v6).collect()),
    }
}

fn accept(listener: &TcpListener, tasks: &Sender<Task>) {
    loop {
        let tasks = tasks.clone();
        let started = listener
            .accept()
            .and_then(|(stream, _)| thread::Builder::new().spawn(move || serve(&stream, &tasks)));
        if started.is_err() {
            // Out of files or threads, until stalled clients time out.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

fn serve(stream: &TcpStream, tasks: &Sender<Task>) {
    let parse = |body: Vec<u8>| {
        Task::parse(&body).map_err(|error| Refusal::bad_request(format!("{error:#}")))
    };
    match http::receive(stream).and_then(parse) {
        Ok(task) => {
            tasks.send(task).ok();
            http::respond(stream, None);
        }
        Err(refusal) => {
            view::warn(format!("refused a request: {:.300}", refusal.reason));
            http::respond(stream, Some(&refusal));
        }
    }
}

fn announce(task: &Task, imported: &Imported) {
    let Imported { problem, is_new, new_samples, warnings } = imported;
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
}
