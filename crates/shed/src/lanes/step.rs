//! One step of every game: the rules of shed, with a mask for each `if`.

use fearless_simd::Simd;

use super::{
    cards::{DISCARDS, Filter, LaneCard, PACK},
    extras::Extras,
    games::{Games, saturated, task},
    layout::{Layout, power},
    plan::Plan,
    rare::errand,
    rare_step::Progress,
    rng::Numbers,
    vector::{Bytes, Kind, Mask, MaskTable, Set, each_lane},
};
use crate::{penalty::Penalty, rules::PlayDrawn};

/// The card that a step picked, and what became of it.
#[derive(Clone, Copy)]
pub struct Move<S: Simd, const W: usize> {
    pub card: LaneCard<S, W>,
    pub suit: Bytes<S>,
    /// It came from the pack, for the player.
    pub is_drawn: Mask<S>,
    /// It was drawn, and brings the hand to the size that knocks its holder out.
    pub fills_hand: Mask<S>,
    /// It was drawn in search of a legal card, or of a suit for a roulette, and is one.
    pub is_found: Mask<S>,
    /// It was played, from the hand or as it was drawn.
    pub is_played: Mask<S>,
}

/// What the lanes that try to draw are drawing for, other than the deal.
#[derive(Clone, Copy)]
struct Drawing<S: Simd> {
    /// The first card of a penalty.
    accepts_penalty: Mask<S>,
    takes_penalty: Mask<S>,
    begins_search: Mask<S>,
    searches: Mask<S>,
}

impl<S: Simd, const W: usize> Games<S, W> {
    /// Spends one number in each lane, to move one card or to make one request.
    #[inline(always)]
    pub fn step(&mut self, layout: &Layout, extras: Extras, numbers: &Numbers<S>) {
        let mut plan = self.plan(layout, extras);
        self.reshuffle_if_empty(layout, plan.draws);
        let (card, n) = self.pick(layout, extras, &mut plan, numbers);
        let drawing = self.drawing(&plan);
        let moved = self.fate_of(layout, extras, &plan, drawing, card);
        if extras.per_card {
            self.cards.remember_deal(layout, plan.turns_up);
        }
        if extras.detail {
            self.count_options(&plan);
            self.count_draws(layout, moved.is_drawn);
        }
        let mut finishes = self.move_card(layout, extras, &plan, moved);
        if extras.sheds_suits {
            finishes = finishes | self.shed_suits(layout, moved);
        }

        self.begin_turn(extras, &plan, moved);
        let stops = self.count_down(layout, &plan, drawing, moved);
        let plays_no_card = self.go_on_drawing(layout, drawing, moved, stops) | plan.accepts_skips;
        self.take_penalty(layout, drawing.accepts_penalty);
        if extras.refereed {
            self.follow_turn(layout, extras, &plan, moved);
        }
        if extras.stacks_skips {
            self.accept_skips(layout, plan.accepts_skips);
        }
        self.end_request(layout, moved, plays_no_card);
        let leaves = finishes.when(extras.play_on && !self.stops_at_win);
        if extras.play_on {
            self.let_leave(layout, extras, leaves);
        }
        let (acts, wins) = (moved.is_played & !finishes, finishes & !leaves);
        self.use_powers(layout, extras, plan.turns_up, moved, acts | leaves);
        let is_last = self.offer_further_card(layout, extras, &plan, moved.card, acts);
        let lays_a_card = self.use_last_powers(layout, extras, plan.turns_up, is_last);
        self.named = plan.requests.pick(card.kind.0, self.named);
        self.settle_toss(layout, extras, &plan, n);
        if extras.detail {
            self.count_bluffs(layout, plan.requests & !self.rare.roulette_waits);
        }

        let mut is_done = lays_a_card | plan.requests;
        if extras.refereed {
            self.finish_turns(
                layout,
                extras,
                &plan,
                moved,
                Progress { is_done, just_ends: plays_no_card | leaves, stops, n },
            );
        } else {
            if extras.trades {
                is_done = self.trade_hands(layout, is_done, plan.picks_rival, n);
            }
            if extras.jump_in {
                is_done = is_done & !self.let_jump_in(layout, is_last);
            }
            self.end_turn(layout, plays_no_card | is_done);
        }
        self.task.set(wins, task::WON);
        if layout.rules.last_penalty {
            self.draw_last_penalty(layout, extras, stops, moved, wins);
        }
        if extras.detail {
            self.compare_hands(layout, extras, self.is_between_turns(extras));
        }
    }

    /// Where the winning card has a penalty, moves to the next seat to draw it, and afterwards back to the winner.
    #[inline(always)]
    fn draw_last_penalty(
        &mut self,
        layout: &Layout,
        extras: Extras,
        stops: Mask<S>,
        moved: Move<S, W>,
        wins: Mask<S>,
    ) {
        let ends = stops & self.task.is_small(task::LAST_PENALTY);
        let penalty = layout.when_played.penalty.get(moved.card.kind);
        let begins = wins & !penalty.is(0);
        let (next, winner) =
            (self.seat_after(layout, extras, self.seat), self.seat_before(layout, extras, self.seat));
        self.seat = begins.pick(next, ends.pick(winner, self.seat));
        self.to_draw = begins.pick(self.owed + penalty, self.to_draw);
        self.task.set(begins, task::LAST_PENALTY);
        self.task.set(ends, task::WON);
    }

    #[inline(always)]
    fn reshuffle_if_empty(&mut self, layout: &Layout, draws: Mask<S>) {
        let lanes = draws & self.in_pack.is(0) & !self.discarded.is(0);
        if layout.rules.reshuffles && lanes.any() {
            self.cards.reshuffle(layout, lanes, self.top);
            self.in_pack = self.in_pack | self.discarded.only(lanes);
            self.discarded = self.discarded.except(lanes);
            self.counters.reshuffles = self.counters.reshuffles.plus(lanes);
        }
    }

    /// Picks a random card, or for a request a name, which it returns as the card's kind; and the number drawn.
    /// A lane whose number is unfair is taken out of the plan, and so tries again in the next step.
    #[inline(always)]
    fn pick(
        &mut self,
        layout: &Layout,
        extras: Extras,
        plan: &mut Plan<S, W>,
        numbers: &Numbers<S>,
    ) -> (LaneCard<S, W>, Bytes<S>) {
        let (simd, names) = (self.simd, plan.names.only(plan.requests));
        let place = plan.hand | Bytes::all(simd, PACK).only(plan.draws | plan.turns_up);
        let any_suit = plan.candidates.any_suit | Set::every(simd).only(plan.draws);
        let cards = self.cards.list(layout, place, Filter { any_suit, ..plan.candidates });
        if extras.detail && layout.bots.is_none() {
            plan.options = cards.only(plan.plays);
        }
        let outcomes = (cards | names.len()).except(plan.takes_first)
            | Bytes::all(simd, 100).only(plan.tosses)
            | (self.rare.players_in - Bytes::all(simd, 1)).only(plan.picks_rival);
        let (n, unfair) = numbers.below(outcomes);
        if unfair != 0 {
            let is_fair = Mask::from_bits(simd, !unfair);
            let Plan { plays, turns_up, draws, requests, tosses, picks_rival, parts, .. } = plan;
            for lanes in [plays, turns_up, draws, requests, tosses, picks_rival, parts] {
                *lanes = *lanes & is_fair;
            }
        }
        static BEGINS_TURN: MaskTable = MaskTable::of(1 << task::BEGIN_TURN | 1 << task::JUMP_IN);
        plan.begins_turn = BEGINS_TURN.get(self.task) & (plan.plays | plan.draws | plan.accepts_skips);
        // A lane that makes a request has listed no card, so its `n` comes back unchanged.
        let (run, kinds, place) = self.cards.find(layout, n);
        (LaneCard { run, kind: Kind((kinds | names).nth(place)) }, n)
    }

    #[inline(always)]
    fn drawing(&self, plan: &Plan<S, W>) -> Drawing<S> {
        let declines =
            plan.draws & (self.task.is_small(task::BEGIN_TURN) | self.task.is_small(task::AFTER_PENALTY));
        let (accepts_penalty, begins_search) = (declines & !self.owed.is(0), declines & self.owed.is(0));
        Drawing {
            accepts_penalty,
            takes_penalty: accepts_penalty | plan.draws & self.task.is_small(task::TAKE),
            begins_search,
            searches: begins_search | plan.draws & self.task.is_small(task::SEARCH),
        }
    }

    #[inline(always)]
    fn fate_of(
        &self,
        layout: &Layout,
        extras: Extras,
        plan: &Plan<S, W>,
        drawing: Drawing<S>,
        card: LaneCard<S, W>,
    ) -> Move<S, W> {
        let (kind, suit) = (Set::of_kind(card.kind), layout.suit_of_run.get(card.run));
        let is_drawn = plan.draws & !self.in_pack.is(0);
        let mut fills_hand = Mask::all(self.simd, false);
        if extras.knock_outs {
            let is_one_short = self.held_by(layout, self.seat).is(layout.full_hand - 1);
            fills_hand = is_drawn & is_one_short & !self.task.is_small(task::LAST_PENALTY);
        }
        let mut is_found = is_drawn & drawing.searches & !fills_hand & kind.meets(plan.legal.kinds_in(suit));
        let plays_drawn =
            (is_found & !kind.meets(plan.would_keep)).when(layout.rules.play_drawn != PlayDrawn::Never);
        let suit = suit | layout.suitless.get(card.kind);
        if extras.roulette {
            let seeks_suit = plan.runs_errand & self.rare.errand.is_small(errand::DRAW_FOR_SUIT);
            is_found = is_found | is_drawn & seeks_suit & suit.equals(self.named);
        }
        Move { card, suit, is_drawn, fills_hand, is_found, is_played: plan.plays | plays_drawn }
    }

    /// Returns the lanes in which that empties the hand.
    #[inline(always)]
    fn move_card(
        &mut self,
        layout: &Layout,
        extras: Extras,
        plan: &Plan<S, W>,
        moved: Move<S, W>,
    ) -> Mask<S> {
        let (simd, leaves_pack) = (self.simd, moved.is_drawn | plan.turns_up);
        let from = plan.hand | Bytes::all(simd, PACK).only(leaves_pack);
        let mut to = (moved.is_played | plan.turns_up).pick(Bytes::all(simd, DISCARDS), plan.hand);
        if extras.parting {
            to = plan.parts.pick(self.rare.receiving_place, to);
            self.discarded = self.discarded.plus(plan.parts & self.rare.receiver.is_small(DISCARDS));
            for (seat, held) in self.held.iter_mut().take(layout.rules.players).enumerate() {
                *held = held.plus(plan.parts & self.rare.receiver.is_small(seat));
            }
        }
        self.cards.shift(layout, moved.card, from, to);
        self.in_pack = self.in_pack.minus(leaves_pack);
        self.discarded = self.discarded.plus(moved.is_played);
        let change = Bytes::all(simd, 0).plus(moved.is_drawn).minus(moved.is_played | plan.parts);
        let mut fewest = Bytes::all(simd, u8::MAX);
        for (seat, held) in self.held.iter_mut().take(layout.rules.players).enumerate() {
            *held = *held + change.only(self.seat.is_small(seat));
            fewest = fewest.min(*held);
        }
        moved.is_played & fewest.is(0)
    }

    #[inline(always)]
    fn begin_turn(&mut self, extras: Extras, plan: &Plan<S, W>, moved: Move<S, W>) {
        let is_no_pass = moved.is_drawn | moved.is_played | plan.accepts_skips;
        self.passes = self.passes.plus(plan.begins_turn).except(is_no_pass);
        self.counters.turns = self.counters.turns.plus(plan.begins_turn);
        self.counters.plays = self.counters.plays.plus(moved.is_played);
        if extras.quirks {
            self.whim = self.whim.except(plan.plays | plan.draws | plan.accepts_skips);
        }
    }

    /// Counts the cards that are still to be moved for each task. Returns the lanes that will move no more.
    #[inline(always)]
    fn count_down(
        &mut self,
        layout: &Layout,
        plan: &Plan<S, W>,
        drawing: Drawing<S>,
        moved: Move<S, W>,
    ) -> Mask<S> {
        self.to_draw = drawing.accepts_penalty.pick(self.owed, self.to_draw);
        self.to_draw.set(drawing.begins_search, saturated(layout.rules.draw_limit));
        self.to_draw = self.to_draw.minus(moved.is_drawn | plan.parts);
        // What cannot be drawn is forgiven.
        (plan.draws | plan.parts) & self.to_draw.is(0)
            | plan.draws & !moved.is_drawn
            | moved.is_found
            | moved.fills_hand
    }

    /// Gives each lane that drew its next task. Returns those whose turn ends without a card played.
    #[inline(always)]
    fn go_on_drawing(
        &mut self,
        layout: &Layout,
        drawing: Drawing<S>,
        moved: Move<S, W>,
        stops: Mask<S>,
    ) -> Mask<S> {
        let rules = &layout.rules;
        let is_dealt = stops & self.task.is_small(task::DEAL);
        let is_last = self.seat.is(rules.players as u8 - 1);
        self.seat = self.seat.plus(is_dealt & !is_last);
        self.to_draw.set(is_dealt, rules.hand as u8);
        self.task.set(is_dealt & is_last, task::TURN_UP);

        self.task.set(drawing.begins_search, task::SEARCH);
        self.task.set(drawing.accepts_penalty, task::TAKE);
        let has_paid = stops & drawing.takes_penalty;
        let gives_up = stops & drawing.searches & !moved.is_played;
        if rules.penalty_ends_turn {
            return gives_up | has_paid;
        }
        self.task.set(has_paid, task::AFTER_PENALTY);
        gives_up | has_paid & moved.fills_hand
    }

    /// Observes the penalty, and clears it.
    #[inline(always)]
    fn take_penalty(&mut self, layout: &Layout, lanes: Mask<S>) {
        let mut rare = lanes;
        for (count, penalty) in self.counters.penalties.iter_mut().zip(&layout.common_penalties) {
            let is_this = lanes & self.depth.is(penalty.depth as u8) & self.owed.is(penalty.cards as u8);
            (*count, rare) = (count.plus(is_this), rare & !is_this);
        }
        for lane in each_lane(rare.bits()) {
            let penalty = Penalty { depth: self.depth[lane].into(), cards: self.owed[lane].into() };
            self.counters.rare_penalties.push((lane, penalty));
        }
        (self.owed, self.depth) = (self.owed.except(lanes), self.depth.except(lanes));
    }

    /// A card played ends the request that stands, and so may a turn without one.
    #[inline(always)]
    fn end_request(&mut self, layout: &Layout, moved: Move<S, W>, plays_no_card: Mask<S>) {
        let rank = layout.rank.get(moved.card.kind);
        let kinds = [self.request.is_small(power::SUIT_REQUEST), self.request.is_small(power::RANK_REQUEST)];
        let meets = kinds[0].pick(moved.suit, rank).equals(self.named);
        let has_same_rank = rank.equals(layout.rank.get(self.top.kind)).when(layout.rules.overrides);
        let overrides = moved.is_played & (!meets | has_same_rank);
        let ends = moved.is_played | plays_no_card.when(layout.rules.requests_lapse);
        for ([others, overridden], is_of_kind) in self.counters.requests.iter_mut().zip(kinds) {
            *others = others.plus(is_of_kind & ends & !overrides);
            *overridden = overridden.plus(is_of_kind & overrides);
        }
        self.counters.overrides = self.counters.overrides.plus(overrides & !self.request.is(0));
        self.request = self.request.except(ends);
    }

    /// Makes the card the top card, and uses the powers that every card of a turn has.
    #[inline(always)]
    fn use_powers(
        &mut self,
        layout: &Layout,
        extras: Extras,
        turns_up: Mask<S>,
        moved: Move<S, W>,
        acts: Mask<S>,
    ) {
        let (players, LaneCard { run, kind }) = (layout.rules.players as u8, moved.card);
        let is_shown = moved.is_played | turns_up;
        self.top = LaneCard {
            run: is_shown.pick(run, self.top.run),
            kind: Kind(is_shown.pick(kind.0, self.top.kind.0)),
        };

        let (played, turned_up) = (&layout.when_played, &layout.when_turned_up);
        let penalty = played.penalty.get(kind).only(acts) | turned_up.penalty.get(kind).only(turns_up);
        if layout.has(power::CANCEL | power::REVERSE | power::SKIP) {
            let powers = played.others.get(kind).only(acts) | turned_up.others.get(kind).only(turns_up);
            let cancels = powers.has_bit(power::CANCEL);
            (self.owed, self.depth) = (self.owed.except(cancels), self.depth.except(cancels));
            self.step =
                powers.has_bit(power::REVERSE).pick(Bytes::all(self.simd, players) - self.step, self.step);
            if !extras.refereed {
                self.skips = self.skips.plus(powers.has_bit(power::SKIP)).wrap(players);
            }
        }
        if extras.refereed {
            let skips =
                self.rare.players_in.is(2).pick(layout.skips_between_two.get(kind), played.skips.get(kind));
            self.skips = self.skips + (skips.only(acts) | turned_up.skips.get(kind).only(turns_up));
        }
        (self.owed, self.depth) = (self.owed + penalty, self.depth.plus(!penalty.is(0)));
    }

    /// Has each lane that can play a further card do so next. Returns those whose top card is their turn's last.
    #[inline(always)]
    fn offer_further_card(
        &mut self,
        layout: &Layout,
        extras: Extras,
        plan: &Plan<S, W>,
        card: LaneCard<S, W>,
        acts: Mask<S>,
    ) -> Mask<S> {
        if !(layout.has_multiples || extras.runs) {
            return acts;
        }
        let (filter, mut further) = (self.further_cards(layout, extras), Set::none(self.simd));
        if layout.has_multiples {
            further = self.cards.kinds_left(layout, card) & filter.any_suit;
        }
        if extras.runs {
            further = further | self.cards.kinds_left_in(layout, card, filter.suit) & filter.in_suit;
        }
        if let Some(finishers) = &layout.finishers {
            further = further & self.may_be_played(layout, finishers);
        }
        self.task.set(acts & !further.is_empty(), task::FURTHER);
        acts & further.is_empty() | plan.stops
    }

    /// Uses the powers that only the last card of a turn has. Returns the lanes whose turn ends with that.
    #[inline(always)]
    fn use_last_powers(
        &mut self,
        layout: &Layout,
        extras: Extras,
        turns_up: Mask<S>,
        is_last: Mask<S>,
    ) -> Mask<S> {
        let (rules, top) = (&layout.rules, self.top.kind);
        let powers = layout.when_played.others.get(top).only(is_last)
            | layout.when_turned_up.others.get(top).only(turns_up);
        if layout.has(power::AGAIN) && extras.refereed {
            self.rare.sent_to = powers.has_bit(power::AGAIN).pick(self.seat, self.rare.sent_to);
        } else if layout.has(power::AGAIN) {
            // Another turn is a skip of everyone else.
            self.skips.set(powers.has_bit(power::AGAIN), rules.players as u8 - 1);
        }
        if extras.roulette {
            self.rare.roulette_waits = self.rare.roulette_waits | is_last & layout.is_roulette.get(top);
        }

        if extras.trades {
            self.trade = (is_last | turns_up).pick(powers.masked(power::SWAP | power::ROTATE), self.trade);
        }

        let request = powers.masked(power::REQUEST);
        let will_ask = !request.is(0);
        self.request = self.request | request;
        // The deal ends at the last seat, which counts as having played the card turned up. But under
        // this opening, its request is the starter's first turn.
        let starter_asks = (turns_up & will_ask).when(layout.starter_requests);
        self.seat = self.seat.except(starter_asks);
        self.counters.turns = self.counters.turns.plus(starter_asks);
        self.task = will_ask.pick(self.first_task_of_request(layout), self.task);
        (is_last | turns_up) & !will_ask
    }

    /// Moves on to the next seat that is not skipped, unless nobody can win any more.
    #[inline(always)]
    fn end_turn(&mut self, layout: &Layout, lanes: Mask<S>) {
        let players = layout.rules.players as u8;
        let mut seats = self.step;
        if layout.has(power::SKIP | power::AGAIN) {
            seats = self.step.is(1).pick(seats + self.skips, seats - self.skips);
            self.skips = self.skips.except(lanes);
        }
        self.seat = (self.seat + seats.only(lanes)).wrap(players);
        let is_over = self.counters.turns.equals(self.turn_limit) | self.passes.is(players + 1);
        self.task.set(lanes, task::BEGIN_TURN);
        self.task.set(lanes & is_over, task::UNFINISHED);
    }
}
