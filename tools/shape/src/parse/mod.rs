//! Parses a shape's lines and blocks.

mod fields;
mod foresight;
mod formulas;
mod scope;
mod tokens;

use self::fields::fields;
use self::formulas::Formulas;
use self::scope::Scope;
use self::tokens::{Class, Line};
use crate::error::{Error, Place};
use crate::expression::{Expression, INDEX, Operator};
use crate::grammar::{Block, Graph, Kind, Rules, Shape, Step, Sum, Uses};
use std::str::FromStr;

const MOST_DEPTH: usize = 8;
const MOST_LINES: usize = 500;

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut lines = Vec::new();
        for (text, number) in text.lines().zip(1..) {
            if number > MOST_LINES {
                let place = Place { line: number, column: 1 };
                return Err(place.error(format!("a shape may have at most {MOST_LINES} lines")));
            }
            lines.extend(Some(Line::new(text, number)?).filter(|line| !line.is_at_end()));
        }
        lines.reverse();
        let mut parser = Parser { lines, scope: Scope::new(), sums: Vec::new(), depth: 0 };
        let header = parser.header()?;
        let mut body = parser.block()?;
        if let Some(stray) = parser.lines.last() {
            return Err(stray.expected("a line that is indented like the first"));
        }
        let tests = header.first().and_then(Step::scalar).map(|count| count.slot);
        if let Some(count) = tests {
            let place = header[0].place;
            if body.is_empty() {
                return Err(place.error("expected the lines of one test below this"));
            }
            let each = Step { place, kind: Kind::Repeat { count: Expression::Name(count), body } };
            body = header.into_iter().chain([each]).collect();
        }
        let Parser { scope: Scope { names, .. }, sums, .. } = parser;
        foresight::look_ahead(&mut body, &mut vec![Uses::default(); names.len()]);
        Ok(Self { body, sums, names, tests })
    }
}

struct Parser<'a> {
    /// Those not yet parsed, last first.
    lines: Vec<Line<'a>>,
    scope: Scope,
    sums: Vec<Sum>,
    depth: usize,
}

impl Parser<'_> {
    /// The steps of the `tests` line, if there is one.
    fn header(&mut self) -> Result<Block, Error> {
        let Some(mut line) = self.lines.pop_if(|line| keyword(line) == "tests") else {
            return Ok(Vec::new());
        };
        line.take();
        let steps = fields(&mut line, &mut self.scope)?;
        match &steps[..] {
            [Step { kind: Kind::Number(count), .. }, _] if count.range.places == 0 => Ok(steps),
            _ => Err(steps[0].place.error("expected one count, as in `tests t in 1..=100`")),
        }
    }

    /// The lines that are indented like the next one.
    fn block(&mut self) -> Result<Block, Error> {
        let (mut steps, indent) = (Vec::new(), self.lines.last().map_or(0, |line| line.indent));
        while let Some(mut line) = self.lines.pop_if(|line| line.indent >= indent) {
            if line.indent > indent {
                return Err(line.expected("a line that is indented like those of its block"));
            }
            self.statement(&mut line, &mut steps)?;
        }
        Ok(steps)
    }

    fn statement(&mut self, line: &mut Line, steps: &mut Block) -> Result<(), Error> {
        let (place, word) = (line.peek(0).place, keyword(line));
        if word.is_empty() {
            return fields(line, &mut self.scope).map(|fields| steps.extend(fields));
        }
        line.take();
        let kind = match word {
            "repeat" => {
                let count = Formulas { line, scope: &self.scope }.number()?;
                self.scope.visible.push(INDEX);
                let body = self.body(line)?;
                self.scope.visible.pop();
                Kind::Repeat { count, body }
            }
            "either" => {
                let (mut branches, indent) = (vec![self.body(line)?], line.indent);
                while let Some(mut next) =
                    self.lines.pop_if(|it| it.indent == indent && keyword(it) == "or")
                {
                    next.take();
                    branches.push(self.body(&mut next)?);
                }
                if branches.len() == 1 {
                    return Err(place.error("expected an `or:` after this, indented alike"));
                }
                Kind::Either(branches)
            }
            "tree" | "graph" => Kind::Graph(self.graph(line, word == "tree")?),
            "where" => Kind::Where(Formulas { line, scope: &self.scope }.condition()?),
            "sum" if self.depth == 0 => return self.sum(line, place),
            "sum" => return Err(place.error("expected `sum` outside any block")),
            "or" => return Err(place.error("expected an `either:` before this, indented alike")),
            _ => return Err(place.error("expected `tests` on the first line only")),
        };
        steps.push(Step { place, kind });
        if line.is_at_end() { Ok(()) } else { Err(line.expected("the end of the line")) }
    }

    /// What follows a colon: on its line, and indented below it.
    fn body(&mut self, line: &mut Line) -> Result<Block, Error> {
        line.expect(":")?;
        if self.depth == MOST_DEPTH {
            return Err(line
                .peek(0)
                .place
                .error(format!("blocks may be at most {MOST_DEPTH} deep")));
        }
        let (mut steps, visible) = (Vec::new(), self.scope.visible.len());
        self.depth += 1;
        if !line.is_at_end() {
            self.statement(line, &mut steps)?;
        }
        if self.lines.last().is_some_and(|next| next.indent > line.indent) {
            steps.extend(self.block()?);
        }
        self.depth -= 1;
        self.scope.visible.truncate(visible);
        if steps.is_empty() {
            Err(line.expected("fields here, or an indented block below"))
        } else {
            Ok(steps)
        }
    }

    fn graph(&mut self, line: &mut Line, is_tree: bool) -> Result<Graph, Error> {
        let mut formulas = Formulas { line, scope: &self.scope };
        let vertices = formulas.number()?;
        let edges = if is_tree {
            vertices.clone().with(Operator::Subtract, 1)
        } else {
            formulas.number()?
        };
        let mut rules = Rules { is_connected: is_tree, is_acyclic: is_tree, ..Rules::default() };
        let mut first = 1;
        while !line.is_at_end() && line.peek(0).text != "," {
            match (line.peek(0).text, line.peek(1).text) {
                ("from", number @ ("0" | "1")) => {
                    first = (number == "1").into();
                    line.take();
                }
                ("simple", _) if !is_tree => rules.is_simple = true,
                ("connected", _) if !is_tree => rules.is_connected = true,
                ("directed", _) if !is_tree => rules.is_directed = true,
                ("acyclic", _) if !is_tree => rules.is_acyclic = true,
                _ if is_tree => return Err(line.expected("`from 0`, or `,` and more fields")),
                _ => {
                    return Err(line.expected(
                        "`simple`, `connected`, `directed`, `acyclic`, `from 0` or `,`",
                    ));
                }
            }
            line.take();
        }
        let visible = self.scope.visible.len();
        self.scope.visible.push(INDEX);
        let rest = if line.accept(",") {
            fields(line, &mut self.scope)?
        } else {
            vec![Step { place: line.peek(0).place, kind: Kind::LineEnd }]
        };
        self.scope.visible.truncate(visible);
        Ok(Graph { vertices, edges, first, rules, rest })
    }

    fn sum(&mut self, line: &mut Line, place: Place) -> Result<(), Error> {
        line.accept("of");
        // It may add up what is in any block.
        let all = (INDEX + 1..self.scope.names.len()).collect();
        let visible = std::mem::replace(&mut self.scope.visible, all);
        let term = Formulas { line, scope: &self.scope }.number()?;
        let is_strict = line.accept("<");
        if !is_strict {
            line.expect("<=")?;
        }
        let limit = Formulas { line, scope: &self.scope }.number()?;
        self.scope.visible = visible;
        let (Some(trigger), Expression::Constant(limit)) = (term.slots().into_iter().max(), limit)
        else {
            return Err(
                place.error("expected names to add up and a fixed limit, as in `sum n <= 2e5`")
            );
        };
        self.sums.push(Sum { place, term, limit: limit.saturating_sub(is_strict.into()), trigger });
        if line.is_at_end() { Ok(()) } else { Err(line.expected("the end of the line")) }
    }
}

/// The keyword that the rest of a line starts with, or nothing. `sum in 1..=9` starts with a name.
fn keyword<'a>(line: &Line<'a>) -> &'a str {
    let (word, is_field) = (
        line.peek(0).text,
        matches!(line.peek(1).text, "in" | "[")
            || line.peek(1).text == "of" && line.peek(2).class == Class::Text,
    );
    let words = ["tests", "repeat", "either", "or", "tree", "graph", "where", "sum"];
    if words.contains(&word) && !is_field { word } else { "" }
}
