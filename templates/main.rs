// {{title}} {{url}}

use fastio::Io;

fn main() {
    fastio::run(solve);
}

pub fn solve(io: &mut Io) {
    let (a, b): (i64, i64) = io.read();
    writeln!(io, "{}", a + b);
}
