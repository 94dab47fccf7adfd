//! The graph for a terminal. Each site has a row to itself, so the search tree can grow from the
//! left while every other road goes out to the right, along a lane, and back.

use crate::search::{Road, Search, Site};
use sketch::{Canvas, Style};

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
    figure.draw_other_roads(columns * figure.pitch + 5);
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

/// The upright part of a road.
struct Lane {
    road: Road,
    column: usize,
    top: usize,
    bottom: usize,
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

    fn draw_other_roads(&mut self, first_column: usize) {
        let lanes = self.lanes(first_column);
        // Rows go first and lanes over them, so that a crossing never looks like a junction.
        for lane in &lanes {
            for site in [lane.road.from, lane.road.to] {
                let start = self.column(site) + self.name(site).chars().count();
                let line = "─".repeat(lane.column - start);
                self.canvas.at(start, self.rows[site]).write(line, Style::Faint);
            }
        }
        for &Lane { road, column, top, bottom } in &lanes {
            self.canvas.at(column, top).write('╮', Style::Faint);
            for row in top + 1..bottom {
                self.canvas.at(column, row).write('│', Style::Faint);
            }
            self.canvas.at(column, bottom).write('╯', Style::Faint);
            if road.one_way {
                self.canvas.at(column - 1, self.rows[road.to]).write('◄', Style::Plain);
            }
        }
    }

    /// Short roads take the inner lanes, so that long ones pass around them.
    fn lanes(&self, first_column: usize) -> Vec<Lane> {
        let others = self
            .search
            .roads
            .iter()
            .filter(|&&road| road.from != road.to && !self.search.is_in_tree(road));
        let mut lanes: Vec<_> = others
            .map(|&road| {
                let (a, b) = (self.rows[road.from], self.rows[road.to]);
                Lane { road, column: first_column, top: a.min(b), bottom: a.max(b) }
            })
            .collect();
        lanes.sort_by_key(|lane| lane.bottom - lane.top);
        for index in 0..lanes.len() {
            let (placed, rest) = lanes.split_at_mut(index);
            let lane = &mut rest[0];
            while placed.iter().any(|other| {
                other.column == lane.column && other.top <= lane.bottom && lane.top <= other.bottom
            }) {
                lane.column += 2;
            }
        }
        lanes
    }
}
