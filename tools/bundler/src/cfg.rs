//! Conditional compilation.
//!
//! Cargo decides some `cfg` options, such as features, and those are applied while bundling.
//! Others, such as `ONLINE_JUDGE` or the operating system, stay in the bundle for the judge.

mod options;
mod simplify;
mod strip;

pub use self::options::{CfgOptions, CfgValue, Platforms};
pub use self::simplify::simplify_cfgs;
pub use self::strip::strip_disabled_code;
