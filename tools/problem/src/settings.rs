//! A problem's settings: `[package.metadata.problem]` in its manifest.

mod table;

use self::table::Table;
use crate::error::{Error, cannot};
use crate::judges::Judges;
use crate::judges::profile::{LAYOUTS, Profile};
use crate::limits::Limits;
use judge_compare::{Comparison, Layout};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use toml_edit::DocumentMut;

/// What `time-limit-ms` may be.
pub const TIME_LIMITS_MS: RangeInclusive<u64> = 10..=600_000;
/// What `memory-limit-mb` may be. A program that does nothing already takes 2 MB.
pub const MEMORY_LIMITS_MB: RangeInclusive<u64> = 4..=65_536;

/// Each setting, and the type of its value.
pub const KEYS: [(&str, ValueType); 21] = [
    ("title", ValueType::Text),
    ("url", ValueType::Text),
    ("contest", ValueType::Text),
    ("time-limit-ms", ValueType::Number),
    ("memory-limit-mb", ValueType::Number),
    ("compare", ValueType::Text),
    ("ignore-case", ValueType::Flag),
    ("float-tolerance", ValueType::Number),
    ("many-answers", ValueType::Flag),
    ("interactive", ValueType::Flag),
    ("input-file", ValueType::Text),
    ("output-file", ValueType::Text),
    ("checker", ValueType::Text),
    ("checker-args", ValueType::List),
    ("interactor", ValueType::Text),
    ("tester", ValueType::Text),
    ("tester-args", ValueType::List),
    ("protocol", ValueType::Text),
    ("objective", ValueType::Text),
    ("validator", ValueType::Text),
    ("gen-args", ValueType::List),
];

/// Stands for the seed in `gen-args`.
const SEED: &str = "{seed}";

/// Stands for the path of the case's input in `tester-args`.
const INPUT: &str = "{input}";

const PROTOCOLS: [(&str, Protocol); 4] = [
    ("testlib", Protocol::Testlib),
    ("icpc", Protocol::Icpc),
    ("cms", Protocol::Cms),
    ("ahc", Protocol::Ahc),
];
const OBJECTIVES: [(&str, Objective); 2] = [("max", Objective::Max), ("min", Objective::Min)];

/// The type of a setting's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueType {
    Flag,
    Number,
    Text,
    List,
}

/// How a problem is judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub title: String,
    pub url: Option<String>,
    pub contest: Option<String>,
    /// The judge's profile. `limits` and `comparison` follow it already.
    pub judge: Profile,
    pub limits: Limits,
    pub comparison: Comparison,
    /// Whether an output that is not the expected one may be right too.
    pub has_many_answers: bool,
    /// Whether the solution talks to the judge. The problem may still lack its interactor.
    pub is_interactive: bool,
    pub files: NamedFiles,
    pub checker: Option<PathBuf>,
    /// More arguments for the checker and the interactor. They come after the protocol's own.
    pub checker_arguments: Vec<String>,
    pub interactor: Option<PathBuf>,
    /// The program that starts the solution itself, and judges it.
    pub tester: Option<PathBuf>,
    pub tester_arguments: TesterArguments,
    pub protocol: Option<Protocol>,
    pub objective: Option<Objective>,
    /// The program that says whether an input is legal.
    pub validator: Option<PathBuf>,
    pub generator_arguments: GeneratorArguments,
}

/// The generator's arguments, with a placeholder for the seed. By default there is only the seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratorArguments(Vec<String>);

impl GeneratorArguments {
    pub fn for_seed(&self, seed: u64) -> Vec<String> {
        self.0.iter().map(|argument| argument.replace(SEED, &seed.to_string())).collect()
    }

    pub fn has_seed(&self) -> bool {
        self.0.iter().any(|argument| argument.contains(SEED))
    }
}

/// The tester's arguments before the solution's command, with a placeholder for the input's path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TesterArguments(Vec<String>);

impl TesterArguments {
    pub fn for_input(&self, input: &Path) -> Vec<String> {
        self.0.iter().map(|argument| argument.replace(INPUT, &input.to_string_lossy())).collect()
    }
}

/// The files that a solution uses in place of stdin and stdout, in the folder where it runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// Whether `name` means a file in the current folder, on every system.
    pub fn is_plain(name: &str) -> bool {
        !name.trim_matches('.').is_empty()
            && !name.contains(|c: char| c.is_control() || "/\\:".contains(c))
    }
}

/// How a checker or an interactor is called, and how it or a tester answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    /// The system that runs many olympiads.
    Cms,
    /// `AtCoder`'s heuristic contests.
    Ahc,
}

/// The value of the setting.
impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, _) = PROTOCOLS.iter().find(|(_, it)| it == self).ok_or(fmt::Error)?;
        f.write_str(name)
    }
}

/// Which way a score is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Objective {
    #[default]
    Max,
    Min,
}

impl Settings {
    /// Reads the settings in a problem's Cargo.toml, for the judge that its `url` names. The
    /// manifest of the workspace around the problem may override that judge's profile.
    pub fn load(manifest: &Path) -> Result<Self, Error> {
        Self::load_with(manifest, None)
    }

    /// Reads the settings as they would be if the problem were on this `judge`.
    pub fn load_for(manifest: &Path, judge: &Profile) -> Result<Self, Error> {
        Self::load_with(manifest, Some(judge))
    }

    /// The same as [`Self::load`], for the text of a manifest that is yet to be saved in `folder`.
    pub fn parse(manifest: &str, folder: &Path) -> Result<Self, String> {
        let document = manifest.parse::<DocumentMut>().map_err(|error| error.to_string())?;
        let table = settings_table(&document)?;
        let judge = judge_of(&table, folder).map_err(|error| error.to_string())?;
        Self::from_table(&table, folder, judge)
    }

    /// Whether an ICPC output validator judges the problem. Such a validator is given the `.ans`
    /// file. A `.out` beside that file is only an example of an output.
    pub fn has_output_validator(&self) -> bool {
        self.protocol == Some(Protocol::Icpc)
            && (self.checker.is_some() || self.interactor.is_some())
    }

    /// Whether there is a program to play the judge's side of a dialogue.
    pub fn has_dialogue_partner(&self) -> bool {
        self.interactor.is_some() || self.tester.is_some()
    }

    /// Whether the task is to get a good score, and not one right answer.
    pub fn is_optimisation(&self) -> bool {
        self.protocol == Some(Protocol::Ahc) || self.objective.is_some()
    }

    /// Whether the jury's program knows the truth by itself, and has no use for an expected output.
    pub fn ignores_answers(&self) -> bool {
        self.has_dialogue_partner() || self.protocol == Some(Protocol::Ahc)
    }

    /// Whether an input without an expected output is a case too, and is given to the checker.
    pub fn needs_no_answers(&self) -> bool {
        self.is_optimisation() || self.protocol == Some(Protocol::Cms) || self.tester.is_some()
    }

    /// Fails if two settings cannot hold together.
    fn check_combinations(&self) -> Result<(), String> {
        let refusal = if self.has_dialogue_partner() && self.files != NamedFiles::default() {
            "an `interactor` or a `tester` talks on stdin and stdout; remove `input-file` and `output-file`"
        } else if self.tester.is_some() && self.interactor.is_some() {
            "a `tester` takes the place of an `interactor`; remove one"
        } else if self.tester.is_some() && self.checker.is_some() {
            "a `tester` takes the place of a `checker`; remove one"
        } else if self.interactor.is_some() && self.protocol == Some(Protocol::Cms) {
            "the cms protocol has no `interactor`; remove one of the two"
        } else {
            return Ok(());
        };
        Err(refusal.into())
    }

    fn load_with(manifest: &Path, chosen_judge: Option<&Profile>) -> Result<Self, Error> {
        let invalid = |reason| Error::Settings { manifest: manifest.to_owned(), reason };
        let folder = manifest.parent().unwrap_or(Path::new(""));
        let text = std::fs::read_to_string(manifest).map_err(cannot("read", manifest))?;
        let document = text.parse::<DocumentMut>().map_err(|error| invalid(error.to_string()))?;
        let table = settings_table(&document).map_err(invalid)?;
        let judge = match chosen_judge {
            Some(judge) => judge.clone(),
            None => judge_of(&table, folder)?,
        };
        Self::from_table(&table, folder, judge).map_err(invalid)
    }

    fn from_table(table: &Table, folder: &Path, judge: Profile) -> Result<Self, String> {
        let mut settings = Self {
            title: table.required_text("title")?,
            url: url(table)?.map(String::from),
            contest: table.text("contest")?,
            limits: limits(table, &judge)?,
            comparison: comparison(table, &judge)?,
            judge,
            has_many_answers: table.flag("many-answers")?.unwrap_or(false),
            is_interactive: table.flag("interactive")?.unwrap_or(false),
            files: named_files(table)?,
            checker: program(table, "checker", folder)?,
            checker_arguments: table.list("checker-args")?.unwrap_or_default(),
            interactor: program(table, "interactor", folder)?,
            tester: program(table, "tester", folder)?,
            tester_arguments: TesterArguments(table.list("tester-args")?.unwrap_or_default()),
            protocol: table.choice("protocol", &PROTOCOLS)?,
            objective: table.choice("objective", &OBJECTIVES)?,
            validator: program(table, "validator", folder)?,
            generator_arguments: GeneratorArguments(
                table.list("gen-args")?.unwrap_or_else(|| vec![SEED.into()]),
            ),
        };
        settings.is_interactive |= settings.has_dialogue_partner();
        settings.check_combinations()?;
        Ok(settings)
    }
}

fn settings_table(manifest: &DocumentMut) -> Result<Table<'_>, String> {
    Table::find(manifest, &KEYS.map(|(key, _)| key))
}

fn url<'a>(table: &Table<'a>) -> Result<Option<&'a str>, String> {
    table.get("url", "an address that starts with https:// or http://", |value| {
        value.as_str().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
    })
}

fn judge_of(table: &Table, folder: &Path) -> Result<Profile, Error> {
    // An invalid `url` is reported later, with the other settings.
    let Ok(Some(url)) = url(table) else { return Ok(Profile::default()) };
    Ok(Judges::for_problem(folder)?.at(Some(url)))
}

fn limits(table: &Table, judge: &Profile) -> Result<Limits, String> {
    let time = Duration::from_millis(table.whole_number("time-limit-ms", &TIME_LIMITS_MS)?);
    let mut limits = Limits::new(time, table.whole_number("memory-limit-mb", &MEMORY_LIMITS_MB)?);
    if let Some(stack_mb) = judge.stack_mb {
        limits.stack_kib = limits.stack_kib.min(u64::from(stack_mb.get()) << 10);
    }
    Ok(limits)
}

/// The problem's own keys come first. The judge's profile decides what they leave open.
fn comparison(table: &Table, judge: &Profile) -> Result<Comparison, String> {
    let own_layout = table.choice("compare", &LAYOUTS)?;
    let ignore_case =
        table.flag("ignore-case")?.unwrap_or(own_layout.is_none() && judge.ignore_case);
    let tolerance = table.get("float-tolerance", "a number from 0 to below 1", |value| {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        number.filter(|tolerance| (0.0..1.0).contains(tolerance))
    })?;
    let is_lenient = ignore_case || tolerance.is_some();
    let layout = match own_layout {
        Some(Layout::Exact) if is_lenient => {
            let key = if ignore_case { "ignore-case" } else { "float-tolerance" };
            return Err(format!("`{key}` contradicts `compare = \"exact\"`; remove one"));
        }
        Some(layout) => layout,
        None if judge.compare == Layout::Exact && is_lenient => Layout::Lines,
        None => judge.compare,
    };
    Ok(Comparison { layout, tolerance, ignore_case })
}

fn named_files(table: &Table) -> Result<NamedFiles, String> {
    let file_name = |key| {
        table.get(key, "the name of a file, with no folder", |value| {
            value.as_str().filter(|name| NamedFiles::is_plain(name)).map(String::from)
        })
    };
    let files = NamedFiles { input: file_name("input-file")?, output: file_name("output-file")? };
    if files.input.is_some() && files.input == files.output {
        return Err("`input-file` and `output-file` must differ".into());
    }
    Ok(files)
}

/// The absolute path of the program that `key` names. The file must exist.
fn program(table: &Table, key: &str, folder: &Path) -> Result<Option<PathBuf>, String> {
    let file = table.get(key, "the name of a file beside Cargo.toml", |value| {
        path::absolute(folder.join(value.as_str()?)).ok()
    })?;
    if let Some(file) = &file
        && !file.is_file()
    {
        return Err(format!("`{key}` names {}, but there is no such file", file.display()));
    }
    Ok(file)
}
