//! Each bot does what the manual says.

use oddsmith_shed::{GameSeed, naive::Bots};

use crate::{
    engines::{play_both, stacked, turns},
    rules_of,
};

/// The first turn of seat 1, in a two-player game on `cards`.
fn first_turn(settings: &str, cards: &str, seed: u64) -> String {
    let rules = rules_of(&format!("decks=1 max-turns=1 {settings}")).unwrap();
    let bots = || Bots::new(GameSeed::new(seed, 0, rules.players));
    turns(&rules, &play_both(&rules, &stacked(&rules, cards), bots).0).swap_remove(1)
}

#[test]
fn greedy_sheds_plain_cards_from_its_longest_suit() {
    assert_eq!(first_turn("bots=greedy hand=4", "2-H 3-H 5-C 9-C | 3-S 4-S 6-S 7-S | 5-H", 0), "1: 3-H");
    assert_eq!(first_turn("bots=greedy hand=4", "3-H 5-C 9-C 2-S | 3-S 4-S 6-S 7-S | 5-H", 0), "1: 5-C");
}

#[test]
fn greedy_attacks_a_player_who_is_nearly_out() {
    assert_eq!(first_turn("bots=greedy hand=2", "2-H 3-H | 3-S 4-S | 5-H", 0), "1: 2-H");
}

#[test]
fn a_hoarder_draws_or_takes_two_until_someone_is_nearly_out() {
    assert_eq!(first_turn("bots=hoarder hand=3", "A-H 3-C 4-C | 3-S 4-S 6-S | 5-H | 9-D", 0), "1: +9-D");
    assert_eq!(
        first_turn("bots=hoarder hand=3", "2-C 3-C 4-C | 3-S 4-S 6-S | 2-H | 9-D 8-D", 0),
        "1: takes 2 +9-D +8-D"
    );
    assert_eq!(first_turn("bots=hoarder hand=2", "A-H 3-C | 3-S 4-S | 5-H", 0), "1: A-H asks C");
}

#[test]
fn a_bluffer_asks_half_the_time_for_what_it_lacks() {
    let turns: Vec<String> = (0..400)
        .map(|seed| first_turn("bots=bluffer hand=4", "A-H 3-C 4-C 6-S | 3-S 4-S 8-S 7-S | 5-H", seed))
        .collect();
    let asked = |suit: &str| turns.iter().filter(|turn| turn.ends_with(suit)).count();
    assert_eq!(asked("S"), 0);
    // The standard error of the count is 10.
    assert!(asked("C").abs_diff(200) < 40 && asked("H") > 0 && asked("D") > 0);
}

#[test]
fn greedy_takes_another_turn_and_plays_all_of_a_rank() {
    let cards = "3-H 7-H 3-C 4-H | 3-S 4-S 6-S 8-S | 5-H";
    assert_eq!(first_turn("bots=greedy hand=4 cards.7.again=true", cards, 0), "1: 7-H");
    assert_eq!(first_turn("bots=greedy hand=4 multiples=plain", cards, 0), "1: 3-H 3-C");
}

#[test]
fn greedy_swaps_only_for_a_smaller_hand() {
    let settings = "bots=greedy hand=3 cards.7.hands=swap cards.8.skip=true";
    assert_eq!(first_turn(settings, "7-H 8-H 4-C | 3-S 4-S 6-S | 5-H", 0), "1: 8-H");
    let after_a_penalty = format!("{settings} after-penalty=play");
    let turn = first_turn(&after_a_penalty, "7-H 3-H 4-C | 3-S 4-S 6-S | 2-H | 9-D 9-C", 0);
    assert_eq!(turn, "1: takes 2 +9-D +9-C 7-H swaps with 2");
}

#[test]
fn a_strategy_sheds_in_its_order_and_keeps_what_it_is_told_to() {
    let cards = "A-H 2-H 3-H 4-C | 3-S 4-S 6-S 7-S | 5-H | 9-D";
    let turn = |keys: &str| {
        first_turn(&format!("hand=4 bots=own {}", keys.replace("own.", "strategy.own.")), cards, 0)
    };
    assert_eq!(turn("own.order=penalties,A"), "1: 2-H");
    assert_eq!(turn("own.order=A own.keep=A"), "1: 2-H");
    assert_eq!(turn("own.order=A own.keep=A own.substitute=false"), "1: +9-D");
    assert_eq!(turn("own.order=A own.keep=A own.keep-until=4"), "1: A-H asks H");
    assert_eq!(turn("own.like=hoarder own.order=A"), "1: +9-D");
    assert!(
        ["S", "D"].map(|suit| format!("1: A-H asks {suit}")).contains(&turn("own.order=A own.bluff=100"))
    );
}

#[test]
fn greedy_sheds_a_suit_when_it_can_and_every_strategy_takes_a_win() {
    let settings = "hand=4 cards.9.sheds-suit=true";
    assert_eq!(
        first_turn(&format!("{settings} bots=greedy"), "3-H 4-H 9-H 4-C | 3-S 4-S 6-S 7-S | 5-H", 0),
        "1: 9-H -3-H -4-H"
    );
    let stubborn = "bots=own strategy.own.order=plain strategy.own.keep=9 strategy.own.keep-until=0";
    assert_eq!(
        first_turn(&format!("{settings} {stubborn}"), "3-H 4-H 9-H 6-H | 3-S 4-S 6-S 7-S | 5-H", 0),
        "1: 9-H -3-H -4-H -6-H"
    );
    assert_eq!(first_turn(&format!("hand=1 {stubborn}"), "9-H | 3-S | 5-H", 0), "1: 9-H");
}

#[test]
fn greedy_gives_plain_cards_away_and_keeps_a_card_that_backfires() {
    let cards = "7-H 2-H 4-C | 3-S 4-S 6-S | 5-H";
    assert_eq!(first_turn("bots=greedy hand=3 cards.7.give=1", cards, 0), "1: 7-H 1>4-C>2");
    assert_eq!(first_turn("bots=greedy hand=3 cards.2.take=1 cards.7.skip=true", cards, 0), "1: 7-H");
}

#[test]
fn a_strategy_cheats_only_if_it_is_told_to() {
    let settings = "preset=uno players=2 hand=3 challenge=true bots=own strategy.own.order=wild4";
    let turn = |cheat| {
        first_turn(&format!("{settings} strategy.own.cheat={cheat}"), "wild4 3-G 4-G | 1-R 2-R 3-R | 5-G", 0)
    };
    assert_eq!([0, 100].map(turn), ["1: 3-G", "1: wild4 asks G"]);
}
