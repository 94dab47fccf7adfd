//! # Hide and seek ([BOJ 1697](https://acmicpc.net/problem/1697)), by breadth-first search
//!
//! From X, one second takes you to X-1, X+1 or 2X. How soon can you get from N to K?
//!
//! Every move costs the same, so positions can be found in order of time: first N, then all that
//! are one second away, then two. A queue keeps that order, since what is found earlier is also
//! explored earlier. So the first time that we reach a position is the soonest possible.
//!
//! The line is endless, but it never pays to go below 0, nor past twice the farther of N and K:
//! the only way back is one step at a time. Time and memory are O(N + K).

use fastio::Io;
use std::collections::VecDeque;

const MAX_POSITION: usize = 100_000;
const UNREACHED: u32 = u32::MAX;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    let start = io.read_in(0..=MAX_POSITION, "a position");
    let goal = io.read_in(0..=MAX_POSITION, "a position");
    let seconds = seconds_from(start, 2 * start.max(goal));
    writeln!(io, "{}", seconds[goal]);
}

/// The fewest seconds from `start` to each position, without leaving `0..=last`.
pub fn seconds_from(start: usize, last: usize) -> Vec<u32> {
    let mut seconds = vec![UNREACHED; last + 1];
    let mut queue = VecDeque::from([start]);
    seconds[start] = 0;
    while let Some(here) = queue.pop_front() {
        for next in [here.saturating_sub(1), here + 1, 2 * here] {
            if next <= last && seconds[next] == UNREACHED {
                seconds[next] = seconds[here] + 1;
                queue.push_back(next);
            }
        }
    }
    seconds
}
