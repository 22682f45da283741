//! The rules, compiled once into sets of cards, so that the legal cards are `hand & allowed`.

use std::{collections::BTreeSet, sync::Arc};

use oddsmith_core::sim::settings::Choice;

use super::cards::Pack;
use crate::{
    aftermath::Script,
    card_set::{Card, CardSet, MAX_CARDS},
    deck::{Face, Hands, Request},
    rules::{ShedRules, SkipStacking},
    view::Class,
};

/// What follows from one card. The sets leave out any card that shuns it.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct CardMasks {
    pub itself: CardSet,
    /// What may be played on it, as printed.
    pub followers: CardSet,
    /// What passes its penalty on, or cancels it.
    pub stackers: CardSet,
    /// What overrides its request, even while meeting it.
    pub overriders: CardSet,
    /// What may be played under its request without meeting it.
    pub escapes: CardSet,
    /// What may follow it in the same turn.
    pub multiples: CardSet,
    /// What continues a run from it.
    pub in_run: CardSet,
    /// What may jump in on it.
    pub twins: CardSet,
    /// What never goes on it.
    pub shunning: CardSet,
    pub face: Face,
    pub script: Script,
    /// Whether `multiples` or `in_run` has any card.
    pub may_be_followed: bool,
    /// Whether anything but jumping in can follow it as the last card of a turn.
    pub has_last_powers: bool,
}

/// Rules with their masks. Any byte indexes these tables without a check.
pub struct CompiledRules {
    pub rules: ShedRules,
    cards: [CardMasks; MAX_CARDS],
    /// By kind of request, and by what is named.
    meeting: [[CardSet; MAX_CARDS]; 2],
    /// What may be the last card of a hand, unless every card may.
    pub finishers: Option<CardSet>,
    /// What skips at a larger table, and what skips between two players.
    pub skipping: [CardSet; 2],
    shedding: CardSet,
    /// Whether the cards of a turn have to be followed, in a `Turn`.
    pub follows_turns: bool,
    pub has_aftermath: bool,
    /// By how they move hands.
    moving: [CardSet; 3],
    pub restricted: CardSet,
    /// Each number of points, with the cards that have it.
    by_points: Vec<(u32, CardSet)>,
    /// What may be turned up at the start.
    pub openers: CardSet,
    pub full_pack: Pack,
}

impl CompiledRules {
    pub fn new(rules: &ShedRules) -> Arc<Self> {
        let deck = &rules.deck;
        let cards_where = |test: &dyn Fn(Face) -> bool| deck.cards_where(test);
        let class = |class: Class| cards_where(&|face| class.includes(face));
        let mut meeting = [[CardSet::EMPTY; MAX_CARDS]; 2];
        for card in deck.cards() {
            let Face { suit, rank, .. } = deck.face(card);
            for (sets, named) in meeting.iter_mut().zip([suit, Some(rank)]) {
                if let Some(set) = named.map(|named| &mut sets[usize::from(named)]) {
                    *set = *set | CardSet::only(card.0);
                }
            }
        }
        let has_aftermath = rules.has_aftermath();
        let of_face = |top: Face| {
            let goes_on = |test: &dyn Fn(Face) -> bool| cards_where(&|card| test(card) && !card.shuns(top));
            let multiples = goes_on(&|card| rules.multiples.admits(card, top));
            let in_run = goes_on(&|card| rules.runs && card.suit == top.suit && card.continues_run(top));
            CardMasks {
                itself: CardSet::EMPTY,
                followers: goes_on(&|card| card.suit == top.suit || card.follows_in_any_suit(top)),
                stackers: goes_on(&|card| rules.answers_penalty(card, top)),
                overriders: goes_on(&|card| rules.overrides_request(card, top)),
                escapes: goes_on(&|card| rules.escapes_request(card, top)),
                multiples,
                in_run,
                twins: goes_on(&|card| rules.jump_in && card == top && !top.is_action),
                shunning: cards_where(&|card| card.shuns(top)),
                face: top,
                script: Script::of(top),
                may_be_followed: !(multiples | in_run).is_empty(),
                has_last_powers: top.is_action || has_aftermath,
            }
        };
        let mut cards = [of_face(Face::default()); MAX_CARDS];
        for copies in deck.sorted(deck.cards()).chunk_by(|&a, &b| deck.face(a) == deck.face(b)) {
            let masks = of_face(deck.face(copies[0]));
            for card in copies {
                cards[usize::from(card.0)] = CardMasks { itself: CardSet::only(card.0), ..masks };
            }
        }
        let values: BTreeSet<u16> = deck.faces().map(|face| face.points).collect();
        let worth = |value: u16| (value.into(), cards_where(&|face| face.points == value));
        Arc::new(Self {
            rules: rules.clone(),
            cards,
            by_points: values.into_iter().map(worth).collect(),
            moving: std::array::from_fn(|how| class(Class::Moving(Hands::ALL[how]))),
            restricted: cards_where(&|face| face.restricted),
            meeting,
            finishers: rules
                .has_card(|face| !rules.may_finish(face))
                .then(|| cards_where(&|face| rules.may_finish(face))),
            skipping: [3, 2].map(|players| cards_where(&|face| face.skips_among(players) > 0)),
            shedding: class(Class::ShedsSuit),
            has_aftermath,
            follows_turns: rules.runs
                || rules.challenge
                || rules.skip_stacking != SkipStacking::None
                || rules.has_card(|face| face.opens_suit),
            openers: cards_where(&|face| rules.opening.admits(face)),
            full_pack: Pack::new(cards_where(&|_| true)),
        })
    }

    #[inline(always)]
    pub fn of(&self, card: Card) -> &CardMasks {
        &self.cards[usize::from(card.0)]
    }

    #[inline(always)]
    pub fn points(&self, cards: CardSet) -> u32 {
        let mut points = 0;
        for &(value, worth_it) in &self.by_points {
            points += value * (cards & worth_it).len();
        }
        points
    }

    #[inline(always)]
    pub fn class(&self, class: Class) -> CardSet {
        match class {
            Class::Moving(how) => self.moving[how as usize],
            Class::ShedsSuit => self.shedding,
            Class::Meeting(Request { kind, named }) => self.meeting[kind as usize][usize::from(named)],
        }
    }
}
