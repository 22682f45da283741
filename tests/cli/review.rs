//! `review` finds the faults that are planted in a game, and no others.

use super::support::{Desk, Table};

/// Three players, and one action card that is worth a little.
const SOUND: &str = "--preset uno --players 3 --set cards.wild4.copies=0 --set cards.wild.copies=0 \
                     --set cards.draw2.copies=0 --set cards.reverse.copies=0";

fn attention(desk: &Desk, game: &str) -> String {
    let answer: serde_json::Value =
        serde_json::from_str(&desk.ok(&format!("review shed {game} --json"))).unwrap();
    let sentences = answer["review"]["attention"].as_array().unwrap();
    Vec::from_iter(sentences.iter().map(|sentence| sentence.as_str().unwrap())).join("\n")
}

#[test]
fn it_finds_a_card_that_is_strong_in_the_right_hands() {
    let said = attention(&Desk::with("ferry"), "--config simple.toml --games 30k --seed 1");
    assert!(said.contains("Open Hold is strong"), "{said}");
}

#[test]
fn it_finds_each_planted_fault() {
    let desk = Desk::new();
    for (fault, words) in [
        ("--set cards.9.discard=3 --games 20k", "9 is strong, however well people play"),
        ("--set cards.9.reverse=true --players 2", "9 does nothing"),
        ("--empty-pack pass --hand 24 --games 20k", "Games jam"),
        ("--hand 1 --games 20k", "The starter has an advantage"),
    ] {
        let said = attention(&desk, &format!("{SOUND} {fault} --seed 1"));
        assert!(said.contains(words), "{fault}: {said}");
    }
}

#[test]
fn a_short_review_gives_no_all_clear_to_a_card_that_looks_strong() {
    let said = attention(&Desk::new(), &format!("{SOUND} --set cards.9.discard=1 --games 500 --seed 1"));
    assert!(said.contains("9 is strong") && !said.contains("Nothing needs attention"), "{said}");
}

#[test]
fn a_sound_game_raises_no_alarm_for_19_seeds_of_20() {
    let desk = Desk::new();
    let verdicts = (1..=20).map(|seed| attention(&desk, &format!("{SOUND} --games 10k --seed {seed}")));
    let alarms = Vec::from_iter(verdicts.filter(|said| !said.starts_with("Nothing ")));
    assert!(alarms.len() <= 1, "{alarms:?}");
}

#[test]
fn it_is_a_sweep_with_that_sweeps_files_and_can_be_drawn_again() {
    let desk = Desk::new();
    let said = desk.ok("review shed --preset mau-mau --for-all players=2,3 --games 2k --seed 1 --out run");
    assert!(said.lines().count() < 30 && said.contains("among random players"), "{said}");
    let cards = Table::new(&desk.read("run/card_power.csv"));
    assert_eq!((&cards.0[0]["players"], &cards.0[0]["bots"]), ("2", "random"));
    let alone = desk.table("shed --preset mau-mau --players 2 --detail --games 2k --seed 1");
    assert_eq!(
        &Table::new(&desk.read("run/summary.csv")).metric("turns")["mean"],
        &alone.metric("turns")["mean"]
    );
    let report = desk.read("run/report.html");
    desk.ok("report run");
    assert_eq!(desk.read("run/report.html"), report);
    desk.assert_refused("review shed --for-all bots=random,greedy", "a review chooses");
}
