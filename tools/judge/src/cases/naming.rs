//! The ways in which people and judges name an input and its expected output.

/// Words for an input, each with the words for its output.
const WORDS: [(&str, &[&str]); 3] = [
    ("inputs", &["outputs", "answers"]),
    ("input", &["output", "answer", "expected"]),
    ("in", &["out", "ans"]),
];
pub const OUTPUT_EXTENSIONS: [&str; 4] = [".out", ".ans", ".a", ".sol"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// `1.in` with `1.out`, or Notepad's `1.in.txt`. Only this says "input" beyond doubt.
    Extension,
    /// `input1.txt` with `output1.txt`, or `main_input0.txt` with `main_output0.txt`.
    Word,
    /// `in/01.txt` with `out/01.txt`.
    Folder,
    /// Polygon's `01` with `01.a`.
    Bare,
}

impl Naming {
    /// Surest first.
    pub const ALL: [Self; 4] = [Self::Extension, Self::Word, Self::Folder, Self::Bare];

    /// If `path` is an input by this naming: the case's name, and where its output may be, best first.
    pub fn read(self, path: &str) -> Option<(String, Vec<String>)> {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let plain = without(file, ".txt").unwrap_or(file);
        let extended =
            |stem: &str| OUTPUT_EXTENSIONS.map(|extension| format!("{stem}{extension}")).to_vec();
        let (stem, outputs) = match self {
            Self::Extension => without(plain, ".in").map(|stem| (stem, extended(stem)))?,
            Self::Word => (plain, with_word_turned(plain)?),
            Self::Folder => (plain, [vec![plain.into()], extended(plain)].concat()),
            Self::Bare => (file, vec![format!("{file}.a")]),
        };
        let own = (self != Self::Folder).then(|| folder.to_owned());
        let folders: Vec<_> = own.into_iter().chain(twins(folder)).collect();
        let endings = if plain == file { ["", ".txt"] } else { [".txt", ""] };
        let mut paths = Vec::new();
        for folder in &folders {
            for ending in endings {
                paths.extend(outputs.iter().map(|output| format!("{folder}{output}{ending}")));
            }
        }
        Some((format!("{folder}{stem}"), paths))
    }
}

/// `data/out/` and the like for `data/in/`.
fn twins(folder: &str) -> Vec<String> {
    let parts: Vec<_> = folder.split('/').collect();
    let twins = parts.iter().enumerate().rev().find_map(|(at, part)| {
        let (_, outputs) = WORDS.iter().find(|(word, _)| part.eq_ignore_ascii_case(word))?;
        Some(outputs.iter().map(move |output| (at, *output)))
    });
    let joined = |(at, output)| [&parts[..at], &[output], &parts[at + 1..]].concat().join("/");
    twins.into_iter().flatten().map(joined).collect()
}

/// The name with each word for an output in place of its word for an input, if it has one.
fn with_word_turned(name: &str) -> Option<Vec<String>> {
    let lower = name.to_ascii_lowercase();
    WORDS.iter().find_map(|(word, outputs)| {
        let (at, _) = lower.rmatch_indices(word).next()?;
        let (before, after) = (&name[..at], &name[at + word.len()..]);
        // Not the `in` of `main`.
        let is_apart = *word != "in"
            || !(before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic));
        is_apart.then(|| outputs.iter().map(|output| format!("{before}{output}{after}")).collect())
    })
}

fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}
