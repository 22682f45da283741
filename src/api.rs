//! The one way in for every front end: a [`Question`] goes in, and a [`Reply`] comes out.
//!
//! The command line, the server and [`Study`](crate::Study) all use [`ask`]. A question is plain data, with its
//! settings and options written as on the command line. The reply has the answer as sentences and as JSON, with
//! the tables and pages that `--out` would write. A [`Context`] supplies games, files and threads, and follows the progress.
//!
//! ```
//! use oddsmith::api::{self, Command, Context, ErrorKind, Question};
//!
//! let question = Question::new(Command::Tune, "bingo")
//!     .set("rows", 5)
//!     .option("vary", "players=1..100")
//!     .option("target", "P(rounds<=40)>=0.9")
//!     .option("seed", 1);
//! let reply = api::ask(&question, &Context::new())?;
//! assert!(reply.sentences()[0].contains("31 players"));
//! assert!(reply.json().starts_with(r#"{"command":"tune""#));
//! assert!(reply.file("best.toml").is_some_and(|settings| settings.contains("players = 31")));
//!
//! let mistake = api::ask(&question.set("rows", "five"), &Context::new()).err().expect("that is no number");
//! assert_eq!((mistake.kind(), mistake.key()), (ErrorKind::Input, Some("rows")));
//! # Ok::<(), api::Error>(())
//! ```
//!
//! A [`Monitor`] follows the work, and can cancel it. This one stops a run that would take hours:
//!
//! ```
//! use std::cell::Cell;
//!
//! use oddsmith::api::{self, Command, Context, Monitor, Question, StopFlag};
//!
//! #[derive(Default)]
//! struct Impatient {
//!     games: Cell<u64>,
//!     stop: StopFlag,
//! }
//!
//! impl Monitor for Impatient {
//!     fn played(&self, more_games: u64) {
//!         self.games.set(self.games.get() + more_games);
//!         if self.games.get() >= 100_000 {
//!             // The flag stays raised, so the next question needs a new one.
//!             self.stop.raise();
//!         }
//!     }
//!
//!     fn stop_flag(&self) -> StopFlag {
//!         self.stop.clone()
//!     }
//! }
//!
//! let question = Question::new(Command::Simulate, "shed").option("show", "P(turns<50)").option("games", "100G");
//! let reply = api::ask(&question, &Context::new().monitor(&Impatient::default()))?;
//! assert!(reply.is_partial() && reply.sentences()[0].contains("turns < 50"));
//! # Ok::<(), api::Error>(())
//! ```
//!
//! Nothing here needs an operating system. In WebAssembly, games are played on the calling thread, files come from
//! [`Context::file`], and a question that deals or plays must give its `seed`.

#[doc(hidden)]
pub use oddsmith_answer::api::{Column, ColumnKind, form, tables};
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use oddsmith_answer::api::{Snapshot, load};
#[cfg(not(target_family = "wasm"))]
pub use oddsmith_answer::run::folder::Occupied;
pub use oddsmith_answer::{
    api::{Context, Reply, Verdict, ask, resolve, schema},
    run::{Command, Question},
};
pub use oddsmith_core::{
    error::{Error, ErrorKind},
    sim::{Monitor, StopFlag},
};
