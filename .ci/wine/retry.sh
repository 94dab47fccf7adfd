# Wine 8 sometimes fails to start a process. Other scripts `source` this file.

# Any of these in Cargo's output means that Wine has failed, and not a test:
readonly WINE_FAILURES=(
    # When a new process dies before its program starts, Wine's CreateProcess turns its exit code
    # into an error: 1359 for the code 0, and 731 for the code 1. Rust prints an error in two ways.
    -e '(os error \(1359\|731\))'
    -e 'Os { code: \(1359\|731\),'
    # Wine itself exits with 1 when it cannot start the test program. Failed tests exit with 101.
    -e "^  process didn't exit successfully: \`env .* wine .*\` (exit status: 1)\$"
)

# retry_if_wine_failed COMMAND...: runs the command, and runs it once more if Wine made it fail.
retry_if_wine_failed() {
    local log status=0
    log=$(mktemp)
    (set -o pipefail && "$@" 2>&1 | tee "$log") || status=$?
    if ((status != 0)) && grep --quiet "${WINE_FAILURES[@]}" "$log"; then
        echo "Wine failed to start a process, so the tests run once more." >&2
        status=0
        "$@" || status=$?
    fi
    rm "$log"
    return $status
}
