//! The rules sheet: shed's settings in words, for someone who has never played.
//!
//! This is the only place that explains the rules. Tables, `play`, summaries and reports all show what it writes.

mod cards;
mod house_rules;
mod printed;

pub use cards::{card_text, powers_in_words};
pub use printed::{players_in_words, printed_sheet};

use oddsmith_core::{
    sim::{RulesSheet, SheetSection},
    text::counted,
};

use crate::{
    deck::{Cancel, RequestKind},
    effect::Effect,
    names::Names,
    rules::{
        Blocked, FALSE_CHALLENGE_FINE, Multiples, Opening, PlayDrawn, Scoring, ShedRules, SkipStacking,
        Stacking,
    },
    series::MatchEnd,
};

const ACTION_CARDS: &str = "Action cards";
const ENDING: &str = "How the game ends";

/// For a game that oddsmith runs, and so stops if it goes on for too long.
pub fn rules_sheet(rules: &ShedRules, names: &dyn Names) -> RulesSheet {
    let mut sheet = house_rules::marked_sheet(rules, names);
    let too_long =
        format!("If a game reaches {}, it stops and nobody wins.", counted(rules.max_turns.into(), "turn"));
    sheet.0[0].lines.insert(0, format!("The game is for {}.", counted(rules.players as u64, "player")));
    let ending = sheet.0.iter_mut().find(|section| section.title == ENDING).expect("every game ends");
    ending.lines.push(too_long);
    sheet
}

/// Rules that no card of this deck brings into play are left out.
fn plain_sheet(rules: &ShedRules, names: &dyn Names) -> RulesSheet {
    // Naming every field makes a new rule fail to compile until it has been given a place on the sheet.
    let ShedRules {
        // In `aim`.
        match_end: _,
        scoring: _,
        // In `turn`.
        multiples: _,
        runs: _,
        jump_in: _,
        call: _,
        // In `drawing`.
        draw_limit: _,
        play_drawn: _,
        reshuffles: _,
        // In `penalties`.
        stacking: _,
        penalty_ends_turn: _,
        challenge: _,
        // In `skips`.
        skip_stacking: _,
        // In `requests`.
        overrides: _,
        requests_lapse: _,
        // In `ending`.
        finish_on_action: _,
        last_penalty: _,
        out_at: _,
        play_on: _,
        blocked: _,
        // In `rules_sheet`.
        max_turns: _,
        preset: _,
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
        pace: _,
        idle_settings: _,
        fit: _,
        card_groups: _,
    } = rules;
    let section = |title, lines| SheetSection { title, lines, is_in_summary: false };
    let sections = [
        section("The aim", aim(rules)),
        section("Your turn", turn(rules)),
        section("Drawing", drawing(rules)),
        SheetSection { is_in_summary: true, ..section(ACTION_CARDS, cards::action_cards(rules, names)) },
        section("Penalties", penalties(rules, names)),
        section("Skips and missed turns", skips(rules)),
        section("Requests", requests(rules)),
        section(ENDING, ending(rules)),
        section("The deck and the deal", [cards::deck(deck, names), deal(rules)].concat()),
    ];
    RulesSheet(sections.into_iter().filter(|section| !section.lines.is_empty()).collect())
}

/// The sentences that apply.
fn lines<const N: usize>(sentences: [Option<&str>; N]) -> Vec<String> {
    sentences.into_iter().flatten().map(String::from).collect()
}

fn aim(rules: &ShedRules) -> Vec<String> {
    let match_aim = rules.match_end.map(|MatchEnd { score, deals }| {
        let points = score.map(|score| counted(score.into(), "point"));
        let length = match (deals.map(|deals| counted(deals.into(), "game")), points) {
            (None, Some(points)) if rules.scoring == Scoring::Winner => {
                return format!("You play a match of several games, and the first player to reach {points} wins it.");
            }
            (Some(games), Some(points)) => format!("of {games}, or until somebody has {points} if that comes sooner"),
            (Some(games), None) => format!("of {games}"),
            (None, points) => format!("until somebody has {}", points.unwrap_or_default()),
        };
        let best = if rules.scoring == Scoring::Own { "fewest" } else { "most" };
        format!("You play a match {length}. The player with the {best} points wins it. If there is a tie for that, play another game.")
    });
    lines([
        Some("Be the first player to get rid of all your cards."),
        rules.play_on.then_some("The others play on, and the last player who still holds cards loses."),
        match_aim.as_deref(),
    ])
}

fn turn(rules: &ShedRules) -> Vec<String> {
    let has_suitless_top = rules.has_card(|face| face.suit.is_none());
    let opens_suits = rules.has_card(|face| face.opens_suit);
    let run = rules.runs.then(|| {
        format!(
            "Runs: you may add a card of the top card's suit whose rank is just before or after the top card's, and go on like that. The order of the ranks is {}, and does not wrap round.",
            cards::ranks_in_order(&rules.deck)
        )
    });
    let call = rules.call.map(|call| {
        format!(
            "When your play leaves you with one card, call it. If you forget, draw {}.",
            counted(call.fine.into(), "card")
        )
    });
    lines([
        Some("Play one card that has the same suit or the same rank as the top card of the pile, or else draw."),
        (rules.challenge && rules.has_card(|face| face.restricted)).then_some(
            "You may cheat, by playing a card that is allowed only without the current suit although you hold that suit.",
        ),
        has_suitless_top.then_some("If the top card has no suit and nothing is requested, you may play any card."),
        match rules.multiples {
            Multiples::None => None,
            Multiples::Plain => Some(
                "After a plain card (one that is not an action card), you may play more plain cards of the same rank in the same turn.",
            ),
            Multiples::Any => Some(
                "You may play more cards of the same rank in the same turn. Their penalties, skips and reverses all count, but any other power counts only on the last card.",
            ),
        },
        run.as_deref(),
        (rules.runs || opens_suits).then_some(
            "When you add a card on one of another rank, the cards under it lose their powers. You cannot go on with a run or a suit in a turn that you began by answering a penalty or a skip.",
        ),
        rules.has_card(|face| !face.effects.is_empty()).then_some(
            "No card can make a player discard, give away or lose their last card: that one must be played.",
        ),
        call.as_deref(),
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
            PlayDrawn::May => {
                "If the card that you drew can be played, you may play it at once, or keep it and end your turn."
            }
            PlayDrawn::Must => "If the card that you drew can be played, you must play it at once.",
            PlayDrawn::Never => "Drawing ends your turn, even if you drew a card that could be played.",
        }),
        Some(match rules.reshuffles {
            true => "When the pack runs out, the cards under the top card are shuffled to make a new pack.",
            false => "When the pack runs out, it stays empty.",
        }),
        Some("When there is nothing left to draw, you must play if you can, and otherwise you pass."),
    ])
}

fn penalties(rules: &ShedRules, names: &dyn Names) -> Vec<String> {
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
    let challenge = (rules.challenge && rules.has_card(|face| face.restricted && face.penalty > 0)).then(|| {
        format!(
            "If a card that could be cheating was played alone, and not in answer to a penalty, whoever faces its penalty may challenge it. A cheat draws the penalty, and the challenger plays as usual. If the card was honest, the challenger draws the penalty and {FALSE_CHALLENGE_FINE} more cards."
        )
    });
    lines([
        Some(&cards::penalty_cards(rules, names)),
        Some(&stacking),
        rules
            .has_card(|face| face.cancel != Cancel::None)
            .then_some("You can avoid a penalty by playing a card that cancels it."),
        challenge.as_deref(),
        Some(match rules.penalty_ends_turn {
            true => "If you draw a penalty, that is your whole turn.",
            false => "After you draw a penalty, you still take your turn as usual.",
        }),
    ])
}

fn skips(rules: &ShedRules) -> Vec<String> {
    let stacking = match rules.skip_stacking {
        _ if !rules.has_card(|face| face.skips_among(2) > 0) => None,
        SkipStacking::None => None,
        SkipStacking::Pass => Some(
            "If you would be skipped, you may instead play a card of the same rank that also skips, and the next player then faces the skip. Whoever does not answer it loses one turn.",
        ),
        SkipStacking::Add => Some(
            "If you would be skipped, you may instead play a card of the same rank that also skips. The skips add up, and whoever does not answer them misses that many turns.",
        ),
    };
    let has_misses = rules.has_card(|face| face.effects.dose(Effect::Miss).count > 0);
    lines([
        stacking,
        has_misses
            .then_some("While you have turns to miss, play passes over you. Each pass uses up one of them."),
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
        rules.has_card(|face| face.wild).then_some(match rules.overrides {
            true => "A wild card may be played on any request.",
            false => "Any other wild card may be played on a request.",
        }),
        Some(match rules.requests_lapse {
            true => "A request lasts for the next player's turn only.",
            false => "A request lasts until somebody plays a card.",
        }),
    ])
}

fn ending(rules: &ShedRules) -> Vec<String> {
    let who_scores = match rules.scoring {
        Scoring::Winner => "The winner scores the points of the cards left in the other hands.",
        Scoring::Own if rules.out_at.is_some() => {
            "When the game is won, each player scores the points of the cards in their own hand. A player who was knocked out scores the cards that they held then."
        }
        Scoring::Own => "When the game is won, each player scores the points of the cards in their own hand.",
    };
    let scoring = format!("{who_scores} {}", cards::plain_points(&rules.deck));
    let going_out = rules.out_at.map(|cards| {
        format!(
            "As soon as you hold {}, you are knocked out of the game: stop drawing, and put your hand under the top card. The last player who is still in wins.",
            counted(cards.into(), "card")
        )
    });
    let has_last_penalty = rules.last_penalty && rules.has_card(|face| face.penalty > 0);
    lines([
        Some(match rules.play_on {
            false => "You win as soon as you play your last card.",
            true => "The first player to play their last card wins. Whoever plays their last card leaves the game, and the rest play on until only the loser is left.",
        }),
        going_out.as_deref(),
        rules.has_card(|face| face.is_action).then_some(match rules.finish_on_action {
            true if rules.play_on => "Your last card may be an action card. Its penalty, skip, reverse or cancel then counts, but no other power does.",
            true if has_last_penalty => "Your last card may be an action card. If it is a penalty card, the next player draws the penalty before points are counted. It has no other effect.",
            true => "Your last card may be an action card, but it then has no effect.",
            false => "Your last card may not be an action card. If it is the only card that you hold, you must draw.",
        }),
        rules.has_card(|face| face.sheds_suit).then_some(
            "If a card that discards its suit takes all your other cards with it, that empties your hand, and counts as playing your last card.",
        ),
        Some(scoring.trim_end()),
        Some(match rules.blocked {
            Blocked::Unfinished => "If nobody can play or draw any more, the game is blocked and nobody wins.",
            Blocked::FewestPoints => {
                "If nobody can play or draw any more, the player who holds the fewest points wins. In a tie, nobody wins."
            }
        }),
    ])
}

fn deal(rules: &ShedRules) -> Vec<String> {
    let hands = format!("Each player is dealt {}.", counted(rules.hand as u64, "card"));
    lines([
        Some(&hands),
        Some(match rules.match_end {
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
