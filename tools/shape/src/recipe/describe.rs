//! Puts a recipe into words.

use super::amount::Amount;
use super::palette::Palette;
use super::parts::{Part, PartKind, Parts};
use super::pattern::{Count, Course, Pattern, Recipe, Spot, Values};
use super::point::{Base, Point};
use super::progression::Progression;
use crate::graph::GraphRules;

/// Names only what differs from the `plain` recipe.
pub fn describe(parts: &Parts, recipe: &Recipe, plain: &Recipe) -> String {
    let mut phrases = Vec::new();
    for (id, part) in parts.all.iter().enumerate() {
        let words = Words { parts, part };
        match (recipe.patterns[id], &part.kind) {
            (pattern, _) if pattern == plain.patterns[id] => {}
            (Pattern::Count(count), _) => phrases.push(words.count(count)),
            (Pattern::Values(values), _) => phrases.push(words.values(values)),
            (Pattern::Graph(style), PartKind::Graph { rules, .. }) => {
                phrases.push(style.describe(*rules));
            }
            (Pattern::Graph(style), _) => {
                let graph = style.describe(GraphRules::OF_PAIRS);
                phrases.push(format!("{} and {}: {graph}", part.name, parts.all[id + 1].name));
            }
        }
    }
    if recipe.is_greedy {
        phrases.push("the first row is long".into());
    }
    if phrases.is_empty() { "random".into() } else { phrases.join("; ") }
}

struct Words<'a> {
    parts: &'a Parts,
    part: &'a Part,
}

impl Words<'_> {
    fn count(&self, count: Count) -> String {
        let how_large = match count {
            Count::Fixed(Amount::LEAST) => "is at its least".into(),
            Count::Fixed(Amount::Exactly(value)) => format!("is near {value}"),
            Count::Fixed(Amount::Root) => "is near the root of its bound".into(),
            Count::Fixed(Amount::OneIn(parts)) => format!("is 1/{parts} of its bound"),
            Count::Fixed(Amount::All) => "is at its most".into(),
            Count::Random => "is random".into(),
            Count::Rising => "grows from row to row".into(),
        };
        format!("{} {how_large}", self.part.name)
    }

    fn values(&self, Values { palette, progression, course, exception }: Values) -> String {
        let name = &self.part.name;
        let palette = match palette {
            Palette::Two(first, second) if first == second => Palette::One(first),
            other => other,
        };
        let mut text = match (palette, &self.part.kind) {
            (Palette::One(point), _) if course == Course::ExtraEdges => {
                format!("{name} is {} only on the extra edges", self.point(point))
            }
            (Palette::One(point), _) if self.part.depth == 0 => {
                format!("{name} is {}", self.point(point))
            }
            (Palette::One(point), PartKind::Letters(_)) => {
                format!("{name} is all {}", self.point(point))
            }
            (Palette::One(point), _) => format!("every {name} is {}", self.point(point)),
            (_, kind) => {
                let subject = if matches!(kind, PartKind::Branches(_)) { "rows" } else { name };
                let order =
                    self.progression(progression, palette).filter(|_| course != Course::Corridor);
                let aspects =
                    [self.palette(palette), order, describe_course(course).map(String::from)];
                let aspects: Vec<_> = aspects.into_iter().flatten().collect();
                let aspects = if aspects.is_empty() { "random".into() } else { aspects.join(", ") };
                format!("{subject}: {aspects}")
            }
        };
        if let Some((spot, point)) = exception {
            let which = match spot {
                Spot::First => "the first",
                Spot::Middle => "the middle one",
                Spot::Last => "the last",
                Spot::Anywhere => "one",
            };
            text = format!("{text}, but {which} is {}", self.point(point));
        }
        text
    }

    fn progression(&self, progression: Progression, palette: Palette) -> Option<String> {
        let is_sorted =
            !matches!(
                palette,
                Palette::Two(..)
                    | Palette::Circle { .. }
                    | Palette::CopyOf(_)
                    | Palette::ShiftOf(..)
                    | Palette::Divisors
            ) && matches!(self.part.kind, PartKind::Numbers { .. } | PartKind::Letters(_));
        match progression {
            Progression::Ascending if is_sorted => Some("ascending".into()),
            Progression::Descending if is_sorted => Some("descending".into()),
            Progression::Mostly(rarity) => {
                let first = self.palette_start(palette);
                Some(format!("{first} in all but 1 of {rarity}"))
            }
            _ => describe_progression(progression),
        }
    }

    fn palette_start(&self, palette: Palette) -> String {
        match palette {
            Palette::Two(first, _) => self.point(first),
            Palette::Any => self.point(Base::Lowest.into()),
            _ => "the first of these".into(),
        }
    }

    fn palette(&self, palette: Palette) -> Option<String> {
        Some(match palette {
            Palette::Any => return None,
            Palette::One(point) => self.point(point),
            Palette::Two(first, second) => {
                format!("{} and {}", self.point(first), self.point(second))
            }
            Palette::Spread(amount) => format!("{} different values", how_many(amount)),
            Palette::Lowest(amount) => format!("{} of the lowest values", how_many(amount)),
            Palette::Highest(amount) => format!("{} of the highest values", how_many(amount)),
            Palette::NearZero(_) => "values near zero".into(),
            Palette::LargePrimes => "large primes".into(),
            Palette::Squares => "squares".into(),
            Palette::PowersOfTwo(offset) => with_offset("powers of two".into(), offset),
            Palette::Divisors => "products of small primes".into(),
            Palette::RoundInBinary => "multiples of a large power of two".into(),
            Palette::MultiplesOf(step) => format!("multiples of {step}"),
            Palette::Circle { x, .. } => format!("on a circle with {}", self.parts.all[x].name),
            Palette::CopyOf(part) => format!("taken from {}", self.parts.all[part].name),
            Palette::ShiftOf(part, shift) => with_offset(self.parts.all[part].name.clone(), shift),
        })
    }

    fn point(&self, Point { base, offset }: Point) -> String {
        if let Some(symbols) = self.part.symbols() {
            let index = if base == Base::Highest { usize::MAX } else { offset as usize };
            return symbols[index.min(symbols.len() - 1)].clone();
        }
        let base = match base {
            Base::Lowest => "the lowest".into(),
            Base::Highest => "the highest".into(),
            Base::Twelfths(6) => "halfway up its range".into(),
            Base::Twelfths(twelfths) => format!("{twelfths}/12 of the way up its range"),
            Base::Constant(value) => return format!("near {}", value.saturating_add(offset)),
            Base::RootOfHighest => "the root of its bound".into(),
            Base::LargestPrime => "the largest prime".into(),
            Base::LargestPowerOfTwo => "the largest power of two".into(),
            Base::LargestSquare => "the largest square".into(),
            Base::SquareOfPrime => "the largest square of a prime".into(),
            Base::ManyDivisors => "a number with many divisors".into(),
            Base::LastOf(part) => self.parts.all[part].name.clone(),
            Base::TotalOf(part) => format!("the total of {}", self.parts.all[part].name),
            Base::Root => "the root".into(),
            Base::Hub => "the vertex with the most edges".into(),
            Base::Deepest => "the deepest vertex".into(),
        };
        with_offset(base, offset)
    }
}

fn with_offset(base: String, offset: i128) -> String {
    match offset {
        0 => base,
        1.. => format!("{base} + {offset}"),
        _ => format!("{base} - {}", -offset),
    }
}

fn how_many(amount: Amount) -> String {
    match amount {
        Amount::Exactly(count) => count.to_string(),
        Amount::Root => "some".into(),
        Amount::OneIn(_) | Amount::All => "many".into(),
    }
}

fn how_long(amount: Amount) -> String {
    match amount {
        Amount::Exactly(length) => length.to_string(),
        Amount::Root => "about the root of the length".into(),
        Amount::OneIn(parts) => format!("1/{parts} of the length"),
        Amount::All => "the whole length".into(),
    }
}

fn describe_progression(progression: Progression) -> Option<String> {
    Some(match progression {
        Progression::Random | Progression::Mostly(_) => return None,
        Progression::Ascending => "in order".into(),
        Progression::Descending => "in reverse order".into(),
        Progression::NearlySorted => "nearly in order".into(),
        Progression::Peak => "up and then down".into(),
        Progression::Valley => "down and then up".into(),
        Progression::Zigzag => "low and high in turn".into(),
        Progression::InTurn => "one after another".into(),
        Progression::Rotation => "one after another from a random start".into(),
        Progression::Pieces => "in short pieces".into(),
        Progression::Sawtooth(period) => format!("rising with a period of {}", how_long(period)),
        Progression::Period(period) => format!("with a period of {}", how_long(period)),
        Progression::Runs(length) => format!("in runs of {}", how_long(length)),
        Progression::Shuffled => "shuffled".into(),
        Progression::Palindrome => "a palindrome".into(),
    })
}

fn describe_course(course: Course) -> Option<&'static str> {
    Some(match course {
        Course::EachRow => return None,
        Course::SameRows => "the same in every row",
        Course::Down => "in stripes",
        Course::Through => "through all the rows",
        Course::Winding => "winding through the rows",
        Course::Diagonal => "by diagonals",
        Course::ExtraEdges => "heavy only on the extra edges",
        Course::Corridor => "as one winding corridor",
    })
}
