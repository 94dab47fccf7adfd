//! Fills in templates.

use crate::display;
use crate::layout::Workspace;
use crate::missing::Missing;
use anyhow::{Context, Result};

/// What the markers in a file of `templates/` stand for.
pub struct Values<'a> {
    pub name: &'a str,
    pub title: &'a str,
    pub url: Option<&'a str>,
    /// The lines of `[package.metadata.problem]`.
    pub settings: &'a str,
}

/// A file of the workspace's `templates/`, filled in.
pub fn render(workspace: &Workspace, file: &str, values: &Values) -> Result<String> {
    let template = problem::read_text(&workspace.root.join("templates").join(file))
        .context(Missing::Template)?;
    Ok(render_text(&String::from_utf8_lossy(&template), values))
}

fn render_text(template: &str, values: &Values) -> String {
    // The title and the URL go into `//` comments. Escaping removes line breaks, which would end
    // the comment, and the marks of text direction, which rustc refuses in one.
    let title = display::title(values.title);
    let url = display::title(values.url.unwrap_or_default());
    let markers = [
        ("{{name}}", values.name),
        ("{{settings}}", values.settings),
        ("{{title}}", &title),
        ("{{url}}", &url),
    ];
    // An empty value may leave blanks at the end of a line, which rustfmt would object to.
    fill(template, &markers).lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Puts each value in place of its marker. A marker inside a value is not replaced.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut filled = String::new();
    let mut rest = template;
    while let Some(next) = rest.chars().next() {
        if let Some((marker, value)) = values.iter().find(|(marker, _)| rest.starts_with(marker)) {
            filled += value;
            rest = &rest[marker.len()..];
        } else {
            filled.push(next);
            rest = &rest[next.len_utf8()..];
        }
    }
    filled
}

/// Text as a TOML string on one line.
pub fn toml_string(text: &str) -> String {
    // A JSON string is a TOML string too, except that TOML also wants DEL to be escaped.
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_are_replaced_in_one_pass() {
        let values = [("{a}", "{b}"), ("{b}", "합")];
        for (template, expected) in
            [("{a}{b}{a}", "{b}합{b}"), ("é {c} {a", "é {c} {a"), ("{{b}}", "{합}"), ("", "")]
        {
            assert_eq!(fill(template, &values), expected);
        }
    }

    #[test]
    fn a_title_stays_in_its_comment_and_no_line_ends_in_a_blank() {
        let values =
            Values { name: "p", title: "A\nfn {{name}}", url: None, settings: "a = 1\nb = 2" };
        let rendered = render_text("//! {{title}} {{url}}\n{{name}}\n{{settings}}", &values);
        assert_eq!(rendered, "//! A fn {{name}}\np\na = 1\nb = 2\n");
    }

    #[test]
    fn a_toml_string_is_one_line_and_reads_back() {
        for text in ["", "plain", "\"a\" 'b' \\", "a\r\nb\t\0\x1b\x7f", "합 😀"] {
            let written = toml_string(text);
            assert!(!written.contains('\n'), "{written}");
            assert_eq!(written.parse::<toml_edit::Value>().unwrap().as_str(), Some(text));
        }
    }
}
