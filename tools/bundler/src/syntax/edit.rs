//! Edits to a list of tokens that leave the layout around them tidy.

use std::ops::Range;

use super::token::{Token, TokenKind};

/// Replaces `range` with `new`, which takes over its leading trivia and, for errors, its location.
pub fn replace(tokens: &mut Vec<Token>, range: Range<usize>, mut new: Vec<Token>) {
    let Some(first) = new.first_mut() else {
        remove(tokens, range);
        return;
    };
    let old = &tokens[range.start];
    first.trivia = old.trivia.clone() + first.trivia.trim_start();
    if first.location.is_none() {
        first.location.clone_from(&old.location);
    }
    tokens.splice(range, new);
}

/// Removes `range`. The comments on both sides stay, and so does the taller of the two spaces.
pub fn remove(tokens: &mut Vec<Token>, range: Range<usize>) {
    let start = range.start;
    let Some(first_removed) = tokens.drain(range).next() else { return };
    let Some(next) = tokens.get_mut(start) else { return };

    let comments_before = first_removed.trivia.trim_end();
    let space_before = &first_removed.trivia[comments_before.len()..];
    let comments_after = next.trivia.trim_start();
    let space_after = &next.trivia[..next.trivia.len() - comments_after.len()];
    let lines_before = space_before.matches('\n').count();
    let lines_after = space_after.matches('\n').count();

    let keeps_space_after = match next.kind {
        TokenKind::Close => comments_before.is_empty() || lines_after > 0,
        _ => start > 0 && lines_after > lines_before,
    };
    let space = if keeps_space_after { space_after } else { space_before };
    next.trivia = [comments_before, space, comments_after].concat();
}

/// Adds `new` at the end of a file or a group, before its `Close`.
pub fn insert_before_close(tokens: &mut Vec<Token>, new: Vec<Token>) {
    let close = tokens.len() - 1;
    tokens.splice(close..close, new);
}
