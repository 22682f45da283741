//! Who comes on one night, and what they buy.

use oddsmith_core::sim::{Dice, Money};

use crate::{extra::SoldAs, percentage::Percentage, rules::HallRules};

/// The night's cards go to the players in order, and so do those of each extra to its buyers.
#[derive(Clone, Debug, Default)]
pub struct Attendance {
    /// By player: the pack that they bought, and how many cards they and the players before them hold.
    packs: Vec<u8>,
    ends: Vec<u32>,
    /// By pack.
    pub buyers: Vec<u32>,
    pub pack_sales: Money,
    /// By extra.
    pub extra_buyers: Vec<u32>,
}

impl Attendance {
    /// Makes this another night's.
    pub fn draw(&mut self, rules: &HallRules, night: usize, dice: &mut Dice) {
        let players = rules.turnout.draw(night, dice) as usize;
        let all_shares = rules.packs.iter().map(|pack| pack.share).sum();
        self.packs.resize(players, 0);
        self.ends.resize(players, 0);
        self.buyers.clear();
        self.buyers.resize(rules.packs.len(), 0);
        let mut cards = 0;
        for (own_pack, end) in self.packs.iter_mut().zip(&mut self.ends) {
            // Counting the packs that end before a random point takes no branch.
            let (point, mut so_far, mut pack) = (dice.below(all_shares), 0, 0);
            for each in &rules.packs {
                so_far += each.share;
                pack += usize::from(so_far <= point);
            }
            cards += rules.packs[pack].cards;
            self.buyers[pack] += 1;
            (*own_pack, *end) = (pack as u8, cards);
        }
        self.pack_sales =
            rules.packs.iter().zip(&self.buyers).map(|(pack, &buyers)| pack.price * buyers).sum();
        self.extra_buyers.clear();
        for extra in &rules.extras {
            let buys = |_: &usize| i64::from(dice.below(Percentage::ALL.0 as u32)) < extra.bought_by.0;
            self.extra_buyers.push((0..players).filter(buys).count() as u32);
        }
    }

    pub fn players(&self) -> u32 {
        self.packs.len() as u32
    }

    #[inline]
    pub fn cards(&self, rules: &HallRules, sold_as: SoldAs) -> u32 {
        match sold_as {
            SoldAs::Packs => self.ends.last().copied().unwrap_or(0),
            SoldAs::Extra(extra) => self.extra_buyers[extra] * rules.extras[extra].cards,
        }
    }

    /// The cards of the game that has most.
    pub fn most_cards(&self, rules: &HallRules) -> u32 {
        rules.programme.iter().map(|game| self.cards(rules, game.sold_as)).max().unwrap_or(0)
    }

    #[inline]
    pub fn sales(&self, rules: &HallRules, sold_as: SoldAs) -> Money {
        match sold_as {
            SoldAs::Packs => self.pack_sales,
            SoldAs::Extra(extra) => rules.extras[extra].price * self.extra_buyers[extra],
        }
    }

    pub fn all_sales(&self, rules: &HallRules) -> Money {
        self.pack_sales + (0..rules.extras.len()).map(|extra| self.sales(rules, SoldAs::Extra(extra))).sum()
    }

    /// The player who holds a card; or for an extra, which of its buyers does.
    #[inline]
    pub fn holder(&self, rules: &HallRules, sold_as: SoldAs, card: u32) -> usize {
        match sold_as {
            SoldAs::Packs => self.ends.partition_point(|&end| end <= card),
            SoldAs::Extra(extra) => (card / rules.extras[extra].cards) as usize,
        }
    }

    pub fn pack_of(&self, player: usize) -> usize {
        self.packs[player].into()
    }
}
