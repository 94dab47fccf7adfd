//! The benchmark of every problem that has a spec: each names this file as its `[[bench]]`.

// A benchmark is built without the spec's tests, and so without the users of their helpers.
#![allow(dead_code, unused_imports)]

include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/spec.rs"));

fn main() {
    testkit::bench(spec);
}
