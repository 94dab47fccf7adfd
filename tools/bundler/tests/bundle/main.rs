//! Bundles real packages with the real Cargo and rustc.

mod fixture;

use std::fs;

use bundler::{Edition, Error, Request, bundle};

use crate::fixture::Fixture;

/// Unpacks `fixtures/NAME.txt`.
macro_rules! fixture {
    ($name:ident) => {
        Fixture::unpack(
            stringify!($name),
            include_str!(concat!("../fixtures/", stringify!($name), ".txt")),
        )
    };
}

/// Defines a module with one test for each fixture, which calls the method `$check` on it.
macro_rules! fixture_tests {
    ($module:ident, $check:ident: $($name:ident)*) => {
        mod $module {
            use crate::fixture::Fixture;
            $(#[test]
            fn $name() {
                fixture!($name).$check();
            })*
        }
    };
}

fixture_tests!(agrees_with_cargo, check_agreement:
    call_site_names clashing_macros condition_ends conditions crate_argument crate_settings
    dependencies edition_behaviour edition_fixes editions exported_macros facade fallback
    git_dependency globbed_modules guessed_impls hidden_effects hidden_members includes
    inferred_marker inherent_methods judge_conditions judge_only_calls last_fallback licences
    macro_callers macro_facade macro_scopes minified_tokens module_files module_in_macro
    nested_exports paths private_macro_shadows projected_impl provided_crate provided_settings
    pruned_macros pruning registry same_names seeded_rand shadowing switched_off_crates
    unused_derive unused_impls vendored wrong_guess
    contest_macros impl_in_unused_body literal_type proc_macros silent_items unnamed_type
);

fixture_tests!(refuses, check_refusal:
    broken_solution build_output computed_module disagreeing_callers disagreeing_macros
    edition_clash judge_only_error local_variable other_platform proc_macro_in_macro
    script_variable system_rand
);

#[test]
fn bundled_uses_of_a_newer_std_are_reported() {
    let fixture = fixture!(too_new);
    let too_new = |version: &str| {
        let mut request = fixture.request();
        request.compiler.version = Some(version.into());
        let bundle = bundle(&request).unwrap();
        assert!(bundle.source.contains("impl Multiple for u8"), "{}", bundle.source);
        bundle.too_new
    };
    let [own, library] = &too_new("1.70")[..] else { panic!("expected two uses") };
    assert!(own.ends_with("main.rs:3: `isqrt` came with Rust 1.84.0"), "{own}");
    assert!(library.ends_with("lib.rs:1: `div_ceil` came with Rust 1.73.0"), "{library}");
    assert_eq!(too_new("1.84"), [""; 0]);
}

#[test]
fn the_same_input_gives_the_same_bytes_in_any_folder() {
    let text = include_str!("../fixtures/dependencies.txt");
    let first = Fixture::unpack("twin", text);
    let second = Fixture::unpack("twin", text);
    assert_eq!(bundle(&first.request()).unwrap().source, bundle(&second.request()).unwrap().source);
}

#[test]
fn a_program_that_uses_only_dsu_is_small() {
    let size = bundle(&fixture!(dsu).request()).unwrap().source.len();
    assert!(size <= 5000, "{size} bytes");
}

#[test]
fn a_solution_in_one_file_stays_as_written_and_gets_no_warnings() {
    let fixture = fixture!(layout);
    let solution = fs::read_to_string(fixture.path("app/src/main.rs")).unwrap();
    for (edition, minify) in
        [(Edition::E2018, false), (Edition::E2021, true), (Edition::E2024, false)]
    {
        let mut request = Request { minify, ..fixture.request() };
        request.compiler.editions = vec![edition];
        let bundle = bundle(&request).unwrap();
        assert!(bundle.source.starts_with(&solution), "{}", bundle.source);
        assert_eq!(bundle.edition, edition);
    }
}

#[test]
fn usage_errors_are_told_apart_from_build_errors() {
    let fixture = fixture!(two_binaries);
    let named = |name: &str| Request { bin: Some(name.to_owned()), ..fixture.request() };
    let mut no_compiler = named("b");
    no_compiler.compiler.rustc = Some(fixture.path("no-rustc"));
    let elsewhere = |file| Request { manifest_path: fixture.path(file), ..fixture.request() };
    for (request, expected) in [
        (fixture.request(), "choose one with --bin: a, b"),
        (named("c"), "no binary named `c`"),
        (no_compiler, "no-rustc"),
        (elsewhere("Cargo.toml"), "no such file"),
        (elsewhere("app/src/bin/a.rs"), "cannot use the manifest"),
    ] {
        let error = bundle(&request).unwrap_err();
        assert!(error.is_usage() && error.to_string().contains(expected), "{error}");
    }

    let mut wrong_flag = named("b");
    wrong_flag.compiler.flags = vec!["--no-such-flag".to_owned()];
    assert!(
        matches!(bundle(&wrong_flag), Err(Error::Build(text)) if text.contains("no-such-flag"))
    );
}

#[cfg(unix)]
#[test]
fn a_bundle_says_which_compiler_built_it() {
    use std::os::unix::fs::PermissionsExt;

    let fixture = Fixture::unpack("compilers", include_str!("../fixtures/provided_crate.txt"));
    let old = fixture.path("old-rustc");
    // Like a real old compiler, it does not know the `--check-cfg` that Cargo passes.
    fs::write(&old, "#!/bin/sh\ncase \"$*\" in *--check-cfg*) exit 1;; esac\nexec rustc \"$@\"\n")
        .unwrap();
    fs::set_permissions(&old, fs::Permissions::from_mode(0o755)).unwrap();
    let mut request = fixture.request();
    request.compiler.rustc = Some(old.clone());
    assert!(bundle(&request).unwrap().rustc.ends_with("bin/rustc"));
    request.compiler.provided.clear();
    assert_eq!(bundle(&request).unwrap().rustc, old);
}

#[test]
fn the_executable_lives_as_long_as_the_bundle() {
    let fixture = Fixture::unpack("lifetime", include_str!("../fixtures/two_binaries.txt"));
    let bundle = bundle(&Request { bin: Some("b".to_owned()), ..fixture.request() }).unwrap();
    let executable = bundle.executable().to_owned();
    assert_eq!(bundle.name, "b");
    assert!(executable.is_file());
    drop(bundle);
    assert!(!executable.exists());
}
