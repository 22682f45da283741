//! The largest values that the rules allow in one game.
//!
//! The interval of a mean leaves room for one unseen game at the limit, so a loose limit widens it for nothing.

use oddsmith_core::stats::LARGEST_VALUE;

use crate::{
    deck::Face,
    rules::{Multiples, ShedRules, Stacking},
};

pub struct Limits {
    pub turns: u32,
    pub plays: u32,
    pub draws: u32,
    pub overrides: u32,
    pub reshuffles: u32,
    /// The cards in one hand.
    pub hand: u32,
    pub penalty: Stack,
}

/// The most penalty cards that can stand against a player, and the most cards that the player can owe.
#[derive(Clone, Copy)]
pub struct Stack {
    pub depth: u32,
    pub cards: u32,
}

impl Limits {
    pub fn new(rules: &ShedRules) -> Self {
        let (players, cards) = (rules.players as u32, rules.deck.len() as u32);
        let pack = cards - players * rules.hand as u32 - 1;
        let faces: Vec<Face> = ranked(rules);
        let ranks = || faces.chunk_by(|a, b| a.rank == b.rank);
        let penalty = match rules.stacking {
            Stacking::None if rules.multiples != Multiples::Any => Stack::largest(faces.chunks(1)),
            Stacking::None | Stacking::SameRank => Stack::largest(ranks()),
            Stacking::SuitOrRank | Stacking::Upward | Stacking::Any => Stack::largest([&faces[..]]),
        };
        let (sheds_suits, has_roulette) =
            (faces.iter().any(|face| face.sheds_suit), faces.iter().any(|face| face.roulette));
        let last_penalty = if rules.last_penalty { penalty.cards } else { 0 };
        let hand = match rules.out_at {
            Some(out_at) => (out_at + last_penalty).min(cards - 1),
            // One card lies face up, and every player but a winner holds at least one.
            None => cards - players + last_penalty.min(1),
        };
        let plays_in_a_turn = match rules.multiples {
            _ if sheds_suits => hand,
            Multiples::None => 1,
            Multiples::Plain | Multiples::Any => ranks().map(<[Face]>::len).max().unwrap_or(1) as u32,
        };
        let (turns, plays, drawable) = if rules.reshuffles {
            // Once the first pack is used up, a card must be played, or its holder go out, before it can be drawn again.
            let plays = rules.max_turns * plays_in_a_turn;
            (rules.max_turns, plays, pack + plays + rules.out_at.map_or(0, |cards| cards * players))
        } else {
            // Each card is drawn at most once and played at most once. Between those moves, every player can
            // pass only once before the game is blocked. A roulette card and an opening request each add a turn.
            let moves = pack + cards - 1;
            let turns = rules.max_turns.min((moves + 1) * (players + 1 + u32::from(has_roulette)) + 1);
            (turns, (turns * plays_in_a_turn).min(cards - 1), pack)
        };
        let draws_in_a_turn = if has_roulette {
            u32::MAX
        } else {
            rules.draw_limit.saturating_add(penalty.cards + last_penalty)
        };
        Self {
            turns,
            plays: plays.min(LARGEST_VALUE),
            draws: drawable.min(turns.saturating_mul(draws_in_a_turn)).min(LARGEST_VALUE),
            overrides: if faces.iter().any(|face| face.request.is_some()) { turns.min(plays) } else { 0 },
            reshuffles: if rules.reshuffles { turns + last_penalty.min(1) } else { 0 },
            hand,
            penalty,
        }
    }
}

/// Every card of the deck, with the cards of each rank next to each other.
fn ranked(rules: &ShedRules) -> Vec<Face> {
    let mut faces: Vec<Face> = rules.deck.cards().map(|card| rules.deck.face(card)).collect();
    faces.sort_by_key(|face| face.rank);
    faces
}

impl Stack {
    /// The limits, if a stack can hold all the penalty cards of any one of these groups.
    fn largest<'a>(groups: impl IntoIterator<Item = &'a [Face]>) -> Self {
        groups.into_iter().fold(Self { depth: 0, cards: 0 }, |most, group| {
            let penalties = || group.iter().map(|face| u32::from(face.penalty)).filter(|&cards| cards > 0);
            Self {
                depth: most.depth.max(penalties().count() as u32),
                cards: most.cards.max(penalties().sum()),
            }
        })
    }
}
