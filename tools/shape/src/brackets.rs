//! Balanced words, as in `s[n] of "()[]" balanced`.
//!
//! A letter is an index into the alphabet. Each even letter opens, and the letter after it closes.

pub fn is_balanced(letters: &[i128]) -> bool {
    let mut open = Vec::new();
    for &letter in letters {
        if letter % 2 == 0 {
            open.push(letter);
        } else if open.pop() != Some(letter - 1) {
            return false;
        }
    }
    open.is_empty()
}

/// Changes only the letters that would keep a word of even length from being balanced.
pub fn balance(letters: &mut [i128]) {
    let mut open = Vec::new();
    let length = letters.len();
    for (position, letter) in letters.iter_mut().enumerate() {
        let must_close = open.len() >= length - position;
        if (must_close || *letter % 2 == 1)
            && let Some(opening) = open.pop()
        {
            *letter = opening + 1;
        } else {
            *letter -= *letter % 2;
            open.push(*letter);
        }
    }
}
