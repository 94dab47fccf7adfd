//! Draws breadth-first search from the docks: the graph by distance, then the queue at each step.

#[path = "explain/search.rs"]
mod search;
#[path = "explain/svg.rs"]
mod svg;
#[cfg(test)]
#[path = "explain/tests.rs"]
mod tests;
#[path = "explain/text.rs"]
mod text;

use search::{Search, Site};
use sketch::{Canvas, Color, Picture, Style, Svg};
use std::process::ExitCode;

fn main() -> ExitCode {
    sketch::run::<Search>()
}

impl Picture for Search {
    fn read(io: &mut fastio::Io) -> Self {
        Self::from_input(io)
    }

    fn title(&self) -> String {
        let (reached, sites) = (self.order.len(), sketch::counted(self.arrivals.len(), "site"));
        format!("Robot dock: {reached} of {sites} reached, within {} km", self.farthest())
    }

    fn text_figure(&self) -> Canvas {
        text::figure(self)
    }

    fn svg_figure(&self) -> Svg {
        svg::figure(self)
    }

    fn notes(&self) -> Canvas {
        const QUEUE_COLUMN: usize = 18;
        let mut notes = Canvas::default();
        for key in [
            "Docks are square. A site has the letter and colour of its nearest dock.",
            "Bold roads are the search tree. Arrows are one-way roads.",
        ] {
            notes.write(key, Style::Faint).newline();
        }
        notes
            .newline()
            .write("step  visit  km   queue afterwards (+ those just found)", Style::Bold);

        // The queue is always a stretch of the order of visits: from the next one to the newest.
        let write_queue = |notes: &mut Canvas, front: usize, old_end: usize, end: usize| {
            notes.tab(QUEUE_COLUMN);
            if front == end {
                notes.write("empty", Style::Faint);
            }
            for index in front..end {
                if index == old_end {
                    notes.wrap(6, QUEUE_COLUMN).write("+ ", Style::Bold);
                }
                let site = self.order[index];
                notes.wrap(4, QUEUE_COLUMN).write(format!("{site:>3} "), self.style(site));
                notes.write(' ', Style::Plain);
            }
        };
        notes.newline().tab(6).write("start", Style::Faint);
        write_queue(&mut notes, 0, self.docks, self.docks);
        let mut end = self.docks;
        for (step, &site) in (1..).zip(&self.order) {
            let km = self.km(site).expect("a visited site");
            notes.newline().write(format!("{step:>4}"), Style::Faint);
            notes.tab(6).write(format!("{site:>3} "), self.style(site));
            notes.tab(13).write(format!("{km:>2}"), Style::Plain);
            let old_end = end;
            end += self.children(site).count();
            write_queue(&mut notes, step, old_end, end);
        }
        notes
    }
}

impl Search {
    fn style(&self, site: Site) -> Style {
        self.arrivals[site].map_or(Style::Plain, |arrival| Style::On(Color::nth(arrival.dock)))
    }

    fn dock_letter(&self, site: Site) -> String {
        self.arrivals[site].map_or("-".into(), |arrival| sketch::letter(arrival.dock))
    }
}
