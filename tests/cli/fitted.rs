//! The bot that learns the rules.

use super::support::{Desk, Row, Table};

/// How `greedy` played in db2d20c, before it knew of cards that shed a suit.
const PLAIN: &str = "--set strategy.plain.order=block,again,plain,not-wild";

/// The share of the wins that the first of four players takes.
fn wins(desk: &Desk, game: &str, bots: &str) -> Row {
    let run =
        format!("shed {game} --players 4 --bots '{bots}' --show 'P(winner_player=1)' --games 100k --seed 1");
    desk.table(&run).0.remove(0)
}

#[test]
fn it_beats_rules_of_thumb_where_they_are_poor() {
    let desk = Desk::with("ferry");
    for game in ["--preset pesten", "--preset no-mercy", "--config simple.toml"] {
        let share = wins(&desk, &format!("{game} {PLAIN}"), "fitted,plain*");
        assert!(share.number("mean") + 3.0 * share.number("std_err") > 0.31, "{game}: {share:?}");
    }
}

#[test]
fn in_no_preset_is_it_worse_than_greedy() {
    let desk = Desk::new();
    for preset in desk.ok("preset shed").lines().skip(1).filter_map(|line| line.split_whitespace().next()) {
        let share = wins(&desk, &format!("--preset {preset}"), "fitted,greedy*");
        assert!(share.number("mean") + 3.0 * share.number("std_err") > 0.25, "{preset}: {share:?}");
    }
}

#[test]
fn it_says_what_it_learned_and_saves_a_strategy_that_plays_the_same_games() {
    let desk = Desk::with("ferry");
    let said = desk.ok("shed --config simple.toml --bots fitted --games 5k --seed 1 --out learned");
    let lesson = said.lines().find(|line| line.starts_with("What the bot fitted learned")).unwrap();
    assert!(lesson.split(';').next().unwrap().contains("Open Hold"), "{lesson}");
    let again = desk.ok("shed --config learned/fitted.toml --games 5k --seed 1 --out saved");
    assert!(!again.contains("learned"), "{again}");
    assert_eq!(desk.read("saved/summary.csv"), desk.read("learned/summary.csv"));
}

#[test]
fn it_is_the_same_on_any_threads_and_vectors() {
    let desk = Desk::new();
    let run = "shed --preset mau-mau --bots fitted --games 2k --seed 1 --csv";
    assert_eq!(desk.ok(&format!("{run} --threads 1")), desk.ok(&format!("{run} --threads 3 --simd off")));
}

#[test]
fn each_scenario_of_a_study_has_its_own_fit() {
    let desk = Desk::with("ferry");
    let (game, change) =
        ("--config simple.toml --bots fitted --games 2k --seed 1", "cards.Open Hold.sheds-suit");
    let swept = desk.table(&format!("sweep shed {game} --vary '{change}=true,false'"));
    for value in ["true", "false"] {
        let alone = desk.table(&format!("shed {game} --set '{change}={value}'"));
        let turns = swept.0.iter().find(|row| &row[change] == value && &row["metric"] == "turns").unwrap();
        assert_eq!(&turns["mean"], &alone.metric("turns")["mean"]);
    }
}

#[test]
fn a_budget_pays_for_the_learning() {
    let desk = Desk::new();
    let search = "tune shed --bots fitted --vary hand=3..9 --vary decks=1..3 --minimise turns --seed 1";
    desk.assert_refused(&format!("{search} --budget 1M"), "too small for a bot that learns");
    let json = desk.ok(&format!("{search} --budget 9M --json --out run"));
    let log = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["search"];
    let confirming: f64 =
        Table::new(&desk.read("run/tune.csv")).0.iter().map(|row| row.number("games")).sum();
    let [exploring, learning] = ["games", "games_to_learn"].map(|key| log[key].as_f64().unwrap());
    assert!(learning > 1e6 && exploring + learning + confirming <= 9e6, "{log} {confirming}");
}

#[test]
fn mistakes_turn_a_strategy_into_a_random_player_by_degrees() {
    let desk = Desk::new();
    let share =
        |percent| wins(&desk, &format!("--preset uno --set strategy.own.mistakes={percent}"), "own,greedy*");
    let [never, often, always] = [0, 50, 100].map(share);
    assert!(
        never.number("ci_low") > often.number("ci_high") && often.number("ci_low") > always.number("ci_high")
    );
}
