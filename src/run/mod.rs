//! Checking and running a question: a [`Question`] is read into [`Sources`], [`run`] answers it, and the [`Answer`]
//! holds all that can be shown.

mod answer;
pub mod bingo;
mod checked;
mod command;
mod execute;
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod folder;
mod header;
mod host;
mod migration;
mod options;
mod prepared;
mod question;
mod records;
mod repeat;
mod scenarios;
mod shell;
mod sources;
mod survey;

pub use answer::{Answer, Findings, RunInfo, Status};
pub use checked::DEFAULT_GAMES;
pub use command::Command;
pub use execute::run;
pub use header::RunTable;
pub use host::Host;
pub use options::{Arity, Count, OptionSpec, RunOptions, VariantSpec};
pub use question::Question;
pub use shell::shell_line;
pub use sources::Sources;
