//! What Linux says of a process while it runs.

use crate::Usage;
use crate::pulse::State;
use rustix::param::{clock_ticks_per_second, page_size};
use std::time::Duration;
use std::{fs, process};

/// What we need of a process's or a thread's `stat`.
struct Stat {
    is_runnable: bool,
    parent: i64,
    group: i64,
    ticks: i64,
    resident_pages: i64,
}

impl Stat {
    fn of(folder: &str) -> Option<Self> {
        let stat = fs::read(format!("{folder}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The name before them may hold anything. proc_pid_stat(5) counts it as field 2.
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.splitn(23, ' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        Some(Self {
            is_runnable: fields.first() == Some(&"R"),
            parent: field(4)?,
            group: field(5)?,
            ticks: (14..=17).map(field).sum::<Option<_>>()?,
            resident_pages: field(24)?,
        })
    }
}

/// The processes in `/proc`, or the threads in a process's `task`.
fn ids(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn with_stat(id: i32) -> Option<(i32, Stat)> {
    Some((id, Stat::of(&format!("/proc/{id}"))?))
}

pub fn children() -> impl Iterator<Item = i32> {
    let all = ids("/proc").filter_map(with_stat);
    all.filter(|(_, stat)| stat.parent == i64::from(process::id())).map(|(id, _)| id)
}

/// The sum over a process group. Its members are younger than its leader, so few are read.
pub fn sample(leader: i32) -> (Usage, State) {
    let younger = ids("/proc").filter(|&id| id >= leader).filter_map(with_stat);
    let (mut ticks, mut pages, mut state) = (0, 0, State::Asleep);
    for (id, stat) in younger.filter(|(_, stat)| stat.group == i64::from(leader)) {
        (ticks, pages) = (ticks + stat.ticks, pages + stat.resident_pages);
        state = if stat.is_runnable { State::Runnable } else { state.max(state_of_threads(id)) };
    }
    let cpu = Duration::from_millis(ticks as u64 * 1000 / clock_ticks_per_second());
    (Usage { cpu, memory_kib: pages as u64 * page_size() as u64 / 1024 }, state)
}

/// The main thread often only waits for one with a larger stack.
fn state_of_threads(id: i32) -> State {
    let state = |thread| {
        let folder = format!("/proc/{id}/task/{thread}");
        // The kernel's function in which it sleeps, or 0 if that is kept secret.
        let place = fs::read_to_string(format!("{folder}/wchan")).unwrap_or("0".into());
        if Stat::of(&folder).is_some_and(|stat| stat.is_runnable) {
            State::Runnable
        } else if place == "0" || place.contains("pipe_read") || place.contains("pipe_wait") {
            State::Reading
        } else {
            State::Asleep
        }
    };
    ids(&format!("/proc/{id}/task")).map(state).max().unwrap_or(State::Asleep)
}
