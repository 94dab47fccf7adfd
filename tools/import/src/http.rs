//! Just enough HTTP to receive a JSON POST from a browser extension on this machine.
//!
//! `tiny_http` would be shorter, but it has no time-outs, may queue a connection behind a stalled
//! one, and allocates whatever `Content-Length` a refused request claims.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MAX_BODY_BYTES: u64 = 32 << 20;
const MAX_HEAD_BYTES: u64 = 32 << 10;
/// The longest line that may give the size of a chunk.
const MAX_CHUNK_LINE_BYTES: u64 = 1024;
/// How long a client may be silent.
const READ_TIMEOUT: Duration = Duration::from_secs(10);
/// How the `Origin` header of a browser extension starts.
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Why a request was refused.
#[derive(Clone)]
pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn bad_request(reason: impl Into<String>) -> Self {
        Self { status: "400 Bad Request", reason: reason.into() }
    }

    fn too_large() -> Self {
        let reason = format!("the body is over the limit of {} MiB", MAX_BODY_BYTES >> 20);
        Self { status: "413 Content Too Large", reason }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::bad_request(format!("the request did not arrive whole: {error}"))
    }
}

/// Reads a request's body, if the request is one that an extension would send.
pub fn receive(stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    stream.set_read_timeout(Some(READ_TIMEOUT))?;
    let mut reader = BufReader::new(stream);
    let head = read_head(&mut reader)?;
    check_sender(&head)?;

    let length = match head.header("content-length").map(str::parse::<u64>) {
        None => 0,
        Some(Ok(length)) if length > MAX_BODY_BYTES => return Err(Refusal::too_large()),
        Some(Ok(length)) => length,
        Some(Err(_)) => return Err(Refusal::bad_request("Content-Length is not a number")),
    };
    if head.header("expect").is_some() {
        reader.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    if head.header("transfer-encoding").is_some() {
        return read_chunks(&mut reader);
    }
    let mut body = Vec::new();
    read_into_body(&mut reader, length, &mut body)?;
    Ok(body)
}

/// The part of a request that comes before its body.
struct Head {
    method: String,
    /// Each header's name and value, both in lower case.
    headers: Vec<(String, String)>,
}

impl Head {
    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

fn read_head(reader: &mut impl BufRead) -> Result<Head, Refusal> {
    let mut bytes = Vec::new();
    while !(bytes.ends_with(b"\r\n\r\n") || bytes.ends_with(b"\n\n")) {
        let room = MAX_HEAD_BYTES - bytes.len() as u64;
        bytes.extend(read_line(reader, room)?);
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request
        .parse(&bytes)
        .map_err(|error| Refusal::bad_request(format!("this is not HTTP: {error}")))?;
    let headers = request.headers.iter().map(|header| {
        let value = String::from_utf8_lossy(header.value);
        (header.name.to_ascii_lowercase(), value.trim().to_ascii_lowercase())
    });
    Ok(Head { method: request.method.unwrap_or_default().to_owned(), headers: headers.collect() })
}

/// Refuses a request that an extension would not send. Any web page can make a browser post to
/// this machine, but a page cannot forge the headers that are checked here.
fn check_sender(head: &Head) -> Result<(), Refusal> {
    let refuse = |status, reason: &str| Err(Refusal { status, reason: reason.to_owned() });
    if let Some(origin) = head.header("origin")
        && !EXTENSION_ORIGINS.iter().any(|start| origin.starts_with(start))
    {
        let reason = format!("it comes from a web page ({origin}), not an extension");
        return refuse("403 Forbidden", &reason);
    }
    if let Some(host) = head.header("host")
        && !is_localhost(host)
    {
        return refuse("403 Forbidden", &format!("it is addressed to {host}, not to localhost"));
    }
    if head.method != "POST" {
        return refuse("405 Method Not Allowed", "only a POST can bring a problem");
    }
    if !head.header("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        return refuse("415 Unsupported Media Type", "its Content-Type is not application/json");
    }
    Ok(())
}

/// Whether a `Host` header names this machine, with or without a port.
fn is_localhost(host: &str) -> bool {
    let without_port = host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':');
    matches!(without_port.unwrap_or(host), "localhost" | "127.0.0.1" | "[::1]")
}

/// Reads a body that is sent with `Transfer-Encoding: chunked`.
fn read_chunks(reader: &mut impl BufRead) -> Result<Vec<u8>, Refusal> {
    let mut body = Vec::new();
    loop {
        let line = read_line(reader, MAX_CHUNK_LINE_BYTES)?;
        let Ok(httparse::Status::Complete((_, size))) = httparse::parse_chunk_size(&line) else {
            return Err(Refusal::bad_request("a chunk has no valid size"));
        };
        if size == 0 {
            return Ok(body);
        }
        read_into_body(reader, size, &mut body)?;
        // Each chunk is followed by CRLF.
        read_line(reader, 2)?;
    }
}

fn read_line(reader: &mut impl BufRead, max_bytes: u64) -> Result<Vec<u8>, Refusal> {
    let mut line = Vec::new();
    reader.take(max_bytes).read_until(b'\n', &mut line)?;
    if line.ends_with(b"\n") {
        Ok(line)
    } else {
        Err(Refusal::bad_request("a header is cut short or too long"))
    }
}

/// Adds exactly `length` more bytes to `body`.
fn read_into_body(reader: &mut impl Read, length: u64, body: &mut Vec<u8>) -> Result<(), Refusal> {
    if length > MAX_BODY_BYTES - body.len() as u64 {
        return Err(Refusal::too_large());
    }
    if (reader.take(length).read_to_end(body)? as u64) < length {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    Ok(())
}

/// Answers and closes the connection. An error means that the client has gone, so it is ignored.
pub fn respond(mut stream: &TcpStream, refusal: Option<&Refusal>) {
    let status = refusal.map_or("200 OK", |refusal| refusal.status);
    let text = refusal.map(|refusal| format!("{}\n", refusal.reason)).unwrap_or_default();
    let head = "Connection: close\r\nContent-Type: text/plain; charset=utf-8";
    let response =
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    stream.write_all(response.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write)).ok();
    // Closing with input unread would reset the connection, and the answer might be lost.
    io::copy(&mut stream.take(4 * MAX_BODY_BYTES), &mut io::sink()).ok();
}
