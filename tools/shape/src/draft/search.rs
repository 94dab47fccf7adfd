//! A best-first search for the cheapest layout that explains every sample.
//!
//! The search grows layouts from their first step. While a block is open, only its first row is
//! matched; ending the block matches the other rows. A layout's cost rises as it grows, so the first
//! layout that leaves the queue with nothing left to read is the cheapest.

use super::cost::{Cost, layout_cost};
use super::count::Context;
use super::cursor::{Cursor, Observer};
use super::evidence::evidence_cost;
use super::layout::{Length, Rows, Step, open_repeats};
use super::proposals;
use super::reading::Reading;
use super::sample::TokenizedSample;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

const MAX_STEPS: usize = 24;
/// How deep blocks of several lines may nest. A repeated single line may still be inside them.
const MAX_OPEN_BLOCKS: usize = 2;
/// Of the layouts that have read equally far, only this many of the cheapest are grown.
const MAX_RIVALS: usize = 24;
/// The search gives up after about this many lines and tokens. It does not watch the clock, so that
/// the same samples always give the same draft.
const MAX_WORK: usize = 6_000_000;

/// Returns `None` if every layout that was found may well match by chance.
pub fn cheapest_layout<'a>(samples: &'a [TokenizedSample<'a>]) -> Option<Vec<Step<'a>>> {
    let mut search = Search {
        samples,
        waiting: Vec::new(),
        queue: BinaryHeap::new(),
        rivals: HashMap::new(),
        work: Work(0),
    };
    let cursors = samples.iter().map(|sample| Cursor::new(&sample.lines)).collect();
    let start = Prefix { steps: Vec::new(), cursors };
    search.grow(&start);
    while let Some(Reverse((_, number))) = search.queue.pop()
        && search.work.0 < MAX_WORK
    {
        let candidate = std::mem::take(&mut search.waiting[number]);
        if search.has_too_many_rivals(&candidate) {
            continue;
        }
        if !candidate.is_weighed {
            search.weigh(candidate);
        } else if candidate.progress.is_finished() {
            return Some(candidate.steps);
        } else if let Some(prefix) = search.extend(&start, &candidate.steps) {
            *search.rivals.entry(candidate.progress).or_default() += 1;
            search.grow(&prefix);
        }
    }
    None
}

struct Search<'a> {
    samples: &'a [TokenizedSample<'a>],
    /// The candidates that have been queued, in that order.
    waiting: Vec<Candidate<'a>>,
    /// The cost and the number of each waiting candidate. Of two that cost the same, the older wins.
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// How many candidates have been grown at each stage.
    rivals: HashMap<Progress, usize>,
    work: Work,
}

#[derive(Default)]
struct Candidate<'a> {
    steps: Vec<Step<'a>>,
    progress: Progress,
    /// Whether its cost includes the evidence. That is slow to weigh, so it is left until needed.
    is_weighed: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Progress {
    unread_lines: usize,
    open_blocks: usize,
    /// The position of the outermost open `Repeat`.
    first_open: Option<usize>,
    /// Whether the latest step has read no line, as the edges of a tree of one vertex have not. It
    /// would otherwise lose to all the layouts that leave it out.
    has_stood_still: bool,
}

/// A layout, with a cursor at its end in each sample.
struct Prefix<'a> {
    steps: Vec<Step<'a>>,
    cursors: Vec<Cursor<'a>>,
}

impl<'a> Search<'a> {
    fn has_too_many_rivals(&self, candidate: &Candidate) -> bool {
        self.rivals.get(&candidate.progress).is_some_and(|&rivals| rivals >= MAX_RIVALS)
    }

    fn weigh(&mut self, candidate: Candidate<'a>) {
        let Some(reading) = Reading::new(&candidate.steps, self.samples) else { return };
        self.work.0 += reading.lines.iter().flatten().map(|it| 2 + it.tokens.len()).sum::<usize>();
        let cost = layout_cost(&candidate.steps) + evidence_cost(&reading);
        self.push(cost, Candidate { is_weighed: true, ..candidate });
    }

    fn grow(&mut self, prefix: &Prefix<'a>) {
        let open = open_repeats(&prefix.steps);
        // A block of a single line was tried as a whole when its `Repeat` was added.
        if open.last().is_some_and(|&repeat| prefix.steps.len() > repeat + 2) {
            self.enqueue(prefix, &[Step::End]);
        }
        // A list of unstated length matches any line, so it could explain away anything that a
        // wrong layout leaves over. It may only come last.
        let is_open_list =
            |step: &Step| matches!(step, Step::Line { list: Some(Length::UpToLineEnd), .. });
        if prefix.steps.len() >= MAX_STEPS || prefix.steps.iter().any(is_open_list) {
            return;
        }
        let Some(guide) = prefix.guide() else { return };
        for line in proposals::single_lines(guide) {
            self.enqueue(prefix, &[line]);
        }
        for rows in proposals::rows(guide) {
            let Some(inside) = self.extend(prefix, &[Step::Repeat(rows)]) else { continue };
            for line in proposals::repeated_lines(inside.guide()) {
                self.enqueue(&inside, &[line, Step::End]);
            }
            let can_count_blocks = match rows {
                Rows::Stated(count) => count.plain_variable().is_some(),
                Rows::UpToMarker(_) | Rows::UpToInputEnd => true,
            };
            if can_count_blocks && open.len() < MAX_OPEN_BLOCKS {
                self.enqueue(&inside, &[]);
            }
        }
    }

    fn enqueue(&mut self, prefix: &Prefix<'a>, more: &[Step<'a>]) {
        let Some(Prefix { steps, cursors }) = self.extend(prefix, more) else { return };
        let open = open_repeats(&steps);
        let progress = Progress {
            unread_lines: unread_lines(&cursors),
            has_stood_still: unread_lines(&cursors) == unread_lines(&prefix.cursors),
            open_blocks: open.len(),
            first_open: open.first().copied(),
        };
        self.push(layout_cost(&steps), Candidate { steps, progress, is_weighed: false });
    }

    fn push(&mut self, cost: Cost, candidate: Candidate<'a>) {
        if cost.is_credible() && !self.has_too_many_rivals(&candidate) {
            self.queue.push(Reverse((cost.total(), self.waiting.len())));
            self.waiting.push(candidate);
        }
    }

    /// Returns `None` unless every sample matches the longer layout.
    fn extend(&mut self, prefix: &Prefix<'a>, more: &[Step<'a>]) -> Option<Prefix<'a>> {
        let steps = [&prefix.steps, more].concat();
        let mut cursors = Vec::new();
        for cursor in &prefix.cursors {
            self.work.0 += Work::PER_ATTEMPT;
            let mut cursor = cursor.clone();
            cursor.advance(&steps, &mut self.work)?;
            cursors.push(cursor);
        }
        Some(Prefix { steps, cursors })
    }
}

impl Progress {
    fn is_finished(self) -> bool {
        self.unread_lines == 0 && self.open_blocks == 0
    }
}

impl<'a> Prefix<'a> {
    /// A cursor whose next line belongs to the next step. One that has a line left is preferred.
    fn guide(&self) -> Option<&Cursor<'a>> {
        let reading = self.cursors.iter().filter(|cursor| !cursor.is_skipping());
        reading.min_by_key(|cursor| cursor.remaining.is_empty())
    }
}

fn unread_lines(cursors: &[Cursor]) -> usize {
    cursors.iter().map(|cursor| cursor.remaining.len()).sum()
}

/// The work done so far, in units of one line read.
struct Work(usize);

impl Work {
    const PER_ATTEMPT: usize = 8;
}

impl<'a> Observer<'a> for Work {
    fn line(&mut self, _: usize, _: &'a [&'a str], _: &Context<'a>) {
        self.0 += 1;
    }

    fn repeat(&mut self, _: usize, _: usize) {
        self.0 += 1;
    }
}
