//! Typical shapes that several tests use.

pub const TREE_WITH_QUERIES: &str = "tests t in 1..=100\nn in 2..=500, q in 1..=500\na[n] in -1e9..=1e9\ntree n\nrepeat q:\n  \
     either: 1, v in 1..=n, x in 0..=1e9\n  or: 2, l in 1..=n, r in l..=n\nsum n <= 500\nsum q <= 500";
pub const GRID_WITH_AREA_LIMIT: &str =
    "n in 2..=900, m in 2..=900\nwhere n * m <= 2000\nrepeat n: row[m] of \".#\"";
pub const GRIDS_WITH_SUM: &str =
    "tests t in 1..=50\nn in 2..=90, m in 3..=90\nrepeat n: a[m] in 0..=1\nsum n * m <= 300";
pub const CONNECTED_GRAPH: &str =
    "n in 1..=300, m in 0..=900\ngraph n m simple connected, w in 1..=1e9";

pub const ALL: [&str; 16] = [
    TREE_WITH_QUERIES,
    "n in 1..=900, k in 0..n\np[n] in 1..=n distinct\nb[k] in -5..=1e18 sorted distinct\nc[2 * n] in 0..3 sorted",
    "n in 1..=900\np[n - 1] in 1..=index\nx in -1.00..=1.00",
    GRID_WITH_AREA_LIMIT,
    GRIDS_WITH_SUM,
    "tests t in 1..=50\ns[1..=300] of \"a-z\", c of \"LR\"\nk in 1..=len(s)\nsum len(s) <= 300",
    CONNECTED_GRAPH,
    "n in 1..=300, m in 0..=900\ngraph n m simple directed from 0",
    "n in 1..=300, m in 0..=900\ngraph n m directed acyclic simple connected",
    "n in 1..=1e18, m in 0..=900\ngraph n m acyclic",
    "n in 1..=300, m in 1..=900\ngraph n m directed acyclic",
    "n in 1..=1e18, k in 1..=1e18\nwhere n % 2 == 0 && k != n && k % 1000 == 0",
    "n in 1..=200\nrepeat n:\n  u in 1..=n, v in 1..=n\n  where u != v",
    "n in 1..=200\nrepeat n: k in 0..=n, a[k] in 1..=n distinct\nsum k <= 400",
    "a in 0..=1e9, b in 0..=1e9, c in 0..=2e9\nwhere a + b == c",
    "n in 0..=50\nrepeat n:\n  either: x in 1..=9\n  or:\n    x in 5..=20\n    \"and\", y in x..=20",
];
