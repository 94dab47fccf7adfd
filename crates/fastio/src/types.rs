//! The types that can be read and written.

use crate::Io;
use std::convert::TryFrom;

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
                io.quick_integer(Self::MIN != 0).or_else(|| io.any_integer(Self::MIN != 0))
            }
            fn expected() -> String {
                format!("an integer that fits {}", stringify!($int))
            }
        }
        impl Writable for $int {
            #[inline(always)]
            fn write(&self, io: &mut Io) {
                if *self < Self::default() {
                    io.put(b"-");
                }
                let size = self.abs_diff(0);
                match u64::try_from(size).ok() {
                    Some(size) => io.put_number(size),
                    None => write!(io, "{size}"),
                }
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// An index that the input counts from 1, and the program from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usize1(pub usize);

impl Readable for Usize1 {
    #[inline]
    fn read(io: &mut Io) -> Option<Self> {
        usize::read(io)?.checked_sub(1).map(Self)
    }
    fn expected() -> String {
        "an index counted from 1".into()
    }
}

impl Readable for f64 {
    fn read(io: &mut Io) -> Option<Self> {
        io.parse().filter(|value: &Self| value.is_finite())
    }
    fn expected() -> String {
        "a finite number".into()
    }
}

impl Readable for char {
    fn read(io: &mut Io) -> Option<Self> {
        io.next_char()
    }
    fn expected() -> String {
        "a character".into()
    }
}

impl Readable for String {
    fn read(io: &mut Io) -> Option<Self> {
        io.parse()
    }
    fn expected() -> String {
        "a word of UTF-8".into()
    }
}

impl Readable for Vec<char> {
    fn read(io: &mut Io) -> Option<Self> {
        Some(String::read(io)?.chars().collect())
    }
    fn expected() -> String {
        "a word of UTF-8".into()
    }
}

impl Readable for Vec<u8> {
    fn read(io: &mut Io) -> Option<Self> {
        Some(io.token().to_vec())
    }
}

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

impl Writable for f32 {
    fn write(&self, io: &mut Io) {
        write!(io, "{self}");
    }
}

impl Writable for f64 {
    fn write(&self, io: &mut Io) {
        write!(io, "{self}");
    }
}

impl Writable for char {
    #[inline]
    fn write(&self, io: &mut Io) {
        io.put(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

impl Writable for str {
    #[inline]
    fn write(&self, io: &mut Io) {
        io.put(self.as_bytes());
    }
}

impl Writable for String {
    fn write(&self, io: &mut Io) {
        io.put(self.as_bytes());
    }
}

impl Writable for [u8] {
    #[inline]
    fn write(&self, io: &mut Io) {
        io.put(self);
    }
}

impl Writable for Vec<u8> {
    fn write(&self, io: &mut Io) {
        io.put(self);
    }
}

impl<const N: usize> Writable for [u8; N] {
    fn write(&self, io: &mut Io) {
        io.put(self);
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write(&self, io: &mut Io) {
        T::write(self, io);
    }
}
