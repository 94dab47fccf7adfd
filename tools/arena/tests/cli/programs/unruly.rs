//! Misbehaves as the first word of its input says, and prints `ok` if it gets to the end.

use std::hint::black_box;
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::{Duration, Instant};
use std::{env, fs, mem, thread};

fn depth(levels: u64) -> u64 {
    if levels == 0 { 0 } else { black_box(depth(black_box(levels - 1))) + 1 }
}

/// Shares a lock on the file until this process ends.
fn hold(file: &str) {
    let file = fs::File::open(file).unwrap();
    file.lock_shared().unwrap();
    mem::forget(file);
}

fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// Starts a child that keeps our stdout and stderr, in a group of its own if `escapes`.
/// Both hold `file`, and `FILE.ready` says so.
fn leave_child(file: &str, escapes: bool) {
    fs::write(file, "").unwrap();
    hold(file);
    let mut child = Command::new(env::current_exe().unwrap());
    if escapes { in_own_group(&mut child) } else { &mut child }.arg(file).spawn().unwrap();
    while fs::metadata(format!("{file}.ready")).is_err() {
        thread::sleep(Duration::from_millis(5));
    }
}

/// Stays ready to run for longer than its clock allows, on a CPU that a stranger keeps busy.
fn starve() {
    let id = process::id();
    let script = format!(
        "cpu=$(cut -d ' ' -f 39 /proc/{id}/stat); taskset -pc $cpu {id}; taskset -pc $cpu $$
        renice 19 {id}; while :; do :; done"
    );
    let mut rival = Command::new("sh");
    in_own_group(&mut rival).args(["-c", &script]).stdout(process::Stdio::null()).spawn().unwrap();
    work(2500);
}

fn work(milliseconds: u64) {
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(milliseconds) {}
}

fn main() {
    if let Some(file) = env::args().nth(1) {
        hold(&file);
        fs::write(file + ".ready", "").unwrap();
        return thread::sleep(Duration::from_secs(300));
    }
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let (word, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    match word {
        "spin" => while black_box(true) {},
        "nap" => thread::sleep(Duration::from_millis(argument.parse().unwrap())),
        "work" => work(argument.parse().unwrap()),
        "starve" => starve(),
        "sleep" => thread::sleep(Duration::from_secs(300)),
        "touch" => drop(black_box(vec![1_u8; argument.parse::<usize>().unwrap() << 20])),
        "hog" => (0..4096).for_each(|_| mem::forget(black_box(vec![1_u8; 1 << 20]))),
        "big-thread" => {
            thread::Builder::new().stack_size(1 << 30).spawn(|| {}).unwrap().join().unwrap()
        }
        "flood" => while io::stdout().write_all(&[b'y'; 1 << 16]).is_ok() {},
        "chatter" => io::stderr().write_all(&vec![b'e'; 5 << 20]).unwrap(),
        "recurse" => drop(black_box(depth(argument.parse().unwrap()))),
        "recurse-in-a-thread" => drop(thread::spawn(|| depth(1_000_000)).join()),
        "chatter-and-panic" => {
            eprint!("{}", "debug\n".repeat(50));
            panic!("long {:#?}", [0; 50]);
        }
        "overflow" => drop(black_box(black_box(i32::MAX) + 1)),
        "segfault" => unsafe { black_box(8 as *mut u8).write_volatile(0) },
        "exit" => process::exit(argument.parse().unwrap()),
        "echo" => return drop(io::copy(&mut io::stdin(), &mut io::stdout())),
        "child" => leave_child(argument, false),
        "escaped-child" => leave_child(argument, true),
        "escaped-child-and-sleep" => {
            leave_child(argument, true);
            thread::sleep(Duration::from_secs(300));
        }
        _ => {}
    }
    println!("ok");
}
