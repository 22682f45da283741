//! How many different lines and cards there are, so that a set that cannot exist is refused at once.
//!
//! Counts are floats: exact while they are small enough to matter.

use std::collections::BTreeMap;

use oddsmith_core::{
    error::{Result, impossible},
    stats::choose,
    text::{counted, grouped},
};

use super::{DealSpec, Unique};
use crate::{Format, Layout, format::Line};

impl DealSpec {
    pub fn check_capacity(self, format: &Format) -> Result<()> {
        let lines = self.cards() * format.lines().len();
        if self.unique == Unique::Lines && lines > format.max_lines() {
            impossible!(
                "that is {} lines, and at most {} can be kept from repeating; lower ⟦players⟧, or allow repeats with ⟦unique⟧ cards",
                grouped(lines as u64),
                grouped(format.max_lines() as u64),
            );
        }
        let (most, what, way_out) = match self.unique {
            // The largest set uses under a quarter of the possible rows of a ticket.
            _ if format.layout == Layout::Strips => return Ok(()),
            Unique::None => return Ok(()),
            Unique::Lines => (cards_with_unique(format, &format.lines()), "line", "cards"),
            Unique::Cards => (different_cards(format), "card", "none"),
        };
        if self.cards() as f64 > most {
            let more = format.way_to_more_balls();
            impossible!(
                "{} cannot be dealt without repeating a {what}: with these balls and this shape the most is {}; \
                 lower ⟦players⟧, {more}, or allow repeats with ⟦unique⟧ {way_out}",
                counted(self.cards() as u64, "card"),
                grouped(most as u64),
            );
        }
        Ok(())
    }
}

/// A bound on the cards among which none of these lines repeats.
pub fn cards_with_unique(format: &Format, lines: &[Line]) -> f64 {
    // Only lines that draw alike from the same ranges can ever be equal.
    let mut alike: BTreeMap<Draws, (f64, &Line)> = BTreeMap::new();
    for line in lines {
        alike.entry(draws(format, &line.cells)).or_insert((0.0, line)).0 += 1.0;
    }
    let cards =
        alike.values().map(|&(per_card, line)| (different_lines(format, &line.cells) / per_card).floor());
    cards.fold(f64::INFINITY, f64::min)
}

/// In how many ways these cells can be filled, order aside.
pub fn different_lines(format: &Format, cells: &[u8]) -> f64 {
    draws(format, cells).into_values().map(|taken| choose(format.balls_of(0).len(), taken).round()).product()
}

pub fn different_cards(format: &Format) -> f64 {
    let arrange = |balls: usize, taken: usize| (0..taken).map(|i| (balls - i) as f64).product::<f64>();
    let draws = draws(format, &format.cells_where(|_, _| true));
    draws.into_values().map(|taken| arrange(format.balls_of(0).len(), taken)).product()
}

/// How many balls are drawn from each range, by the range's first ball. All ranges are of one size.
type Draws = BTreeMap<usize, usize>;

fn draws(format: &Format, cells: &[u8]) -> Draws {
    let mut draws = Draws::new();
    for &cell in cells {
        *draws.entry(format.balls_of(usize::from(cell) % format.columns).start).or_default() += 1;
    }
    draws
}
