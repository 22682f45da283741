//! A night that is being played.

use oddsmith_core::sim::Money;

use crate::{attendance::Attendance, extra::SoldAs, pack::ONCE, rules::HallRules};

#[derive(Clone, Default)]
pub struct Night {
    pub attendance: Attendance,
    pub paid: Money,
    pub shares: Vec<Share>,
    pub seconds: u32,
    /// The calls made so far in the current draw.
    pub calls: u32,
}

/// What one winning card gets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share {
    pub sold_as: SoldAs,
    /// See [`Attendance::holder`].
    pub holder: usize,
    pub amount: Money,
}

/// What a game pays in all.
#[derive(Clone, Copy)]
pub enum Purse {
    Ordinary(Money),
    Jackpot(Money),
}

impl Night {
    /// Divides a prize equally among the winning cards. Returns what that comes to, after rounding.
    pub fn share_out(&mut self, rules: &HallRules, sold_as: SoldAs, purse: Purse, cards: &[u32]) -> Money {
        let (before, step) = (self.paid, rules.round_to.cents());
        for &card in cards {
            let holder = self.attendance.holder(rules, sold_as, card);
            let (prize, times) = match (purse, sold_as) {
                (Purse::Ordinary(prize), SoldAs::Packs) => {
                    (prize, rules.packs[self.attendance.pack_of(holder)].pays_times)
                }
                (Purse::Ordinary(prize) | Purse::Jackpot(prize), _) => (prize, ONCE),
            };
            let steps = (prize.cents() * times)
                .cast_unsigned()
                .div_ceil((cards.len() as i64 * ONCE * step).cast_unsigned());
            let mut amount = Money::of_cents(steps.cast_signed() * step);
            if amount > Money::ZERO {
                amount = amount.max(rules.min_share);
            }
            self.paid += amount;
            self.shares.push(Share { sold_as, holder, amount });
        }
        self.paid - before
    }
}
