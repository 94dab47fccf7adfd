//! What the bundler is busy with.

/// The stages come in this order, but some may be left out or come again.
#[derive(Clone, Copy, Debug)]
pub enum Stage {
    /// Cargo checks the solution and its libraries.
    Checking,
    Loading,
    ExpandingMacros,
    /// The unpruned program is compiled, for pruned ones to be compared with.
    CompilingWhole,
    Pruning {
        /// Counted from 1.
        attempt: usize,
    },
    /// The file is built as the judge would build it.
    Building,
}
