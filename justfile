set positional-arguments

# How arena's hints should name its commands.
export ARENA_INVOKED_AS := "just"

# arena's own repository builds it; any other workspace uses the installed one.
arena := if path_exists(justfile_directory() / "tools/project") == "true" { "cargo arena" } else { "arena" }

[private]
default:
    @"{{ just_executable() }}" --justfile "{{ justfile() }}" --list --unsorted

# Judge the cases in testdata/: [PROBLEM] [--case NAME] [--watch] [--json]
[no-cd]
[no-exit-message]
test *args:
    @{{ arena }} test "$@"

# Run a solution on standard input: PROBLEM
[no-cd]
[no-exit-message]
run *args:
    @{{ arena }} run "$@"

# Run a solution under gdb or lldb: PROBLEM [--case NAME]
[no-cd]
[no-exit-message]
debug *args:
    @{{ arena }} debug "$@"

# Write and prove one file to submit: [PROBLEM] [--judge NAME] [--minify]
[no-cd]
[no-exit-message]
bundle *args:
    @{{ arena }} bundle "$@"

# Bundle, copy to the clipboard and open the judge's page: PROBLEM
[no-cd]
[no-exit-message]
submit *args:
    @{{ arena }} submit "$@"

# Time the worst cases against the limits: [PROBLEM]
[no-cd]
[no-exit-message]
bench *args:
    @{{ arena }} bench "$@"

# Find and shrink an input that breaks a solution: PROBLEM [--gen FILE] [--brute FILE] [--seconds N]
[no-cd]
[no-exit-message]
stress *args:
    @{{ arena }} stress "$@"

# Start a problem: NAME or URL
[no-cd]
[no-exit-message]
new *args:
    @{{ arena }} new "$@"

# Type or paste a case: PROBLEM [--input TEXT] [--output TEXT]
[no-cd]
[no-exit-message]
add-case *args:
    @{{ arena }} add-case "$@"

# Change a setting: PROBLEM KEY [VALUE]
[no-cd]
[no-exit-message]
set *args:
    @{{ arena }} set "$@"

# Add a file to edit: PROBLEM shape|brute|gen|checker|interactor [--lang rs|cpp|py]
[no-cd]
[no-exit-message]
add *args:
    @{{ arena }} add "$@"

# Add a typed spec, for stress and bench in memory: PROBLEM
[no-cd]
[no-exit-message]
spec *args:
    @{{ arena }} spec "$@"

# Import problems from Competitive Companion: [--port N]
[no-cd]
[no-exit-message]
listen *args:
    @{{ arena }} listen "$@"

# Draw how the search reaches the answer: PROBLEM [--case NAME] [--svg FILE]
[no-cd]
[no-exit-message]
explain *args:
    @{{ arena }} explain "$@"

# List the problems, with their contests and last verdicts: [--json]
[no-cd]
[no-exit-message]
list *args:
    @{{ arena }} list "$@"

# Make a workspace of your own: [DIR]
[no-cd]
[no-exit-message]
init *args:
    @{{ arena }} init "$@"

# Bring this workspace up to the installed arena
[no-cd]
[no-exit-message]
update *args:
    @{{ arena }} update "$@"

# Print completions of the installed arena: SHELL
[no-cd]
[no-exit-message]
completions *args:
    @{{ arena }} completions "$@"

# Check the format, the lints, the docs and every test of the workspace
check:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps
    cargo test --workspace -- --include-ignored
