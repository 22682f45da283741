//! The strategies as tables that lanes look up, each by player.

use super::{
    kinds::{Kinds, kind_of},
    vector::{MaskTable, SetTable, Table},
};
use crate::{
    card_set::CardSet,
    deck::{Request, RequestKind},
    rules::ShedRules,
    style::{Preference, Strategy},
};

pub struct BotTables {
    pub has_strategy: MaskTable,
    /// The last preference first.
    pub order: Vec<PreferenceTables>,
    /// None if nobody keeps any card.
    pub keep: Option<KeepTables>,
    pub bluff: Table,
    /// Each suit that has cards, with its runs.
    pub suits: Vec<(u8, Vec<usize>)>,
    /// For each half of a set of kinds and its value: the cards of each rank, a byte each.
    pub ranks_in: Box<[[u128; 256]; 2]>,
}

pub struct PreferenceTables {
    pub always: SetTable,
    pub to_block: SetTable,
}

pub struct KeepTables {
    pub kinds: SetTable,
    pub until: Table,
    pub most: Table,
    pub penalty: Table,
    pub substitutes: MaskTable,
}

impl BotTables {
    /// A table of `random` bots needs none.
    pub fn new(rules: &ShedRules, kinds: &Kinds) -> Option<Self> {
        let deck = &rules.deck;
        let strategies = || rules.bots.iter().filter_map(|bot| bot.style.strategy());
        let preferences = strategies().map(|strategy| strategy.order.len()).max()?;
        let strategy = |player: usize| rules.bots.get(player)?.style.strategy();
        let table = |entry: fn(&Strategy) -> u8| Table::new(|player| strategy(player).map_or(0, entry));
        let players = |test: fn(&Strategy) -> bool| {
            let bit = |player| u16::from(strategy(player).is_some_and(test)) << player;
            MaskTable::of((0..rules.players).map(bit).sum())
        };
        let sets = |cards: &dyn Fn(&Strategy) -> Option<CardSet>| {
            let kinds_of = |cards: CardSet| {
                kinds.bits(|kind| cards.cards().any(|card| kind_of(deck.face(card)) == kind))
            };
            SetTable::new(|player| strategy(player).and_then(cards).map_or(0, kinds_of))
        };
        let preference = |place: usize| {
            let of = |to_block| {
                sets(&|strategy| {
                    let &Preference { cards, only_to_block } = strategy.order.get(place)?;
                    (only_to_block == to_block).then_some(cards)
                })
            };
            PreferenceTables { always: of(false), to_block: of(true) }
        };
        let suit = |&Request { named, .. }: &Request| {
            (named, (0..deck.runs()).filter(|&run| deck.suit_of_run(run) == usize::from(named)).collect())
        };
        Some(Self {
            has_strategy: players(|_| true),
            order: (0..preferences).rev().map(preference).collect(),
            keep: strategies().any(|strategy| !strategy.keep.is_empty()).then(|| KeepTables {
                kinds: sets(&|strategy| Some(strategy.keep)),
                until: table(|strategy| strategy.keep_until),
                most: table(|strategy| strategy.keep_most),
                penalty: table(|strategy| strategy.keep_penalty),
                substitutes: players(|strategy| strategy.substitutes),
            }),
            bluff: table(|strategy| strategy.bluff),
            suits: deck.requests(RequestKind::Suit).iter().map(suit).collect(),
            ranks_in: kinds.sums(|kind| 1 << (8 * kind.rank)),
        })
    }
}
