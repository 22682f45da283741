//! `per-card`: the cards that are measured together, and how games are counted for them.

use oddsmith_core::sim::Recorder;

use crate::{
    card_set::{Card, CardSet},
    deck::{Deck, Face},
    seat::Seat,
};

/// Cards whose worth is measured together: a rank, or one suit of a rank that has powers of its own.
#[derive(Clone, Debug)]
pub struct CardGroup {
    pub name: String,
    cards: CardSet,
}

impl CardGroup {
    /// Each rank, followed by each of its suits that differs from the rank as a whole.
    pub fn all(deck: &Deck, has_own_powers: impl Fn(Face) -> bool) -> Vec<Self> {
        let mut groups = Vec::new();
        for suits in deck.ranks() {
            let (name, rank) = (deck.rank_and_suit(suits[0]).0.into(), deck.face(suits[0]).rank);
            groups.push(Self { name, cards: deck.cards_where(|face| face.rank == rank) });
            let alone = |&card: &Card| Self {
                name: deck.name(card),
                cards: deck.cards_where(|face| face == deck.face(card)),
            };
            groups.extend(suits.iter().filter(|&&card| has_own_powers(deck.face(card))).map(alone));
        }
        groups
    }

    /// The same group, for an engine that gives the cards other bits.
    pub fn renumbered(&self, deck: &Deck, bit_of: impl Fn(Card) -> u8) -> Self {
        Self {
            name: self.name.clone(),
            cards: deck.cards().filter(|&card| self.cards.holds(card)).map(bit_of).collect(),
        }
    }
}

/// Where a replicate counts the players who were dealt a card of a group, and the winners among them.
pub fn counters(group: usize) -> [u32; 2] {
    [2 * group as u32, 2 * group as u32 + 1]
}

/// Enters a game that was won, given the hands that were dealt.
#[inline(always)]
pub fn record(groups: &[CardGroup], hands: &[CardSet], winner: Seat, recorder: &mut Recorder) {
    for (group, CardGroup { cards, .. }) in groups.iter().enumerate() {
        let has_one = |hand: &CardSet| u64::from(!(*hand & *cards).is_empty());
        let [dealt, won] = counters(group);
        recorder.count_aside_in_replicate(dealt, hands.iter().map(has_one).sum());
        recorder.count_aside_in_replicate(won, has_one(&hands[winner]));
    }
}
