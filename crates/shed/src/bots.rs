//! The bots, written once for the naive engine and the state. They see only a [`View`].
//! The lanes have their twin in `lanes/bots.rs`.

use std::hint::select_unpredictable;

use crate::{
    action::Phase,
    card_set::Card,
    chance::GameRng,
    deck::{Face, Hands, Request, RequestKind},
    effect::{PenaltyTo, Who},
    rules::PlayDrawn,
    seat::{Seat, Seats},
    style::{Preference, Strategy, Style, When},
    view::{Class, View},
};

/// A player with at most this many cards is nearly out, and worth blocking.
pub const NEARLY_OUT: u8 = 2;

impl Style {
    /// One of the `legal` cards, of which there may be none; or `None` to play no card.
    #[inline(always)]
    pub fn play<V: View>(&self, view: &V, legal: &V::Cards, phase: Phase, rng: &mut GameRng) -> Option<Card> {
        if view.is_empty(legal) {
            return None;
        }
        let Some(strategy) = self.strategy() else {
            let n = if phase == Phase::PlayDrawnOrKeep { 0 } else { rng.below(view.count(legal)) };
            return Some(view.nth(legal, n));
        };
        let card = match phase {
            Phase::Discard | Phase::Give => Some(first_in_order(view, legal, phase, &strategy.parting_order)),
            _ if sheds_the_whole_hand(view, legal) => {
                Some(strategy.favourite(view, &view.only(legal, Class::ShedsSuit), phase))
            }
            _ if strategy.mistakes == 0 && !view.rules().challenge => strategy.card(view, legal, phase),
            _ => match strategy.whim(view, legal, phase, rng) {
                Whim::Errs => return Some(view.nth(legal, rng.below(view.count(legal)))),
                Whim::Dares => strategy.card(view, legal, phase),
                Whim::None => strategy.card(view, &view.among(legal, !view.cheats(phase)), phase),
            },
        };
        // In the lanes, a card is kept in the step that draws instead; but a further card takes a step to keep.
        if phase == Phase::PlayAnotherOrKeep || (phase != Phase::PlayDrawnOrKeep && card.is_some()) {
            rng.skip();
        }
        card
    }

    /// The percentage of the cards that it challenges, of those that it may.
    #[inline(always)]
    pub fn challenge_percent(&self) -> u8 {
        self.strategy().map_or(50, |strategy| strategy.challenge)
    }

    pub fn challenges(&self, rng: &mut GameRng) -> bool {
        rng.below(100) < self.challenge_percent().into()
    }

    /// The seat that the top card is aimed at.
    pub fn choose(&self, view: &impl View, rng: &mut GameRng) -> Seat {
        match self {
            Self::Random => any_rival(view, rng),
            _ => aim(&view.rules().deck.face(view.top()), view.rivals().collect(), |seat| view.held_by(seat)),
        }
    }

    /// The seat to swap hands with.
    pub fn swap(&self, view: &impl View, rng: &mut GameRng) -> Seat {
        match self {
            Self::Random => any_rival(view, rng),
            _ => shortest_other(view),
        }
    }

    #[inline(always)]
    pub fn request(&self, view: &impl View, kind: RequestKind, rng: &mut GameRng) -> Request {
        let requests = view.rules().deck.requests(kind);
        let Some(strategy) = self.strategy() else {
            return requests[rng.below(requests.len() as u32) as usize];
        };
        if strategy.bluff > 0
            && rng.below(100) < strategy.bluff.into()
            && let Some(bluff) = not_held(view, kind, rng)
        {
            return bluff;
        }
        rng.skip();
        most_held(view, kind, view.hand())
    }
}

/// How a bot departs from its strategy, for one card.
enum Whim {
    None,
    /// It counts a card that would be cheating as legal.
    Dares,
    /// It plays any legal card.
    Errs,
}

impl Strategy {
    /// One toss decides, and only for the first card of a turn that is played from the hand.
    fn whim<V: View>(&self, view: &V, legal: &V::Cards, phase: Phase, rng: &mut GameRng) -> Whim {
        let is_first_card = matches!(
            phase,
            Phase::PlayOrDraw | Phase::PlayOrPass | Phase::PassOnOrTake | Phase::PassOnOrMiss
        );
        let is_tempted = self.cheat > 0 && !view.is_empty(&view.among(legal, view.cheats(phase)));
        if !is_first_card || !(is_tempted || self.mistakes > 0) {
            return Whim::None;
        }
        match rng.below(100) as u8 {
            percent if percent + self.mistakes >= 100 => Whim::Errs,
            percent if percent < self.cheat => Whim::Dares,
            _ => Whim::None,
        }
    }

    #[inline(always)]
    fn card<V: View>(&self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        if view.is_empty(legal) {
            return None;
        }
        let keeps = self.is_keeping(view, phase);
        let others = view.among(legal, !self.keep);
        let choices = if keeps && self.substitutes && !view.is_empty(&others) { &others } else { legal };
        Some(self.favourite(view, choices, phase)).filter(|&card| !(keeps && self.keep.holds(card)))
    }

    #[inline(always)]
    fn is_keeping(&self, view: &impl View, phase: Phase) -> bool {
        !self.keep.is_empty()
            && view.count(view.hand()) > 1
            && phase != Phase::PlayOrPass
            && (phase != Phase::PlayDrawnOrKeep || view.rules().play_drawn != PlayDrawn::Must)
            && (phase != Phase::PassOnOrTake || view.penalty().cards <= self.keep_penalty.into())
            && view.count(&view.among(view.hand(), self.keep)) <= self.keep_most.into()
            && (0..view.rules().players)
                .all(|seat| !(1..=self.keep_until.into()).contains(&view.held_by(seat)))
    }

    #[inline(always)]
    fn favourite<V: View>(&self, view: &V, legal: &V::Cards, phase: Phase) -> Card {
        let could_trade = view.count(&view.only(legal, Class::Moving(Hands::None))) < view.count(legal);
        first_in_order(
            view,
            &if could_trade { weigh_trades(view, legal) } else { legal.clone() },
            phase,
            &self.order,
        )
    }
}

/// Of the first preference that has one of the `cards`, or else of them all: the lowest card of the longest suit.
#[inline(always)]
fn first_in_order<V: View>(view: &V, cards: &V::Cards, phase: Phase, order: &[Preference]) -> Card {
    let must_block = view.held_by(view.next_seat()) <= NEARLY_OUT.into();
    let mut choices = cards.clone();
    for preference in order.iter().rev() {
        let preferred = match preference.when {
            When::Always | When::ToBlock => view.among(cards, preference.cards),
            When::InSuit => match view.suit_in_force() {
                Some(suit) if matches!(phase, Phase::PlayOrDraw | Phase::PlayOrPass) => {
                    view.only(cards, Class::Meeting(suit))
                }
                _ => continue,
            },
        };
        let applies = (must_block | (preference.when != When::ToBlock)) & !view.is_empty(&preferred);
        choices = select_unpredictable(applies, preferred, choices);
    }
    let of_suit = view.only(&choices, Class::Meeting(most_held(view, RequestKind::Suit, &choices)));
    view.lowest(if view.is_empty(&of_suit) { &choices } else { &of_suit })
}

/// Whether a legal card sheds its suit, and the hand has no other suit.
#[inline(always)]
fn sheds_the_whole_hand<V: View>(view: &V, legal: &V::Cards) -> bool {
    let shedding = view.only(legal, Class::ShedsSuit);
    if view.is_empty(&shedding) {
        return false;
    }
    let suit = view.rules().deck.face(view.nth(&shedding, 0)).own_suit();
    suit.is_some_and(|suit| {
        view.count(&view.only(view.hand(), Class::Meeting(suit))) == view.count(view.hand())
    })
}

fn any_rival(view: &impl View, rng: &mut GameRng) -> Seat {
    let mut rivals = view.rivals();
    rivals.nth(rng.below(rivals.clone().count() as u32) as usize).expect("there are that many")
}

/// Whom a strategy aims a card at: the rival with the fewest cards, or with the most if the card only helps its target.
/// The first seat wins a tie.
#[inline(always)]
pub fn aim(card: &Face, rivals: Seats, held: impl Fn(Seat) -> u32) -> Seat {
    let harms = card.penalty_to == PenaltyTo::Chosen
        || card.effects.iter().any(|(effect, dose)| dose.who == Who::Chosen && !effect.helps_target());
    let unfitness = |&seat: &Seat| if harms { held(seat) } else { u32::MAX - held(seat) };
    rivals.iter().min_by_key(unfitness).expect("there are two players")
}

/// The other seat that holds the fewest cards. The first wins a tie.
fn shortest_other(view: &impl View) -> Seat {
    view.rivals().min_by_key(|&seat| (view.held_by(seat), seat)).expect("there are two players")
}

/// The cards that swap or rotate hands, if that would bring a smaller hand; or else the others, if there are any.
fn weigh_trades<V: View>(view: &V, legal: &V::Cards) -> V::Cards {
    let left = view.count(view.hand()) - 1;
    let trades = [(Hands::Swap, shortest_other(view)), (Hands::Rotate, view.previous_seat())];
    let gains = trades.into_iter().filter(|&(_, from)| view.held_by(from) < left).map(|(how, _)| how);
    let mut classes = gains.chain([Hands::None]).map(|how| view.only(legal, Class::Moving(how)));
    classes.find(|cards| !view.is_empty(cards)).unwrap_or_else(|| legal.clone())
}

/// Of the suits or ranks found `among` some cards, the one that the hand holds most of. The first wins a tie.
#[inline(always)]
fn most_held<V: View>(view: &V, kind: RequestKind, among: &V::Cards) -> Request {
    let requests = view.rules().deck.requests(kind);
    let (mut best, mut most) = (requests[0].named, 0);
    for &Request { named, .. } in requests {
        let class = Class::Meeting(Request { kind, named });
        let held =
            view.count(&view.only(view.hand(), class)) * u32::from(!view.is_empty(&view.only(among, class)));
        (best, most) = (select_unpredictable(held > most, named, best), most.max(held));
    }
    Request { kind, named: best }
}

/// A random suit or rank that the hand lacks, if it lacks any.
#[inline(always)]
fn not_held<V: View>(view: &V, kind: RequestKind, rng: &mut GameRng) -> Option<Request> {
    let is_lacking = |request: &Request| view.is_empty(&view.only(view.hand(), Class::Meeting(*request)));
    let mut lacking = view.rules().deck.requests(kind).iter().copied().filter(is_lacking);
    let count = lacking.clone().count();
    if count == 0 { None } else { lacking.nth(rng.below(count as u32) as usize) }
}
