//! The textbook search, with a record of how it came to each site.

use fastio::Io;
use sketch::check_limit;

const MAX_SITES: usize = 40;
const MAX_ROADS: usize = 80;

pub type Site = usize;

/// A two-way road has its lower site first and a loop is two-way, so that repeats compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Road {
    pub from: Site,
    pub to: Site,
    pub one_way: bool,
}

impl Road {
    fn leads_from(self, site: Site) -> Option<Site> {
        if site == self.from {
            Some(self.to)
        } else {
            (site == self.to && !self.one_way).then_some(self.from)
        }
    }
}

/// How the search first came to a site.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub km: usize,
    /// The nearest dock's place in the order of visits.
    pub dock: usize,
    /// The site before, and the road from it. A dock has neither.
    pub via: Option<(Site, Road)>,
}

pub struct Search {
    /// Without repeats.
    pub roads: Vec<Road>,
    /// For each site; `None` if no dock reaches it.
    pub arrivals: Vec<Option<Arrival>>,
    /// The order of visits.
    pub order: Vec<Site>,
    /// How many different docks `order` begins with.
    pub docks: usize,
}

impl Search {
    pub fn from_input(io: &mut Io) -> Self {
        let sites = io.read_in(1.., "a number of sites");
        check_limit(io, sites, MAX_SITES, "sites");
        let two_way = io.read_in(0.., "a number of roads");
        check_limit(io, two_way, MAX_ROADS, "roads");
        let docks: usize = io.read_in(1.., "a number of docks");

        let mut search =
            Self { roads: Vec::new(), arrivals: vec![None; sites], order: Vec::new(), docks: 0 };
        search.read_roads(io, two_way, false);
        for _ in 0..docks {
            let arrival = Arrival { km: 0, dock: search.order.len(), via: None };
            search.reach(io.read_in(0..sites, "a dock"), arrival);
        }
        search.docks = search.order.len();
        if !io.at_end() {
            let one_way = io.read_in(0.., "a number of one-way roads");
            check_limit(io, two_way.saturating_add(one_way), MAX_ROADS, "roads");
            search.read_roads(io, one_way, true);
        }
        search.spread();
        search
    }

    fn read_roads(&mut self, io: &mut Io, count: usize, one_way: bool) {
        for _ in 0..count {
            let [a, b] = [(); 2].map(|()| io.read_in(0..self.arrivals.len(), "a site"));
            let (from, to) = if one_way { (a, b) } else { (a.min(b), a.max(b)) };
            let road = Road { from, to, one_way: one_way && from != to };
            if !self.roads.contains(&road) {
                self.roads.push(road);
            }
        }
    }

    /// `order` is the queue too: its front is the first site not yet visited.
    fn spread(&mut self) {
        let mut front = 0;
        while let Some(&site) = self.order.get(front) {
            front += 1;
            let Arrival { km, dock, .. } = self.arrivals[site].expect("a queued site");
            for road in self.roads.clone() {
                if let Some(next) = road.leads_from(site) {
                    self.reach(next, Arrival { km: km + 1, dock, via: Some((site, road)) });
                }
            }
        }
    }

    fn reach(&mut self, site: Site, arrival: Arrival) {
        if self.arrivals[site].is_none() {
            self.arrivals[site] = Some(arrival);
            self.order.push(site);
        }
    }

    pub fn km(&self, site: Site) -> Option<usize> {
        self.arrivals[site].map(|arrival| arrival.km)
    }

    pub fn farthest(&self) -> usize {
        self.arrivals.iter().flatten().map(|arrival| arrival.km).max().unwrap_or(0)
    }

    /// The sites first reached from `site`, each with the road that led there.
    pub fn children(&self, site: Site) -> impl Iterator<Item = (Site, Road)> + '_ {
        self.order.iter().filter_map(move |&child| {
            let (parent, road) = self.arrivals[child]?.via?;
            (parent == site).then_some((child, road))
        })
    }

    pub fn unreached(&self) -> impl Iterator<Item = Site> + '_ {
        (0..self.arrivals.len()).filter(|&site| self.arrivals[site].is_none())
    }

    pub fn is_in_tree(&self, road: Road) -> bool {
        self.arrivals.iter().flatten().filter_map(|arrival| arrival.via).any(|(_, by)| by == road)
    }
}
