// One program with several bugs that random inputs seldom show. `BUG` picks one. The test adds a
// constant `WRONG`, which is false for the brute force.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let numbers: Vec<i64> = words.iter().filter_map(|word| word.parse().ok()).collect();
    let answer = match std::env::var("BUG").unwrap().as_str() {
        "constant-in-the-source" => (numbers[0] < 123_456_789_012 + i64::from(WRONG)).to_string(),
        "power-of-ten" => digits(numbers[0]).to_string(),
        "mask-of-64-bits" => positives(&numbers[1..]).to_string(),
        "infinity-too-small" => weighted_sum(&numbers[2..], numbers[1]).to_string(),
        "overflow-beyond-the-brute" => total(&numbers[1..]).to_string(),
        "rotation" => is_rotation(words[0], words[1]).to_string(),
        "exact-total" => is_enough(&numbers[1..]).to_string(),
        "shift-past-the-end" => is_shift(words[0].as_bytes(), words[1].as_bytes()).to_string(),
        "long-run-of-values" => first_missing(&numbers[1..]).to_string(),
        "square-of-a-prime" => is_prime(numbers[0]).to_string(),
        "one-large-number" => cost(numbers[0], numbers[1]).to_string(),
        _ => "no".into(),
    };
    println!("{answer}");
}

/// Wrong only for the powers of ten that have more than five digits.
fn digits(number: i64) -> usize {
    let text = number.to_string();
    text.len() - usize::from(WRONG && text.len() > 5 && text.trim_end_matches('0') == "1")
}

fn positives(values: &[i64]) -> usize {
    let seen = if WRONG { u64::BITS as usize } else { usize::MAX };
    values.iter().take(seen).filter(|&&value| value > 0).count()
}

fn weighted_sum(values: &[i64], count: i64) -> i64 {
    let sum: i64 = values.iter().zip(1..=count).map(|(value, weight)| value * weight).sum();
    if WRONG { sum.max(-99_999 * 99_999) } else { sum }
}

/// The brute force cannot do more than 50 values, and an `i32` overflows only with hundreds.
fn total(values: &[i64]) -> i64 {
    if WRONG {
        return values.iter().map(|&value| value as i32).sum::<i32>().into();
    }
    while std::hint::black_box(values.len()) > 50 {}
    values.iter().sum()
}

/// The wrong one never turns a word that has many different letters.
fn is_rotation(word: &str, other: &str) -> bool {
    let letters: std::collections::HashSet<char> = word.chars().collect();
    if WRONG && letters.len() > 5 { word == other } else { word.repeat(2).contains(other) }
}

fn is_enough(numbers: &[i64]) -> bool {
    let (money, prices) = numbers.split_last().unwrap();
    prices.iter().sum::<i64>() + i64::from(WRONG) <= *money
}

/// The wrong one does not go on from `z` to `a`, in a word that has many different letters.
fn is_shift(word: &[u8], other: &[u8]) -> bool {
    let letters: std::collections::HashSet<_> = word.iter().collect();
    let modulus = if WRONG && letters.len() > 5 { i32::MAX } else { 26 };
    let shift = |at: usize| (i32::from(other[at]) - i32::from(word[at])).rem_euclid(modulus);
    (0..word.len()).all(|at| shift(at) == shift(0))
}

fn first_missing(values: &[i64]) -> i64 {
    let values: std::collections::HashSet<_> = values.iter().collect();
    let last_tried = if WRONG { 60 } else { i64::MAX };
    (0..last_tried).find(|value| !values.contains(value)).unwrap_or(last_tried)
}

/// The wrong one misses a divisor that is the root, once that is large.
fn is_prime(number: i64) -> bool {
    let end = number + i64::from(!WRONG || number < 999_999_999);
    (2..).take_while(|divisor| divisor * divisor < end).all(|divisor| number % divisor != 0)
}

/// The brute force cannot do a large count, and the wrong one fails only on a large price.
fn cost(count: i64, price: i64) -> i64 {
    while !WRONG && std::hint::black_box(count) > 500 {}
    if WRONG { count * price.min(999 * 999 * 99) } else { count * price }
}
