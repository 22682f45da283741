//! The vector twin of [`shed::bots`](crate::shed::bots). A bot narrows the candidates of a step's plan,
//! and the step picks among those that are left.

use fearless_simd::Simd;

use super::{
    bot_tables::BotTables,
    cards::Filter,
    games::{Games, task},
    layout::{Layout, MAX_ENTRIES, power},
    plan::Plan,
    vector::{Bytes, Mask, Set, each_lane},
};
use crate::shed::{
    Request, RequestKind, ShedRules,
    bots::{BLUFF, Bot, HOARD, NEARLY_OUT, SMALL_PENALTY},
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
        bots: &BotTables,
        plan: Plan<S>,
        playable: Set<S>,
    ) -> Plan<S> {
        let bot = self.bot(layout, bots);
        let has_strategy = !bot.is(Bot::Random as u8);
        let kinds = self.preferred_kinds(layout, bots, playable);
        let suits = self.look_through_suits(layout, bots, plan.candidates.among(kinds));
        let is_suitless = suits.its_kinds.is_empty();
        let choice = Filter {
            any_suit: kinds.least().only(is_suitless),
            in_suit: suits.its_kinds.least(),
            suit: suits.longest_playable,
        };

        let (mut holds_back, mut would_keep) = (Mask::all(self.simd, false), plan.would_keep);
        if bots.any_hoards {
            let hoards = bot.is(Bot::Hoarder as u8);
            let (keeps_held, keeps_drawn) = self.would_hoard(layout, bots);
            let is_answer = !((choice.any_suit | choice.in_suit) & bots.answers.load(self.simd)).is_empty();
            holds_back = plan.plays & hoards & keeps_held & is_answer;
            would_keep = bots.answers.load(self.simd).only(hoards & keeps_drawn);
        }

        let (bluffs, is_further) = (self.task.is(task::BLUFF), self.task.is(task::FURTHER));
        let asks = (plan.requests | bluffs) & has_strategy;
        Plan {
            plays: plan.plays & !holds_back,
            candidates: plan.candidates.replaced(plan.plays & has_strategy, choice).only(!holds_back),
            draws: plan.draws | holds_back & !is_further,
            stops: holds_back & is_further,
            requests: plan.requests | bluffs,
            names: asks.pick_set(self.names(layout, bots, &suits, asks), plan.names),
            tosses: self.task.is(task::TOSS),
            takes_first: plan.plays & has_strategy & !holds_back,
            would_keep,
            ..plan
        }
    }

    /// A bluffer tosses before it requests.
    #[inline(always)]
    pub fn first_task_of_request(&self, layout: &Layout) -> Bytes<S> {
        let mut first = Bytes::all(self.simd, task::REQUEST);
        if let Some(bots) = &layout.bots {
            first.set(self.bot(layout, bots).is(Bot::Bluffer as u8), task::TOSS);
        }
        first
    }

    #[inline(always)]
    pub fn settle_toss(&mut self, layout: &Layout, tosses: Mask<S>, percent: Bytes<S>) {
        if layout.bots.is_some() {
            self.task.set(tosses, task::REQUEST);
            self.task.set(tosses & percent.at_most(BLUFF - 1), task::BLUFF);
        }
    }

    #[inline(always)]
    fn bot(&self, layout: &Layout, bots: &BotTables) -> Bytes<S> {
        bots.bot.get((self.starter + self.seat).wrap(layout.rules.players as u8))
    }

    /// Attacks if the next player is nearly out; else cards that give another turn; else plain cards;
    /// else those that are not wild; else any.
    #[inline(always)]
    fn preferred_kinds(&self, layout: &Layout, bots: &BotTables, playable: Set<S>) -> Set<S> {
        let must_attack = self.held_by(layout, self.next_seat(layout)).at_most(NEARLY_OUT);
        let attacks = bots.attacks.load(self.simd).only(must_attack);
        let mut kinds = playable;
        for class in
            [bots.not_wild.load(self.simd), layout.plain.load(self.simd), bots.again.load(self.simd), attacks]
        {
            kinds = (playable & class).is_empty().pick_set(kinds, playable & class);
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

    /// Where a hoarder would keep an answering card: one that it holds, and one that it draws now.
    #[inline(always)]
    fn would_hoard(&self, layout: &Layout, bots: &BotTables) -> (Mask<S>, Mask<S>) {
        let mut answers = Bytes::all(self.simd, 0);
        for &cards in self.cards.hand(layout) {
            answers = answers + (cards & bots.answers.load(self.simd)).len();
        }
        let (mut fewest, mut fewest_after_draw) =
            (Bytes::all(self.simd, u8::MAX), Bytes::all(self.simd, u8::MAX));
        for (seat, &held) in self.held.iter().take(layout.rules.players).enumerate() {
            fewest = fewest.min(held);
            fewest_after_draw = fewest_after_draw.min(held.plus(self.seat.is(seat as u8)));
        }
        let may_wait = self.task.is(task::FURTHER)
            | self.owed.at_most(SMALL_PENALTY) & (self.can_draw(layout) | !self.owed.is(0));
        (
            may_wait & answers.at_most(HOARD) & !fewest.at_most(NEARLY_OUT),
            answers.at_most(HOARD - 1) & !fewest_after_draw.at_most(NEARLY_OUT),
        )
    }

    /// The suit or rank of which the hand holds most; for a bluff, those that it lacks, if there are any.
    #[inline(always)]
    fn names(&self, layout: &Layout, bots: &BotTables, suits: &Suits<S>, asks: Mask<S>) -> Set<S> {
        let (mut most_held, mut lacking) = (Set::of(suits.longest), suits.lacking);
        // Few lanes request a rank in any one step, so those are looked through one by one.
        for lane in each_lane((asks & self.request.is(power::RANK_REQUEST)).bits()) {
            let mut counts = 0;
            for cards in self.cards.hand(layout) {
                let [low, high] = cards.lane(lane).to_le_bytes();
                counts += bots.ranks_in[0][usize::from(low)] + bots.ranks_in[1][usize::from(high)];
            }
            let (best, absent) = look_through_ranks(&layout.rules, counts.to_le_bytes());
            most_held.set_lane(lane, 1 << best);
            lacking.set_lane(lane, absent);
        }
        (self.task.is(task::BLUFF) & !lacking.is_empty()).pick_set(lacking, most_held)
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
