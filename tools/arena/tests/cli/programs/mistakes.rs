// Classic mistakes. `MISTAKE` names the problem; a brute force includes this file and is not `WRONG`.

use fastio::Io;
use std::collections::HashSet;

fn main() {
    fastio::run(match std::env::var("MISTAKE").unwrap().as_str() {
        "skips-the-last" => largest,
        "overflow" => total,
        "uncleared-set" => distinct,
        "greedy-coins" => coins,
        "wrong-root" => height,
        "one-element" => steepest,
        "quadratic-sort" => sort,
        "empty-run" => best_run,
        "endless-search" => last_at_most,
        "even-palindromes" => palindrome,
        "overlaps" => occurrences,
        "diagonals" => islands,
        "rows-for-columns" => corner,
        "diameter-from-one" => diameter,
        "settled-early" => distance,
        "one-component" => bipartite,
        "prefix-off-by-one" => range_sums,
        "adds-for-sets" => updates,
        "reversed-derangement" => derangement,
        _ => guess,
    });
}

fn list<T: fastio::Readable>(io: &mut Io) -> Vec<T> {
    let count = io.read();
    io.read_vec(count)
}

fn largest(io: &mut Io) {
    let a: Vec<i64> = list(io);
    writeln!(io, "{}", (1..a.len() - usize::from(WRONG)).fold(a[0], |best, i| best.max(a[i])));
}

fn total(io: &mut Io) {
    let a: Vec<i32> = list(io);
    let sum = if WRONG {
        a.iter().sum::<i32>().into()
    } else {
        a.iter().map(|&x| i64::from(x)).sum::<i64>()
    };
    writeln!(io, "{sum}");
}

fn distinct(io: &mut Io) {
    let mut seen = HashSet::new();
    for _ in 0..io.read() {
        seen.retain(|_| WRONG);
        seen.extend(list::<i64>(io));
        writeln!(io, "{}", seen.len());
    }
}

fn coins(io: &mut Io) {
    let (mut coins, amount): (Vec<usize>, usize) = (list(io), io.read());
    coins.insert(0, 1);
    let mut fewest = vec![0];
    for left in 1..=amount {
        let usable =
            coins.iter().rev().filter(|&&coin| coin <= left).take(if WRONG { 1 } else { 99 });
        fewest.push(1 + usable.map(|coin| fewest[left - coin]).min().unwrap());
    }
    writeln!(io, "{}", fewest[amount]);
}

fn steepest(io: &mut Io) {
    let steps = list::<i64>(io).windows(2).map(|pair| pair[0].abs_diff(pair[1])).max();
    writeln!(io, "{}", if WRONG { steps.unwrap() } else { steps.unwrap_or(0) });
}

fn sort(io: &mut Io) {
    let mut pending = vec![list::<i64>(io)];
    while let Some(part) = pending.pop() {
        if part.iter().all(|&x| x == part[0]) {
            io.write_row(part);
        } else {
            let (lower, higher) = part[1..].iter().partition(|&&x| x < part[0]);
            pending.extend([higher, vec![part[0]], lower]);
        }
    }
}

fn best_run(io: &mut Io) {
    let (mut best, mut ending_here) = (if WRONG { 0 } else { i64::MIN }, 0);
    for x in list::<i64>(io) {
        ending_here = x + ending_here.max(0);
        best = best.max(ending_here);
    }
    writeln!(io, "{best}");
}

fn last_at_most(io: &mut Io) {
    let (a, x): (Vec<i64>, i64) = (list(io), io.read());
    let (mut low, mut high) = (0, a.len() - 1);
    while std::hint::black_box(low) < high {
        let middle = (low + high + usize::from(!WRONG)) / 2;
        (low, high) = if a[middle] <= x { (middle, high) } else { (low, middle.max(1) - 1) };
    }
    writeln!(io, "{low}");
}

fn palindrome(io: &mut Io) {
    let s: Vec<u8> = io.read();
    let has = |&length: &usize| s.windows(length).any(|part| part.iter().eq(part.iter().rev()));
    writeln!(
        io,
        "{}",
        (1..=s.len()).filter(|length| !WRONG || length % 2 == 1).rfind(has).unwrap()
    );
}

fn occurrences(io: &mut Io) {
    let (s, t): (String, String) = io.read();
    let all = (0..s.len()).filter(|&at| s[at..].starts_with(&t)).count();
    writeln!(io, "{}", if WRONG { s.matches(&t).count() } else { all });
}

fn islands(io: &mut Io) {
    let (rows, columns): (usize, usize) = io.read();
    let grid: Vec<Vec<u8>> = io.read_vec(rows);
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut land: Vec<_> = cells.filter(|&(row, column)| grid[row][column] == b'#').collect();
    let mut count = 0;
    while let Some(start) = land.pop() {
        let mut stack = vec![start];
        while let Some((row, column)) = stack.pop() {
            land.retain(|&cell| {
                let (down, across) = (row.abs_diff(cell.0), column.abs_diff(cell.1));
                let touches = if WRONG { down.max(across) } else { down + across } == 1;
                stack.extend(touches.then_some(cell));
                !touches
            });
        }
        count += 1;
    }
    writeln!(io, "{count}");
}

fn corner(io: &mut Io) {
    let (rows, columns): (usize, usize) = io.read();
    let grid: Vec<Vec<u8>> = io.read_vec(rows);
    writeln!(io, "{}", grid[rows - 1][if WRONG { rows } else { columns } - 1]);
}

/// Each vertex's distance from `start`, by edges of `(u, v, length)`.
fn distances(
    count: usize,
    edges: &[(usize, usize, u64)],
    start: usize,
    settles_early: bool,
) -> Vec<Option<u64>> {
    let (mut found, mut queue) = (vec![None; count + 1], std::collections::VecDeque::from([start]));
    found[start] = Some(0);
    while let Some(at) = queue.pop_front() {
        for &(u, v, length) in edges.iter().filter(|edge| edge.0 == at || edge.1 == at) {
            let (next, through) = (u + v - at, found[at].map(|so_far| so_far + length));
            if found[next].is_none() || !settles_early && through < found[next] {
                found[next] = through;
                queue.push_back(next);
            }
        }
    }
    found
}

fn plain_edges(io: &mut Io, count: usize) -> Vec<(usize, usize, u64)> {
    (0..count).map(|_| (io.read(), io.read(), 1)).collect()
}

fn height(io: &mut Io) {
    let (count, root): (usize, usize) = io.read();
    let depths = distances(count, &plain_edges(io, count - 1), if WRONG { 1 } else { root }, true);
    writeln!(io, "{:?}", depths.iter().max());
}

fn diameter(io: &mut Io) {
    let count = io.read();
    let edges = plain_edges(io, count - 1);
    let starts = 1..=if WRONG { 1 } else { count };
    writeln!(io, "{:?}", starts.flat_map(|start| distances(count, &edges, start, true)).max());
}

fn distance(io: &mut Io) {
    let count = io.read();
    let edges = list(io);
    writeln!(io, "{:?}", distances(count, &edges, 1, WRONG)[count]);
}

fn bipartite(io: &mut Io) {
    let (count, edges) = io.read();
    let edges = plain_edges(io, edges);
    let has_odd_cycle = (1..=if WRONG { 1 } else { count }).any(|start| {
        let depths = distances(count, &edges, start, true);
        edges.iter().any(|&(u, v, _)| depths[u].is_some() && depths[u] == depths[v])
    });
    writeln!(io, "{has_odd_cycle}");
}

fn range_sums(io: &mut Io) {
    let a: Vec<i64> = list(io);
    for (left, right) in list::<(usize, usize)>(io) {
        writeln!(io, "{}", a[left - usize::from(!WRONG || left == 1)..right].iter().sum::<i64>());
    }
}

fn updates(io: &mut Io) {
    let mut a: Vec<i64> = list(io);
    for (kind, at, other) in list::<(u8, usize, usize)>(io) {
        match kind {
            1 => a[at - 1] = other as i64 + if WRONG { a[at - 1] } else { 0 },
            _ => writeln!(io, "{}", a[at - 1..other].iter().sum::<i64>()),
        }
    }
}

fn derangement(io: &mut Io) {
    let count: usize = io.read();
    io.write_row((1..=count).rev());
}

fn guess(io: &mut Io) {
    let (mut low, mut high) = (1, io.read::<i64>() - 1);
    while low < high {
        let middle = (low + high + 1) / 2;
        writeln!(io, "? {middle}");
        (low, high) = if io.token() == b"<" { (low, middle - 1) } else { (middle, high) };
    }
    writeln!(io, "! {low}");
}
