//! Every call that has been released, with as few type annotations as it needs today.
//!
//! Even a new impl can break a user's code, if it gives the compiler a second type to choose from.
//! This file then stops compiling. Do not add annotations to make it pass.

use fastio::{Error, Io, Readable, Usize1, Writable};

struct Point(i32, i32);

impl Readable for Point {
    fn read(io: &mut Io) -> Option<Self> {
        Some(Self(io.read(), Readable::read(io)?))
    }
}

impl Writable for Point {
    fn write(&self, io: &mut Io) {
        io.write_row([self.0, self.1]);
    }
}

#[test]
fn reading_needs_no_more_annotations() {
    let input = "2 7 8  1 3  2.5 x word bytes chars  4 5  1 2  3 4  ab cd  5 6 token rest\nraw\n";
    let output = fastio::run_in_memory(input.as_bytes(), |io| {
        let count = io.read();
        let numbers = io.read_vec::<u8>(count);
        let Usize1(index) = io.read();
        let ranged = io.read_in(1..=9, "a digit");
        let (float, letter, word): (f64, char, String) = io.read();
        let (bytes, chars): (Vec<u8>, Vec<char>) = io.read();
        let [low, high]: [i64; 2] = io.read();
        let (first, second) = io.read();
        let point = Point(first, second);
        let other = io.read::<Point>();
        let grid = io.read_grid(2, 2);
        // Only one kind of float can be read, so a literal is enough.
        let sum = io.read_in(0.0..9.0, "a float") + io.read_in(..=6.0, "a float");
        let texts = [io.token().to_vec(), io.line().to_vec(), io.raw_line().unwrap().to_vec()];
        assert!(io.at_end());

        writeln!(io, "{numbers:?} {index} {ranged} {float} {letter} {word} {low} {high} {sum}");
        io.write_row([&bytes, &grid[1]]);
        io.write_row(chars);
        io.write_row(texts);
        io.write(point);
        io.write(&other);
    });
    let expected = "[7, 8] 0 3 2.5 x word 4 5 11\nbytes cd\nc h a r s\ntoken rest raw\n1 2\n3 4\n";
    assert_eq!(output.unwrap(), expected.as_bytes());
}

#[test]
fn writing_needs_no_more_annotations() {
    let mut output = Vec::new();
    let result = fastio::run_with(&b""[..], &mut output, |io| {
        io.write(1);
        io.write(-2.5);
        io.write('c');
        io.write("str");
        io.write(String::from("string"));
        io.write(b"array");
        io.write(&b"slice"[..]);
        io.write(vec![b'v']);
        // Only a list of bytes can be written, so these literals are bytes.
        io.write([65, 66]);
        io.write(vec![67]);
        io.write_row(0..2);
        write!(io, "{}", 3);
        io.flush();
    });
    assert!(result.is_ok());
    assert_eq!(output, b"1-2.5cstrstringarrayslicevABC0 1\n3");
}

#[test]
fn an_error_has_the_same_variants_and_fields() {
    let _: fn(fn(&mut Io)) = fastio::run;
    let error = fastio::run_in_memory(b"", |io| io.reject("this", 5)).unwrap_err();
    let _: &(dyn std::error::Error + Send + Sync) = &error;
    match error {
        Error::Input { line, expected, found } => {
            assert_eq!((line, &*expected, &*found), (1_u64, "this", "5"));
        }
        Error::Read(cause) | Error::Write(cause) => panic!("{:?}", cause.kind()),
    }
}
