//! Which positions fit in each row, and where. Both figures use the same slots.

use crate::search::{Position, Search};

/// Characters that a row's positions may take.
const ROW_WIDTH: usize = 68;

/// As much of one second as fits.
pub struct Row {
    /// Each position with its slot, counted from the left.
    pub shown: Vec<(usize, Position)>,
    /// How many smaller and larger positions are left out.
    hidden: [usize; 2],
}

pub struct Layout {
    pub rows: Vec<Row>,
    /// Characters in a slot: the longest number and room for brackets.
    pub slot_width: usize,
    pub route_slot: usize,
}

impl Layout {
    pub fn new(search: &Search) -> Self {
        let seconds = || search.seconds.iter().zip(&search.route);
        let smaller = |(reached, stop): (&Vec<Position>, _)| reached.partition_point(|p| p < stop);
        let widest_left = seconds().map(smaller).max().unwrap_or(0);
        let widest_right = seconds().map(|s| s.0.len() - 1 - smaller(s)).max().unwrap_or(0);

        let slot_width = search.seconds.iter().flatten().max().unwrap_or(&0).to_string().len() + 2;
        // Each side has half the room, and whatever the other side does not need.
        let room = ROW_WIDTH / slot_width - 1;
        let left = widest_left.min((room / 2).max(room.saturating_sub(widest_right)));
        let right = widest_right.min(room - left);
        // The count of what is left out needs a margin, of about eleven characters.
        let route_slot = left + if left < widest_left { 11 / slot_width + 1 } else { 0 };
        let rows = seconds().map(|second @ (reached, _)| {
            let (stop, end) = (smaller(second), reached.len() - 1);
            let (first, last) = (stop.saturating_sub(left), end.min(stop + right));
            let shown = (first..=last).map(|index| (route_slot + index - stop, reached[index]));
            Row { shown: shown.collect(), hidden: [first, end - last] }
        });
        Self { rows: rows.collect(), slot_width, route_slot }
    }
}

impl Row {
    /// For each side that leaves positions out: its outermost slot, -1 or 1 for outwards, a note.
    pub fn omissions(&self) -> impl Iterator<Item = (usize, isize, String)> {
        let ends = [(self.shown[0].0, -1), (self.shown[self.shown.len() - 1].0, 1)];
        let sides = ends.into_iter().zip(self.hidden).filter(|&(_, count)| count > 0);
        sides.map(|((slot, outwards), count)| (slot, outwards, format!("{count} more")))
    }
}
