//! The rules as tables that lanes look up.
//!
//! A *run* is one copy of one suit. It has at most one card of each [kind](super::kinds), so it is a set of 16 bits, or of 24
//! in a wide layout.

use std::sync::{Arc, OnceLock};

use super::{
    bot_tables::BotTables,
    extras::Extras,
    fit::{fits, most_of_a_rank},
    kinds::{Kinds, Sums},
    vector::{FixedSet, KindSets, KindTable, KindTest, MaskTable, NARROW, SetTable, Table},
};
use crate::{
    aftermath::Script,
    deck::{Cancel, Face, Hands, RequestKind},
    effect::PenaltyTo,
    limits::Limits,
    penalty::Penalty,
    rules::{Blocked, FALSE_CHALLENGE_FINE, Multiples, Opening, ShedRules, Stacking},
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
pub const NO_SUIT: u8 = 0xFF;

pub struct Layout {
    pub rules: ShedRules,
    /// For games that are handed over to the state. Most short runs have none, so it is made only when needed.
    pub compiled: OnceLock<Arc<CompiledRules>>,
    pub kinds: Kinds,
    pub runs: Vec<Run>,
    pub suit_of_run: Table,
    /// By kind: 0, or `NO_SUIT`.
    pub suitless: KindTable,
    pub rank: KindTable,
    pub when_played: Powers,
    pub when_turned_up: Powers,
    /// The bits of [`power`] that any card has, played or turned up. A step leaves out the others.
    powers_in_deck: u8,
    /// By the top card's kind: what may be played in any suit as it is printed, under its request, and
    /// under its penalty.
    pub followers: KindSets,
    pub escapes: KindSets,
    pub stackers: KindSets,
    /// By the top card's kind: what may be played in the suit in force, and what in its own under its penalty.
    pub in_suit: KindSets,
    pub stackers_in_suit: KindSets,
    /// By the kind just played: what may follow it in the same turn.
    pub multiples: KindSets,
    /// By the top card's kind: that same kind, if a twin may jump in on it.
    pub twins: KindSets,
    pub restricted: Option<FixedSet>,
    pub trades: Trades,
    pub extras: Extras,
    pub points: Sums<u32>,
    /// What every card is worth, if all are worth the same.
    pub points_of_each: Option<u32>,
    /// By rank.
    pub of_rank: SetTable,
    pub suited: FixedSet,
    /// What may be the last card of a hand, unless every card may.
    pub finishers: Option<FixedSet>,
    pub openers: FixedSet,
    /// The suits, and the ranks, that may be requested.
    pub requestable: [FixedSet; 2],
    /// The penalties that are likely to be taken most often.
    pub common_penalties: Vec<Penalty>,
    pub bots: Option<BotTables>,
    /// The rules' groups for `per-card`.
    pub card_groups: Vec<KindGroup>,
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

    /// The rest is for the `extras`. By the top card's kind: the kinds of its rank, and those that continue a run.
    pub same_rank: KindSets,
    pub in_run: KindSets,
    /// What skips at a larger table, and what skips between two players.
    pub skipping: [FixedSet; 2],
    /// By kind.
    pub skips_between_two: KindTable,
    pub may_be_challenged: KindTest,
    pub sheds_suit: KindTest,
    pub shedding: FixedSet,
    pub opens_suit: KindTest,
    pub is_roulette: KindTest,
    pub has_effects: KindTest,
    pub sends_penalty: KindTest,
    pub scripts: Vec<Script>,
    /// The size of hand that knocks a player out, or one that no hand reaches.
    pub full_hand: u8,
    /// Beyond these, the next turn could overflow a byte. The state then plays the game anew.
    pub most_owed: u8,
    pub most_skips: u8,
}

pub struct Run {
    pub kinds: FixedSet,
    pub suit: u8,
    /// By suit: whether it is the run's.
    pub has_suit: MaskTable,
}

/// The kinds that trade hands.
pub struct Trades {
    pub swapping: FixedSet,
    pub rotating: FixedSet,
}

/// Cards whose worth is measured together: some kinds, in one suit or in all.
pub struct KindGroup {
    pub kinds: u32,
    pub suit: Option<u8>,
}

/// By kind.
pub struct Powers {
    pub penalty: KindTable,
    pub skips: KindTable,
    /// The bits of [`power`].
    pub others: KindTable,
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
            let cards = deck.cards().filter(|&card| deck.run_of(card) == run);
            Run {
                kinds: FixedSet::new(cards.map(|card| 1 << kinds.of_card(card)).sum()),
                suit: deck.suit_of_run(run) as u8,
                has_suit: MaskTable::of(1 << deck.suit_of_run(run)),
            }
        };
        let names = |kind| {
            FixedSet::new(
                deck.requests(kind)
                    .iter()
                    .filter_map(|request| 1_u16.checked_shl(request.named.into()))
                    .map(u32::from)
                    .sum(),
            )
        };
        let extras = Extras::of(rules);
        Some(Self {
            runs: (0..deck.runs()).map(run).collect(),
            suit_of_run: Table::new(|run| deck.suit_of_run(run) as u8),
            suitless: kinds.table(|kind| if kind.suit.is_some() { 0 } else { NO_SUIT }),
            rank: kinds.table(|kind| kind.rank),
            // The request of a roulette is left to the next player.
            when_played: Powers::new(&kinds, |kind| {
                if kind.roulette { Face { request: None, ..kind } } else { kind }
            }),
            when_turned_up: Powers::new(&kinds, |kind| rules.opening.powers_of(kind)),
            powers_in_deck: deck
                .different_faces()
                .flat_map(|face| [face, rules.opening.powers_of(face)])
                .fold(0, |bits, face| bits | power::of(face)),
            followers: kinds.sets(Face::follows_in_any_suit),
            escapes: kinds.sets(|card, top| rules.escapes_request(card, top)),
            // A kind has no one suit, so what stacks by its suit is kept apart.
            stackers: kinds.sets(|card, top| rules.answers_penalty(Face { suit: None, ..card }, top)),
            stackers_in_suit: kinds
                .sets(|card, top| stacks_by_suit && card.suit.is_some() && rules.answers_penalty(card, top)),
            in_suit: kinds.sets(|card, _| card.suit.is_some()),
            multiples: kinds.sets(|card, last| rules.multiples.admits(card, last)),
            twins: kinds.sets(|card, top| card == top && !top.is_action),
            extras,
            trades: Trades {
                swapping: kinds.set(|kind| kind.hands == Hands::Swap),
                rotating: kinds.set(|kind| kind.hands == Hands::Rotate),
            },
            restricted: rules.has_card(|face| face.restricted).then(|| kinds.set(|kind| kind.restricted)),
            points: kinds.sums(|kind| kind.points.into()),
            points_of_each: Some(kinds.faces()[0].points.into())
                .filter(|&each| kinds.faces().iter().all(|kind| u32::from(kind.points) == each)),
            of_rank: SetTable::new(|rank| kinds.bits(|kind| usize::from(kind.rank) == rank)),
            suited: kinds.set(|kind| kind.suit.is_some()),
            finishers: rules
                .has_card(|face| !rules.may_finish(face))
                .then(|| kinds.set(|kind| rules.may_finish(kind))),
            openers: kinds.set(|kind| rules.opening.admits(kind)),
            requestable: [RequestKind::Suit, RequestKind::Rank].map(names),
            common_penalties: common_penalties(rules, &kinds),
            card_groups: Vec::from_iter(
                rules
                    .card_groups
                    .iter()
                    .map(|group| KindGroup { kinds: kinds.of_cards(group.cards), suit: group.suit }),
            ),
            bots: BotTables::new(rules, &kinds),
            looks_through_hands: !rules.are_all_random() || has_multiples || extras.runs || rules.detail,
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
            same_rank: kinds.sets(|card, top| card.rank == top.rank),
            in_run: kinds.sets(|card, top| rules.runs && card.continues_run(top)),
            skipping: [3, 2].map(|players| kinds.set(|kind| kind.skips_among(players) > 0)),
            skips_between_two: kinds.table(|kind| kind.skips_among(2) as u8),
            may_be_challenged: kinds.test(|kind| kind.restricted && kind.penalty > 0),
            sheds_suit: kinds.test(|kind| kind.sheds_suit),
            shedding: kinds.set(|kind| kind.sheds_suit),
            opens_suit: kinds.test(|kind| kind.opens_suit),
            is_roulette: kinds.test(|kind| kind.roulette),
            has_effects: kinds.test(|kind| !kind.effects.is_empty()),
            sends_penalty: kinds.test(|kind| kind.penalty_to != PenaltyTo::Next),
            scripts: kinds.faces().iter().copied().map(Script::of).collect(),
            full_hand: rules.out_at.map_or(u8::MAX, |cards| cards.min(u8::MAX.into()) as u8),
            most_owed: match extras.refereed && Limits::new(rules).penalty_can_grow_on {
                true => {
                    u8::MAX - (most_of_a_rank(deck, |face| face.penalty.into()) + FALSE_CHALLENGE_FINE) as u8
                }
                false => u8::MAX,
            },
            most_skips: u8::MAX - most_of_a_rank(deck, |face| face.skips_among(2)) as u8,
            kinds,
            rules: rules.clone(),
            compiled: OnceLock::new(),
        })
    }

    /// Whether its sets of kinds need a third byte.
    pub fn is_wide(&self) -> bool {
        self.kinds.faces().len() > 8 * NARROW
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
            skips: kinds.table(|kind| in_force(kind).skip),
            others: kinds.table(|kind| power::of(in_force(kind))),
        }
    }
}
