#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

use testkit::prelude::*;

fn reference(io: &mut Io) {
    let count = io.read();
    let _numbers: Vec<i64> = io.read_vec(count);
    todo!("write the brute force")
}

fn spec() -> Spec<String> {
    let input = |numbers: Vec<i64>| format!("{}\n{}\n", numbers.len(), row(numbers));
    Spec::new(solution::solve, reference, vec(-10..=10_i64, 1..=8).prop_map(input))
        .worst_case("largest", move || input(vec![1_000_000_000; 100_000]))
}

testkit::tests!(spec, "../../../testdata");
