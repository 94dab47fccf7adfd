//! A recipe, and the three kinds of pattern that it is made of.

use super::amount::Amount;
use super::palette::Palette;
use super::parts::{PartKind, Parts, Role};
use super::point::{Context, Point};
use super::progression::{Dice, Progression};
use crate::graph::GraphStyle;
use crate::position::Position;
use crate::variables::Slot;
use serde::{Deserialize, Serialize};

/// How to make an input of one shape, at any size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// One for each part of the shape.
    pub(crate) patterns: Vec<Pattern>,
    /// Whether the first rows may use up a `sum`, and leave only the least for the others.
    pub(crate) is_greedy: bool,
    pub(crate) seed: u64,
}

impl Recipe {
    /// The largest counts, and uniformly random values.
    pub(crate) fn uniform(parts: &Parts) -> Self {
        let patterns = parts.all.iter().map(|part| match part.role() {
            Role::Count => Pattern::Count(Count::Fixed(Amount::All)),
            Role::Values | Role::Choice => Pattern::Values(Values::RANDOM),
            Role::Graph => Pattern::Graph(GraphStyle::RANDOM),
        });
        Self { patterns: patterns.collect(), is_greedy: false, seed: 0 }
    }

    /// Does nothing if there is no such count.
    pub(crate) fn set_count(&mut self, parts: &Parts, count: Option<Slot>, amount: Amount) {
        for (part, pattern) in parts.all.iter().zip(&mut self.patterns) {
            if matches!(part.kind, PartKind::Count(slot) if Some(slot) == count) {
                *pattern = Pattern::Count(Count::Fixed(amount));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    Count(Count),
    Values(Values),
    Graph(GraphStyle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Count {
    /// This much of the highest value.
    Fixed(Amount),
    Random,
    /// One more in each row than in the row before.
    Rising,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values {
    pub palette: Palette,
    pub progression: Progression,
    pub course: Course,
    /// One value that breaks the pattern.
    pub exception: Option<(Spot, Point)>,
}

/// How a progression runs through a grid, through any other lists or words in a `repeat`, or
/// through the edges of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Course {
    EachRow,
    /// Every row is the same.
    SameRows,
    /// All the values of a row are equal, and the progression runs from row to row.
    Down,
    /// The rows are one long sequence.
    Through,
    /// The same, but every second row runs backwards.
    Winding,
    Diagonal,
    /// One winding corridor of the palette's first value, between walls of its last.
    Corridor,
    /// The edges of the graph's tree weigh 1, and the progression runs through the other edges.
    /// The best route then has the most edges, and a search finds many worse ones first.
    ExtraEdges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spot {
    First,
    Middle,
    Last,
    Anywhere,
}

impl Values {
    pub const RANDOM: Self = Self::new(Palette::Any, Progression::Random);

    pub const fn new(palette: Palette, progression: Progression) -> Self {
        Self { palette, progression, course: Course::EachRow, exception: None }
    }

    pub fn all(point: impl Into<Point>) -> Self {
        Self::new(Palette::One(point.into()), Progression::Random)
    }

    /// The position in the sequence that the progression runs through.
    pub fn along_course(self, column: Position, row: Position) -> Position {
        let through = |column: Position| Position {
            index: row.index * column.count + column.index,
            count: row.count * column.count,
        };
        match self.course {
            Course::EachRow | Course::SameRows | Course::ExtraEdges => column,
            Course::Down => row,
            Course::Winding if row.index % 2 == 1 => through(column.reversed()),
            Course::Through | Course::Winding | Course::Corridor => through(column),
            Course::Diagonal => {
                Position { index: row.index + column.index, count: row.count + column.count - 1 }
            }
        }
    }

    /// The value at `column` of `row`. It may be outside the interval.
    pub fn value(
        self,
        column: Position,
        row: Position,
        context: &Context,
        dice: &mut Dice,
    ) -> i128 {
        if column.index == 0 && self.course == Course::EachRow {
            dice.begin_sequence();
        }
        let position = match (self.course, context.extra_edge) {
            (Course::ExtraEdges, None) => return 1,
            (Course::ExtraEdges, Some(position)) => position,
            _ => self.along_course(column, row),
        };
        if let Some((spot, point)) = self.exception
            && position.index == spot.index(position.count, dice)
        {
            return point.value(context);
        }
        let size = self.palette.size(context);
        let index = match (self.course, self.progression) {
            (Course::Corridor, _) if is_wall(column, row) => size - 1,
            (Course::Corridor, _) => 0,
            (Course::SameRows | Course::Down | Course::Diagonal, Progression::Random) => {
                dice.fixed_for(position.index, size)
            }
            (_, progression) => progression.index(position, size, dice),
        };
        self.palette.value(index, context)
    }
}

impl Spot {
    fn index(self, count: i128, dice: &Dice) -> i128 {
        match self {
            Self::First => 0,
            Self::Middle => count / 2,
            Self::Last => count - 1,
            Self::Anywhere => dice.fixed_for(-1, count),
        }
    }
}

/// Every second row is a wall, with a gap at its right and its left end in turn.
fn is_wall(column: Position, row: Position) -> bool {
    let gap = if row.index % 4 == 1 { column.count - 1 } else { 0 };
    row.index % 2 == 1 && column.index != gap
}
