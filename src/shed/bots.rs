//! The bots, written once for both engines. They see only a [`View`].

use std::convert::Infallible;

use super::{Card, Decider, Moment, Request, RequestKind, Seat, View, view::Class};
use crate::sim::Dice;

/// A player with at most this many cards is nearly out.
const NEARLY_OUT: u32 = 2;
/// The largest penalty that a hoarder takes by choice.
const SMALL_PENALTY: u32 = 2;
/// The most answering cards that a hoarder keeps. Without a limit, a table of them would never finish.
const HOARD: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    Random,
    Greedy,
    Hoarder,
    Bluffer,
}

impl Bot {
    pub const NAMES: [(&str, Self); 4] = [
        ("random", Self::Random),
        ("greedy", Self::Greedy),
        ("hoarder", Self::Hoarder),
        ("bluffer", Self::Bluffer),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// The bots of one game.
pub struct Bots<'a> {
    /// By player.
    bots: &'a [Bot],
    /// The player in the first seat.
    starter: usize,
    random: Random,
}

impl<'a> Bots<'a> {
    pub fn new(bots: &'a [Bot], starter: usize, dice: Dice) -> Self {
        Self { bots, starter, random: Random(dice) }
    }

    #[inline(always)]
    pub fn at(&self, seat: Seat) -> Bot {
        let player = self.starter + seat;
        self.bots[player.min(player.wrapping_sub(self.bots.len()))]
    }
}

impl Decider for Bots<'_> {
    type Quit = Infallible;

    #[inline(always)]
    fn play<V: View>(
        &mut self,
        view: &V,
        legal: &V::Cards,
        moment: Moment,
    ) -> Result<Option<Card>, Infallible> {
        if view.is_empty(legal) {
            return Ok(None);
        }
        let bot = self.at(view.seat());
        if bot == Bot::Random {
            return self.random.play(view, legal, moment);
        }
        let card = greedy_card(view, legal);
        Ok((bot != Bot::Hoarder || !would_hoard(view, card, moment)).then_some(card))
    }

    #[inline(always)]
    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Result<Request, Infallible> {
        let bluff = match self.at(view.seat()) {
            Bot::Random => return self.random.request(view, kind),
            Bot::Bluffer if self.random.0.below(2) == 0 => not_held(view, kind, &mut self.random.0),
            _ => None,
        };
        Ok(match bluff {
            Some(request) => request,
            None => most_held(view, kind, view.hand()),
        })
    }
}

/// Any legal card and any request, each as likely as the next. A table of these needs no [`Bots`].
pub struct Random(pub Dice);

impl Decider for Random {
    type Quit = Infallible;

    #[inline(always)]
    fn play<V: View>(&mut self, view: &V, legal: &V::Cards, _: Moment) -> Result<Option<Card>, Infallible> {
        Ok(if view.is_empty(legal) { None } else { Some(view.nth(legal, self.0.below(view.count(legal)))) })
    }

    #[inline(always)]
    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Result<Request, Infallible> {
        let requests = view.rules().deck.requests(kind);
        Ok(requests[self.0.index(requests.len())])
    }
}

/// An attack if the next player is nearly out; else a plain card; else one that is not wild; else any.
/// Among those, the first of the longest suit.
#[inline(always)]
fn greedy_card<V: View>(view: &V, legal: &V::Cards) -> Card {
    let mut choices = legal.clone();
    let must_attack = view.held_by(view.next_seat()) <= NEARLY_OUT;
    for (class, applies) in [(Class::NotWild, true), (Class::Plain, true), (Class::Attack, must_attack)] {
        let preferred = view.only(legal, class);
        choices = std::hint::select_unpredictable(applies & !view.is_empty(&preferred), preferred, choices);
    }
    let of_suit = view.only(&choices, Class::Meeting(most_held(view, RequestKind::Suit, &choices)));
    view.first(if view.is_empty(&of_suit) { &choices } else { &of_suit })
}

#[inline(always)]
fn would_hoard<V: View>(view: &V, card: Card, moment: Moment) -> bool {
    view.rules().deck.face(card).is_answer()
        && moment != Moment::PlayOrPass
        && view.penalty().cards <= SMALL_PENALTY
        && view.count(&view.only(view.hand(), Class::Answer)) <= HOARD
        && (0..view.rules().players).all(|seat| view.held_by(seat) > NEARLY_OUT)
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
        (best, most) = (std::hint::select_unpredictable(held > most, named, best), most.max(held));
    }
    Request { kind, named: best }
}

/// A random suit or rank that the hand lacks, if it lacks any.
#[inline(always)]
fn not_held<V: View>(view: &V, kind: RequestKind, dice: &mut Dice) -> Option<Request> {
    let is_lacking = |request: &Request| view.is_empty(&view.only(view.hand(), Class::Meeting(*request)));
    let mut lacking = view.rules().deck.requests(kind).iter().copied().filter(is_lacking);
    let count = lacking.clone().count();
    if count == 0 { None } else { lacking.nth(dice.index(count)) }
}
