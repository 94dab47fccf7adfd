//! A small optimisation contest: visit points on a line, from 0, by as short a way as can be.

/// The length of the way, or the rule that the output breaks.
pub fn score(input: &str, output: &str) -> Result<i64, &'static str> {
    let numbers = |text: &str| text.split_whitespace().flat_map(str::parse).collect::<Vec<i64>>();
    let mut points = numbers(input).split_off(1);
    let way = numbers(output);
    let mut visited = way.clone();
    points.sort_unstable();
    visited.sort_unstable();
    if visited != points {
        return Err("each point must be visited once");
    }
    Ok(way[0].abs() + way.windows(2).map(|step| (step[1] - step[0]).abs()).sum::<i64>())
}

pub fn report(input: &str, output: &str) -> String {
    match score(input, output) {
        Ok(score) => format!("Score = {score}"),
        Err(rule) => format!("{rule}\nScore = 0"),
    }
}
