//! Turns a panic in a user's code into a value, and an error of ours into a panic.

use spec_protocol::Outcome;
use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// This is `Some` while the thread is inside [`catch`]. The panic hook puts the message here.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `code`. A panic gives its message and source line, and prints nothing.
pub fn catch<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if MESSAGE.with_borrow(Option::is_some) {
                // A spec includes the solution as `tests/../src/main.rs`.
                MESSAGE.set(Some(panic.to_string().replace("tests/../", "")));
            } else {
                previous_hook(panic);
            }
        }));
    });
    let outer = MESSAGE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    let message = MESSAGE.replace(outer);
    result.map_err(|_| message.unwrap_or_default())
}

/// Whether a panic came from `todo!()`.
pub fn is_todo(message: &str) -> bool {
    message.contains(":\nnot yet implemented")
}

/// The outcome of a case on which the generator or the reference panicked with this message.
pub fn spec_outcome(message: String) -> Outcome {
    if is_todo(&message) { Outcome::Unfinished } else { Outcome::Broke(message) }
}

/// Like `unwrap`, but with the error's plain message. A test reports a broken set-up by a panic.
#[track_caller]
pub fn or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
