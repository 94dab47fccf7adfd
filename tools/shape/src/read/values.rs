//! Reads one token as a value of a domain, or as a word.

use super::rules::arrangement_violation;
use crate::ast::{Shape, Word, WordForm};
use crate::brackets::is_balanced;
use crate::domain::{Alternative, Domain, FIRST_LABEL, is_label};
use crate::number::{parse_number, write_number};
use crate::range::Interval;
use crate::variables::Variables;

/// `None` if `token` is no value of the domain.
pub fn parse_value(
    token: &[u8],
    domain: &Domain,
    shape: &Shape,
    variables: &Variables,
) -> Option<i128> {
    let is_in_domain = |value: &i128| domain.contains(*value, variables);
    let label = shape.labels.iter().position(|label| label.as_bytes() == token);
    let label = label.map(|index| FIRST_LABEL + index as i128).filter(is_in_domain);
    label.or_else(|| {
        parse_number(token, domain.hull.decimals).filter(|it| !is_label(*it) && is_in_domain(it))
    })
}

/// Returns text such as "in -1 | 1..=5", for an error message.
pub fn describe_domain(domain: &Domain, shape: &Shape, variables: &Variables) -> String {
    let describe = |alternative: &Alternative| match alternative {
        Alternative::Range(range) => describe_interval(range.evaluate(variables), range.decimals),
        Alternative::Label(value) => format!("\"{}\"", shape.label(*value).unwrap_or_default()),
        Alternative::Member(list) => shape.lists[*list].name.clone(),
    };
    let alternatives: Vec<_> = domain.alternatives.iter().map(describe).collect();
    format!("in {}{}", alternatives.join(" | "), if domain.is_prime { " prime" } else { "" })
}

pub fn describe_interval(interval: Option<Interval>, decimals: u32) -> String {
    let Some(Interval { low, high }) = interval else { return "a range that is empty here".into() };
    let mut text = String::new();
    write_number(&mut text, low, decimals);
    if high != low {
        text += "..=";
        write_number(&mut text, high, decimals);
    }
    text
}

/// The letters of `token`, as indices into the word's alphabet. The length is not checked.
pub fn parse_word(token: &[u8], word: &Word, shape: &Shape) -> Result<Vec<i128>, String> {
    let name = &shape.lists[word.id].name;
    let text = String::from_utf8_lossy(token);
    if let WordForm::Like(regex) = &word.form
        && !regex.matches(token)
    {
        return Err(format!("expected {name} to match its regular expression, found `{text:.30}`"));
    }
    let index_of = |letter| {
        word.index_of(letter)
            .ok_or_else(|| format!("expected the letters of {name}, found `{letter}`"))
    };
    let letters: Vec<_> = text.chars().map(index_of).collect::<Result<_, _>>()?;
    let violation = match &word.form {
        WordForm::Balanced if !is_balanced(&letters) => {
            Some(format!("expected {name} to be balanced"))
        }
        WordForm::Letters(arrangement)
            if arrangement.is_distinct || arrangement.order.is_some() =>
        {
            arrangement_violation(*arrangement, word.id, &word.codes_of(&letters), shape)
        }
        _ => None,
    };
    violation.map_or(Ok(letters), Err)
}
