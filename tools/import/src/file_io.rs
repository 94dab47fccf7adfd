//! The code that a solution needs if its judge uses files in place of stdin and stdout.

use problem::NamedFiles;
use std::path::Path;
use workspace::files;

/// The body of `main` in the usual template, which uses stdin and stdout.
pub(crate) const USUAL_MAIN_BODY: &str = "fastio::run(solve);";

/// The body of a `main` that uses these files.
pub fn main_body(files: &NamedFiles) -> String {
    if *files == NamedFiles::default() {
        return USUAL_MAIN_BODY.into();
    }
    let input = match &files.input {
        Some(name) => format!("std::fs::File::open({name:?}).unwrap()"),
        None => "std::io::stdin()".into(),
    };
    let output = match &files.output {
        Some(name) => format!("std::fs::File::create({name:?}).unwrap()"),
        None => "std::io::stdout()".into(),
    };
    let run =
        r#"fastio::run_with(input, output, solve).unwrap_or_else(|error| panic!("{error}"));"#;
    format!("let input = {input};\n    let output = {output};\n    {run}")
}

/// Whether the solution in `source` mentions the name of each of these files.
pub fn uses_files(source: &Path, files: &NamedFiles) -> bool {
    let source = files::read_text(source).unwrap_or_default();
    files.input.iter().chain(&files.output).all(|name| source.contains(name))
}
