//! Rows in the column layout, on a card of any size. Going from column to column, all that matters is
//! how many rows are still unbroken.

use oddsmith_core::{
    sim::{StopFlag, Stopped},
    stats::choose,
};

use super::sum::{Chance, Model, exactly, weigh};
use crate::Format;

/// The most entries that the tables of transitions may have in all.
const MAX_ENTRIES: usize = 50_000_000;

/// A state is twice the unbroken rows besides the middle one, plus one if that is unbroken too.
/// The middle row is kept apart for the sake of the free centre, whose column is taken first.
pub struct Rows {
    columns: usize,
    states: usize,
    needed: usize,
    free_centre: bool,
    /// For a column without a middle cell and for one with, by balls called: the chance from state to state.
    transitions: [Vec<Vec<f64>>; 2],
}

impl Rows {
    /// Gives `None` if the tables would be too large.
    pub fn new(format: &Format, needed: usize, stop: &StopFlag) -> Result<Option<Self>, Stopped> {
        let (size, states) = (format.balls / format.columns, 2 * format.rows);
        // A lone column may have fewer balls than rows, thanks to the free centre.
        if 2 * (size + 1) * states * states > MAX_ENTRIES || size < format.rows {
            return Ok(None);
        }
        let transition = |has_middle: bool, called: usize, from: usize, to: usize| {
            let (middle_before, middle_after) = (from % 2, to % 2);
            if to / 2 > from / 2
                || middle_after > middle_before
                || (!has_middle && middle_after != middle_before)
            {
                return 0.0;
            }
            let [cells, covered] = [from, to].map(|state| state / 2 + if has_middle { state % 2 } else { 0 });
            choose(from / 2, to / 2) * exactly(size, called, cells, covered)
        };
        let table = |has_middle, called| {
            stop.check()?;
            let entry = |entry| transition(has_middle, called, entry / states, entry % states);
            Ok((0..states * states).map(entry).collect())
        };
        let tables =
            |has_middle| (0..=size).map(|called| table(has_middle, called)).collect::<Result<_, _>>();
        let transitions = [tables(false)?, tables(true)?];
        Ok(Some(Self {
            columns: format.columns,
            states,
            needed,
            free_centre: format.free_centre,
            transitions,
        }))
    }
}

impl Model for Rows {
    fn ranges(&self) -> usize {
        self.columns
    }

    fn range_size(&self) -> usize {
        self.transitions[0].len() - 1
    }

    fn alike_from(&self) -> usize {
        self.free_centre.into()
    }

    fn step_work(&self) -> usize {
        self.states * self.states
    }

    fn start(&self) -> Vec<f64> {
        (0..self.states).map(|state| (state == self.states - 1).into()).collect()
    }

    fn step(&self, range: usize, called: usize, state: &[f64], next: &mut Vec<f64>) {
        let table = &self.transitions[usize::from(range >= self.alike_from())][called];
        weigh(table, state, next);
    }

    fn chance(&self, state: &[f64]) -> Chance {
        let sum = |wins: bool| {
            state
                .iter()
                .enumerate()
                .filter(|(state, _)| (state.div_ceil(2) >= self.needed) == wins)
                .map(|(_, chance)| chance)
                .sum()
        };
        Chance { won: sum(true), not: sum(false) }
    }
}
