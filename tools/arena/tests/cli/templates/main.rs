// {{title}} {{url}}

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut fastio::Io) {
    let (a, b): (i64, i64) = io.read();
    writeln!(io, "{}", a + b);
}
