//! The rules as tables that lanes look up.
//!
//! A *kind* is a rank with its powers: the black Jacks of Switch are one kind, and the red Jacks another.
//! A *run* is one copy of one suit. A run has at most one card of each kind, so it is a set of 16 bits.

use super::{
    bots::BotTables,
    vector::{FixedSet, SetTable, Table},
};
use crate::shed::{
    RequestKind, ShedRules,
    deck::{Deck, Face},
    view::Penalty,
};

/// The most kinds, runs, suits and ranks: what a table holds.
pub const MAX_ENTRIES: usize = 16;
/// Four bits say where a card is, and two of their values are the pack and the discards.
pub const MAX_SEATS: usize = 14;
/// The most kinds of penalty that are counted in vectors.
pub const COMMON_PENALTIES: usize = 4;

/// The bits of a card's powers. The lowest two are the request that it makes, or 0.
pub mod power {
    pub const SUIT_REQUEST: u8 = 1;
    pub const RANK_REQUEST: u8 = 2;
    pub const REQUEST: u8 = SUIT_REQUEST | RANK_REQUEST;
    pub const SKIP: u8 = 4;
    pub const REVERSE: u8 = 8;
}

/// The suit of a card that has none.
const NO_SUIT: u8 = 0xFF;

pub struct Layout {
    pub rules: ShedRules,
    pub runs: Vec<Run>,
    pub suit_of_run: Table,
    /// By kind: 0, or [`NO_SUIT`].
    pub suitless: Table,
    pub rank: Table,
    pub when_played: Powers,
    pub when_turned_up: Powers,
    /// By the top card's kind: what may be played in any suit as it is printed, under its request, and
    /// under its penalty.
    pub followers: SetTable,
    pub escapes: SetTable,
    pub stackers: SetTable,
    /// By rank.
    pub of_rank: SetTable,
    pub suited: FixedSet,
    pub plain: FixedSet,
    pub openers: FixedSet,
    /// The suits, and the ranks, that may be requested.
    pub requestable: [FixedSet; 2],
    /// The penalties that are likely to be taken most often.
    pub common_penalties: Vec<Penalty>,
    /// A table of `random` bots needs none.
    pub bots: Option<BotTables>,
}

pub struct Run {
    pub kinds: FixedSet,
    /// The same in every entry.
    pub suit: Table,
}

/// By kind.
pub struct Powers {
    pub penalty: Table,
    /// The bits of [`power`].
    pub others: Table,
}

/// The kinds of a deck, in order of rank. A kind that has suits is given the first.
pub struct Kinds(Vec<Face>);

impl Layout {
    /// `None` if the rules do not fit the lanes.
    pub fn new(rules: &ShedRules) -> Option<Self> {
        let (deck, kinds) = (&rules.deck, Kinds::of(&rules.deck));
        let runs = deck.cards().map(|card| deck.run_of(card) + 1).max()?;
        let last_rank = usize::from(kinds.0.last()?.rank);
        let all_penalties: usize = deck.cards().map(|card| usize::from(deck.face(card).penalty)).sum();
        if runs.max(kinds.0.len()).max(last_rank + 1) > MAX_ENTRIES
            || deck.len().max(all_penalties) > u8::MAX.into()
            || rules.players > MAX_SEATS
        {
            return None;
        }
        let run = |run: usize| {
            let faces =
                deck.cards().filter(|&card| deck.run_of(card) == run).map(|card| kind_of(deck.face(card)));
            let faces: Vec<Face> = faces.collect();
            Run {
                kinds: kinds.set(|kind| faces.contains(&kind)),
                suit: Table::new(|_| deck.suit_of_run(run) as u8),
            }
        };
        let names = |kind| FixedSet::new(deck.requests(kind).iter().map(|request| 1 << request.named).sum());
        Some(Self {
            runs: (0..runs).map(run).collect(),
            suit_of_run: Table::new(|run| deck.suit_of_run(run) as u8),
            suitless: kinds.table(|kind| if kind.suit.is_some() { 0 } else { NO_SUIT }),
            rank: kinds.table(|kind| kind.rank),
            when_played: Powers::new(&kinds, |kind| kind),
            when_turned_up: Powers::new(&kinds, |kind| rules.opening.powers_of(kind)),
            followers: kinds.sets(|card, top| card.rank == top.rank || card.wild || top.suit.is_none()),
            escapes: kinds.sets(|card, top| if card.rank == top.rank { rules.overrides } else { card.wild }),
            stackers: kinds.sets(|card, top| rules.stacking.admits(card, top)),
            of_rank: SetTable::new(|rank| kinds.bits(|kind| usize::from(kind.rank) == rank)),
            suited: kinds.set(|kind| kind.suit.is_some()),
            plain: kinds.set(|kind| !kind.is_action()),
            openers: kinds.set(|kind| rules.opening.admits(kind)),
            requestable: [RequestKind::Suit, RequestKind::Rank].map(names),
            common_penalties: common_penalties(rules, &kinds),
            bots: BotTables::new(rules, &kinds),
            rules: rules.clone(),
        })
    }
}

/// Each penalty card alone, and then two alike.
fn common_penalties(rules: &ShedRules, kinds: &Kinds) -> Vec<Penalty> {
    let stack = |depth: u32, kind: &Face| Penalty { depth, cards: depth * u32::from(kind.penalty) };
    let singles = kinds.0.iter().filter(|kind| kind.penalty > 0).map(|kind| stack(1, kind));
    let pairs = kinds.0.iter().filter(|&&kind| rules.stacking.admits(kind, kind)).map(|kind| stack(2, kind));
    let mut common = Vec::new();
    for penalty in singles.chain(pairs).filter(|penalty| penalty.cards <= u8::MAX.into()) {
        if !common.contains(&penalty) && common.len() < COMMON_PENALTIES {
            common.push(penalty);
        }
    }
    common
}

impl Powers {
    fn new(kinds: &Kinds, in_force: impl Fn(Face) -> Face) -> Self {
        let others = |face: Face| {
            let request =
                face.request.map_or(0, |kind| [power::SUIT_REQUEST, power::RANK_REQUEST][kind as usize]);
            request | (u8::from(face.skip) * power::SKIP) | (u8::from(face.reverse) * power::REVERSE)
        };
        Self {
            penalty: kinds.table(|kind| in_force(kind).penalty as u8),
            others: kinds.table(|kind| others(in_force(kind))),
        }
    }
}

fn kind_of(face: Face) -> Face {
    Face { suit: face.suit.map(|_| 0), ..face }
}

impl Kinds {
    fn of(deck: &Deck) -> Self {
        let mut kinds = Vec::new();
        for kind in deck.sorted(deck.cards()).into_iter().map(|card| kind_of(deck.face(card))) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        Self(kinds)
    }

    pub fn faces(&self) -> &[Face] {
        &self.0
    }

    pub fn bits(&self, test: impl Fn(Face) -> bool) -> u16 {
        self.0.iter().enumerate().map(|(kind, &face)| u16::from(test(face)) << kind).sum()
    }

    pub fn set(&self, test: impl Fn(Face) -> bool) -> FixedSet {
        FixedSet::new(self.bits(test))
    }

    fn table(&self, entry: impl Fn(Face) -> u8) -> Table {
        Table::new(|kind| self.0.get(kind).map_or(0, |&face| entry(face)))
    }

    /// For each top card, the kinds that go on it.
    fn sets(&self, goes_on: impl Fn(Face, Face) -> bool) -> SetTable {
        SetTable::new(|top| self.0.get(top).map_or(0, |&top| self.bits(|card| goes_on(card, top))))
    }
}
