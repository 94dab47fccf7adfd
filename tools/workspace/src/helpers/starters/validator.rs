//! Says whether an input is legal: a failed `assert!` rejects it. As it stands, a count and a list.

fn main() {
    fastio::run(|io| {
        // Put the statement's guarantees in place of these. What input.shape says need not be repeated.
        let count = io.read();
        let _numbers: Vec<i64> = io.read_vec(count);
        assert!(io.at_end(), "the input goes on after the list");
    });
}
