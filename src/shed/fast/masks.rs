//! The rules, compiled once into sets of cards, so that the legal cards are `hand & allowed`.

use crate::{
    shed::{
        Card, Request, RequestKind, ShedRules, Stacking,
        deck::{Face, MOST_CARDS},
        rules::Opening,
        view::Class,
    },
    sim::Bits,
};

/// What follows from one card. Any byte indexes a table of these without a check.
#[derive(Clone, Copy)]
pub struct CardMasks<const WORDS: usize> {
    pub itself: Bits<WORDS>,
    /// What may be played on it, as printed.
    pub followers: Bits<WORDS>,
    /// What passes its penalty on.
    pub stackers: Bits<WORDS>,
    /// What overrides its request, even while meeting it.
    pub overriders: Bits<WORDS>,
    /// What may be played under its request without meeting it.
    pub escapes: Bits<WORDS>,
    pub face: Face,
    pub is_action: bool,
}

pub struct Masks<const WORDS: usize> {
    cards: [CardMasks<WORDS>; MOST_CARDS],
    /// By kind of request, and by what is named.
    meeting: [[Bits<WORDS>; MOST_CARDS]; 2],
    plain: Bits<WORDS>,
    not_wild: Bits<WORDS>,
    attacks: Bits<WORDS>,
    answers: Bits<WORDS>,
    /// What may be turned up at the start.
    pub openers: Bits<WORDS>,
}

impl<const WORDS: usize> Masks<WORDS> {
    pub fn new(rules: &ShedRules) -> Box<Self> {
        let deck = &rules.deck;
        let cards_where = |test: &dyn Fn(Face) -> bool| -> Bits<WORDS> {
            deck.cards().filter(|&card| test(deck.face(card))).map(|card| card.0).collect()
        };
        let class = |class: Class| cards_where(&|face| class.includes(face));
        let (all, wild, penalties) =
            (cards_where(&|_| true), cards_where(&|face| face.wild), cards_where(&|face| face.penalty > 0));
        let mut meeting = [[Bits::EMPTY; MOST_CARDS]; 2];
        for card in deck.cards() {
            let Face { suit, rank, .. } = deck.face(card);
            for (sets, named) in meeting.iter_mut().zip([suit, Some(rank)]) {
                if let Some(set) = named.map(|named| &mut sets[usize::from(named)]) {
                    *set = *set | Bits::only(card.0);
                }
            }
        }
        let of_card = |index: usize| {
            let card = Card(index.min(deck.len() - 1) as u8);
            let face = deck.face(card);
            let same_rank = meeting[RequestKind::Rank as usize][usize::from(face.rank)];
            let same_suit =
                face.suit.map_or(all, |suit| meeting[RequestKind::Suit as usize][usize::from(suit)]);
            let overriders = if rules.overrides { same_rank } else { Bits::EMPTY };
            CardMasks {
                itself: Bits::only(card.0),
                followers: same_suit | same_rank | wild,
                stackers: match rules.stacking {
                    Stacking::SameRank => penalties & same_rank,
                    Stacking::Any => penalties,
                    Stacking::None => Bits::EMPTY,
                },
                overriders,
                escapes: overriders | wild & !same_rank,
                face,
                is_action: face.is_action(),
            }
        };
        let (plain, not_wild) = (class(Class::Plain), class(Class::NotWild));
        Box::new(Self {
            cards: std::array::from_fn(of_card),
            meeting,
            plain,
            not_wild,
            attacks: class(Class::Attack),
            answers: class(Class::Answer),
            openers: match rules.opening {
                Opening::Starter => all,
                Opening::Dealer => not_wild,
                Opening::Plain => plain,
            },
        })
    }

    #[inline(always)]
    pub fn of(&self, card: Card) -> &CardMasks<WORDS> {
        &self.cards[usize::from(card.0)]
    }

    #[inline(always)]
    pub fn class(&self, class: Class) -> Bits<WORDS> {
        match class {
            Class::Plain => self.plain,
            Class::NotWild => self.not_wild,
            Class::Attack => self.attacks,
            Class::Answer => self.answers,
            Class::Meeting(Request { kind, named }) => self.meeting[kind as usize][usize::from(named)],
        }
    }
}
