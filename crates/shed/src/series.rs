//! The games that a run counts as one: a match, or else a single game.

use oddsmith_core::{
    error::Result,
    sim::{Dice, Purpose, settings::Settings},
};

use crate::{
    chance::GameSeed,
    deck::Deck,
    event::Ending,
    rules::{MAX_PLAYERS, Scoring, ShedRules},
    seat::alone_with_least,
};

/// After this many games, nobody wins a match.
pub const MAX_MATCH_GAMES: u32 = 1000;

/// A match ends at whichever of these comes first. At least one is set.
#[derive(Clone, Copy, Debug)]
pub struct MatchEnd {
    pub score: Option<u32>,
    pub deals: Option<u32>,
}

impl MatchEnd {
    /// `None` for single games.
    pub fn read(settings: &Settings, key_of_score: &str, deck: &Deck) -> Result<Option<Self>> {
        let unless_0 = |key| settings.number(key).map(|number: u32| (number > 0).then_some(number));
        let end = Self { score: unless_0(key_of_score)?, deals: unless_0("deals")? };
        if end.score.is_none() && end.deals.is_none() {
            return Ok(None);
        }
        if deck.different_faces().all(|face| face.points == 0) {
            let (key, name) = if end.score.is_some() { (key_of_score, "match") } else { ("deals", "deals") };
            let why = format!(
                "no card has points, so nobody could win a match; set cards.RANK.points, or give ⟦{name}⟧ 0"
            );
            return Err(settings.impossible(key, why));
        }
        Ok(Some(end))
    }
}

#[derive(Clone)]
pub struct Series {
    dice: Dice,
    /// Among the games that the run counts, from 0.
    pub number: u64,
    /// The game that is being played.
    pub game: GameSeed,
    /// By player.
    pub scores: [u32; MAX_PLAYERS],
    /// The games that are over, and their turns.
    pub games: u32,
    pub turns: u32,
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
            turns: 0,
        }
    }

    /// Scores the game that has ended, and moves on to the next if there is one.
    #[inline(always)]
    pub fn score(&mut self, rules: &ShedRules, ending: &Ending) -> Sequel {
        let Some(MatchEnd { score, deals }) = rules.match_end else { return Sequel::Nothing };
        self.games += 1;
        self.turns += ending.turns;
        let player_at = |seat| rules.player_at(self.game.starter, seat);
        match (ending.winner, rules.scoring) {
            (None, _) => {}
            (Some(seat), Scoring::Winner) => self.scores[player_at(seat)] += ending.points,
            (Some(_), Scoring::Own) => {
                (0..rules.players).for_each(|seat| self.scores[player_at(seat)] += ending.points_held[seat]);
            }
        }
        let scores = &self.scores[..rules.players];
        let is_due = deals.is_some_and(|deals| self.games >= deals)
            || score.is_some_and(|goal| scores.iter().any(|&score| score >= goal));
        let badness = |&score: &u32| if rules.scoring == Scoring::Own { score } else { u32::MAX - score };
        if is_due && let Some(best) = alone_with_least(scores.iter().map(badness).enumerate()) {
            return Sequel::EndOfMatch(Some(best));
        }
        if self.games == MAX_MATCH_GAMES {
            return Sequel::EndOfMatch(None);
        }
        self.game = self.game.next(&mut self.dice, rules.players);
        Sequel::NextGame
    }
}
