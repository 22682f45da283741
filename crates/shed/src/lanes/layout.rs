//! The rules as tables that lanes look up.
//!
//! A *run* is one copy of one suit. It has at most one card of each [kind](super::kinds), so it is a set of 16 bits.

use std::sync::{Arc, OnceLock};

use super::{
    bot_tables::BotTables,
    fit::{MAX_ENTRIES, fits},
    kinds::{Kinds, kind_of},
    vector::{FixedSet, MaskTable, SetTable, Table},
};
use crate::{
    card_group::CardGroup,
    deck::{Cancel, Face, Hands, RequestKind},
    penalty::Penalty,
    rules::{Blocked, Multiples, Opening, ShedRules, Stacking},
    state::CompiledRules,
};

/// The most kinds of penalty that are counted in vectors.
pub const COMMON_PENALTIES: usize = 4;

/// The bits of a card's powers. The lowest two are the request that it makes, or 0.
pub mod power {
    use super::{Cancel, Face, Hands, RequestKind};

    pub const SUIT_REQUEST: u8 = 1;
    pub const RANK_REQUEST: u8 = 2;
    pub const REQUEST: u8 = SUIT_REQUEST | RANK_REQUEST;
    pub const SKIP: u8 = 4;
    pub const REVERSE: u8 = 8;
    pub const AGAIN: u8 = 16;
    pub const CANCEL: u8 = 32;
    pub const SWAP: u8 = 64;
    pub const ROTATE: u8 = 128;

    pub fn of(face: Face) -> u8 {
        let cancels = match face.cancel {
            Cancel::SameRank | Cancel::Any => true,
            Cancel::None => false,
        };
        let flags = [(face.skip > 0, SKIP), (face.reverse, REVERSE), (face.again, AGAIN), (cancels, CANCEL)];
        let trade = match face.hands {
            Hands::Swap => SWAP,
            Hands::Rotate => ROTATE,
            Hands::None => 0,
        };
        let request = face.request.map_or(0, of_request);
        flags.into_iter().filter(|&(has_it, _)| has_it).fold(request | trade, |bits, (_, bit)| bits | bit)
    }

    pub fn of_request(kind: RequestKind) -> u8 {
        match kind {
            RequestKind::Suit => SUIT_REQUEST,
            RequestKind::Rank => RANK_REQUEST,
        }
    }
}

/// The suit of a card that has none.
const NO_SUIT: u8 = 0xFF;

pub struct Layout {
    pub rules: ShedRules,
    /// For games that are handed over to the state. Most short runs have none, so it is made only when needed.
    pub compiled: OnceLock<Arc<CompiledRules>>,
    pub runs: Vec<Run>,
    pub suit_of_run: Table,
    /// By kind: 0, or [`NO_SUIT`].
    pub suitless: Table,
    pub rank: Table,
    pub when_played: Powers,
    pub when_turned_up: Powers,
    /// The bits of [`power`] that any card has, played or turned up. A step leaves out the others.
    powers_in_deck: u8,
    /// By the top card's kind: what may be played in any suit as it is printed, under its request, and
    /// under its penalty.
    pub followers: SetTable,
    pub escapes: SetTable,
    pub stackers: SetTable,
    /// By the top card's kind: what may be played in the suit in force, and what in its own under its penalty.
    pub in_suit: SetTable,
    pub stackers_in_suit: SetTable,
    /// By the kind just played: what may follow it in the same turn.
    pub multiples: SetTable,
    /// By the top card's kind: that same kind, if a twin may jump in on it.
    pub twins: SetTable,
    pub restricted: Option<FixedSet>,
    pub trades: Trades,
    pub extras: Extras,
    pub points: Points,
    /// By rank.
    pub of_rank: SetTable,
    pub suited: FixedSet,
    pub plain: FixedSet,
    pub openers: FixedSet,
    /// The suits, and the ranks, that may be requested.
    pub requestable: [FixedSet; 2],
    /// The penalties that are likely to be taken most often.
    pub common_penalties: Vec<Penalty>,
    pub bots: Option<BotTables>,
    /// The rules' groups for `per-card`, with a bit for each kind of each run.
    pub card_groups: Vec<CardGroup>,
    /// Whether a step needs a hand run by run: for a strategy, for further cards, or for `detail`.
    pub looks_through_hands: bool,
    /// Whether a card's suit can let it pass a penalty on.
    pub stacks_by_suit: bool,
    /// Whether a turn may have more than one card.
    pub has_multiples: bool,
    /// Whether the request of the card that is turned up is the starter's first turn.
    pub starter_requests: bool,
    /// Whether a game in which nobody can play or draw may still have a winner.
    pub scores_blocked_games: bool,
}

pub struct Run {
    pub kinds: FixedSet,
    /// By suit: whether it is the run's.
    pub has_suit: MaskTable,
}

/// The rules and metrics that most games do without. The step is compiled once more for games that have none of them,
/// because even the tests for them would cost those games a tenth of their speed.
#[derive(Clone, Copy, PartialEq)]
pub struct Extras {
    pub detail: bool,
    pub per_card: bool,
    pub jump_in: bool,
    pub trades: bool,
}

impl Extras {
    pub const NONE: Self = Self { detail: false, per_card: false, jump_in: false, trades: false };
}

/// The kinds that trade hands.
pub struct Trades {
    pub swapping: FixedSet,
    pub rotating: FixedSet,
}

pub enum Points {
    /// Every card is worth this many.
    Each(u32),
    /// For each half of a set of kinds, by its value.
    ByKind(Box<[[u32; 256]; 2]>),
}

/// By kind.
pub struct Powers {
    pub penalty: Table,
    /// The bits of [`power`].
    pub others: Table,
}

impl Layout {
    /// `None` if the rules do not fit the lanes.
    pub fn new(rules: &ShedRules) -> Option<Self> {
        let (deck, kinds) = (&rules.deck, Kinds::of(&rules.deck));
        if !fits(rules, &kinds) {
            return None;
        }
        let stacks_by_suit = match rules.stacking {
            Stacking::SuitOrRank => true,
            Stacking::SameRank | Stacking::Upward | Stacking::Any | Stacking::None => false,
        };
        let has_multiples = match rules.multiples {
            Multiples::Plain | Multiples::Any => true,
            Multiples::None => false,
        };
        let run = |run: usize| {
            let faces =
                deck.cards().filter(|&card| deck.run_of(card) == run).map(|card| kind_of(deck.face(card)));
            let faces: Vec<Face> = faces.collect();
            Run {
                kinds: kinds.set(|kind| faces.contains(&kind)),
                has_suit: MaskTable::of(1 << deck.suit_of_run(run)),
            }
        };
        let names = |kind| FixedSet::new(deck.requests(kind).iter().map(|request| 1 << request.named).sum());
        // A card's place among the kinds of all the runs, laid end to end.
        let bit_of = |card| {
            let kind = kinds.bits(|kind| kind == kind_of(deck.face(card))).trailing_zeros();
            (deck.run_of(card) * MAX_ENTRIES) as u8 + kind as u8
        };
        Some(Self {
            runs: (0..deck.runs()).map(run).collect(),
            suit_of_run: Table::new(|run| deck.suit_of_run(run) as u8),
            suitless: kinds.table(|kind| if kind.suit.is_some() { 0 } else { NO_SUIT }),
            rank: kinds.table(|kind| kind.rank),
            when_played: Powers::new(&kinds, |kind| kind),
            when_turned_up: Powers::new(&kinds, |kind| rules.opening.powers_of(kind)),
            powers_in_deck: deck
                .faces()
                .flat_map(|face| [face, rules.opening.powers_of(face)])
                .fold(0, |bits, face| bits | power::of(face)),
            followers: kinds.sets(Face::follows_in_any_suit),
            escapes: kinds.sets(|card, top| rules.escapes_request(card, top)),
            // A kind has no one suit, so what stacks by its suit is kept apart.
            stackers: kinds.sets(|card, top| rules.answers_penalty(Face { suit: None, ..card }, top)),
            stackers_in_suit: kinds
                .sets(|card, top| stacks_by_suit && card.suit.is_some() && rules.stacking.admits(card, top)),
            in_suit: kinds.sets(|card, _| card.suit.is_some()),
            multiples: kinds.sets(|card, last| rules.multiples.admits(card, last)),
            twins: kinds.sets(|card, top| card == top && !top.is_action),
            extras: Extras {
                detail: rules.detail,
                per_card: !rules.card_groups.is_empty(),
                jump_in: rules.jump_in,
                trades: rules.has_card(|face| face.hands != Hands::None),
            },
            trades: Trades {
                swapping: kinds.set(|kind| kind.hands == Hands::Swap),
                rotating: kinds.set(|kind| kind.hands == Hands::Rotate),
            },
            restricted: rules.has_card(|face| face.restricted).then(|| kinds.set(|kind| kind.restricted)),
            points: match kinds.faces()[0].points {
                each if deck.faces().all(|face| face.points == each) => Points::Each(each.into()),
                _ => Points::ByKind(kinds.sums(|kind| kind.points.into())),
            },
            of_rank: SetTable::new(|rank| kinds.bits(|kind| usize::from(kind.rank) == rank)),
            suited: kinds.set(|kind| kind.suit.is_some()),
            plain: kinds.set(|kind| !kind.is_action),
            openers: kinds.set(|kind| rules.opening.admits(kind)),
            requestable: [RequestKind::Suit, RequestKind::Rank].map(names),
            common_penalties: common_penalties(rules, &kinds),
            card_groups: rules.card_groups.iter().map(|group| group.renumbered(deck, bit_of)).collect(),
            bots: BotTables::new(rules, &kinds),
            looks_through_hands: !rules.are_all_random() || has_multiples || rules.detail,
            stacks_by_suit,
            has_multiples,
            starter_requests: match rules.opening {
                Opening::Starter => true,
                Opening::Dealer | Opening::Plain => false,
            },
            scores_blocked_games: match rules.blocked {
                Blocked::FewestPoints => true,
                Blocked::Unfinished => false,
            },
            rules: rules.clone(),
            compiled: OnceLock::new(),
        })
    }

    /// Whether some card has one of these powers.
    #[inline(always)]
    pub fn has(&self, powers: u8) -> bool {
        self.powers_in_deck & powers != 0
    }
}

/// Each penalty card alone, and then two alike.
fn common_penalties(rules: &ShedRules, kinds: &Kinds) -> Vec<Penalty> {
    let stack = |depth: u32, kind: &Face| Penalty { depth, cards: depth * u32::from(kind.penalty) };
    let singles = kinds.faces().iter().filter(|kind| kind.penalty > 0).map(|kind| stack(1, kind));
    let pairs =
        kinds.faces().iter().filter(|&&kind| rules.stacking.admits(kind, kind)).map(|kind| stack(2, kind));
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
        Self {
            penalty: kinds.table(|kind| in_force(kind).penalty as u8),
            others: kinds.table(|kind| power::of(in_force(kind))),
        }
    }
}
