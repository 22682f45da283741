//! The games that a run counts as one: a match to a score, or else a single game.

use oddsmith_core::sim::{Dice, Purpose};

use crate::{
    chance::GameSeed,
    event::Ending,
    rules::{MAX_PLAYERS, ShedRules},
};

/// After this many games, nobody wins a match.
pub const MAX_MATCH_GAMES: u32 = 1000;

#[derive(Clone)]
pub struct Series {
    dice: Dice,
    /// Among the games that the run counts, from 0.
    pub number: u64,
    /// The game that is being played.
    pub game: GameSeed,
    /// By player.
    pub scores: [u32; MAX_PLAYERS],
    /// The games that are over.
    pub games: u32,
}

/// What follows a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequel {
    /// It was a single game.
    Nothing,
    NextGame,
    /// With the player who has won it, if any has.
    EndOfMatch(Option<usize>),
}

impl Series {
    #[inline(always)]
    pub fn new(rules: &ShedRules, seed: u64, number: u64) -> Self {
        let mut dice = Dice::new(seed, Purpose::GameSeed, number);
        Self {
            game: GameSeed::first(&mut dice, rules.players),
            dice,
            number,
            scores: [0; MAX_PLAYERS],
            games: 0,
        }
    }

    /// Scores the game that has ended, and moves on to the next if there is one.
    #[inline(always)]
    pub fn score(&mut self, rules: &ShedRules, ending: Ending) -> Sequel {
        let Some(goal) = rules.match_score else { return Sequel::Nothing };
        self.games += 1;
        if let Some(player) = ending.winner.map(|seat| rules.player_at(self.game.starter, seat)) {
            self.scores[player] += ending.points;
            if self.scores[player] >= goal {
                return Sequel::EndOfMatch(Some(player));
            }
        }
        if self.games == MAX_MATCH_GAMES {
            return Sequel::EndOfMatch(None);
        }
        self.game = self.game.next(&mut self.dice, rules.players);
        Sequel::NextGame
    }
}
