set positional-arguments
# Windows has no `sh`. There arena stands in for it, and is given a recipe's name and arguments.
set windows-shell := ["cargo", "arena"]

# How arena's hints should name its commands.
export ARENA_INVOKED_AS := "just"

# arena's own repository builds it; any other workspace uses the installed one.
arena := if path_exists(justfile_directory() / "tools/workspace") == "true" { "cargo arena" } else { "arena" }
forward := if os_family() == "windows" { "--" } else { arena + ' "$0" "$@"' }

[private]
[windows]
default:
    @--help

[private]
[unix]
default:
    @"{{ just_executable() }}" --justfile "{{ justfile() }}" --list --unsorted

# Judge the cases in testdata/: [PROBLEM] [--case NAME] [--jobs N] [--watch] [--json]
[no-cd]
[no-exit-message]
test *args:
    @{{ forward }}

# Run a solution on standard input: PROBLEM
[no-cd]
[no-exit-message]
run *args:
    @{{ forward }}

# Run a solution under gdb or lldb: PROBLEM [--case NAME]
[no-cd]
[no-exit-message]
debug *args:
    @{{ forward }}

# Write and prove one file to submit: [PROBLEM] [--judge NAME] [--minify]
[no-cd]
[no-exit-message]
bundle *args:
    @{{ forward }}

# Bundle, copy to the clipboard and open the judge's page: PROBLEM
[no-cd]
[no-exit-message]
submit *args:
    @{{ forward }}

# Search for the slowest input, and time it against the limits: [PROBLEM] [--seconds N]
[no-cd]
[no-exit-message]
bench *args:
    @{{ forward }}

# Show the lines that take the time: PROBLEM [--case NAME]
[no-cd]
[no-exit-message]
profile *args:
    @{{ forward }}

# Find and shrink an input that breaks a solution: PROBLEM [--gen FILE] [--brute FILE] [--seconds N]
[no-cd]
[no-exit-message]
stress *args:
    @{{ forward }}

# Print a small random input, or the slowest one that bench has found: PROBLEM [--seed N] [--worst]
[no-cd]
[no-exit-message]
gen *args:
    @{{ forward }}

# Start a problem: NAME or URL
[no-cd]
[no-exit-message]
new *args:
    @{{ forward }}

# Type or paste a case: PROBLEM [--input TEXT] [--output TEXT]
[no-cd]
[no-exit-message]
add-case *args:
    @{{ forward }}

# Change a setting: PROBLEM KEY [VALUE]
[no-cd]
[no-exit-message]
set *args:
    @{{ forward }}

# Add a file to edit: PROBLEM shape|brute|gen|validator|checker|interactor [--lang rs|cpp|py]
[no-cd]
[no-exit-message]
add *args:
    @{{ forward }}

# Add a typed spec, for stress and bench in memory: PROBLEM
[no-cd]
[no-exit-message]
spec *args:
    @{{ forward }}

# Import problems from Competitive Companion: [--port N]
[no-cd]
[no-exit-message]
listen *args:
    @{{ forward }}

# Draw how the search reaches the answer: PROBLEM [--case NAME] [--svg FILE]
[no-cd]
[no-exit-message]
explain *args:
    @{{ forward }}

# List the problems, with their contests and last verdicts: [--json]
[no-cd]
[no-exit-message]
list *args:
    @{{ forward }}

# Make a workspace of your own: [DIR]
[no-cd]
[no-exit-message]
init *args:
    @{{ forward }}

# Bring this workspace up to the installed arena
[no-cd]
[no-exit-message]
update *args:
    @{{ forward }}

# Print completions of the installed arena: SHELL
[no-cd]
[no-exit-message]
completions *args:
    @{{ forward }}

# Check the format, the lints, the docs and every test of the workspace
[unix]
check *test_flags:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps
    cargo test --workspace -- --include-ignored "$@"
