//! Runs many jobs at once.

use crate::supervisor;
use anyhow::Result;
use judge::Runner;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::panic;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);

/// Usually one runner for each core. All but the first are started when they are first needed.
pub struct Pool {
    runners: Vec<Runner>,
    size: usize,
}

impl Pool {
    /// A pool of at most `max_runners`.
    pub fn new(max_runners: usize) -> Result<Self> {
        Self::of_size(cores().min(max_runners))
    }

    /// A pool of this many runners, however many cores there are.
    pub fn of_size(size: usize) -> Result<Self> {
        Ok(Self { runners: vec![supervisor::start()?], size })
    }

    /// A runner for a job that should have the machine to itself.
    pub fn runner(&mut self) -> &mut Runner {
        &mut self.runners[0]
    }

    /// Does `job` for each item, and returns the results in the order of the items.
    ///
    /// Once a job returns `Break`, no more are begun. Every item before it has a result, and so may
    /// a few after it.
    pub fn map<Item: Sync, Output: Send>(
        &mut self,
        items: &[Item],
        job: impl Fn(&mut Runner, &Item) -> ControlFlow<Output, Output> + Sync,
    ) -> Result<Vec<Output>> {
        let mut outputs = Vec::new();
        self.for_each(items, job, |_, output| {
            outputs.push(output);
            Ok(())
        })?;
        Ok(outputs)
    }

    /// Like [`Self::map`], but this thread gets each result as soon as it has had all the earlier ones.
    pub fn for_each<'a, Item: Sync, Output: Send>(
        &mut self,
        items: &'a [Item],
        job: impl Fn(&mut Runner, &Item) -> ControlFlow<Output, Output> + Sync,
        mut on_result: impl FnMut(&'a Item, Output) -> Result<()>,
    ) -> Result<()> {
        self.start_all()?;
        let next = AtomicUsize::new(0);
        let work = |runner: &mut Runner, results: mpsc::SyncSender<_>| {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { return };
                let flow = job(runner, item);
                if flow.is_break() {
                    next.store(items.len(), Ordering::Relaxed);
                }
                let (ControlFlow::Continue(output) | ControlFlow::Break(output)) = flow;
                if results.send((index, output)).is_err() {
                    return;
                }
            }
        };

        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(self.size);
            for runner in &mut self.runners {
                let sender = sender.clone();
                scope.spawn(|| work(runner, sender));
            }
            drop(sender);
            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, output) in results {
                early.insert(index, output);
                while let Some(output) = early.remove(&due) {
                    on_result(&items[due], output)?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    /// Has each runner do `step` again and again, until that returns `Break` or any step fails.
    /// Meanwhile, this thread calls `on_tick` many times a second.
    pub fn repeat(
        &mut self,
        step: impl Fn(&mut Runner) -> Result<ControlFlow<()>> + Sync,
        mut on_tick: impl FnMut(),
    ) -> Result<()> {
        self.start_all()?;
        let has_failed = AtomicBool::new(false);
        let work = |runner: &mut Runner| {
            let mut step =
                || step(runner).inspect_err(|_| has_failed.store(true, Ordering::Relaxed));
            while step()?.is_continue() {
                if has_failed.load(Ordering::Relaxed) {
                    break;
                }
            }
            Ok(())
        };
        thread::scope(|scope| {
            let workers: Vec<_> =
                self.runners.iter_mut().map(|runner| scope.spawn(|| work(runner))).collect();
            while !workers.iter().all(ScopedJoinHandle::is_finished) {
                on_tick();
                thread::sleep(TICK);
            }
            workers.into_iter().try_for_each(join)
        })
    }

    fn start_all(&mut self) -> Result<()> {
        while self.runners.len() < self.size {
            self.runners.push(supervisor::start()?);
        }
        Ok(())
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

fn join<Output>(worker: ScopedJoinHandle<Output>) -> Output {
    worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
