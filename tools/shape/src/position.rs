//! Where a value is among those of its kind.

/// The position of a value in the innermost list, word or `repeat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// Counted from 0, unlike the shape's `index` variable.
    pub index: i128,
    pub count: i128,
}

impl Position {
    /// The position of a value that is not in any list, word or `repeat`.
    pub const ALONE: Self = Self { index: 0, count: 1 };

    /// The same position, counted from the other end.
    pub fn reversed(self) -> Self {
        Self { index: self.count - 1 - self.index, ..self }
    }

    /// Grows evenly from 0 at the first position to `size - 1` at the last. A lone value gets the
    /// latter, since large values are the harder ones.
    pub fn spread_over(self, size: i128) -> i128 {
        let Self { index, count } = self;
        if count == 1 {
            return size - 1;
        }
        if size <= count {
            return index * size / count;
        }
        // This is `(size - 1) * index / (count - 1)`, in a form that cannot overflow.
        (size - 1) / (count - 1) * index + (size - 1) % (count - 1) * index / (count - 1)
    }
}
