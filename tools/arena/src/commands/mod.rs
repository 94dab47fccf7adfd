//! One module for each command: its `Arguments`, and `run`.

pub mod add;
pub mod add_case;
pub mod bench;
pub mod bundle;
pub mod debug;
pub mod explain;
pub mod generate;
pub mod init;
pub mod list;
pub mod listen;
pub mod new;
pub mod profile;
pub mod run;
pub mod set;
pub mod spec;
pub mod stress;
pub mod submit;
pub mod test;
pub mod update;
