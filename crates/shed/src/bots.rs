//! The bots, written once for the naive engine and the state. They see only a [`View`].
//! The lanes have their twin in `lanes/bots.rs`.

use std::hint::select_unpredictable;

use crate::{
    Card, Phase, Request, RequestKind, Seat,
    chance::GameRng,
    deck::{CardSet, Hands},
    view::{Class, View},
};

/// A player with at most this many cards is nearly out, and worth blocking.
pub const NEARLY_OUT: u8 = 2;

#[derive(Clone, Debug)]
pub struct Bot {
    pub name: String,
    pub style: Style,
}

#[derive(Clone, Debug)]
pub enum Style {
    Random,
    Strategy(Strategy),
    /// Here it plays as its `base`. Only [`search`](super::search) improves on that.
    Search {
        playouts: u32,
        base: Strategy,
    },
}

#[derive(Clone, Debug)]
pub struct Strategy {
    /// It plays from the first of these of which it has a legal card.
    pub order: Vec<Preference>,
    /// The cards that it would rather not spend.
    pub keep: CardSet,
    /// It keeps them only while everyone holds more cards than this, it holds at most `keep_most` of them,
    /// and any penalty that it faces is at most `keep_penalty`.
    pub keep_until: u8,
    pub keep_most: u8,
    pub keep_penalty: u8,
    /// Whether it plays another legal card in place of one that it keeps.
    pub substitutes: bool,
    /// The percentage of requests in which it tries to bluff.
    pub bluff: u8,
}

#[derive(Clone, Debug)]
pub struct Preference {
    pub cards: CardSet,
    /// Whether it counts only while the next player is nearly out.
    pub only_to_block: bool,
}

impl Style {
    /// A bot that has none plays at random.
    #[inline(always)]
    pub fn strategy(&self) -> Option<&Strategy> {
        match self {
            Self::Random => None,
            Self::Strategy(strategy) | Self::Search { base: strategy, .. } => Some(strategy),
        }
    }

    /// Whether it always plays a card when it can.
    pub fn never_holds_back(&self) -> bool {
        match self {
            Self::Random => true,
            Self::Strategy(strategy) => strategy.keep.is_empty(),
            Self::Search { .. } => false,
        }
    }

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
