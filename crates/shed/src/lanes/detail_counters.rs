//! What the lanes count for the metrics of `detail`.

use fearless_simd::Simd;

use super::{
    fit::MAX_SEATS,
    layout::Layout,
    vector::{Bytes, MAX_LANES, Mask, each_lane},
};
use crate::{
    detail::HandFigures,
    scoresheet::{Column, Scoresheet},
    seat::Seat,
};

/// Turns with fewer legal cards than this are counted in vectors, and the rest one by one.
pub const COMMON_OPTIONS: usize = 8;

pub struct DetailCounters<S: Simd> {
    pub draws: Bytes<S>,
    pub lead_changes: Bytes<S>,
    /// By lane: the draws and the changes of the lead that [`Self::carry`] has moved out of the bytes above.
    carried: [HandFigures; MAX_LANES],
    pub largest_hand: Bytes<S>,
    /// The last seat that alone held the fewest cards after a turn, counting from 1. It is 0 until there is one.
    pub leader: Bytes<S>,
    /// By seat: the most cards by which its hand has exceeded the smallest hand, after a turn.
    pub deficits: [Bytes<S>; MAX_SEATS],
    /// The counters from here on are not reset between games. Turns, by their number of legal cards.
    pub options: [Bytes<S>; COMMON_OPTIONS],
    /// Turns with a legal card: those in which one was played, and those in which it was held back.
    pub held_back: [Bytes<S>; 2],
    /// Requests: those for something in the hand, and the bluffs.
    pub bluffs: [Bytes<S>; 2],
    /// The lane and the number of legal cards of each turn that had too many for `options`.
    pub rare_options: Vec<(usize, u8)>,
}

impl<S: Simd> DetailCounters<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Bytes::all(simd, 0);
        Self {
            draws: zero,
            lead_changes: zero,
            carried: [HandFigures::default(); MAX_LANES],
            largest_hand: zero,
            leader: zero,
            deficits: [zero; MAX_SEATS],
            options: [zero; COMMON_OPTIONS],
            held_back: [zero; 2],
            bluffs: [zero; 2],
            rare_options: Vec::new(),
        }
    }

    /// Forgets the last game of these lanes.
    #[inline(always)]
    pub fn restart(&mut self, layout: &Layout, lanes: Mask<S>) {
        let Self { draws, lead_changes, largest_hand, leader, deficits, .. } = self;
        for count in [draws, lead_changes, largest_hand, leader] {
            *count = count.except(lanes);
        }
        for deficit in deficits.iter_mut().take(layout.rules.players) {
            *deficit = deficit.except(lanes);
        }
        for lane in each_lane(lanes.bits()) {
            self.carried[lane] = HandFigures::default();
        }
    }

    /// The lanes in which some counter has reached 128.
    #[inline(always)]
    pub fn half_full(&self) -> Mask<S> {
        let mut any = self.draws | self.lead_changes;
        for &counter in self.options.iter().chain(&self.held_back).chain(&self.bluffs) {
            any = any | counter;
        }
        any.has_bit(128)
    }

    /// Empties the counters of one lane's game, before they overflow.
    pub fn carry(&mut self, lane: usize) {
        self.carried[lane].draws += u32::from(std::mem::take(&mut self.draws[lane]));
        self.carried[lane].lead_changes += u32::from(std::mem::take(&mut self.lead_changes[lane]));
    }

    /// The figures of a lane's game, which is over.
    #[inline(always)]
    pub fn figures(&self, lane: usize, winner: Option<Seat>) -> HandFigures {
        HandFigures {
            draws: self.carried[lane].draws + u32::from(self.draws[lane]),
            lead_changes: self.carried[lane].lead_changes + u32::from(self.lead_changes[lane]),
            largest_hand: self.largest_hand[lane].into(),
            comeback: winner.map(|seat| self.deficits[seat][lane].into()),
        }
    }

    /// Enters the counters of one lane that are not reset between games, and empties them.
    pub fn enter_counters(&mut self, lane: usize, sheet: &mut Scoresheet) {
        let columns = [
            (Column::Options, &mut self.options[..]),
            (Column::HeldBack, &mut self.held_back),
            (Column::Bluffs, &mut self.bluffs),
        ];
        for (column, counters) in columns {
            for (value, counter) in (0..).zip(counters) {
                sheet.record(column, value, std::mem::take(&mut counter[lane]).into());
            }
        }
    }
}
