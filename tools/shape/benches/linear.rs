//! Measures the time and memory to generate and check an input, at one size and at ten times that
//! size. Both should grow linearly.

use shape::{Extent, Generator, Scale, Shape};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// The name and the text of each shape. `N` is replaced with the size.
const SHAPES: &[(&str, &str)] = &[
    ("a permutation", "n in 1..=N\np[n] in 1..=n distinct"),
    ("a tree", "n in 1..=N\ntree n"),
    ("a simple graph", "n in 1..=N / 2, m in 1..=N\ngraph n m simple connected"),
    ("queries", "q in 1..=N\nrepeat q:\n either: 1, x in 0..=1e9\n or: 2, l in 1..=q, r in l..=q"),
    (
        "a maze",
        "h in 1..=N / 200\nrepeat h: row[1000] of \".#SG\"\nwhere count(row, \"S\") == 1 && count(row, \"G\") == 1",
    ),
    ("distinct points", "n in 1..=N\nrepeat n: x in 1..=N / 200, y in 1..=1000\ndistinct (x, y)"),
    ("a sorted column", "n in 1..=N\nrepeat n: t in 1..=1e9, x in 0..=9\nsorted t\ndistinct t"),
    ("a fixed total", "n in 1..=N\na[n] in 1..=1e9\nwhere total(a) == 1e9"),
    ("primes", "n in 1..=N\np[n] in 2..=1e9 prime"),
    ("a regular expression", "s[1..=5 * N] like \"[1-9][0-9]*\""),
];

/// Records the peak number of bytes that are allocated at once.
struct PeakAllocator;

#[global_allocator]
static ALLOCATOR: PeakAllocator = PeakAllocator;
static CURRENT_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call is forwarded unchanged to the system allocator.
unsafe impl GlobalAlloc for PeakAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let bytes_before = CURRENT_BYTES.fetch_add(layout.size(), Relaxed);
        PEAK_BYTES.fetch_max(bytes_before + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        CURRENT_BYTES.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(memory, layout) }
    }
}

struct Measurement {
    seconds: f64,
    megabytes: f64,
}

fn measure(shape: &str, size: u32) -> Measurement {
    let shape: Shape = shape.replace('N', &size.to_string()).parse().unwrap();
    let scale = Scale { size, reach: i128::MAX, extent: Extent::Full };
    PEAK_BYTES.store(0, Relaxed);
    let start = Instant::now();
    let input = Generator::new(&shape).unwrap().random(1, scale).unwrap().text;
    shape.check(input.as_bytes()).unwrap();
    Measurement {
        seconds: start.elapsed().as_secs_f64(),
        megabytes: PEAK_BYTES.load(Relaxed) as f64 / 1e6,
    }
}

fn main() {
    // `--test` only checks that the benchmark runs, so a small size is enough.
    let size = if std::env::args().any(|argument| argument == "--test") { 2000 } else { 200_000 };
    for &(name, shape) in SHAPES {
        let small = measure(shape, size);
        let large = measure(shape, 10 * size);
        println!(
            "{name}: {:.3} s and {:.0} MB at {size}; at ten times that, {:.1} and {:.1} times as much",
            small.seconds,
            small.megabytes,
            large.seconds / small.seconds,
            large.megabytes / small.megabytes,
        );
    }
}
