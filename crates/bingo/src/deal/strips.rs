//! Deals 90-ball tickets, in strips of six that hold every ball once.
//!
//! Each step draws evenly and starts again on a misfit, so no ball, row or ticket is favoured.

use oddsmith_core::{
    error::Result,
    sim::{Dice, StopFlag},
};

use super::{Deal, Unique, seen::Seen};
use crate::{BLANK, Ball, Format, format::Cells};

const TICKETS: usize = 6;
const ROWS: usize = 3;
const COLUMNS: usize = 9;
const CELLS: usize = ROWS * COLUMNS;
/// Arrangements of a ticket's numbers that are tried before the strip is dealt again.
const ARRANGEMENTS: usize = 32;

/// How many numbers each column of a ticket holds: one to three, fifteen in all.
type Counts = [u8; COLUMNS];

pub struct Strips<S: Seen> {
    format: Format,
    unique: Unique,
    rows: Vec<Cells>,
    seen: S,
}

impl<S: Seen> Strips<S> {
    pub fn new(format: &Format, unique: Unique) -> Self {
        Self {
            format: format.clone(),
            unique,
            rows: format.lines().into_iter().map(|line| line.cells).collect(),
            seen: S::default(),
        }
    }

    fn try_strip(&mut self, strip: &mut [Ball], dice: &mut Dice) -> bool {
        let mut balls: [Ball; 90] = std::array::from_fn(|ball| ball as Ball);
        (0..COLUMNS).for_each(|column| dice.shuffle(&mut balls[self.format.balls_of(column)]));
        let mut next: [usize; COLUMNS] = std::array::from_fn(|column| self.format.balls_of(column).start);
        for (ticket, counts) in strip.chunks_exact_mut(CELLS).zip(self.counts(dice)) {
            let mut numbers = [[BLANK; ROWS]; COLUMNS];
            for ((numbers, next), count) in numbers.iter_mut().zip(&mut next).zip(counts.map(usize::from)) {
                numbers[..count].copy_from_slice(&balls[*next..*next + count]);
                numbers.sort_unstable();
                *next += count;
            }
            let is_placed = (0..ARRANGEMENTS).any(|_| {
                arrange(ticket, &numbers, counts, dice);
                self.is_new(ticket)
            });
            if !is_placed {
                return false;
            }
        }
        true
    }

    /// Every ticket has a number in each column. The other 36 are shuffled and dealt out, six each.
    fn counts(&self, dice: &mut Dice) -> [Counts; TICKETS] {
        let spare = |column| std::iter::repeat_n(column, self.format.balls_of(column).len() - TICKETS);
        let mut spares: Vec<usize> = (0..COLUMNS).flat_map(spare).collect();
        loop {
            dice.shuffle(&mut spares);
            let mut counts = [[1; COLUMNS]; TICKETS];
            spares.iter().enumerate().for_each(|(turn, &column)| counts[turn % TICKETS][column] += 1);
            if counts.as_flattened().iter().all(|&count| usize::from(count) <= ROWS) {
                return counts;
            }
        }
    }

    fn is_new(&mut self, ticket: &[Ball]) -> bool {
        match self.unique {
            Unique::Lines => self.rows.iter().all(|row| !self.seen.has_line(&S::line(ticket, row))),
            Unique::Cards => self.seen.add_card(ticket),
            Unique::None => true,
        }
    }
}

impl<S: Seen> Deal for Strips<S> {
    fn deal(&mut self, cells: &mut [Ball], dice: &mut Dice, stop: &StopFlag) -> Result<()> {
        self.seen.clear();
        for strip in cells.chunks_mut(TICKETS * CELLS) {
            stop.check()?;
            while !self.try_strip(strip, dice) {}
            if self.unique == Unique::Lines {
                for ticket in strip.chunks_exact(CELLS) {
                    for row in &self.rows {
                        self.seen.add_line(S::line(ticket, row));
                    }
                }
            }
        }
        Ok(())
    }
}

/// Spreads each column's ascending numbers over the rows, five to a row.
fn arrange(ticket: &mut [Ball], numbers: &[[Ball; ROWS]; COLUMNS], counts: Counts, dice: &mut Dice) {
    /// The ways to fill a column with one, two or three numbers. A byte a row, so that they add.
    const FILLINGS: [[u32; 3]; 3] =
        [[0x00_00_01, 0x00_01_00, 0x01_00_00], [0x01_01_00, 0x01_00_01, 0x00_01_01], [0x01_01_01; 3]];
    const FIVE_EACH: u32 = 0x05_05_05;
    let mut fillings = [0; COLUMNS];
    while fillings.iter().sum::<u32>() != FIVE_EACH {
        for (filling, count) in fillings.iter_mut().zip(counts) {
            *filling = FILLINGS[usize::from(count) - 1][dice.index(3)];
        }
    }
    for (column, filling) in fillings.into_iter().enumerate() {
        let mut placed = 0;
        for (row, is_filled) in filling.to_le_bytes()[..ROWS].iter().enumerate() {
            ticket[row * COLUMNS + column] = [BLANK, numbers[column][placed]][usize::from(*is_filled)];
            placed += usize::from(*is_filled);
        }
    }
}
