//! Who comes on one night, and what they buy.

use oddsmith_core::sim::{Dice, Money};

use crate::rules::HallRules;

/// The night's cards go to the players in order.
#[derive(Clone, Debug, Default)]
pub struct Attendance {
    /// By player: the pack that they bought, and how many cards they and the players before them hold.
    packs: Vec<u8>,
    ends: Vec<u32>,
    /// By pack.
    pub buyers: Vec<u32>,
    pub sales: Money,
}

impl Attendance {
    /// Makes this another night's.
    pub fn draw(&mut self, rules: &HallRules, dice: &mut Dice) {
        let (fewest, most) = rules.turnout.clone().into_inner();
        let players = (fewest + dice.below(most - fewest + 1)) as usize;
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
        self.sales = rules.packs.iter().zip(&self.buyers).map(|(pack, &buyers)| pack.price * buyers).sum();
    }

    pub fn players(&self) -> u32 {
        self.packs.len() as u32
    }

    pub fn cards(&self) -> u32 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// The player who holds a card.
    pub fn holder(&self, card: u32) -> usize {
        self.ends.partition_point(|&end| end <= card)
    }

    pub fn pack_of(&self, player: usize) -> usize {
        self.packs[player].into()
    }
}
