//! A disjoint-set union, also known as union-find.

pub struct Dsu {
    parents: Vec<usize>,
}

impl Dsu {
    pub fn new(len: usize) -> Self {
        Self { parents: (0..len).collect() }
    }

    /// Returns the root of the set that contains `member`.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// Merges two sets, and returns whether they were separate. The root of `target` stays the
    /// root, because the shrinker must choose which vertex survives a merge.
    pub fn merge_into(&mut self, source: usize, target: usize) -> bool {
        let source = self.find(source);
        let target = self.find(target);
        self.parents[source] = target;
        source != target
    }
}
