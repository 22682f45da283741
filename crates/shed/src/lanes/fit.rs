//! Which rules the lanes can play. The state plays all the others.
//!
//! Every field and every choice is named here or in [`layout`](super::layout), with no `..` and no wildcard arm.
//! So a new rule, card power or strategy key does not compile until the lanes either play it or refuse it.

use super::kinds::Kinds;
use crate::{
    deck::{Deck, Face},
    effect::PenaltyTo,
    rules::{PlayDrawn, Scoring, ShedRules, SkipStacking},
    style::{Strategy, Style},
};

/// The most kinds, runs, suits and ranks: what a table holds.
pub const MAX_ENTRIES: usize = 16;
/// Four bits say where a card is, and two of their values are the pack and the discards.
pub const MAX_SEATS: usize = 14;

pub fn fits(rules: &ShedRules, kinds: &Kinds) -> bool {
    let &ShedRules {
        players,
        ref deck,
        ref bots,
        jump_in,
        out_at,
        skip_stacking,
        challenge,
        runs,
        call,
        play_on,
        scoring,
        play_drawn,
        // `Layout` turns these into tables and flags.
        stacking: _,
        overrides: _,
        opening: _,
        multiples: _,
        blocked: _,
        // A step reads these.
        hand: _,
        requests_lapse: _,
        draw_limit: _,
        penalty_ends_turn: _,
        finish_on_action: _,
        last_penalty: _,
        reshuffles: _,
        max_turns: _,
        detail: _,
        // The ledger scores games with these.
        match_end: _,
        teams: _,
        pace: _,
        idle_settings: _,
        card_groups: _,
        // Only a bot that searches uses this.
        greedy: _,
    } = rules;
    players <= MAX_SEATS
        && !(jump_in && may_decline_to_jump_in(rules))
        && out_at.is_none()
        && skip_stacking == SkipStacking::None
        && !(challenge || runs || play_on)
        && call.is_none()
        && scoring == Scoring::Winner
        && play_drawn != PlayDrawn::Must
        && deck_fits(deck, kinds)
        && bots.iter().all(|bot| bot_fits(&bot.style))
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
    deck.runs().max(kinds.faces().len()) <= MAX_ENTRIES
        && deck.len().max(all_penalties) <= u8::MAX.into()
        && deck.faces().all(card_fits)
}

fn card_fits(face: Face) -> bool {
    let Face {
        rank,
        sheds_suit,
        roulette,
        skip,
        opens_suit,
        effects,
        penalty_to,
        deflect,
        only_against,
        never_last,
        is_action: _,
        // These decide where the card may be played, in the sets of `Layout`.
        suit: _,
        wild: _,
        shuns_own_rank: _,
        restricted: _,
        // These are in the tables `Powers` and `Points`.
        penalty: _,
        request: _,
        reverse: _,
        again: _,
        cancel: _,
        hands: _,
        points: _,
        // At a table of two, the deck has made this a `skip`.
        skip_if_two: _,
    } = face;
    usize::from(rank) < MAX_ENTRIES
        && !sheds_suit
        && !roulette
        && skip <= 1
        && !opens_suit
        && effects.is_empty()
        && penalty_to == PenaltyTo::Next
        && !deflect
        && only_against.is_none()
        && !never_last
}

fn bot_fits(style: &Style) -> bool {
    match style {
        Style::Random => true,
        // `BotTables` has a table for each of these fields.
        Style::Strategy(Strategy {
            order: _,
            keep: _,
            keep_until: _,
            keep_most: _,
            keep_penalty: _,
            substitutes: _,
            bluff: _,
            cheat: _,
            challenge: _,
            parting_order: _,
        }) => true,
        Style::Search { playouts: _, base: _ } => false,
    }
}
