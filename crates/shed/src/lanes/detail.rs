//! The metrics of `detail` in the lanes: the vector twin of [`shed::detail`](crate::detail).

use fearless_simd::Simd;

use super::{
    detail_counters::COMMON_OPTIONS,
    extras::Extras,
    fit::MAX_SEATS,
    games::{Games, task},
    layout::{Layout, power},
    plan::Plan,
    rare::{errand, suspicion},
    vector::{Bytes, Mask, Set, each_lane},
};

impl<S: Simd, const W: usize> Games<S, W> {
    /// Counts the legal cards of each turn that begins in this step, and whether one of them is played.
    #[inline(always)]
    pub fn count_options(&mut self, plan: &Plan<S, W>) {
        let (detail, begins) = (&mut self.detail, self.task.is_small(task::BEGIN_TURN) & plan.begins_turn);
        for (options, count) in (0..).zip(&mut detail.options) {
            *count = count.plus(begins & plan.options.is(options));
        }
        for lane in each_lane((begins & !plan.options.at_most(COMMON_OPTIONS as u8 - 1)).bits()) {
            detail.rare_options.push((lane, plan.options[lane]));
        }
        let [played, held_back] = &mut detail.held_back;
        *played = played.plus(begins & plan.plays);
        *held_back = held_back.plus(begins & !plan.plays & !plan.options.is(0));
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
        let meeting: Set<S, W> = self.request.is_small(power::SUIT_REQUEST).pick_set(
            holding.in_suit & layout.suited.load(self.simd),
            holding.in_all & layout.of_rank.get(self.named),
        );
        let [backed, bluffs] = &mut self.detail.bluffs;
        *backed = backed.plus(requests & !meeting.is_empty());
        *bluffs = bluffs.plus(requests & meeting.is_empty());
    }

    /// The lanes that are between two turns, or whose game is over.
    #[inline(always)]
    pub fn is_between_turns(&self, extras: Extras) -> Mask<S> {
        let mut begins = self.task.is_small(task::BEGIN_TURN);
        if extras.challenge {
            let may_challenge =
                self.task.is_small(task::ERRAND) & self.rare.errand.is_small(errand::CHALLENGE);
            begins = begins & !self.rare.suspicion.is_small(suspicion::PROVED_CHEAT) | may_challenge;
        }
        if extras.roulette {
            let names_suit = self.task.is_small(task::REQUEST) | self.task.is_small(task::TOSS);
            begins = begins | names_suit & self.rare.roulette_waits;
        }
        begins | self.task.at_most(task::UNFINISHED) | self.task.is_small(task::JUMP_IN)
    }

    /// Compares the sizes of the hands. Comparing the same hands twice changes nothing, so a lane may stay between two
    /// turns for several steps.
    #[inline(always)]
    pub fn compare_hands(&mut self, layout: &Layout, extras: Extras, mut lanes: Mask<S>) {
        if extras.play_on {
            lanes = lanes & self.rare.players_in.is(layout.rules.players as u8);
        }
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
