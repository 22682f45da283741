//! Games of shed for a bot that is written in Python.
//!
//! It is not part of the library's promise: it changes together with `bindings/python`. A program in Rust takes a
//! seat through `Study::shed_games`.

use oddsmith_core::{
    error::Result,
    sim::{Rules, settings::Comments},
};
use oddsmith_shed::ShedRules;
pub use oddsmith_shed::tables::{EndedGame, Positions, Replay, Seating, Tables};

use super::{Context, Question, Reply};

/// The strategy that holds the outside bot's place, in a question that is [measured](measure).
const PLACEHOLDER: &str = "strategy.policy.";

pub struct Opened {
    pub tables: Tables,
    pub warnings: Vec<String>,
    /// A settings file for the same game, which needs no other file.
    pub settings: String,
}

/// Deals `count` games with the question's settings and seed. Its option `games` says how many games are scored.
/// `go_on` is asked again and again, and can break the work off with an error.
pub fn open(
    question: &Question,
    context: &Context,
    count: usize,
    seating: Seating,
    go_on: &mut dyn FnMut() -> Result<()>,
) -> Result<Opened> {
    let (game, settings, options) = super::read(question, context)?;
    let mut open = || {
        let rules = ShedRules::new(&settings)?;
        let [seed, games] = [options.seed, options.games].map(|number| number.map_or(0, |number| number.0));
        let warnings = settings.warnings().map(String::from).chain(rules.warnings());
        Ok(Opened {
            warnings: warnings.map(|warning| context.spell(&warning)).collect(),
            settings: settings.flatten(game).to_toml(game, Comments::Without),
            tables: Tables::new(&rules, count, seating, seed, games, go_on)?,
        })
    };
    open().map_err(|error| context.spell_error(error))
}

/// The usual answer about the games that some tables have scored. `question` is the one that opened them.
pub fn measure(question: &Question, context: &Context, games: &Replay) -> Result<Reply> {
    let mut reply = super::ask(question, &context.clone().game(games))?;
    // No command and no settings file would play these games again.
    reply.answer.run.repeat.clear();
    reply.answer.run.settings.retain(|(key, _)| !key.starts_with(PLACEHOLDER));
    reply.answer.fitted_settings = None;
    Ok(reply)
}
