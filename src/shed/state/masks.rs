//! The rules, compiled once into sets of cards, so that the legal cards are `hand & allowed`.

use std::sync::Arc;

use super::cards::{CardSet, Pack};
use crate::shed::{
    Card, Request, RequestKind, ShedRules,
    deck::{Face, MAX_CARDS},
    view::Class,
};

/// What follows from one card.
#[derive(Clone, Copy)]
pub struct CardMasks {
    pub itself: CardSet,
    /// What may be played on it, as printed.
    pub followers: CardSet,
    /// What passes its penalty on.
    pub stackers: CardSet,
    /// What overrides its request, even while meeting it.
    pub overriders: CardSet,
    /// What may be played under its request without meeting it.
    pub escapes: CardSet,
    pub face: Face,
    pub is_action: bool,
}

/// Rules with their masks. Any byte indexes these tables without a check.
pub struct CompiledRules {
    pub rules: ShedRules,
    cards: [CardMasks; MAX_CARDS],
    /// By kind of request, and by what is named.
    meeting: [[CardSet; MAX_CARDS]; 2],
    plain: CardSet,
    not_wild: CardSet,
    attacks: CardSet,
    answers: CardSet,
    /// What may be turned up at the start.
    pub openers: CardSet,
    pub full_pack: Pack,
}

impl CompiledRules {
    pub fn new(rules: &ShedRules) -> Arc<Self> {
        let deck = &rules.deck;
        let cards_where = |test: &dyn Fn(Face) -> bool| -> CardSet {
            deck.cards().filter(|&card| test(deck.face(card))).map(|card| card.0).collect()
        };
        let class = |class: Class| cards_where(&|face| class.includes(face));
        let all = cards_where(&|_| true);
        let mut meeting = [[CardSet::EMPTY; MAX_CARDS]; 2];
        for card in deck.cards() {
            let Face { suit, rank, .. } = deck.face(card);
            for (sets, named) in meeting.iter_mut().zip([suit, Some(rank)]) {
                if let Some(set) = named.map(|named| &mut sets[usize::from(named)]) {
                    *set = *set | CardSet::only(card.0);
                }
            }
        }
        let (wild, penalties) = (cards_where(&|face| face.wild), cards_where(&|face| face.penalty > 0));
        let of_card = |index: usize| {
            let card = Card(index.min(deck.len() - 1) as u8);
            let face = deck.face(card);
            let same_rank = meeting[RequestKind::Rank as usize][usize::from(face.rank)];
            let same_suit =
                face.suit.map_or(all, |suit| meeting[RequestKind::Suit as usize][usize::from(suit)]);
            let overriders = if rules.overrides { same_rank } else { CardSet::EMPTY };
            let stacks = |other: &Card| face.penalty > 0 && rules.stacking.admits(deck.face(*other), face);
            CardMasks {
                itself: CardSet::only(card.0),
                followers: same_suit | same_rank | wild,
                stackers: penalties.cards().filter(stacks).map(|card| card.0).collect(),
                overriders,
                escapes: overriders | wild & !same_rank,
                face,
                is_action: face.is_action(),
            }
        };
        Arc::new(Self {
            rules: rules.clone(),
            cards: std::array::from_fn(of_card),
            meeting,
            plain: class(Class::Plain),
            not_wild: class(Class::NotWild),
            attacks: class(Class::Attack),
            answers: class(Class::Answer),
            openers: cards_where(&|face| rules.opening.admits(face)),
            full_pack: Pack::new(all),
        })
    }

    #[inline(always)]
    pub fn of(&self, card: Card) -> &CardMasks {
        &self.cards[usize::from(card.0)]
    }

    #[inline(always)]
    pub fn class(&self, class: Class) -> CardSet {
        match class {
            Class::Plain => self.plain,
            Class::NotWild => self.not_wild,
            Class::Attack => self.attacks,
            Class::Answer => self.answers,
            Class::Meeting(Request { kind, named }) => self.meeting[kind as usize][usize::from(named)],
        }
    }
}
