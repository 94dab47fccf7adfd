//! # Robot dock
//!
//! Litter sites and a robot's charging docks are joined by roads of 1 km, some of them one-way.
//! How far is each site from the nearest dock?
//!
//! A search from each dock would repeat itself. Instead all the docks start together, as if they
//! were one site. Breadth-first search then meets the sites level by level, in order of distance,
//! so the first way found to a site is a shortest one. Time and memory are O(V + E + D).
//!
//! That is the whole algorithm. But with a million sites it does little but wait for memory, so
//! the rest of this file is about waiting less, and for many things at once.
//!
//! - Adjacency arrays cost two waits a site: for where its roads are, then for the roads. Here a
//!   site *is* its roads, a node of four exits. When a fifth comes, the four move to a new node,
//!   a *junction*, and the site keeps an exit of 0 km that leads there.
//!
//!   ```text
//!   site 7: [2 9 4 1]   and a road to 5   site 7: [5 J . .]   junction J: [2 9 4 1]
//!   ```
//! - A level names the nodes that we will soon need, so we ask for them ahead of time.
//!   Near its end, and so all along a narrow one, we ask for the next level's instead.

use fastio::Io;
use std::mem;

const MAX_SITES: Node = 20_000_000;
const MAX_DOCKS: usize = 20_000_000;
const MAX_ROADS: usize = 40_000_000;

/// How many nodes ahead of their use we ask for them.
const AHEAD: usize = 32;

/// A site or, from the number of sites upwards, a junction.
type Node = u32;
const NO_EXIT: Node = Node::MAX;
const UNREACHED: i32 = -1;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    let sites = io.read_in(1..=MAX_SITES, "a number of sites");
    let two_way = io.read_in(0..=MAX_ROADS, "a number of roads");
    let docks = io.read_in(1..=MAX_DOCKS, "a number of docks");

    let mut map = Map { sites, exits: vec![[NO_EXIT; 4]; sites as usize] };
    map.read_roads(io, two_way, true);
    let docks: Vec<_> = (0..docks).map(|_| io.read_in(0..sites, "a dock")).collect();
    if !io.at_end() {
        let one_way = io.read_in(0..=MAX_ROADS - two_way, "a number of one-way roads");
        map.read_roads(io, one_way, false);
    }

    for (site, distance) in (0..sites).zip(map.distances(&docks)) {
        io.write(site);
        io.write(" : ");
        io.write(distance);
        io.write('\n');
    }
}

struct Map {
    sites: Node,
    exits: Vec<[Node; 4]>,
}

impl Map {
    fn read_roads(&mut self, io: &mut Io, count: usize, two_way: bool) {
        let mut batch = [[0; 2]; 2 * AHEAD];
        for done in (0..count).step_by(batch.len()) {
            let batch = &mut batch[..(count - done).min(2 * AHEAD)];
            for site in batch.iter_mut().flatten() {
                *site = io.read_in(0..self.sites, "a site");
                prefetch(&self.exits[*site as usize]);
            }
            for &[from, to] in &*batch {
                self.add_exit(from, to);
                if two_way {
                    self.add_exit(to, from);
                }
            }
        }
    }

    fn add_exit(&mut self, from: Node, to: Node) {
        let [a, b, c, d] = self.exits[from as usize];
        self.exits[from as usize] = if d == NO_EXIT {
            [to, a, b, c]
        } else {
            self.exits.push([a, b, c, d]);
            [to, self.exits.len() as Node - 1, NO_EXIT, NO_EXIT]
        };
    }

    /// Breadth-first search, a level at a time.
    fn distances(&self, docks: &[Node]) -> Vec<i32> {
        let mut distances = vec![UNREACHED; self.sites as usize];
        // `distances` could tell us too, but a bit for each site stays in the cache.
        let mut seen = vec![0_u64; self.sites as usize / 64 + 1];
        let mut is_first_visit = |site: Node| {
            let (word, bit) = (&mut seen[site as usize / 64], 1 << (site % 64));
            mem::replace(word, *word | bit) & bit == 0
        };
        let mut level: Vec<_> =
            docks.iter().copied().filter(|&dock| is_first_visit(dock)).collect();
        let (mut next_level, mut distance) = (Vec::new(), 0);

        while !level.is_empty() {
            let mut index = 0;
            while let Some(&node) = level.get(index) {
                index += 1;
                if let Some(&soon) = level.get(index + AHEAD) {
                    prefetch(&self.exits[soon as usize]);
                } else {
                    let exits = self.exits[node as usize].iter();
                    exits.filter_map(|&to| self.exits.get(to as usize)).for_each(prefetch);
                }
                if node < self.sites {
                    distances[node as usize] = distance;
                }
                for &to in self.exits[node as usize].iter().take_while(|&&to| to != NO_EXIT) {
                    if to >= self.sites {
                        // A junction is 0 km away, so it joins this very level.
                        level.push(to);
                    } else if is_first_visit(to) {
                        next_level.push(to);
                    }
                }
            }
            level.clear();
            mem::swap(&mut level, &mut next_level);
            distance += 1;
        }
        distances
    }
}

/// Asks the CPU for a node without waiting for it. Other CPUs do without the hint.
fn prefetch(exits: &[Node; 4]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads and writes nothing, and every x86-64 CPU has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch(exits.as_ptr().cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    let _ = exits;
}
