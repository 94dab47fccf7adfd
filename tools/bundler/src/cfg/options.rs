//! Evaluates `cfg` predicates, as far as that is possible without the judge.

use std::collections::BTreeSet;
use std::env;

use crate::syntax::{Attribute, Token, TokenSlice};

/// Options that are set in no submission.
const NEVER_SET: [&str; 6] = ["test", "doc", "doctest", "docsrs", "miri", "clippy"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CfgValue {
    True,
    False,
    UpToJudge,
}

impl From<bool> for CfgValue {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl CfgValue {
    /// The value of a `#[cfg]` or `#[test]` in code to which Cargo's options have been applied.
    /// `None` for any other attribute.
    pub fn of_attribute(attribute: &Attribute) -> Option<Self> {
        match attribute.name() {
            "cfg" => Some(CfgOptions::default().evaluate(attribute.arguments())),
            "test" => Some(Self::False),
            _ => None,
        }
    }

    fn negate(self) -> Self {
        match self {
            Self::True => Self::False,
            Self::False => Self::True,
            Self::UpToJudge => Self::UpToJudge,
        }
    }
}

/// The `cfg` options of one crate.
#[derive(Default)]
pub struct CfgOptions {
    /// The options that Cargo has set, written as `feature="std"` or `has_i128`.
    pub set_by_cargo: BTreeSet<String>,
    pub platforms: Platforms,
}

impl CfgOptions {
    /// A predicate that cannot be parsed is left to the judge.
    pub fn evaluate(&self, predicate: &[Token]) -> CfgValue {
        match predicate {
            [name] => self.evaluate_name(name),
            [key, _equals, value] => match value.string_value() {
                Some(value) => self.evaluate_key_value(&key.text, &value),
                None => CfgValue::UpToJudge,
            },
            [operator, operands] => self.evaluate_operator(operator, &operands.inner),
            _ => CfgValue::UpToJudge,
        }
    }

    fn evaluate_name(&self, name: &Token) -> CfgValue {
        let Some(ident) = name.ident() else { return CfgValue::UpToJudge };
        match name.text.as_str() {
            "debug_assertions" if self.platforms == Platforms::PlainX86 => CfgValue::False,
            _ if NEVER_SET.contains(&ident) => CfgValue::False,
            "false" => CfgValue::False,
            "true" => CfgValue::True,
            text if self.set_by_cargo.contains(text) => CfgValue::True,
            _ => CfgValue::UpToJudge,
        }
    }

    fn evaluate_key_value(&self, key: &str, value: &str) -> CfgValue {
        if self.set_by_cargo.contains(&format!("{key}={value:?}")) {
            CfgValue::True
        } else if key == "feature" {
            CfgValue::False
        } else {
            self.platforms.evaluate(key, value)
        }
    }

    fn evaluate_operator(&self, operator: &Token, operands: &[Token]) -> CfgValue {
        let ranges = operands.comma_separated().into_iter();
        let values: Vec<_> = ranges.map(|range| self.evaluate(&operands[range])).collect();
        // One operand with this value decides the whole predicate.
        let decisive = match (operator.ident(), values.first()) {
            (Some("not"), Some(value)) => return value.negate(),
            (Some("all"), _) => CfgValue::False,
            (Some("any"), _) => CfgValue::True,
            _ => return CfgValue::UpToJudge,
        };
        if values.contains(&decisive) {
            decisive
        } else if values.contains(&CfgValue::UpToJudge) {
            CfgValue::UpToJudge
        } else {
            decisive.negate()
        }
    }
}

/// The platforms for which a crate keeps its code.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Platforms {
    /// Every platform, so that the solution stays as it is written.
    All,
    /// The platforms of judges and of their users.
    #[default]
    Common,
    /// Only an optimised build for x86-64 with no extra CPU features. A published crate often has
    /// several copies of its core, one for each kind of processor or build, and one is enough.
    PlainX86,
}

impl Platforms {
    fn evaluate(self, key: &str, value: &str) -> CfgValue {
        if self == Self::All {
            return CfgValue::UpToJudge;
        }
        if self == Self::PlainX86
            && let Some(values) = plain_x86_values(key)
        {
            return values.contains(&value).into();
        }
        match common_values(key) {
            Some([only]) => (*only == value).into(),
            Some(possible) if !possible.contains(&value) => CfgValue::False,
            _ => CfgValue::UpToJudge,
        }
    }
}

/// The values that `key` can have on a judge, or on the machine of one of its users.
fn common_values(key: &str) -> Option<&'static [&'static str]> {
    match key {
        "target_arch" => Some(&["x86_64", "aarch64", env::consts::ARCH]),
        "target_os" => Some(&["linux", "windows", "macos", env::consts::OS]),
        "target_family" => Some(&["unix", "windows"]),
        "target_pointer_width" => Some(&["64"]),
        "target_endian" => Some(&["little"]),
        _ => None,
    }
}

/// The values that `key` has on plain x86-64, whose code runs on every judge that has a profile.
fn plain_x86_values(key: &str) -> Option<&'static [&'static str]> {
    match key {
        "target_arch" => Some(&["x86_64"]),
        "target_feature" => Some(&["fxsr", "sse", "sse2"]),
        "target_has_atomic" => Some(&["8", "16", "32", "64", "ptr"]),
        _ => None,
    }
}
