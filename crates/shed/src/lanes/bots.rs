//! The vector twin of [`shed::bots`](crate::bots). A bot narrows the candidates of a step's plan,
//! and the step picks among those that are left.

use fearless_simd::Simd;

use super::{
    bot_tables::{BotTables, KeepTables},
    cards::Filter,
    fit::MAX_ENTRIES,
    games::{Games, task},
    layout::{Extras, Layout, power},
    plan::Plan,
    vector::{Bytes, Mask, Set, each_lane},
};
use crate::{
    bots::NEARLY_OUT,
    deck::{Request, RequestKind},
    rules::ShedRules,
};

/// What a look through the hand's suits found. Where suits tie, the first is taken.
struct Suits<S: Simd> {
    /// The longest suit that has a candidate, with its kinds of candidate.
    longest_playable: Bytes<S>,
    its_kinds: Set<S>,
    longest: Bytes<S>,
    lacking: Set<S>,
}

impl<S: Simd> Games<S> {
    /// Changes the plan in the lanes whose bot is not `random`.
    #[inline(always)]
    pub fn follow_strategies(
        &self,
        layout: &Layout,
        extras: Extras,
        bots: &BotTables,
        plan: Plan<S>,
        playable: Set<S>,
    ) -> Plan<S> {
        let (player, none) = (self.player(layout), Set::all(self.simd, 0));
        let has_strategy = bots.has_strategy.get(player);
        let (mut playable, mut keeps_held, mut would_keep) = (playable, none, none);
        if let Some(keep) = &bots.keep {
            (keeps_held, would_keep) = self.kinds_to_keep(layout, keep, player);
            let others = playable & !keeps_held;
            playable = (keep.substitutes.get(player) & !others.is_empty()).pick_set(others, playable);
        }
        if extras.trades {
            playable = self.weigh_trades(layout, playable);
        }
        let kinds = self.preferred_kinds(layout, bots, player, playable);
        let suits = self.look_through_suits(layout, bots, plan.candidates.among(kinds));
        let is_suitless = suits.its_kinds.is_empty();
        let choice = Filter {
            any_suit: kinds.least().only(is_suitless),
            in_suit: suits.its_kinds.least(),
            suit: suits.longest_playable,
        };

        let holds_back = !((choice.any_suit | choice.in_suit) & keeps_held).is_empty();
        let (bluffs, is_further) = (self.task.is_small(task::BLUFF), self.task.is_small(task::FURTHER));
        let asks = (plan.requests | bluffs) & has_strategy;
        Plan {
            plays: plan.plays & !holds_back,
            candidates: plan.candidates.replaced(plan.plays & has_strategy, choice).only(!holds_back),
            draws: plan.draws | holds_back & !is_further,
            stops: holds_back & is_further,
            requests: plan.requests | bluffs,
            names: asks.pick_set(self.names(layout, bots, &suits, asks), plan.names),
            tosses: self.task.is_small(task::TOSS),
            takes_first: plan.plays & has_strategy & !holds_back,
            would_keep,
            ..plan
        }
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

    #[inline(always)]
    pub fn settle_toss(&mut self, layout: &Layout, tosses: Mask<S>, percent: Bytes<S>) {
        if let Some(bots) = &layout.bots {
            self.task.set(tosses, task::REQUEST);
            self.task.set(tosses & bots.bluff.get(self.player(layout)).exceeds(percent), task::BLUFF);
        }
    }

    #[inline(always)]
    pub fn player(&self, layout: &Layout) -> Bytes<S> {
        (self.starter + self.seat).wrap(layout.rules.players as u8)
    }

    /// Those of the first preference that has a playable kind, or else all.
    #[inline(always)]
    fn preferred_kinds(
        &self,
        layout: &Layout,
        bots: &BotTables,
        player: Bytes<S>,
        playable: Set<S>,
    ) -> Set<S> {
        let must_block = self.held_by(layout, self.next_seat(layout)).at_most(NEARLY_OUT);
        let mut kinds = playable;
        for preference in &bots.order {
            let preferred =
                playable & (preference.always.get(player) | preference.to_block.get(player).only(must_block));
            kinds = preferred.is_empty().pick_set(kinds, preferred);
        }
        kinds
    }

    #[inline(always)]
    fn look_through_suits(&self, layout: &Layout, bots: &BotTables, candidates: Filter<S>) -> Suits<S> {
        let (simd, hand) = (self.simd, self.cards.hand(layout));
        let (zero, none) = (Bytes::all(simd, 0), Set::all(simd, 0));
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
    fn kinds_to_keep(&self, layout: &Layout, keep: &KeepTables, player: Bytes<S>) -> (Set<S>, Set<S>) {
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
        let can_decline =
            !self.owed.exceeds(keep.penalty.get(player)) & (self.can_draw(layout) | !self.owed.is(0));
        let may_wait = can_decline | self.task.is_small(task::FURTHER);
        (
            kinds.only(
                may_wait
                    & !self.held_by(layout, self.seat).is(1)
                    & !kept.exceeds(most)
                    & fewest.exceeds(until),
            ),
            kinds.only(most.exceeds(kept) & fewest_after_draw.exceeds(until)),
        )
    }

    /// The suit or rank of which the hand holds most; for a bluff, those that it lacks, if there are any.
    #[inline(always)]
    fn names(&self, layout: &Layout, bots: &BotTables, suits: &Suits<S>, asks: Mask<S>) -> Set<S> {
        let (mut most_held, mut lacking) = (Set::of(suits.longest), suits.lacking);
        // Few lanes request a rank in any one step, so those are looked through one by one.
        for lane in each_lane((asks & self.request.is_small(power::RANK_REQUEST)).bits()) {
            let mut counts = 0;
            for cards in self.cards.hand(layout) {
                let [low, high] = cards.lane(lane).to_le_bytes();
                counts += bots.ranks_in[0][usize::from(low)] + bots.ranks_in[1][usize::from(high)];
            }
            let (best, absent) = look_through_ranks(&layout.rules, counts.to_le_bytes());
            most_held.set_lane(lane, 1 << best);
            lacking.set_lane(lane, absent);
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
