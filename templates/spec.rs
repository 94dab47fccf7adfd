#[allow(dead_code)] // Its `main`.
#[path = "../src/main.rs"]
mod solution;

use testkit::prelude::*;

// 1. One input, as values.
#[derive(Debug)]
struct Case {
    numbers: Vec<i64>,
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}", self.numbers.len(), row(&self.numbers))
    }
}

// 2. A brute force: slow, but plainly right. It reads and writes as the solution does.
fn reference(io: &mut Io) {
    let count = io.read();
    let _numbers: Vec<i64> = io.read_vec(count);
    todo!("write the brute force")
}

fn spec() -> Spec<Case> {
    // 3. Small, legal cases. Ranges shrink towards zero, and vectors lose items.
    let cases = vec(-10..=10_i64, 1..=8).prop_map(|numbers| Case { numbers });
    // 4. Cases of the statement's full size, for `bench`. `Rng::new(seed)` makes random ones.
    Spec::new(solution::solve, reference, cases)
        .worst_case("largest", || Case { numbers: vec![1_000_000_000; 100_000] })
}

testkit::tests!(spec, "../../../testdata");
