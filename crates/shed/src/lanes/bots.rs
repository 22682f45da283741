//! The vector twin of [`shed::bots`](crate::bots). A bot narrows the candidates of a step's plan,
//! and the step picks among those that are left.

use fearless_simd::Simd;

use super::{
    bot_tables::{BotTables, KeepTables},
    cards::{Filter, Holding},
    extras::Extras,
    fit::MAX_ENTRIES,
    games::{Games, task},
    layout::{Layout, power},
    plan::Plan,
    rare::errand,
    vector::{Bytes, Mask, Set, each_lane},
};
use crate::{
    bots::NEARLY_OUT,
    deck::{Request, RequestKind},
    rules::{PlayDrawn, ShedRules},
};

/// What a look through the hand's suits found. Where suits tie, the first is taken.
struct Suits<S: Simd, const W: usize> {
    /// The longest suit that has a candidate, with its kinds of candidate.
    longest_playable: Bytes<S>,
    its_kinds: Set<S, W>,
    longest: Bytes<S>,
    lacking: Set<S, W>,
}

impl<S: Simd, const W: usize> Games<S, W> {
    /// Changes the plan in the lanes whose bot is not `random`.
    #[inline(always)]
    pub fn follow_strategies(
        &self,
        layout: &Layout,
        extras: Extras,
        bots: &BotTables,
        mut plan: Plan<S, W>,
        holding: Holding<S, W>,
    ) -> Plan<S, W> {
        let (simd, player) = (self.simd, self.player(layout));
        let (none, no) = (Set::none(simd), Mask::all(simd, false));
        let mut has_strategy = bots.has_strategy.get(player);
        let mut playable = holding.passing(plan.candidates);
        let mut wins = no;
        if extras.sheds_suits {
            let shedding = layout.shedding.load(simd);
            wins = plan.plays & playable.meets(shedding) & self.has_one_suit(layout, bots, holding);
            playable = wins.pick_set(playable & shedding, playable);
        }
        let mut cheats = none;
        if let Some(restricted) = &layout.restricted
            && extras.challenge
        {
            cheats = restricted.load(simd).only(plan.holds_suit_in_force & has_strategy);
        }
        let (mut dares, mut waits) = (no, no);
        if extras.quirks || extras.challenge {
            let is_first_card =
                plan.plays & (self.task.is_small(task::BEGIN_TURN) | self.task.is_small(task::AFTER_PENALTY));
            if extras.quirks {
                let (cheat, mistakes) = (bots.cheat.get(player), bots.mistakes.get(player));
                let is_tempted = !cheat.is(0) & playable.meets(cheats);
                waits = is_first_card & !wins & self.whim.is(0) & (is_tempted | !mistakes.is(0));
                dares = !self.whim.is(0) & !self.whim.exceeds(cheat);
                has_strategy = has_strategy & !(self.whim + mistakes).exceeds(Bytes::all(simd, 100));
            }
            playable = playable & !cheats.only(is_first_card & has_strategy & !dares);
        }

        let (mut keeps_held, mut would_keep) = (none, none);
        if let Some(keep) = &bots.keep {
            (keeps_held, would_keep) = self.kinds_to_keep(layout, extras, keep, player);
            keeps_held = keeps_held.only(plan.plays & has_strategy);
            let others = playable & !keeps_held;
            playable = (keep.substitutes.get(player) & !others.is_empty()).pick_set(others, playable);
        }
        let all_kinds = playable;
        if extras.trades {
            playable = self.weigh_trades(layout, extras, playable);
        }
        let mut preferred = self.preferred_cards(layout, extras, bots, &plan, holding, playable);
        let mut chooses = plan.plays & has_strategy;
        if extras.parting {
            let mut kinds = all_kinds;
            for wanted in &bots.parting_order {
                kinds = all_kinds.meets(wanted.load(simd)).pick_set(all_kinds & wanted.load(simd), kinds);
            }
            preferred = preferred.replaced(plan.parts, plan.candidates.among(kinds));
            chooses = chooses | plan.parts & has_strategy & self.rare.errand.is_small(errand::PART);
        }
        let suits = self.look_through_suits(layout, bots, preferred);
        let is_suitless = suits.its_kinds.is_empty();
        let choice = Filter {
            any_suit: (preferred.any_suit & all_kinds).least().only(is_suitless),
            in_suit: suits.its_kinds.least(),
            suit: suits.longest_playable,
        };

        let has_only_cheats = (chooses & all_kinds.is_empty()).when(extras.challenge);
        let holds_back = ((choice.any_suit | choice.in_suit).meets(keeps_held) | has_only_cheats) & !waits;
        let bluffs = self.task.is_small(task::BLUFF);
        let asks = (plan.requests | bluffs) & has_strategy;
        plan.plays = plan.plays & !(holds_back | waits);
        plan.candidates = plan.candidates.replaced(chooses, choice).only(!(holds_back | waits));
        plan.draws = plan.draws | holds_back & !plan.is_further;
        plan.stops = holds_back & plan.is_further;
        plan.requests = plan.requests | bluffs;
        plan.names = asks.pick_set(self.names(layout, bots, &suits, asks), plan.names);
        plan.tosses = plan.tosses | self.task.is_small(task::TOSS) | waits;
        plan.takes_first = chooses & !(holds_back | waits);
        plan.would_keep = would_keep | cheats;
        plan
    }

    /// A bot that may bluff tosses before it requests.
    #[inline(always)]
    pub fn first_task_of_request(&self, layout: &Layout) -> Bytes<S> {
        let mut first = Bytes::all(self.simd, task::REQUEST);
        if let Some(bots) = &layout.bots {
            first.set(!bots.bluff.get(self.player(layout)).is(0), task::TOSS);
        }
        first
    }

    /// Takes the `percent` that a bot has tossed: for whether to bluff, or for its whim.
    #[inline(always)]
    pub fn settle_toss(&mut self, layout: &Layout, extras: Extras, plan: &Plan<S, W>, percent: Bytes<S>) {
        let Some(bots) = &layout.bots else { return };
        let may_bluff = plan.tosses & self.task.is_small(task::TOSS);
        if extras.quirks {
            let has_a_whim = plan.tosses & !may_bluff & !plan.runs_errand;
            self.whim = has_a_whim.pick(percent + Bytes::all(self.simd, 1), self.whim);
        }
        self.task.set(may_bluff, task::REQUEST);
        self.task.set(may_bluff & bots.bluff.get(self.player(layout)).exceeds(percent), task::BLUFF);
    }

    #[inline(always)]
    pub fn player(&self, layout: &Layout) -> Bytes<S> {
        (self.starter + self.seat).wrap(layout.rules.players as u8)
    }

    /// The candidates of the first preference that has a `playable` kind, or else of all those kinds.
    #[inline(always)]
    fn preferred_cards(
        &self,
        layout: &Layout,
        extras: Extras,
        bots: &BotTables,
        plan: &Plan<S, W>,
        holding: Holding<S, W>,
        playable: Set<S, W>,
    ) -> Filter<S, W> {
        let player = self.player(layout);
        let must_block = self.held_by(layout, self.seat_after(layout, extras, self.seat)).at_most(NEARLY_OUT);
        let (mut kinds, mut follows_suit) = (playable, Mask::all(self.simd, false));
        let is_first_card = self.task.is_small(task::BEGIN_TURN) | self.task.is_small(task::AFTER_PENALTY);
        let in_suit =
            (holding.in_suit & layout.suited.load(self.simd)).only(plan.has_suit_in_force & is_first_card);
        for preference in &bots.order {
            let mut wanted = preference.always.get(player) | preference.to_block.get(player).only(must_block);
            if extras.quirks {
                wanted = wanted | in_suit.only(preference.is_in_suit.get(player));
                let applies = playable.meets(wanted);
                follows_suit = applies & preference.is_in_suit.get(player) | !applies & follows_suit;
            }
            kinds = playable.meets(wanted).pick_set(playable & wanted, kinds);
        }
        let of_suit = Filter { any_suit: Set::none(self.simd), in_suit: kinds, ..plan.candidates };
        plan.candidates.among(kinds).replaced(follows_suit, of_suit)
    }

    /// Whether all the cards of the hand have the same suit.
    #[inline(always)]
    fn has_one_suit(&self, layout: &Layout, bots: &BotTables, holding: Holding<S, W>) -> Mask<S> {
        let mut suits = Bytes::all(self.simd, 0);
        for (_, runs) in &bots.suits {
            let mut kinds = Set::none(self.simd);
            for &run in runs {
                kinds = kinds | self.cards.hand(layout)[run];
            }
            suits = suits.plus(!kinds.is_empty());
        }
        suits.is(1) & !holding.in_all.meets(!layout.suited.load(self.simd))
    }

    #[inline(always)]
    fn look_through_suits(&self, layout: &Layout, bots: &BotTables, candidates: Filter<S, W>) -> Suits<S, W> {
        let (simd, hand) = (self.simd, self.cards.hand(layout));
        let (zero, none) = (Bytes::all(simd, 0), Set::none(simd));
        let first = Bytes::all(simd, bots.suits[0].0);
        let mut found = Suits { longest_playable: zero, its_kinds: none, longest: first, lacking: none };
        let (mut most_playable, mut most) = (zero, zero);
        for (suit, runs) in &bots.suits {
            let (suit, mut kinds, mut count) = (Bytes::all(simd, *suit), none, zero);
            for &run in runs {
                let cards = hand[run] & layout.suited.load(simd);
                (kinds, count) = (kinds | cards, count + cards.len());
            }
            let playable = kinds & candidates.kinds_in(suit);
            let is_better = count.exceeds(most_playable) & !playable.is_empty();
            most_playable = most_playable.max(count.only(is_better));
            found.longest_playable = is_better.pick(suit, found.longest_playable);
            found.its_kinds = is_better.pick_set(playable, found.its_kinds);
            found.longest = count.exceeds(most).pick(suit, found.longest);
            found.lacking = found.lacking | Set::of(suit).only(count.is(0));
            most = most.max(count);
        }
        found
    }

    /// The kinds that the player would keep now: of the cards in the hand, and of one that is drawn.
    #[inline(always)]
    fn kinds_to_keep(
        &self,
        layout: &Layout,
        extras: Extras,
        keep: &KeepTables,
        player: Bytes<S>,
    ) -> (Set<S, W>, Set<S, W>) {
        let (kinds, until, most) = (keep.kinds.get(player), keep.until.get(player), keep.most.get(player));
        let mut kept = Bytes::all(self.simd, 0);
        for &cards in self.cards.hand(layout) {
            kept = kept + (cards & kinds).len();
        }
        let (mut fewest, mut fewest_after_draw) =
            (Bytes::all(self.simd, u8::MAX), Bytes::all(self.simd, u8::MAX));
        for (seat, &held) in self.held.iter().take(layout.rules.players).enumerate() {
            fewest = fewest.min(held);
            fewest_after_draw = fewest_after_draw.min(held.plus(self.seat.is_small(seat)));
        }
        let faces_something = !self.owed.is(0) | (!self.skips.is(0)).when(extras.stacks_skips);
        let can_decline =
            !self.owed.exceeds(keep.penalty.get(player)) & (self.can_draw(layout) | faces_something);
        let may_wait = can_decline | self.task.is_small(task::FURTHER);
        (
            kinds.only(
                may_wait
                    & !self.held_by(layout, self.seat).is(1)
                    & !kept.exceeds(most)
                    & fewest.exceeds(until),
            ),
            kinds.only(
                most.exceeds(kept)
                    & fewest_after_draw.exceeds(until).when(layout.rules.play_drawn != PlayDrawn::Must),
            ),
        )
    }

    /// The suit or rank of which the hand holds most; for a bluff, those that it lacks, if there are any.
    #[inline(always)]
    fn names(&self, layout: &Layout, bots: &BotTables, suits: &Suits<S, W>, asks: Mask<S>) -> Set<S, W> {
        let (mut most_held, mut lacking) = (Set::of(suits.longest), suits.lacking);
        // Few lanes request a rank in any one step, so those are looked through one by one.
        for lane in each_lane((asks & self.request.is_small(power::RANK_REQUEST)).bits()) {
            let mut counts = 0;
            for cards in self.cards.hand(layout) {
                counts += bots.ranks_in.of::<W>(cards.lane(lane));
            }
            let (best, absent) = look_through_ranks(&layout.rules, counts.to_le_bytes());
            most_held.set_lane(lane, 1 << best);
            lacking.set_lane(lane, absent.into());
        }
        (self.task.is_small(task::BLUFF) & !lacking.is_empty()).pick_set(lacking, most_held)
    }
}

/// Of the ranks that may be requested: the first with the highest count, and the set of those with none.
#[inline(always)]
fn look_through_ranks(rules: &ShedRules, counts: [u8; MAX_ENTRIES]) -> (u8, u16) {
    let (mut best, mut absent) = (0, 0);
    for &Request { named, .. } in rules.deck.requests(RequestKind::Rank) {
        let count = counts[usize::from(named) % MAX_ENTRIES];
        best = u16::from_be_bytes([count, !named]).max(best);
        absent |= u16::from(count == 0) << named;
    }
    (!best as u8, absent)
}
