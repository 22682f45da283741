//! The first stage of a step: which cards are legal, and what each lane will do.

use fearless_simd::Simd;

use super::{
    cards::{Filter, PACK},
    extras::Extras,
    games::{Games, by_seat, task},
    layout::{Layout, NO_SUIT, power},
    rare::{errand, suspicion},
    vector::{Bytes, FixedSet, Mask, MaskTable, Set},
};

/// What each lane means to do in this step. It does at most one of the things before the gap.
#[derive(Clone, Copy)]
pub struct Plan<S: Simd, const W: usize> {
    /// Plays a card from the hand, or turns one up, from among the `candidates`.
    pub plays: Mask<S>,
    pub turns_up: Mask<S>,
    pub candidates: Filter<S, W>,
    /// Tries to draw a card.
    pub draws: Mask<S>,
    /// Keeps a further card, and so ends its turn.
    pub stops: Mask<S>,
    /// Requests one of the `names`.
    pub requests: Mask<S>,
    pub names: Set<S, W>,
    pub tosses: Mask<S>,
    /// Picks a rival at random.
    pub picks_rival: Mask<S>,
    /// Takes one of the `candidates` out of the hand, for an effect.
    pub parts: Mask<S>,
    /// Accepts the skips that it faces.
    pub accepts_skips: Mask<S>,

    /// The rest says more of what the lanes do. Whether it is for an errand, for a further card, or begins a turn.
    pub runs_errand: Mask<S>,
    pub is_further: Mask<S>,
    pub begins_turn: Mask<S>,
    /// Whether a suit is in force, and whether the hand has a card of it.
    pub has_suit_in_force: Mask<S>,
    pub holds_suit_in_force: Mask<S>,
    /// The place of the player's hand.
    pub hand: Bytes<S>,
    /// With `detail`: how many cards the rules allow the player to play.
    pub options: Bytes<S>,
    /// What could be played if it were drawn.
    pub legal: Filter<S, W>,
    /// Where the first candidate is taken, and not a random one.
    pub takes_first: Mask<S>,
    /// The kinds that would be kept if they were drawn, though legal.
    pub would_keep: Set<S, W>,
}

impl<S: Simd, const W: usize> Games<S, W> {
    /// A player who has a legal card plays one, and any other draws. Bots with a strategy then have their say.
    #[inline(always)]
    pub fn plan(&mut self, layout: &Layout, extras: Extras) -> Plan<S, W> {
        let (simd, turns_up) = (self.simd, self.task.is_small(task::TURN_UP));
        let no = Mask::all(simd, false);
        let is_further = self.task.is_small(task::FURTHER);
        let faces_skips =
            (self.task.is_small(task::BEGIN_TURN) & !self.skips.is(0)).when(extras.stacks_skips);
        let mut legal = self.legal_cards(layout, extras, faces_skips);
        let hand = if extras.trades { by_seat(layout, &self.places, self.seat) } else { self.seat };
        // A card is turned up from the pack as one is played from a hand.
        let holding = self.cards.read_hand(layout, hand | Bytes::all(simd, PACK).only(turns_up), legal.suit);
        let (mut has_suit_in_force, mut holds_suit_in_force) = (no, no);
        if layout.restricted.is_some() || extras.quirks {
            has_suit_in_force = self.has_suit_in_force(layout) & !faces_skips;
            holds_suit_in_force = has_suit_in_force & holding.in_suit.meets(layout.suited.load(simd));
        }
        if let Some(restricted) = &layout.restricted
            && !extras.challenge
        {
            legal.any_suit = legal.any_suit & !restricted.load(simd).only(holds_suit_in_force);
        }
        let mut candidates = self.candidates(layout, extras, legal);
        let playable = holding.passing(candidates);
        // If the pack has no card that is fit to be turned up, any will do.
        let openers = layout.openers.load(simd);
        candidates.any_suit = candidates.any_suit
            | (openers | Set::every(simd).only((holding.in_all & openers).is_empty())).only(turns_up);
        let (plays, [suits, ranks]) = (!playable.is_empty(), &layout.requestable);
        let runs_errand = self.task.is_small(task::ERRAND).when(extras.trades || extras.refereed);
        let mut plan = Plan {
            plays,
            turns_up,
            candidates,
            draws: !(self.task.at_most(task::ERRAND) | plays | turns_up),
            stops: no,
            requests: self.task.is_small(task::REQUEST),
            names: self.request.is_small(power::SUIT_REQUEST).pick_set(suits.load(simd), ranks.load(simd)),
            tosses: no,
            picks_rival: runs_errand,
            parts: no,
            accepts_skips: no,
            runs_errand,
            is_further,
            begins_turn: no,
            has_suit_in_force,
            holds_suit_in_force,
            hand,
            options: Bytes::all(simd, 0),
            legal,
            takes_first: no,
            would_keep: Set::none(simd),
        };
        if extras.refereed {
            self.plan_errands(extras, &mut plan);
        }
        if let Some(bots) = &layout.bots {
            if extras.detail {
                plan.options = self.cards.count_in_hand(layout, candidates);
            }
            plan = self.follow_strategies(layout, extras, bots, plan, holding);
        }
        if extras.stacks_skips {
            (plan.accepts_skips, plan.draws) = (plan.draws & faces_skips, plan.draws & !faces_skips);
        }
        plan
    }

    #[inline(always)]
    fn plan_errands(&self, extras: Extras, plan: &mut Plan<S, W>) {
        static PICKS_RIVAL: MaskTable = MaskTable::of(1 << errand::SWAP | 1 << errand::CHOOSE);
        static TOSSES: MaskTable = MaskTable::of(1 << errand::CALL | 1 << errand::CHALLENGE);
        static DRAWS: MaskTable =
            MaskTable::of(1 << errand::DRAW | 1 << errand::DRAW_AS_CHEAT | 1 << errand::DRAW_FOR_SUIT);
        static PARTS: MaskTable = MaskTable::of(1 << errand::PART | 1 << errand::LOSE);
        plan.picks_rival = plan.runs_errand & PICKS_RIVAL.get(self.rare.errand);
        plan.tosses = plan.runs_errand & TOSSES.get(self.rare.errand);
        plan.draws = plan.draws | plan.runs_errand & DRAWS.get(self.rare.errand);
        if extras.parting {
            plan.parts = plan.runs_errand & PARTS.get(self.rare.errand);
            plan.candidates.any_suit = plan.candidates.any_suit | Set::every(self.simd).only(plan.parts);
        }
    }

    /// What goes on the top card as the first card of a turn. Where a suit is open, that is the filter's suit.
    #[inline(always)]
    fn legal_cards(&self, layout: &Layout, extras: Extras, faces_skips: Mask<S>) -> Filter<S, W> {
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
        let mut legal = Filter {
            any_suit: is_free.pick_set(followers, layout.stackers.get(top)),
            in_suit,
            suit: (asks_suit & is_free).pick(self.named, layout.suit_of_run.get(self.top.run)),
        };
        if extras.stacks_skips {
            let [among_many, between_two] = &layout.skipping;
            let skipping =
                self.rare.players_in.is(2).pick_set(between_two.load(self.simd), among_many.load(self.simd));
            legal = legal.only(!faces_skips);
            legal.any_suit = legal.any_suit | (layout.same_rank.get(top) & skipping).only(faces_skips);
        }
        if extras.runs {
            legal.suit =
                self.task.is_small(task::FURTHER).pick(self.further_cards(layout, extras).suit, legal.suit);
        }
        legal
    }

    /// No suit is in force under a penalty or a rank request, or on a suitless card with no request.
    #[inline(always)]
    fn has_suit_in_force(&self, layout: &Layout) -> Mask<S> {
        let is_printed = self.request.is(0) & layout.suitless.get(self.top.kind).is(0);
        self.owed.is(0) & (self.request.is_small(power::SUIT_REQUEST) | is_printed)
    }

    /// What may follow the top card in the same turn.
    #[inline(always)]
    pub fn further_cards(&self, layout: &Layout, extras: Extras) -> Filter<S, W> {
        let (top, suit) = (self.top.kind, layout.suit_of_run.get(self.top.run));
        let multiples = Filter { any_suit: layout.multiples.get(top), in_suit: Set::none(self.simd), suit };
        if !extras.runs {
            return multiples;
        }
        let open = Filter {
            any_suit: Set::none(self.simd),
            in_suit: layout.in_suit.get(top),
            suit: self.rare.open_suit,
        };
        Filter { in_suit: layout.in_run.get(top).only(self.rare.is_free), ..multiples }
            .replaced(!self.rare.open_suit.is(NO_SUIT), open)
    }

    /// What may be played from the hand in this step.
    #[inline(always)]
    fn candidates(&self, layout: &Layout, extras: Extras, legal: Filter<S, W>) -> Filter<S, W> {
        let mut chooses = self.task.is_small(task::BEGIN_TURN) | self.task.is_small(task::AFTER_PENALTY);
        if extras.challenge {
            chooses = chooses & !self.rare.suspicion.is_small(suspicion::PROVED_HONEST);
        }
        let mut candidates = legal.only(chooses);
        if layout.has_multiples || extras.runs {
            let further = self.further_cards(layout, extras).only(self.task.is_small(task::FURTHER));
            candidates.any_suit = candidates.any_suit | further.any_suit;
            candidates.in_suit = candidates.in_suit | further.in_suit;
        }
        if extras.jump_in {
            candidates = candidates.replaced(self.task.is_small(task::JUMP_IN), self.twins(layout));
        }
        if let Some(finishers) = &layout.finishers {
            candidates = candidates.among(self.may_be_played(layout, finishers));
        }
        candidates
    }

    /// Every kind; or in a hand of one card, the `finishers`.
    #[inline(always)]
    pub fn may_be_played(&self, layout: &Layout, finishers: &FixedSet) -> Set<S, W> {
        finishers.load(self.simd) | Set::every(self.simd).only(!self.held_by(layout, self.seat).is(1))
    }
}
