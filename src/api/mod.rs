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

mod context;
mod error;
#[doc(hidden)]
pub mod form;
mod reply;
mod schema;
#[doc(hidden)]
pub mod tables;

pub use context::Context;
use context::Listener;
pub use error::{Error, ErrorKind};
pub use reply::{Reply, Verdict};
pub use schema::schema;
pub(crate) use schema::schema_of;

#[cfg(not(target_family = "wasm"))]
pub use crate::run::folder::Occupied;
use crate::run::{self, Answer, Host, RunOptions, Sources};
pub use crate::{
    run::{Command, Question},
    sim::{Monitor, StopFlag},
};

/// Answers a question.
///
/// If the [`Monitor`] cancels it while games are being played, the reply is [partial](Reply::is_partial). At any
/// other time there is nothing to give, and the error is [`ErrorKind::Cancelled`].
pub fn ask(question: &Question, context: &Context) -> Result<Reply, Error> {
    reply(context, &|host| {
        let sources = Sources::read(question, host)?;
        #[cfg(not(target_family = "wasm"))]
        if let Some(folder) = &context.folder {
            return run::folder::run_in(sources, host, folder.destination(&mut Default::default()));
        }
        run::run(sources, host)
    })
}

/// The value that every setting has in a question, as a JSON object with dotted keys. No game is played.
pub fn resolve(question: &Question, context: &Context) -> Result<String, Error> {
    let (game, settings, _) = read(question, context)?;
    Ok(serde_json::to_string(&values(game, &settings)).expect("settings are plain data"))
}

fn values(game: &dyn crate::Game, settings: &crate::Settings) -> toml::Table {
    settings.flatten(game).values(game).into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// The game, settings and options of a question, for a front end that plays or times games by itself.
pub(crate) fn read<'a>(
    question: &Question,
    context: &Context<'a>,
) -> Result<(&'a dyn crate::Game, crate::Settings, RunOptions), Error> {
    let listener = Listener::new(context);
    let read = || {
        let host = context.host(&listener, Default::default());
        let sources = Sources::read(question, &host)?;
        Ok((context.game_named(&question.game), sources.settings(&host)?, sources.options))
    };
    read().map_err(|error| Error::new(error, context))
}

/// The reply of a run that is saved in a folder.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn reopen(folder: &std::path::Path, context: &Context) -> Result<Reply, Error> {
    reply(context, &|host| run::folder::reopen(folder, host))
}

/// Joins the shards of a run in the context's folder.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn merge(shards: &[std::path::PathBuf], context: &Context) -> Result<Reply, Error> {
    let folder = context.folder.as_ref().expect("shards are merged into a folder");
    reply(context, &|host| run::folder::merge(shards, host, folder.destination(&mut Default::default())))
}

fn reply(context: &Context, answer: &dyn Fn(&Host) -> crate::Result<Answer>) -> Result<Reply, Error> {
    let listener = Listener::new(context);
    let answered = context.start_threads().and_then(|threads| {
        let count = threads.count();
        Ok((answer(&context.host(&listener, threads))?, count))
    });
    let (answer, threads) = answered.map_err(|error| Error::new(error, context))?;
    Ok(Reply::new(answer, listener.into_warnings(), threads, context))
}
