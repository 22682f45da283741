//! Single games wait in a pile to be entered, since that is quicker for many of one block at a time.

use oddsmith_core::sim::Batch;

use crate::{
    rules::ShedRules,
    scoresheet::{GameResult, Scoresheet},
};

const MOST_GAMES: usize = 64;

/// One for the even blocks and one for the odd: the lanes nearly always hold games of two that follow each other.
#[derive(Default)]
pub struct Piles([Pile; 2]);

#[derive(Default)]
struct Pile {
    /// Its index in the batch.
    block: usize,
    games: Vec<GameResult>,
}

impl Piles {
    #[inline(always)]
    pub fn add(&mut self, rules: &ShedRules, batch: &mut Batch, block: usize, game: GameResult) {
        let pile = &mut self.0[block % 2];
        if pile.block != block || pile.games.len() == MOST_GAMES {
            pile.enter(rules, batch);
            pile.block = block;
        }
        pile.games.push(game);
    }

    pub fn enter_all(&mut self, rules: &ShedRules, batch: &mut Batch) {
        self.0.iter_mut().for_each(|pile| pile.enter(rules, batch));
    }
}

impl Pile {
    #[inline(never)]
    fn enter(&mut self, rules: &ShedRules, batch: &mut Batch) {
        Scoresheet { rules, recorder: batch.recorder(self.block) }.single_games(&self.games);
        self.games.clear();
    }
}
