//! The rules sheet: shed's settings in words, for someone who has never played.
//!
//! This is the only place that explains the rules. Tables, `play`, summaries and reports all show what it writes.

mod cards;

pub use cards::powers_in_words;

use oddsmith_core::{
    sim::{RulesSheet, SheetSection},
    text::counted,
};

use crate::{
    deck::{Cancel, Face, RequestKind},
    names::Names,
    rules::{Blocked, Multiples, Opening, ShedRules, Stacking},
};

/// Rules that no card of this deck brings into play are left out.
pub fn rules_sheet(rules: &ShedRules, names: &dyn Names) -> RulesSheet {
    // Naming every field makes a new rule fail to compile until it has been given a place on the sheet.
    let ShedRules {
        // In `aim`.
        match_score: _,
        // In `turn`.
        multiples: _,
        jump_in: _,
        // In `drawing`.
        draw_limit: _,
        play_drawn: _,
        reshuffles: _,
        // In `penalties`.
        stacking: _,
        penalty_ends_turn: _,
        // In `requests`.
        overrides: _,
        requests_lapse: _,
        // In `ending`.
        finish_on_action: _,
        last_penalty: _,
        out_at: _,
        blocked: _,
        max_turns: _,
        // In `deal`.
        players: _,
        hand: _,
        opening: _,
        // In the module `cards`.
        deck,
        // Who plays and what is measured are not rules of the game.
        bots: _,
        greedy: _,
        teams: _,
        detail: _,
        seconds_per_turn: _,
        card_groups: _,
    } = rules;
    let section = |title, lines| SheetSection { title, lines, is_in_summary: false };
    let sections = [
        section("The aim", aim(rules)),
        section("Your turn", turn(rules)),
        section("Drawing", drawing(rules)),
        SheetSection { is_in_summary: true, ..section("Action cards", cards::action_cards(rules, names)) },
        section("Penalties", penalties(rules)),
        section("Requests", requests(rules)),
        section("How the game ends", ending(rules)),
        section("The deck and the deal", [cards::deck(deck, names), deal(rules)].concat()),
    ];
    RulesSheet(sections.into_iter().filter(|section| !section.lines.is_empty()).collect())
}

/// The sentences that apply.
fn lines<const N: usize>(sentences: [Option<&str>; N]) -> Vec<String> {
    sentences.into_iter().flatten().map(String::from).collect()
}

fn aim(rules: &ShedRules) -> Vec<String> {
    let to_the_match = rules.match_score.map(|score| {
        format!(
            "You play a match of several games, and the first player to reach {} wins it.",
            counted(score.into(), "point")
        )
    });
    lines([Some("Be the first player to get rid of all your cards."), to_the_match.as_deref()])
}

fn turn(rules: &ShedRules) -> Vec<String> {
    let has_suitless_top = rules.has_card(|face| face.suit.is_none());
    lines([
        Some("Play one card that has the same suit or the same rank as the top card of the pile, or else draw."),
        has_suitless_top.then_some("If the top card has no suit and nothing is requested, you may play any card."),
        match rules.multiples {
            Multiples::None => None,
            Multiples::Plain => Some(
                "After a plain card (one that is not an action card), you may play more plain cards of the same rank in the same turn.",
            ),
            Multiples::Any => Some(
                "You may play more cards of the same rank in the same turn. Their penalties, skips and reverses all count, but only the last card makes a request, moves hands or gives another turn.",
            ),
        },
        rules.jump_in.then_some(
            "Jumping in: when a turn ends on a plain card (one that is not an action card), anyone else who holds a card of the same rank and suit may play it at once, out of turn. Play then goes on from that player.",
        ),
    ])
}

fn drawing(rules: &ShedRules) -> Vec<String> {
    let how_many = match rules.draw_limit {
        1 => "If you cannot play, or choose not to, draw one card from the pack.".into(),
        u32::MAX => "If you cannot play, or choose not to, draw from the pack until you get a card that could be played.".into(),
        most => format!(
            "If you cannot play, or choose not to, draw from the pack until you get a card that could be played, but no more than {}.",
            counted(most.into(), "card")
        ),
    };
    lines([
        Some(&how_many),
        Some(match rules.play_drawn {
            true => {
                "If the card that you drew can be played, you may play it at once, or keep it and end your turn."
            }
            false => "Drawing ends your turn, even if you drew a card that could be played.",
        }),
        Some(match rules.reshuffles {
            true => "When the pack runs out, the cards under the top card are shuffled to make a new pack.",
            false => "When the pack runs out, it stays empty.",
        }),
        Some("When there is nothing left to draw, you must play if you can, and otherwise you pass."),
    ])
}

fn penalties(rules: &ShedRules) -> Vec<String> {
    if !rules.has_card(|face| face.penalty > 0) {
        return Vec::new();
    }
    let pass_on = |with: &str| {
        format!(
            "Instead of drawing, you may play {with}. The penalties then add up, and the next player faces the total."
        )
    };
    let stacking = match rules.stacking {
        Stacking::SameRank => pass_on("a penalty card of the same rank as the top card"),
        Stacking::SuitOrRank => pass_on("a penalty card of the same suit or rank as the top card"),
        Stacking::Upward => pass_on("a penalty card that gives at least as many cards as the top card does"),
        Stacking::Any => pass_on("any penalty card"),
        Stacking::None => "You cannot pass a penalty on by playing another penalty card.".into(),
    };
    lines([
        Some("A card that makes the next player draw is a penalty card."),
        Some(&stacking),
        rules
            .has_card(|face| face.cancel != Cancel::None)
            .then_some("You can avoid a penalty by playing a card that cancels it."),
        Some(match rules.penalty_ends_turn {
            true => "If you draw a penalty, that is your whole turn.",
            false => "After you draw a penalty, you still take your turn as usual.",
        }),
    ])
}

fn requests(rules: &ShedRules) -> Vec<String> {
    let is_requested = |kind| rules.has_card(|face| face.request == Some(kind));
    let kinds = match [RequestKind::Suit, RequestKind::Rank].map(is_requested) {
        [true, true] => "suit or rank",
        [true, false] => "suit",
        [false, true] => "rank",
        [false, false] => return Vec::new(),
    };
    let meaning = format!(
        "When a {kinds} has been requested, you must match that {kinds} and not the top card. You may request a {kinds} that you do not hold."
    );
    lines([
        Some(&meaning),
        Some(match rules.overrides {
            true => "You may ignore a request by playing a card of the same rank as the top card.",
            false => {
                "A card of the same rank as the top card, even a wild one, does not let you ignore a request."
            }
        }),
        rules
            .has_card(|face| face.wild)
            .then_some("A wild card of another rank may always be played on a request."),
        Some(match rules.requests_lapse {
            true => "A request lasts for the next player's turn only.",
            false => "A request lasts until somebody plays a card.",
        }),
    ])
}

fn ending(rules: &ShedRules) -> Vec<String> {
    let too_long =
        format!("If a game reaches {}, it stops and nobody wins.", counted(rules.max_turns.into(), "turn"));
    let scoring = format!(
        "The winner scores the points of the cards left in the other hands. {}",
        cards::plain_points(&rules.deck)
    );
    let going_out = rules.out_at.map(|cards| {
        format!(
            "As soon as you hold {}, you are knocked out of the game: stop drawing, and put your hand under the top card. The last player who is still in wins.",
            counted(cards.into(), "card")
        )
    });
    let has_last_penalty = rules.last_penalty && rules.has_card(|face| face.penalty > 0);
    lines([
        Some("You win as soon as you play your last card."),
        going_out.as_deref(),
        rules.has_card(Face::is_action).then_some(match rules.finish_on_action {
            true if has_last_penalty => "Your last card may be an action card. If it is a penalty card, the next player draws the penalty before points are counted. It has no other effect.",
            true => "Your last card may be an action card, but it then has no effect.",
            false => "Your last card may not be an action card. If it is the only card that you hold, you must draw.",
        }),
        Some(scoring.trim_end()),
        Some(match rules.blocked {
            Blocked::Unfinished => "If nobody can play or draw any more, the game is blocked and nobody wins.",
            Blocked::FewestPoints => {
                "If nobody can play or draw any more, the player who holds the fewest points wins. In a tie, nobody wins."
            }
        }),
        Some(&too_long),
    ])
}

fn deal(rules: &ShedRules) -> Vec<String> {
    let hands =
        format!("Each of the {} players is dealt {}.", rules.players, counted(rules.hand as u64, "card"));
    lines([
        Some(&hands),
        Some(match rules.match_score {
            None => "A player chosen at random starts.",
            Some(_) => {
                "A player chosen at random starts the first game, and after each game the start passes to the next player."
            }
        }),
        Some(match rules.opening {
            Opening::Starter => {
                "One card is turned up to begin the pile. If it is a penalty card, the starter faces that penalty. If it makes a request, choosing the request is the starter's turn."
            }
            Opening::Dealer => {
                "One card that is not wild is turned up to begin the pile. It acts as if the player before the starter had played it."
            }
            Opening::Plain => "One card that is not an action card is turned up to begin the pile.",
        }),
    ])
}
