//! `play`: one game, watched or joined.

use super::support::{Desk, project};

#[test]
fn given_calls_complete_the_lines_that_they_should() {
    let desk = Desk::new();
    desk.write("two.csv", "card,player,r1c1,r1c2,r2c1,r2c2\n1,Ann,7,4,1,2\n2,Bo,9,4,3,1\n");
    let play = |calls| {
        desk.ok(&format!("play bingo --balls 9 --rows 2 --columns 2 --cards two.csv --calls {calls}"))
    };
    let game = play("7,9,4,1,2,3,5");
    let expected = "Round 3: 4\n    card 1 (player Ann) completes row 1\n    card 2 (player Bo) completes row 1\n    BINGO! The prize line is won in round 3 by card 1 (player Ann) and card 2 (player Bo)\nRound 4: 1\n";
    assert!(game.contains(expected) && game.ends_with("Every line is complete after 6 rounds.\n"), "{game}");
    assert!(play("7,9").ends_with("The calls end after 2 rounds, and nobody has won line.\n"));
}

#[test]
fn a_watched_game_of_shed_is_the_first_game_of_its_seed() {
    let desk = Desk::new();
    for seed in 0..5 {
        let game = desk.ok(&format!("play shed --preset uno --seed {seed}"));
        let simulated = desk.table(&format!("shed --preset uno --games 1 --seed {seed}"));
        assert_eq!(game.matches("\nTurn ").count().to_string(), simulated.metric("turns")["max"]);
        assert_eq!(game.matches(" plays ").count().to_string(), simulated.metric("plays")["max"]);
    }
}

#[test]
fn an_illegal_move_is_explained_and_the_end_of_input_ends_the_game() {
    let desk = Desk::new();
    let start = "play shed --seat 1 --opening plain --hand 12 --seed 1";
    let opening = desk.ok(start);
    assert!(opening.contains("Seat 2 is dealt 12 cards") && opening.ends_with("the game ends.\n"));
    let line = |head: &str| opening.lines().find_map(|line| line.strip_prefix(head)).unwrap();
    let illegal = line("Your hand: ").split(' ').find(|card| !line("Type a card").contains(card)).unwrap();
    let game = desk.typing(start, &format!("{}\nxyzzy\ntake\ndraw\n", illegal.to_lowercase())).stdout;
    for words in [
        &format!("You cannot play {illegal}: it has neither"),
        "You hold no card `xyzzy`",
        "You cannot take now",
        "Turn 1: seat 1 draws",
    ] {
        assert!(game.contains(words), "{words}\n{game}");
    }
}

#[test]
fn a_person_who_tries_every_move_plays_a_game_to_its_end() {
    let cards =
        ["A", "2", "3", "K"].iter().flat_map(|rank| ["H", "S"].map(|suit| format!("{rank}-{suit}\n")));
    let moves = (cards.collect::<String>() + "H\n3\ndraw\npass\n").repeat(500);
    let games: Vec<String> = (0..30)
        .map(|seed| {
            Desk::new()
                .typing(&format!("play shed --seat 2 --ranks A,2,3,K --suits H,S --seed {seed}"), &moves)
                .stdout
        })
        .collect();
    assert!(games.iter().all(|game| game.trim_end().ends_with("turns.")));
    for words in
        ["You win", "seat 2 plays", "overrides the request", "Request a suit", "Request a rank", "Penalty: "]
    {
        assert!(games.concat().contains(words), "{words}");
    }
}

#[test]
fn help_lists_what_may_be_typed_and_people_at_one_terminal_see_only_their_own_hands() {
    let game = Desk::new()
        .typing("play shed --players 3 --opening plain --seat 1 --seat 2 --seed 1", "help\ndraw\ndraw\n")
        .stdout;
    for words in [
        "You may type:",
        "Seat 1 is dealt 5 cards",
        "You are seat 2.",
        "Turn 1: seat 1 draws 1 card",
        "Turn 2: seat 2 draws 1 card",
    ] {
        assert!(game.contains(words), "{words}\n{game}");
    }
}

#[test]
fn a_watched_match_is_the_first_of_its_seed_with_every_house_rule() {
    let desk = Desk::new();
    let rules = "--preset uno --match 300 --jump-in --multiples any --set cards.7.hands=swap --set cards.0.hands=rotate --seed 2";
    for engine in ["fast", "naive"] {
        let shown = desk.ok(&format!("play shed {rules} --engine {engine}"));
        let simulated = desk.table(&format!("shed {rules} --engine {engine} --games 1"));
        assert_eq!(
            shown.matches(" is turned up").count().to_string(),
            simulated.metric("match_games")["max"]
        );
        assert!(
            ["jumps in", "swaps hands with", "every hand passes", "wins the match"]
                .iter()
                .all(|words| shown.contains(words)),
            "{shown}"
        );
    }
}

#[test]
fn a_person_and_a_report_get_the_same_rules_sheet() {
    let (desk, settings) = (Desk::new(), "--draw-limit unlimited --empty-pack pass --seed 1");
    let answer = desk.ok(&format!("shed {settings} --games 100 --json --out run"));
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    let sections = answer["rules"].as_array().unwrap().iter();
    let lines = Vec::from_iter(sections.flat_map(|section| section["lines"].as_array().unwrap()));
    assert!(lines.contains(&&"When the pack runs out, it stays empty. (House rule.)".into()));
    let (played, report) = (
        desk.typing(&format!("play shed {settings} --seat 1"), "rules\nquit\n").stdout,
        desk.read("run/report.html"),
    );
    for line in lines.iter().map(|line| line.as_str().unwrap()) {
        assert!(played.matches(line).count() == 2 && report.contains(line), "{line}");
    }
}

#[test]
fn each_preset_plays_its_golden_transcript() {
    let desk = Desk::new();
    for preset in desk.ok("preset shed").lines().skip(1).filter_map(|line| line.split_whitespace().next()) {
        let golden =
            std::fs::read_to_string(project(&format!("tests/data/transcripts/{preset}.txt"))).unwrap();
        assert_eq!(desk.ok(&format!("play shed --preset {preset} --seed 1")), golden, "{preset}");
    }
}

#[test]
fn a_person_calls_before_the_play_or_with_it_and_is_otherwise_fined() {
    let start =
        "play shed --seat 1 --ranks 3 --suits H --decks 20 --hand 2 --call-fine 2 --forget 50 --seed 1";
    for (typed, words) in [
        ("call\n3h\n", "seat 1 plays 3-H; calls the last card"),
        ("3-H call\n", "seat 1 plays 3-H; calls the last card"),
        ("3-H\n", "seat 1 plays 3-H; forgets to call the last card; draws 3-H 3-H"),
    ] {
        let game = Desk::new().typing(start, typed).stdout;
        assert!(game.contains(words), "{game}");
    }
}

#[test]
fn a_person_aims_a_card_and_picks_what_to_give() {
    let start = "play shed --seat 1 --players 3 --ranks 'Big Wave' --suits H --decks 20 --set 'cards.Big Wave.give=1' --seed 1";
    let game = Desk::new().typing(start, "big wave h\n1\n3\nBig Wave-H\n").stdout;
    for words in [
        "Whom do you aim Big Wave-H at?",
        "`1` is not the number of another seat",
        "gives Big Wave-H to seat 3",
    ] {
        assert!(game.contains(words), "{words}\n{game}");
    }
}

#[test]
fn a_transcript_keeps_long_names_apart_and_tells_a_roulette_from_a_request() {
    let desk = Desk::new();
    let game = desk.ok("play shed --ranks 'Big Wave' --suits H --decks 20 --hand 2 --seed 1");
    assert!(game.contains("is dealt Big Wave-H, Big Wave-H"), "{game}");
    let game = desk.ok("play shed --preset no-mercy --set cards.roulette.copies=40 --seed 1");
    assert!(game.contains(" for the roulette; draws "), "{game}");
}

#[cfg(target_os = "linux")]
#[test]
fn people_who_share_a_terminal_get_an_empty_screen_and_no_scrollback() {
    let ran = Desk::new()
        .shell("printf '\\nquit\\n' | script -qc 'oddsmith play shed --seat 1,2 --seed 1' /dev/null");
    let (before, _) = ran.stdout.split_once("press Enter to see your hand").unwrap();
    assert!(before.contains("\x1b[2J") && before.contains("\x1b[3J"), "{before:?}");
}
