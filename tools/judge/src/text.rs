//! Reads a file that a person has saved.

use crate::{Error, Layout, cannot};
use encoding_rs_io::DecodeReaderBytesBuilder;
use judge_compare::with_plain_line_ends;
use std::io::{self, Read};
use std::path::Path;

/// The text as a judge would have it: UTF-8 with no BOM, and LF at the ends of lines.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(Text::read(path, Layout::Lines)?.bytes)
}

/// The text without its BOM and from UTF-16 if that says so.
pub fn decode(saved: &[u8]) -> io::Result<Vec<u8>> {
    let (mut decoder, mut bytes) =
        (DecodeReaderBytesBuilder::new(), Vec::with_capacity(saved.len()));
    decoder.utf8_passthru(true).strip_bom(true).build(saved).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) struct Text {
    pub bytes: Vec<u8>,
    /// Whether the file holds just these bytes.
    pub is_as_saved: bool,
}

impl Text {
    /// Where every byte counts, so do line ends, unless a BOM shows that an editor chose them.
    pub fn read(path: &Path, layout: Layout) -> Result<Self, Error> {
        let saved = crate::read(path)?;
        let mut bytes = decode(&saved).map_err(cannot("read", path))?;
        if layout != Layout::Exact || bytes != saved {
            bytes = with_plain_line_ends(bytes);
        }
        Ok(Self { is_as_saved: bytes == saved, bytes })
    }
}
