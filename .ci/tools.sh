# Functions that install what the checks need, unless it is there. Other scripts `source` this file.

readonly TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/arena-ci"
readonly CROSS_TARGETS=(aarch64-apple-darwin x86_64-pc-windows-msvc)

has() { command -v "$1" >/dev/null; }

apt_install() {
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# conda_create NAME ARGUMENT...
conda_create() {
    micromamba create --quiet --yes --prefix "$TOOLS/$1" --channel conda-forge "${@:2}" >&2
}

# conda_bin NAME PACKAGE...: installs from conda-forge, and prints the folder of programs.
conda_bin() {
    [[ -d $TOOLS/$1/bin ]] || conda_create "$@"
    echo "$TOOLS/$1/bin"
}

# rust_bin VERSION [TARGET...]: installs a Rust toolchain, and prints its folder of programs.
# It tries rustup first, and then conda-forge.
rust_bin() {
    local version=$1
    shift
    if [[ ! -d $TOOLS/rust-$version ]] && has rustup && timeout 120 rustup toolchain install "$version" \
        --no-self-update --profile minimal --component clippy "${@/#/--target=}" >/dev/null 2>&1; then
        dirname "$(rustup which --toolchain "$version" rustc)"
    else
        conda_bin "rust-$version" "rust=$version" "${@/#/rust-std-}"
    fi
}

cross_rust_bin() { rust_bin 1.96.0 "${CROSS_TARGETS[@]}"; }
