// For each query, the largest neighbour of a vertex in a tree. It is too slow if one vertex has many.

fn main() {
    fastio::run(|io| {
        let (vertices, queries): (usize, usize) = io.read();
        let mut neighbours = vec![Vec::new(); vertices + 1];
        for _ in 1..vertices {
            let (from, to): (usize, usize) = io.read();
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        for _ in 0..queries {
            let vertex: usize = io.read();
            writeln!(io, "{}", neighbours[vertex].iter().max().unwrap());
        }
    });
}
