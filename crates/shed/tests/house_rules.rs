//! A scripted game for each rule that people argue about.

use oddsmith_shed::{Ending, RequestKind, Sequel, Series};

use crate::{faults::assert_game, rules_of};

#[test]
fn several_plain_cards_of_a_rank_make_one_turn() {
    let cards = "5-S 5-C 9-D | 2-C 2-S 3-D | 5-H";
    assert_game("hand=3 multiples=plain", cards, &["5-H", "1: 5-S 5-C", "2: 2-C"]);
    assert_game("hand=3 multiples=any", cards, &["5-H", "1: 5-S 5-C", "2: 2-C 2-S"]);
}

#[test]
fn only_the_last_of_several_cards_requests_but_each_skips() {
    let settings = "players=4 hand=3 multiples=any cards.A.skip=true";
    let cards = "A-H A-S 9-D | 3-C 4-C 6-C | 3-D 4-D 6-D | 3-H 4-S 6-S | 5-H";
    assert_game(settings, cards, &["5-H", "1: A-H A-S asks H", "4: 3-H Met"]);
}

#[test]
fn upward_stacking_takes_a_higher_penalty_and_not_a_lower() {
    let settings = "stacking=upward cards.3.penalty=3";
    assert_game(
        settings,
        "2-H 2-D | 3-S 9-C | 5-H | 4-D 6-D 7-D 8-D 9-D",
        &["5-H", "1: 2-H", "2: 3-S", "1: takes 5 +4-D +6-D +7-D +8-D +9-D"],
    );
}

#[test]
fn suit_or_rank_stacking_takes_another_rank_only_in_the_same_suit() {
    let settings = "stacking=suit-or-rank cards.3.penalty=1";
    assert_game(
        settings,
        "2-H 2-D | 3-H 9-C | 5-H | 4-D 6-D 7-D",
        &["5-H", "1: 2-H", "2: 3-H", "1: takes 3 +4-D +6-D +7-D"],
    );
}

#[test]
fn a_red_jack_cancels_a_black_one_but_not_a_two() {
    let settings = "preset=switch players=2";
    assert_game(settings, "J-S 4-H | J-H 9-C | 5-S", &["5-S", "1: J-S", "2: J-H cancels 5", "1: 4-H"]);
    assert_game(settings, "2-S 4-H | J-H 9-C | 5-S | 6-D 7-D", &["5-S", "1: 2-S", "2: takes 2 +6-D +7-D"]);
    assert_game(
        "cards.J.cancel=any stacking=none",
        "2-S 4-H | J-H 9-C | 5-S",
        &["5-S", "1: 2-S", "2: J-H cancels 2"],
    );
}

#[test]
fn a_twin_jumps_in_and_play_goes_on_from_there() {
    let cards = "3-H 9-D | 4-C 6-C | 3-H 8-S | 4-H 7-S | 5-H";
    assert_game("players=4 decks=2 jump-in=true", cards, &["5-H", "1: 3-H", "3 jumps in: 3-H", "4: 4-H"]);
}

#[test]
fn a_jump_in_voids_skips_and_passes_a_penalty_on() {
    let settings =
        "players=3 hand=3 decks=2 jump-in=true multiples=any cards.3-H.skip=true cards.3-H.penalty=1";
    let cards = "3-H 3-S 9-D | 3-S 4-C 6-C | 7-D 8-D 10-D | 5-H | Q-D";
    assert_game(settings, cards, &["5-H", "1: 3-H 3-S", "2 jumps in: 3-S", "3: takes 1 +Q-D"]);
}

#[test]
fn another_turn_is_the_same_players() {
    assert_game(
        "preset=pesten players=2 hand=3",
        "7-H 9-H 4-C | 3-S 4-S 6-S | 5-H",
        &["5-H", "1: 7-H", "1: 9-H"],
    );
}

#[test]
fn hands_are_swapped_and_rotated() {
    let cards = "7-H 9-H | 3-C 4-C | 4-H 6-S | 5-H | Q-D";
    assert_game("players=3 cards.7.hands=swap", cards, &["5-H", "1: 7-H swaps with 3", "2: +Q-D", "3: 9-H"]);
    assert_game("players=3 cards.7.hands=rotate", cards, &["5-H", "1: 7-H Rotated", "2: 9-H"]);
    assert_game(
        "players=3 cards.7.hands=rotate cards.7.reverse=true",
        cards,
        &["5-H", "1: 7-H Reversed Rotated", "3: 9-H"],
    );
}

#[test]
fn a_plus_four_is_barred_by_the_colour_in_force_and_not_by_the_number() {
    // The ranks are listed so that the +4 would be played first.
    let settings = "preset=uno players=2 ranks=wild4,3,5,6,7";
    assert_game(settings, "wild4 3-R | 6-G 7-G | 5-R", &["5-R", "1: 3-R"]);
    assert_game(settings, "wild4 5-B | 6-G 7-G | 5-R", &["5-R", "1: wild4 asks R"]);
}

#[test]
fn a_reverse_skips_only_between_two() {
    assert_game(
        "preset=uno players=2",
        "reverse-R 3-B | 6-R 7-G | 5-R | 9-Y",
        &["5-R", "1: reverse-R Reversed", "1: +9-Y"],
    );
    assert_game(
        "preset=uno players=3",
        "reverse-R 3-B | 6-G 7-G | 6-R 8-G | 5-R",
        &["5-R", "1: reverse-R Reversed", "3: 6-R"],
    );
}

#[test]
fn a_jack_never_follows_a_jack_even_in_the_suit_requested() {
    assert_game(
        "preset=mau-mau players=2",
        "J-S 9-C | J-H 10-C | Q-S | K-D",
        &["Q-S", "1: J-S asks H", "2: +K-D"],
    );
}

#[test]
fn cards_can_be_removed_and_are_then_not_requested() {
    let rules = rules_of("decks=1 cards.5.copies=0 cards.6-H.copies=0 cards.7-S.copies=3").unwrap();
    assert_eq!((rules.deck.len(), rules.deck.requests(RequestKind::Rank).len()), (52 - 4 - 1 + 2, 12));
}

#[test]
fn a_blocked_game_goes_to_whoever_alone_holds_the_fewest_points() {
    let settings = "suits=H,S,C ranks=3,4,5 hand=1 blocked=fewest-points empty-pack=pass cards.3-S.copies=0 cards.3-C.copies=0 \
        cards.4-H.copies=0 cards.4-C.copies=0 cards.5-H.copies=0 cards.5-S.copies=0";
    let passes = ["5-C", "1: Passed", "2: Passed", "1: Passed"];
    let ending = |more: &str| assert_game(&format!("{settings} {more}"), "3-H | 4-S | 5-C", &passes);
    assert_eq!(ending("cards.3.points=9"), Ending::new(Some(1), 3, 9));
    assert_eq!(ending("").winner, None);
}

#[test]
fn a_match_passes_the_start_on_and_ends_at_its_score_or_after_a_thousand_games() {
    let rules = rules_of("players=3 match=10").unwrap();
    let (mut series, won) = (Series::new(&rules, 1, 0), |seat| Ending::new(Some(seat), 9, 5));
    let first = series.game.starter;
    assert_eq!(series.score(&rules, &won(0)), Sequel::NextGame);
    assert_eq!(series.game.starter, (first + 1) % 3);
    assert_eq!(series.clone().score(&rules, &won(2)), Sequel::EndOfMatch(Some(first)));
    let sequels: Vec<Sequel> = (2..=1000).map(|_| series.score(&rules, &Ending::new(None, 9, 0))).collect();
    assert_eq!(sequels[997..], [Sequel::NextGame, Sequel::EndOfMatch(None)]);
}

#[test]
fn the_next_seat_draws_the_penalty_of_a_winning_card_with_any_that_stands() {
    let cards = "2-H | 9-C | 2-S | 4-D 6-D 7-D 8-D";
    assert_game("hand=1 last-penalty=true", cards, &["2-S", "1: 2-H seat 2 takes 4 +4-D +6-D +7-D +8-D"]);
    assert_game("hand=1", cards, &["2-S", "1: 2-H"]);
}

#[test]
fn a_player_who_goes_out_stops_drawing_and_is_passed_over() {
    let cards = "2-H 9-H | 3-C 4-C | 7-H 3-D | 5-H | 6-S 8-S";
    let turns = ["5-H", "1: 2-H", "2: takes 2 +6-S WentOut", "3: 7-H", "1: 9-H"];
    assert_game("players=3 hand=2 out-at=3", cards, &turns);
}

#[test]
fn a_card_that_sheds_its_suit_wins_even_without_finishing_on_an_action_card() {
    let settings = "hand=3 finish-on-action=false cards.Q.sheds-suit=true";
    assert_game(settings, "Q-H 2-H K-H | 3-C 4-C 6-C | Q-S", &["Q-S", "1: Q-H -2-H -K-H"]);
}

#[test]
fn after_a_roulette_card_the_next_player_names_a_suit_and_draws_until_it_comes() {
    let settings = "hand=2 cards.Q.wild=true cards.Q.suitless=true cards.Q.request=roulette";
    let cards = "Q K-H | 3-C 4-C | 5-H | 6-S 7-D 8-H";
    assert_game(settings, cards, &["5-H", "1: Q", "2: asks H +6-S +7-D +8-H", "1: K-H Met"]);
}
