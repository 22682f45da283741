//! A set of cards and its prizes as the kernel wants them: read with no check, and in loops that unroll.

use std::ops::Range;

use crate::bingo::{BLANK, Ball, BingoRules, CardSet, Layout, prize::Prize};

/// A card, and whatever follows it, so that any byte indexes it.
pub type Card = [Ball; 256];
/// Cells are read five at a time. A group is filled up with a cell that it has already.
pub type Group = [[u8; 5]];

#[derive(Default)]
pub struct Board {
    pub goals: Vec<Goal>,
    /// The player who holds each card.
    pub holders: Vec<u32>,
    pub players: usize,
    cells: Vec<Ball>,
    cells_per_card: usize,
}

/// A [`Prize`], with groups of one size.
pub struct Goal {
    pub needed: usize,
    fives: Vec<[u8; 5]>,
    fives_per_group: usize,
}

impl Board {
    pub fn prepare(&mut self, rules: &BingoRules, set: &CardSet) {
        self.cells.clone_from(&set.cells);
        let columns = rules.format.columns;
        // A ticket's numbers are moved to the left of their rows, and its gaps are never read.
        let width = match rules.format.layout {
            Layout::Strips => self.cells.chunks_exact_mut(columns).map(pack_left).max().unwrap_or(0),
            Layout::Plain | Layout::Columns => columns,
        };
        self.cells.extend([BLANK; 256]);
        // All the sets of a run have the same shape and the same players.
        if self.holders.is_empty() {
            (self.cells_per_card, self.players) = (set.cells_per_card, set.holdings.len());
            self.holders.extend(set.holders().map(|player| player as u32));
            self.goals
                .extend(rules.prizes.iter().map(|prize| Goal::new(prize, |cell| cell % columns < width)));
        }
    }

    #[inline(always)]
    pub fn card(&self, number: usize) -> &Card {
        self.cells[number * self.cells_per_card..].first_chunk().expect("the cells are padded")
    }

    /// The order in which to sift the cards, once the first `lead` have given a bound. Each stage doubles
    /// the cards seen, and so lets about one win through in each game. The lead comes last, when few
    /// of its wins still pass; only whole players are put off so.
    pub fn stages(&self, lead: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let cards = self.holders.len();
        let put_off = self
            .holders
            .get(lead)
            .map_or(cards, |next| self.holders[..lead].partition_point(|player| player < next));
        let doubling = std::iter::successors(Some(put_off..cards.min(2 * lead)), move |last| {
            Some(last.end..cards.min(2 * last.end))
        });
        doubling
            .take_while(|stage| !stage.is_empty())
            .chain(Some(0..put_off).filter(|stage| !stage.is_empty()))
    }

    pub fn all(&self) -> Range<usize> {
        0..self.holders.len()
    }
}

impl Goal {
    pub fn new(prize: &Prize, is_read: impl Fn(usize) -> bool) -> Self {
        let groups: Vec<Vec<u8>> = prize
            .groups
            .iter()
            .map(|group| group.iter().copied().filter(|&cell| is_read(cell.into())).collect())
            .collect();
        let fives_per_group = groups.iter().map(|group| group.len().div_ceil(5)).max().unwrap_or(1);
        let cells: Vec<u8> =
            groups.iter().flat_map(|group| group.iter().copied().cycle().take(5 * fives_per_group)).collect();
        Self { needed: prize.needed, fives: cells.as_chunks().0.to_vec(), fives_per_group }
    }

    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        // `chunks` would divide, once for every card.
        let mut rest = &self.fives[..];
        std::iter::from_fn(move || rest.split_off(..self.fives_per_group))
    }

    #[inline(always)]
    pub fn group(&self, index: usize) -> &Group {
        &self.fives[index * self.fives_per_group..][..self.fives_per_group]
    }

    /// When `card` has the prize, given when each ball is `called`.
    #[inline(always)]
    pub fn won_at(&self, card: &Card, called: impl Fn(Ball) -> u32) -> u32 {
        let mut earliest = [u32::MAX; 3];
        for group in self.groups() {
            let mut covered = covered_at(card, group, &called);
            for earlier in &mut earliest {
                (*earlier, covered) = (covered.min(*earlier), covered.max(*earlier));
            }
        }
        earliest[self.needed - 1]
    }
}

#[inline(always)]
pub fn covered_at(card: &Card, group: &Group, called: impl Fn(Ball) -> u32) -> u32 {
    // Floats order as their bits do, and their maximum is never compiled into a branch.
    let mut latest = 0.0;
    for five in group {
        for &cell in five {
            let time = f32::from_bits(called(card[usize::from(cell)]));
            latest = if latest > time { latest } else { time };
        }
    }
    latest.to_bits()
}

/// Returns how many numbers the row holds.
fn pack_left(row: &mut [Ball]) -> usize {
    let mut numbers = 0;
    for cell in 0..row.len() {
        let ball = std::mem::replace(&mut row[cell], BLANK);
        row[numbers] = ball;
        numbers += usize::from(ball != BLANK);
    }
    numbers
}
