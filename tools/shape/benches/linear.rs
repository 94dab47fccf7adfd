//! Time and memory of making and of checking an input, at two sizes.

use shape::{Extent, Generator, Scale, Shape};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

const SHAPES: [(&str, &str); 4] = [
    ("a permutation", "n in 1..=N\np[n] in 1..=n distinct"),
    ("a tree", "n in 1..=N\ntree n"),
    ("a simple graph", "n in 1..=N / 2, m in 1..=N\ngraph n m simple connected"),
    ("queries", "q in 1..=N\nrepeat q:\n either: 1, x in 0..=1e9\n or: 2, l in 1..=q, r in l..=q"),
];

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call goes on to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Seconds and megabytes.
fn cost(shape: &str, size: u32) -> [f64; 2] {
    let shape: Shape = shape.replace('N', &size.to_string()).parse().unwrap();
    PEAK.store(0, Relaxed);
    let (started, scale) = (Instant::now(), Scale { size, reach: i128::MAX, extent: Extent::Full });
    let made = Generator::new(&shape).unwrap().random(1, scale).unwrap();
    shape.check(made.text.as_bytes()).unwrap();
    [started.elapsed().as_secs_f64(), PEAK.load(Relaxed) as f64 / 1e6]
}

fn main() {
    // `--test` asks only whether a benchmark runs.
    let size = if std::env::args().any(|argument| argument == "--test") { 2000 } else { 200_000 };
    for (name, shape) in SHAPES {
        let ([time, memory], [more_time, more_memory]) =
            (cost(shape, size), cost(shape, 10 * size));
        println!(
            "{name}: {time:.3} s and {memory:.0} MB at {size}; at ten times that, {:.1} and {:.1} times as much",
            more_time / time,
            more_memory / memory,
        );
    }
}
