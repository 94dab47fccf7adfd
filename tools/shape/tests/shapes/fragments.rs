//! Pieces of shapes, each with a check in plain Rust that shares no code with the crate.
//!
//! Every piece may use `n`, which is at least 2. Each `#` becomes a number, so that names differ.

use crate::plain_reader::{PlainReader, all_differ, is_balanced, is_prime, letter_count};

/// Returns whether the lines that it has read are legal, or `None` if they cannot be read.
pub type Check = fn(&mut PlainReader, i64) -> Option<bool>;

pub const FRAGMENTS: &[(&str, Check)] = &[
    ("a#[n] in -1 | 1..=n", |input, n| Some(!input.list(n, -1..=n)?.contains(&0))),
    ("op# in \"add\" | \"del\" | 7, x# in 0..n", |input, n| {
        let [op, x] = input.words()?;
        Some(["add", "del", "7"].contains(&op) && (0..n).contains(&x.parse().ok()?))
    }),
    ("c#[n] in \"C\" | \"M\"\nwhere count(c#, \"M\") >= 1", |input, n| {
        let words = input.line()?;
        let is_known = |word: &&str| ["C", "M"].contains(word);
        Some(words.len() == n as usize && words.iter().all(is_known) && words.contains(&"M"))
    }),
    ("x# in 0.0..=2.5", |input, _| {
        let [x] = input.words()?;
        let has_one_place = x.split_once('.').is_none_or(|(_, places)| places.len() == 1);
        Some(has_one_place && (0.0..=2.5).contains(&x.parse::<f64>().ok()?))
    }),
    ("a#[n] in 1..=9\nb#[n] in 1..=a#[index]", |input, n| {
        let a = input.list(n, 1..=9)?;
        Some(input.list(n, 1..=9)?.iter().zip(&a).all(|(b, a)| b <= a))
    }),
    ("p#[n - 1] in 1..=index sorted", |input, n| {
        let parents = input.list(n - 1, 1..=n)?;
        Some(parents.is_sorted() && parents.iter().zip(1..).all(|(&parent, at)| parent <= at))
    }),
    ("a#[n] in 1..=30\nrepeat 2: x# in a#", |input, n| {
        let a = input.list(n, 1..=30)?;
        Some(input.rows(2, 1, 1..=30)?.concat().iter().all(|x| a.contains(x)))
    }),
    ("a#[n] in 1..=12 descending distinct", |input, n| {
        Some(input.list(n, 1..=12)?.is_sorted_by(|a, b| a > b))
    }),
    ("repeat n: x# in 1..=3, y# in 1..=3\ndistinct (x#, y#)\nsorted y#", |input, n| {
        let points = input.rows(n, 2, 1..=3)?;
        Some(all_differ(&points) && points.is_sorted_by_key(|point| point[1]))
    }),
    ("repeat n: l# in 1..=2 * n, r# in l# + 1..=2 * n\ndistinct l#, r#", |input, n| {
        let chords = input.rows(n, 2, 1..=2 * n)?;
        Some(all_differ(&chords.concat()) && chords.iter().all(|chord| chord.is_sorted()))
    }),
    ("repeat n: l# in 1..=20, r# in l#..=20\ndescending r#\ndistinct r#", |input, n| {
        let spans = input.rows(n, 2, 1..=20)?;
        Some(spans.is_sorted_by(|a, b| a[1] > b[1]) && spans.iter().all(|span| span.is_sorted()))
    }),
    ("repeat n: l# in 1..=20, r# in 1..=20\nsorted l#, r#\ndistinct l#, r#", |input, n| {
        Some(input.rows(n, 2, 1..=20)?.concat().is_sorted_by(|a, b| a < b))
    }),
    ("repeat 2: a#[n] in 1..=2 * n sorted\ndistinct a#", |input, n| {
        let rows = input.rows(2, n, 1..=2 * n)?;
        Some(all_differ(&rows.concat()) && rows.iter().all(|row| row.is_sorted()))
    }),
    ("repeat n: s#[3] of \"ab\"\ndistinct s#", |input, n| {
        Some(all_differ(&input.grid(n, 3, "ab")?))
    }),
    ("repeat n:\n u# in 1..=n, v# in 1..=n\n where u# < v# || u# == v# + 1", |input, n| {
        Some(input.rows(n, 2, 1..=n)?.iter().all(|row| row[0] < row[1] || row[0] == row[1] + 1))
    }),
    (
        "repeat 2: g#[n] of \".SG\"\n\
         where count(g#, \"S\") == 1 && count(g#, \"G\") == 1 && g#[2][n] == \".\"",
        |input, n| {
            let cells = input.grid(2, n, ".SG")?.concat();
            let counts = [letter_count(&cells, 'S'), letter_count(&cells, 'G')];
            Some(counts == [1, 1] && cells.ends_with('.'))
        },
    ),
    ("s#[2 * n] of \"01\"\nwhere count(s#, \"0\") == count(s#, \"1\")", |input, n| {
        Some(letter_count(input.word(2 * n, "01")?, '0') == n)
    }),
    ("s#[n] of \"ab\"\nt#[n] of \"ab\"\nwhere s# != t#", |input, n| {
        Some(input.word(n, "ab")? != input.word(n, "ab")?)
    }),
    ("a#[n] in 1..=2\nb#[n] in 1..=2\nwhere a# != b#", |input, n| {
        Some(input.list(n, 1..=2)? != input.list(n, 1..=2)?)
    }),
    ("k# in 1..=n\np#[n] in 1..=n distinct\nwhere p#[k#] == n", |input, n| {
        let k = input.list(1, 1..=n)?[0];
        let permutation = input.list(n, 1..=n)?;
        Some(all_differ(&permutation) && permutation[k as usize - 1] == n)
    }),
    ("a#[n] in -9..=9\nwhere total(a#) == 0 && max(a#) > 0 && min(a#) >= -8", |input, n| {
        let a = input.list(n, -8..=9)?;
        Some(a.iter().sum::<i64>() == 0 && a.iter().any(|&it| it > 0))
    }),
    ("p#[n] in 1..=n distinct\nwhere all i in 1..=n: p#[i] != i", |input, n| {
        let permutation = input.list(n, 1..=n)?;
        Some(all_differ(&permutation) && permutation.iter().zip(1..).all(|(&it, at)| it != at))
    }),
    ("s#[n] of \"abc\"\nwhere all i in 1..n: s#[i] != s#[i + 1]", |input, n| {
        Some(input.word(n, "abc")?.as_bytes().windows(2).all(|pair| pair[0] != pair[1]))
    }),
    (
        "repeat n: d#[n] in 0..=3\nwhere all i in 1..=n, j in 1..i: d#[i][j] == d#[j][i]",
        |input, n| {
            let matrix = input.rows(n, n, 0..=3)?;
            let column = |at: usize| matrix.iter().map(move |row| &row[at]);
            Some(matrix.iter().enumerate().all(|(at, row)| column(at).eq(row)))
        },
    ),
    ("s# like \"A[1-9][0-9]{0,2}|no\"", |input, _| {
        let [word] = input.words()?;
        Some(word == "no" || (1..1000).any(|number| word == format!("A{number}")))
    }),
    ("s#[2 * n] of \"()[]\" balanced", |input, n| Some(is_balanced(input.word(2 * n, "()[]")?))),
    ("p#[n] in 2..=30 prime distinct", |input, n| {
        let primes = input.list(n, 2..=30)?;
        Some(all_differ(&primes) && primes.into_iter().all(is_prime))
    }),
    ("a#[1..=n] in 1..=5\nwhere len(a#) != 2", |input, n| {
        let length = input.numbers(1..=5)?.len() as i64;
        Some(length <= n && length != 2)
    }),
    ("repeat 1..=n: a# in 0..=2, b# in 0..=2\n0, 0", |input, n| {
        let mut count = 0;
        while input.list(2, 0..=2)? != [0, 0] {
            count += 1;
        }
        Some((1..=n).contains(&count))
    }),
    ("repeat n: k# in 0..=n, e#[k#] in 1..=n distinct\nwhere total(k#) <= n", |input, n| {
        let mut total = 0;
        for _ in 0..n {
            let row = input.numbers(0..=n)?;
            let (&count, items) = row.split_first()?;
            if items.len() != count as usize || items.contains(&0) || !all_differ(items) {
                return Some(false);
            }
            total += count;
        }
        Some(total <= n)
    }),
    (
        "repeat n:\n either: t# in 1..=1, x# in 1..=n\n or: t# in 2..=2\nwhere t#[n] == 2",
        |input, n| {
            let rows: Vec<_> = (0..n).map(|_| input.numbers(1..=n)).collect::<Option<_>>()?;
            Some(rows.iter().all(|row| matches!(row[..], [1, _] | [2])) && *rows.last()? == [2])
        },
    ),
    ("tree n, w# in 1..=n\ndistinct w#", |input, n| {
        let edges = input.rows(n - 1, 3, 1..=n)?;
        let weights: Vec<_> = edges.iter().map(|edge| edge[2]).collect();
        Some(is_connected(n, &edges) && all_differ(&weights))
    }),
    ("graph n n connected, w# in 1..=n\nsorted w#\nwhere total(w#) <= 2 * n", |input, n| {
        let edges = input.rows(n, 3, 1..=n)?;
        let weights = edges.iter().map(|edge| edge[2]);
        Some(
            is_connected(n, &edges) && weights.clone().is_sorted() && weights.sum::<i64>() <= 2 * n,
        )
    }),
    ("graph n n directed simple from 0", |input, n| {
        let edges = input.rows(n, 2, 0..=n - 1)?;
        Some(all_differ(&edges) && edges.iter().all(|edge| edge[0] != edge[1]))
    }),
];

fn is_connected(vertex_count: i64, edges: &[Vec<i64>]) -> bool {
    let mut reached = vec![1];
    while let Some(edge) =
        edges.iter().find(|it| reached.contains(&it[0]) != reached.contains(&it[1]))
    {
        reached.extend(&edge[..2]);
    }
    (1..=vertex_count).all(|vertex| reached.contains(&vertex))
}
