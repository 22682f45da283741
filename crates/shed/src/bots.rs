//! The bots, written once for the naive engine and the state. They see only a [`View`].
//! The lanes have their twin in `lanes/bots.rs`.

use std::hint::select_unpredictable;

use crate::{
    action::Phase,
    card_set::Card,
    chance::GameRng,
    deck::{Hands, Request, RequestKind},
    seat::Seat,
    style::{Preference, Strategy, Style},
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
        let card = strategy.card(view, legal, phase);
        // In the lanes, a card is kept in the step that draws instead; but a further card takes a step to keep.
        if phase == Phase::PlayAnotherOrKeep || (phase != Phase::PlayDrawnOrKeep && card.is_some()) {
            rng.skip();
        }
        card
    }

    /// The seat to swap hands with.
    pub fn swap(&self, view: &impl View, rng: &mut GameRng) -> Seat {
        match self {
            Self::Random => {
                let mut rivals = view.rivals();
                rivals.nth(rng.below(rivals.clone().count() as u32) as usize).expect("there are that many")
            }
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

impl Strategy {
    #[inline(always)]
    fn card<V: View>(&self, view: &V, legal: &V::Cards, phase: Phase) -> Option<Card> {
        let keeps = self.is_keeping(view, phase);
        let others = view.among(legal, !self.keep);
        let choices = if keeps && self.substitutes && !view.is_empty(&others) { &others } else { legal };
        Some(self.favourite(view, choices)).filter(|&card| !(keeps && self.keep.holds(card)))
    }

    #[inline(always)]
    fn is_keeping(&self, view: &impl View, phase: Phase) -> bool {
        !self.keep.is_empty()
            && phase != Phase::PlayOrPass
            && (phase != Phase::PassOnOrTake || view.penalty().cards <= self.keep_penalty.into())
            && view.count(&view.among(view.hand(), self.keep)) <= self.keep_most.into()
            && (0..view.rules().players)
                .all(|seat| !(1..=self.keep_until.into()).contains(&view.held_by(seat)))
    }

    /// Of the first preference that has a legal card, or else of all: the lowest card of the longest suit.
    #[inline(always)]
    fn favourite<V: View>(&self, view: &V, legal: &V::Cards) -> Card {
        let could_trade = view.count(&view.only(legal, Class::Moving(Hands::None))) < view.count(legal);
        let legal = &if could_trade { weigh_trades(view, legal) } else { legal.clone() };
        let (mut choices, must_block) = (legal.clone(), view.held_by(view.next_seat()) <= NEARLY_OUT.into());
        for &Preference { cards, only_to_block } in self.order.iter().rev() {
            let preferred = view.among(legal, cards);
            choices = select_unpredictable(
                (must_block | !only_to_block) & !view.is_empty(&preferred),
                preferred,
                choices,
            );
        }
        let of_suit = view.only(&choices, Class::Meeting(most_held(view, RequestKind::Suit, &choices)));
        view.lowest(if view.is_empty(&of_suit) { &choices } else { &of_suit })
    }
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
