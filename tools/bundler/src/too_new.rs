//! Finds the parts of std that a bundle uses and that the judge's version of Rust lacks.

use crate::diagnostic::Diagnostic;
use crate::edition::Edition;
use crate::error::Error;
use crate::link::Linked;
use crate::printer::BundleText;
use crate::rustc::Rustc;
use crate::syntax::{Item, ItemKind, TokenSlice};

/// One use of an item of std that is newer than the judge's compiler.
pub struct TooNewApi {
    /// The last segment of the item's path.
    name: String,
    pub message: String,
}

impl TooNewApi {
    /// `None` if clippy, which finds them, cannot be run.
    pub fn find_all(
        rustc: &Rustc,
        text: &BundleText,
        edition: Edition,
        judge_version: &str,
    ) -> Result<Option<Vec<Self>>, Error> {
        let Some(warnings) = rustc.check_msrv(&text.source, edition, judge_version)? else {
            return Ok(None);
        };
        Ok(Some(warnings.iter().filter_map(|warning| Self::from_warning(warning, text)).collect()))
    }

    fn from_warning(warning: &Diagnostic, text: &BundleText) -> Option<Self> {
        let is_in_path = |c: char| c.is_alphanumeric() || c == '_' || c == ':';
        let path = text.source[warning.offset?..].split(|c| !is_in_path(c)).next()?;
        let location = warning.location(text)?;
        // The message ends with "this item is stable since `1.84.0`".
        let since = warning.message.split('`').nth_back(1)?;
        Some(Self {
            name: path.rsplit(':').next()?.to_owned(),
            message: format!("{location}: `{path}` came with Rust {since}"),
        })
    }

    /// Whether one of the program's traits has a method of the same name. The judge's compiler,
    /// whose std lacks the method, would call that one instead.
    pub fn has_polyfill(&self, linked: &Linked) -> bool {
        let libraries = linked.libraries.iter().map(|library| &library.module);
        libraries
            .chain([&linked.solution])
            .flat_map(|tree| tree.nested_lists())
            .flat_map(Item::find_all)
            .filter(|item| item.kind == ItemKind::Trait)
            .flat_map(|item| item.body().windows(2))
            .any(|pair| pair[0].is("fn") && pair[1].is(&self.name))
    }
}
