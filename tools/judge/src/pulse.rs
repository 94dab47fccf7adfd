//! What a running program has been doing, as far as looking at it now and then can tell.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A program that has waited this long is not just between two turns of a dialogue.
const LONG_WAIT: Duration = Duration::from_millis(500);

/// What a program is doing at one moment. Of its threads, the greatest stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum State {
    Asleep,
    /// It waits for input, or the system does not say.
    Reading,
    /// It runs, or would if a CPU were free.
    Runnable,
}

/// Copies of it are the same, so that another thread can ask.
#[derive(Clone, Default)]
pub struct Pulse(Arc<Mutex<Times>>);

#[derive(Default)]
struct Times {
    age: Duration,
    cpu: Duration,
    runnable: Duration,
    /// Without a break, up to now.
    reading: Duration,
}

impl Pulse {
    /// The program is taken to have been in `state` since the last look.
    pub fn note(&self, state: State, cpu: Duration, age: Duration) {
        let mut times = self.times();
        let since = age.saturating_sub(times.age);
        let is_still = state == State::Reading && cpu == times.cpu;
        let reading = if is_still { times.reading + since } else { Duration::ZERO };
        let runnable =
            times.runnable + if state == State::Runnable { since } else { Duration::ZERO };
        *times = Times { age, cpu, runnable, reading };
    }

    /// Where the system gives no state, that is the time for which it has run.
    pub fn runnable(&self) -> Duration {
        let times = self.times();
        times.runnable.max(times.cpu)
    }

    pub fn waits_for_input(&self) -> bool {
        self.times().reading >= LONG_WAIT
    }

    fn times(&self) -> MutexGuard<'_, Times> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
