//! The textbook search, with a record of how it came to each position.

use fastio::Io;
use sketch::check_limit;
use std::collections::HashMap;
use std::fmt;

const MAX_POSITION: Position = 100_000;
const MAX_SECONDS: usize = 40;
/// The search has to stop somewhere, and no shortest route goes past twice its goal.
pub const LINE_END: Position = 2 * MAX_POSITION;

pub type Position = usize;

#[derive(Clone, Copy)]
pub enum Move {
    Back,
    Forward,
    Double,
}

impl Move {
    fn apply(self, position: Position) -> Option<Position> {
        match self {
            Self::Back => position.checked_sub(1),
            Self::Forward => Some(position + 1),
            Self::Double => Some(position * 2),
        }
        .filter(|&next| next <= LINE_END)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Back => "−1",
            Self::Forward => "+1",
            Self::Double => "×2",
        })
    }
}

pub struct Search {
    /// The positions first reached in each second, in rising order.
    pub seconds: Vec<Vec<Position>>,
    /// One position for each second, from start to goal.
    pub route: Vec<Position>,
    arrivals: HashMap<Position, Option<(Position, Move)>>,
}

impl Search {
    pub fn from_input(io: &mut Io) -> Self {
        let [start, goal] = [(); 2].map(|()| {
            let position = io.read_in(0.., "a position");
            check_limit(io, position, MAX_POSITION, "for a position");
            position
        });
        let search = Self::between(start, goal);
        check_limit(io, search.route.len() - 1, MAX_SECONDS, "seconds from N to K");
        search
    }

    fn between(start: Position, goal: Position) -> Self {
        let mut arrivals = HashMap::from([(start, None)]);
        let mut seconds = vec![vec![start]];
        while !arrivals.contains_key(&goal) {
            let mut reached = Vec::new();
            for &position in &seconds[seconds.len() - 1] {
                for step in [Move::Back, Move::Forward, Move::Double] {
                    if let Some(next) = step.apply(position).filter(|p| !arrivals.contains_key(p)) {
                        arrivals.insert(next, Some((position, step)));
                        reached.push(next);
                    }
                }
            }
            reached.sort_unstable();
            seconds.push(reached);
        }
        let back = |position: &Position| arrivals[position].map(|(before, _)| before);
        let mut route: Vec<_> = std::iter::successors(Some(goal), back).collect();
        route.reverse();
        Self { seconds, route, arrivals }
    }

    /// The position one second earlier and the move from it. The start has neither.
    pub fn came_from(&self, position: Position) -> Option<(Position, Move)> {
        self.arrivals[&position]
    }
}
