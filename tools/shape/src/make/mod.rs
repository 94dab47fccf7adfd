//! Makes legal inputs: random ones, and the worst.

mod chooser;
mod maker;
mod nearest;
mod random;
mod worst;

pub use random::{Extent, Scale};

use self::chooser::{Chooser, Least};
use self::maker::{Floor, Maker, Setback};
use self::random::Random;
use crate::error::Error;
use crate::expression::Slot;
use crate::grammar::{Kind, Shape};
use crate::read::Node;

/// An input is given up once this many values have been tried for it in vain.
const PATIENCE: usize = 1_000_000;
const MOST_TRIES: u32 = 300;

/// Makes inputs of one shape.
pub struct Generator<'a> {
    pub(crate) shape: &'a Shape,
    floor: Floor,
    /// Then an input may be read another way than it was made, and has to be checked.
    has_branches: bool,
}

pub struct Made {
    pub text: String,
    /// 1 if the shape has no `tests`.
    pub tests: u64,
    /// The last value of each name.
    values: Vec<i128>,
    /// How many tests like these the sums allow.
    room: i128,
    lowered: Option<Slot>,
}

impl<'a> Generator<'a> {
    /// Fails if no input is found that fits.
    pub fn new(shape: &'a Shape) -> Result<Self, Error> {
        let has_branches = shape.steps().iter().any(|step| matches!(step.kind, Kind::Either(_)));
        let mut generator = Self { shape, floor: Floor::default(), has_branches };
        let Made { values, room, .. } = generator.make(&mut Least, 0)?;
        generator.floor = Floor { values, room };
        Ok(generator)
    }

    /// The same seed gives the same input.
    pub fn random(&self, seed: u64, scale: Scale) -> Result<Made, Error> {
        self.make(&mut Random::new(seed, scale), !seed)
    }

    /// The text that is nearest to `nodes`. Its graphs may break their rules.
    pub(crate) fn repair(&self, nodes: &[Node]) -> Option<String> {
        let mut least = Least;
        let mut maker = Maker::new(self.shape, &mut least, None, 0, 0);
        maker.block(&self.shape.body, nodes).ok().map(|()| maker.text)
    }

    fn make(&self, chooser: &mut dyn Chooser, seed: u64) -> Result<Made, Error> {
        let floor = Some(&self.floor).filter(|floor| !floor.values.is_empty());
        let (mut tries, mut work) = (0, 0);
        loop {
            let mut maker =
                Maker::new(self.shape, chooser, floor, seed.wrapping_add(tries.into()), tries);
            let made = maker.block(&self.shape.body, &[]).and_then(|()| {
                let read_back = if self.has_branches {
                    self.shape.check(maker.text.as_bytes())
                } else {
                    Ok(())
                };
                read_back.map_err(|misfit| Setback::Stuck(misfit.place))
            });
            (tries, work) = (tries + 1, work + maker.work);
            match made {
                Ok(()) => return Ok(self.finish(maker)),
                Err(Setback::Stuck(_)) if tries < MOST_TRIES && work < PATIENCE => {}
                Err(setback) => return Err(setback.into()),
            }
        }
    }

    fn finish(&self, Maker { text, values, totals, lowered, .. }: Maker) -> Made {
        let tests = self.shape.tests.map_or(1, |slot| values[slot]);
        let sums = self.shape.sums.iter().zip(totals).filter(|&(_, total)| total > 0);
        let room = sums.map(|(sum, total)| sum.limit.saturating_mul(tests) / total).min();
        Made { text, tests: tests as u64, values, room: room.unwrap_or(i128::MAX), lowered }
    }
}
