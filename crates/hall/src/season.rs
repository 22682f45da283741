//! The money of one season, night by night. An engine only has to say which cards win each game, and when.
//!
//! Several nights may be under way at once. Each game must end on an earlier night before it does on a later one, and so
//! must the nights themselves.

use oddsmith_core::sim::{Dice, Money};

use crate::{
    night::{Night, Purse},
    programme::{Jackpot, ProgrammeGame},
    rules::HallRules,
    scoresheet::{Column, Scoresheet},
};

/// The cards that win a game, after this many calls of its draw.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub calls: u32,
    pub cards: &'a [u32],
}

pub struct Season {
    dice: Dice,
    nights_begun: usize,
    /// By game of the programme. A game without a jackpot has an empty one.
    jackpots: Vec<Jackpot>,
    pub profit: Money,
    /// The most by which the profit so far has been below zero.
    pub reserve: Money,
    pub jackpots_won: u32,
    pub jackpots_paid: Money,
}

impl Season {
    pub fn new(rules: &HallRules, dice: Dice) -> Self {
        let start = |game: &ProgrammeGame| game.jackpot.map(|rules| rules.start).unwrap_or_default();
        Self {
            dice,
            nights_begun: 0,
            jackpots: rules.programme.iter().map(start).collect(),
            profit: Money::ZERO,
            reserve: Money::ZERO,
            jackpots_won: 0,
            jackpots_paid: Money::ZERO,
        }
    }

    /// Makes `night` the season's next.
    pub fn begin_night(&mut self, rules: &HallRules, night: &mut Night) {
        night.attendance.draw(rules, self.nights_begun, &mut self.dice);
        night.shares.clear();
        (night.paid, night.seconds, night.calls) = (Money::ZERO, 0, 0);
        self.nights_begun += 1;
    }

    /// Ends the game at this place in the programme. If none of its cards was sold, the `claim` counts for nothing.
    pub fn end_game(
        &mut self,
        rules: &HallRules,
        night: &mut Night,
        place: usize,
        claim: Claim,
        sheet: &mut Scoresheet,
    ) {
        let (game, jackpot) = (&rules.programme[place], &mut self.jackpots[place]);
        if night.attendance.cards(rules, game.sold_as) == 0 {
            return sheet.paid(place, Money::ZERO);
        }
        if !game.continues && night.calls > 0 {
            night.seconds += 60 * rules.minutes_between;
            night.calls = 0;
        }
        // A game cannot end before it begins, though its pattern may have been covered during the game before.
        let calls = claim.calls.max(night.calls);
        sheet.game(place, calls, claim.cards.len() as u32);
        night.seconds += (calls - night.calls) * rules.seconds_per_call;
        night.calls = calls;

        let sales = night.attendance.sales(rules, game.sold_as);
        let is_jackpot =
            !claim.cards.is_empty() && game.jackpot.is_some_and(|rules| rules.is_won_after(*jackpot, calls));
        let purse = match is_jackpot {
            true => Purse::Jackpot(jackpot.amount),
            false => Purse::Ordinary(game.ordinary_prize(&rules.scales, night.attendance.players(), sales)),
        };
        let paid = night.share_out(rules, game.sold_as, purse, claim.cards);
        sheet.paid(place, paid);
        if let Some(of_jackpot) = &game.jackpot {
            *jackpot = if is_jackpot { of_jackpot.start } else { of_jackpot.grown(*jackpot, sales, 1) };
        }
        if is_jackpot {
            self.jackpots_won += 1;
            self.jackpots_paid += paid;
        }
    }

    pub fn end_night(&mut self, rules: &HallRules, night: &mut Night, sheet: &mut Scoresheet) {
        let sales = night.attendance.all_sales(rules);
        let other_income = rules.per_player * night.attendance.players();
        let profit = sales + other_income - night.paid - rules.costs;
        self.profit += profit;
        self.reserve = self.reserve.max(Money::ZERO - self.profit);
        sheet.money(Column::Profit, profit);
        sheet.money(Column::Sales, sales);
        sheet.money(Column::OtherIncome, other_income);
        night.shares.sort_unstable();
        sheet.night(rules, night);
    }

    pub fn end(&self, sheet: &mut Scoresheet) {
        sheet.money(Column::SeasonProfit, self.profit);
        sheet.money(Column::Reserve, self.reserve);
        sheet.money(Column::JackpotsPaid, self.jackpots_paid);
        sheet.money(Column::JackpotsStanding, self.jackpots_standing());
        sheet.count(Column::JackpotsWon, self.jackpots_won);
    }

    pub fn jackpots_standing(&self) -> Money {
        self.jackpots.iter().map(|jackpot| jackpot.amount).sum()
    }
}
