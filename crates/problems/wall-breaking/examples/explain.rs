//! Draws the regions that flood fill finds beside the answer, and works out one wall's sum.

#[path = "explain/search.rs"]
mod search;
#[cfg(test)]
#[path = "explain/tests.rs"]
mod tests;

use search::{Cell, Grid, Region};
use sketch::{Canvas, Color, Picture, Point, Style, Svg, letter};
use std::process::ExitCode;

fn main() -> ExitCode {
    sketch::run::<Drawing>()
}

struct Drawing {
    grid: Grid,
    /// For each region.
    styles: Vec<Style>,
    /// The wall whose sum is worked out, if there is any wall.
    example: Option<Cell>,
}

impl Picture for Drawing {
    fn read(io: &mut fastio::Io) -> Self {
        let grid = Grid::from_input(io);
        // The most telling wall has several regions around it, and one of them on two sides.
        let example = grid.walls().max_by_key(|&wall| {
            let regions = grid.regions_around(wall).len();
            let open_sides = grid.sides(wall).filter(|&(_, cell)| grid.region(cell).is_some());
            (open_sides.count() > regions, regions, grid.reach(wall))
        });
        Self { styles: region_styles(&grid), example, grid }
    }

    fn title(&self) -> String {
        let Grid { rows, columns, sizes, .. } = &self.grid;
        let regions = sketch::counted(sizes.len(), "region");
        format!("Wall breaking: {regions} in a {rows} × {columns} grid")
    }

    fn text_figure(&self) -> Canvas {
        let grid = &self.grid;
        let answer_start = (3 * grid.columns + 7).max(14);
        // Digits can close up where the two grids would not fit side by side.
        let pitch = if grid.columns > 12 { 2 } else { 3 };
        let mut canvas = Canvas::default();
        canvas.tab(3).write("regions", Style::Bold).tab(answer_start).write("answer", Style::Bold);
        for column in 0..grid.columns {
            canvas.at(3 + 3 * column, 1).write(format!("{:>2}", column + 1), Style::Faint);
        }
        for cell @ Cell { row, column } in grid.cells() {
            canvas
                .at(0, 2 + row)
                .write(format!("{:>2}", row + 1), Style::Faint)
                .tab(3 + 3 * column);
            match grid.region(cell) {
                Some(region) => {
                    canvas.write(format!("{:>2} ", letter(region)), self.styles[region])
                }
                None if self.example == Some(cell) => canvas.write("[?]", Style::Dark),
                None => canvas.write("░░░", Style::Faint),
            };
            let (digit, left) = (grid.answer(cell), answer_start + pitch * column);
            match grid.region(cell) {
                Some(_) => canvas.tab(left + 1).write(digit, Style::Faint),
                None if self.example == Some(cell) => {
                    canvas.tab(left).write(format!("[{digit}]"), Style::Dark)
                }
                None => canvas.tab(left + 1).write(digit, Style::Bold),
            };
        }
        canvas
    }

    fn svg_figure(&self) -> Svg {
        let grid = &self.grid;
        let pitch = (280.0 / grid.rows.max(grid.columns) as f64).clamp(34.0, 52.0).round();
        let size = (pitch - 3.0, pitch - 3.0);
        let to_answer = grid.columns as f64 * pitch + 44.0;
        let place =
            |row: usize, column: usize| Point { x: column as f64 * pitch, y: row as f64 * pitch };
        let mut svg = Svg::default();
        let heading = Point { x: (grid.columns - 1) as f64 * pitch / 2.0, y: -pitch / 2.0 - 36.0 };
        svg.label(heading, "regions", 14.0, Style::Bold);
        svg.label(heading.shift(to_answer, 0.0), "answer", 14.0, Style::Bold);
        for row in 0..grid.rows {
            let at = place(row, 0).shift(-pitch / 2.0 - 14.0, 0.0);
            svg.label(at, &(row + 1).to_string(), 12.0, Style::Faint);
        }
        for column in 0..grid.columns {
            let at = place(0, column).shift(0.0, -pitch / 2.0 - 12.0);
            svg.label(at, &(column + 1).to_string(), 12.0, Style::Faint);
        }
        for cell in grid.cells() {
            let at = place(cell.row, cell.column);
            let answer_style = if let Some(region) = grid.region(cell) {
                let style = self.styles[region];
                svg.tile(at, size, 4.0, style);
                svg.label(at.shift(0.0, -6.0), &letter(region), 15.0, style);
                svg.label(at.shift(0.0, 9.0), &grid.sizes[region].to_string(), 11.0, style);
                Style::Faint
            } else if self.example == Some(cell) {
                svg.tile(at, size, pitch, Style::Bold);
                svg.label(at, "?", 18.0, Style::Bold);
                Style::Bold
            } else {
                svg.tile(at, size, 4.0, Style::Dark);
                Style::Dark
            };
            let corner = if self.example == Some(cell) { pitch } else { 4.0 };
            let at = at.shift(to_answer, 0.0);
            svg.tile(at, size, corner, answer_style);
            svg.label(at, &grid.answer(cell).to_string(), 18.0, answer_style);
        }
        svg
    }

    fn notes(&self) -> Canvas {
        let mut notes = Canvas::default();
        notes.write("Sizes", Style::Bold).tab(7);
        for (region, size) in self.grid.sizes.iter().enumerate() {
            self.write_name(notes.wrap(8, 7), region);
            notes.write(format!(" {size:<4}"), Style::Plain);
        }
        if self.grid.sizes.is_empty() {
            notes.write("none: no cell is open", Style::Faint);
        }
        notes.newline().newline();
        match self.example {
            Some(wall) => self.write_sum(&mut notes, wall),
            None => _ = notes.write("There is no wall to break.", Style::Plain),
        }
        notes
    }
}

impl Drawing {
    fn write_name(&self, notes: &mut Canvas, region: Region) {
        notes.write(format!("{:>2} ", letter(region)), self.styles[region]);
    }

    fn write_sum(&self, notes: &mut Canvas, wall: Cell) {
        let (row, column) = (wall.row + 1, wall.column + 1);
        notes.write(format!("Breaking the wall ? at row {row}, column {column}"), Style::Bold);
        notes.newline().write("  itself", Style::Plain).tab(19).write(1, Style::Plain);
        let mut counted = Vec::new();
        for (side, cell) in self.grid.sides(wall) {
            notes.newline().write(format!("  {side}"), Style::Plain).tab(10);
            let Some(region) = self.grid.region(cell) else {
                notes.write("a wall", Style::Faint);
                continue;
            };
            self.write_name(notes, region);
            if counted.contains(&region) {
                notes.tab(15).write("already counted", Style::Faint);
            } else {
                notes.tab(15).write(format!("+ {:>3}", self.grid.sizes[region]), Style::Plain);
                counted.push(region);
            }
        }
        let (reach, digit) = (self.grid.reach(wall), self.grid.answer(wall));
        notes.newline().tab(15).write(format!("= {reach:>3}"), Style::Bold);
        notes.write(format!("   and {reach} mod 10 = "), Style::Plain).write(digit, Style::Bold);
    }
}

/// Colours go round in turn, but skip one that a region across a wall already has: the two
/// would look like one.
fn region_styles(grid: &Grid) -> Vec<Style> {
    let meetings: Vec<_> = grid.walls().map(|wall| grid.regions_around(wall)).collect();
    let mut styles = Vec::new();
    for region in 0..grid.sizes.len() {
        let neighbours = meetings.iter().filter(|regions| regions.contains(&region)).flatten();
        let taken: Vec<Style> =
            neighbours.filter_map(|&other| styles.get(other).copied()).collect();
        let style = |skip| Style::On(Color::nth(region + skip));
        let free = (0..Color::ALL.len()).map(style).find(|style| !taken.contains(style));
        styles.push(free.unwrap_or(style(0)));
    }
    styles
}
