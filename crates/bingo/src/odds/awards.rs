//! The exact odds of a pay table.

use std::collections::BTreeMap;

use oddsmith_core::{
    error::Result,
    sim::{Distribution, Metric, Money, StopFlag, Threads},
    stats::{Bin, Cell},
};
use rustc_hash::FxHashMap;

use super::{
    bit_pattern::{BitPattern, MAX_CELLS, cells_of},
    one_prize::{Exact, bins, by_round, on_numbers_only},
    sum::exactly,
};
use crate::{Format, PayTable};

/// The chance of each set of awards that a card can earn, with a bit for each award. It does not depend on what they pay.
pub struct Earnings(BTreeMap<u64, f64>);

impl Earnings {
    pub fn new(format: &Format, table: &PayTable, threads: &Threads, stop: &StopFlag) -> Result<Exact<Self>> {
        if table.prizes.len() == 1 {
            return Self::of_one_prize(format, table, threads, stop);
        }
        if table.awards.iter().any(|award| award.within != table.awards[0].within) {
            return Ok(Err(
                "there is no exact answer for `awards` that differ both in `prize` and in `within`".into(),
            ));
        }
        Self::after_the_same_calls(format, table, stop)
    }

    /// The call with which the card completes the pattern decides every award.
    fn of_one_prize(
        format: &Format,
        table: &PayTable,
        threads: &Threads,
        stop: &StopFlag,
    ) -> Result<Exact<Self>> {
        Ok(by_round(format, &table.prizes[0], &[1], threads, stop)?.map(|by_cards| {
            let mut chances = BTreeMap::new();
            for Bin { value: calls, probability, .. } in bins(&by_cards[0], |calls| calls) {
                *chances.entry(bits(table.awards.iter().map(|award| calls <= award.within))).or_default() +=
                    probability.value;
            }
            Self(chances)
        }))
    }

    /// Tries every set of covered cells. The chance of a set depends only on its size.
    fn after_the_same_calls(format: &Format, table: &PayTable, stop: &StopFlag) -> Result<Exact<Self>> {
        let prizes = Vec::from_iter(table.prizes.iter().map(|prize| on_numbers_only(format, prize)));
        let cells = cells_of(&prizes.concat());
        if cells.len() > MAX_CELLS {
            return Ok(Err(format!(
                "there is no exact answer for `awards` whose patterns have more than {MAX_CELLS} cells in all"
            )));
        }
        let mut patterns = Vec::from_iter(prizes.iter().map(|prize| BitPattern::new(prize, &cells)));
        // By the patterns that are complete, and by the number of covered cells.
        let (mut sets, low_bits) = (FxHashMap::<u64, [u32; MAX_CELLS + 1]>::default(), cells.len() / 2);
        for high in (0..1_u32 << cells.len()).step_by(1 << low_bits) {
            stop.check()?;
            patterns.iter_mut().for_each(|pattern| pattern.fix_high_cells(high, low_bits));
            for low in 0..1 << low_bits {
                let complete = bits(patterns.iter().map(|pattern| pattern.is_complete(low)));
                sets.entry(complete).or_default()[(high | low).count_ones() as usize] += 1;
            }
        }
        let chance_of_one = |covered| exactly(format.balls, table.most_calls(), cells.len(), covered);
        let earning = |(complete, sets): (u64, [u32; MAX_CELLS + 1])| {
            let chance =
                (0..=cells.len()).map(|covered| f64::from(sets[covered]) * chance_of_one(covered)).sum();
            (bits(table.awards.iter().map(|award| complete >> award.prize & 1 == 1)), chance)
        };
        Ok(Ok(Self(sets.into_iter().map(earning).collect())))
    }

    /// Of each of [`PayTable::metrics`].
    pub fn distributions(&self, table: &PayTable) -> Vec<Distribution> {
        let paid =
            |earned: u64| table.highest((0..table.awards.len()).filter(|award| earned >> award & 1 == 1));
        let chances_of = |value: &dyn Fn(Option<usize>) -> i64| {
            let mut chances: BTreeMap<i64, f64> = BTreeMap::new();
            for (&earned, chance) in &self.0 {
                *chances.entry(value(paid(earned))).or_default() += chance;
            }
            chances
        };
        let of_awards = (0..table.awards.len()).map(|award| chances_of(&|paid| (paid == Some(award)).into()));
        let of_all =
            [chances_of(&|paid| table.payout(paid).cents()), chances_of(&|paid| table.is_hit(paid).into())];
        table.metrics().into_iter().zip(of_all.into_iter().chain(of_awards)).map(distribution).collect()
    }
}

/// The first answer is the lowest bit.
fn bits(answers: impl Iterator<Item = bool>) -> u64 {
    answers.enumerate().map(|(place, is_set)| u64::from(is_set) << place).sum()
}

/// The values of an amount are in cents.
fn distribution((metric, chances): (Metric, BTreeMap<i64, f64>)) -> Distribution {
    let mut so_far = 0.0;
    let bin = |(value, chance): (i64, f64)| {
        so_far = f64::min(so_far + chance, 1.0);
        let (value, amount) = match metric.unit {
            Some(_) => (Cell::of(value).rounded_up().0, Money::of_cents(value).number()),
            None => (value as u32, value as f64),
        };
        Bin::exact(value, amount, chance, so_far)
    };
    Distribution { bins: chances.into_iter().filter(|&(_, chance)| chance > 0.0).map(bin).collect(), metric }
}
