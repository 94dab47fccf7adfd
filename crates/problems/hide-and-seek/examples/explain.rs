//! Draws breadth-first search over the number line: a row for each second, with the positions
//! first reached in it. The rows slide so that one shortest route runs straight down.

#[path = "explain/layout.rs"]
mod layout;
#[path = "explain/search.rs"]
mod search;
#[cfg(test)]
#[path = "explain/tests.rs"]
mod tests;

use layout::Layout;
use search::{LINE_END, Search};
use sketch::{Canvas, Color, Curve, Picture, Point, Style, Svg};
use std::process::ExitCode;

const ROUTE: Style = Style::On(Color::nth(0));

fn main() -> ExitCode {
    sketch::run::<Search>()
}

impl Picture for Search {
    fn read(io: &mut fastio::Io) -> Self {
        Self::from_input(io)
    }

    fn title(&self) -> String {
        let seconds = self.route.len() - 1;
        let (start, goal) = (self.route[0], self.route[seconds]);
        format!("Hide and seek: from {start} to {goal} in {}", sketch::counted(seconds, "second"))
    }

    fn text_figure(&self) -> Canvas {
        let layout = Layout::new(self);
        let width = layout.slot_width;
        let slot_end = |slot| 9 + (slot + 1) * width;
        let mut canvas = Canvas::default();
        canvas.write("second   positions first reached", Style::Bold);
        for (second, row) in layout.rows.iter().enumerate() {
            let line = 2 + 2 * second;
            canvas.at(0, line).write(format!("{second:>6}"), Style::Bold);
            for &(slot, position) in &row.shown {
                let (text, style) = if slot == layout.route_slot {
                    (format!("[{position}]"), ROUTE)
                } else {
                    (format!("{position} "), Style::Plain)
                };
                canvas.tab(slot_end(slot) - text.len()).write(text, style);
            }
            for (slot, outwards, note) in row.omissions() {
                let start =
                    if outwards < 0 { slot_end(slot - 1) - note.len() } else { slot_end(slot) + 1 };
                canvas.tab(start).write(note, Style::Faint);
            }
            if let Some((_, step)) = self.came_from(self.route[second]) {
                canvas.at(slot_end(layout.route_slot) - 2, line - 1);
                canvas.write(format!("┃ {step}"), Style::Bold);
            }
        }
        canvas
    }

    fn svg_figure(&self) -> Svg {
        const HALF_HEIGHT: f64 = 14.0;
        let layout = Layout::new(self);
        let pitch = 10.0 + 9.0 * layout.slot_width as f64;
        let place = |slot: usize, second: usize| Point {
            x: 50.0 + (slot as f64 + 0.5) * pitch,
            y: 84.0 * second as f64,
        };
        let mut svg = Svg::default();
        for (second, pair) in (1..).zip(layout.rows.windows(2)) {
            for &(slot, position) in &pair[1].shown {
                let parent = self.came_from(position).map(|(parent, _)| parent);
                if let Some(&(from, _)) = pair[0].shown.iter().find(|shown| Some(shown.1) == parent)
                {
                    let start = place(from, second - 1).shift(0.0, HALF_HEIGHT);
                    let end = place(slot, second).shift(0.0, -HALF_HEIGHT);
                    let curve = Curve([start, start.shift(0.0, 24.0), end.shift(0.0, -24.0), end]);
                    svg.curve(
                        curve,
                        if slot == layout.route_slot { Style::Bold } else { Style::Faint },
                    );
                }
            }
        }
        for (second, row) in layout.rows.iter().enumerate() {
            let stop = place(layout.route_slot, second);
            svg.label(Point { x: 16.0, ..stop }, &format!("{second} s"), 14.0, Style::Bold);
            for &(slot, position) in &row.shown {
                let style = if slot == layout.route_slot { ROUTE } else { Style::Plain };
                svg.tile(place(slot, second), (pitch - 8.0, 2.0 * HALF_HEIGHT), 6.0, style);
                svg.label(place(slot, second), &position.to_string(), 14.0, style);
            }
            for (slot, outwards, note) in row.omissions() {
                let at = place(slot, second).shift(outwards as f64 * (pitch / 2.0 + 44.0), 0.0);
                svg.label(at, &note, 13.0, Style::Faint);
            }
            if let Some((_, step)) = self.came_from(self.route[second]) {
                svg.tile(stop.shift(0.0, -42.0), (32.0, 20.0), 10.0, Style::Dark);
                svg.label(stop.shift(0.0, -42.0), &step.to_string(), 13.0, Style::Dark);
            }
        }
        svg
    }

    fn notes(&self) -> Canvas {
        let mut notes = Canvas::default();
        let key =
            format!("A row holds the positions, up to {LINE_END}, first reached in that second.");
        notes.write(key, Style::Faint);
        notes.newline().newline().write("One shortest route:", Style::Bold).newline();
        for &stop in &self.route {
            if let Some((_, step)) = self.came_from(stop) {
                notes.wrap(16, 0).write(format!(" ({step})→ "), Style::Plain);
            }
            notes.write(format!(" {stop} "), ROUTE);
        }
        notes
    }
}
