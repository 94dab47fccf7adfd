#[allow(dead_code)] // Its `main`.
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/bin/textbook.rs"]
mod textbook;

use testkit::prelude::*;

const SITES: usize = 1_000_000;
const ROADS: usize = 2_000_000;

type Road = (usize, usize);

#[derive(Debug)]
struct Case {
    sites: usize,
    two_way: Vec<Road>,
    docks: Vec<usize>,
    one_way: Vec<Road>,
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{} {} {}", self.sites, self.two_way.len(), self.docks.len())?;
        self.two_way.iter().try_for_each(|(from, to)| writeln!(f, "{from} {to}"))?;
        writeln!(f, "{}", row(&self.docks))?;
        if !self.one_way.is_empty() {
            writeln!(f, "{}", self.one_way.len())?;
        }
        self.one_way.iter().try_for_each(|(from, to)| writeln!(f, "{from} {to}"))
    }
}

fn read_case(io: &mut Io) -> Case {
    let (sites, roads, docks) = io.read();
    let (two_way, docks) = (io.read_vec(roads), io.read_vec(docks));
    let roads = if io.at_end() { 0 } else { io.read() };
    Case { sites, two_way, docks, one_way: io.read_vec(roads) }
}

/// The textbook's answer to a case that has been misread.
fn search(case: &Case, io: &mut Io) {
    io.write(fastio::run_in_memory(case.to_string().as_bytes(), textbook::solve).unwrap());
}

fn small_cases() -> impl Strategy<Value = Case> {
    // Sites are drawn apart from their number and then wrapped, so that each shrinks freely.
    let site = || 0..12_usize;
    let roads = |most| vec((site(), site()), 0..most);
    (1..=12_usize, roads(20), vec(site(), 1..4), roads(6)).prop_map(
        |(sites, two_way, docks, one_way)| {
            let wrap =
                |roads: Vec<Road>| roads.iter().map(|(u, v)| (u % sites, v % sites)).collect();
            let docks = docks.iter().map(|dock| dock % sites).collect();
            Case { sites, two_way: wrap(two_way), docks, one_way: wrap(one_way) }
        },
    )
}

fn random_roads() -> Case {
    let mut rng = Rng::new(1);
    let mut roads: Vec<_> = (0..ROADS).map(|_| (rng.below(SITES), rng.below(SITES))).collect();
    let docks = (0..10).map(|_| rng.below(SITES)).collect();
    Case { sites: SITES, one_way: roads.split_off(ROADS / 10 * 9), two_way: roads, docks }
}

/// Gives the sites random numbers and the roads a random order, with one dock at site 0.
fn shuffled(roads: impl Iterator<Item = Road>) -> Case {
    let mut rng = Rng::new(2);
    let mut names: Vec<_> = (0..SITES).collect();
    rng.shuffle(&mut names);
    let roads = roads.filter(|&(_, to)| to < SITES).map(|(from, to)| (names[from], names[to]));
    let mut two_way: Vec<_> = roads.collect();
    rng.shuffle(&mut two_way);
    Case { sites: SITES, two_way, docks: vec![names[0]], one_way: Vec::new() }
}

fn spec() -> Spec<Case> {
    Spec::new(solution::solve, textbook::solve, small_cases())
        .worst_case("random-roads", random_roads)
        // One site a level: no two cache misses can overlap.
        .worst_case("shuffled-path", || shuffled((0..SITES).map(|site| (site, site + 1))))
        // Nearly as thin, but with the most roads, and with junctions and choices all along.
        .worst_case("shuffled-rope", || {
            let mut rng = Rng::new(4);
            shuffled(
                (0..SITES).flat_map(|site| [1, 1 + rng.below(6)].map(|hop| (site, site + hop))),
            )
        })
}

testkit::tests!(spec, "../../../testdata");

#[test]
fn the_reference_passes_the_saved_cases() {
    spec().with_solution(textbook::solve).check_saved_cases("../../../testdata/robot-dock");
}

#[test]
fn worst_cases_agree_with_the_reference() {
    spec().check_worst_cases();
}

/// Small random cases have no long corridors and no large hubs; these have both.
#[test]
fn corridors_and_hubs_agree_with_the_reference() {
    let (spec, mut rng) = (spec(), Rng::new(3));
    for _ in 0..1500 {
        let sites = 1 + rng.below(600);
        let (gaps, hubs, one_way_share) = (rng.below(4), 1 + rng.below(sites), rng.below(3));
        let mut roads: Vec<_> =
            (1..sites).filter(|_| !rng.chance(gaps)).map(|to| (to - 1, to)).collect();
        roads.extend((0..rng.below(30)).map(|_| (rng.below(hubs), rng.below(sites))));
        rng.shuffle(&mut roads);
        let (one_way, two_way) = roads.into_iter().partition(|_| rng.chance(one_way_share));
        let docks = (0..=rng.below(4)).map(|_| rng.below(sites)).collect();
        spec.check(&Case { sites, two_way, docks, one_way });
    }
}

#[test]
fn bad_input_is_refused() {
    for (input, error) in [
        ("", "line 1: expected a number of sites in 1..=20000000, found the end of the input"),
        ("20000001 0 1", "line 1: expected a number of sites in 1..=20000000, found \"20000001\""),
        ("2 40000001 1", "line 1: expected a number of roads in 0..=40000000, found \"40000001\""),
        ("2 1 0\n0 1\n", "line 1: expected a number of docks in 1..=20000000, found \"0\""),
        ("2 1 1\n0 2\n0\n", "line 2: expected a site in 0..2, found \"2\""),
        ("2 1 1\n0 1\n2\n", "line 3: expected a dock in 0..2, found \"2\""),
        ("2 0 1\n0\n1\n0", "line 4: expected a site in 0..2, found the end of the input"),
        (
            "2 1 1\n0 1\n0\n40000000",
            "line 4: expected a number of one-way roads in 0..=39999999, found \"40000000\"",
        ),
    ] {
        let refusal = fastio::run_in_memory(input.as_bytes(), solution::solve).unwrap_err();
        assert_eq!(refusal.to_string(), error);
    }
}

#[test]
fn using_only_the_first_dock_is_caught() {
    let mistaken = spec().with_solution(|io| {
        let mut case = read_case(io);
        case.docks.truncate(1);
        search(&case, io);
    });
    let input = mistaken.counterexample().expect("the mistake is caught");
    assert!(input.starts_with("2 0 2\n") && input.lines().count() == 2, "{input}");
}

#[test]
fn driving_a_one_way_road_backwards_is_caught() {
    let mistaken = spec().with_solution(|io| {
        let mut case = read_case(io);
        case.two_way.append(&mut case.one_way);
        search(&case, io);
    });
    let input = mistaken.counterexample().expect("the mistake is caught");
    assert!(input.starts_with("2 0 1\n") && input.lines().count() == 4, "{input}");
}
