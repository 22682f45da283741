//! Where the naive engine's cards come from: dice, or a script in a test.

use oddsmith_core::sim::Dice;
use rand::seq::SliceRandom;

use crate::card_set::Card;

pub trait Source {
    /// Orders a whole pack, to be drawn from its end.
    fn shuffle(&mut self, pack: &mut [Card]);

    /// The place of one of the `allowed` cards, of which the pack holds at least one.
    fn pick(&mut self, pack: &[Card], allowed: impl Fn(Card) -> bool) -> usize;

    /// Whether something happens that has this chance, in percent.
    fn toss(&mut self, percent: u8) -> bool;
}

impl Source for Dice {
    fn toss(&mut self, percent: u8) -> bool {
        self.below(100) < percent.into()
    }

    fn shuffle(&mut self, pack: &mut [Card]) {
        pack.shuffle(self.rng());
    }

    #[inline(always)]
    fn pick(&mut self, pack: &[Card], allowed: impl Fn(Card) -> bool) -> usize {
        loop {
            let place = self.index(pack.len());
            if allowed(pack[place]) {
                return place;
            }
        }
    }
}
