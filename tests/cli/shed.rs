//! Shed's figures, beyond the reference rows.

use std::io::{BufRead, BufReader};

use super::support::Desk;

#[test]
fn greedy_beats_random() {
    let found =
        Desk::new().table("shed --bots greedy,random --show 'P(winner_player=1)' --games 100k --seed 1");
    assert!(found.metric("P(winner_player=1)").number("ci_low") > 0.55);
}

#[test]
fn games_that_cannot_end_are_counted_and_said_to_be_unfinished() {
    let desk = Desk::new();
    let jammed = "shed --ranks 2 --decks 3 --finish-on-action false --max-turns 200 --games 1k --seed 1";
    let found = desk.table(jammed);
    assert_eq!(
        [&found.metric("unfinished")["mean"], &found.metric("rounds")["n"], &found.metric("rounds")["mean"]],
        ["1", "0", ""]
    );
    assert!(desk.ok(jammed).contains("of games are unfinished"));
    for (study, words) in [
        ("sweep shed --vary hand=4,5", "some games are unfinished"),
        ("compare shed --variant hand=4", "of games are unfinished"),
        ("tune shed --vary hand=4,5 --target 'mean(turns)<99'", "are unfinished"),
    ] {
        for (preset, jams) in [("crazy-eights", true), ("classic", false)] {
            let shown = desk.ok(&format!("{study} --preset {preset} --games 20k --seed 1"));
            assert_eq!(shown.contains(words), jams, "{shown}");
        }
    }
}

#[test]
fn a_table_of_cards_replaces_the_presets_and_set_changes_one_key() {
    let desk = Desk::new();
    desk.write("rules.toml", "[cards]\n3 = { penalty = 3 }\n");
    let replaced = desk.table("shed --config rules.toml --games 5k --seed 1");
    assert_eq!(
        [&replaced.metric("penalty_cards")["min"], &replaced.metric("request_overridden")["n"]],
        ["3", "0"]
    );
    let changed = desk.table("shed --set cards.2.penalty=3 --games 5k --seed 1");
    assert_eq!(&changed.metric("penalty_cards")["min"], "3");
    assert!(changed.metric("request_overridden").number("n") > 0.0);
}

#[test]
fn the_summary_names_the_engine_and_a_level_that_the_cpu_lacks_is_refused() {
    let desk = Desk::new();
    for (options, engine) in [
        ("", "lanes of"),
        ("--simd off", "on the one-game-at-a-time engine"),
        ("--players 16", "on the one-game-at-a-time engine"),
        ("--engine naive", "on the naive engine"),
    ] {
        let shown = desk.ok(&format!("shed --games 1k {options}"));
        assert!(shown.lines().last().unwrap().contains(engine), "{shown}");
    }
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    desk.assert_refused(&format!("shed --simd {foreign}"), "--simd can be auto, off");
}

#[test]
fn a_run_of_an_earlier_stream_is_not_resumed() {
    let desk = Desk::with("format-1");
    let before = desk.files("compared");
    desk.assert_refused(
        "compare shed --config compared/run.toml --out compared --resume",
        "stream version 1 and this is 2",
    );
    assert_eq!(desk.files("compared"), before);
}

#[test]
fn rules_that_are_never_won_get_a_warning_before_the_games() {
    let desk = Desk::new();
    let mut child = desk.command("shed --ranks A,2,K --finish-on-action false").spawn().unwrap();
    let first = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.contains("can never be won") && child.try_wait().unwrap().is_none(), "{first}");
    child.kill().and_then(|()| child.wait()).unwrap();
    for study in ["compare shed --variant max-turns=3", "sweep shed --vary max-turns=3,900"] {
        let warnings = desk.run(&format!("{study} --games 100")).stderr;
        assert!(warnings.lines().count() == 1 && warnings.contains("may never be won"), "{warnings}");
    }
}

#[test]
fn an_interval_that_is_mostly_room_for_a_jam_says_so_and_narrows_as_advised() {
    let (desk, game) = (Desk::new(), "shed --bots greedy --detail --games 20k --seed 1");
    let note = |command: &str| {
        let shown = desk.run(command).stdout;
        shown.lines().find(|line| line.contains("allowance for a game that jams")).map(String::from)
    };
    for command in [
        game.into(),
        format!("sweep {game} --vary hand=5,6 --show draws"),
        format!("compare {game} --variant hand=6"),
        format!("tune {game} --vary hand=5,6 --target 'draws<=23.8'"),
    ] {
        let note = note(&command).unwrap_or_else(|| panic!("{command}"));
        assert!(
            note.contains("mean(draws)") && note.contains("lower --max-turns or raise --games"),
            "{note}"
        );
    }
    assert_eq!(note(&format!("{game} --max-turns 500")).filter(|note| note.contains("mean(draws)")), None);
    // An unseen game can add 3.7 × 10,093 / 20,000 = 1.9 cards.
    let found = desk.table(game);
    assert!(
        (1.8..2.2)
            .contains(&(found.metric("draws").number("ci_high") - found.metric("draws").number("mean")))
    );
}
