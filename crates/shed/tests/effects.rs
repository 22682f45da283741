//! A scripted game for each effect, and for the rules that go with them.

use oddsmith_shed::{Ending, Sequel, Series};

use crate::{faults::assert_game, rules_of};

const THREE_HANDS: &str = "7-H 9-C 10-C | 3-S 4-S 6-S | 3-D 4-D 8-H | 5-H | J-C Q-C J-S Q-S";

#[track_caller]
fn assert_after_a_seven(settings: &str, expected: &[&str]) {
    assert_game(&format!("players=3 hand=3 {settings}"), THREE_HANDS, &[&["5-H"], expected].concat());
}

#[test]
fn effects_come_in_their_order_and_never_take_a_last_card() {
    assert_after_a_seven("cards.7.draw=1 cards.7.draw-who=all", &["1: 7-H +J-C +Q-C +J-S"]);
    assert_after_a_seven("cards.7.discard=5", &["1: 7-H 1-9-C"]);
    assert_after_a_seven("cards.7.give=1 cards.7.give-who=others", &["1: 7-H 1>9-C>2"]);
    assert_after_a_seven("cards.7.take=9 cards.7.give=1", &["1: 7-H 1>9-C>3 3>9-C>1 3>3-D>1 3>4-D>1"]);
}

#[test]
fn a_missed_turn_is_no_turn_and_a_skip_passes_over_it() {
    assert_after_a_seven("cards.7.miss=1 cards.7.miss-who=next", &["1: 7-H", "3: 8-H"]);
    assert_after_a_seven("cards.7.miss=1 cards.7.miss-who=next cards.7.skip=true", &["1: 7-H", "1: +J-C"]);
}

#[test]
fn a_knock_out_of_the_cards_player_ends_its_effects_and_its_further_turn() {
    let settings = "out-at=4 cards.7.draw=2 cards.7.draw-who=all cards.7.again=true";
    assert_after_a_seven(settings, &["1: 7-H +J-C +Q-C WentOut", "2: +J-S WentOut"]);
}

#[test]
fn a_penalty_is_sent_back_and_play_goes_on_from_its_victim() {
    let settings = "players=3 cards.7.deflect=true cards.7.penalty-to=previous";
    let cards = "2-H 9-C | 7-S 4-S | 3-D 4-D | 5-H | J-C Q-C";
    assert_game(settings, cards, &["5-H", "1: 2-H", "2: 7-S", "1: takes 2 +J-C +Q-C", "2: 4-S"]);
    assert_game(
        &format!("{settings} cards.7.only-against=3"),
        cards,
        &["5-H", "1: 2-H", "2: takes 2 +J-C +Q-C"],
    );
}

#[test]
fn a_cheat_draws_the_penalty_and_a_false_challenger_two_more() {
    let settings =
        "preset=uno players=2 challenge=true cards.wild4.penalty=1 ranks=wild4,0,1,2,3,4,5,6,7,8,9";
    assert_game(
        settings,
        "wild4 3-G | 4-R 6-Y | 5-G | 7-B",
        &["5-G", "1: wild4 asks R", "2: challenges true +7-B 4-R Met"],
    );
    let honest = ["5-G", "1: wild4 asks R", "2: challenges false takes 3 +7-B +8-B +9-B"];
    assert_game(settings, "wild4 3-B | 4-R 6-Y | 5-G | 7-B 8-B 9-B", &honest);
}

#[test]
fn skips_that_add_up_cost_as_many_turns() {
    let cards = "8-H 9-C 10-C | 8-S 3-S 4-S | 5-H | J-C";
    let turns = ["5-H", "1: 8-H", "2: 8-S", "1: AcceptedSkip", "2: 3-S"];
    assert_game("hand=3 cards.8.skip=true skip-stacking=add", cards, &[&turns[..], &["2: 4-S"]].concat());
    assert_game("hand=3 cards.8.skip=true skip-stacking=pass", cards, &[&turns[..], &["1: +J-C"]].concat());
}

#[test]
fn in_a_run_or_an_open_suit_only_the_last_rank_keeps_its_powers() {
    let cards = "2-H 3-H 9-H 9-C | 3-S 4-S 6-S 7-S | 5-H";
    assert_game("hand=4 runs=true", cards, &["5-H", "1: 2-H 3-H PowersLost", "2: 3-S 4-S"]);
    assert_game("hand=4 cards.2.opens-suit=true multiples=any", cards, &["5-H", "1: 2-H 3-H PowersLost 9-H"]);
}

#[test]
fn a_forgotten_call_is_fined_and_a_card_may_be_barred_from_finishing() {
    let cards = "3-H 4-H | 6-H 7-S | 5-H | J-C";
    assert_game("call-fine=1 forget=100", cards, &["5-H", "1: 3-H Forgot +J-C"]);
    assert_game("cards.4.may-finish=false", cards, &["5-H", "1: 3-H", "2: 6-H", "1: +J-C"]);
}

#[test]
fn the_others_play_on_and_face_the_penalty_of_a_finishing_card() {
    let turns = ["5-H", "1: 2-H Left", "2: takes 2 +J-C +Q-C", "3: 4-H Left"];
    let ending = assert_game("players=3 hand=1 play-on=true", "2-H | 3-S | 4-H | 5-H | J-C Q-C", &turns);
    assert_eq!(ending, Ending::new(Some(0), 3, 2));
}

#[test]
fn a_match_of_fixed_length_goes_on_while_the_lowest_total_is_shared() {
    let rules = rules_of("players=3 deals=1 scoring=own").unwrap();
    let mut series = Series::new(&rules, 1, 0);
    let mut score = |by_player: [u32; 3]| {
        let mut ending = Ending::new(Some(0), 10, 0);
        (0..3).for_each(|seat| {
            ending.points_held[seat] = by_player[rules.player_at(series.game.starter, seat)]
        });
        series.score(&rules, &ending)
    };
    assert_eq!(score([0, 0, 5]), Sequel::NextGame);
    assert_eq!(score([4, 3, 0]), Sequel::EndOfMatch(Some(1)));
}

#[test]
fn the_largest_size_of_table_that_is_reached_sets_the_hand() {
    let hand = |players| {
        rules_of(&format!("players={players} from-players.10.hand=2 from-players.4.hand=3")).unwrap().hand
    };
    assert_eq!([3, 4, 9, 10].map(hand), [5, 3, 3, 2]);
}

#[test]
fn keys_that_cannot_work_together_are_both_named() {
    for (settings, keys) in [
        ("cards.7.again=true cards.7.deflect=true", ["again", "deflect"]),
        ("cards.7.again=true cards.7.penalty-to=chosen", ["again", "penalty-to"]),
        ("cards.7.cancel=any cards.7.deflect=true", ["cancel", "deflect"]),
        ("preset=no-mercy cards.roulette.deflect=true", ["roulette", "deflect"]),
        ("play-on=true out-at=9", ["play-on", "out-at"]),
        ("cards.7.give=1 cards.7.give-who=all", ["give-who", "all"]),
        ("from-players.five.hand=3", ["from-players", "five"]),
    ] {
        let error = rules_of(settings).unwrap_err().to_string();
        assert!(keys.iter().all(|key| error.contains(key)), "{error}");
    }
}
