//! Runs the search for a failing case on a thread of its own, and watches it for hangs.

use crate::search::Plan;
use crate::spec::{assert_passed, or_panic, settings, solving_thread};
use crate::{Spec, panics};
use judge::spec::{Journal, Order, Outcome, Part, Progress};
use std::fmt::{Debug, Display};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

/// The reference is a brute force, so it gets this many times the solution's time limit.
const PATIENCE_WITH_THE_SPEC: u32 = 3;

/// The step in hand, and its record on disk for when the process does not survive it.
struct Step {
    progress: Progress,
    began: Instant,
    journal: Option<Journal>,
}

impl Step {
    fn record(&mut self, progress: &Progress) {
        self.progress.clone_from(progress);
        self.began = Instant::now();
        if let Some(journal) = &mut self.journal {
            or_panic(journal.write(progress));
        }
    }
}

/// Asserts that solution and reference agree on random cases. [`tests!`](crate::tests) calls it.
pub fn stress<Case: Debug + Display + 'static>(spec: fn() -> Spec<Case>) {
    let (plan, journal) = match Order::received() {
        Some(Order::Stress { seed, duration, journal, .. }) => {
            (Plan { seed, cases: u64::MAX, duration }, Some(or_panic(Journal::create(&journal))))
        }
        _ => (Plan::QUICK, None),
    };
    let step = Step { progress: Progress::default(), began: Instant::now(), journal };
    let step = Arc::new(Mutex::new(step));

    let (shared, (sender, result)) = (Arc::clone(&step), mpsc::channel());
    or_panic(solving_thread().spawn(move || {
        let mut witness = |progress: &Progress| or_panic(shared.lock()).record(progress);
        sender.send(match panics::catch(spec) {
            Ok(spec) => spec.search(plan, &mut witness),
            Err(message) => {
                Progress { outcome: Some(panics::in_spec(message)), ..Progress::default() }
            }
        })
    }));

    let time_limit = settings().limits.cpu.max(Duration::from_secs(1));
    let last = loop {
        if let Ok(last) = result.recv_timeout(Duration::from_millis(50)) {
            break last;
        }
        let step = or_panic(step.lock());
        let patience = match step.progress.part {
            Part::Solution => time_limit,
            // It has a time limit of its own, or is being compiled.
            Part::Checker => Duration::MAX,
            _ => PATIENCE_WITH_THE_SPEC * time_limit,
        };
        if step.began.elapsed() > patience {
            // The thread cannot be stopped; it ends with the process.
            break Progress { outcome: Some(Outcome::Hung(patience)), ..step.progress.clone() };
        }
    };
    let mut step = or_panic(step.lock());
    step.record(&last);
    step.journal = None;
    drop(step);
    assert_passed(&last);
}
