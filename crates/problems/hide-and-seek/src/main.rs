//! # Hide and seek ([BOJ 1697](https://acmicpc.net/problem/1697))
//!
//! From X, one second takes you to X-1, X+1 or 2X. How soon can you get from N to K?
//!
//! Breadth-first search tries every position. Going back from K, there is hardly a choice.
//! Two steps after a doubling do what one step before it does, so a shortest route takes at
//! most one step after each doubling. The last doubling thus lands on K if K is even, and on
//! K-1 or K+1 if it is odd. Halve, and ask again; or stop, and walk the rest from N.
//!
//! The choices do not multiply: the halves of two neighbours are again two neighbours. So we
//! carry just `low` and `low + 1`, each with its time to K. O(log K) time, O(1) memory.

use fastio::Io;

const MAX_POSITION: u64 = 1_000_000_000_000_000_000;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    let mut position = || io.read_in(0..=MAX_POSITION, "a position");
    let seconds = fewest_seconds(position(), position());
    writeln!(io, "{seconds}");
}

fn fewest_seconds(start: u64, goal: u64) -> u64 {
    let (mut low, mut from_low, mut from_high) = (goal, 0, 1);
    let mut best = start.abs_diff(goal);
    while low > 0 {
        (from_low, from_high) = if low % 2 == 0 {
            // The upper half doubles to `low + 2`, and steps back.
            (from_low + 1, from_high + 2)
        } else {
            // The lower half doubles to `low - 1`, and steps on.
            (from_low + 2, from_high + 1)
        };
        // Either half may also step to the other.
        (from_low, from_high) = (from_low.min(from_high + 1), from_high.min(from_low + 1));
        low /= 2;
        best = best.min(start.abs_diff(low) + from_low).min(start.abs_diff(low + 1) + from_high);
    }
    best
}
