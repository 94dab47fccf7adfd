//! The levels of pruning, from the boldest to none.

/// How much to remove. Each level is there in case the one before does not build.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pruning {
    /// Also the impls for types that the solution never names, where the lack of one that is
    /// needed after all can only be a compile error. Such a miss is routine.
    Guessed,
    /// Items, methods, impls and the macro calls that write impls.
    Full,
    /// Whole items only.
    Coarse,
    Off,
}
