//! One way in: a question is a [`RunSpec`], [`run`] answers it, and the [`Answer`] holds all that a front end shows.

mod answer;
mod calls;
mod checked;
mod command;
mod destination;
mod execute;
pub mod folder;
mod host;
mod odds;
mod options;
mod question;
mod records;
mod reopen;
mod repeat;
mod shell;
mod spec;

pub use answer::{Answer, Deal, Findings, RunInfo, Status};
pub use calls::PreparedCalls;
pub use checked::DEFAULT_GAMES;
pub use command::Command;
pub use destination::{Destination, ResultWriter};
pub use execute::run;
pub use host::{Host, thread_pool};
pub use odds::SIMULATE_INSTEAD;
pub use options::{Arity, Count, Level, OptionSpec, RunOptions, VariantSpec};
pub use reopen::{merge, reopen};
pub use shell::shell_line;
pub use spec::{RunSpec, Source};
