//! A stand-in for the browser extension.

use crate::scratch::{Background, Scratch};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

pub const JSON: &str = "Host: localhost\r\nContent-Type: application/json";

pub struct Listener {
    pub arena: Background,
    pub port: u16,
}

impl Listener {
    pub fn start(scratch: &Scratch) -> Self {
        let mut arena = Background::start(scratch.command(&["listen", "--port", "0"]));
        let port = arena.wait_for("Listening").split([' ', '.']).nth(3).unwrap().parse().unwrap();
        Self { arena, port }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Sends a request in pieces, and returns the response's status.
    pub fn send(&self, request: &str) -> u16 {
        let (mut stream, mut response) = (self.connect(), String::new());
        request.as_bytes().chunks(1000).for_each(|piece| stream.write_all(piece).unwrap());
        stream.read_to_string(&mut response).unwrap();
        response[9..12].parse().unwrap()
    }

    pub fn post(&self, headers: &str, body: &str) -> u16 {
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    #[track_caller]
    pub fn import(&mut self, task: &Value, phrases: &[&str]) {
        assert_eq!(self.post(JSON, &task.to_string()), 200);
        for phrase in phrases {
            self.arena.wait_for(phrase);
        }
    }
}

pub fn task(title: &str, url: &str) -> Value {
    json!({
        "name": title, "url": url, "timeLimit": 1500, "memoryLimit": 128,
        "tests": [{ "input": "1 2\n", "output": "3\n" }],
    })
}
