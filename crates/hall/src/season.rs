//! The money of one season, night by night. An engine only has to say which cards win each game, and when.

use oddsmith_core::sim::{Dice, Money};

use crate::{
    night::Night,
    programme::{Jackpot, ProgrammeGame},
    rules::HallRules,
    scoresheet::{Column, Scoresheet},
};

pub struct Season {
    dice: Dice,
    pub night: Night,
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
            night: Night::default(),
            jackpots: rules.programme.iter().map(start).collect(),
            profit: Money::ZERO,
            reserve: Money::ZERO,
            jackpots_won: 0,
            jackpots_paid: Money::ZERO,
        }
    }

    pub fn begin_night(&mut self, rules: &HallRules) {
        let night = &mut self.night;
        night.attendance.draw(rules, &mut self.dice);
        night.winners.clear();
        (night.paid, night.seconds, night.calls) = (Money::ZERO, 0, 0);
    }

    /// Ends the game at this place in the programme, which these `cards` win after so many `calls` of its draw.
    pub fn end_game(
        &mut self,
        rules: &HallRules,
        place: usize,
        calls: u32,
        cards: &[u32],
        sheet: &mut Scoresheet,
    ) {
        let (game, night, jackpot) = (&rules.programme[place], &mut self.night, &mut self.jackpots[place]);
        if !game.continues && place > 0 {
            night.seconds += 60 * rules.minutes_between;
            night.calls = 0;
        }
        // A game cannot end before it begins, though its pattern may have been covered during the game before.
        let calls = calls.max(night.calls);
        sheet.game(place, calls, cards.len() as u32);
        night.seconds += (calls - night.calls) * rules.seconds_per_call;
        night.calls = calls;

        let sales = night.attendance.sales;
        let is_jackpot = !cards.is_empty() && calls <= jackpot.within;
        let prize = if is_jackpot { jackpot.amount } else { game.pays.amount(sales) };
        let paid = night.share_out(rules, prize, is_jackpot, cards);
        if let Some(of_jackpot) = &game.jackpot {
            *jackpot = if is_jackpot { of_jackpot.start } else { of_jackpot.grown(*jackpot, sales, 1) };
        }
        if is_jackpot {
            self.jackpots_won += 1;
            self.jackpots_paid += paid;
        }
    }

    pub fn end_night(&mut self, rules: &HallRules, sheet: &mut Scoresheet) {
        let profit = self.night.attendance.sales - self.night.paid - rules.costs;
        self.profit += profit;
        self.reserve = self.reserve.max(Money::ZERO - self.profit);
        self.night.winners.sort_unstable();
        sheet.night(&self.night, profit);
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
