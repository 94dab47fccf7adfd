//! Collects the output, and sends it in blocks.

use crate::{BLOCK, Error, Io, Writable, digits};
use std::convert::TryInto;
use std::{fmt, io};

impl Io<'_> {
    /// Writes an integer, a float without an exponent, a `char`, a string or bytes.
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
        if let Err(cause) = fmt::write(&mut Formatted(self), text) {
            (self.stop)(Error::Write(io::Error::new(io::ErrorKind::Other, cause)));
        }
    }

    /// Sends buffered output now. Reading does so by itself before it waits.
    #[cold]
    pub fn flush(&mut self) {
        let sent = self.sink.write_all(&self.output[..self.written]);
        if let Err(cause) = sent.and_then(|()| self.sink.flush()) {
            (self.stop)(Error::Write(cause));
        }
        self.written = 0;
    }

    #[inline]
    pub(crate) fn put(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(BLOCK) {
            if self.written > BLOCK - part.len() {
                self.flush();
            }
            self.output[self.written..][..part.len()].copy_from_slice(part);
            self.written += part.len();
        }
    }

    #[inline(always)]
    pub(crate) fn put_number(&mut self, number: u64) {
        // The buffer is longer than a block by the room for one number.
        if self.written > BLOCK {
            self.flush();
        }
        let room = &mut self.output[self.written..][..digits::ROOM];
        self.written += digits::format(number, room.try_into().unwrap());
    }
}

/// Lets std's formatting write to an [`Io`].
struct Formatted<'a, 'b>(&'a mut Io<'b>);

impl fmt::Write for Formatted<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.put(text.as_bytes());
        Ok(())
    }
}
