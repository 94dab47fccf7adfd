#[allow(dead_code)] // Its `main`.
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/bin/textbook.rs"]
mod textbook;

use testkit::prelude::*;

const SIDE: usize = 1000;

/// Whether each cell is a wall.
#[derive(Debug)]
struct Case(Vec<Vec<bool>>);

impl Case {
    fn new(rows: usize, columns: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Self {
        Self(
            (0..rows)
                .map(|row| (0..columns).map(|column| is_wall(row, column)).collect())
                .collect(),
        )
    }

    fn read(io: &mut Io) -> Self {
        let (rows, _): (usize, usize) = io.read();
        Self((0..rows).map(|_| io.token().iter().map(|&digit| digit == b'1').collect()).collect())
    }

    fn open_neighbours(&self, (row, column): Cell) -> impl Iterator<Item = Cell> + '_ {
        [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ]
        .into_iter()
        .filter(|&(row, column)| {
            self.0.get(row).and_then(|cells| cells.get(column)) == Some(&false)
        })
    }

    /// How many cells can be reached from one, straight from the definition.
    fn reach(&self, from: Cell) -> usize {
        let (mut found, mut done) = (vec![from], 0);
        while let Some(&cell) = found.get(done) {
            let new: Vec<_> = self.open_neighbours(cell).filter(|it| !found.contains(it)).collect();
            found.extend(new);
            done += 1;
        }
        done
    }

    fn write_answer(&self, io: &mut Io, mut reach_of_wall: impl FnMut(Cell) -> usize) {
        for (row, cells) in self.0.iter().enumerate() {
            for (column, &is_wall) in cells.iter().enumerate() {
                io.write(if is_wall { reach_of_wall((row, column)) % 10 } else { 0 });
            }
            io.write('\n');
        }
    }
}

type Cell = (usize, usize);

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{} {}", self.0.len(), self.0[0].len())?;
        self.0.iter().try_for_each(|cells| {
            writeln!(
                f,
                "{}",
                cells.iter().map(|&wall| if wall { '1' } else { '0' }).collect::<String>()
            )
        })
    }
}

fn small_cases() -> impl Strategy<Value = Case> {
    // Rows are drawn at full width and then cut, so that both sides shrink freely.
    (1..=7_usize, vec(any::<u8>(), 1..=7)).prop_map(|(columns, rows)| {
        Case::new(rows.len(), columns, |row, column| rows[row] >> column & 1 == 1)
    })
}

fn full_size(mut is_wall: impl FnMut(usize, usize, &mut Rng) -> bool) -> Case {
    let mut rng = Rng::new(1);
    Case::new(SIDE, SIDE, |row, column| is_wall(row, column, &mut rng))
}

fn spec() -> Spec<Case> {
    Spec::new(solution::solve, textbook::solve, small_cases())
        // Near the point where regions join up, so that they come in every size.
        .worst_case("random", || full_size(|_, _, rng| rng.chance(41)))
        .worst_case("checkerboard", || full_size(|row, column, _| (row + column) % 2 == 1))
        // The most pieces, each with a contact to the next band.
        .worst_case("dominoes", || full_size(|row, column, _| ((row + 1) / 2 + column) % 2 == 1))
        .worst_case("broken-comb", || full_size(|_, column, rng| column % 2 == 1 && rng.chance(90)))
        // One corridor that winds through every other column.
        .worst_case("snake", || {
            full_size(|row, column, _| column % 2 == 1 && row != (SIDE - 1) * (column / 2 % 2))
        })
}

testkit::tests!(spec, "../../../testdata");

/// The spec for the code that this CPU is given, and for the code that any other is.
fn both_paths() -> [Spec<Case>; 2] {
    [spec(), spec().with_solution(|io| solution::write_answer(&solution::Grid::read(io), io))]
}

#[test]
fn the_reference_passes_the_saved_cases() {
    spec().with_solution(textbook::solve).check_saved_cases("../../../testdata/wall-breaking");
}

#[test]
fn worst_cases_agree_with_the_reference() {
    both_paths().iter().for_each(Spec::check_worst_cases);
}

#[test]
fn every_grid_up_to_4_by_4_agrees_with_a_search_from_each_wall() {
    for spec in both_paths().into_iter().chain([spec().with_solution(textbook::solve)]) {
        let spec = spec.with_reference(|io| {
            let grid = Case::read(io);
            grid.write_answer(io, |wall| grid.reach(wall));
        });
        for (rows, columns) in (1..=4).flat_map(|rows| (1..=4).map(move |columns| (rows, columns)))
        {
            for bits in 0..1_u32 << (rows * columns) {
                spec.check(&Case::new(rows, columns, |r, c| bits >> (r * columns + c) & 1 == 1));
            }
        }
    }
}

#[test]
fn widths_around_the_ends_of_words() {
    let mut rng = Rng::new(2);
    for spec in both_paths() {
        for columns in (62..=66).chain(126..=130).chain([192, 257]) {
            for (rows, walls) in
                (1..=12).flat_map(|rows| (0..=10).map(move |tenths| (rows, 10 * tenths)))
            {
                spec.check(&Case::new(rows, columns, |_, _| rng.chance(walls)));
            }
        }
    }
}

#[test]
fn long_thin_grids() {
    let mut rng = Rng::new(3);
    for (rows, columns) in [(1, 200_000), (200_000, 1), (3, 70_000)] {
        spec().check(&Case::new(rows, columns, |_, _| rng.chance(40)));
    }
}

#[test]
fn bad_input_is_refused() {
    let row = "line 3: expected row 2 of 2 with 3 digits, each 0 or 1, found";
    for (input, error) in [
        ("2 3\n010\n01\n", format!("{row} a row of 2")),
        ("2 3\n010\n0101\n", format!("{row} a row of 4")),
        ("2 3\n010\n", format!("{row} the end of the input")),
        ("2 3\n010\n021\n", format!("{row} '2'")),
        ("", "line 1: expected a number of rows in 1..=100000000, found the end of the input".into()),
        (
            "10000 10001\n",
            "line 1: expected a number of columns (10^8 cells at most) in 1..=10000, found \"10001\"".into(),
        ),
    ] {
        let refusal = fastio::run_in_memory(input.as_bytes(), solution::solve).unwrap_err();
        assert_eq!(refusal.to_string(), error);
    }
}

#[test]
fn counting_a_region_twice_is_caught() {
    let mistaken = spec().with_solution(|io| {
        let grid = Case::read(io);
        let around = |wall| grid.open_neighbours(wall).map(|cell| grid.reach(cell)).sum::<usize>();
        grid.write_answer(io, |wall| 1 + around(wall));
    });
    let input = mistaken.counterexample().expect("the mistake is caught");
    assert!(input.starts_with("2 2\n"), "{input}");
}
