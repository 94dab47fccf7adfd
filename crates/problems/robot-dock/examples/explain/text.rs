//! The graph for a terminal. Each site has a row to itself, so the search tree can grow from the
//! left. Lines for the other roads would tangle, so those are listed beside their sites.

use crate::search::{Search, Site};
use sketch::{Canvas, Style};
use std::collections::BTreeSet;

pub fn figure(search: &Search) -> Canvas {
    let columns = search.farthest() + 1;
    let mut figure = Figure {
        search,
        canvas: Canvas::default(),
        pitch: (64 / columns).clamp(5, 10),
        rows: vec![0; search.arrivals.len()],
        next_row: 2,
    };
    for km in 0..columns {
        let unit = if figure.pitch > 5 || km == 0 { " km" } else { "" };
        figure.canvas.at(km * figure.pitch, 0).write(format!("{km}{unit}"), Style::Bold);
    }
    for &dock in &search.order[..search.docks] {
        figure.draw_tree(dock);
    }
    for (index, site) in search.unreached().enumerate() {
        if index == 0 {
            figure.canvas.at(0, figure.next_row + 1).write("unreachable", Style::Bold);
            figure.next_row += 2;
        }
        figure.draw_tree(site);
    }
    figure.list_other_roads((columns - 1) * figure.pitch + 10);
    figure.canvas
}

struct Figure<'a> {
    search: &'a Search,
    canvas: Canvas,
    /// Characters from one distance to the next.
    pitch: usize,
    /// Each site's row.
    rows: Vec<usize>,
    next_row: usize,
}

impl Figure<'_> {
    fn column(&self, site: Site) -> usize {
        self.search.km(site).unwrap_or(0) * self.pitch
    }

    fn name(&self, site: Site) -> String {
        let name = format!("{site} {}", self.search.dock_letter(site));
        let has_loop = self.search.roads.iter().any(|road| road.from == site && road.to == site);
        let tail = if has_loop { "↺" } else { "" };
        if self.search.km(site) == Some(0) {
            format!("[{name}]{tail}")
        } else {
            format!("({name}){tail}")
        }
    }

    fn draw_tree(&mut self, site: Site) {
        let (column, name) = (self.column(site), self.name(site));
        self.rows[site] = self.next_row;
        self.canvas.at(column, self.next_row).write(name, self.search.style(site));
        self.next_row += 1;

        let mut trunk_end = self.next_row;
        let mut children = self.search.children(site).peekable();
        while let Some((child, road)) = children.next() {
            for row in trunk_end..self.next_row {
                self.canvas.at(column + 2, row).write('┃', Style::Bold);
            }
            let fork = if children.peek().is_some() { '┣' } else { '┗' };
            let tip = if road.one_way { '►' } else { '━' };
            let branch = format!("{fork}{}{tip}", "━".repeat(self.pitch - 4));
            self.canvas.at(column + 2, self.next_row).write(branch, Style::Bold);
            trunk_end = self.next_row + 1;
            self.draw_tree(child);
        }
    }

    fn list_other_roads(&mut self, column: usize) {
        let mut ends = vec![BTreeSet::new(); self.rows.len()];
        for &road in &self.search.roads {
            if road.from != road.to && !self.search.is_in_tree(road) {
                ends[road.from].insert((road.to, if road.one_way { '→' } else { '↔' }));
                ends[road.to].insert((road.from, if road.one_way { '←' } else { '↔' }));
            }
        }
        for (site, ends) in ends.iter().enumerate().filter(|(_, ends)| !ends.is_empty()) {
            self.canvas.at(column, 0).write("other roads", Style::Bold);
            let ends: Vec<_> = ends.iter().map(|(other, sign)| format!("{sign}{other}")).collect();
            self.canvas.at(column, self.rows[site]).write(ends.join(" "), Style::Plain);
        }
    }
}
