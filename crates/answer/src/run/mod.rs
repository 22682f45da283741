//! Checking and running a question: a [`Question`] is read into [`Sources`], [`run`] answers it, and the [`Answer`]
//! holds all that can be shown.

mod advice;
mod answer;
pub(crate) mod checked;
mod command;
mod contents;
mod execute;
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod folder;
mod header;
mod host;
mod lessons;
mod migration;
mod options;
mod prepared;
mod question;
mod records;
mod repeat;
mod rows;
mod scenarios;
mod shell;
mod sources;
mod survey;

pub use answer::{Answer, Found};
pub use checked::DEFAULT_GAMES;
pub use command::Command;
pub use contents::{files_of, summary, write_json, write_main_table};
pub use execute::{outcome_of, run};
pub use header::RunTable;
pub use host::Host;
pub use oddsmith_output::Status;
pub use options::{Arity, Count, OptionSpec, RunOptions, VariantSpec};
pub use question::Question;
pub use rows::columns;
pub use shell::shell_line;
pub use sources::Sources;
