//! Which rules the lanes can play. The state plays all the others.
//!
//! Every field and every choice is named here or in [`layout`](super::layout), with no `..` and no wildcard arm.
//! So a new rule, card power or strategy key does not compile until the lanes either play it or refuse it.

use super::{kinds::Kinds, vector::WIDE};
use crate::{
    deck::{Deck, Face, RequestKind},
    rules::{FALSE_CHALLENGE_FINE, ShedRules},
    style::{Strategy, Style},
};

/// The most runs, suits and ranks to request: what a table holds.
pub const MAX_ENTRIES: usize = 16;
pub const MAX_KINDS: usize = 8 * WIDE;
/// Four bits say where a card is, and two of their values are the pack and the discards.
pub const MAX_SEATS: usize = 14;
/// The most skips that the cards of one rank may have together. A byte must hold two turns' worth.
const MAX_SKIPS_OF_A_RANK: u32 = 127;

pub fn fits(rules: &ShedRules, kinds: &Kinds) -> bool {
    let &ShedRules {
        players,
        ref deck,
        ref bots,
        jump_in,
        // `Layout` and `Extras` turn these into tables and flags.
        stacking: _,
        skip_stacking: _,
        challenge: _,
        overrides: _,
        opening: _,
        multiples: _,
        runs: _,
        blocked: _,
        finish_on_action: _,
        out_at: _,
        play_on: _,
        // A step or the referee reads these.
        hand: _,
        requests_lapse: _,
        draw_limit: _,
        play_drawn: _,
        penalty_ends_turn: _,
        last_penalty: _,
        reshuffles: _,
        call: _,
        max_turns: _,
        detail: _,
        // The ledger scores games with these.
        match_end: _,
        scoring: _,
        teams: _,
        pace: _,
        card_groups: _,
        // None of these is about play on the lanes.
        preset: _,
        greedy: _,
        idle_settings: _,
        fit: _,
    } = rules;
    players <= MAX_SEATS
        && !(jump_in && may_decline_to_jump_in(rules))
        && deck_fits(deck, kinds)
        && bots.iter().all(|bot| bot_fits(&bot.style, deck))
}

/// The most that the cards of any one rank have of something, together.
pub fn most_of_a_rank(deck: &Deck, amount: impl Fn(Face) -> u32) -> u32 {
    let mut by_rank = [0; 256];
    deck.faces().for_each(|face| by_rank[usize::from(face.rank)] += amount(face));
    by_rank.into_iter().max().unwrap_or(0)
}

/// In the lanes, the first seat that can jump in does so. A bot that keeps plain cards might not.
fn may_decline_to_jump_in(rules: &ShedRules) -> bool {
    let mut kept =
        rules.bots.iter().filter_map(|bot| bot.style.strategy()).flat_map(|strategy| strategy.keep.cards());
    kept.any(|card| !rules.deck.face(card).is_action)
}

/// A table has an entry for each run and each kind, and a byte counts the cards held and the cards owed.
fn deck_fits(deck: &Deck, kinds: &Kinds) -> bool {
    let all_penalties: usize = deck.faces().map(|face| usize::from(face.penalty)).sum();
    let requests_ranks = deck.different_faces().any(|face| face.request == Some(RequestKind::Rank));
    let has_small_ranks =
        deck.requests(RequestKind::Rank).iter().all(|rank| usize::from(rank.named) < MAX_ENTRIES);
    deck.runs() <= MAX_ENTRIES
        && kinds.faces().len() <= MAX_KINDS
        && (has_small_ranks || !requests_ranks)
        && deck.len().max(all_penalties + FALSE_CHALLENGE_FINE as usize) <= u8::MAX.into()
        && most_of_a_rank(deck, |face| face.skips_among(2)) <= MAX_SKIPS_OF_A_RANK
        && deck.different_faces().all(card_fits)
}

fn card_fits(face: Face) -> bool {
    let Face {
        // These decide where the card may be played, in the sets of `Layout`.
        rank: _,
        suit: _,
        is_action: _,
        wild: _,
        shuns_own_rank: _,
        restricted: _,
        deflect: _,
        only_against: _,
        never_last: _,
        // These are in its tables by kind.
        penalty: _,
        request: _,
        roulette: _,
        skip: _,
        skip_if_two: _,
        reverse: _,
        again: _,
        cancel: _,
        hands: _,
        sheds_suit: _,
        opens_suit: _,
        points: _,
        // The referee has these, in the card's script.
        effects: _,
        penalty_to: _,
    } = face;
    true
}

fn bot_fits(style: &Style, deck: &Deck) -> bool {
    match style {
        Style::Random => true,
        // `BotTables` has a table for each of these fields, but for `challenge`, which the referee reads.
        Style::Strategy(Strategy {
            order: _,
            parting_order: _,
            keep,
            keep_until: _,
            keep_most: _,
            keep_penalty: _,
            substitutes: _,
            bluff: _,
            cheat: _,
            challenge: _,
            mistakes: _,
        }) => {
            // The lanes do not see whether such a card wins as it is drawn, and would keep it.
            !keep.cards().any(|card| deck.face(card).sheds_suit)
        }
        Style::Search { playouts: _, base: _ } | Style::Fitted => false,
    }
}
