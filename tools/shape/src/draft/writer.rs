//! Writes a structure down as a shape, with names and guessed bounds.

use super::column::{Column, Size};
use super::structure::{Count, Item, Line, Row, Structure, Test};
use crate::grammar::Rules;
use crate::graph;
use std::collections::BTreeSet;
use std::fmt::Write;

const HEADING: &str =
    "# Drafted from the samples. Each bound is a guess: replace it with the statement's.\n";
const LARGEST_SIZE: i128 = 200_000;
/// Where two sizes multiply.
const LARGEST_SIDE: i128 = 1000;
const LARGEST_VALUE: i128 = 1_000_000_000;

/// A line of a sample, and the variables of its test.
type Seen<'a> = (&'a Line<'a>, &'a [&'a str]);

pub struct Writer<'a> {
    structure: &'a Structure,
    tests: &'a [Test<'a>],
    /// The variables that count something.
    sizes: BTreeSet<usize>,
    /// Those of them that multiply.
    factors: BTreeSet<usize>,
    /// Of the variables so far.
    names: Vec<String>,
    taken: BTreeSet<String>,
    sums: Vec<String>,
}

impl<'a> Writer<'a> {
    pub fn new(structure: &'a Structure, tests: &'a [Test<'a>]) -> Self {
        let (sizes, factors, names, sums) = Default::default();
        Self { structure, tests, sizes, factors, names, taken: ["t".into()].into(), sums }
    }

    /// What a variable counts shows only further down, so the first pass is to find that out.
    pub fn write(mut self) -> String {
        self.items();
        self = Self {
            sizes: self.sizes,
            factors: self.factors,
            ..Self::new(self.structure, self.tests)
        };
        let items = self.items();
        let most = if self.tests.len() > 10_000 { "1e6" } else { "1e4" };
        let tests = if self.structure.has_tests {
            format!("tests t in 1..={most}\n")
        } else {
            String::new()
        };
        let mut text = format!("{HEADING}{tests}{items}");
        for term in &self.sums {
            writeln!(text, "sum {term} <= 1e6").ok();
        }
        text
    }

    fn items(&mut self) -> String {
        let mut text = String::new();
        for (at, Item { count, row }) in self.structure.items.iter().enumerate() {
            let own = self
                .tests
                .iter()
                .flat_map(|test| test.items[at].iter().map(|line| (line, &test.variables[..])));
            let lines: Vec<Seen> = own.collect();
            let line = match count {
                None => self.row(row, &lines, None),
                Some(count) => self.graph(at, *count, row, &lines).unwrap_or_else(|| {
                    let (times, row) = (self.count(*count), self.row(row, &lines, Some(*count)));
                    format!("repeat {times}:{}{row}", if row.starts_with('\n') { "" } else { " " })
                }),
            };
            text += &(line + "\n");
        }
        text
    }

    fn row(&mut self, row: &Row, lines: &[Seen], repeat: Option<Count>) -> String {
        let from = |first: usize| {
            Column(
                lines
                    .iter()
                    .flat_map(|(line, own)| line[first..].iter().map(|word| (*word, *own)))
                    .collect(),
            )
        };
        match row {
            Row::Fields(count) if repeat.is_none() => {
                let fields: Vec<_> =
                    (0..*count).map(|at| self.variable(&column(lines, at))).collect();
                fields.join(", ")
            }
            Row::Fields(count) => self.fields(lines, 0..*count, repeat),
            Row::List(count) => {
                self.multiply(repeat, *count);
                let (all, length) = (from(0), self.count(*count));
                let Some(range) = self.range(&all) else {
                    // Words cannot be listed, but a row of a few can be spelt out.
                    return self.fields(lines, 0..lines.first().map_or(0, |it| it.0.len()), repeat);
                };
                let is_distinct =
                    |(line, _): &Seen| line.iter().collect::<BTreeSet<_>>().len() == line.len();
                let is_permutation =
                    range.ends_with(&format!("={length}")) && lines.iter().all(is_distinct);
                let (name, rule) = if is_permutation {
                    (self.name("p"), " distinct")
                } else {
                    (self.name("abc"), "")
                };
                format!("{name}[{length}] in {range}{rule}")
            }
            Row::Counted => {
                let (count, name) = (self.name("kc"), self.name("abc"));
                self.sums.push(count.clone());
                let range = self.range(&from(1)).unwrap_or("1..=1e9".into());
                format!("{count} in 0..=2e5, {name}[{count}] in {range}")
            }
            Row::Tagged(tags) => {
                let mut text = String::new();
                for ((tag, width), word) in
                    tags.iter().zip(["either"].into_iter().chain(std::iter::repeat("or")))
                {
                    let own: Vec<_> =
                        lines.iter().copied().filter(|(line, _)| line[0] == tag).collect();
                    let tag =
                        if tag.parse::<u8>().is_ok() { tag.clone() } else { format!("{tag:?}") };
                    let rest = if *width > 1 {
                        format!(", {}", self.fields(&own, 1..*width, repeat))
                    } else {
                        String::new()
                    };
                    write!(text, "\n  {word}: {tag}{rest}").ok();
                }
                text
            }
        }
    }

    /// A field of a single line, which later ones may name.
    fn variable(&mut self, column: &Column) -> String {
        let number = self.names.len();
        let limit = match (self.factors.contains(&number), self.sizes.contains(&number)) {
            (true, _) => LARGEST_SIDE,
            (_, true) => LARGEST_SIZE,
            _ => LARGEST_VALUE,
        };
        let is_word = limit == LARGEST_VALUE && self.is_word(column);
        let Some(range) = column.range(limit).filter(|_| !is_word) else {
            let word = self.word(column, None);
            self.names.push(String::new());
            return word;
        };
        let name = self.name(if limit == LARGEST_VALUE { "xyzw" } else { "nmqk" });
        if self.structure.has_tests && limit == LARGEST_SIZE {
            self.sums.push(name.clone());
        }
        self.names.push(name.clone());
        format!("{name} in {range}")
    }

    /// Fields of a repeated line. Their names are free again after it.
    fn fields(
        &mut self,
        lines: &[Seen],
        columns: std::ops::Range<usize>,
        repeat: Option<Count>,
    ) -> String {
        let taken = self.taken.clone();
        let fields = columns.map(|at| {
            let column = column(lines, at);
            match self.range(&column).filter(|_| !self.is_word(&column)) {
                Some(range) => format!("{} in {range}", self.name("xyzw")),
                None => self.word(&column, repeat),
            }
        });
        let fields = fields.collect::<Vec<_>>().join(", ");
        if repeat.is_some() {
            self.taken = taken;
        }
        fields
    }

    /// Digits are a word if a variable is their number, as in a grid.
    fn is_word(&self, column: &Column) -> bool {
        column.longest() > 3 && column.0.len() > 1 && column.length(self.names.len()).is_some()
    }

    fn word(&mut self, column: &Column, repeat: Option<Count>) -> String {
        let letters = column.letters();
        if let Some(variable) = column.length(self.names.len()) {
            let count = Count { variable: Some(variable), times: 1, plus: 0 };
            self.multiply(repeat, count);
            return format!("{}[{}] of {letters}", self.name("s"), self.count(count));
        }
        let is_one_of_many = repeat.is_some() || self.structure.has_tests;
        match column.longest() {
            1 => format!("{} of {letters}", self.name("c")),
            ..=20 if is_one_of_many => format!("{}[1..=20] of {letters}", self.name("s")),
            _ => {
                // It is named again at the end, so its name must be its own.
                let name = self.name(if repeat.is_some() { "w" } else { "s" });
                self.sums.extend(is_one_of_many.then(|| format!("len({name})")));
                format!("{name}[1..=2e5] of {letters}")
            }
        }
    }

    fn range(&self, column: &Column) -> Option<String> {
        let known = self.sizes.range(..self.names.len());
        let sizes: Vec<Size> = known.map(|&at| (at, self.names[at].as_str())).collect();
        match column.places_in(&sizes[..sizes.len().min(1)]) {
            Some(((_, name), 1)) => Some(format!("1..={name}")),
            _ => column.range(LARGEST_VALUE),
        }
    }

    /// Pairs within a variable are a tree if they form one, and a graph if it counts nothing else.
    fn graph(&mut self, item: usize, count: Count, row: &Row, lines: &[Seen]) -> Option<String> {
        let &Row::Fields(width @ 2..=3) = row else { return None };
        let ends = Column([column(lines, 0).0, column(lines, 1).0].concat());
        let (variable, is_tree) = (count.variable?, count.plus == -1);
        let vertices = if is_tree { variable } else { variable.checked_sub(1)? };
        let counts_nothing = !self
            .structure
            .items
            .iter()
            .any(|it| it.count.is_some_and(|it| it.variable == Some(vertices)));
        let (_, first) = ends.places_in(&[(vertices, "")]).filter(|_| is_tree || counts_nothing)?;
        let all_keep = |rules| {
            self.tests.iter().all(|test| {
                let end = |word: &str| (word.parse().unwrap_or(first) - first) as u64;
                let edges: Vec<_> =
                    test.items[item].iter().map(|line| (end(line[0]), end(line[1]))).collect();
                graph::fault(test.variables[vertices].parse().unwrap_or(0), &edges, rules).is_none()
            })
        };
        let head = if is_tree {
            all_keep(Rules { is_acyclic: true, ..Rules::default() })
                .then(|| format!("tree {}", self.names[vertices]))?
        } else {
            let simple = if all_keep(Rules { is_simple: true, ..Rules::default() }) {
                " simple"
            } else {
                ""
            };
            let edges = self.count(count);
            format!("graph {} {edges}{simple}", self.names[vertices])
        };
        self.sizes.insert(vertices);
        let rest = if width > 2 {
            format!(", {}", self.fields(lines, 2..width, Some(count)))
        } else {
            String::new()
        };
        Some(format!("{head}{}{rest}", if first == 0 { " from 0" } else { "" }))
    }

    fn count(&mut self, Count { variable, times, plus }: Count) -> String {
        let Some(variable) = variable else { return plus.to_string() };
        self.sizes.insert(variable);
        match (&self.names[variable], times, plus) {
            (name, 2, _) => format!("2 * {name}"),
            (name, _, -1) => format!("{name} - 1"),
            (name, _, 1) => format!("{name} + 1"),
            (name, ..) => name.clone(),
        }
    }

    fn multiply(&mut self, rows: Option<Count>, columns: Count) {
        let Some((rows, columns)) = rows.and_then(|rows| rows.variable.zip(columns.variable))
        else {
            return;
        };
        self.factors.extend([rows, columns]);
        if self.structure.has_tests {
            self.sums.push(format!("{} * {}", self.names[rows], self.names[columns]));
        }
    }

    /// The first of these letters that is free, with a number after it if none is.
    fn name(&mut self, letters: &str) -> String {
        let numbers =
            std::iter::once(String::new()).chain((2..).map(|number: u32| number.to_string()));
        let mut names = numbers
            .flat_map(|number| letters.chars().map(move |letter| format!("{letter}{number}")));
        names.find(|name| self.taken.insert(name.clone())).unwrap_or_default()
    }
}

fn column<'a>(lines: &[Seen<'a>], at: usize) -> Column<'a> {
    Column(
        lines.iter().filter_map(|(line, variables)| Some((*line.get(at)?, *variables))).collect(),
    )
}
