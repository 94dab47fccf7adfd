//! Writes a layout as the text of a shape. This file has the blocks, and `line_writer` the lines.

use super::count::{Count, Variable};
use super::layout::{Rows, Step, has_form_of_tests, repeats_one_line};
use super::line_writer::literal;
use super::names::NamePool;
use super::reading::{Answers, Reading};
use super::row_kind::{Indices, RowKind};
use super::sizes::Sizes;
use super::variants::split_by_tag;

/// Returns `None` if the samples have values that no shape can describe.
pub fn write_shape(reading: &Reading) -> Option<String> {
    // The name and the bound of a variable depend on how later lines use it. So the shape is
    // written twice, and the first pass only collects the sizes.
    let mut first_pass = Writer::new(reading, Sizes::default());
    first_pass.write_steps()?;
    let mut writer = Writer::new(reading, first_pass.sizes);
    writer.write_steps()?;

    let mut lines = writer.lines;
    let terms = &writer.sum_terms;
    for term in terms {
        // The limit on `n * m` holds `n` down too.
        let is_implied = terms.iter().any(|other| other.starts_with(&format!("{term} * ")));
        if !is_implied {
            lines.push(format!("sum {term} <= 1e6"));
        }
    }
    Some(lines.join("\n") + "\n")
}

pub struct Writer<'r, 'a> {
    pub reading: &'r Reading<'a>,
    pub sizes: Sizes,
    pub names: NamePool,
    /// The name of each variable that has been written so far.
    pub variable_names: Vec<String>,
    pub latest_list: Option<NamedList>,
    /// The blocks around the current line, from the outermost.
    pub blocks: Vec<Block<'a>>,
    /// The expressions that get a `sum` line at the end of the shape.
    sum_terms: Vec<String>,
    lines: Vec<String>,
}

#[derive(Clone)]
pub struct NamedList {
    pub name: String,
    /// The position of the step that holds its values.
    pub position: usize,
}

pub struct Block<'a> {
    rows: Rows<'a>,
    /// The variables from this one on are defined inside the block.
    first_variable: Variable,
    /// Whether the block is the tests, whose lines are not indented.
    is_tests: bool,
    outer_list: Option<NamedList>,
}

impl Block<'_> {
    /// The variables that the number of rows depends on.
    fn variables(&self) -> Vec<Variable> {
        Step::Repeat(self.rows).count().map(Count::variables).unwrap_or_default()
    }
}

impl<'r, 'a> Writer<'r, 'a> {
    fn new(reading: &'r Reading<'a>, sizes: Sizes) -> Self {
        Self {
            reading,
            sizes,
            names: NamePool::new(),
            variable_names: Vec::new(),
            latest_list: None,
            blocks: Vec::new(),
            sum_terms: Vec::new(),
            lines: Vec::new(),
        }
    }

    fn write_steps(&mut self) -> Option<()> {
        let steps = &self.reading.steps;
        let mut position = 0;
        if self.has_tests() {
            self.write_tests_line();
            position = 2;
        }
        while let Some(&step) = steps.get(position) {
            match step {
                Step::Repeat(rows) if repeats_one_line(steps, position) => {
                    self.write_repeated_line(position, rows)?;
                    position += 2;
                }
                Step::Repeat(rows) => {
                    let count = self.row_count(position, rows);
                    self.push_line(&format!("repeat {count}:"));
                    self.begin_block(rows, false);
                }
                Step::Line { fields, list } => {
                    let line = self.line(position, fields, list)?;
                    self.push_line(&line);
                }
                Step::Tagged => self.write_branches(position)?,
                Step::End => self.end_block(),
            }
            position += 1;
        }
        Some(())
    }

    /// Tests do not depend on their number or on their order, and each has its answer.
    fn has_tests(&self) -> bool {
        let steps = &self.reading.steps;
        if !has_form_of_tests(steps) {
            return false;
        }
        let mut counts = steps[2..].iter().filter_map(|step| step.count());
        let is_independent = counts.all(|count| {
            let needs_test_number = count.depends_on_index() && repeats_one_line(steps, 1);
            !count.variables().contains(&0) && !needs_test_number
        });
        let is_answered = match self.reading.answers(1) {
            Answers::OnePerRow => true,
            Answers::Unclear => !repeats_one_line(steps, 1),
            Answers::TooFew => false,
        };
        is_independent && is_answered && !self.is_square_of_letters()
    }

    fn is_square_of_letters(&self) -> bool {
        repeats_one_line(&self.reading.steps, 1)
            && self.reading.lines[2].iter().all(|line| {
                let is_as_long = |word: &str| line.context.number(0) == Some(word.len() as i64);
                matches!(line.tokens, [word] if word.len() > 1 && is_as_long(word))
            })
    }

    fn write_tests_line(&mut self) {
        let are_many = self.reading.runs[1].iter().any(|run| run.rows > 10_000);
        self.push_line(&format!("tests t in 1..={}", if are_many { "1e6" } else { "1e4" }));
        self.variable_names.push("t".into());
        self.begin_block(Rows::Stated(Count::of(0)), true);
    }

    fn write_repeated_line(&mut self, repeat: usize, rows: Rows<'a>) -> Option<()> {
        let position = repeat + 1;
        let step = self.reading.steps[position];
        let (fields, list, kind) = match step {
            Step::Line { fields, list: None } => (fields, None, RowKind::of(self.reading, repeat)),
            Step::Line { fields, list } => (fields, list, RowKind::Plain),
            _ => (0, None, RowKind::TypedQueries),
        };
        let count = self.row_count(repeat, rows);
        let heading = match kind {
            RowKind::Tree(vertices) => self.graph("tree", vertices, ""),
            RowKind::SimpleGraph(vertices) => {
                self.graph("graph", vertices, &format!(" {count} simple"))
            }
            RowKind::Ranges(ends) => format!("repeat {count}: {}", self.range_ends(ends)),
            RowKind::TypedQueries | RowKind::Plain => format!("repeat {count}:"),
        };
        self.push_line(&heading);

        self.begin_block(rows, false);
        let first_variable = self.variable_names.len();
        match kind {
            RowKind::TypedQueries => self.write_branches(position)?,
            RowKind::Plain => {
                let line = self.line(position, fields, list)?;
                self.append(" ", &line);
            }
            RowKind::Tree(_) | RowKind::SimpleGraph(_) | RowKind::Ranges(_) => {
                let lines: Vec<_> = self.reading.lines[position].iter().collect();
                for field in self.unnamed_fields(&lines, 2..fields) {
                    self.append(", ", &field);
                }
            }
        }
        self.variable_names.resize(first_variable + fields, String::new());
        self.end_block();

        if step == Step::fields(1) {
            let name = self.variable_names[first_variable].clone();
            self.latest_list = Some(NamedList { name, position });
        } else {
            self.names.release_values(&self.variable_names[first_variable..]);
        }
        Some(())
    }

    /// Writes an `either` with one branch for each tag.
    fn write_branches(&mut self, position: usize) -> Option<()> {
        let variants = split_by_tag(&self.reading.lines[position])?;
        for (number, variant) in variants.iter().enumerate() {
            let keyword = if number == 0 { "either" } else { "or" };
            let mut fields = vec![literal(variant.tag)];
            fields.extend(self.unnamed_fields(&variant.lines, 1..variant.width));
            self.push_line(&format!("{keyword}: {}", fields.join(", ")));
        }
        Some(())
    }

    fn graph(&mut self, keyword: &str, vertices: Indices, rules: &str) -> String {
        let vertex_count = self.count(Count::of(vertices.size));
        let numbering = if vertices.base == 0 { " from 0" } else { "" };
        format!("{keyword} {vertex_count}{rules}{numbering}")
    }

    fn range_ends(&mut self, Indices { size, base }: Indices) -> String {
        self.sizes.record_product(&[size]);
        let left = self.names.take("l");
        let right = self.names.take("r");
        let end = format!("..{}{}", if base == 0 { "" } else { "=" }, self.variable_names[size]);
        format!("{left} in {base}{end}, {right} in {left}{end}")
    }

    fn row_count(&mut self, repeat: usize, rows: Rows) -> String {
        if let Rows::Stated(count) = rows {
            return self.count(count);
        }
        unstated_count(self.reading.runs[repeat].iter().map(|run| run.rows))
    }

    /// Writes a count, and limits the sizes by which the input grows with it.
    pub fn count(&mut self, count: Count) -> String {
        let list = self.latest_list.as_ref();
        let text = count.write(&self.variable_names, list.map_or("", |list| &list.name));
        if let (Count::Element | Count::ElementLength, Some(list)) = (count, list) {
            self.sizes.lists_of_lengths.push(list.position);
        }
        // A count that comes from outside a block is used again in each of its rows.
        let own = count.variables();
        let reusing_blocks = match own.iter().max() {
            _ if count.depends_on_index() => 1,
            Some(&newest) => self.blocks.iter().filter(|it| newest < it.first_variable).count(),
            None => 0,
        };
        let (outer, reusing) = self.blocks.split_at(self.blocks.len() - reusing_blocks);
        let mut factors: Vec<_> = reusing.iter().flat_map(Block::variables).collect();
        if count.depends_on_index() {
            // Such rows are about as long as they are many.
            factors.extend(factors.clone());
        } else {
            factors.extend(&own);
        }
        self.sizes.record_product(&factors);
        // These may be new even here, as `m` is in `repeat n: a[m - index]`.
        self.sizes.record_product(&own);

        let mut terms: Vec<_> = factors.iter().map(|&it| &self.variable_names[it][..]).collect();
        if let Count::PowerOfTwo(exponent) = count {
            self.sizes.record_exponent(exponent);
            terms.pop();
            terms.push(&text);
        }
        // A size that is chosen anew in each row of a block needs a limit on its total.
        if !outer.is_empty() && !terms.is_empty() {
            self.add_sum(terms.join(" * "));
        }
        text
    }

    pub fn add_sum(&mut self, term: String) {
        if !self.sum_terms.contains(&term) {
            self.sum_terms.push(term);
        }
    }

    /// Whether the current line is inside a `repeat`, as opposed to at most the tests.
    pub fn is_in_repeat(&self) -> bool {
        self.blocks.iter().any(|block| !block.is_tests)
    }

    /// Whether a count may be written here. It cannot refer to a later field of the current line,
    /// and a test cannot refer to `t` or to its own `index`.
    pub fn can_use(&self, count: Count) -> bool {
        let has_tests = self.blocks.first().is_some_and(|block| block.is_tests);
        let usable = usize::from(has_tests)..self.variable_names.len();
        count.variables().iter().all(|variable| usable.contains(variable))
            && (!count.depends_on_index() || self.is_in_repeat())
    }

    fn begin_block(&mut self, rows: Rows<'a>, is_tests: bool) {
        let first_variable = self.variable_names.len();
        let outer_list = self.latest_list.clone();
        self.blocks.push(Block { rows, first_variable, is_tests, outer_list });
    }

    fn end_block(&mut self) {
        let block = self.blocks.pop().expect("each `End` has its `Repeat`");
        self.latest_list = block.outer_list;
        if let Rows::UpToMarker(marker) = block.rows {
            let literals: Vec<_> = marker.iter().map(|token| literal(token)).collect();
            self.push_line(&literals.join(", "));
        }
    }

    fn push_line(&mut self, text: &str) {
        let depth = self.blocks.iter().filter(|block| !block.is_tests).count();
        self.lines.push("  ".repeat(depth) + text);
    }

    /// Continues the latest line.
    fn append(&mut self, separator: &str, text: &str) {
        self.lines.last_mut().expect("a heading was written").extend([separator, text]);
    }
}

/// Writes a range such as `1..=100` that holds all `counts`.
pub fn unstated_count(counts: impl Iterator<Item = usize> + Clone) -> String {
    let low = counts.clone().min().unwrap_or(1).min(1);
    let most = counts.max().unwrap_or(0);
    let mut high = 100;
    while high < most {
        high *= 10;
    }
    format!("{low}..={high}")
}
