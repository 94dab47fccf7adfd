//! Finds the simplest arrangement of lines that explains every sample.

/// The words of a line.
pub type Line<'a> = Vec<&'a str>;

/// A line of more words than this is a list, or is not understood.
const MOST_FIELDS: usize = 8;
const MOST_ITEMS: usize = 8;
const MOST_TAGS: usize = 4;
/// How many arrangements are tried.
const PATIENCE: usize = 20_000;

/// `times * variable + plus`. The variables are the words of the single lines so far, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Count {
    pub variable: Option<usize>,
    pub times: i64,
    pub plus: i64,
}

impl Count {
    pub fn of(self, variables: &[&str]) -> Option<usize> {
        let value = self.variable.map_or(Some(0), |at| variables.get(at)?.parse::<u32>().ok())?;
        (self.times * i64::from(value) + self.plus).try_into().ok()
    }

    fn all(variables: usize) -> impl Iterator<Item = Self> {
        let forms = [(1, 0), (1, -1), (2, 0), (1, 1)].into_iter();
        forms.flat_map(move |(times, plus)| {
            (0..variables).map(move |at| Self { variable: Some(at), times, plus })
        })
    }

    fn cost(self) -> u32 {
        match (self.variable, self.times, self.plus) {
            (None, ..) => 30,
            (_, 1, 0) => 0,
            (_, 1, -1) => 4,
            _ => 12,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub enum Row {
    Fields(usize),
    List(Count),
    /// A count, and that many more words.
    Counted,
    /// The first word says how many there are.
    Tagged(Vec<(String, usize)>),
}

#[derive(Clone)]
pub struct Item {
    /// How often the row comes, if it is repeated.
    pub count: Option<Count>,
    pub row: Row,
}

/// What a test holds for each item: its lines.
pub struct Test<'a> {
    pub variables: Vec<&'a str>,
    pub items: Vec<&'a [Line<'a>]>,
    rest: &'a [Line<'a>],
}

impl<'a> Test<'a> {
    fn read(items: &[Item], lines: &'a [Line<'a>]) -> Option<Self> {
        let mut test = Self { variables: Vec::new(), items: Vec::new(), rest: lines };
        for item in items {
            let mut count = item.count.map_or(Some(1), |count| count.of(&test.variables))?;
            // An empty list is an empty line, and those have been dropped.
            if matches!(item.row, Row::List(length) if length.of(&test.variables) == Some(0)) {
                count = 0;
            }
            let (own, rest) = test.rest.split_at_checked(count)?;
            own.iter().all(|line| item.row.fits(line, &test.variables)).then_some(())?;
            if let (None, Row::Fields(_)) = (item.count, &item.row) {
                test.variables.extend(&own[0]);
            }
            test.items.push(own);
            test.rest = rest;
        }
        Some(test)
    }
}

impl Row {
    fn fits(&self, line: &Line, variables: &[&str]) -> bool {
        match self {
            Self::Fields(count) => line.len() == *count,
            Self::List(count) => count.of(variables) == Some(line.len()),
            Self::Counted => line[0].parse() == Ok(line.len() - 1),
            Self::Tagged(tags) => {
                tags.iter().any(|(tag, count)| tag == line[0] && *count == line.len())
            }
        }
    }
}

#[derive(Clone)]
pub struct Structure {
    pub has_tests: bool,
    pub items: Vec<Item>,
}

impl Structure {
    /// The tests of all samples, if each is explained to its end.
    pub fn tests<'a>(&self, samples: &'a [Vec<Line<'a>>]) -> Option<Vec<Test<'a>>> {
        let mut tests = Vec::new();
        for sample in samples {
            let (count, mut rest) = self.split(sample)?;
            for _ in 0..count {
                let test =
                    Test::read(&self.items, rest).filter(|test| test.rest.len() < rest.len())?;
                rest = test.rest;
                tests.push(test);
            }
            rest.is_empty().then_some(())?;
        }
        Some(tests)
    }

    fn split<'a>(&self, sample: &'a [Line<'a>]) -> Option<(usize, &'a [Line<'a>])> {
        match sample {
            _ if !self.has_tests => Some((1, sample)),
            [first, rest @ ..] if first.len() == 1 => {
                Some((first[0].parse().ok().filter(|&count| count > 0)?, rest))
            }
            _ => None,
        }
    }

    /// Its length, more or less. A count that is never above one explains nothing.
    fn cost(&self, tests: &[Test]) -> u32 {
        let of_count = |count: Count, least| {
            let is_idle = tests.iter().all(|test| count.of(&test.variables) < Some(least));
            count.cost() + if is_idle { 40 } else { 0 }
        };
        let of_item = |Item { count, row }: &Item| {
            let of_row = match row {
                Row::Fields(count) => 10 + 3 * *count as u32,
                // A few words are more often fields than a list that happens to be of as many.
                Row::List(count) => {
                    let is_short = tests.iter().all(|test| count.of(&test.variables) < Some(3));
                    13 + count.cost() + of_count(*count, 2) + 4 * u32::from(is_short)
                }
                Row::Counted => 24,
                Row::Tagged(tags) => 20 + 8 * tags.len() as u32,
            };
            of_row + count.map_or(0, |count| 2 + of_count(count, 2))
        };
        self.items.iter().map(of_item).sum()
    }
}

/// `has_a_line_for_each_test` says whether the outputs suggest that the first number counts tests.
pub fn simplest<'a>(
    samples: &'a [Vec<Line<'a>>],
    has_a_line_for_each_test: bool,
) -> Option<Structure> {
    let mut waiting: std::collections::VecDeque<_> =
        [false, true].map(|has_tests| Structure { has_tests, items: Vec::new() }).into();
    let mut best: Option<(u32, Structure)> = None;
    for _ in 0..PATIENCE {
        let Some(structure) = waiting.pop_front() else { break };
        if let Some(tests) = structure.tests(samples).filter(|_| !structure.items.is_empty()) {
            let for_tests = match (structure.has_tests, tests.len() > samples.len()) {
                (false, _) => 0,
                (true, true) if has_a_line_for_each_test => 10,
                (true, true) => 18,
                (true, false) => 30,
            };
            let cost = structure.cost(&tests) + for_tests;
            if best.as_ref().is_none_or(|(least, _)| cost < *least) {
                best = Some((cost, structure.clone()));
            }
        }
        let firsts =
            samples.iter().map(|sample| Test::read(&structure.items, structure.split(sample)?.1));
        let Some(firsts) = firsts.collect::<Option<Vec<_>>>() else { continue };
        if structure.items.len() < MOST_ITEMS && waiting.len() < PATIENCE {
            let longer =
                |item| Structure { items: [&structure.items[..], &[item]].concat(), ..structure };
            waiting.extend(next_items(&firsts).into_iter().map(longer));
        }
    }
    best.map(|(_, structure)| structure)
}

/// What could come next in the first test of each sample.
fn next_items(firsts: &[Test]) -> Vec<Item> {
    let Some(Test { variables, rest, .. }) = firsts.first() else { return Vec::new() };
    let all_that_is_left = Count { variable: None, times: 0, plus: rest.len() as i64 };
    let counts = Count::all(variables.len()).chain((rest.len() > 3).then_some(all_that_is_left));
    let mut items = Vec::new();
    for count in [None].into_iter().chain(counts.map(Some)) {
        let own = firsts.iter().map(|test| {
            let lines =
                test.rest.get(..count.map_or(Some(1), |count| count.of(&test.variables))?)?;
            Some(lines.iter().map(move |line| (line, &test.variables[..])))
        });
        let lines: Vec<_> =
            own.collect::<Option<Vec<_>>>().into_iter().flatten().flatten().collect();
        let Some((first, _)) = lines.first() else { continue };
        let mut tags: Vec<_> =
            lines.iter().map(|(line, _)| (line[0].to_owned(), line.len())).collect();
        tags.sort();
        tags.dedup();
        let is_tagged = count.is_some()
            && (2..=MOST_TAGS).contains(&tags.len())
            && tags.windows(2).all(|pair| pair[0].0 != pair[1].0)
            && tags.iter().all(|(tag, width)| {
                *width <= MOST_FIELDS && tag.parse::<i64>().map_or(true, |it| (0..10).contains(&it))
            });
        let rows = [Row::Fields(first.len().min(MOST_FIELDS)), Row::Counted].into_iter();
        let rows = rows
            .chain(Count::all(variables.len()).map(Row::List))
            .chain(is_tagged.then_some(Row::Tagged(tags)));
        let fitting =
            rows.filter(|row| lines.iter().all(|(line, variables)| row.fits(line, variables)));
        items.extend(fitting.map(|row| Item { count, row }));
    }
    items
}
