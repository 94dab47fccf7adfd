//! Fast, checked standard input and output for contest programs.
//!
//! ```
//! fn solve(io: &mut fastio::Io) {
//!     let count: usize = io.read();
//!     let numbers: Vec<i64> = io.read_vec(count);
//!     io.write_row(numbers.iter().rev());
//! }
//! // A program says `fn main() { fastio::run(solve) }`; a test says:
//! assert_eq!(fastio::run_in_memory(b"3\n1 -2 4\n", solve).unwrap(), b"4 -2 1\n");
//! ```

mod digits;
mod input;
mod output;
mod types;

pub use self::types::{Readable, Usize1, Writable};

use std::convert::TryInto;
use std::io::{self, ErrorKind, Read, Write};
use std::{fmt, panic, process};

/// This many bytes are read or written at a time.
const BLOCK: usize = 1 << 16;

/// Runs `solve` on standard input and output. Bad input ends it with status 1 and one line.
pub fn run(solve: impl FnOnce(&mut Io)) {
    let mut stdin = io::stdin();
    let mut stdout = io::stdout();
    let mut io = Io::new(&mut stdin, &mut stdout, |error| match error {
        // Whoever reads our output has seen enough, as `head` does.
        Error::Write(cause) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        _ => {
            eprintln!("error: {error}");
            process::exit(1)
        }
    });
    solve(&mut io);
    io.flush();
    if io.skip_buffered_blanks() {
        eprintln!("warning: line {}: the rest of the input was not read", io.line_number());
    }
}

/// Runs `solve` on `input`. Returns what it wrote, or the bad input that would have ended [`run`].
pub fn run_in_memory(input: &[u8], solve: impl FnOnce(&mut Io)) -> Result<Vec<u8>, Error> {
    let mut output = Vec::new();
    run_with(input, &mut output, solve).map(|()| output)
}

/// Runs `solve` between any two streams, such as the files that some problems name.
pub fn run_with(
    mut source: impl Read,
    mut sink: impl Write,
    solve: impl FnOnce(&mut Io),
) -> Result<(), Error> {
    // An error unwinds out of `solve`, and is caught below. Unlike `panic!`, this prints nothing.
    let mut io = Io::new(&mut source, &mut sink, |error| panic::resume_unwind(Box::new(error)));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        solve(&mut io);
        io.flush();
    }));
    // Anything but our own error is a real panic, and goes on.
    outcome.map_err(|cause| *cause.downcast().unwrap_or_else(|other| panic::resume_unwind(other)))
}

/// Why a run ended early: the input is not what was asked for, or a stream failed.
#[derive(Debug)]
pub enum Error {
    Input { line: u64, expected: String, found: String },
    Read(io::Error),
    Write(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input { line, expected, found } => {
                write!(f, "line {line}: expected {expected}, found {found}")
            }
            Self::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Self::Write(cause) => write!(f, "cannot write the output: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

/// Input and output in one object, so that output is flushed before any wait for input.
pub struct Io<'a> {
    /// It is dropped at its end, and so is not asked again: a terminal would wait for more.
    source: Option<&'a mut dyn Read>,
    /// What has come from the source. The latest token is `input[start..next]`.
    input: Vec<u8>,
    start: usize,
    next: usize,
    /// The number of the line in which `input` begins.
    first_line: u64,
    /// This is true until the first bytes have come.
    may_have_bom: bool,

    sink: &'a mut dyn Write,
    /// The first `written` bytes are still to be sent.
    output: Box<[u8; BLOCK + digits::ROOM]>,
    written: usize,

    /// Ends the run.
    stop: fn(Error) -> !,
}

impl<'a> Io<'a> {
    fn new(source: &'a mut dyn Read, sink: &'a mut dyn Write, stop: fn(Error) -> !) -> Self {
        Self {
            source: Some(source),
            input: Vec::new(),
            start: 0,
            next: 0,
            first_line: 1,
            may_have_bom: true,
            sink,
            output: vec![0; BLOCK + digits::ROOM].into_boxed_slice().try_into().unwrap(),
            written: 0,
            stop,
        }
    }
}
