//! Makes new problems: from a name or a URL ([`start`]), or from what the Competitive Companion
//! browser extension sends ([`Server`] receives it, and [`Importer`] saves it). Nothing here prints.

mod blanks;
mod companion;
pub mod draft;
mod existing;
pub mod file_io;
mod guesses;
mod http;
mod importer;
mod names;
mod new_settings;
mod scaffold;
mod server;
mod start;
mod task_settings;
mod update;
mod warning;

pub use companion::Task;
pub use importer::{Imported, Importer};
pub use new_settings::{InferredSetting, NewSettings};
pub use server::{PORTS, Server};
pub use start::start;
pub use warning::Warning;
