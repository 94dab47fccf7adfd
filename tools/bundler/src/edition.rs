//! Editions of the Rust language.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

/// An edition of Rust, written as its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Edition {
    /// Rust 2015, which a library may use but a bundle may not.
    E2015 = 2015,
    /// Rust 2018.
    E2018 = 2018,
    /// Rust 2021.
    E2021 = 2021,
    /// Rust 2024.
    E2024 = 2024,
}

/// Text that names no [`Edition`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an edition; use 2018, 2021 or 2024")]
pub struct UnknownEdition(String);

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(f)
    }
}

impl FromStr for Edition {
    type Err = UnknownEdition;

    fn from_str(year: &str) -> Result<Self, UnknownEdition> {
        [Self::E2015, Self::E2018, Self::E2021, Self::E2024]
            .into_iter()
            .find(|edition| edition.to_string() == year)
            .ok_or_else(|| UnknownEdition(year.to_owned()))
    }
}

impl TryFrom<String> for Edition {
    type Error = UnknownEdition;

    fn try_from(year: String) -> Result<Self, UnknownEdition> {
        year.parse()
    }
}
