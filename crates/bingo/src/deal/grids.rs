//! Deals full grids: the plain and the column layouts.
//!
//! A card is drawn whole and thrown away on any clash, which makes it exactly uniform among the cards
//! still allowed. When a tight set makes that hopeless, only the line that clashed is drawn again.
//! At a dead end the set starts over.

use oddsmith_core::{
    error::{Result, impossible},
    sim::{Dice, StopFlag},
    text::counted,
};

use super::{Deal, Unique, capacity, seen::Seen};
use crate::{
    BALL_SLOTS, BLANK, Ball, Format, Layout,
    format::{Cells, Direction, Line, Lines},
};

/// How many whole cards may clash before only the clashing line is drawn again.
const WHOLE_TRIES: u32 = 256;

/// Balls drawn before giving up on a set, besides [`EFFORT_PER_CELL`]: about a second's work.
const EFFORT: u64 = 150_000_000;
const EFFORT_PER_CELL: u64 = 100;

/// Fills one cell from `pool[start..][..choices]`. What the card has taken from a range lies before `start`.
#[derive(Clone, Copy)]
struct Draw {
    cell: u8,
    start: u16,
    choices: u16,
}

/// Draws that share one random word, as digits in mixed bases (Brackett-Rozinsky and Lemire, 2024).
struct Roll {
    draws: Vec<Draw>,
    /// A word that leaves less than this after its picks would favour some of them, and is rejected.
    least_fair: u64,
}

/// A row or a column: the unit that can be drawn again.
struct Stripe {
    cells: Cells,
    rolls: Vec<Roll>,
    /// How often it may be drawn again: enough to find the last unused line, if there is one.
    tries: u64,
}

pub struct Grids<S: Seen> {
    unique: Unique,
    cells_per_card: usize,
    stripes: Vec<Stripe>,
    /// The lines that are not stripes, and so can be judged only on a whole card.
    crossings: Vec<Cells>,
    /// Stripes that draw from ranges of their own are independent, so line by line is exact for them.
    whole_tries: u32,
    /// Balls drawn for one card before it counts as a dead end.
    effort_per_card: u64,
    pool: [Ball; BALL_SLOTS],
    balls: usize,
    more_balls: &'static str,
    seen: S,
    effort: u64,
}

impl<S: Seen> Grids<S> {
    pub fn new(format: &Format, unique: Unique) -> Self {
        let room = |direction| capacity::cards_with_unique(format, &format.lines_along(direction));
        let columns_are_scarcer =
            format.lines > Lines::Rows && room(Direction::Column) < room(Direction::Row);
        let direction = if columns_are_scarcer { Direction::Column } else { Direction::Row };
        let stripes = stripes(format, format.lines_along(direction));
        let tries = match unique {
            Unique::Lines => {
                4.0 * stripes
                    .iter()
                    .map(|stripe| (stripe.tries * stripe.cells.len() as u64) as f64)
                    .fold(0.0, f64::max)
            }
            Unique::Cards | Unique::None => 32.0 * capacity::different_cards(format) * format.cells() as f64,
        };
        Self {
            unique,
            cells_per_card: format.cells(),
            stripes,
            crossings: format
                .lines()
                .into_iter()
                .filter(|line| line.direction != direction)
                .map(|line| line.cells)
                .collect(),
            whole_tries: if columns_are_scarcer && format.layout == Layout::Columns {
                0
            } else {
                WHOLE_TRIES
            },
            effort_per_card: (tries as u64).min(EFFORT) + 2 * u64::from(WHOLE_TRIES) * format.cells() as u64,
            pool: [0; BALL_SLOTS],
            balls: format.balls,
            more_balls: format.way_to_more_balls(),
            seen: S::default(),
            effort: 0,
        }
    }

    /// Gets ready for a new set.
    fn begin(&mut self, cells: &mut [Ball]) {
        self.pool[..self.balls].iter_mut().zip(0..).for_each(|(place, ball)| *place = ball);
        self.effort = 0;
        self.seen.clear();
        cells.fill(BLANK);
    }

    /// Returns false at a dead end, or if `stop` is raised.
    fn deal_card(&mut self, card: &mut [Ball], dice: &mut Dice, stop: &StopFlag) -> bool {
        let dead_end = self.effort + self.effort_per_card;
        let mut tries = 0;
        while self.effort < dead_end && !stop.is_raised() {
            tries += 1;
            let is_dealt = match self.unique {
                Unique::Lines => self.try_new_lines(card, dice, tries > self.whole_tries, stop),
                Unique::Cards | Unique::None => {
                    self.stripes.iter().for_each(|stripe| _ = stripe.draw::<S>(card, &mut self.pool, dice));
                    self.effort += card.len() as u64;
                    self.unique == Unique::None || self.seen.add_card(card)
                }
            };
            if is_dealt {
                return true;
            }
        }
        false
    }

    /// Remembers the card's lines if all are new.
    fn try_new_lines(
        &mut self,
        card: &mut [Ball],
        dice: &mut Dice,
        line_by_line: bool,
        stop: &StopFlag,
    ) -> bool {
        let Self { stripes, crossings, pool, seen, effort, .. } = self;
        let (mut added, mut tries) = (0, 0);
        // A copy of the dice stays in registers.
        let mut own_dice = dice.clone();
        while let Some(stripe) = stripes.get(added) {
            *effort += stripe.cells.len() as u64;
            if seen.add_line(stripe.draw::<S>(card, pool, &mut own_dice)) {
                (added, tries) = (added + 1, 0);
                continue;
            }
            tries += 1;
            if !line_by_line || tries == stripe.tries || stop.is_raised() {
                break;
            }
        }
        *dice = own_dice;
        if added == stripes.len() {
            added += crossings.iter().take_while(|cells| seen.add_line(S::line(card, cells))).count();
        }
        let is_new = added == stripes.len() + crossings.len();
        if !is_new {
            seen.forget_last_lines(added);
        }
        is_new
    }
}

impl<S: Seen> Deal for Grids<S> {
    fn deal(&mut self, cells: &mut [Ball], dice: &mut Dice, stop: &StopFlag) -> Result<()> {
        let most_effort = EFFORT + EFFORT_PER_CELL * cells.len() as u64;
        self.begin(cells);
        while self.effort < most_effort {
            if cells
                .chunks_exact_mut(self.cells_per_card)
                .all(|card| self.deal_card(card, dice, stop) && self.effort < most_effort)
            {
                return Ok(());
            }
            stop.check()?;
            self.seen.clear();
        }
        impossible!(
            "a limited search found no set of {} without a repeat: such a set is very hard to find, and may not exist; \
             lower ⟦players⟧, {}, or allow repeats with ⟦unique⟧ none",
            counted((cells.len() / self.cells_per_card) as u64, "card"),
            self.more_balls,
        )
    }

    /// It stops where cards begin to clash often. A dead end may lie beyond that, and only a larger set would start over.
    fn deal_first_cards(&mut self, cells: &mut [Ball], dice: &mut Dice, stop: &StopFlag) -> usize {
        let (most_effort, size) = (EFFORT.min(4 * cells.len() as u64), self.cells_per_card);
        self.begin(cells);
        let cards = cells.chunks_exact_mut(size);
        size * cards
            .map_while(|card| (self.deal_card(card, dice, stop) && self.effort < most_effort).then_some(()))
            .count()
    }
}

impl Stripe {
    /// Picks each ball at random from those that the card has left, and returns them as a line.
    #[inline(always)]
    fn draw<S: Seen>(&self, card: &mut [Ball], pool: &mut [Ball; BALL_SLOTS], dice: &mut Dice) -> S::Line {
        let mut line = S::EMPTY_LINE;
        for roll in &self.rolls {
            line = loop {
                let mut longer = line.clone();
                if roll.draw::<S>(card, pool, dice.word(), &mut longer) {
                    break longer;
                }
            };
        }
        line
    }
}

impl Roll {
    fn new(draws: &[Draw]) -> Self {
        let ways: u64 = draws.iter().map(|draw| u64::from(draw.choices)).product();
        Self { draws: draws.to_vec(), least_fair: ways.wrapping_neg() % ways }
    }

    /// Returns whether the picks are exactly uniform. If not, they are made again.
    #[inline(always)]
    fn draw<S: Seen>(
        &self,
        card: &mut [Ball],
        pool: &mut [Ball; BALL_SLOTS],
        mut word: u64,
        line: &mut S::Line,
    ) -> bool {
        for &Draw { cell, start, choices } in &self.draws {
            let product = u128::from(word) * u128::from(choices);
            let [first, picked] = [start, start.wrapping_add((product >> 64) as u16)]
                .map(|place| usize::from(place) % BALL_SLOTS);
            word = product as u64;
            let ball = pool[picked];
            (pool[picked], pool[first], card[usize::from(cell)]) = (pool[first], ball, ball);
            S::lengthen(line, ball);
        }
        word >= self.least_fair
    }
}

fn stripes(format: &Format, lines: Vec<Line>) -> Vec<Stripe> {
    // So many picks can be taken from one 64-bit random word.
    let draws_per_roll = if format.balls <= 255 { 7 } else { 6 };
    let mut taken = [0; BALL_SLOTS];
    let mut draw = |&cell: &u8| {
        let range = format.balls_of(usize::from(cell) % format.columns);
        taken[range.start] += 1;
        let start = range.start + taken[range.start] - 1;
        Draw { cell, start: start as u16, choices: (range.end - start) as u16 }
    };
    let stripe = |Line { cells, .. }| {
        let draws: Vec<Draw> = cells.iter().map(&mut draw).collect();
        // Earlier stripes leave fewer balls, and so fewer lines to look through.
        let left: f64 =
            draws.iter().map(|draw| f64::from(draw.choices) / format.balls_of(0).len() as f64).product();
        let tries = (12.0 * left * capacity::different_lines(format, &cells)).clamp(1.0, 1e7) as u64;
        Stripe { cells, rolls: draws.chunks(draws_per_roll).map(Roll::new).collect(), tries }
    };
    lines.into_iter().map(stripe).collect()
}
