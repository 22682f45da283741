//! The parts of a step for the rules that most games do without. Each calls the [referee](super::referee) for the few
//! lanes that it cannot serve in masks.

use fearless_simd::Simd;

use super::{
    extras::Extras,
    games::{Games, task},
    layout::{Layout, NO_SUIT, power},
    plan::Plan,
    rare::{NOBODY, errand, suspicion},
    step::Move,
    vector::{Bytes, Mask, Set},
};
use crate::rules::SkipStacking;

/// What the vectors have found out in a step, by the time that turns may end.
#[derive(Clone, Copy)]
pub struct Progress<S: Simd> {
    /// The turn's last card has been played, and has made its request.
    pub is_done: Mask<S>,
    /// The turn ends with nothing more to do: with no card played, or with the player leaving.
    pub just_ends: Mask<S>,
    /// The lane has no more cards to move for its task.
    pub stops: Mask<S>,
    /// The random number that the lane drew.
    pub n: Bytes<S>,
}

impl<S: Simd, const W: usize> Games<S, W> {
    /// Returns the lanes in which that empties the hand.
    #[inline(always)]
    pub fn shed_suits(&mut self, layout: &Layout, moved: Move<S, W>) -> Mask<S> {
        self.each(
            moved.is_played & layout.sheds_suit.get(moved.card.kind),
            #[inline(always)]
            |games, lane| games.shed_suit(layout, lane, moved.suit[lane]),
        )
    }

    /// The player loses this turn, and with `add` one more for each further skip.
    #[inline(always)]
    pub fn accept_skips(&mut self, layout: &Layout, lanes: Mask<S>) {
        if layout.rules.skip_stacking == SkipStacking::Add {
            self.each(
                lanes & !self.skips.at_most(1),
                #[inline(always)]
                |games, lane| {
                    games.add_misses(lane, games.seat_in(lane), games.skips[lane] - 1);
                    true
                },
            );
        }
        self.skips = self.skips.except(lanes);
    }

    /// Notes what a card means for the rest of its turn, and for a challenge. It must not be the top card yet.
    #[inline(always)]
    pub fn follow_turn(&mut self, layout: &Layout, extras: Extras, plan: &Plan<S, W>, moved: Move<S, W>) {
        let (simd, kind) = (self.simd, moved.card.kind);
        let is_first = moved.is_played & !plan.is_further;
        let is_free = self.owed.is(0) & self.skips.is(0);
        if extras.challenge {
            let is_suspect = is_first & is_free & layout.may_be_challenged.get(kind);
            let suspicion =
                Bytes::all(simd, suspicion::HONEST).plus(plan.holds_suit_in_force).only(is_suspect);
            self.rare.suspicion = (plan.begins_turn | moved.is_played).pick(suspicion, self.rare.suspicion);
            self.rare.suspect = is_suspect.pick(self.seat, self.rare.suspect);
        }
        if extras.runs {
            let rare = &mut self.rare;
            rare.is_free = is_first & is_free | !is_first & rare.is_free;
            rare.step_before = is_first.pick(self.step, rare.step_before);
            let rank_changes =
                moved.is_played & !is_first & !layout.rank.get(kind).equals(layout.rank.get(self.top.kind));
            for count in [&mut self.owed, &mut self.depth, &mut self.skips] {
                *count = count.except(rank_changes);
            }
            self.step = rank_changes.pick(rare.step_before, self.step);

            rare.open_suit.set(is_first, NO_SUIT);
            let opens =
                moved.is_played & layout.opens_suit.get(kind) & rare.is_free & rare.open_suit.is(NO_SUIT);
            let printed = layout.suit_of_run.get(self.top.run) | layout.suitless.get(self.top.kind);
            let requested =
                self.request.is_small(power::SUIT_REQUEST).pick(self.named, Bytes::all(simd, NO_SUIT));
            let in_force = self.request.is(0).pick(printed, requested);
            rare.open_suit = opens.pick(moved.suit.is(NO_SUIT).pick(in_force, moved.suit), rare.open_suit);
        }
        if layout.rules.skip_stacking == SkipStacking::Pass {
            self.skips = self.skips.except(is_first);
        }
    }

    /// With `play-on`, takes the players who have emptied their hands out of the game.
    #[inline(always)]
    pub fn let_leave(&mut self, layout: &Layout, extras: Extras, lanes: Mask<S>) {
        if extras.detail {
            self.compare_hands(layout, extras, lanes);
        }
        self.each(
            lanes,
            #[inline(always)]
            |games, lane| {
                games.leave(layout, lane);
                true
            },
        );
    }

    /// Takes the turns from their last card to their end, and begins the next.
    #[inline(always)]
    pub fn finish_turns(
        &mut self,
        layout: &Layout,
        extras: Extras,
        plan: &Plan<S, W>,
        moved: Move<S, W>,
        progress: Progress<S>,
    ) {
        let Progress { mut is_done, mut just_ends, stops, n } = progress;
        let mut after_errand = plan.runs_errand & (stops | plan.tosses | plan.picks_rival);
        if extras.roulette {
            let has_named = plan.requests & self.rare.roulette_waits;
            let has_drawn = after_errand & self.rare.errand.is_small(errand::DRAW_FOR_SUIT);
            self.task.set(has_named, task::ERRAND);
            self.rare.errand.set(has_named, errand::DRAW_FOR_SUIT);
            self.to_draw.set(has_named, u8::MAX);
            self.rare.roulette_waits = self.rare.roulette_waits & !has_named;
            (is_done, after_errand, just_ends) =
                (is_done & !has_named, after_errand & !has_drawn, just_ends | has_drawn);
        }
        if extras.knock_outs {
            self.each(
                moved.fills_hand & !after_errand,
                #[inline(always)]
                |games, lane| {
                    games.knock_out_if_full(layout, lane, games.seat_in(lane));
                    true
                },
            );
        }
        let after_card = is_done & self.has_more_to_do(layout, extras);
        is_done = is_done & !after_card | self.call_referee(layout, after_card, after_errand, n);

        let is_too_large = !(self.owed.at_most(layout.most_owed) & self.skips.at_most(layout.most_skips));
        let (is_done, ends) = (is_done & !is_too_large, is_done | just_ends);
        let mut moves_on = ends & !is_too_large;
        if extras.jump_in {
            let jumps = self.let_jump_in(layout, is_done & !plan.turns_up & !self.rare.players_in.is(1));
            self.rare.sent_to.set(jumps, NOBODY);
            moves_on = moves_on & !jumps;
        }
        self.pass_turn(layout, extras, moves_on);
        self.begin_next_turn(layout, extras, moves_on);
        self.task.set(ends & is_too_large, task::UNFINISHED);
    }

    /// Whether the top card, as the last of its turn, needs the referee.
    #[inline(always)]
    fn has_more_to_do(&self, layout: &Layout, extras: Extras) -> Mask<S> {
        let mut lanes = (!self.trade.is(0)).when(extras.trades);
        if extras.aftermath {
            lanes = lanes
                | layout.has_effects.get(self.top.kind)
                | layout.sends_penalty.get(self.top.kind) & !self.owed.is(0);
            if layout.rules.call.is_some() {
                lanes = lanes | self.held_by(layout, self.seat).is(1);
            }
        }
        lanes
    }

    /// Moves on to the seat that has the next turn.
    #[inline(always)]
    fn pass_turn(&mut self, layout: &Layout, extras: Extras, lanes: Mask<S>) {
        let is_sent = lanes & !self.rare.sent_to.is(NOBODY);
        let are_faced = (self.owed.is(0) & !self.rare.roulette_waits & !is_sent).when(extras.stacks_skips);
        let skips = self.skips.except(are_faced);
        let next = self.seat_after(layout, extras, self.seat);
        let due = skips.is(0).pick(next, self.seat_after(layout, extras, next));
        let mut is_irregular = !skips.at_most(1);
        if extras.misses {
            is_irregular = is_irregular | self.rare.missing.meets(Set::of(next) | Set::of(due));
        }
        let is_irregular = is_irregular & lanes & !is_sent;
        self.seat = is_sent.pick(self.rare.sent_to, (lanes & !is_irregular).pick(due, self.seat));
        self.skips = self.skips.except(lanes & !are_faced);
        self.rare.sent_to.set(lanes, NOBODY);
        self.each(
            is_irregular,
            #[inline(always)]
            |games, lane| {
                games.move_on(lane, skips[lane]);
                true
            },
        );
    }

    /// Gives each lane the first task of its new turn, unless the game is over.
    #[inline(always)]
    fn begin_next_turn(&mut self, layout: &Layout, extras: Extras, lanes: Mask<S>) {
        let is_unfinished =
            self.counters.turns.equals(self.turn_limit) | self.passes.exceeds(self.rare.players_in);
        let is_won = self.rare.players_in.is(1);
        let begins = lanes & !is_unfinished & !is_won;
        self.task.set(lanes, task::BEGIN_TURN);
        if extras.challenge {
            let may_challenge = begins & !self.rare.suspicion.is(0) & !self.seat.equals(self.rare.suspect);
            self.task.set(may_challenge, task::ERRAND);
            self.rare.errand.set(may_challenge, errand::CHALLENGE);
        }
        if extras.roulette {
            let names_suit = begins & self.rare.roulette_waits;
            self.counters.turns = self.counters.turns.plus(names_suit);
            self.request.set(names_suit, power::SUIT_REQUEST);
            self.task = names_suit.pick(self.first_task_of_request(layout), self.task);
        }
        self.task.set(lanes & is_unfinished, task::UNFINISHED);
        self.task.set(lanes & is_won, task::WON);
    }
}
