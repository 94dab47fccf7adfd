//! What Linux says of a process while it runs.

use crate::activity::State;
use crate::job::Usage;
use crate::os::readings::Sample;
use rustix::param::{clock_ticks_per_second, page_size};
use std::time::Duration;
use std::{fs, process};

/// What we need of a process's or a thread's `stat`.
struct Stat {
    is_runnable: bool,
    parent: i64,
    group: i64,
    /// User plus system time, with that of the children that it has waited for.
    cpu_ticks: i64,
    resident_pages: i64,
}

impl Stat {
    fn of_process(id: i32) -> Option<Self> {
        Self::read(&format!("/proc/{id}"))
    }

    fn read(folder: &str) -> Option<Self> {
        let stat = fs::read(format!("{folder}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // Fields are numbered as in proc_pid_stat(5). Field 2 is the program's name in brackets,
        // which may hold any character, so only what follows it is split.
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.splitn(23, ' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<i64>().ok();
        Some(Self {
            is_runnable: fields.first() == Some(&"R"),
            parent: field(4)?,
            group: field(5)?,
            cpu_ticks: (14..=17).map(field).sum::<Option<_>>()?,
            resident_pages: field(24)?,
        })
    }
}

/// The processes in `/proc`, or the threads in a process's `task`.
fn ids(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The children of this process.
pub fn children() -> impl Iterator<Item = i32> {
    let own_id = i64::from(process::id());
    let is_child = |&id: &i32| Stat::of_process(id).is_some_and(|stat| stat.parent == own_id);
    listed_children().unwrap_or_else(|| ids("/proc").filter(is_child).collect()).into_iter()
}

/// Most kernels list each thread's children, which is much quicker than to read every process.
fn listed_children() -> Option<Vec<i32>> {
    let mut children = Vec::new();
    for thread in ids("/proc/self/task") {
        let list = fs::read_to_string(format!("/proc/self/task/{thread}/children")).ok()?;
        children.extend(list.split_whitespace().filter_map(|id| id.parse::<i32>().ok()));
    }
    Some(children)
}

/// Samples all the processes in the group that `leader` leads.
pub fn sample(leader: i32) -> Sample {
    let mut ticks = 0;
    let mut pages = 0;
    let mut state = State::Asleep;
    // A group's members started after its leader, so lower ids need not be read.
    for id in ids("/proc").filter(|&id| id >= leader) {
        let Some(stat) = Stat::of_process(id) else { continue };
        if stat.group != i64::from(leader) {
            continue;
        }
        ticks += stat.cpu_ticks;
        pages += stat.resident_pages;
        state = if stat.is_runnable { State::Runnable } else { state.max(state_of_threads(id)) };
    }
    let cpu = Duration::from_millis(ticks as u64 * 1000 / clock_ticks_per_second());
    let memory_kib = pages as u64 * page_size() as u64 / 1024;
    Sample { usage: Usage { cpu, memory_kib }, state }
}

/// Every thread counts, because the main thread often only waits for one with a larger stack.
fn state_of_threads(process: i32) -> State {
    let tasks = format!("/proc/{process}/task");
    let states = ids(&tasks).map(|thread| state_of_thread(&format!("{tasks}/{thread}")));
    states.max().unwrap_or(State::Asleep)
}

fn state_of_thread(folder: &str) -> State {
    // `wchan` names the kernel's function in which the thread sleeps. It is 0 if that is hidden.
    let function = fs::read_to_string(format!("{folder}/wchan")).unwrap_or("0".into());
    if Stat::read(folder).is_some_and(|stat| stat.is_runnable) {
        State::Runnable
    } else if function == "0" || function.contains("pipe_read") || function.contains("pipe_wait") {
        State::Reading
    } else {
        State::Asleep
    }
}
