//! Amounts: signed, large and fractional values, such as money.
//!
//! An amount is a whole number of steps, such as cents. Its mean comes from exact [`Sums`]. Its quantiles come from a
//! histogram, which stays small because it has only two cells for each *round* amount, that is, each amount of at most
//! four significant digits. One cell counts the round amount itself, and the cell before counts the amounts that
//! are rounded up to it. The share of amounts below, at or above a round amount is therefore exact.

use serde::{Deserialize, Serialize};

/// The most steps that an amount may lie from zero. The squares of 10¹⁴ such amounts still add up within 128 bits.
pub const LARGEST_AMOUNT: i64 = 1_000_000_000_000;

/// How many round amounts are negative: 1,000 of up to three digits or equal to the largest, and 9,000 of each other length.
const NEGATIVE_RANKS: i64 = 1000 + 9 * 9000;

/// What a metric's amounts are measured in, and which amounts the rules allow.
#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub name: String,
    /// A step is one in this decimal place.
    pub decimals: u32,
    pub least: i64,
    pub most: i64,
}

impl Unit {
    pub fn steps_per_unit(&self) -> f64 {
        10_u32.pow(self.decimals).into()
    }

    /// The same number as a user gets by typing the amount, so the two can be compared for equality.
    pub fn amount(&self, steps: i64) -> f64 {
        steps as f64 / self.steps_per_unit()
    }

    /// If the histogram cannot tell exactly which amounts lie below `amount`: the nearest two for which it can.
    pub fn round_neighbours(&self, amount: f64) -> Option<[f64; 2]> {
        let steps = ((amount * self.steps_per_unit()).round() as i64).clamp(-LARGEST_AMOUNT, LARGEST_AMOUNT);
        let cell = Cell::of(steps);
        let (lowest, highest) = (cell.rounded_up_from(), cell.highest());
        let splits_it = !cell.is_round() && (self.amount(lowest)..=self.amount(highest)).contains(&amount);
        splits_it.then(|| [lowest - 1, highest + 1].map(|steps| self.amount(steps)))
    }
}

/// A cell of the histogram. Larger amounts have cells of larger numbers, and round amounts have the odd ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell(pub u32);

impl Cell {
    pub fn of(steps: i64) -> Self {
        let zeros = steps.abs().max(1000).ilog10() - 3;
        let spacing = 10_i64.pow(zeros);
        let is_round = steps % spacing == 0;
        let digits = steps.div_euclid(spacing) + i64::from(!is_round);
        let rank = NEGATIVE_RANKS + digits + steps.signum() * 9000 * i64::from(zeros);
        Self(2 * rank as u32 + u32::from(is_round))
    }

    fn is_round(self) -> bool {
        self.0 % 2 == 1
    }

    /// The cell of the round amount that this cell's amounts are rounded up to.
    pub fn rounded_up(self) -> Self {
        Self(self.0 | 1)
    }

    /// The largest amount in the cell.
    pub fn highest(self) -> i64 {
        round_amount(self.rank()) - i64::from(!self.is_round())
    }

    /// The smallest amount that is rounded up to the same round amount as this cell's.
    pub fn rounded_up_from(self) -> i64 {
        round_amount(self.rank() - 1) + 1
    }

    fn rank(self) -> i64 {
        i64::from(self.0 / 2) - NEGATIVE_RANKS
    }
}

/// The round amount at this place in their order, in which zero has place 0.
fn round_amount(rank: i64) -> i64 {
    let zeros = (rank.abs() - 1000).max(0) / 9000;
    rank.signum() * (rank.abs() - 9000 * zeros) * 10_i64.pow(zeros as u32)
}

/// What is kept exactly of some amounts, in steps.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Sums {
    pub count: u64,
    pub total: i128,
    squares: u128,
    /// The smallest and the largest.
    pub ends: Option<[i64; 2]>,
}

impl Sums {
    /// One amount, observed at least once.
    pub fn of(steps: i64, times: u64) -> Self {
        let squares = u128::from(steps.unsigned_abs()).pow(2) * u128::from(times);
        Self { count: times, total: i128::from(steps) * i128::from(times), squares, ends: Some([steps; 2]) }
    }

    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.total += other.total;
        self.squares += other.squares;
        self.ends = self.ends.into_iter().chain(other.ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    }

    pub fn sd(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares_about_mean() / (self.count - 1) as f64).sqrt())
    }

    /// The sum of the squared distances from `centre`.
    pub fn squares_about(&self, centre: f64) -> f64 {
        if self.count == 0 {
            return 0.0;
        }
        let count = self.count as f64;
        self.squares_about_mean() + count * (self.total as f64 / count - centre).powi(2)
    }

    /// The mean's whole part is taken out in integers, so that large amounts lose no digits.
    fn squares_about_mean(&self) -> f64 {
        let count = i128::from(self.count);
        let (whole, rest) = (self.total / count, self.total % count);
        let about_whole = self.squares - whole.unsigned_abs() * (self.total + rest).unsigned_abs();
        (about_whole as f64 - (rest as f64).powi(2) / count as f64).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_rounds_up_to_the_next_amount_of_four_digits() {
        let sizes = (0..=9).flat_map(|zeros| (0..10_000).map(move |digits| digits * 10_i64.pow(zeros)));
        let mut round: Vec<i64> =
            sizes.filter(|&size| size <= LARGEST_AMOUNT).flat_map(|size| [-size, size]).collect();
        round.sort_unstable();
        round.dedup();
        assert_eq!(Cell::of(-LARGEST_AMOUNT), Cell(1));
        for (rank, pair) in (1..).zip(round.windows(2)) {
            for steps in [pair[0] + 1, (pair[1] - 1).max(pair[0] + 1), pair[1]] {
                let cell = Cell::of(steps);
                assert_eq!(cell, Cell(2 * rank + u32::from(steps == pair[1])), "{steps}");
                assert_eq!([cell.rounded_up_from(), cell.rounded_up().highest()], [pair[0] + 1, pair[1]]);
            }
        }
    }

    #[test]
    fn a_small_spread_of_large_amounts_keeps_its_digits() {
        for sign in [-1, 1] {
            let mut sums = Sums::default();
            [0, 1, 1, 3].iter().for_each(|less| sums.add(&Sums::of(sign * (LARGEST_AMOUNT - less), 1)));
            assert!((sums.sd().unwrap() - (4.75_f64 / 3.0).sqrt()).abs() < 1e-12);
        }
    }
}
