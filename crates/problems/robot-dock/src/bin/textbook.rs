//! # Robot dock, by breadth-first search
//!
//! Litter sites and a robot's charging docks are joined by roads of 1 km, some of them one-way.
//! How far is each site from the nearest dock?
//!
//! A search from each dock would repeat itself. Instead all the docks start in the queue together,
//! at 0 km. Sites leave the queue in the order in which they were found, and so in order of
//! distance: the first road that leads to a site is the end of a shortest way to it.
//!
//! Each site enters the queue once and each road is tried once from either end, so time and
//! memory are O(V + E + D).

use fastio::Io;
use std::collections::VecDeque;

const MAX_SITES: usize = 1_000_000;
const MAX_ROADS: usize = 2_000_000;
const UNREACHED: i32 = -1;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    let sites = io.read_in(1..=MAX_SITES, "a number of sites");
    let two_way = io.read_in(0..=MAX_ROADS, "a number of roads");
    let docks = io.read_in(1..=MAX_SITES, "a number of docks");
    let read_site = |io: &mut Io| io.read_in(0..sites, "a site");

    let mut neighbours = vec![Vec::new(); sites];
    for _ in 0..two_way {
        let (from, to) = (read_site(io), read_site(io));
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let docks: Vec<_> = (0..docks).map(|_| read_site(io)).collect();
    if !io.at_end() {
        for _ in 0..io.read_in(0..=MAX_ROADS - two_way, "a number of one-way roads") {
            let (from, to) = (read_site(io), read_site(io));
            neighbours[from].push(to);
        }
    }

    for (site, distance) in distances(&neighbours, &docks).iter().enumerate() {
        writeln!(io, "{site} : {distance}");
    }
}

fn distances(neighbours: &[Vec<usize>], docks: &[usize]) -> Vec<i32> {
    let mut distances = vec![UNREACHED; neighbours.len()];
    let mut queue = VecDeque::new();
    for &dock in docks {
        // A dock may be listed twice.
        if distances[dock] == UNREACHED {
            distances[dock] = 0;
            queue.push_back(dock);
        }
    }
    while let Some(site) = queue.pop_front() {
        for &next in &neighbours[site] {
            if distances[next] == UNREACHED {
                distances[next] = distances[site] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}
