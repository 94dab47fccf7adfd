//! Shrinks an input that fails, and keeps it legal.
//!
//! An edit need not be careful. The maker mends what it can, and the reader refuses the rest.

mod cut;

use self::cut::{Cut, Mending, find_size, size_of};
use crate::make::Generator;
use crate::read::{Node, each_value};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

/// Pairs of values are tried together only in an input of at most this many.
const FEW_VALUES: usize = 12;
/// Most inputs need none above this, so the numbers up to it are tried first.
const SMALL: i128 = 3;
/// Below a value of this size, every one is tried.
const NEARLY_SMALL: i128 = 16;

impl Generator<'_> {
    /// The smallest input found for which `fails` is true. It returns `None` to end the search.
    /// An input that does not fit the shape comes back as it is.
    pub fn shrink(&self, input: &str, mut fails: impl FnMut(&str) -> Option<bool>) -> String {
        let Some(best) = self.candidate(input.into()) else { return input.into() };
        let (hasher, tried) = Default::default();
        let mut shrinker = Shrinker { generator: self, best, fails: &mut fails, hasher, tried };
        shrinker.run();
        shrinker.best.text
    }

    /// Whether both fit the shape, and `one` has fewer values than `other`, or lower ones.
    pub fn is_smaller(&self, one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|text| self.candidate(text.into()));
        one.zip(other).is_some_and(|(one, other)| one.is_smaller_than(&other))
    }

    fn candidate(&self, text: String) -> Option<Candidate> {
        let (mut nodes, mut values) = (self.shape.nodes(text.as_bytes()).ok()?, Vec::new());
        each_value(&mut nodes, &mut |value| values.push(*value));
        Some(Candidate { text, nodes, values })
    }
}

struct Candidate {
    text: String,
    nodes: Vec<Node>,
    values: Vec<i128>,
}

impl Candidate {
    fn is_smaller_than(&self, other: &Self) -> bool {
        let size = |it: &Self| (it.values.len(), it.text.len());
        let weight = |value: &i128| (value.unsigned_abs(), *value < 0);
        let by_values = || self.values.iter().map(weight).cmp(other.values.iter().map(weight));
        size(self).cmp(&size(other)).then_with(by_values).is_lt()
    }
}

/// Its methods return `None` once the search has been ended.
struct Shrinker<'a> {
    generator: &'a Generator<'a>,
    best: Candidate,
    fails: &'a mut dyn FnMut(&str) -> Option<bool>,
    hasher: RandomState,
    tried: HashSet<u64>,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Option<()> {
        loop {
            let before = self.best.text.clone();
            self.cut_sizes()?;
            self.lower_together()?;
            for at in 0..self.best.values.len() {
                self.lower(&|own| own == at)?;
            }
            if self.best.text == before {
                self.trade()?;
            }
            if self.best.text == before {
                return Some(());
            }
        }
    }

    /// Returns whether the edit was kept.
    fn attempt(&mut self, edit: impl FnOnce(&mut [Node])) -> Option<bool> {
        let mut nodes = self.best.nodes.clone();
        edit(&mut nodes);
        let text = self
            .generator
            .repair(&nodes)
            .filter(|text| self.tried.insert(self.hasher.hash_one(text)));
        let candidate = text.and_then(|text| self.generator.candidate(text));
        let Some(candidate) = candidate.filter(|it| it.is_smaller_than(&self.best)) else {
            return Some(false);
        };
        let fails = (self.fails)(&candidate.text)?;
        if fails {
            self.best = candidate;
        }
        Some(fails)
    }

    /// `change` gets each value's number and the value.
    fn attempt_values(&mut self, change: &dyn Fn(usize, i128) -> i128) -> Option<bool> {
        self.attempt(|nodes| {
            let mut at = 0;
            each_value(nodes, &mut |value| (*value, at) = (change(at, *value), at + 1));
        })
    }

    /// Takes halves away, then quarters, and so on.
    fn cut_sizes(&mut self) -> Option<()> {
        for which in 0.. {
            let Some(mut length) = self.size(which) else { break };
            while length > 0 {
                length = length.div_ceil(2);
                let mut end = self.size(which).unwrap_or(0);
                // Of a size that is far more than what it counts, such as a sparse graph's vertices.
                let lowest = end.saturating_sub(length.saturating_mul(self.best.values.len()));
                while end > lowest {
                    let start = end.saturating_sub(length);
                    self.cut(which, start, end - start)?;
                    end = start.min(self.size(which).unwrap_or(0));
                }
                length -= usize::from(length == 1);
            }
        }
        Some(())
    }

    fn cut(&mut self, which: usize, start: usize, length: usize) -> Option<()> {
        let shape = self.generator.shape;
        for mending in [Mending::Down, Mending::Up, Mending::None] {
            let (cut, mut numbers) = (Cut { start, length, mending }, 0..);
            let is_kept = self.attempt(|nodes| {
                find_size(&shape.body, nodes, &mut |steps, nodes| {
                    (numbers.next() == Some(which)).then(|| cut.apply(steps, nodes)).is_some()
                });
            })?;
            if is_kept {
                break;
            }
        }
        Some(())
    }

    fn size(&mut self, which: usize) -> Option<usize> {
        let (shape, mut sizes) = (self.generator.shape, Vec::new());
        find_size(&shape.body, &mut self.best.nodes, &mut |_, nodes| {
            sizes.push(size_of(&nodes[0]));
            sizes.len() > which
        });
        sizes.get(which).copied()
    }

    /// A failure often needs values to stay in order, or equal, which no change to one alone allows.
    fn lower_together(&mut self) -> Option<()> {
        let distinct = |values: &[i128]| {
            let mut sizes: Vec<_> = values.iter().map(|value| value.abs()).collect();
            sizes.sort_unstable();
            sizes.dedup();
            sizes
        };
        // Counts and places are at most this, and are left alone.
        let least = self.best.values.len() as i128;
        let large: Vec<_> =
            distinct(&self.best.values).into_iter().filter(|&size| size > least).collect();
        let ranked = |value: i128| {
            value.signum() * (least + 1 + large.partition_point(|&it| it < value.abs()) as i128)
        };
        self.attempt_values(&|_, value| if value.abs() > least { ranked(value) } else { value })?;
        while self
            .attempt_values(&|_, value| if value.abs() > least { value / 2 } else { value })?
        {
        }

        for size in distinct(&self.best.values) {
            let members: Vec<_> =
                self.best.values.iter().map(|value| value.abs() == size).collect();
            if members.iter().filter(|&&is_member| is_member).count() > 1 {
                self.lower(&|at| members.get(at) == Some(&true))?;
            }
        }
        Some(())
    }

    /// Gives the `chosen` values one size, as small as will do. Each keeps its sign if it must.
    fn lower(&mut self, chosen: &dyn Fn(usize) -> bool) -> Option<()> {
        let values = self.best.values.iter().enumerate();
        let Some(size) = values.filter(|&(at, _)| chosen(at)).map(|(_, value)| value.abs()).max()
        else {
            return Some(());
        };
        self.attempt_values(&|at, value| if chosen(at) { value.abs() } else { value })?;
        let mut attempt = |size: i128| {
            self.attempt_values(&|at, value| if chosen(at) { value.signum() * size } else { value })
        };
        for small in 0..if size <= NEARLY_SMALL { size } else { SMALL + 1 } {
            if attempt(small)? {
                return Some(());
            }
        }
        // If none of these will do, most likely nothing lower will, and halving would be wasted.
        let mut failing = size;
        for lower in [size / 2, size - 1, size - 2].into_iter().filter(|&lower| lower > SMALL) {
            if attempt(lower)? {
                failing = lower;
                break;
            }
        }
        let mut passing = if failing == size { size } else { SMALL };
        while failing - passing > 1 {
            let middle = passing.midpoint(failing);
            *if attempt(middle)? { &mut failing } else { &mut passing } = middle;
        }
        Some(())
    }

    /// Lowers two values at once, moves some of one to another, or swaps them.
    fn trade(&mut self) -> Option<()> {
        let count = Some(self.best.values.len()).filter(|&count| count <= FEW_VALUES).unwrap_or(0);
        for (first, second) in
            (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
        {
            let (Some(&a), Some(&b)) = (self.best.values.get(first), self.best.values.get(second))
            else {
                break;
            };
            let common = a.abs().min(b.abs());
            let less = |by: i128| (a - a.signum() * by, b - b.signum() * by);
            let near =
                [less(common), less(common - 1), less(common / 2), less(1), (a / 2, b / 2), (b, a)];
            for (a, b) in near.into_iter().chain([(a - a.signum(), b + a.signum())]) {
                let changed = |at, value| {
                    if at == first {
                        a
                    } else if at == second {
                        b
                    } else {
                        value
                    }
                };
                if self.attempt_values(&changed)? {
                    break;
                }
            }
        }
        Some(())
    }
}
