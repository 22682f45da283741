//! The bots, written once for the naive engine and the state. They see only a [`View`].
//! The lanes have their twin in `lanes/bots.rs`.

use std::hint::select_unpredictable;

use super::{
    Card, Phase, Request, RequestKind, Seat,
    chance::GameRng,
    deck::Hands,
    view::{Class, View},
};

use crate::sim::settings::choices;

/// A player with at most this many cards is nearly out.
pub const NEARLY_OUT: u8 = 2;
/// The largest penalty that a hoarder takes by choice.
pub const SMALL_PENALTY: u8 = 2;
/// The most answering cards that a hoarder keeps. Without a limit, a table of them would never finish.
pub const HOARD: u8 = 2;
/// The percentage of a bluffer's requests in which it tries to bluff.
pub const BLUFF: u8 = 50;

choices! {
    pub enum Bot {
        Random = "random",
        Greedy = "greedy",
        Hoarder = "hoarder",
        Bluffer = "bluffer",
    }
}

impl Bot {
    /// One of the `legal` cards, of which there may be none; or `None` to play no card.
    #[inline(always)]
    pub fn play<V: View>(self, view: &V, legal: &V::Cards, phase: Phase, rng: &mut GameRng) -> Option<Card> {
        if view.is_empty(legal) {
            return None;
        }
        if self == Self::Random {
            let n = if phase == Phase::PlayDrawnOrKeep { 0 } else { rng.below(view.count(legal)) };
            return Some(view.nth(legal, n));
        }
        let card = greedy_card(view, legal);
        let keeps = self == Self::Hoarder && would_hoard(view, card, phase);
        // In the lanes, a card is kept in the step that draws instead; but a further card takes a step to keep.
        if phase == Phase::PlayAnotherOrKeep || (phase != Phase::PlayDrawnOrKeep && !keeps) {
            rng.skip();
        }
        (!keeps).then_some(card)
    }

    /// The seat to swap hands with.
    pub fn swap(self, view: &impl View, rng: &mut GameRng) -> Seat {
        let players = view.rules().players;
        if self == Self::Random {
            (view.seat() + 1 + rng.below(players as u32 - 1) as usize) % players
        } else {
            shortest_other(view)
        }
    }

    #[inline(always)]
    pub fn request(self, view: &impl View, kind: RequestKind, rng: &mut GameRng) -> Request {
        let requests = view.rules().deck.requests(kind);
        if self == Self::Random {
            return requests[rng.below(requests.len() as u32) as usize];
        }
        if self == Self::Bluffer
            && rng.below(100) < BLUFF.into()
            && let Some(bluff) = not_held(view, kind, rng)
        {
            return bluff;
        }
        rng.skip();
        most_held(view, kind, view.hand())
    }
}

/// The other seat that holds the fewest cards. The first wins a tie.
fn shortest_other(view: &impl View) -> Seat {
    let others = (0..view.rules().players).filter(|&seat| seat != view.seat());
    others.min_by_key(|&seat| view.held_by(seat)).expect("there are two players")
}

/// The cards that swap or rotate hands, if that would bring a smaller hand; or else the others, if there are any.
fn weigh_trades<V: View>(view: &V, legal: &V::Cards) -> V::Cards {
    let left = view.count(view.hand()) - 1;
    let trades = [(Hands::Swap, shortest_other(view)), (Hands::Rotate, view.previous_seat())];
    let gains = trades.into_iter().filter(|&(_, from)| view.held_by(from) < left).map(|(how, _)| how);
    let mut classes = gains.chain([Hands::None]).map(|how| view.only(legal, Class::Moving(how)));
    classes.find(|cards| !view.is_empty(cards)).unwrap_or_else(|| legal.clone())
}

/// An attack if the next player is nearly out; else a card that gives another turn; else a plain card; else one
/// that is not wild; else any. Among those, the lowest of the longest suit.
#[inline(always)]
fn greedy_card<V: View>(view: &V, legal: &V::Cards) -> Card {
    let could_trade = view.count(&view.only(legal, Class::Moving(Hands::None))) < view.count(legal);
    let legal = &if could_trade { weigh_trades(view, legal) } else { legal.clone() };
    let mut choices = legal.clone();
    let must_attack = view.held_by(view.next_seat()) <= NEARLY_OUT.into();
    for (class, applies) in
        [(Class::NotWild, true), (Class::Plain, true), (Class::Again, true), (Class::Attack, must_attack)]
    {
        let preferred = view.only(legal, class);
        choices = select_unpredictable(applies & !view.is_empty(&preferred), preferred, choices);
    }
    let of_suit = view.only(&choices, Class::Meeting(most_held(view, RequestKind::Suit, &choices)));
    view.lowest(if view.is_empty(&of_suit) { &choices } else { &of_suit })
}

#[inline(always)]
fn would_hoard<V: View>(view: &V, card: Card, phase: Phase) -> bool {
    view.rules().deck.face(card).is_answer()
        && phase != Phase::PlayOrPass
        && (phase != Phase::PassOnOrTake || view.penalty().cards <= SMALL_PENALTY.into())
        && view.count(&view.only(view.hand(), Class::Answer)) <= HOARD.into()
        && (0..view.rules().players).all(|seat| view.held_by(seat) > NEARLY_OUT.into())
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
