//! Fast, checked standard input and output for contest programs.
//!
//! ```
//! fn solve(io: &mut fastio::Io) {
//!     let count: usize = io.read();
//!     let numbers: Vec<i64> = io.read_vec(count);
//!     io.write_row(numbers.iter().rev());
//!     writeln!(io, "sum {}", numbers.iter().sum::<i64>());
//! }
//!
//! // A program says `fn main() { fastio::run(solve) }`; a test says:
//! assert_eq!(fastio::run_in_memory(b"3\n1 -2 4\n", solve).unwrap(), b"4 -2 1\nsum 3\n");
//! ```

use std::convert::TryInto;
use std::fmt::{self, Debug, Display};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::RangeBounds;
use std::{panic, process, str};

const BUFFER: usize = 1 << 16;
const E8: u64 = 100_000_000;
static POWERS: [u64; 8] = [1, 10, 100, 1000, 10_000, 100_000, E8 / 100, E8 / 10];
/// Times a byte, this repeats the byte across a word.
const BYTES: u64 = 0x0101_0101_0101_0101;
const ZEROS: u64 = BYTES * 0x30;

/// Runs `solve` on standard input and output.
///
/// Bad input ends the program with status 1 and one line on stderr, and drops buffered output.
pub fn run(solve: impl FnOnce(&mut Io)) {
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout());
    let mut io = Io::new(&mut stdin, &mut stdout, |error| match error {
        Error::Write(cause) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        _ => {
            eprintln!("error: {error}");
            process::exit(1)
        }
    });
    solve(&mut io);
    io.flush();
    if !io.skip_buffered_blanks() {
        eprintln!("warning: line {}: the rest of the input was not read", io.line_number());
    }
}

/// Runs `solve` on `input` and returns what it wrote.
///
/// # Errors
/// The bad input that would have ended [`run`].
pub fn run_in_memory(input: &[u8], solve: impl FnOnce(&mut Io)) -> Result<Vec<u8>, Error> {
    let mut output = Vec::new();
    run_with(input, &mut output, solve).map(|()| output)
}

/// Runs `solve` between any two streams, such as the files that some problems name.
///
/// # Errors
/// Bad input, or a stream that failed.
pub fn run_with(
    mut source: impl Read,
    mut sink: impl Write,
    solve: impl FnOnce(&mut Io),
) -> Result<(), Error> {
    // Unlike `panic!`, `resume_unwind` prints nothing.
    let mut io = Io::new(&mut source, &mut sink, |error| panic::resume_unwind(Box::new(error)));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        solve(&mut io);
        io.flush();
    }));
    outcome.map_err(|cause| *cause.downcast().unwrap_or_else(|other| panic::resume_unwind(other)))
}

/// Why a run ended early.
#[derive(Debug)]
pub enum Error {
    /// The input is not what the solution asked for.
    Input {
        /// Counted from 1.
        line: u64,
        /// What the solution asked for.
        expected: String,
        /// What was there.
        found: String,
    },
    /// The source failed.
    Read(io::Error),
    /// The sink failed.
    Write(io::Error),
}

impl Display for Error {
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
    source: &'a mut dyn Read,
    sink: &'a mut dyn Write,
    stop: fn(Error) -> !,
    input: Vec<u8>,
    output: Vec<u8>,
    /// The latest token is `input[start..next]`.
    start: usize,
    next: usize,
    /// The number of the line that `input` begins in.
    first_line: u64,
    /// How many bytes the latest read gave: `None` before the first, 0 at the end.
    last_read: Option<usize>,
}

impl<'a> Io<'a> {
    fn new(source: &'a mut dyn Read, sink: &'a mut dyn Write, stop: fn(Error) -> !) -> Self {
        let (input, output) = (Vec::with_capacity(BUFFER), Vec::with_capacity(BUFFER));
        Self {
            source,
            sink,
            stop,
            input,
            output,
            start: 0,
            next: 0,
            first_line: 1,
            last_read: None,
        }
    }

    /// Reads an integer, a finite `f64`, the next non-blank `char`, a word as a `String` or a
    /// `Vec<u8>`, or a tuple of them.
    #[inline]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self).unwrap_or_else(|| self.reject_token(T::expected()))
    }

    /// Reads `count` values.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        // The count is input too: a wild one must end in an error, not in a failed allocation.
        let mut values = Vec::with_capacity(count.min(1 << 20));
        (0..count).for_each(|_| values.push(self.read()));
        values
    }

    /// Reads a value that must lie in `range`. An error calls it `what`, such as "a site".
    #[inline(always)]
    pub fn read_in<T: Readable + PartialOrd>(
        &mut self,
        range: impl RangeBounds<T> + Debug,
        what: &str,
    ) -> T {
        match T::read(self) {
            Some(value) if range.contains(&value) => value,
            _ => self.reject_token(format_args!("{what} in {range:?}")),
        }
    }

    /// Reads the bytes up to the next blank.
    pub fn token(&mut self) -> &[u8] {
        if self.scan(u8::is_ascii_whitespace).is_empty() {
            self.reject_token("a token");
        }
        &self.input[self.start..self.next]
    }

    /// Reads the rest of this line or, if that is blank, the next line that is not; trimmed.
    pub fn line(&mut self) -> &[u8] {
        let line = self.scan(|byte| matches!(byte, b'\n' | b'\r'));
        match line.iter().rposition(|byte| !byte.is_ascii_whitespace()) {
            Some(last) => &self.input[self.start..=self.start + last],
            None => self.reject_token("a line"),
        }
    }

    /// Reads the next whole line as it is, even an empty one, or `None` at the end of the input.
    /// The rest of a line that has been begun is skipped.
    pub fn raw_line(&mut self) -> Option<&[u8]> {
        if self.next > self.start && self.input[self.next - 1] != b'\n' {
            self.pass_newline();
        }
        self.pass_newline();
        let line = Some(&self.input[self.start..self.next]).filter(|line| !line.is_empty())?;
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    fn pass_newline(&mut self) {
        self.start = self.next;
        loop {
            let end = self.input[self.next..].iter().position(|&byte| byte == b'\n');
            self.next = end.map_or(self.input.len(), |end| self.next + end + 1);
            if end.is_some() || !self.refill() {
                return;
            }
        }
    }

    /// Whether only blanks are left. It skips them, and waits for input if it must.
    pub fn at_end(&mut self) -> bool {
        while self.skip_buffered_blanks() {
            if !self.refill() {
                return true;
            }
        }
        false
    }

    /// Ends the run with the solution's own objection to what it has just read.
    #[cold]
    pub fn reject(&self, expected: impl Display, found: impl Display) -> ! {
        let token = String::from_utf8_lossy(&self.input[self.start..self.next]);
        let hint = if token.contains('\0') {
            " with a NUL byte (UTF-16? save it as UTF-8)"
        } else if token.contains(['\u{a0}', '\u{2007}', '\u{202f}']) {
            " with a non-breaking space (retype it as a plain one)"
        } else {
            ""
        };
        let (expected, found) = (expected.to_string(), format!("{found}{hint}"));
        (self.stop)(Error::Input { line: self.line_number(), expected, found })
    }

    #[cold]
    fn reject_token(&self, expected: impl Display) -> ! {
        let token = String::from_utf8_lossy(&self.input[self.start..self.next]);
        match token.trim_end_matches(|c: char| c.is_ascii_whitespace()) {
            "" => self.reject(expected, "the end of the input"),
            token if token.len() <= 48 => self.reject(expected, format!("{token:?}")),
            token => self.reject(expected, format!("{:?}...", format!("{token:.40}"))),
        }
    }

    fn line_number(&self) -> u64 {
        // Sums of one byte's width vectorise well.
        let newlines = |part: &[u8]| part.iter().fold(0, |n, &byte| n + u8::from(byte == b'\n'));
        self.first_line
            + self.input[..self.start].chunks(192).map(newlines).map(u64::from).sum::<u64>()
    }

    /// Returns whether that used the buffer up.
    #[inline]
    fn skip_buffered_blanks(&mut self) -> bool {
        while self.input.get(self.next).is_some_and(u8::is_ascii_whitespace) {
            self.next += 1;
        }
        self.start = self.next;
        self.next == self.input.len()
    }

    /// Skips blanks and takes bytes until one `is_end`, which only a blank may be.
    fn scan(&mut self, is_end: impl Fn(&u8) -> bool) -> &[u8] {
        self.at_end();
        loop {
            let blocks = self.input[self.next..].chunks_exact(32);
            let solid =
                blocks.take_while(|block| block.iter().fold(true, |all, &b| all & (b > b' ')));
            self.next += 32 * solid.count();
            let rest = &self.input[self.next..];
            let end = rest.iter().position(&is_end);
            self.next += end.unwrap_or(rest.len());
            if end.is_some() || !self.refill() {
                return &self.input[self.start..self.next];
            }
        }
    }

    /// Drops the bytes before the current token and waits for more. False at the end of input.
    fn refill(&mut self) -> bool {
        const BOM: &[u8] = "\u{feff}".as_bytes();
        self.first_line = self.line_number();
        self.input.drain(..self.start);
        (self.start, self.next) = (0, self.next - self.start);
        if self.last_read.is_some() {
            return self.receive();
        }
        while BOM.starts_with(&self.input) && self.receive() {}
        match self.input[..] {
            [0xEF, 0xBB, 0xBF, ..] => (self.start, self.next) = (3, 3),
            [0xFE | 0xFF | 0, ..] | [_, 0, ..] => self.reject("UTF-8 text", "UTF-16"),
            _ => {}
        }
        true
    }

    fn receive(&mut self) -> bool {
        // Asking for twice what came last time keeps a small input to a few pages of memory.
        let room = match self.last_read {
            Some(0) => return false,
            last => (2 * last.unwrap_or(0)).clamp(BUFFER / 8, BUFFER),
        };
        self.flush();
        let kept = self.input.len();
        self.input.resize(kept + room, 0);
        let count = loop {
            match self.source.read(&mut self.input[kept..]) {
                Ok(count) => break count,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => (self.stop)(Error::Read(cause)),
            }
        };
        self.input.truncate(kept + count);
        self.last_read = Some(count);
        count > 0
    }

    #[inline(never)]
    fn parse<T: str::FromStr>(&mut self) -> Option<T> {
        str::from_utf8(self.scan(u8::is_ascii_whitespace)).ok()?.parse().ok()
    }

    /// Reads a plain integer that lies well inside the buffer, eight digits at a time.
    /// Anything else is left to `parse`.
    #[inline(always)]
    fn quick_integer(&mut self, signed: bool) -> Option<i128> {
        self.skip_buffered_blanks();
        let window = self.input.get(self.next..)?.get(..25)?;
        let sign = usize::from(signed && window[0] == b'-');
        let mut value = 0_u64;
        for at in [0, 8, 16] {
            let word = u64::from_le_bytes(window[sign + at..][..8].try_into().ok()?);
            let digits = word ^ ZEROS;
            // Adding 0x76 carries a byte above 9 into its top bit.
            let others = (digits.wrapping_add(BYTES * 0x76) | digits) & (BYTES * 0x80);
            if others == 0 {
                value = value.wrapping_mul(E8).wrapping_add(join_digits(digits));
                continue;
            }
            let count = others.trailing_zeros() as usize / 8;
            if at + count == 0 || !window[sign + at + count].is_ascii_whitespace() {
                break;
            }
            value = value.checked_mul(POWERS[count])?;
            let value =
                i128::from(value.checked_add(join_digits(digits << 8 << (56 - 8 * count)))?);
            self.next += sign + at + count + 1;
            return Some(if sign == 1 { -value } else { value });
        }
        None
    }

    /// Writes an integer, a `char`, a string or bytes.
    #[inline]
    pub fn write(&mut self, value: impl Writable) {
        value.write(self);
    }

    /// Writes one line: the values, with spaces between.
    pub fn write_row(&mut self, values: impl IntoIterator<Item = impl Writable>) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.put(b" ");
            }
            value.write(self);
        }
        self.put(b"\n");
    }

    /// What `write!` and `writeln!` call. It returns nothing, so there is nothing to unwrap.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        struct Adapter<'a, 'b>(&'a mut Io<'b>);
        impl fmt::Write for Adapter<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.put(text.as_bytes());
                Ok(())
            }
        }
        if let Err(cause) = fmt::write(&mut Adapter(self), text) {
            (self.stop)(Error::Write(io::Error::new(ErrorKind::Other, cause)));
        }
    }

    /// Sends buffered output now. Reading does so by itself before it waits.
    pub fn flush(&mut self) {
        if let Err(cause) = self.sink.write_all(&self.output).and_then(|()| self.sink.flush()) {
            (self.stop)(Error::Write(cause));
        }
        self.output.clear();
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        if bytes.len() <= self.output.capacity() - self.output.len() {
            self.output.extend_from_slice(bytes);
        } else {
            self.put_after_flush(bytes);
        }
    }

    #[cold]
    fn put_after_flush(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(BUFFER) {
            self.flush();
            self.output.extend_from_slice(part);
        }
    }

    #[inline(always)]
    fn put_integer(&mut self, value: u64) {
        if value < E8 {
            return self.put_eight(value, true);
        }
        if value >= E8 * E8 {
            self.put_eight(value / E8 / E8, true);
            self.put_eight(value / E8 % E8, false);
        } else {
            self.put_eight(value / E8, true);
        }
        self.put_eight(value % E8, false);
    }

    /// Writes eight digits. If they `lead` a number, its zeros in front are left out.
    #[inline(always)]
    fn put_eight(&mut self, value: u64, lead: bool) {
        let four = |n: u32| u64::from(DIGITS[n as usize]);
        let digits = four(value as u32 / 10_000) | four(value as u32 % 10_000) << 32;
        let zeros = if lead { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
        self.put(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
        self.output.truncate(self.output.len() - zeros);
    }
}

/// The four digits of each number below 10,000, a byte each, first digit lowest.
static DIGITS: [u32; 10_000] = {
    let (mut table, mut n) = ([0; 10_000], 1);
    while n < 10_000 {
        table[n] = table[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    table
};

/// The number with these eight digits, a byte each, first digit lowest: pairs, fours, all.
#[inline]
fn join_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// What [`Io::read`] can read. Implement it to read a type of your own.
pub trait Readable: Sized {
    /// Reads a value, or returns `None` if the latest token is not one.
    fn read(io: &mut Io) -> Option<Self>;

    /// What an error says was expected.
    #[must_use]
    fn expected() -> String {
        format!("a value of type {}", std::any::type_name::<Self>())
    }
}

/// What [`Io::write`] can write.
pub trait Writable {
    /// Writes the value, with nothing around it.
    fn write(&self, io: &mut Io);
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Readable for $int {
            #[inline(always)]
            fn read(io: &mut Io) -> Option<Self> {
                match io.quick_integer(Self::MIN != 0) {
                    Some(value) => value.try_into().ok(),
                    None => io.parse(),
                }
            }
            fn expected() -> String {
                format!("an integer that fits {}", stringify!($int))
            }
        }
        impl Writable for $int {
            #[inline]
            fn write(&self, io: &mut Io) {
                if *self < Self::default() {
                    io.put(b"-");
                }
                match self.abs_diff(0).try_into().ok() {
                    Some(size) => io.put_integer(size),
                    None => write!(io, "{}", self.abs_diff(0)),
                }
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Readable for f64 {
    fn read(io: &mut Io) -> Option<Self> {
        io.parse().filter(|value: &Self| value.is_finite())
    }
}

impl Readable for String {
    fn read(io: &mut Io) -> Option<Self> {
        io.parse().filter(|word: &Self| !word.is_empty())
    }
    fn expected() -> String {
        "a word of UTF-8".into()
    }
}

/// A word, such as a row of a grid.
impl Readable for Vec<u8> {
    fn read(io: &mut Io) -> Option<Self> {
        Some(io.token().to_vec())
    }
}

impl Readable for char {
    fn read(io: &mut Io) -> Option<Self> {
        io.at_end();
        let width = io.input.get(io.start)?.leading_ones().max(1) as usize;
        while io.input.len() < io.start + width && io.refill() {}
        io.next = io.input.len().min(io.start + width);
        str::from_utf8(&io.input[io.start..io.next]).ok()?.parse().ok()
    }
}

macro_rules! tuples {
    ($(($($field:ident)*))*) => {$(
        impl<$($field: Readable),*> Readable for ($($field,)*) {
            #[inline]
            fn read(io: &mut Io) -> Option<Self> {
                Some(($(io.read::<$field>(),)*))
            }
        }
    )*};
}
tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

macro_rules! bytes {
    ($($type:ty $(where $length:ident)?),*) => {$(
        impl$(<const $length: usize>)? Writable for $type {
            #[inline]
            fn write(&self, io: &mut Io) {
                io.put(self.as_ref());
            }
        }
    )*};
}
bytes!(str, String, [u8], Vec<u8>, [u8; N] where N);

impl Writable for char {
    #[inline]
    fn write(&self, io: &mut Io) {
        io.put(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline]
    fn write(&self, io: &mut Io) {
        T::write(self, io);
    }
}
