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
//! - A wide level names the nodes that we will soon need, so we ask for them ahead of time.
//! - A narrow level, as on one long road, names too few. So the same search is run once more, from
//!   sites all over the map, which makes it wide and splits the map into small *districts*.
//!   Whenever the narrow search enters a district, we ask for the whole of it.

use fastio::Io;
use std::mem;

const MAX_SITES: Node = 20_000_000;
const MAX_DOCKS: usize = 20_000_000;
const MAX_ROADS: usize = 40_000_000;

/// How many nodes ahead of their use we ask for them. A level with fewer is narrow.
const AHEAD: usize = 32;
const SITES_IN_A_DISTRICT: usize = 128;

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
                prefetch(&self.exits, *site);
            }
            for &[from, to] in &*batch {
                self.add_exit(from, to);
                if two_way {
                    self.add_exit(to, from);
                }
            }
        }
    }

    #[inline(always)]
    fn add_exit(&mut self, from: Node, to: Node) {
        let [a, b, c, d] = self.exits[from as usize];
        self.exits[from as usize] = if d == NO_EXIT {
            [to, a, b, c]
        } else {
            self.exits.push([a, b, c, d]);
            [to, self.exits.len() as Node - 1, NO_EXIT, NO_EXIT]
        };
    }

    fn distances(&self, docks: &[Node]) -> Vec<i32> {
        let (mut districts, mut narrow_levels) = (None, 0);
        self.search(docks.iter().map(|&dock| (dock, 0)), 1, |narrow_level, distances| {
            // Districts cost a whole search, so first see that narrow levels are common here.
            narrow_levels += 1;
            if narrow_levels > self.sites / 64 {
                let districts = districts.get_or_insert_with(|| Districts::new(self));
                for &site in narrow_level {
                    districts.enter(site, self, distances);
                }
            }
        })
    }

    /// Breadth-first search. Each source starts with a value, and each node gets the value of
    /// the nearest source, plus `per_km` for each km from it.
    fn search(
        &self,
        sources: impl Iterator<Item = (Node, i32)>,
        per_km: i32,
        mut before_narrow_level: impl FnMut(&[Node], &[i32]),
    ) -> Vec<i32> {
        let mut values = vec![UNREACHED; self.exits.len()];
        // `values` could tell us too, but a bit for each site is small enough to stay in the cache.
        let mut seen = vec![0_u64; self.sites as usize / 64 + 1];
        let mut is_first_visit = |site: Node| {
            let (word, bit) = (&mut seen[site as usize / 64], 1 << (site % 64));
            mem::replace(word, *word | bit) & bit == 0
        };
        let (mut level, mut next_level) = (Vec::new(), Vec::new());
        for (site, value) in sources.filter(|&(site, _)| is_first_visit(site)) {
            values[site as usize] = value;
            level.push(site);
        }

        while !level.is_empty() {
            if level.len() < AHEAD {
                before_narrow_level(&level, &values);
            }
            let mut index = 0;
            while let Some(&node) = level.get(index) {
                index += 1;
                if let Some(&soon) = level.get(index + AHEAD) {
                    prefetch(&self.exits, soon);
                    prefetch(&values, soon);
                }
                let value = values[node as usize];
                for to in self.exits[node as usize].iter().copied().take_while(|&to| to != NO_EXIT)
                {
                    if to >= self.sites {
                        // A junction is 0 km away, so it joins this very level.
                        values[to as usize] = value;
                        level.push(to);
                    } else if is_first_visit(to) {
                        values[to as usize] = value + per_km;
                        next_level.push(to);
                    }
                }
            }
            level.clear();
            mem::swap(&mut level, &mut next_level);
        }
        values
    }
}

/// Groups of nodes that lie close together. They affect only speed, never the answer.
struct Districts {
    of_node: Vec<i32>,
    /// Emptied once the district has been entered.
    members: Vec<Vec<Node>>,
}

impl Districts {
    fn new(map: &Map) -> Self {
        let centres = (0..map.sites).step_by(SITES_IN_A_DISTRICT);
        let mut members = vec![Vec::new(); centres.len()];
        let of_node = map.search(centres.zip(0..), 0, |_, _| {});
        for (node, &district) in (0..).zip(&of_node).filter(|&(_, &district)| district != UNREACHED)
        {
            members[district as usize].push(node);
        }
        Self { of_node, members }
    }

    fn enter(&mut self, site: Node, map: &Map, distances: &[i32]) {
        let members = self.members.get_mut(self.of_node[site as usize] as usize);
        for node in members.map(mem::take).unwrap_or_default() {
            prefetch(&map.exits, node);
            prefetch(distances, node);
            prefetch(&self.of_node, node);
        }
    }
}

/// Asks the CPU for a node's entry without waiting for it. Other CPUs do without the hint.
#[inline(always)]
fn prefetch<T>(table: &[T], node: Node) {
    let entry: *const T = &table[node as usize];
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads and writes nothing, and every x86-64 CPU has the instruction.
    unsafe {
        std::arch::x86_64::_mm_prefetch(entry.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    let _ = entry;
}
