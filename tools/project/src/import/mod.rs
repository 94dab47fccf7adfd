//! New problems: by name or address, or from the Competitive Companion browser extension.

mod companion;
mod guesses;
mod http;
mod importer;
mod names;
pub mod scaffold;
mod server;

pub use companion::Task;
pub use importer::{Imported, Importer, start};
pub use server::{PORTS, Server};
