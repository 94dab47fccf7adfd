//! # Wall breaking ([BOJ 16946](https://acmicpc.net/problem/16946))
//!
//! In a grid of open cells and walls, say for each wall how many cells could be reached from it
//! if it alone were broken, modulo 10.
//!
//! A search from every wall is quadratic. But a broken wall reaches only itself and the regions
//! beside it, so it is enough to find each region and its size once, and then to add up the
//! *different* regions around each wall.
//!
//! A flood fill would find them cell by cell. We take the grid in *bands* of two rows. Within a
//! band, open cells that hang together always fill an unbroken range of columns: a *piece*.
//! With a bit for each cell, a few shifts find the pieces in 64 columns at once.
//!
//! ```text
//! . . # . # .      a a # b # c      Pieces are numbered in reading order, so counting
//! # . # . . #      # a # b b #      the starts up to a column names the piece there.
//! . . . . # .      d d d d # e      Here d touches a and b: one region of 10 cells.
//! # # . # # .      # # d # # e
//! ```
//!
//! A path can leave a piece only for a piece that touches it from the band above or below, so
//! union-find over those contacts gives exactly the regions. The commonest region of all, a
//! *lone* cell between four walls, needs no such bookkeeping and is set aside first.
//!
//! Last, each cell gets a *tag* that holds its region and that region's size, and a wall adds
//! the different tags around it, in a loop without branches that the compiler vectorises.
//!
//! Time is all but linear in the cells. Memory is a bit for each cell, four bytes for each piece
//! and a few rows of tags.

use fastio::Io;
use std::{iter, mem};

const MAX_CELLS: usize = 100_000_000;

/// Which region a cell is in, and its size. The low six bits hold the size modulo 10, with room
/// to add up four. The other 26 hold the region's first piece: at most every other cell starts
/// one, so they are enough. A wall's tag is 0.
type Tag = i32;
const SIZE_BITS: u32 = 6;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    write_answer_for_this_cpu(&Grid::read(io), io);
}

/// Each `inline(always)` in this file has its function compiled for whichever CPU the caller is.
#[inline(always)]
pub fn write_answer(grid: &Grid, io: &mut Io) {
    let tags = find_regions(grid).into_tags();
    let mut band = grid.empty_band();
    // The tags of the last band's two rows and of this one's, with a wall at either end.
    let mut window = [(); 4].map(|()| vec![0; 64 * band.len() + 2]);
    let mut line = vec![0; 64 * band.len()];
    let mut piece = 0;
    for row in (0..=grid.rows).step_by(2) {
        grid.load_band(row, &mut band);
        window.rotate_left(2);
        for (block, left) in band.iter().zip((1..).step_by(64)) {
            let column_tags = block.column_tags(&tags[piece..]);
            piece += count(block.starts);
            block.tag_row(row, &column_tags, &mut window[2][left..]);
            block.tag_row(row + 1, &column_tags, &mut window[3][left..]);
        }
        // A row's answer needs the row below, so the output trails the bands by one row.
        for (rows, exists) in window.windows(3).zip([row > 0, row < grid.rows]) {
            if exists {
                answer_row(&rows[0], &rows[1], &rows[2], &mut line);
                io.write(&line[..grid.columns]);
                io.write('\n');
            }
        }
    }
}

/// Joins each band's pieces to those that they touch in the band above.
#[inline(always)]
fn find_regions(grid: &Grid) -> Regions {
    // Piece 0 is a placeholder. Memory that is reserved but never touched costs nothing.
    let mut regions = Regions(Vec::with_capacity(grid.rows * grid.columns / 2 + 2));
    regions.0.push(-1);
    let (mut band_above, mut band) = (grid.empty_band(), grid.empty_band());
    // In each band, the last piece that starts left of the block in hand.
    let (mut piece_above, mut piece) = (0, 0);
    for row in (0..grid.rows).step_by(2) {
        grid.load_band(row, &mut band);
        for block in &band {
            regions.add_pieces(block);
        }
        for (above, block) in band_above.iter().zip(&band) {
            // The upper and the lower piece in a column, given the mask of all columns up to it.
            let pieces_at = |prefix: u64| {
                (piece_above + count(above.starts & prefix), piece + count(block.starts & prefix))
            };
            // A piece is still alone at its first contact, which makes that one cheap.
            // After it, only a contact with another piece above can tell us anything.
            let contacts = above.cells[1] & block.cells[0];
            let first = first_from_each(block.starts, contacts);
            let later = first_from_each(above.starts | 1, contacts) & !first;
            for (upper, lower) in prefixes(first).map(pieces_at) {
                let root = regions.root(upper);
                regions.link(root, lower);
            }
            for (upper, lower) in prefixes(later).map(pieces_at) {
                regions.unite(upper, lower);
            }
            (piece_above, piece) = pieces_at(u64::MAX);
        }
        mem::swap(&mut band_above, &mut band);
    }
    regions
}

/// Writes a digit for each cell of `row`. The rows of tags have one more cell at either end.
fn answer_row(above: &[Tag], row: &[Tag], below: &[Tag], line: &mut [u8]) {
    let (above, below, row) =
        (&above[1..=line.len()], &below[1..=line.len()], &row[..line.len() + 2]);
    for column in 0..line.len() {
        let (up, down, left, right) = (above[column], below[column], row[column], row[column + 2]);
        let reach = (up + 1)
            .wrapping_add(only_if(down != up, down))
            .wrapping_add(only_if((left != up) & (left != down), left))
            .wrapping_add(only_if((right != up) & (right != down) & (right != left), right));
        line[column] = only_if(row[column + 1] == 0, reach) as u8;
    }
    for digit in line {
        *digit = b'0' + *digit % (1 << SIZE_BITS) % 10;
    }
}

/// Union-find over pieces. A root holds minus its region's size, any other an earlier piece.
struct Regions(Vec<i32>);

impl Regions {
    /// Makes a region of each piece that starts in the block.
    fn add_pieces(&mut self, block: &Block) {
        let [top, bottom] = block.cells;
        let cells_before_first = |starts: u64| {
            let columns = !starts & starts.wrapping_sub(1);
            (count(top & columns) + count(bottom & columns)) as i32
        };
        let (mut starts, last) = (block.starts, self.0.len() - 1);
        let mut counted = cells_before_first(starts);
        // The last piece may go on into this block.
        self.0[last] -= counted;
        self.0.extend((0..count(starts)).map(|_| {
            starts &= starts - 1;
            let before = mem::replace(&mut counted, cells_before_first(starts));
            -(counted - before)
        }));
    }

    fn root(&mut self, mut piece: usize) -> usize {
        while self.0[piece] >= 0 {
            let parent = self.0[piece] as usize;
            if self.0[parent] >= 0 {
                self.0[piece] = self.0[parent];
            }
            piece = parent;
        }
        piece
    }

    fn unite(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        if one != other {
            self.link(one.min(other), one.max(other));
        }
    }

    fn link(&mut self, root: usize, later_root: usize) {
        self.0[root] += self.0[later_root];
        self.0[later_root] = root as i32;
    }

    /// Each piece's tag.
    fn into_tags(self) -> Vec<Tag> {
        let mut tags = self.0;
        // A root gets its tag. Any other piece keeps its parent, moved to where a tag has its root.
        for (entry, piece) in tags.iter_mut().zip(0..) {
            let size = (entry.unsigned_abs() % 10) as i32;
            *entry = if *entry < 0 { piece << SIZE_BITS | size } else { *entry << SIZE_BITS };
        }
        // A parent comes before its children, so it holds the root's tag by the time they ask.
        for piece in 0..tags.len() {
            tags[piece] = tags[(tags[piece] as u32 >> SIZE_BITS) as usize];
        }
        tags
    }
}

/// 64 columns of a band.
#[derive(Clone, Copy, Default)]
struct Block {
    /// The cells that belong to pieces, in the top row and in the bottom one.
    cells: [u64; 2],
    /// The lone cells, likewise.
    lone: [u64; 2],
    /// The columns where a piece starts.
    starts: u64,
}

impl Block {
    /// The tag of the piece in each column, given the tags from the last piece before this block.
    fn column_tags(&self, tags: &[Tag]) -> [Tag; 64] {
        let (mut piece, mut columns) = (0, [0; 64]);
        for (tag, &starts) in columns.iter_mut().zip(&unpack(self.starts)) {
            piece += usize::from(starts);
            *tag = tags[piece];
        }
        columns
    }

    /// Gives each cell of a piece its column's tag, each lone cell one of its own, and a wall 0.
    fn tag_row(&self, row: usize, column_tags: &[Tag; 64], tags: &mut [Tag]) {
        let (in_piece, is_lone) = (unpack(self.cells[row % 2]), unpack(self.lone[row % 2]));
        for (column, tag) in tags[..64].iter_mut().enumerate() {
            // A number that no piece has, nor any other lone cell beside the same wall.
            let lone_tag = !((row % 4 * 64 + column) as Tag) << SIZE_BITS | 1;
            *tag = only_if(in_piece[column] != 0, column_tags[column])
                | only_if(is_lone[column] != 0, lone_tag);
        }
    }
}

/// One bit for each cell, set if it is open. Each row starts at a new byte.
pub struct Grid {
    rows: usize,
    columns: usize,
    open: Vec<u8>,
}

impl Grid {
    pub fn read(io: &mut Io) -> Self {
        let rows = io.read_in(1..=MAX_CELLS, "a number of rows");
        let columns = io.read_in(1..=MAX_CELLS / rows, "a number of columns (10^8 cells at most)");
        let stride = (columns + 7) / 8;
        // Spare rows of walls, one before and three after, spare `load_band` any edge cases.
        let mut open = vec![0; (rows + 4) * stride + 8];
        for (row, bits) in (1..=rows).zip(open.chunks_mut(stride).skip(1)) {
            if let Err(found) = pack(if io.at_end() { &[] } else { io.token() }, columns, bits) {
                io.reject(format!("row {row} of {rows} with {columns} digits, each 0 or 1"), found);
            }
        }
        Self { rows, columns, open }
    }

    fn empty_band(&self) -> Vec<Block> {
        vec![Block::default(); (self.columns + 63) / 64]
    }

    /// Finds the lone cells and the pieces in `row` and the row below it.
    fn load_band(&self, row: usize, band: &mut [Block]) {
        let stride = (self.columns + 7) / 8;
        let mut left = [0; 2];
        for (index, block) in band.iter_mut().enumerate() {
            let inside = u64::MAX >> 64_usize.saturating_sub(self.columns - 64 * index);
            let load = |offset| word(&self.open[(row + offset) * stride + 8 * index..]) & inside;
            let (above, top, bottom, below) = (load(0), load(1), load(2), load(3));
            let lone = [lone_cells(above, top, bottom), lone_cells(top, bottom, below)];
            let cells = [top ^ lone[0], bottom ^ lone[1]];
            let joined_to_left = |row: usize| cells[row] & (cells[row] << 1 | left[row] >> 63);
            let starts = (cells[0] | cells[1]) & !(joined_to_left(0) | joined_to_left(1));
            (*block, left) = (Block { cells, lone, starts }, cells);
        }
    }
}

/// Cells at a word's ends are never counted: it is no mistake to treat a lone cell as a piece.
fn lone_cells(above: u64, row: u64, below: u64) -> u64 {
    row & !(above | below | row << 1 | row >> 1 | 1 | 1 << 63)
}

/// Turns a row's digits into bits, or says what is wrong with them.
fn pack(digits: &[u8], columns: usize, bits: &mut [u8]) -> Result<(), String> {
    if digits.iter().fold(0, |all, digit| all | (digit ^ b'0')) > 1 {
        let stray = String::from_utf8_lossy(digits).chars().find(|c| !matches!(c, '0' | '1'));
        return Err(format!("{:?}", stray.unwrap_or_default()));
    }
    match digits.len() {
        0 => return Err("the end of the input".into()),
        length if length != columns => return Err(format!("a row of {length}")),
        _ => {}
    }
    let eights = digits.chunks_exact(8);
    bits[bits.len() - 1] = eights.remainder().iter().rfold(0, |byte, digit| byte << 1 | !digit & 1);
    for (byte, eight) in bits.iter_mut().zip(eights) {
        // The multiplication gathers the low bit of each byte in the top byte.
        let low_bits = !word(eight) & 0x0101_0101_0101_0101;
        *byte = (low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
    Ok(())
}

/// Turns each bit into a byte, 0 or 1.
fn unpack(bits: u64) -> [u8; 64] {
    let mut bytes = [0; 64];
    for (eight, byte) in bytes.chunks_exact_mut(8).zip(bits.to_le_bytes()) {
        // The multiplication lays eight copies side by side, each one bit further along.
        let spread = u64::from(byte).wrapping_mul(0x8040_2010_0804_0201) >> 7;
        eight.copy_from_slice(&(spread & 0x0101_0101_0101_0101).to_be_bytes());
    }
    bytes
}

/// The lowest of `bits` at or after each of `marks`. Addition carries a mark across the gap.
fn first_from_each(marks: u64, bits: u64) -> u64 {
    bits & ((!bits).wrapping_add(marks & !bits) | marks)
}

/// For each set bit, a mask of that bit and all below it.
fn prefixes(mut bits: u64) -> impl Iterator<Item = u64> {
    iter::from_fn(move || {
        let prefix = bits ^ bits.checked_sub(1)?;
        bits &= bits - 1;
        Some(prefix)
    })
}

fn only_if(keep: bool, tag: Tag) -> Tag {
    if keep { tag } else { 0 }
}

fn count(bits: u64) -> usize {
    bits.count_ones() as usize
}

fn word(bytes: &[u8]) -> u64 {
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[..8]);
    u64::from_le_bytes(word)
}

/// Judges compile for the oldest CPUs, so the same code is compiled a second time for newer ones.
fn write_answer_for_this_cpu(grid: &Grid, io: &mut Io) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        unsafe fn with_avx2(grid: &Grid, io: &mut Io) {
            write_answer(grid, io);
        }
        // SAFETY: the CPU has just reported these features.
        return unsafe { with_avx2(grid, io) };
    }
    write_answer(grid, io);
}
