//! What is read and written, however the input is cut into pieces.

use fastio::{Error, Io, Usize1, run_in_memory, run_with};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::cell::RefCell;
use std::io::{self, Read, Write};

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Gives at most `size` bytes at a time.
struct Pieces<'a> {
    rest: &'a [u8],
    size: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.rest).take(self.size as u64).read(buffer)
    }
}

/// The output or the error, which must not depend on how the input arrives.
#[track_caller]
fn outcome(input: impl AsRef<[u8]>, solve: impl Fn(&mut Io)) -> Result<String, String> {
    let outcomes = [usize::MAX, 1, 2, 7, 26, 4097].map(|size| {
        let mut output = Vec::new();
        let result = run_with(Pieces { rest: input.as_ref(), size }, &mut output, &solve);
        result.map(|()| String::from_utf8(output).unwrap()).map_err(|error| error.to_string())
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
    outcomes[0].clone()
}

fn echo_all<T: fastio::Readable + fastio::Writable>(io: &mut Io) {
    while !io.at_end() {
        let value: T = io.read();
        io.write_row([value]);
    }
}

/// Enough after a token for the quick path, which needs to see past it.
const PADDING: &str = "                              ";

macro_rules! integer_tests {
    ($($int:ident)*) => {$(
        mod $int {
            use super::*;

            proptest! {
                #![proptest_config(seeded())]

                #[test]
                fn round_trips(drawn in vec((any::<$int>(), 0..$int::BITS), 0..20)) {
                    let values = drawn.iter().map(|(value, shift)| value >> shift);
                    let powers = (0..).map_while(|n| (10 as $int).checked_pow(n)).flat_map(|p| [p - 1, p]);
                    let values = [$int::MIN, $int::MAX].into_iter().chain(values).chain(powers);
                    let text = values.map(|value| format!("{value}\n")).collect::<Vec<_>>().concat();
                    assert_eq!(outcome(&text, echo_all::<$int>), Ok(text));
                }

                #[test]
                fn accepts_just_what_std_does(token in token()) {
                    let parsed = token.parse::<$int>().ok().map(|value| format!("{value}\n"));
                    assert_eq!(outcome(token + PADDING, echo_all::<$int>).ok(), parsed);
                }
            }

            #[test]
            fn overflow_by_one_is_refused() {
                // No maximum ends in 9, and no signed minimum does.
                for (limit, is_bound) in [($int::MAX, true), ($int::MIN, $int::MIN != 0)] {
                    let mut token = limit.to_string().into_bytes();
                    *token.last_mut().unwrap() += 1;
                    token.extend(PADDING.bytes());
                    assert_eq!(outcome(token, echo_all::<$int>).is_err(), is_bound);
                }
            }
        }
    )*};
}
integer_tests!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// Numbers of any length, some with a sign, zeros in front or one stray character.
fn token() -> impl Strategy<Value = String> {
    "[-+]?(0{0,24})?[0-9]{1,22}([-/:.e\\x00é][0-9]{0,3})?"
}

#[test]
fn untidy_files_read_as_clean_ones() {
    let solve = |io: &mut Io| {
        let (count, real, letter, word): (usize, f64, char, String) = io.read();
        let numbers: Vec<i32> = io.read_vec(count);
        let line = io.line().to_vec();
        io.write(line);
        let is_over = io.at_end();
        write!(io, "|{real}|{letter}|{word}|{numbers:?}|{is_over}");
    };
    for input in [
        "2 0.5 가 word\n1 -2\nthe  last line\n",
        "2 0.5 가 word\r\n1 -2\r\nthe  last line\r\n",
        "\u{feff}+2\t5e-1   가 word \n\n\n+1\t-2 \n\n  the  last line",
    ] {
        assert_eq!(outcome(input, solve).unwrap(), "the  last line|0.5|가|word|[1, -2]|true");
    }
}

#[test]
fn raw_lines_keep_their_blanks() {
    let echo = |io: &mut Io| {
        while let Some(line) = io.raw_line().map(<[u8]>::to_vec) {
            io.write(line);
            io.write('|');
        }
    };
    assert_eq!(outcome("\u{feff}  a \r\n\nb", echo).unwrap(), "  a ||b|");
    for first in ["7\n", "7\r\n", "7 \n"] {
        let after_a_number = outcome(format!("{first}\n{PADDING}\n"), |io| {
            let _: u8 = io.read();
            echo(io);
        });
        assert_eq!(after_a_number.unwrap(), format!("|{PADDING}|"));
    }
}

#[test]
fn a_megabyte_token_is_read_and_written_whole() {
    let token = "abcdefg".repeat(150_000);
    let echoed = outcome(format!(" {token} 7"), |io| {
        let token = io.token().to_vec();
        let after: u8 = io.read();
        io.write(token);
        io.write(after);
    });
    assert!(echoed == Ok(token + "7"));
}

#[test]
fn every_kind_of_value_is_written() {
    let written = outcome("", |io| {
        io.write('é');
        io.write("a");
        io.write(String::from("b"));
        io.write(b"c");
        io.write(&b"d"[..]);
        io.write_row([0_u8; 0]);
        io.write_row(["x", "y"]);
        writeln!(io, "{:.2}", 0.5);
    });
    assert_eq!(written.unwrap(), "éabcd\nx y\n0.50\n");
}

#[test]
fn an_error_gives_the_line_what_was_expected_and_what_was_found() {
    let read_two = |io: &mut Io| {
        let _: u8 = io.read();
        io.read_in(1..=9, "a digit");
    };
    let far = "\n".repeat(200_000) + "x";
    let cases: [(&[u8], &str); 9] = [
        (b"\n\nx", "line 3: expected an integer that fits u8, found \"x\""),
        (b"256", "line 1: expected an integer that fits u8, found \"256\""),
        (b"1\r\n10\r\n", "line 2: expected a digit in 1..=9, found \"10\""),
        (b"1", "line 1: expected a digit in 1..=9, found the end of the input"),
        (b"\x1b[2J", "line 1: expected an integer that fits u8, found \"\\u{1b}[2J\""),
        (b"\xff\xfe1\0", "(UTF-16? save it as UTF-8)"),
        (b"\x001\0 \x002", "(UTF-16? save it as UTF-8)"),
        ("1\u{a0}2".as_bytes(), "non-breaking space"),
        (far.as_bytes(), "line 200001: "),
    ];
    for (input, phrase) in cases {
        let error = outcome(input, read_two).unwrap_err();
        assert!(error.contains(phrase), "{error}");
    }
    assert!(outcome("9".repeat(1000), read_two).unwrap_err().len() < 100);
    assert!(outcome("NaN", |io| drop(io.read_vec::<f64>(1))).is_err());
}

#[test]
fn an_objection_is_a_value_and_a_panic_stays_a_panic() {
    let error = run_in_memory(b"\nab", |io| {
        let length = io.token().len();
        io.reject("three letters", length)
    });
    let Err(Error::Input { line, expected, found }) = error else { panic!("{error:?}") };
    assert_eq!((line, expected.as_str(), found.as_str()), (2, "three letters", "2"));
    assert!(std::panic::catch_unwind(|| run_in_memory(b"", |_| panic!("a bug"))).is_err());
}

#[test]
fn a_wild_count_is_an_error_and_not_an_allocation() {
    let error = outcome("1", |io| drop(io.read_vec::<u64>(usize::MAX))).unwrap_err();
    assert!(error.ends_with("found the end of the input"), "{error}");
}

/// Replies to each query only once it has been sent, and fails any read that would wait.
#[derive(Default)]
struct Peer {
    heard: RefCell<Vec<u8>>,
}

impl Write for &Peer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.heard.borrow_mut().write(bytes)
    }
    fn flush(&mut self) -> io::Result<()> {
        self.heard.borrow_mut().write_all(b"(flushed)")
    }
}

impl Read for &Peer {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let heard = String::from_utf8(self.heard.take()).unwrap();
        let query = heard.strip_suffix("\n(flushed)").expect("a wait without a flushed query");
        format!("{query}0\n").as_bytes().read(buffer)
    }
}

#[test]
fn a_query_is_flushed_before_its_reply_is_awaited() {
    let peer = Peer::default();
    let result = run_with(&peer, &peer, |io| {
        writeln!(io, "4");
        assert_eq!(io.read::<u32>(), 40);
        writeln!(io, "a");
        assert_eq!(io.token(), b"a0");
        writeln!(io, "b c");
        assert_eq!(io.line(), b"b c0");
        writeln!(io, "d");
        assert_eq!(io.read::<(char, f64)>(), ('d', 0.0));
    });
    result.unwrap();
}

#[test]
fn a_grid_is_read_as_rows_of_bytes() {
    let corner = |io: &mut Io| {
        let grid: Vec<Vec<u8>> = io.read_vec(2);
        io.write_row([&grid[0][..], &grid[1][1..]]);
    };
    assert_eq!(outcome("#.\r\n.#", corner), Ok("#. #\n".into()));
    let error = "line 2: expected a token, found the end of the input";
    assert_eq!(outcome("#.\n", corner), Err(error.into()));
}

#[test]
fn a_grid_of_a_stated_size_is_held_to_it() {
    let echo = |io: &mut Io| {
        let (rows, columns) = io.read();
        let grid = io.read_grid(rows, columns);
        io.write_row(grid);
    };
    assert_eq!(outcome("2 3\r\n#..\r\n.#.", echo), Ok("#.. .#.\n".into()));
    let short = "line 3: expected a row of 3, found one of 2";
    assert_eq!(outcome("2 3\n#..\n.#\n", echo), Err(short.into()));
    let wild = outcome(format!("{} 1\n#", usize::MAX), echo).unwrap_err();
    assert!(wild.ends_with("found the end of the input"), "{wild}");
}

#[test]
fn indices_letters_and_arrays_are_read() {
    let solve = |io: &mut Io| {
        let (Usize1(index), letters, pairs): (Usize1, Vec<char>, [[i8; 2]; 2]) = io.read();
        write!(io, "{} {pairs:?}", letters[index]);
    };
    assert_eq!(outcome("2 가나다 1 -2 3 4", solve), Ok("나 [[1, -2], [3, 4]]".into()));
    let zero = "line 1: expected an index counted from 1, found \"0\"";
    for rest in ["", PADDING] {
        assert_eq!(outcome(format!("0{rest}"), solve), Err(zero.into()));
    }
}

#[test]
fn floats_are_written_without_an_exponent() {
    let written = outcome("", |io| {
        io.write_row([1e21, -1.5e-9, 2.0_f64]);
        io.write_row([1e10, 0.1_f32]);
    });
    assert_eq!(written.unwrap(), "1000000000000000000000 -0.0000000015 2\n10000000000 0.1\n");
}

/// Is interrupted once, then gives a number and ends, after which a terminal would wait.
struct Terminal(u8);

impl Read for Terminal {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0 += 1;
        match self.0 {
            1 => Err(io::ErrorKind::Interrupted.into()),
            2 => (&b"7"[..]).read(buffer),
            3 => Ok(0),
            _ => panic!("a read after the end"),
        }
    }
}

#[test]
fn an_interrupted_read_is_repeated_and_the_end_is_final() {
    let solve = |io: &mut Io| assert!(io.read::<u8>() == 7 && io.at_end() && io.at_end());
    run_with(Terminal(0), io::sink(), solve).unwrap();
}
