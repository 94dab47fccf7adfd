//! Receives problems from the browser, on this machine's loopback addresses.

use crate::companion::Task;
use crate::http::{self, Refusal};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

/// The extension posts to all of these.
pub const PORTS: [u16; 7] = [10043, 1327, 4244, 6174, 10042, 10045, 27121];

/// A problem, or the reason why a request was refused.
type Arrival = Result<Task, String>;

/// Listens in the background. The extension waits only half a second for an answer, so each request
/// is answered at once, and its task waits in `arrivals` until the caller imports it.
pub struct Server {
    pub port: u16,
    pub arrivals: Receiver<Arrival>,
}

impl Server {
    pub fn start(port: u16) -> io::Result<Self> {
        // `localhost` may mean the IPv4 or the IPv6 address, so we listen on both. A machine that
        // has no IPv6 is not an error.
        let v4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = v4.local_addr()?.port();
        let v6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            v6 => v6.ok(),
        };
        let (sender, arrivals) = mpsc::channel();
        for listener in [v4].into_iter().chain(v6) {
            let sender = sender.clone();
            thread::spawn(move || accept(&listener, &sender));
        }
        Ok(Self { port, arrivals })
    }
}

fn accept(listener: &TcpListener, arrivals: &Sender<Arrival>) {
    loop {
        let arrivals = arrivals.clone();
        let started = listener.accept().and_then(|(stream, _)| {
            thread::Builder::new().spawn(move || serve(&stream, &arrivals))
        });
        if started.is_err() {
            // We are probably out of files or threads. Some are freed when stalled clients time out.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

fn serve(stream: &TcpStream, arrivals: &Sender<Arrival>) {
    let parse = |body: Vec<u8>| {
        Task::parse(&body).map_err(|error| Refusal::bad_request(format!("{error:#}")))
    };
    let received = http::receive(stream).and_then(parse);
    let refusal = received.as_ref().err().cloned();
    arrivals.send(received.map_err(|refusal| refusal.reason)).ok();
    http::respond(stream, refusal.as_ref());
}
