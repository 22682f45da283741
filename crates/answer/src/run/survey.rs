//! What must be known of all the scenarios of a run before any is played.

use std::collections::BTreeSet;

use oddsmith_core::{
    error::{Error, Result},
    sim::{StopFlag, settings::Layer},
};
use oddsmith_study::{Grid, Variant};

use super::{Command, Sources};

/// The most corners of a grid that are looked at.
const MAX_CORNERS: usize = 1000;

pub struct Survey {
    /// The default number of games of the slowest scenario, if any scenario is slow.
    pub slow_default_games: Option<u64>,
    /// The highest stream version of any scenario.
    pub stream: u32,
    /// What the run counts: the game's usual unit, unless every scenario counts another.
    pub noun: &'static str,
    /// The first setting that does not mean what it seems to.
    pub misreading: Option<Error>,
}

impl Survey {
    /// Looks at the corners of the grid, and at each variant. Impossible scenarios are ignored here, and are refused or
    /// skipped later.
    pub fn new(
        sources: &Sources,
        base: &Layer,
        grid: &Grid,
        variants: &[Variant],
        stop: &StopFlag,
    ) -> Result<Self> {
        let game = sources.resolver.game;
        let noun = game.unit_of_play().noun;
        let mut survey =
            Self { slow_default_games: None, stream: game.stream_version(), noun, misreading: None };
        if sources.command == Command::Check {
            return Ok(survey);
        }
        let corners = grid.corners().take(MAX_CORNERS).filter_map(|index| grid.point(index).layer(game).ok());
        let mut nouns = BTreeSet::new();
        for changes in corners.chain(variants.iter().map(|variant| variant.changes.clone())) {
            stop.check()?;
            let settings = sources.resolver.resolve([base, &changes]);
            let Ok(rules) = settings.and_then(|settings| game.rules(&settings)) else { continue };
            survey.slow_default_games =
                survey.slow_default_games.into_iter().chain(rules.slow_default_games()).min();
            survey.stream = survey.stream.max(rules.stream_version().unwrap_or(0));
            survey.misreading = survey.misreading.or_else(|| rules.check_meaning().err());
            nouns.insert(rules.noun().unwrap_or(noun));
        }
        if nouns.len() == 1 {
            survey.noun = nouns.pop_first().unwrap_or(noun);
        }
        Ok(survey)
    }
}
