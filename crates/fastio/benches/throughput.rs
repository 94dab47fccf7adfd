//! Reading and writing integers in memory, beside proconio and plain std.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use proconio::source::once::OnceSource;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

const COUNT: usize = 200_000;

/// Lengths that never change are the easy case for a branch predictor, and mixed ones the hard.
fn shapes() -> [(&'static str, Vec<u64>); 3] {
    let numbers = |digits: fn(u64) -> u32| {
        let mut state = 1_u64;
        let next = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 4) % 10_u64.pow(digits(state >> 40))
        };
        (0..COUNT).map(next).collect()
    };
    [
        ("6-digits", numbers(|_| 6)),
        ("18-digits", numbers(|_| 18)),
        ("mixed-digits", numbers(|random| 1 + (random % 18) as u32)),
    ]
}

fn reading(criterion: &mut Criterion) {
    for (shape, numbers) in shapes() {
        let text = numbers.iter().map(u64::to_string).collect::<Vec<_>>().join("\n");
        let expected = numbers.iter().fold(0, |all, number| all ^ number);
        let mut group = criterion.benchmark_group(format!("read/{shape}"));
        group.throughput(Throughput::Elements(COUNT as u64));
        group.bench_function("fastio", |bencher| {
            bencher.iter(|| {
                fastio::run_in_memory(text.as_bytes(), |io| assert_eq!(xor(|| io.read()), expected))
            });
        });
        group.bench_function("proconio", |bencher| {
            bencher.iter(|| {
                let mut source = OnceSource::from(text.as_str());
                let all = xor(|| {
                    proconio::input! { from &mut source, number: u64 }
                    number
                });
                assert_eq!(all, expected);
            });
        });
        group.bench_function("std", |bencher| {
            bencher.iter(|| {
                let text = io::read_to_string(text.as_bytes()).unwrap();
                let mut tokens = text.split_ascii_whitespace();
                assert_eq!(xor(|| tokens.next().unwrap().parse().unwrap()), expected);
            });
        });
    }
}

fn xor(mut next: impl FnMut() -> u64) -> u64 {
    (0..COUNT).fold(0, |all, _| all ^ next())
}

/// proconio's `#[fastout]` is a `BufWriter`, so here it is the same as std.
fn writing(criterion: &mut Criterion) {
    for (shape, numbers) in shapes() {
        let mut group = criterion.benchmark_group(format!("write/{shape}"));
        group.throughput(Throughput::Elements(COUNT as u64));
        let mut output = Vec::new();
        group.bench_function("fastio", |bencher| {
            bencher.iter(|| {
                output.clear();
                fastio::run_with(io::empty(), &mut output, |io| io.write_row(&numbers))
            });
        });
        group.bench_function("std", |bencher| {
            bencher.iter(|| {
                output.clear();
                let mut buffered = BufWriter::new(&mut output);
                numbers.iter().try_for_each(|number| write!(buffered, "{number} "))
            });
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = reading, writing
}
criterion_main!(benches);
