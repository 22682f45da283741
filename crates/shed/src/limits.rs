//! The largest values that the rules allow in one game.
//!
//! The interval of a mean leaves room for one unseen game at the limit, so a loose limit widens it for nothing.

use oddsmith_core::stats::LARGEST_VALUE;

use crate::{
    deck::Face,
    effect::Effect,
    powers::Reach,
    rules::{FALSE_CHALLENGE_FINE, Multiples, ShedRules, SkipStacking, Stacking},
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
    /// Whether a stack can pass that limit, because its own cards can be reshuffled and drawn while it stands.
    pub penalty_can_grow_on: bool,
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
        let reach = Reach::of_deck(&rules.deck);
        let penalty = Stack::of_rules(rules, &faces, reach);
        let last_penalty = if rules.last_penalty { penalty.cards } else { 0 };
        let fine = rules.call.map_or(0, |call| call.fine.into());
        let has_draw_effect = rules.has_card(|face| face.effects.dose(Effect::Draw).count > 0);
        // Each is a moment in a turn, apart from the usual one, at which the pack may run out.
        let further_draws = u32::from(has_draw_effect) + u32::from(fine > 0) + u32::from(rules.challenge);
        let penalty_can_grow_on =
            rules.reshuffles && (has_draw_effect || fine > 0) && Stack::can_be_passed_on(rules, reach);
        let hand = match rules.out_at {
            Some(_) if rules.last_penalty && penalty_can_grow_on => cards - 1,
            Some(out_at) => (out_at + last_penalty).min(cards - 1),
            None if rules.play_on => cards - 2,
            // One card lies face up, and every player but a winner holds at least one.
            None => cards - players + last_penalty.min(1),
        };
        let plays_in_a_turn = match rules.multiples {
            _ if reach.plays_more || rules.runs => hand,
            Multiples::None => 1,
            Multiples::Plain | Multiples::Any => by_rank(&faces).map(<[Face]>::len).max().unwrap_or(1) as u32,
        };
        let (turns, plays, drawable) = if rules.reshuffles {
            // Once the first pack is used up, a card must be played or discarded, or its holder go out, before it can be
            // drawn again.
            let plays = rules.max_turns * plays_in_a_turn;
            let discards = rules.max_turns * reach.discards * players;
            (
                rules.max_turns,
                plays,
                pack + plays + discards + rules.out_at.map_or(0, |cards| cards * players),
            )
        } else {
            // Each card is drawn at most once and played at most once. Between those moves, every player can pass only
            // once before the game is blocked. A roulette card, an accepted skip and an opening request each add a turn.
            let moves = pack + cards - 1;
            let idle_turns = u32::from(reach.idles_a_turn || rules.skip_stacking != SkipStacking::None);
            let turns = rules.max_turns.min((moves + 1) * (players + 1 + idle_turns) + 1);
            (turns, (turns * plays_in_a_turn).min(cards - 1), pack)
        };
        let owed = if penalty_can_grow_on { u32::MAX } else { penalty.cards + last_penalty };
        let draws_in_a_turn = [rules.draw_limit, owed, reach.draws.saturating_mul(players), fine]
            .into_iter()
            .fold(0, u32::saturating_add);
        let reshuffles = turns * (1 + further_draws) + further_draws * players + last_penalty.min(1);
        Self {
            turns,
            plays: plays.min(LARGEST_VALUE),
            draws: drawable.min(turns.saturating_mul(draws_in_a_turn)).min(LARGEST_VALUE),
            overrides: if faces.iter().any(|face| face.request.is_some()) { turns.min(plays) } else { 0 },
            reshuffles: if rules.reshuffles { reshuffles.min(LARGEST_VALUE) } else { 0 },
            hand,
            penalty,
            penalty_can_grow_on,
        }
    }
}

fn by_rank(faces: &[Face]) -> impl Iterator<Item = &[Face]> {
    faces.chunk_by(|a, b| a.rank == b.rank)
}

/// Every card of the deck, with the cards of each rank next to each other.
fn ranked(rules: &ShedRules) -> Vec<Face> {
    let mut faces: Vec<Face> = rules.deck.cards().map(|card| rules.deck.face(card)).collect();
    faces.sort_by_key(|face| face.rank);
    faces
}

impl Stack {
    /// The limits, if no card is in a stack twice.
    fn of_rules(rules: &ShedRules, faces: &[Face], reach: Reach) -> Self {
        let has_several_of_a_rank =
            rules.multiples == Multiples::Any || rules.has_card(|face| face.opens_suit);
        let stack = match rules.stacking {
            _ if reach.passes_penalty_on => Self::largest([faces]),
            Stacking::None if !has_several_of_a_rank => Self::largest(faces.chunks(1)),
            Stacking::None | Stacking::SameRank => Self::largest(by_rank(faces)),
            Stacking::SuitOrRank | Stacking::Upward | Stacking::Any => Self::largest([faces]),
        };
        let may_be_challenged = rules.challenge && rules.has_card(|face| face.restricted && face.penalty > 0);
        Self { cards: stack.cards + if may_be_challenged { FALSE_CHALLENGE_FINE } else { 0 }, ..stack }
    }

    fn can_be_passed_on(rules: &ShedRules, reach: Reach) -> bool {
        let by_jumping_in = rules.jump_in && rules.has_further_cards();
        rules.has_card(|face| face.penalty > 0)
            && (rules.stacking != Stacking::None || reach.passes_penalty_on || by_jumping_in)
    }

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
