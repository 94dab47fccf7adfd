//! Just enough HTTP to receive a JSON POST from a browser extension on this machine.
//!
//! `tiny_http` would be shorter, but it has no time-outs, may queue a connection behind a stalled
//! one, and allocates whatever `Content-Length` a refused request claims.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MAX_BODY_BYTES: u64 = 32 << 20;
const MAX_HEAD_BYTES: u64 = 32 << 10;
/// How long a client may be silent.
const PATIENCE: Duration = Duration::from_secs(10);
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Why a request was not taken.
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
    stream.set_read_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(stream);
    let mut head = Vec::new();
    while !(head.ends_with(b"\r\n\r\n") || head.ends_with(b"\n\n")) {
        let room = MAX_HEAD_BYTES - head.len() as u64;
        head.extend(line(&mut reader, room)?);
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request
        .parse(&head)
        .map_err(|error| Refusal::bad_request(format!("this is not HTTP: {error}")))?;
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
    };
    admit(request.method, header)?;

    let length = header("content-length").map(|text| text.parse::<u64>()).transpose();
    let length = length.map_err(|_| Refusal::bad_request("Content-Length is not a number"))?;
    if length > Some(MAX_BODY_BYTES) {
        return Err(Refusal::too_large());
    }
    if header("expect").is_some() {
        reader.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = Vec::new();
    if header("transfer-encoding").is_none() {
        append(&mut reader, length.unwrap_or(0), &mut body)?;
        return Ok(body);
    }
    loop {
        let Ok(httparse::Status::Complete((_, size))) =
            httparse::parse_chunk_size(&line(&mut reader, 1024)?)
        else {
            return Err(Refusal::bad_request("a chunk has no valid size"));
        };
        if size == 0 {
            return Ok(body);
        }
        append(&mut reader, size, &mut body)?;
        line(&mut reader, 2)?;
    }
}

/// Any web page can make a browser post to this machine, but it cannot forge these headers.
fn admit(method: Option<&str>, header: impl Fn(&str) -> Option<String>) -> Result<(), Refusal> {
    let refuse = |status, reason: String| Err(Refusal { status, reason });
    if let Some(origin) =
        header("origin").filter(|origin| !EXTENSIONS.iter().any(|e| origin.starts_with(e)))
    {
        return refuse(
            "403 Forbidden",
            format!("it comes from a web page ({origin}), not an extension"),
        );
    }
    let is_local = |host: &String| {
        let name =
            host.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix(':').unwrap_or(host);
        matches!(name, "localhost" | "127.0.0.1" | "[::1]")
    };
    if let Some(host) = header("host").filter(|host| !is_local(host)) {
        return refuse("403 Forbidden", format!("it is addressed to {host}, not to localhost"));
    }
    if method != Some("POST") {
        return refuse("405 Method Not Allowed", "only a POST can bring a problem".into());
    }
    if !header("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        return refuse(
            "415 Unsupported Media Type",
            "its Content-Type is not application/json".into(),
        );
    }
    Ok(())
}

fn line(reader: &mut impl BufRead, most: u64) -> Result<Vec<u8>, Refusal> {
    let mut line = Vec::new();
    reader.take(most).read_until(b'\n', &mut line)?;
    if line.ends_with(b"\n") {
        Ok(line)
    } else {
        Err(Refusal::bad_request("a header is cut short or too long"))
    }
}

fn append(reader: &mut impl Read, length: u64, body: &mut Vec<u8>) -> Result<(), Refusal> {
    if length > MAX_BODY_BYTES - body.len() as u64 {
        return Err(Refusal::too_large());
    }
    if (reader.take(length).read_to_end(body)? as u64) < length {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    Ok(())
}

/// Answers and hangs up. A client that has gone cannot be told, so errors do not matter.
pub fn respond(mut stream: &TcpStream, refusal: Option<&Refusal>) {
    let (status, text) =
        refusal.map_or(("200 OK", String::new()), |no| (no.status, format!("{}\n", no.reason)));
    let head = "Connection: close\r\nContent-Type: text/plain; charset=utf-8";
    let response =
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    stream.write_all(response.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write)).ok();
    // Closing with input unread would reset the connection, and the answer might be lost.
    io::copy(&mut stream.take(4 * MAX_BODY_BYTES), &mut io::sink()).ok();
}
