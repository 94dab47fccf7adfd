set positional-arguments

# How arena's hints should name its commands.
export ARENA_INVOKED_AS := "just"

[private]
default:
    @"{{ just_executable() }}" --justfile "{{ justfile() }}" --list --unsorted

# Judge the cases in testdata/: [PROBLEM] [--case NAME] [--watch] [--json]
[no-cd]
[no-exit-message]
test *args:
    @cargo arena test "$@"

# Run a solution on standard input: PROBLEM
[no-cd]
[no-exit-message]
run *args:
    @cargo arena run "$@"

# Write and prove one file to submit: [PROBLEM] [--judge NAME] [--minify]
[no-cd]
[no-exit-message]
bundle *args:
    @cargo arena bundle "$@"

# Bundle, copy to the clipboard and open the judge's page: PROBLEM
[no-cd]
[no-exit-message]
submit *args:
    @cargo arena submit "$@"

# Time the worst cases against the limits and the reference: [PROBLEM]
[no-cd]
[no-exit-message]
bench *args:
    @cargo arena bench "$@"

# Find and shrink an input that breaks a solution: PROBLEM [--seconds N]
[no-cd]
[no-exit-message]
stress *args:
    @cargo arena stress "$@"

# Start a problem: NAME or URL
[no-cd]
[no-exit-message]
new *args:
    @cargo arena new "$@"

# Type or paste a case: PROBLEM [--input TEXT] [--output TEXT]
[no-cd]
[no-exit-message]
add-case *args:
    @cargo arena add-case "$@"

# Add a spec, for stress and bench: PROBLEM
[no-cd]
[no-exit-message]
spec *args:
    @cargo arena spec "$@"

# Import problems from Competitive Companion: [--port N]
[no-cd]
[no-exit-message]
listen *args:
    @cargo arena listen "$@"

# Draw how the search reaches the answer: PROBLEM [--case NAME] [--svg FILE]
[no-cd]
[no-exit-message]
explain *args:
    @cargo arena explain "$@"

# Print completions of the installed arena: SHELL
[no-cd]
[no-exit-message]
completions *args:
    @cargo arena completions "$@"

# Check the format, the lints, the docs and every test of the workspace
check:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps
    cargo test --workspace
