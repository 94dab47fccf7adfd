//! How long a program has been running or waiting, estimated from regular samples of its state.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A program that has waited this long is not just between two turns of a dialogue.
const LONG_WAIT: Duration = Duration::from_millis(500);

/// What a thread is doing at one moment. A program's state is the greatest of its threads' states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
pub enum State {
    Asleep,
    /// It waits for input. This is also assumed where the system does not say.
    Reading,
    /// It runs, or would run if a CPU were free.
    Runnable,
}

/// One program's activity. Clones share their figures, so that another thread can read them.
#[derive(Clone, Default)]
pub struct Activity(Arc<Mutex<Times>>);

#[derive(Default)]
struct Times {
    /// The time from the program's start to the latest sample.
    age: Duration,
    cpu: Duration,
    runnable: Duration,
    /// How long the program has now been waiting for input without a break.
    reading: Duration,
}

impl Activity {
    /// Adds a sample. The program is taken to have been in `state` since the previous one.
    pub fn record(&self, state: State, cpu: Duration, age: Duration) {
        let mut times = self.times();
        let interval = age.saturating_sub(times.age);
        if state == State::Reading && cpu == times.cpu {
            times.reading += interval;
        } else {
            times.reading = Duration::ZERO;
        }
        if state == State::Runnable {
            times.runnable += interval;
        }
        times.age = age;
        times.cpu = cpu;
    }

    /// How long the program has run or been ready to. Where states are unknown, its CPU time.
    pub fn runnable_time(&self) -> Duration {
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
