//! Parses the blocks of a shape, and the lines that start with a keyword.

use super::expressions::ExpressionParser;
use super::fields::{parse_count, parse_fields};
use super::lexer::Line;
use super::rules::{parse_distinct, parse_order, parse_where};
use super::scope::Scope;
use super::token::TokenKind;
use crate::ast::{Block, Graph, Order, Repeat, Shape, Step, StepKind, Sum};
use crate::error::{Error, Place};
use crate::expression::{Expression, Operator};
use crate::graph::GraphRules;
use crate::variables::Slot;
use std::iter::Peekable;
use std::vec;

const MAX_DEPTH: usize = 8;

pub fn parse_shape(lines: Vec<Line>) -> Result<Shape, Error> {
    let mut parser = Parser {
        lines: lines.into_iter().peekable(),
        scope: Scope::new(),
        sums: Vec::new(),
        depth: 0,
    };
    let tests_line = parser.tests_line()?;
    let mut body = parser.block()?;
    if let Some(stray) = parser.lines.peek() {
        return Err(stray.expected("a line that is indented like the first"));
    }
    let test_count_slot = tests_line.as_ref().map(|line| line.count_slot);
    if let Some(tests_line) = tests_line {
        body = tests_line.repeat(body)?;
    }
    let Scope { names, lists, labels, .. } = parser.scope;
    Ok(Shape { body, sums: parser.sums, names, lists, labels, test_count_slot })
}

/// A parsed line such as `tests t in 1..=100`.
struct TestsLine {
    /// The step for the number of tests, and the step for the line's end.
    steps: Block,
    count_slot: Slot,
}

impl TestsLine {
    /// Returns the body of the whole shape: this line, and then a `repeat` of `one_test`.
    fn repeat(self, one_test: Block) -> Result<Block, Error> {
        let mut steps = self.steps;
        let place = steps[0].place;
        if one_test.is_empty() {
            return Err(place.error("expected the lines of one test below this"));
        }
        let count = Expression::Variable(self.count_slot);
        let repeat = Repeat { count, body: one_test, columns: Vec::new(), end_marker: None };
        steps.push(Step { place, kind: StepKind::Repeat(repeat) });
        Ok(steps)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keyword {
    Tests,
    Repeat,
    Either,
    Or,
    Tree,
    Graph,
    Where,
    Sum,
    Distinct,
    Ordered(Order),
}

/// Returns the keyword at the line's cursor. Keywords are not reserved: `sum in 1..=9` is a field.
fn peek_keyword(line: &Line) -> Option<Keyword> {
    let is_field = match line.peek_nth(1).text {
        "in" | "[" => true,
        "of" | "like" => line.peek_nth(2).kind == TokenKind::String,
        _ => false,
    };
    if is_field {
        return None;
    }
    match line.peek().text {
        "tests" => Some(Keyword::Tests),
        "repeat" => Some(Keyword::Repeat),
        "either" => Some(Keyword::Either),
        "or" => Some(Keyword::Or),
        "tree" => Some(Keyword::Tree),
        "graph" => Some(Keyword::Graph),
        "where" => Some(Keyword::Where),
        "sum" => Some(Keyword::Sum),
        "distinct" => Some(Keyword::Distinct),
        "sorted" => Some(Keyword::Ordered(Order::Ascending)),
        "descending" => Some(Keyword::Ordered(Order::Descending)),
        _ => None,
    }
}

struct Parser<'a> {
    lines: Peekable<vec::IntoIter<Line<'a>>>,
    scope: Scope,
    sums: Vec<Sum>,
    /// The number of blocks around the current line.
    depth: usize,
}

impl Parser<'_> {
    fn tests_line(&mut self) -> Result<Option<TestsLine>, Error> {
        let is_tests_line = |line: &Line| peek_keyword(line) == Some(Keyword::Tests);
        let Some(mut line) = self.lines.next_if(is_tests_line) else { return Ok(None) };
        line.advance();
        let steps = parse_fields(&mut line, &mut self.scope)?;
        match &steps[..] {
            [Step { kind: StepKind::Number(count), .. }, _line_end]
                if count.domain.hull.decimals == 0 && !count.domain.has_labels() =>
            {
                Ok(Some(TestsLine { count_slot: count.slot, steps }))
            }
            _ => Err(steps[0].place.error("expected one count, as in `tests t in 1..=100`")),
        }
    }

    /// Parses the next line, and the lines after it that have the same indentation.
    fn block(&mut self) -> Result<Block, Error> {
        let indent = self.lines.peek().map_or(0, |line| line.indent);
        let mut steps = Vec::new();
        while let Some(mut line) = self.lines.next_if(|line| line.indent >= indent) {
            if line.indent > indent {
                return Err(line.expected("a line that is indented like those of its block"));
            }
            self.statement(&mut line, &mut steps)?;
        }
        Ok(steps)
    }

    /// Parses the rest of `line`, with any block that belongs to it, and appends to `steps`.
    fn statement(&mut self, line: &mut Line, steps: &mut Block) -> Result<(), Error> {
        let Some(keyword) = peek_keyword(line) else {
            steps.extend(parse_fields(line, &mut self.scope)?);
            return Ok(());
        };
        let place = line.advance().place;
        let kind = match keyword {
            Keyword::Repeat => self.repeat(line, place, steps)?,
            Keyword::Either => self.either(line, place)?,
            Keyword::Tree | Keyword::Graph => StepKind::Graph(self.graph(line, keyword)?),
            Keyword::Where => parse_where(line, &mut self.scope)?,
            Keyword::Distinct => parse_distinct(line, &mut self.scope)?,
            Keyword::Ordered(order) => parse_order(line, &mut self.scope, order, steps)?,
            // A sum is about the whole input, so it adds no step.
            Keyword::Sum => return self.sum(line, place),
            Keyword::Or => {
                return Err(place.error("expected an `either:` before this, indented alike"));
            }
            Keyword::Tests => return Err(place.error("expected `tests` on the first line only")),
        };
        steps.push(Step { place, kind });
        line.expect_end()
    }

    /// If the input does not state the count, a step for that count is added to `steps`.
    fn repeat(
        &mut self,
        line: &mut Line,
        place: Place,
        steps: &mut Block,
    ) -> Result<StepKind, Error> {
        let counts = parse_count(line, &mut self.scope)?;
        let mut end_marker = None;
        let count = if counts.is_single_value() {
            counts.low
        } else {
            let count =
                self.scope.unstated_count(&format!("the rows of line {}", place.line), counts);
            let slot = count.slot;
            steps.push(Step { place, kind: StepKind::UnstatedCount(count) });
            // The marker is filled in once the lines after the block are known.
            end_marker = Some(Vec::new());
            Expression::Variable(slot)
        };
        let outer_names = self.scope.begin_rows();
        let body = self.body(line)?;
        let columns = self.scope.end_rows(outer_names);
        Ok(StepKind::Repeat(Repeat { count, body, columns, end_marker }))
    }

    fn either(&mut self, line: &mut Line, place: Place) -> Result<StepKind, Error> {
        let indent = line.indent;
        let is_or = |next: &Line| next.indent == indent && peek_keyword(next) == Some(Keyword::Or);
        let mut branches = vec![self.body(line)?];
        while let Some(mut or_line) = self.lines.next_if(is_or) {
            or_line.advance();
            branches.push(self.body(&mut or_line)?);
        }
        if branches.len() == 1 {
            return Err(place.error("expected an `or:` after this, indented alike"));
        }
        Ok(StepKind::Either(branches))
    }

    /// Parses a colon, the rest of its line, and the indented block below that line.
    fn body(&mut self, line: &mut Line) -> Result<Block, Error> {
        line.expect(":")?;
        if self.depth == MAX_DEPTH {
            return Err(line.peek().place.error(format!("blocks may be at most {MAX_DEPTH} deep")));
        }
        let outer_names = self.scope.begin_block();
        self.depth += 1;
        let mut steps = Vec::new();
        if !line.is_at_end() {
            self.statement(line, &mut steps)?;
        }
        if self.lines.peek().is_some_and(|next| next.indent > line.indent) {
            steps.extend(self.block()?);
        }
        self.depth -= 1;
        self.scope.end_block(outer_names);
        if steps.is_empty() {
            return Err(line.expected("fields here, or an indented block below"));
        }
        Ok(steps)
    }

    /// Parses what follows `tree` or `graph`.
    fn graph(&mut self, line: &mut Line, keyword: Keyword) -> Result<Graph, Error> {
        let is_tree = keyword == Keyword::Tree;
        let vertex_count = self.integer(line)?;
        let edge_count = if is_tree {
            vertex_count.clone().combine(Operator::Subtract, 1)
        } else {
            self.integer(line)?
        };
        let mut rules =
            GraphRules { is_connected: is_tree, is_acyclic: is_tree, ..GraphRules::default() };
        let mut first_vertex = 1;
        while !line.is_at_end() && line.peek().text != "," {
            match line.peek().text {
                "from" if matches!(line.peek_nth(1).text, "0" | "1") => {
                    line.advance();
                    first_vertex = i128::from(line.peek().text == "1");
                }
                _ if is_tree => return Err(line.expected("`from 0`, or `,` and more fields")),
                "simple" => rules.is_simple = true,
                "connected" => rules.is_connected = true,
                "directed" => rules.is_directed = true,
                "acyclic" => rules.is_acyclic = true,
                _ => {
                    let options = "`simple`, `connected`, `directed`, `acyclic`, `from 0` or `,`";
                    return Err(line.expected(options));
                }
            }
            line.advance();
        }
        let outer_names = self.scope.begin_rows();
        let edge_fields = self.edge_fields(line)?;
        let columns = self.scope.end_rows(outer_names);
        Ok(Graph { vertex_count, edge_count, first_vertex, rules, edge_fields, columns })
    }

    /// Parses the fields that follow the two vertices of each edge, such as `, w in 1..=1e9`.
    fn edge_fields(&mut self, line: &mut Line) -> Result<Block, Error> {
        if !line.accept(",") {
            return Ok(vec![Step { place: line.peek().place, kind: StepKind::LineEnd }]);
        }
        parse_fields(line, &mut self.scope)
    }

    fn sum(&mut self, line: &mut Line, place: Place) -> Result<(), Error> {
        if self.depth > 0 {
            return Err(place.error("expected `sum` outside any block"));
        }
        line.accept("of");

        self.scope.is_in_sum = true;
        let term = self.integer(line)?;
        let is_strict = line.accept("<");
        if !is_strict {
            line.expect("<=")?;
        }
        let limit = self.integer(line)?;
        self.scope.is_in_sum = false;

        let last_slot = term.slots().into_iter().max();
        let (Some(last_slot), Expression::Constant(limit)) = (last_slot, limit) else {
            let message = "expected names to add up and a fixed limit, as in `sum n <= 2e5`";
            return Err(place.error(message));
        };
        let limit = if is_strict { limit.saturating_sub(1) } else { limit };
        self.sums.push(Sum { place, term, limit, last_slot });
        line.expect_end()
    }

    fn integer(&mut self, line: &mut Line) -> Result<Expression, Error> {
        ExpressionParser::new(line, &mut self.scope).integer()
    }
}
