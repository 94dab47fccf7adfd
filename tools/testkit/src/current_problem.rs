//! The problem whose test or benchmark is running.

use crate::panics::or_panic;
use problem::Settings;
use std::path::{Path, PathBuf};
use std::{env, panic, thread};

/// However high the memory limit, no stack is larger.
const MAX_STACK_KIB: u64 = 1 << 20;

/// Runs `code` with the stack that `arena test` gives.
pub fn with_judges_stack<T: Send>(code: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| or_panic(solving_thread().spawn_scoped(scope, code)).join())
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// A thread with the stack that the judge gives.
pub(crate) fn solving_thread() -> thread::Builder {
    let bytes = settings().limits.stack_kib.min(MAX_STACK_KIB) << 10;
    thread::Builder::new().name("spec".into()).stack_size(bytes as usize)
}

pub(crate) fn settings() -> Settings {
    or_panic(Settings::load(&folder().join("Cargo.toml")))
}

/// The folder of the `fastio` that this crate was built with, for a checker to use.
pub(crate) fn fastio_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/fastio")
}

pub(crate) fn folder() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}
