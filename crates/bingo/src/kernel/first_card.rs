//! The first card of a set, on which a pay table is measured.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::{
    Calls,
    board::Board,
    compiled_prize::CompiledPrize,
    compound,
    lanes::{LANES, OCTET},
    shuffle::{Draw, Time},
};
use crate::{Award, BingoRules, CardSet, PayTable};

#[derive(Default)]
pub struct FirstCard {
    board: Board,
    /// As in [`PayTable::prizes`].
    prizes: Vec<CompiledPrize>,
}

impl FirstCard {
    pub fn prepare(&mut self, rules: &BingoRules, set: &CardSet) {
        let cells = set.cells[..set.cells_per_card].to_vec();
        self.board.prepare(rules, &CardSet { cells, cells_per_card: set.cells_per_card, holdings: vec![1] });
        let is_read = |cell| cell % rules.format.columns < self.board.width;
        self.prizes = rules.awards.prizes.iter().map(|prize| CompiledPrize::new(prize, is_read)).collect();
    }

    /// The award that is paid in each of the first `games` games of a draw.
    pub fn paid(&mut self, table: &PayTable, level: Level, draw: &Draw, games: usize) -> Vec<Option<usize>> {
        let calls = Vec::from_iter(
            (0..self.prizes.len())
                .map(|prize| draw.calls(level, &dispatch!(level, simd => self.times(simd, draw, prize)))),
        );
        (0..games).map(|game| table.paid(|award| calls[award.prize][game] <= award.within)).collect()
    }

    /// The award that is paid in a single game.
    pub fn paid_in(&mut self, table: &PayTable, calls: &Calls) -> Option<usize> {
        let completed =
            Vec::from_iter(self.prizes.iter_mut().map(|prize| calls.won_at(prize.chunk(&self.board, 0..1))));
        table.paid(|award: &Award| completed[award.prize] <= award.within)
    }

    #[inline(always)]
    fn times<S: Simd>(&mut self, simd: S, draw: &Draw, prize: usize) -> [Time; LANES] {
        let (card, mut times, mut earliest) =
            (self.prizes[prize].chunk(&self.board, 0..1), [0; LANES], Vec::new());
        for (octet, times) in times.as_chunks_mut::<OCTET>().0.iter_mut().enumerate() {
            compound::completed_at(simd, draw.times(), card, octet, &mut earliest).store_slice(times);
        }
        times
    }
}
