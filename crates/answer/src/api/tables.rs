//! Games of shed for a bot that is written in Python.
//!
//! It is not part of the library's promise: it changes together with `bindings/python`. A program in Rust takes a
//! seat through `Study::shed_games`.

use oddsmith_core::{error::Result, sim::Rules};

use super::{Context, Question};
use oddsmith_shed::ShedRules;
pub use oddsmith_shed::tables::{Seating, Step, Tables};

/// Deals `count` games with the question's settings and seed, and gives the warnings about those settings.
/// Its option `games` says how many games are scored.
pub fn open(
    question: &Question,
    context: &Context,
    count: usize,
    seating: Seating,
) -> Result<(Tables, Vec<String>)> {
    let (_, settings, options) = super::read(question, context)?;
    let open = || {
        let rules = ShedRules::new(&settings)?;
        let [seed, games] = [options.seed, options.games].map(|number| number.map_or(0, |number| number.0));
        let warnings = settings
            .warnings()
            .map(String::from)
            .chain(rules.warnings())
            .map(|warning| context.spell(&warning))
            .collect();
        Ok((Tables::new(&rules, count, seating, seed, games)?, warnings))
    };
    open().map_err(|error| context.spell_error(error))
}
