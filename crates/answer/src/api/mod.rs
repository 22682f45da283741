//! The one way in for every front end: a question goes in, and a reply comes out.

mod context;
pub mod form;
mod message;
mod reply;
mod schema;
#[cfg(not(target_family = "wasm"))]
mod snapshot;
pub mod tables;

pub use context::Context;
use context::Listener;
use oddsmith_core::error::Result;
pub use oddsmith_output::frame::{Column, ColumnKind};
pub use reply::{Reply, Verdict};
pub use schema::schema;
#[cfg(not(target_family = "wasm"))]
pub use snapshot::Snapshot;

#[cfg(not(target_family = "wasm"))]
pub use crate::run::folder::Occupied;
use crate::run::{self, Answer, Host, RunOptions, Sources};
pub use crate::run::{Command, Question};
pub use oddsmith_core::sim::{Monitor, StopFlag};

/// Answers a question.
///
/// If the [`Monitor`] cancels it while games are being played, the reply is [partial](Reply::is_partial). At any
/// other time there is nothing to give, and the error is of the kind `Cancelled`.
pub fn ask(question: &Question, context: &Context) -> Result<Reply> {
    reply(context, &|host| {
        let sources = Sources::read(question, host)?;
        #[cfg(not(target_family = "wasm"))]
        if let Some(folder) = &context.folder {
            return run::folder::run_in(sources, host, folder);
        }
        run::run(sources, host)
    })
}

/// The value that every setting has in a question, as a JSON object with dotted keys. No game is played.
pub fn resolve(question: &Question, context: &Context) -> Result<String> {
    let (game, settings, _) = read(question, context)?;
    Ok(serde_json::to_string(&values(game, &settings)).expect("settings are plain data"))
}

fn values(
    game: &dyn oddsmith_core::sim::Game,
    settings: &oddsmith_core::sim::settings::Settings,
) -> toml::Table {
    settings.flatten(game).values(game).into_iter().map(|(name, value)| (name.into(), value)).collect()
}

/// The game, settings and options of a question, for a front end that plays or times games by itself.
pub fn read<'a>(
    question: &Question,
    context: &Context<'a>,
) -> Result<(&'a dyn oddsmith_core::sim::Game, oddsmith_core::sim::settings::Settings, RunOptions)> {
    let listener = Listener::new(context);
    let read = || {
        let host = context.host(&listener, Default::default());
        let sources = Sources::read(question, &host)?;
        Ok((context.game_named(&question.game), sources.settings(&host)?, sources.options))
    };
    read().map_err(|error| context.spell_error(error))
}

/// The reply of a run that is saved in a folder.
#[cfg(not(target_family = "wasm"))]
pub fn reopen(folder: &std::path::Path, context: &Context) -> Result<Reply> {
    reply(context, &|host| run::folder::reopen(folder, host))
}

/// The reply of any folder that has a `run.toml`. If it has no tallies, the same question is answered again.
#[cfg(not(target_family = "wasm"))]
pub fn load(folder: &std::path::Path, context: &Context) -> Result<Reply> {
    reply(context, &|host| run::folder::load(folder, host))
}

/// Joins the shards of a run in the context's folder.
#[cfg(not(target_family = "wasm"))]
pub fn merge(shards: &[std::path::PathBuf], context: &Context) -> Result<Reply> {
    let folder = context.folder.as_ref().expect("shards are merged into a folder");
    reply(context, &|host| run::folder::merge(shards, host, folder))
}

fn reply(context: &Context, answer: &dyn Fn(&Host) -> Result<Answer>) -> Result<Reply> {
    let listener = Listener::new(context);
    let answered = context.start_threads().and_then(|threads| {
        let count = threads.count();
        Ok((answer(&context.host(&listener, threads))?, count))
    });
    let (answer, threads) = answered.map_err(|error| context.spell_error(error))?;
    Ok(Reply::new(answer, listener.into_warnings(), threads, context))
}
