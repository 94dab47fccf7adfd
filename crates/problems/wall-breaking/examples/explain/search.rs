//! The textbook search: flood fill, then a sum for each wall.

use fastio::Io;
use sketch::check_limit;
use std::collections::VecDeque;

const MAX_SIDE: usize = 20;

/// Regions are numbered in reading order.
pub type Region = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// The cells in each region.
    pub sizes: Vec<usize>,
    /// By row and column; `None` for a wall.
    regions: Vec<Vec<Option<Region>>>,
}

impl Grid {
    pub fn from_input(io: &mut Io) -> Self {
        let [rows, columns] = ["rows", "columns"].map(|what| {
            let count = io.read_in(1.., &format!("a number of {what}"));
            check_limit(io, count, MAX_SIDE, what);
            count
        });
        let open: Vec<_> = (1..=rows).map(|row| read_row(io, row, columns)).collect();
        let mut grid =
            Self { rows, columns, sizes: Vec::new(), regions: vec![vec![None; columns]; rows] };
        for cell in grid.cells() {
            if open[cell.row][cell.column] && grid.region(cell).is_none() {
                grid.flood(cell, &open);
            }
        }
        grid
    }

    fn flood(&mut self, start: Cell, open: &[Vec<bool>]) {
        let (region, mut size) = (self.sizes.len(), 0);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            if open[cell.row][cell.column] && self.region(cell).is_none() {
                self.regions[cell.row][cell.column] = Some(region);
                size += 1;
                queue.extend(self.sides(cell).map(|(_, next)| next));
            }
        }
        self.sizes.push(size);
    }

    pub fn region(&self, cell: Cell) -> Option<Region> {
        self.regions[cell.row][cell.column]
    }

    /// In reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    pub fn walls(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(|&cell| self.region(cell).is_none())
    }

    /// The neighbours inside the grid, each with the name of its side.
    pub fn sides(
        &self,
        Cell { row, column }: Cell,
    ) -> impl Iterator<Item = (&'static str, Cell)> + '_ {
        [
            ("above", Cell { row: row.wrapping_sub(1), column }),
            ("left", Cell { row, column: column.wrapping_sub(1) }),
            ("right", Cell { row, column: column + 1 }),
            ("below", Cell { row: row + 1, column }),
        ]
        .into_iter()
        .filter(|(_, cell)| cell.row < self.rows && cell.column < self.columns)
    }

    /// Each of them once.
    pub fn regions_around(&self, wall: Cell) -> Vec<Region> {
        let mut regions: Vec<_> =
            self.sides(wall).filter_map(|(_, cell)| self.region(cell)).collect();
        regions.sort_unstable();
        regions.dedup();
        regions
    }

    /// How many cells can be reached from `wall` once it is broken.
    pub fn reach(&self, wall: Cell) -> usize {
        1 + self.regions_around(wall).iter().map(|&region| self.sizes[region]).sum::<usize>()
    }

    pub fn answer(&self, cell: Cell) -> usize {
        if self.region(cell).is_some() { 0 } else { self.reach(cell) % 10 }
    }
}

/// Whether each cell is open.
fn read_row(io: &mut Io, row: usize, columns: usize) -> Vec<bool> {
    let expected = format!("row {row} with {columns} digits, each 0 or 1");
    if io.at_end() {
        io.reject(expected, "the end of the input");
    }
    let digits = String::from_utf8_lossy(io.token()).into_owned();
    if let Some(stray) = digits.chars().find(|digit| !matches!(digit, '0' | '1')) {
        io.reject(expected, format!("{stray:?}"));
    }
    if digits.len() != columns {
        io.reject(expected, format!("a row of {}", digits.len()));
    }
    digits.chars().map(|digit| digit == '0').collect()
}
