//! Many games side by side, each waiting for a decision of a bot from outside. A game that ends is followed by another.

mod dealer;
mod replay;

use std::{io, sync::Arc};

use dealer::{Dealer, Table};
use oddsmith_core::{
    error::{Error, Result, refuse},
    stats::{Confidence, Estimate},
    text::grouped,
};
pub use replay::Replay;
use serde::{Deserialize, Serialize};

use crate::{rules::ShedRules, state::Encoding};

const MAX_TABLES: usize = 1_000_000;

/// Whose decisions the outside bot makes.
#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    /// The others are played by the bots of the settings.
    FirstPlayer,
    /// The outside bot plays against itself.
    EveryPlayer,
}

/// Many games of shed, whose actions and observations are numbers. `docs/python.md` describes them.
#[derive(Clone)]
pub struct Tables {
    action_names: Vec<String>,
    feature_names: Vec<String>,
    dealer: Dealer,
    tables: Vec<Table>,
    /// The games that the last step ended, each after the place of its table.
    ended: Vec<(usize, Table)>,
}

/// A game that has ended.
pub struct EndedGame {
    /// The place of its table.
    pub table: usize,
    /// The player who won it, from 0.
    pub winner: Option<usize>,
    /// Whether it was stopped at the limit of turns. If not, and nobody won, it was blocked.
    pub was_cut_short: bool,
    /// By player: the points in their hand at the end, or when they were knocked out.
    pub points: Vec<u32>,
}

/// All that is needed, beside the rules and the seed, to set the tables up again as they are.
#[derive(Serialize, Deserialize)]
pub struct Positions {
    tables: Vec<Position>,
    ended: Vec<(usize, Position)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Position {
    /// Which of the seed's games it is.
    number: u64,
    /// The numbers of the actions that the outside bot has taken.
    decisions: Vec<u16>,
}

impl Tables {
    /// `go_on` is asked between the tables, and can break the work off with an error.
    pub fn new(
        rules: &ShedRules,
        count: usize,
        seating: Seating,
        seed: u64,
        games_to_score: u64,
        go_on: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Self> {
        if !(1..=MAX_TABLES).contains(&count) {
            refuse!("there cannot be {count} tables; give from 1 to {}", grouped(MAX_TABLES as u64));
        }
        if rules.match_end.is_some() {
            refuse!("tables play single games, and no matches; leave out ⟦match⟧ and ⟦deals⟧");
        }
        let mut tables = Vec::new();
        tables.try_reserve_exact(count).map_err(|_| {
            let why = io::Error::new(io::ErrorKind::OutOfMemory, "there is not enough memory; ask for fewer");
            Error::io(format_args!("make {} tables", grouped(count as u64)))(why)
        })?;
        let mut dealer = Dealer::new(rules, seating, seed, count as u64, games_to_score);
        for number in 0..count as u64 {
            go_on()?;
            tables.push(dealer.deal_from(number)?);
        }
        let (action_names, feature_names) = (dealer.encoding.action_names(), dealer.encoding.feature_names());
        Ok(Self { action_names, feature_names, dealer, tables, ended: Vec::new() })
    }

    pub fn positions(&self) -> Positions {
        Positions {
            tables: self.tables.iter().map(|table| table.position.clone()).collect(),
            ended: self.ended.iter().map(|(place, table)| (*place, table.position.clone())).collect(),
        }
    }

    /// Takes up the positions of other tables that were made in the same way as these.
    pub fn resume(&mut self, Positions { tables, ended }: Positions) -> Result<()> {
        self.tables =
            tables.into_iter().map(|position| self.dealer.replay(position)).collect::<Result<_>>()?;
        let replay = |(place, position)| Ok((place, self.dealer.replay(position)?));
        self.ended = ended.into_iter().map(replay).collect::<Result<_>>()?;
        Ok(())
    }

    /// How many tables there are.
    pub fn count(&self) -> usize {
        self.tables.len()
    }

    /// How many play at each.
    pub fn players(&self) -> usize {
        self.dealer.compiled.rules.players
    }

    /// The name of each action, by its number.
    pub fn action_names(&self) -> &[String] {
        &self.action_names
    }

    /// The name of each column of an observation.
    pub fn feature_names(&self) -> &[String] {
        &self.feature_names
    }

    /// For each table, the player whose decision it is.
    pub fn to_move(&self) -> impl Iterator<Item = usize> {
        self.tables.iter().map(|table| table.game.player_at(table.mover()))
    }

    /// Fills zeros with a row of features and a row of legal actions for each table. They are those of the `player`,
    /// or else of whoever is to move.
    pub fn observe(&self, player: Option<usize>, seen: &mut [f32], legal: &mut [u8]) {
        let rows = seen.chunks_mut(self.feature_names.len()).zip(legal.chunks_mut(self.action_names.len()));
        for (table, (seen, legal)) in self.tables.iter().zip(rows) {
            let view = player.map_or_else(|| table.view(), |player| table.view_of(player));
            self.encoding().observe(&view, &table.discards, seen);
            self.encoding().mark_legal(&view, legal);
        }
    }

    /// Fills zeros with what a player saw last of each game that has just ended, in the row of its table.
    pub fn observe_ended(&self, player: usize, seen: &mut [f32]) {
        let width = self.feature_names.len();
        for (place, table) in &self.ended {
            self.encoding().observe(
                &table.view_of(player),
                &table.discards,
                &mut seen[place * width..][..width],
            );
        }
    }

    /// The games that the last step ended.
    pub fn ended(&self) -> impl Iterator<Item = EndedGame> {
        self.ended.iter().map(|(place, table)| self.dealer.result(*place, table))
    }

    /// Takes an action at each table. If any of them is illegal, none is taken.
    pub fn step(&mut self, numbers: &[i64]) -> Result<()> {
        if numbers.len() != self.count() {
            refuse!("there are {} actions for {} tables; give one for each", numbers.len(), self.count());
        }
        let mut actions = Vec::with_capacity(numbers.len());
        for (place, (table, &number)) in self.tables.iter().zip(numbers).enumerate() {
            let known = usize::try_from(number).ok().filter(|&number| number < self.action_names.len());
            match known.and_then(|number| self.encoding().legal_action(&table.view(), number)) {
                Some(action) => actions.push(action),
                None => return Err(self.refusal(place, number, known)),
            }
        }
        self.ended.clear();
        for (place, table) in self.tables.iter_mut().enumerate() {
            self.dealer.act(table, numbers[place] as u16, actions[place]);
            if table.game.to_move().is_none() {
                self.dealer.score(table);
                let next = self.dealer.deal_from(table.position.number + self.dealer.tables)?;
                self.ended.push((place, std::mem::replace(table, next)));
            }
        }
        Ok(())
    }

    /// How many of the games that are to be scored have ended.
    pub fn games_scored(&self) -> u64 {
        self.dealer.scored
    }

    /// The game of shed in which those games are played once more, for a run to measure them.
    pub fn replay(&self) -> Replay {
        Replay::new(Arc::new(self.dealer.decisions.clone()))
    }

    /// The share of those games that the first player won, with its exact interval.
    pub fn share_won(&self, confidence: f64) -> Estimate {
        let (won, games) = (self.dealer.won, self.dealer.scored.max(1));
        let mut share = Estimate::of_trials(won, games, Confidence::of(confidence));
        share.std_err = Some((share.value * (1.0 - share.value) / games as f64).sqrt());
        share
    }

    fn encoding(&self) -> &Encoding {
        &self.dealer.encoding
    }

    /// Why the table at this place cannot take an action. It is `known` if any action has that number.
    fn refusal(&self, place: usize, number: i64, known: Option<usize>) -> Error {
        Error::input(match known.map(|number| &self.action_names[number]) {
            None => format!(
                "table {place}: there is no action {number}; they are numbered from 0 to {}",
                self.action_names.len() - 1
            ),
            Some(name) => format!(
                "table {place}: action {number} ({name}) is not legal now, so no table has moved; choose one that `observe` marks as legal"
            ),
        })
    }
}
