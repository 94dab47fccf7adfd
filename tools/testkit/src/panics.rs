//! Turns a panic in a user's code into a value, without the noise, and an error into a panic.

use spec_protocol::Outcome;
use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// Present while this thread is in [`catch`]; the hook fills it in.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `code`. A panic gives its message and source line, and prints nothing.
pub fn catch<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if MESSAGE.with_borrow(Option::is_some) {
                MESSAGE.set(Some(panic.to_string().replace("tests/../", "")));
            } else {
                usual(panic);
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

/// What a panic in a spec's own code means.
pub fn in_spec(message: String) -> Outcome {
    if is_todo(&message) { Outcome::Unfinished } else { Outcome::Broke(message) }
}

/// In a test, a panic is how a broken set-up is reported.
#[track_caller]
pub fn or_panic<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
