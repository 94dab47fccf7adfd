//! Slow, but plainly right. As it stands, it prints the largest of a list.

fn main() {
    fastio::run(|io| {
        let count = io.read();
        let numbers: Vec<i64> = io.read_vec(count);
        writeln!(io, "{}", numbers.iter().max().unwrap());
    });
}
