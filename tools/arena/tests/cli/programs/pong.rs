//! Answers `ping.rs`.

fn main() {
    fastio::run(|io| {
        for _ in 0..io.read() {
            let number: u64 = io.read();
            writeln!(io, "{}", number + 1);
        }
    });
}
