//! The strategies as tables that lanes look up, each by player.

use super::{
    kinds::{Kinds, Sums},
    vector::{FixedSet, MaskTable, SetTable, Table},
};
use crate::{
    card_set::CardSet,
    deck::{Request, RequestKind},
    rules::ShedRules,
    style::{Strategy, When},
};

pub struct BotTables {
    pub has_strategy: MaskTable,
    /// The last preference first.
    pub order: Vec<PreferenceTables>,
    /// None if nobody keeps any card.
    pub keep: Option<KeepTables>,
    /// The last preference first. All strategies have the same.
    pub parting_order: Vec<FixedSet>,
    pub bluff: Table,
    pub cheat: Table,
    pub mistakes: Table,
    /// Each suit that has cards, with its runs.
    pub suits: Vec<(u8, Vec<usize>)>,
    /// The cards of each of the first sixteen ranks, a byte each.
    pub ranks_in: Sums<u128>,
}

pub struct PreferenceTables {
    pub always: SetTable,
    pub to_block: SetTable,
    pub is_in_suit: MaskTable,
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
        let players = |test: &dyn Fn(&Strategy) -> bool| {
            let bit = |player| u16::from(strategy(player).is_some_and(test)) << player;
            MaskTable::of((0..rules.players).map(bit).sum())
        };
        let sets = |cards: &dyn Fn(&Strategy) -> Option<CardSet>| {
            SetTable::new(|player| strategy(player).and_then(cards).map_or(0, |cards| kinds.of_cards(cards)))
        };
        let preference = |place: usize| {
            let of = |strategy: &Strategy, when| {
                strategy
                    .order
                    .get(place)
                    .filter(|preference| preference.when == when)
                    .map(|preference| preference.cards)
            };
            PreferenceTables {
                always: sets(&|strategy| of(strategy, When::Always)),
                to_block: sets(&|strategy| of(strategy, When::ToBlock)),
                is_in_suit: players(&|strategy| of(strategy, When::InSuit).is_some()),
            }
        };
        let suit = |&Request { named, .. }: &Request| {
            (named, (0..deck.runs()).filter(|&run| deck.suit_of_run(run) == usize::from(named)).collect())
        };
        Some(Self {
            has_strategy: players(&|_| true),
            order: (0..preferences).rev().map(preference).collect(),
            keep: strategies().any(|strategy| !strategy.keep.is_empty()).then(|| KeepTables {
                kinds: sets(&|strategy| Some(strategy.keep)),
                until: table(|strategy| strategy.keep_until),
                most: table(|strategy| strategy.keep_most),
                penalty: table(|strategy| strategy.keep_penalty),
                substitutes: players(&|strategy| strategy.substitutes),
            }),
            parting_order: Vec::from_iter(
                strategies()
                    .next()?
                    .parting_order
                    .iter()
                    .rev()
                    .map(|wanted| FixedSet::new(kinds.of_cards(wanted.cards))),
            ),
            cheat: table(|strategy| strategy.cheat),
            mistakes: table(|strategy| strategy.mistakes),
            bluff: table(|strategy| strategy.bluff),
            suits: deck.requests(RequestKind::Suit).iter().map(suit).collect(),
            ranks_in: kinds.sums(|kind| 1_u128.checked_shl(8 * u32::from(kind.rank)).unwrap_or(0)),
        })
    }
}
