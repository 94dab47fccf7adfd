//! # Robot dock
//!
//! Litter sites and a robot's charging docks are joined by roads of 1 km, some of them one-way.
//! How far is each site from the nearest dock?
//!
//! A search from each dock would repeat itself. Instead all the docks start in one queue, as if
//! they were one site. Breadth-first search then meets sites in order of distance, so the first
//! way found to a site is a shortest one.
//!
//! With a million sites the search does little but wait for memory, and the usual adjacency
//! arrays make it wait twice for each site: for where its roads are, then for the roads. Here a
//! site *is* its roads: a node of four exits, which one load fetches. When a fifth comes, the
//! four move to a new node, a *junction*, and the site keeps an exit of 0 km that leads there.
//!
//! ```text
//! site 7: [2 9 4 1]   and a road to 5   site 7: [5 J . .]   junction J: [2 9 4 1]
//! ```
//!
//! Junctions are as far away as their site, so they join the level being searched, and sites
//! join the next. Time and memory are O(V + E + D).

use fastio::Io;
use std::mem;

const MAX_SITES: u32 = 20_000_000;
const MAX_DOCKS: usize = 20_000_000;
const MAX_ROADS: usize = 40_000_000;

/// A site, or from the number of sites upwards, a junction.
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

    let mut map = Map::new(sites);
    map.read_roads(io, two_way, true);
    let docks = (0..docks).map(|_| io.read_in(0..sites, "a dock")).collect();
    if !io.at_end() {
        let one_way = io.read_in(0..=MAX_ROADS - two_way, "a number of one-way roads");
        map.read_roads(io, one_way, false);
    }

    for (site, distance) in map.distances(docks).enumerate() {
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
    fn new(sites: Node) -> Self {
        Self { sites, exits: vec![[NO_EXIT; 4]; sites as usize] }
    }

    fn read_roads(&mut self, io: &mut Io, count: usize, two_way: bool) {
        // Adding a batch in a loop of its own lets the CPU wait for many cache misses at once.
        let mut batch = [(0, 0); 1024];
        for done in (0..count).step_by(1024) {
            let batch = &mut batch[..1024.min(count - done)];
            batch.fill_with(|| {
                (io.read_in(0..self.sites, "a site"), io.read_in(0..self.sites, "a site"))
            });
            for &(from, to) in &*batch {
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

    fn distances(mut self, docks: Vec<Node>) -> impl Iterator<Item = i32> {
        let mut distances = vec![UNREACHED; self.sites as usize];
        let mut seen = vec![0u64; self.sites as usize / 64 + 1];
        let mut first_visit = |site: Node| {
            let (word, bit) = (&mut seen[site as usize / 64], 1 << (site % 64));
            let fresh = *word & bit == 0;
            *word |= bit;
            fresh
        };
        let (mut level, mut next_level) = (docks, Vec::new());
        level.retain(|&dock| first_visit(dock));
        let mut distance = 0;
        while !level.is_empty() {
            let mut index = 0;
            while let Some(&node) = level.get(index) {
                index += 1;
                if node < self.sites {
                    distances[node as usize] = distance;
                }
                for to in self.exits[node as usize] {
                    if to == NO_EXIT {
                        break;
                    }
                    if to >= self.sites {
                        level.push(to);
                    } else if first_visit(to) {
                        next_level.push(to);
                    }
                }
            }
            level.clear();
            mem::swap(&mut level, &mut next_level);
            distance += 1;
        }
        distances.into_iter()
    }
}
