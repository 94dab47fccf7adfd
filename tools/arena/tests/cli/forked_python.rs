//! A Python script that is forked from a running interpreter behaves as in a fresh one.

#![cfg(target_os = "linux")]

use crate::scratch::{Background, SUM, Scratch, eventually};
use judge::{End, Job, Run, Runner};
use problem::Limits;
use problem::helper::CommandLine;
use std::fs::{self, File};
use std::process::Command;
use std::time::Duration;

/// Prints whether the interpreter was started as a server.
const SAY_IF_FORKED: &str = "print(b'\\0-c\\0' in open('/proc/self/cmdline', 'rb').read())";
/// Locks the file `held`, and leaves a child outside its process group that keeps the lock.
const ESCAPE: &str = "import fcntl, os, time
held = os.path.dirname(__file__) + '/held'
fcntl.flock(lock := open(held, 'w'), fcntl.LOCK_EX)
if os.fork() == 0:
    os.setsid()
    os.close(2)
    open(held + '.ready', 'w').close()
    time.sleep(600)
while not os.path.exists(held + '.ready'): time.sleep(0.01)
";

/// Runs scripts under a real supervisor.
struct Python {
    scratch: Scratch,
    runner: Runner,
    limits: Limits,
}

impl Python {
    fn new() -> Self {
        let mut supervisor = Command::new(env!("CARGO_BIN_EXE_arena"));
        supervisor.arg("--supervise");
        let scratch = Scratch::empty();
        scratch.write("input", "1 2\n한글\n");
        let runner = Runner::supervised(supervisor).unwrap();
        Self { scratch, runner, limits: Limits::new(Duration::from_secs(20), 256) }
    }

    fn job(&self, name: &str, source: &str) -> Job {
        self.scratch.write(name, source);
        let mut job = Job::of(CommandLine::python(&self.scratch.path(name)), self.limits);
        job.arguments.extend(["two words".into(), "".into()]);
        job.stdin = Some(self.scratch.path("input").into());
        job.stdout = Some(self.scratch.path("output").into());
        job
    }

    fn run(&mut self, job: &Job) -> Run {
        self.runner.clean_folder().unwrap();
        self.runner.run(job).unwrap()
    }

    fn stdout(&mut self, job: &Job) -> String {
        self.run(job);
        self.scratch.read("output")
    }

    /// How it ended, its stdout and its stderr.
    fn observe(&mut self, job: &Job) -> (End, String, String) {
        let run = self.run(job);
        (run.end, self.scratch.read("output"), String::from_utf8(run.stderr).unwrap())
    }
}

fn is_unlocked(scratch: &Scratch) -> bool {
    File::open(scratch.path("held")).unwrap().try_lock().is_ok()
}

#[test]
#[ignore = "needs python3"]
fn every_run_shows_what_a_fresh_interpreter_shows() {
    let mut python = Python::new();
    python.scratch.write("library.py", "calls = []\nprint('imported')");
    let scripts = [
        "print(input(), input()); input()",
        "print(open(0).read())",
        "import sys; print(sys.stdin.buffer.read(), sys.stdin.tell(), sys.stdout.encoding)",
        "import sys; print(__name__, __file__, __doc__, sys.argv, sys.path, sorted(globals()))",
        "import os; print(os.getcwd(), os.listdir(), os.listdir('/proc/self/fd')); open('x', 'w')",
        "import library, math; library.calls.append(math.pi); math.pi = 3; print(library.calls)",
        "import os; print(os.environ.get('SEEN')); os.environ['SEEN'] = '1'",
        "print(1); exit()",
        "print(1); exit(42)",
        "print(1); exit(-1)",
        "import sys; sys.exit('illegal')",
        "import os; print('lost'); os._exit(3)",
        "import os; os.abort()",
        "import atexit; atexit.register(print, 'last'); print('first'); 1 / 0",
        "def check(n):\n    assert n < 0, 'too large'\ncheck(1)",
        "if",
        "import no_such_module",
        "out = open(1, 'w'); out.write('never closed')",
        "class A:\n    def __del__(self): print('destroyed')\na = A()",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('wrapped')",
        "import sys; print('closed'); sys.stdout.close()",
        "import sys, threading, time\n\
         sys.setrecursionlimit(10**6)\n\
         threading.stack_size(1 << 26)\n\
         def depth(n): return n and depth(n - 1) + 1\n\
         threading.Thread(target=lambda: (time.sleep(0.05), print(depth(50000)))).start()",
        "import resource; print(resource.getrlimit(resource.RLIMIT_STACK))",
    ];
    for (index, source) in scripts.into_iter().enumerate() {
        let job = python.job(&format!("script{index}.py"), source);
        let fresh = python.observe(&Job { python_script: None, ..job.clone() });
        for _ in 0..2 {
            assert_eq!(python.observe(&job), fresh, "{source}");
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn each_run_has_its_own_random_numbers() {
    let mut python = Python::new();
    let job = python.job("gen.py", "import random; print(random.getrandbits(100))");
    assert_ne!(python.stdout(&job), python.stdout(&job));
}

#[test]
#[ignore = "needs python3"]
fn an_edit_or_a_module_of_the_users_own_is_not_missed() {
    let mut python = Python::new();
    let job = python.job("brute.py", SAY_IF_FORKED);
    assert_eq!(python.stdout(&job), "True\n");
    python.scratch.write("brute.py", "print('edited')");
    assert_eq!(python.stdout(&job), "edited\n");

    python.scratch.write("heapq.py", "print('my own')");
    let job = python.job("other.py", "import heapq");
    assert_eq!(python.stdout(&job), "my own\n");
}

#[test]
#[ignore = "needs python3"]
fn a_run_is_stopped_at_each_limit_and_the_next_one_is_still_forked() {
    let mut python = Python::new();
    python.limits = Limits { output_bytes: 1 << 20, ..Limits::new(Duration::from_millis(500), 64) };
    let job = python.job("brute.py", &format!("exec(input())\n{SAY_IF_FORKED}"));
    for (input, end) in [
        ("while True: pass", End::CpuLimit),
        ("import time; time.sleep(600)", End::WallLimit),
        ("hoard = b'x' * (100 << 20)", End::MemoryLimit),
        ("while True: print('x' * 1000)", End::OutputLimit),
    ] {
        python.scratch.write("input", input);
        assert_eq!(python.run(&job).end, end, "{input}");
        python.scratch.write("input", "pass");
        assert_eq!(python.stdout(&job), "True\n", "after {input}");
    }
}

#[test]
#[ignore = "needs python3"]
fn no_child_outlives_its_run() {
    let mut python = Python::new();
    let job = python.job("brute.py", &format!("{ESCAPE}{SAY_IF_FORKED}"));
    assert_eq!(python.stdout(&job), "True\n");
    assert!(is_unlocked(&python.scratch));
}

#[test]
#[ignore = "needs python3"]
fn neither_a_run_nor_its_server_outlives_an_interruption() {
    for signal in ["INT", "KILL"] {
        let scratch = Scratch::new();
        scratch.problem("p", "", SUM);
        scratch.write("crates/problems/p/input.shape", "a in 1..=9, b in 1..=9");
        scratch.write("brute.py", format!("{ESCAPE}time.sleep(600)"));
        let arena = Background::start(scratch.command(&["stress", "p", "--brute", "brute.py"]));
        eventually("the child starts", || scratch.path("held.ready").exists());
        arena.signal(signal);

        let script = scratch.path("brute.py").display().to_string();
        let runs_the_script = |process: fs::DirEntry| {
            fs::read_to_string(process.path().join("cmdline"))
                .is_ok_and(|line| line.contains(&script))
        };
        eventually("all have ended", || {
            !fs::read_dir("/proc").unwrap().flatten().any(runs_the_script)
        });
        assert!(is_unlocked(&scratch));
    }
}
