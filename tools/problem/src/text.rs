//! Reads a text file, whatever encoding and line ends an editor has saved it with.

use crate::error::{Error, cannot};
use encoding_rs_io::DecodeReaderBytesBuilder;
use judge_compare::{Layout, with_plain_line_ends};
use std::io::{self, Read};
use std::path::Path;

/// The text as a judge would have it: UTF-8 with no BOM, and LF at the ends of lines.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(Text::read(path, Layout::Lines)?.bytes)
}

/// Removes a byte order mark (BOM). If that mark says UTF-16, converts the text to UTF-8.
pub fn decode(saved: &[u8]) -> io::Result<Vec<u8>> {
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(saved);
    let mut bytes = Vec::with_capacity(saved.len());
    decoder.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The content of a text file, as a judge would have it.
pub struct Text {
    pub bytes: Vec<u8>,
    /// Whether the file holds exactly these bytes, so that nothing had to be converted.
    pub is_as_saved: bool,
}

impl Text {
    /// Reads and decodes a file, and turns CRLF into LF.
    ///
    /// For [`Layout::Exact`] the line ends are part of the answer, so they are kept. The exception
    /// is a file with a BOM: that shows that an editor on Windows chose them, not the author.
    pub fn read(path: &Path, layout: Layout) -> Result<Self, Error> {
        let saved = crate::error::read(path)?;
        let mut bytes = decode(&saved).map_err(cannot("read", path))?;
        if layout != Layout::Exact || bytes != saved {
            bytes = with_plain_line_ends(bytes);
        }
        Ok(Self { is_as_saved: bytes == saved, bytes })
    }
}
