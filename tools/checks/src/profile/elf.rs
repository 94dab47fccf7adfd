//! Turns an offset in an executable, which perf prints, into the address that line tables use.
//!
//! The two differ in what lld links, and lld is Rust's usual linker since 1.90. We need only three
//! numbers from each program header, which is not worth the build time of a crate.

/// The start of a 64-bit, little-endian ELF file.
const MAGIC: &[u8] = b"\x7fELF\x02\x01";
/// The type of a segment that is loaded into memory.
const PT_LOAD: u64 = 1;

pub struct Segments(Vec<Segment>);

struct Segment {
    offset: u64,
    address: u64,
    size: u64,
}

impl Segments {
    /// Returns `None` for any other kind of file. The positions of the fields are those of elf(5).
    pub fn of(file: &[u8]) -> Option<Self> {
        if !file.starts_with(MAGIC) {
            return None;
        }
        let field = |start: u64, length: usize| {
            let bytes = file.get(start as usize..)?.get(..length)?;
            Some(bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
        };
        let first_header = field(32, 8)?;
        let header_size = field(54, 2)?;
        let header_count = field(56, 2)?;

        let mut segments = Vec::new();
        for header in (0..header_count).map(|index| first_header + index * header_size) {
            if field(header, 4)? == PT_LOAD {
                segments.push(Segment {
                    offset: field(header + 8, 8)?,
                    address: field(header + 16, 8)?,
                    size: field(header + 32, 8)?,
                });
            }
        }
        Some(Self(segments))
    }

    pub fn address_of(&self, offset: u64) -> Option<u64> {
        let segment =
            self.0.iter().find(|it| (it.offset..it.offset + it.size).contains(&offset))?;
        Some(offset - segment.offset + segment.address)
    }
}
