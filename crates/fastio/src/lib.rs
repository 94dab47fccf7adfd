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

use std::convert::{TryFrom, TryInto};
use std::fmt::{self, Debug, Display};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::{ops::RangeBounds, panic, process, str};

const BUFFER: usize = 1 << 16;
const BOM: &[u8] = "\u{feff}".as_bytes();
const E8: u64 = 100_000_000;
/// Times a byte, this repeats the byte across a word.
const BYTES: u64 = u64::MAX / 0xFF;

/// Runs `solve` on standard input and output. Bad input ends it with status 1 and one line.
pub fn run(solve: impl FnOnce(&mut Io)) {
    let (stdin, stdout) = (&mut io::stdin(), &mut io::stdout());
    let mut io = Io::new(stdin, stdout, |error| match error {
        Error::Write(cause) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        _ => {
            eprintln!("error: {error}");
            process::exit(1)
        }
    });
    solve(&mut io);
    io.flush();
    if !io.skip_blanks() {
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
    // Unlike `panic!`, `resume_unwind` prints nothing.
    let mut io = Io::new(&mut source, &mut sink, |error| panic::resume_unwind(Box::new(error)));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        solve(&mut io);
        io.flush();
    }));
    outcome.map_err(|cause| *cause.downcast().unwrap_or_else(|other| panic::resume_unwind(other)))
}

/// Why a run ended early: the input is not what was asked for, or a stream failed.
#[derive(Debug)]
pub enum Error {
    Input { line: u64, expected: String, found: String },
    Read(io::Error),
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
    /// A chain does not ask its first part again after its end, when a terminal would wait.
    source: BufReader<io::Chain<&'a mut dyn Read, io::Empty>>,
    sink: &'a mut dyn Write,
    stop: fn(Error) -> !,
    input: Vec<u8>,
    output: Vec<u8>,
    /// The latest token is `input[start..next]`, and `input` begins in line `first_line`.
    start: usize,
    next: usize,
    first_line: u64,
}

impl<'a> Io<'a> {
    fn new(source: &'a mut dyn Read, sink: &'a mut dyn Write, stop: fn(Error) -> !) -> Self {
        let source = BufReader::with_capacity(BUFFER, source.chain(io::empty()));
        let (input, output) = (Vec::new(), Vec::with_capacity(BUFFER));
        Self { source, sink, stop, input, output, start: 0, next: 0, first_line: 1 }
    }

    /// Reads an integer, a [`Usize1`], a finite `f64`, the next non-blank `char`, a word as a
    /// `String`, a `Vec<u8>` or a `Vec<char>`, or a tuple or an array of them.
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

    /// Reads `rows` words of `columns` bytes each.
    pub fn read_grid(&mut self, rows: usize, columns: usize) -> Vec<Vec<u8>> {
        let mut grid = Vec::new();
        while grid.len() < rows {
            match self.read::<Vec<u8>>() {
                row if row.len() == columns => grid.push(row),
                row => self.reject(format!("a row of {columns}"), format!("one of {}", row.len())),
            }
        }
        grid
    }

    /// Reads a value that must lie in `range`. An error calls it `what`, such as "a site".
    #[inline]
    pub fn read_in<T>(&mut self, range: impl RangeBounds<T> + Debug, what: &str) -> T
    where
        T: Readable + PartialOrd,
    {
        let value = T::read(self).filter(|value| range.contains(value));
        value.unwrap_or_else(|| self.reject_token(format_args!("{what} in {range:?}")))
    }

    /// Reads the bytes up to the next blank.
    pub fn token(&mut self) -> &[u8] {
        if self.at_end() {
            self.reject_token("a token");
        }
        // The rows of a grid are long, and a whole block is tested at once.
        let is_solid = |block: &&[u8]| block.iter().fold(true, |all, &byte| all & (byte > b' '));
        self.next += 32 * self.input[self.next..].chunks_exact(32).take_while(is_solid).count();
        self.scan(u8::is_ascii_whitespace)
    }

    /// Reads the rest of this line or, if that is blank, the next line that is not; trimmed.
    pub fn line(&mut self) -> &[u8] {
        self.at_end();
        let line = self.scan(|byte| matches!(byte, b'\n' | b'\r'));
        let last = line.iter().rposition(|byte| !byte.is_ascii_whitespace());
        &self.input[self.start..][..=last.unwrap_or_else(|| self.reject_token("a line"))]
    }

    /// Reads the next whole line as it is, even an empty one, or `None` at the end of the input.
    /// The rest of a line that has been begun is skipped.
    pub fn raw_line(&mut self) -> Option<&[u8]> {
        let is_begun = self.next > self.start && self.input[self.next - 1] != b'\n';
        for _ in 0..=u8::from(is_begun) {
            self.start = self.next;
            self.scan(|&byte| byte == b'\n');
            self.next = self.input.len().min(self.next + 1);
        }
        let line = Some(&self.input[self.start..self.next]).filter(|line| !line.is_empty())?;
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// Whether only blanks are left. It skips them, and waits for input if it must.
    pub fn at_end(&mut self) -> bool {
        while self.skip_blanks() && self.refill() {}
        self.next == self.input.len()
    }

    /// Ends the run with the solution's own objection to what it has just read.
    pub fn reject(&self, expected: impl Display, found: impl Display) -> ! {
        let token = String::from_utf8_lossy(&self.input[self.start..self.next]);
        let cause = token.chars().find_map(|c| match c {
            '\0' => Some(" (UTF-16? save it as UTF-8)"),
            '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(" (a non-breaking space)"),
            _ => None,
        });
        let (expected, found) = (expected.to_string(), format!("{found}{}", cause.unwrap_or("")));
        (self.stop)(Error::Input { line: self.line_number(), expected, found })
    }

    fn reject_token(&self, expected: impl Display) -> ! {
        let token = String::from_utf8_lossy(&self.input[self.start..self.next]);
        match format!("{token:.40}").trim_end_matches([' ', '\t', '\r', '\n']) {
            "" => self.reject(expected, "the end of the input"),
            token => self.reject(expected, format!("{token:?}")),
        }
    }

    fn line_number(&self) -> u64 {
        // Sums of one byte's width vectorise well.
        let count = |part: &[u8]| part.iter().fold(0, |n, &byte| n + u8::from(byte == b'\n'));
        self.input[..self.start]
            .chunks(192)
            .map(count)
            .fold(self.first_line, |n, m| n + u64::from(m))
    }

    /// Does not wait, and returns whether that used the buffer up.
    fn skip_blanks(&mut self) -> bool {
        while self.input.get(self.next).is_some_and(u8::is_ascii_whitespace) {
            self.next += 1;
        }
        self.start = self.next;
        self.next == self.input.len()
    }

    /// Makes the latest token longer, until a byte `is_end`.
    fn scan(&mut self, is_end: impl Fn(&u8) -> bool) -> &[u8] {
        loop {
            self.next += self.input[self.next..].iter().take_while(|byte| !is_end(byte)).count();
            if self.next < self.input.len() || !self.refill() {
                return &self.input[self.start..self.next];
            }
        }
    }

    /// Drops the bytes before the latest token and waits for more. False at the end of the input.
    fn refill(&mut self) -> bool {
        self.flush();
        self.first_line = self.line_number();
        self.input.drain(..self.start);
        (self.start, self.next) = (0, self.next - self.start);
        match self.source.fill_buf() {
            Ok([]) => return false,
            Ok(fresh) => self.input.extend(fresh),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => (self.stop)(Error::Read(cause)),
        }
        self.source.consume(BUFFER);
        if (self.first_line, self.next) == (1, 0) && self.input.starts_with(BOM) {
            self.input.drain(..3);
        }
        // So far there may be nothing, or only a part of a BOM.
        !BOM.starts_with(&self.input) || self.refill()
    }

    fn parse<T: str::FromStr>(&mut self) -> Option<T> {
        self.at_end();
        str::from_utf8(self.scan(u8::is_ascii_whitespace)).ok()?.parse().ok()
    }

    /// Reads a plain integer that starts at once and lies well inside the buffer.
    #[inline(always)]
    fn quick_integer(&mut self, signed: bool) -> Option<i128> {
        const POWERS: [u64; 9] = [1, 10, 100, 1000, 10_000, 100_000, E8 / 100, E8 / 10, E8];
        let window = self.input.get(self.next..)?.get(..26)?;
        let sign = usize::from(signed && window[0] == b'-');
        let (mut count, mut value) = leading_digits(&window[sign..]);
        for at in [8, 16] {
            if count == at {
                let (more, last) = leading_digits(&window[sign + at..]);
                (count, value) = (at + more, value.checked_mul(POWERS[more])?.checked_add(last)?);
            }
        }
        if count == 0 || !window[sign + count].is_ascii_whitespace() {
            return None;
        }
        (self.start, self.next) = (self.next, self.next + sign + count + 1);
        Some(if sign == 1 { -i128::from(value) } else { value.into() })
    }

    /// The second try, as after a CRLF. It is kept out of the caller's loop.
    #[inline(never)]
    fn any_integer<T: str::FromStr + TryFrom<i128>>(&mut self, signed: bool) -> Option<T> {
        self.at_end();
        self.quick_integer(signed).map_or_else(|| self.parse(), |value| value.try_into().ok())
    }

    /// Writes an integer, a float without an exponent, a `char`, a string or bytes.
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
        self.output.write_fmt(text).unwrap_or_else(|cause| (self.stop)(Error::Write(cause)));
        if self.output.len() > BUFFER {
            self.flush();
        }
    }

    /// Sends buffered output now. Reading does so by itself before it waits.
    pub fn flush(&mut self) {
        let sent = self.sink.write_all(&self.output).and_then(|()| self.sink.flush());
        sent.unwrap_or_else(|cause| (self.stop)(Error::Write(cause)));
        self.output.clear();
    }

    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        if bytes.len() > self.output.capacity() - self.output.len() {
            return self.put_in_parts(bytes);
        }
        self.output.extend_from_slice(bytes);
    }

    #[cold]
    fn put_in_parts(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(BUFFER) {
            self.flush();
            self.output.extend_from_slice(part);
        }
    }

    #[inline(always)]
    fn put_integer(&mut self, value: u64) {
        if value < E8 {
            return self.put_eight(value, true);
        } else if value >= E8 * E8 {
            self.put_eight(value / E8 / E8, true);
        }
        self.put_eight(value / E8 % E8, value < E8 * E8);
        self.put_eight(value % E8, false);
    }

    /// Writes eight digits. If they `lead` a number, its zeros in front are left out.
    #[inline(always)]
    fn put_eight(&mut self, value: u64, lead: bool) {
        let four = |n: u32| u64::from(DIGITS[n as usize]);
        let digits = four(value as u32 / 10_000) | four(value as u32 % 10_000) << 32;
        let zeros = if lead { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
        self.put(&((digits | (BYTES * 0x30)) >> (8 * zeros)).to_le_bytes());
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

/// How many of the first eight bytes are digits, and their value.
#[inline]
fn leading_digits(text: &[u8]) -> (usize, u64) {
    let word = u64::from_le_bytes(text[..8].try_into().unwrap()) ^ (BYTES * 0x30);
    // Adding 0x76 carries a byte above 9 into its top bit.
    let count = ((word.wrapping_add(BYTES * 0x76) | word) & (BYTES * 0x80)).trailing_zeros() / 8;
    let ones = word.checked_shl(64 - 8 * count).unwrap_or(0);
    let pairs = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    (count as usize, fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// What [`Io::read`] can read. Implement it to read a type of your own.
pub trait Readable: Sized {
    /// Reads a value, or returns `None` if the latest token is not one.
    fn read(io: &mut Io) -> Option<Self>;
    /// What an error says was expected.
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
                    None => io.any_integer(Self::MIN != 0),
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

/// An index that the input counts from 1, and the program from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usize1(pub usize);

/// Implements [`Readable`] by what is expected, and how it is read.
macro_rules! readable {
    ($type:ty, $expected:literal, |$io:ident| $read:expr) => {
        impl Readable for $type {
            #[inline]
            fn read($io: &mut Io) -> Option<Self> {
                $read
            }
            fn expected() -> String {
                $expected.into()
            }
        }
    };
}
readable!(Usize1, "an index counted from 1", |io| usize::read(io)?.checked_sub(1).map(Self));
readable!(f64, "a finite number", |io| io.parse().filter(|value: &Self| value.is_finite()));
readable!(String, "a word of UTF-8", |io| io.parse().filter(|word: &Self| !word.is_empty()));
readable!(Vec<char>, "a word of UTF-8", |io| Some(String::read(io)?.chars().collect()));
readable!(Vec<u8>, "a token", |io| Some(io.token().to_vec()));
readable!(char, "a character", |io| {
    io.at_end();
    let width = io.input.get(io.start)?.leading_ones().max(1) as usize;
    while io.input.len() < io.start + width && io.refill() {}
    io.next = io.input.len().min(io.start + width);
    str::from_utf8(&io.input[io.start..io.next]).ok()?.parse().ok()
});

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read(io: &mut Io) -> Option<Self> {
        Some([(); N].map(|()| io.read()))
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

/// Implements [`Writable`] for some types, by how a value is written.
macro_rules! writable {
    ($($type:ty $(where $length:ident)?),* => |$value:ident, $io:ident| $write:expr) => {$(
        impl$(<const $length: usize>)? Writable for $type {
            #[inline]
            fn write(&self, $io: &mut Io) {
                let $value = self;
                $write;
            }
        }
    )*};
}
writable!(str, String, [u8], Vec<u8>, [u8; N] where N => |text, io| io.put(text.as_ref()));
writable!(char => |letter, io| io.put(letter.encode_utf8(&mut [0; 4]).as_bytes()));
writable!(f32, f64 => |number, io| write!(io, "{number}"));

impl<T: Writable + ?Sized> Writable for &T {
    fn write(&self, io: &mut Io) {
        T::write(self, io);
    }
}
