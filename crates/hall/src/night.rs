//! The night that is being played.

use oddsmith_core::sim::Money;

use crate::{
    attendance::Attendance,
    rules::{HallRules, ONCE},
};

#[derive(Default)]
pub struct Night {
    pub attendance: Attendance,
    pub paid: Money,
    /// The player and the share of each winning card.
    pub winners: Vec<(usize, Money)>,
    pub seconds: u32,
    /// The calls made so far in the current draw.
    pub calls: u32,
}

impl Night {
    /// Divides a prize equally among the winning cards. Returns what that comes to, after rounding.
    pub fn share_out(&mut self, rules: &HallRules, prize: Money, is_jackpot: bool, cards: &[u32]) -> Money {
        let (before, step) = (self.paid, rules.round_to.cents());
        for &card in cards {
            let player = self.attendance.holder(card);
            let times =
                if is_jackpot { ONCE } else { rules.packs[self.attendance.pack_of(player)].pays_times };
            let steps = (prize.cents() * times)
                .cast_unsigned()
                .div_ceil((cards.len() as i64 * ONCE * step).cast_unsigned());
            let share = Money::of_cents(steps.cast_signed() * step);
            self.paid += share;
            self.winners.push((player, share));
        }
        self.paid - before
    }
}
