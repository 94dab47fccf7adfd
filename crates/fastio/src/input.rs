//! Reads tokens and lines, and says where the input is wrong.

use crate::{BLOCK, Error, Io, Readable, digits};
use std::convert::{TryFrom, TryInto};
use std::fmt::{Debug, Display};
use std::io::ErrorKind;
use std::ops::RangeBounds;
use std::str::{self, FromStr};

/// The byte order mark, which some editors put at the start of a file.
const BOM: &[u8] = "\u{feff}".as_bytes();

impl Io<'_> {
    /// Reads an integer, a [`Usize1`](crate::Usize1), a finite `f64`, the next non-blank `char`, a word as a
    /// `String`, a `Vec<u8>` or a `Vec<char>`, or a tuple or an array of them.
    #[inline]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read(self).unwrap_or_else(|| self.reject_token(T::expected()))
    }

    /// Reads `count` values.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        // The count is input too: a wild one must end in an error, not in a failed allocation.
        let mut values = Vec::with_capacity(count.min(1 << 20));
        for _ in 0..count {
            values.push(self.read());
        }
        values
    }

    /// Reads `rows` words of `columns` bytes each.
    pub fn read_grid(&mut self, rows: usize, columns: usize) -> Vec<Vec<u8>> {
        let mut grid = Vec::new();
        for _ in 0..rows {
            let row: Vec<u8> = self.read();
            if row.len() != columns {
                self.reject(format!("a row of {columns}"), format!("one of {}", row.len()));
            }
            grid.push(row);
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
        // The rows of a grid are long. Without an early exit, 32 bytes are tested in a few instructions.
        let has_no_blank = |part: &&[u8]| part.iter().fold(true, |all, &byte| all & (byte > b' '));
        self.next += 32 * self.input[self.next..].chunks_exact(32).take_while(has_no_blank).count();
        self.extend_token_until(u8::is_ascii_whitespace)
    }

    /// Reads the rest of this line or, if that is blank, the next line that is not; trimmed.
    pub fn line(&mut self) -> &[u8] {
        if self.at_end() {
            self.reject_token("a line");
        }
        let line = self.extend_token_until(|byte| matches!(byte, b'\n' | b'\r'));
        let blanks = line.iter().rev().take_while(|byte| byte.is_ascii_whitespace()).count();
        &line[..line.len() - blanks]
    }

    /// Reads the next whole line as it is, even an empty one, or `None` at the end of the input.
    /// The rest of a line that has been begun is skipped.
    pub fn raw_line(&mut self) -> Option<&[u8]> {
        let is_inside_line = self.latest_token().last().is_some_and(|&byte| byte != b'\n');
        if is_inside_line {
            self.read_through_newline();
        }
        let line = self.read_through_newline();
        if line.is_empty() {
            return None;
        }
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        Some(line.strip_suffix(b"\r").unwrap_or(line))
    }

    /// Whether only blanks are left. It skips them, and waits for input if it must.
    pub fn at_end(&mut self) -> bool {
        while !self.skip_buffered_blanks() && self.refill() {}
        self.next == self.input.len()
    }

    /// Ends the run with the solution's own objection to what it has just read.
    pub fn reject(&self, expected: impl Display, found: impl Display) -> ! {
        let token = String::from_utf8_lossy(self.latest_token());
        let invisible_cause = token.chars().find_map(|c| match c {
            '\0' => Some(" (UTF-16? save it as UTF-8)"),
            '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(" (a non-breaking space)"),
            _ => None,
        });
        (self.stop)(Error::Input {
            line: self.line_number(),
            expected: expected.to_string(),
            found: format!("{found}{}", invisible_cause.unwrap_or("")),
        })
    }

    fn reject_token(&self, expected: impl Display) -> ! {
        let token = String::from_utf8_lossy(self.latest_token());
        match format!("{token:.40}").trim_end_matches([' ', '\t', '\r', '\n']) {
            "" => self.reject(expected, "the end of the input"),
            token => self.reject(expected, format!("{token:?}")),
        }
    }

    /// The line of the latest token.
    pub(crate) fn line_number(&self) -> u64 {
        // A count that fits in a byte lets the compiler add up many bytes at once.
        let newlines = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        let parts = self.input[..self.start].chunks(192);
        self.first_line + parts.map(|part| u64::from(newlines(part))).sum::<u64>()
    }

    /// Reads an integer of the usual kind, and the blank after it. If it does not start right here,
    /// is very long, does not fit or is near the end of the buffer, this returns `None` and reads nothing.
    #[inline(always)]
    pub(crate) fn quick_integer<T: TryFrom<i128>>(&mut self, is_signed: bool) -> Option<T> {
        let text = self.input.get(self.next..)?.get(..=digits::ROOM)?;
        let is_negative = is_signed && text[0] == b'-';
        let sign_length = usize::from(is_negative);
        let text: &[u8; digits::ROOM] = text[sign_length..][..digits::ROOM].try_into().ok()?;
        let (size, length) = digits::parse(text)?;
        if !text[length].is_ascii_whitespace() {
            return None;
        }
        let value = T::try_from(if is_negative { -i128::from(size) } else { size.into() }).ok()?;
        self.start = self.next;
        self.next += sign_length + length + 1;
        Some(value)
    }

    /// Reads any other integer. This is kept out of the caller's loop.
    #[inline(never)]
    pub(crate) fn any_integer<T: FromStr + TryFrom<i128>>(&mut self, is_signed: bool) -> Option<T> {
        // Most often, there is only a second blank in the way, such as the LF of a CRLF.
        self.skip_buffered_blanks();
        self.quick_integer(is_signed).or_else(|| self.parse())
    }

    /// Reads a token, and has std parse it.
    pub(crate) fn parse<T: FromStr>(&mut self) -> Option<T> {
        if self.at_end() {
            return None;
        }
        str::from_utf8(self.extend_token_until(u8::is_ascii_whitespace)).ok()?.parse().ok()
    }

    pub(crate) fn next_char(&mut self) -> Option<char> {
        self.at_end();
        // In UTF-8, a character of several bytes starts with that many ones.
        let length = self.input.get(self.start)?.leading_ones().max(1) as usize;
        while self.input.len() < self.start + length && self.refill() {}
        self.next = self.input.len().min(self.start + length);
        str::from_utf8(self.latest_token()).ok()?.parse().ok()
    }

    /// Starts a new token, without waiting for input. Returns whether the buffer has its first byte.
    pub(crate) fn skip_buffered_blanks(&mut self) -> bool {
        while self.input.get(self.next).is_some_and(u8::is_ascii_whitespace) {
            self.next += 1;
        }
        self.start = self.next;
        self.next < self.input.len()
    }

    fn latest_token(&self) -> &[u8] {
        &self.input[self.start..self.next]
    }

    fn extend_token_until(&mut self, is_end: impl Fn(&u8) -> bool) -> &[u8] {
        loop {
            self.next += self.input[self.next..].iter().take_while(|byte| !is_end(byte)).count();
            if self.next < self.input.len() || !self.refill() {
                return self.latest_token();
            }
        }
    }

    fn read_through_newline(&mut self) -> &[u8] {
        self.start = self.next;
        self.extend_token_until(|&byte| byte == b'\n');
        // The last line may have no newline.
        self.next = self.input.len().min(self.next + 1);
        self.latest_token()
    }

    /// Drops the bytes before the latest token, and waits for more. Returns whether any came.
    fn refill(&mut self) -> bool {
        self.flush();
        self.first_line = self.line_number();
        self.input.drain(..self.start);
        self.next -= self.start;
        self.start = 0;

        let old_length = self.input.len();
        self.read_from_source();
        if std::mem::take(&mut self.may_have_bom) {
            self.drop_bom();
        }
        self.input.len() > old_length
    }

    fn drop_bom(&mut self) {
        // A pipe may bring the mark byte by byte, so we wait until we have something else too.
        while BOM.starts_with(&self.input) && self.source.is_some() {
            self.read_from_source();
        }
        if self.input.starts_with(BOM) {
            self.input.drain(..BOM.len());
        }
    }

    /// Adds at least one byte to the input, unless the source has ended.
    fn read_from_source(&mut self) {
        let Some(source) = &mut self.source else { return };
        let old_length = self.input.len();
        self.input.resize(old_length + BLOCK, 0);
        let result = source.read(&mut self.input[old_length..]);
        self.input.truncate(old_length + result.as_ref().unwrap_or(&0));
        match result {
            Ok(0) => self.source = None,
            Ok(_) => {}
            Err(cause) if cause.kind() == ErrorKind::Interrupted => self.read_from_source(),
            Err(cause) => (self.stop)(Error::Read(cause)),
        }
    }
}
