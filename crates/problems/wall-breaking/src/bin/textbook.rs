//! # Wall breaking ([BOJ 16946](https://acmicpc.net/problem/16946)), by flood fill
//!
//! In a grid of open cells and walls, say for each wall how many cells could be reached from it
//! if it alone were broken, modulo 10.
//!
//! A search from every wall is quadratic. But a broken wall reaches only itself and the regions
//! beside it. So we find each region once, by a breadth-first search that labels and counts its
//! cells. A wall then adds up the *different* regions around it: one may touch it on two sides.
//!
//! Each cell enters the queue once, so time and memory are O(NM).

use fastio::Io;
use std::collections::VecDeque;

const MAX_CELLS: usize = 1_000_000;
const OPEN: u8 = b'0';
const WALL: u8 = b'1';

type Cell = (usize, usize);
/// An index into the sizes of the regions.
type Region = usize;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    let rows = io.read_in(1..=MAX_CELLS, "a number of rows");
    let columns = io.read_in(1..=MAX_CELLS / rows, "a number of columns (10^6 cells at most)");
    let grid = io.read_grid(rows, columns);
    if let Some(&stray) = grid.iter().flatten().find(|&&cell| cell != OPEN && cell != WALL) {
        io.reject("only 0 and 1 up to here", format!("'{}'", stray.escape_ascii()));
    }

    let mut regions = vec![vec![None; columns]; rows];
    let mut sizes = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            if grid[row][column] == OPEN && regions[row][column].is_none() {
                sizes.push(flood(&grid, (row, column), sizes.len(), &mut regions));
            }
        }
    }

    for (row, cells) in grid.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            let beside = neighbours(&grid, (row, column)).into_iter();
            let mut around: Vec<_> = beside.filter_map(|(r, c)| regions[r][c]).collect();
            around.sort_unstable();
            around.dedup();
            let reach = 1 + around.iter().map(|&region| sizes[region]).sum::<usize>();
            io.write(if cell == WALL { reach % 10 } else { 0 });
        }
        io.write('\n');
    }
}

/// Marks all that `start` reaches as one `region`, and returns how many cells that is.
fn flood(
    grid: &[Vec<u8>],
    start: Cell,
    region: Region,
    marks: &mut [Vec<Option<Region>>],
) -> usize {
    let mut queue = VecDeque::from([start]);
    marks[start.0][start.1] = Some(region);
    let mut size = 0;
    while let Some(cell) = queue.pop_front() {
        size += 1;
        for (row, column) in neighbours(grid, cell) {
            if grid[row][column] == OPEN && marks[row][column].is_none() {
                marks[row][column] = Some(region);
                queue.push_back((row, column));
            }
        }
    }
    size
}

/// The cells above, below, left and right that are inside the grid.
fn neighbours(grid: &[Vec<u8>], (row, column): Cell) -> Vec<Cell> {
    // A step off the top or the left wraps around to a huge number, which is outside too.
    let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
    let mut cells = vec![(above, column), (row + 1, column), (row, left), (row, column + 1)];
    cells.retain(|&(row, column)| row < grid.len() && column < grid[0].len());
    cells
}
