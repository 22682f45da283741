//! A scripted game for each fault that engines of this family are known to have shipped.

use oddsmith_shed::{
    Card, Ending, Phase, Request, RequestKind, Seat, View, internals::Exposed, naive::Agent,
};

use crate::{
    engines::{play_both, sorted, stacked, turns},
    rules_of,
};

/// Plays its first legal card, requests the first suit or rank, picks the seat before it, and always challenges.
struct Eager;

impl Agent for Eager {
    fn play<V: Exposed>(&mut self, view: &V, legal: &V::Cards, _: Phase) -> Option<Card> {
        view.rules().deck.sorted(sorted(view, legal).into_iter()).first().copied()
    }

    fn request<V: View>(&mut self, view: &V, kind: RequestKind) -> Request {
        view.rules().deck.requests(kind)[0]
    }

    fn swap<V: View>(&mut self, view: &V) -> Seat {
        view.previous_seat()
    }

    fn choose<V: View>(&mut self, view: &V) -> Seat {
        view.previous_seat()
    }

    fn challenges<V: View>(&mut self, _: &V) -> bool {
        true
    }
}

/// `cards` lists the hands, the card turned up and the top of the pack. `expected` is how the game begins.
#[track_caller]
pub fn assert_game(settings: &str, cards: &str, expected: &[&str]) -> Ending {
    let rules = rules_of(&format!("decks=1 hand=2 max-turns=50 {settings}")).unwrap();
    let (log, ending) = play_both(&rules, &stacked(&rules, cards), || Eager);
    let mut turns = turns(&rules, &log);
    turns.truncate(expected.len());
    assert_eq!(turns, expected);
    Ending::new(ending.winner, ending.turns, ending.points)
}

const SIX_CARDS: &str = "suits=H,S ranks=2,3,4";

#[test]
fn a_reshuffle_neither_loses_nor_doubles_the_top_card_and_a_penalty_draws_on_through_it() {
    assert_game(
        SIX_CARDS,
        "2-H 4-S | 3-S 4-H | 3-H | 2-S",
        &["3-H", "1: 2-H", "2: takes 2 +2-S Reshuffled +3-H"],
    );
}

#[test]
fn what_cannot_be_drawn_is_forgiven() {
    let settings = format!("{SIX_CARDS} cards.2.penalty=5");
    assert_game(
        &settings,
        "2-H 4-H | 3-S 4-S | 3-H | 2-S",
        &["3-H", "1: 2-H", "2: takes 5 +2-S Reshuffled +3-H", "1: 4-H"],
    );
}

#[test]
fn a_winning_card_makes_no_request_to_outlive_its_game() {
    let ending = assert_game("hand=1", "A-S | 3-H | 5-S", &["5-S", "1: A-S"]);
    assert_eq!(ending, Ending::new(Some(0), 1, 1));
}

#[test]
fn a_request_survives_a_draw_only_until_met() {
    let cards = "A-S 7-S | 3-S 4-C | 5-S | 9-C 9-D";
    assert_game("request-lasts=until-met", cards, &["5-S", "1: A-S asks H", "2: +9-C", "1: +9-D"]);
    assert_game("request-lasts=one-turn", cards, &["5-S", "1: A-S asks H", "2: +9-C Lapsed", "1: 7-S"]);
}

#[test]
fn the_named_suit_counts_and_not_the_printed_one() {
    assert_game("", "A-S 7-C | 3-S 9-H | 5-S", &["5-S", "1: A-S asks H", "2: 9-H Met"]);
}

#[test]
fn a_card_of_the_same_rank_overrides_even_when_it_meets_the_request() {
    let cards = "A-S 7-C | A-H 9-C | 5-S";
    assert_game("", cards, &["5-S", "1: A-S asks H", "2: A-H Overridden asks H"]);
    assert_game("overrides=false", cards, &["5-S", "1: A-S asks H", "2: A-H Met asks H"]);
}

#[test]
fn a_suitless_opening_card_can_be_played_on() {
    let settings = "preset=uno players=2 opening=starter cards.wild.request=none";
    assert_game(settings, "3-G 4-G | 5-R 6-R | wild", &["wild", "1: 3-G"]);
}

#[test]
fn a_stacked_penalty_is_charged_once() {
    let expected = ["5-H", "1: 2-H", "2: 2-S", "1: takes 4 +7-D +8-D +9-D +10-D", "2: 4-S"];
    assert_game("", "2-H 3-C | 2-S 4-S | 5-H | 7-D 8-D 9-D 10-D", &expected);
}

#[test]
fn a_draw_does_not_restart_the_turn() {
    let cards = "3-C 4-C | 6-H 7-S | 5-H | 9-H";
    assert_game("", cards, &["5-H", "1: +9-H", "2: 6-H"]);
    assert_game("play-drawn=true", cards, &["5-H", "1: +9-H 9-H", "2: 6-H"]);
}

#[test]
fn the_last_card_of_the_pack_counts_toward_the_draw_limit() {
    let cards = "3-H 4-H 5-H 3-C 3-D | 4-S 4-C 4-D 5-S 5-C | 3-S | 5-D";
    assert_game("ranks=3,4,5 hand=5", cards, &["3-S", "1: 3-H", "2: +5-D", "1: 3-C"]);
}

#[test]
fn an_empty_pack_a_stack_and_the_last_card_rule_end_the_game_unfinished() {
    let settings = "suits=H,S,C ranks=2 hand=1 finish-on-action=false";
    let ending =
        assert_game(settings, "2-H | 2-S | 2-C", &["2-C", "1: takes 2 Passed", "2: Passed", "1: Passed"]);
    assert_eq!(ending, Ending::new(None, 3, 0));
}

#[test]
fn the_starters_opening_request_is_a_turn_and_the_dealers_is_not() {
    let cards = "3-H 4-C | 6-H 7-S | A-S";
    assert_game("", cards, &["A-S", "1: asks H", "2: 6-H Met"]);
    assert_game("opening=dealer", cards, &["A-S asks H", "1: 3-H Met"]);
}

#[test]
fn after_an_opening_reverse_the_seat_before_the_dealer_moves_first() {
    let settings = "players=4 hand=1 opening=dealer cards.9.reverse=true";
    assert_game(settings, "3-H | 4-H | 5-H | 6-H | 9-H", &["9-H Reversed", "3: 5-H"]);
}
