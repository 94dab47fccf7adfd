//! The formulas that can give a number of rows, or the length of a list or a word.

use super::layout::Line;

/// The fields of a layout are its variables. They are numbered from 0 in the order of the steps.
pub type Variable = usize;

/// Only the latest numbers are tried as counts, which keeps the search small.
const MAX_COUNTING_VARIABLES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    Constant(usize),
    /// `factor * n + offset`.
    Linear {
        variable: Variable,
        factor: i64,
        offset: i64,
    },
    /// `n * m`.
    Product(Variable, Variable),
    /// `2 ^ n`.
    PowerOfTwo(Variable),
    /// `factor * index + offset`, as in a triangle whose rows grow.
    Growing {
        factor: i64,
        offset: i64,
    },
    /// `n - index + offset`, as in a triangle whose rows shrink.
    Shrinking {
        variable: Variable,
        offset: i64,
    },
    /// `a[index]`, where `a` is the latest list.
    Element,
    /// `len(s[index])`, where `s` is the latest list.
    ElementLength,
}

/// What a count can refer to at one point of a sample.
#[derive(Clone, Default)]
pub struct Context<'a> {
    /// The token of each variable so far. It is empty if the variable's block has ended.
    pub variables: Vec<&'a str>,
    /// The row of the nearest `repeat`, counted from 1.
    pub index: Option<usize>,
    pub latest_list: Option<List<'a>>,
}

#[derive(Clone, Copy)]
pub enum List<'a> {
    OnOneLine(&'a [&'a str]),
    OnePerLine(&'a [Line<'a>]),
}

impl Count {
    pub fn of(variable: Variable) -> Self {
        Self::Linear { variable, factor: 1, offset: 0 }
    }

    /// Returns every formula that has a value in `context`, apart from constants.
    pub fn candidates(context: &Context) -> Vec<Self> {
        let numbers = context.numbers();
        let numbers = &numbers[numbers.len().saturating_sub(MAX_COUNTING_VARIABLES)..];
        let mut counts = Vec::new();
        for (factor, offset) in [(1, 0), (1, -1), (2, 0), (1, 1), (3, 0)] {
            let linear = |&variable| Self::Linear { variable, factor, offset };
            counts.extend(numbers.iter().map(linear));
        }
        for (factor, offset) in [(1, 0), (1, -1), (1, 1), (2, -1)] {
            counts.push(Self::Growing { factor, offset });
        }
        for &variable in numbers {
            counts.extend([0, 1].map(|offset| Self::Shrinking { variable, offset }));
            counts.extend([Self::PowerOfTwo(variable), Self::Product(variable, variable)]);
        }
        counts.extend(numbers.windows(2).map(|pair| Self::Product(pair[0], pair[1])));
        counts.extend([Self::Element, Self::ElementLength]);
        counts.retain(|count| count.evaluate(context).is_some());
        counts
    }

    /// Returns `None` if the formula refers to something that is no small natural number, or if its
    /// result is negative.
    pub fn evaluate(self, context: &Context) -> Option<usize> {
        let index = || i64::try_from(context.index?).ok();
        let value = match self {
            Self::Constant(value) => return Some(value),
            Self::Linear { variable, factor, offset } => {
                factor * context.number(variable)? + offset
            }
            Self::Product(left, right) => {
                context.number(left)?.checked_mul(context.number(right)?)?
            }
            Self::PowerOfTwo(variable) => {
                2_i64.checked_pow(context.number(variable)?.try_into().ok()?)?
            }
            Self::Growing { factor, offset } => factor * index()? + offset,
            Self::Shrinking { variable, offset } => context.number(variable)? - index()? + offset,
            Self::Element => parse_natural(context.element()?)?,
            Self::ElementLength => {
                let word = context.element().filter(|word| word.parse::<f64>().is_err())?;
                return Some(word.chars().count());
            }
        };
        usize::try_from(value).ok()
    }

    /// The variable, if the formula is nothing else.
    pub fn plain_variable(self) -> Option<Variable> {
        match self {
            Self::Linear { variable, factor: 1, offset: 0 } => Some(variable),
            _ => None,
        }
    }

    /// Whether this is `n` or `n - 1`, as nearly all counts are.
    pub fn is_usual(self) -> bool {
        matches!(self, Self::Linear { factor: 1, offset: -1..=0, .. })
    }

    pub fn depends_on_index(self) -> bool {
        matches!(
            self,
            Self::Growing { .. } | Self::Shrinking { .. } | Self::Element | Self::ElementLength
        )
    }

    pub fn variables(self) -> Vec<Variable> {
        match self {
            Self::Linear { variable, .. }
            | Self::PowerOfTwo(variable)
            | Self::Shrinking { variable, .. } => vec![variable],
            Self::Product(left, right) => vec![left, right],
            Self::Constant(_) | Self::Growing { .. } | Self::Element | Self::ElementLength => {
                Vec::new()
            }
        }
    }

    /// Writes the formula, given the names of the variables and of the latest list.
    pub fn write(self, names: &[String], list: &str) -> String {
        match self {
            Self::Constant(value) => value.to_string(),
            Self::Linear { variable, factor, offset } => linear(factor, &names[variable], offset),
            Self::Product(left, right) => format!("{} * {}", names[left], names[right]),
            Self::PowerOfTwo(variable) => format!("2 ^ {}", names[variable]),
            Self::Growing { factor, offset } => linear(factor, "index", offset),
            Self::Shrinking { variable, offset } => {
                linear(1, &format!("{} - index", names[variable]), offset)
            }
            Self::Element => format!("{list}[index]"),
            Self::ElementLength => format!("len({list}[index])"),
        }
    }
}

impl<'a> Context<'a> {
    /// The value of a variable, if it is a small natural number.
    pub fn number(&self, variable: Variable) -> Option<i64> {
        parse_natural(self.variables.get(variable)?)
    }

    /// The variables that are small natural numbers.
    pub fn numbers(&self) -> Vec<Variable> {
        (0..self.variables.len()).filter(|&variable| self.number(variable).is_some()).collect()
    }

    fn element(&self) -> Option<&'a str> {
        let position = self.index? - 1;
        match self.latest_list? {
            List::OnOneLine(tokens) => tokens.get(position).copied(),
            List::OnePerLine(lines) => Some(lines.get(position)?[0]),
        }
    }
}

/// A token such as `011` is a word.
fn parse_natural(token: &str) -> Option<i64> {
    let has_leading_zero = token.len() > 1 && token.starts_with(['0', '+']);
    token.parse::<u32>().ok().filter(|_| !has_leading_zero).map(i64::from)
}

fn linear(factor: i64, term: &str, offset: i64) -> String {
    let product = if factor == 1 { term.to_owned() } else { format!("{factor} * {term}") };
    match offset {
        0 => product,
        ..0 => format!("{product} - {}", -offset),
        _ => format!("{product} + {offset}"),
    }
}
