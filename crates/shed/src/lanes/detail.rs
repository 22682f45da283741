//! The metrics of `detail` in the lanes: the vector twin of [`shed::detail`](crate::detail).

use fearless_simd::Simd;

use super::{
    games::{Games, task},
    layout::{Layout, MAX_SEATS, power},
    plan::Plan,
    vector::{Bytes, MAX_LANES, Mask, Set, each_lane},
};
use crate::{
    Seat,
    detail::HandFigures,
    scoresheet::{Column, Scoresheet},
};

/// Turns with fewer legal cards than this are counted in vectors, and the rest one by one.
const COMMON_OPTIONS: usize = 8;

pub struct DetailCounters<S: Simd> {
    draws: Bytes<S>,
    lead_changes: Bytes<S>,
    /// By lane: the draws and the changes of the lead that [`Self::carry`] has moved out of the bytes above.
    carried: [HandFigures; MAX_LANES],
    largest_hand: Bytes<S>,
    /// The last seat that alone held the fewest cards after a turn, counting from 1. It is 0 until there is one.
    leader: Bytes<S>,
    /// By seat: the most cards by which its hand has exceeded the smallest hand, after a turn.
    deficits: [Bytes<S>; MAX_SEATS],
    /// The counters from here on are not reset between games. Turns, by their number of legal cards.
    options: [Bytes<S>; COMMON_OPTIONS],
    /// Turns with a legal card: those in which one was played, and those in which it was held back.
    held_back: [Bytes<S>; 2],
    /// Requests: those for something in the hand, and the bluffs.
    bluffs: [Bytes<S>; 2],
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

impl<S: Simd> Games<S> {
    /// Counts the legal cards of each turn that begins in this step, and whether one of them is played.
    #[inline(always)]
    pub fn count_options(&mut self, plan: &Plan<S>) {
        let (detail, begins) =
            (&mut self.detail, self.task.is_small(task::BEGIN_TURN) & (plan.plays | plan.draws));
        for (options, count) in (0..).zip(&mut detail.options) {
            *count = count.plus(begins & plan.options.is(options));
        }
        for lane in each_lane((begins & !plan.options.at_most(COMMON_OPTIONS as u8 - 1)).bits()) {
            detail.rare_options.push((lane, plan.options[lane]));
        }
        let [played, held_back] = &mut detail.held_back;
        *played = played.plus(begins & plan.plays);
        *held_back = held_back.plus(begins & plan.draws & !plan.options.is(0));
    }

    /// Counts the cards that are drawn in this step. They must not have been moved yet.
    #[inline(always)]
    pub fn count_draws(&mut self, layout: &Layout, is_drawn: Mask<S>) {
        let held = self.held_by(layout, self.seat).plus(is_drawn);
        self.detail.largest_hand = self.detail.largest_hand.max(held.only(is_drawn));
        self.detail.draws = self.detail.draws.plus(is_drawn & !self.task.is_small(task::DEAL));
    }

    /// Counts the requests that have just been made, by whether the hand has a card that meets them.
    #[inline(always)]
    pub fn count_bluffs(&mut self, layout: &Layout, requests: Mask<S>) {
        let holding = self.cards.kinds_in_hand(layout, self.named);
        let meeting: Set<S> = self.request.is_small(power::SUIT_REQUEST).pick_set(
            holding.in_suit & layout.suited.load(self.simd),
            holding.in_all & layout.of_rank.get(self.named),
        );
        let [backed, bluffs] = &mut self.detail.bluffs;
        *backed = backed.plus(requests & !meeting.is_empty());
        *bluffs = bluffs.plus(requests & meeting.is_empty());
    }

    /// Compares the sizes of the hands in each lane that is between two turns, or whose game is over. Comparing
    /// the same hands twice changes nothing, so a lane may stay there for several steps.
    #[inline(always)]
    pub fn compare_hands(&mut self, layout: &Layout) {
        let lanes = self.task.at_most(task::UNFINISHED)
            | self.task.is_small(task::BEGIN_TURN)
            | self.task.is_small(task::JUMP_IN);
        let (detail, held, zero) =
            (&mut self.detail, &self.held[..layout.rules.players.min(MAX_SEATS)], Bytes::all(self.simd, 0));
        let mut fewest = !zero;
        for &held in held {
            fewest = fewest.min(held);
        }
        let (mut leaders, mut leader) = (zero, zero);
        for ((number, &held), deficit) in (1..).zip(held).zip(&mut detail.deficits) {
            *deficit = deficit.max((held - fewest).only(lanes));
            let leads = held.equals(fewest);
            (leaders, leader) = (leaders.plus(leads), leader | Bytes::all(self.simd, number).only(leads));
        }
        let takes_the_lead = lanes & leaders.is(1) & !leader.equals(detail.leader);
        detail.lead_changes = detail.lead_changes.plus(takes_the_lead & !detail.leader.is(0));
        detail.leader = takes_the_lead.pick(leader, detail.leader);
    }
}
