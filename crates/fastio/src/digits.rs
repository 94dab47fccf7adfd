//! Turns digits into numbers and back, eight at a time.
//!
//! Eight bytes of text fit in one `u64`, with the first byte lowest. So one operation on the `u64`
//! works on eight digits, and no branch depends on a single one of them.

use std::convert::TryInto;

/// A number is read or written within this many bytes: its digits, and some that do not matter.
pub const ROOM: usize = 24;

const E8: u64 = 100_000_000;

/// Multiplied by a byte, this gives that byte eight times.
const EACH_BYTE: u64 = u64::MAX / 0xFF;
const ZEROS: u64 = EACH_BYTE * b'0' as u64;

/// The number at the start of `text`, and how many digits it has. `None` if it has none or
/// over 19: up to that length, nothing can overflow.
#[inline(always)]
pub fn parse(text: &[u8; ROOM]) -> Option<(u64, usize)> {
    // This turns the characters `0` to `9` into the bytes 0 to 9, and any other into a larger one.
    let eight_at = |at: usize| u64::from_le_bytes(text[at..at + 8].try_into().unwrap()) ^ ZEROS;
    // The shift pushes the other bytes out, and brings zeros in front. It has two steps because a
    // shift by all 64 bits is not allowed.
    let first = |count: usize| value_of(eight_at(0) << 8 << (56 - 8 * count));
    // A longer number is its first few digits, and then whole groups of eight.
    if let Some(count) = count_digits(eight_at(0)) {
        (count > 0).then(|| (first(count), count))
    } else if let Some(count) = count_digits(eight_at(8)) {
        Some((first(count) * E8 + value_of(eight_at(count)), count + 8))
    } else {
        let count = count_digits(eight_at(16)).filter(|&count| count <= 3)?;
        let high = first(count) * E8 + value_of(eight_at(count));
        Some((high * E8 + value_of(eight_at(count + 8)), count + 16))
    }
}

/// How many bytes come before the first that is above 9, if there is one.
#[inline]
fn count_digits(bytes: u64) -> Option<usize> {
    // Adding 118 sets the top bit of a byte from 10 to 127. In any larger one, it was set before.
    let not_digits = (bytes.wrapping_add(EACH_BYTE * 118) | bytes) & (EACH_BYTE * 128);
    (not_digits != 0).then(|| not_digits.trailing_zeros() as usize / 8)
}

/// The value of eight digits. Each step joins neighbours, as 1 2 3 4 5 6 7 8 becomes 12 34 56 78,
/// then 1234 5678. One multiplication adds ten times each digit to the next, for all at once.
#[inline]
fn value_of(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_FFFF_0000_FFFF;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// Writes `number` at the start of `room`, and returns how many digits it has.
#[inline(always)]
pub fn format(number: u64, room: &mut [u8; ROOM]) -> usize {
    if number < E8 {
        put_first(number, room)
    } else if number < E8 * E8 {
        let length = put_first(number / E8, room);
        put(digits_of(number % E8), &mut room[length..]);
        length + 8
    } else {
        let length = put_first(number / E8 / E8, room);
        put(digits_of(number / E8 % E8), &mut room[length..]);
        put(digits_of(number % E8), &mut room[length + 8..]);
        length + 16
    }
}

/// Writes up to eight digits without the zeros in front, and returns how many are left.
#[inline(always)]
fn put_first(number: u64, room: &mut [u8]) -> usize {
    let digits = digits_of(number);
    // The last digit is made to count, so that 0 keeps one.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    put(digits >> (8 * zeros), room);
    8 - zeros
}

#[inline]
fn put(digits: u64, room: &mut [u8]) {
    room[..8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
}

/// The eight digits of a number below 10⁸.
#[inline(always)]
fn digits_of(number: u64) -> u64 {
    let four_digits = |number: u32| u64::from(FOUR_DIGITS[number as usize]);
    four_digits(number as u32 / 10_000) | four_digits(number as u32 % 10_000) << 32
}

/// The four digits of each number below 10,000. They are those of a tenth of it, moved up to make
/// room for its last digit.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 1;
    while number < 10_000 {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};
