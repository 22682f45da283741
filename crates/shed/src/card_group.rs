//! `per-card`: the cards that are measured together, and how games are counted for them.

use oddsmith_core::sim::{DealtCards, Recorder};

use crate::{
    card_set::{Card, CardSet},
    deck::{Deck, Face},
    seat::Seat,
};

/// Cards whose worth is measured together: a rank, or one suit of a rank that has powers of its own.
#[derive(Clone, Debug)]
pub struct CardGroup {
    pub name: String,
    pub cards: CardSet,
    /// If it is one suit of a rank.
    pub suit: Option<u8>,
    /// Whether any of them is an action card.
    pub is_action: bool,
}

impl CardGroup {
    /// Each rank, followed by each of its suits that differs from the rank as a whole.
    pub fn all(deck: &Deck, has_own_powers: impl Fn(Face) -> bool) -> Vec<Self> {
        let mut groups = Vec::new();
        for suits in deck.ranks() {
            let (name, rank) = (deck.rank_and_suit(suits[0]).0.into(), deck.face(suits[0]).rank);
            let is_action = suits.iter().any(|&card| deck.face(card).is_action);
            groups.push(Self {
                name,
                is_action,
                suit: None,
                cards: deck.cards_where(|face| face.rank == rank),
            });
            let alone = |&card: &Card| Self {
                name: deck.name(card),
                is_action: deck.face(card).is_action,
                suit: deck.face(card).suit,
                cards: deck.cards_where(|face| face == deck.face(card)),
            };
            groups.extend(suits.iter().filter(|&&card| has_own_powers(deck.face(card))).map(alone));
        }
        groups
    }
}

/// Enters a game that was won, given the hands that were dealt.
#[inline(always)]
pub fn record(groups: &[CardGroup], hands: &[CardSet], winner: Seat, recorder: &mut Recorder) {
    for (group, CardGroup { cards, .. }) in groups.iter().enumerate() {
        let has_one = |hand: &CardSet| !(*hand & *cards).is_empty();
        DealtCards::count(
            group,
            hands.iter().filter(|hand| has_one(hand)).count(),
            has_one(&hands[winner]),
            recorder,
        );
    }
}
