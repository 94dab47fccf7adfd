//! Draws a pattern for one part. The weights favour what problem setters try first.

use super::amount::Amount;
use super::palette::Palette;
use super::parts::{Part, PartId, PartKind, Parts};
use super::pattern::{Count, Course, Pattern, Spot, Values};
use super::point::{Base, Point};
use super::progression::Progression;
use crate::graph::GraphStyle;
use crate::pick::pick;
use fastrand::Rng;
use std::iter::successors;

/// At 2 to the power of each of these, a common type of number overflows or loses digits.
pub const LIMITS_OF_TYPES: [u32; 4] = [31, 32, 53, 63];

pub struct Inventor<'a> {
    pub parts: &'a Parts,
    pub id: PartId,
    /// Numbers from the source of the programs under test.
    pub constants: &'a [i128],
    pub rng: &'a mut Rng,
}

impl<'a> Inventor<'a> {
    pub fn pattern(&mut self) -> Pattern {
        match self.part().kind {
            PartKind::Count(_) => Pattern::Count(self.count()),
            PartKind::Graph { .. } => Pattern::Graph(GraphStyle::draw(self.rng)),
            _ => Pattern::Values(self.values()),
        }
    }

    /// A pattern that differs from the given one in about one respect.
    pub fn variation(&mut self, pattern: Pattern) -> Pattern {
        match pattern {
            _ if self.rng.u8(..3) == 0 => self.pattern(),
            Pattern::Count(_) => self.pattern(),
            Pattern::Graph(style) => Pattern::Graph(style.varied(self.rng)),
            Pattern::Values(values) => Pattern::Values(match self.rng.u8(..8) {
                0 => Values { exception: self.exception(), ..values },
                1 | 2 if self.part().depth > 1 => Values { course: self.course(), ..values },
                1..=4 => Values { progression: self.progression(), ..values },
                _ => Values { palette: self.palette(), ..values },
            }),
        }
    }

    fn part(&self) -> &'a Part {
        &self.parts.all[self.id]
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        pick(choices, self.rng)
    }

    fn count(&mut self) -> Count {
        let is_repeated = self.part().depth > 0;
        match self.rng.u8(..12) {
            0..=2 => Count::Fixed(Amount::All),
            3..=5 => Count::Fixed(Amount::HALF),
            6 => Count::Fixed(Amount::LEAST),
            7 => Count::Fixed(Amount::Exactly(self.pick(&[2, 3, 4, 10, 30]))),
            8 | 9 => Count::Fixed(Amount::Root),
            10 if is_repeated => self.pick(&[Count::Random, Count::Rising]),
            _ => Count::Fixed(Amount::OneIn(self.pick(&[3, 4, 10]))),
        }
    }

    fn values(&mut self) -> Values {
        let palette = self.palette();
        let mut values = Values::new(palette, Progression::Random);
        if !matches!(palette, Palette::One(_)) {
            values.progression = self.progression();
            values.course = self.course();
        }
        if matches!(palette, Palette::CopyOf(_)) && self.part().depth > 0 && self.rng.bool() {
            let copies = [Progression::InTurn, Progression::Rotation, Progression::Pieces];
            values.progression = self.pick(&copies);
        }
        if let (Palette::CopyOf(part), 0) = (palette, self.rng.u8(..3)) {
            values.palette = Palette::ShiftOf(part, self.pick(&[1, -1, 2, 13]));
            values.progression = Progression::InTurn;
        }
        if self.rng.u8(..5) == 0 {
            values.exception = self.exception();
        }
        values
    }

    fn palette(&mut self) -> Palette {
        let part = self.part();
        if part.depth == 0 && self.rng.u8(..4) > 0 {
            return Palette::One(self.point());
        }
        if let Some(circle) = self.circle()
            && self.rng.u8(..12) == 0
        {
            return circle;
        }
        match self.rng.u8(..20) {
            0..=3 => Palette::Any,
            4..=8 => Palette::One(self.point()),
            9..=11 => Palette::Two(self.point(), self.point()),
            12 | 13 => self.earlier_part(is_like).map_or(Palette::Any, Palette::CopyOf),
            14 if part.symbols().is_some() => {
                Palette::Lowest(Amount::Exactly(self.rng.i128(2..=3)))
            }
            _ if part.symbols().is_some() => Palette::Two(self.point(), self.point()),
            14 | 15 => Palette::Lowest(self.amount()),
            16 => Palette::Highest(self.amount()),
            17 => {
                let amount = self.amount();
                self.pick(&[Palette::NearZero(amount), Palette::Spread(amount)])
            }
            _ => self.palette_from_number_theory(),
        }
    }

    /// `None` unless this part and the one before it could be the coordinates of many points.
    fn circle(&self) -> Option<Palette> {
        let x = self.id.checked_sub(1)?;
        let range_of = |part: &Part| match part.kind {
            PartKind::Numbers { bounds, .. } if part.depth > 0 => bounds,
            _ => None,
        };
        let is_y =
            range_of(self.part()).is_some() && self.part().shares_line_with(&self.parts.all[x]);
        range_of(&self.parts.all[x]).filter(|_| is_y).map(|x_range| Palette::Circle { x, x_range })
    }

    fn palette_from_number_theory(&mut self) -> Palette {
        match self.rng.u8(..8) {
            0 | 1 => Palette::LargePrimes,
            2 => Palette::PowersOfTwo(self.rng.i128(-1..=1)),
            3 => self.pick(&[Palette::Squares, Palette::Divisors]),
            4 | 5 => Palette::RoundInBinary,
            _ => Palette::MultiplesOf(self.constant().map_or(2, i128::abs).max(2)),
        }
    }

    fn point(&mut self) -> Point {
        if let Some(symbols) = self.part().symbols() {
            // Two words are likelier to share a letter if the first letters are preferred.
            let choices = if self.rng.bool() { symbols.len().min(2) } else { symbols.len() };
            return Point::symbol(self.rng.usize(..choices));
        }
        if self.may_be_a_vertex() && self.rng.bool() {
            return self.pick(&[Base::Hub, Base::Deepest, Base::Root]).into();
        }
        let offset = self.pick(&[0, 0, 1, -1]);
        let zero = self.may_hold(offset).then_some(Base::Constant(0));
        let near = |base: Option<Base>| {
            base.or(zero).map_or(Base::Lowest.into(), |base| Point { base, offset })
        };
        match self.rng.u8(..22) {
            0..=3 => Base::Lowest.into(),
            4..=7 => Base::Highest.into(),
            8 | 9 => Base::Twelfths(self.pick(&[6, 6, 6, 1, 3, 4, 8, 11])).into(),
            10 => Point { base: Base::Lowest, offset: self.rng.i128(1..=2) },
            11 => Point { base: Base::Highest, offset: -1 },
            12 | 13 => Base::LargestPrime.into(),
            14 => Point { base: Base::LargestPowerOfTwo, offset },
            15 => self
                .pick(&[
                    Base::ManyDivisors,
                    Base::LargestSquare,
                    Base::SquareOfPrime,
                    Base::RootOfHighest,
                ])
                .into(),
            16..=19 => near(self.constant().map(Base::Constant)),
            _ => near(self.earlier_number()),
        }
    }

    fn earlier_number(&mut self) -> Option<Base> {
        let is_number = |_: &Part, other: &Part| {
            matches!(other.kind, PartKind::Numbers { .. } | PartKind::Count(_))
        };
        let earlier = self.earlier_part(is_number)?;
        // A total takes time to add up, so only a lone number gets one.
        let may_be_total = self.part().depth == 0 && self.parts.all[earlier].depth > 0;
        Some(if may_be_total && self.rng.bool() {
            Base::TotalOf(earlier)
        } else {
            Base::LastOf(earlier)
        })
    }

    /// A random earlier part that `suits` this one. Near ones are likelier.
    fn earlier_part(&mut self, suits: impl Fn(&Part, &Part) -> bool) -> Option<PartId> {
        let suitable = (0..self.id).rev().filter(|&id| suits(self.part(), &self.parts.all[id]));
        let suitable: Vec<_> = suitable.collect();
        let nearest = if self.rng.bool() { 1 } else { suitable.len() };
        self.rng.choice(suitable.into_iter().take(nearest))
    }

    fn may_be_a_vertex(&self) -> bool {
        let follows_a_graph = self.parts.all[..self.id]
            .iter()
            .any(|part| matches!(part.kind, PartKind::Graph { .. }));
        follows_a_graph && matches!(self.part().kind, PartKind::Numbers { bounds: None, .. })
    }

    /// A number from the programs, or a round one, that this part's range may hold.
    fn constant(&mut self) -> Option<i128> {
        let limits_of_types = LIMITS_OF_TYPES.map(|bits| 1 << bits);
        let powers = |base: i128| successors(Some(base), move |power| power.checked_mul(base));
        let magnitudes: Vec<_> = match self.rng.u8(..5) {
            0 | 1 if !self.constants.is_empty() => self.constants.into(),
            0..=2 => limits_of_types.into(),
            3 => powers(2).take(64).collect(),
            _ => powers(10).take(19).collect(),
        };
        let signed = magnitudes.into_iter().flat_map(|magnitude| [magnitude, -magnitude]);
        let fitting: Vec<_> = signed.filter(|&constant| self.may_hold(constant)).collect();
        self.rng.choice(fitting)
    }

    /// A range that depends on other values is taken to be positive, as nearly all are.
    fn may_hold(&self, value: i128) -> bool {
        match self.part().kind {
            PartKind::Numbers { bounds: Some(bounds), .. } => bounds.contains(value),
            PartKind::Numbers { magnitude, .. } => (1..=magnitude).contains(&value),
            _ => false,
        }
    }

    fn progression(&mut self) -> Progression {
        if self.part().depth == 0 {
            return Progression::Random;
        }
        match self.rng.u8(..24) {
            0..=3 => Progression::Random,
            4..=7 => Progression::Ascending,
            8..=11 => Progression::Descending,
            12 => Progression::Peak,
            13 => Progression::Valley,
            14 => Progression::Zigzag,
            15 | 16 => Progression::InTurn,
            17 => Progression::Sawtooth(self.pick(&[Amount::HALF, Amount::Root])),
            18 => Progression::Period(self.period()),
            19 => Progression::Runs(self.period()),
            20 => Progression::Shuffled,
            21 => self.pick(&[Progression::Palindrome, Progression::NearlySorted]),
            _ => Progression::Mostly(self.pick(&[3, 4, 10, 100])),
        }
    }

    fn course(&mut self) -> Course {
        if self.part().depth < 2 || self.rng.u8(..3) == 0 {
            return Course::EachRow;
        }
        let courses = [
            Course::SameRows,
            Course::Down,
            Course::Through,
            Course::Winding,
            Course::Diagonal,
            Course::Corridor,
        ];
        self.pick(&courses)
    }

    fn exception(&mut self) -> Option<(Spot, Point)> {
        let spot = self.pick(&[Spot::First, Spot::Last, Spot::Last, Spot::Middle, Spot::Anywhere]);
        (self.part().depth > 0).then(|| (spot, self.point()))
    }

    fn amount(&mut self) -> Amount {
        let few = Amount::Exactly(self.pick(&[2, 3, 10, 100]));
        self.pick(&[few, few, Amount::Root, Amount::HALF, Amount::All, Amount::All])
    }

    fn period(&mut self) -> Amount {
        let short = Amount::Exactly(self.pick(&[2, 3, 5, 10]));
        self.pick(&[short, short, Amount::Root, Amount::OneIn(4)])
    }
}

/// Whether the values of one part make sense in the other.
pub fn is_like(part: &Part, other: &Part) -> bool {
    matches!(
        (&part.kind, &other.kind),
        (PartKind::Numbers { .. }, PartKind::Numbers { .. })
            | (PartKind::Letters(_), PartKind::Letters(_))
    )
}
