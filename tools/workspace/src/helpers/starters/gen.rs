//! Prints one small input, the same for the same seed. As it stands, a count and a list.

fn main() {
    let mut state: u64 = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut between = |low: i64, high: i64| {
        // SplitMix64.
        state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        low + ((mixed ^ mixed >> 31) % (high - low + 1) as u64) as i64
    };

    let count = between(1, 8);
    let numbers: Vec<_> = (0..count).map(|_| between(-10, 10).to_string()).collect();
    println!("{count}\n{}", numbers.join(" "));
}
