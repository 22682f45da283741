//! The first stage of a step: which cards are legal, and what each lane will do.

use fearless_simd::Simd;

use super::{
    cards::{Filter, Holding, PACK},
    games::{Games, by_seat, task},
    layout::{Extras, Layout, power},
    vector::{Bytes, Mask, Set},
};

/// What each lane means to do in this step. It does at most one of these.
#[derive(Clone, Copy)]
pub struct Plan<S: Simd> {
    /// Plays a card from the hand, or turns one up, from among the `candidates`.
    pub plays: Mask<S>,
    pub turns_up: Mask<S>,
    pub candidates: Filter<S>,
    /// Tries to draw a card.
    pub draws: Mask<S>,
    /// Keeps a further card, and so ends its turn.
    pub stops: Mask<S>,
    /// Requests one of the `names`.
    pub requests: Mask<S>,
    pub names: Set<S>,
    pub tosses: Mask<S>,
    /// Chooses a rival to swap hands with.
    pub swaps: Mask<S>,
    /// The place of the player's hand.
    pub hand: Bytes<S>,
    /// With `detail`: how many cards the rules allow the player to play.
    pub options: Bytes<S>,
    /// What could be played if it were drawn.
    pub legal: Filter<S>,
    /// Where the first candidate is taken, and not a random one.
    pub takes_first: Mask<S>,
    /// The kinds that would be kept if they were drawn, though legal.
    pub would_keep: Set<S>,
}

impl<S: Simd> Games<S> {
    /// A player who has a legal card plays one, and any other draws. Bots with a strategy then have their say.
    #[inline(always)]
    pub fn plan(&mut self, layout: &Layout, extras: Extras) -> Plan<S> {
        let (simd, turns_up) = (self.simd, self.task.is_small(task::TURN_UP));
        let mut legal = self.legal_cards(layout);
        let hand = if extras.trades { by_seat(layout, &self.places, self.seat) } else { self.seat };
        // A card is turned up from the pack as one is played from a hand.
        let holding = self.cards.read_hand(layout, hand | Bytes::all(simd, PACK).only(turns_up), legal.suit);
        if let Some(restricted) = &layout.restricted {
            legal.any_suit =
                legal.any_suit & !restricted.load(simd).only(self.holds_suit_in_force(layout, holding));
        }
        let mut candidates = self.candidates(layout, extras, legal);
        let playable = holding.passing(candidates);
        // If the pack has no card that is fit to be turned up, any will do.
        let openers = layout.openers.load(simd);
        candidates.any_suit = candidates.any_suit
            | (openers | Set::all(simd, u16::MAX).only((holding.in_all & openers).is_empty())).only(turns_up);
        let (plays, [suits, ranks]) = (!playable.is_empty(), &layout.requestable);
        let mut plan = Plan {
            plays,
            turns_up,
            candidates,
            draws: !(self.task.at_most(task::SWAP) | plays | turns_up),
            stops: Mask::all(simd, false),
            requests: self.task.is_small(task::REQUEST),
            names: self.request.is_small(power::SUIT_REQUEST).pick_set(suits.load(simd), ranks.load(simd)),
            tosses: Mask::all(simd, false),
            swaps: self.task.is_small(task::SWAP).when(extras.trades),
            hand,
            options: Bytes::all(simd, 0),
            legal,
            takes_first: Mask::all(simd, false),
            would_keep: Set::all(simd, 0),
        };
        let Some(bots) = &layout.bots else { return plan };
        if extras.detail {
            plan.options = self.cards.count_in_hand(layout, candidates);
        }
        self.follow_strategies(layout, extras, bots, plan, playable)
    }

    /// What goes on the top card as the first card of a turn.
    #[inline(always)]
    fn legal_cards(&self, layout: &Layout) -> Filter<S> {
        let (top, is_free) = (self.top.kind, self.owed.is(0));
        let (asks_suit, asks_rank) =
            (self.request.is_small(power::SUIT_REQUEST), self.request.is_small(power::RANK_REQUEST));
        let suited = layout.in_suit.get(top);
        let answers = layout.escapes.get(top) | (layout.of_rank.get(self.named) & suited).only(asks_rank);
        let followers = self.request.is(0).pick_set(layout.followers.get(top), answers);
        let mut in_suit = suited.only(is_free & !asks_rank);
        if layout.stacks_by_suit {
            in_suit = is_free.pick_set(in_suit, layout.stackers_in_suit.get(top));
        }
        Filter {
            any_suit: is_free.pick_set(followers, layout.stackers.get(top)),
            in_suit,
            suit: (asks_suit & is_free).pick(self.named, layout.suit_of_run.get(self.top.run)),
        }
    }

    /// No suit is in force under a penalty or a rank request, or on a suitless card with no request.
    #[inline(always)]
    fn holds_suit_in_force(&self, layout: &Layout, holding: Holding<S>) -> Mask<S> {
        let is_printed = self.request.is(0) & layout.suitless.get(self.top.kind).is(0);
        let is_in_force = self.owed.is(0) & (self.request.is_small(power::SUIT_REQUEST) | is_printed);
        is_in_force & !(holding.in_suit & layout.suited.load(self.simd)).is_empty()
    }

    /// What may be played from the hand in this step.
    #[inline(always)]
    fn candidates(&self, layout: &Layout, extras: Extras, legal: Filter<S>) -> Filter<S> {
        let mut candidates =
            legal.only(self.task.is_small(task::BEGIN_TURN) | self.task.is_small(task::AFTER_PENALTY));
        if layout.has_multiples {
            candidates.any_suit = candidates.any_suit
                | layout.multiples.get(self.top.kind).only(self.task.is_small(task::FURTHER));
        }
        if extras.jump_in {
            candidates = candidates.replaced(self.task.is_small(task::JUMP_IN), self.twins(layout));
        }
        if !layout.rules.finish_on_action {
            candidates = candidates.among(self.may_be_last(layout));
        }
        candidates
    }

    /// For rules with no finishing on an action card: every kind, or in a hand of one card the plain ones.
    #[inline(always)]
    pub fn may_be_last(&self, layout: &Layout) -> Set<S> {
        !(!layout.plain.load(self.simd)).only(self.held_by(layout, self.seat).is(1))
    }
}
