//! A seed gives the same bytes, however the work is done.

use super::support::{Desk, Table};

const RUNS: [&str; 7] = [
    "bingo --preset 90-ball --players 200 --games 70k",
    "bingo --players 20 --games 30001 --sets 4000",
    "bingo --precision rounds=0.03",
    "shed --preset uno --bots greedy,hoarder,bluffer,random --games 30k",
    "sweep bingo --vary rows=9..10 --vary columns=9..10 --games 20k --show 'p90(rounds)'",
    "tune bingo --vary players=25..35 --target 'P(rounds<=40)>=0.9' --games 200k",
    "compare shed --variant stacking=none --variant preset=switch --games 20k",
];

#[test]
fn threads_vectors_and_the_run_file_change_nothing() {
    for run in RUNS {
        let desk = Desk::new();
        desk.ok(&format!("{run} --seed 5 --threads 1 --out first"));
        let command = run.split(" --").next().unwrap();
        for again in [
            format!("{run} --seed 5 --threads 2"),
            format!("{run} --seed 5 --threads 7 --simd off"),
            format!("{command} --config first/run.toml"),
        ] {
            desk.ok(&format!("{again} --out again --force"));
            desk.assert_same_files("first", "again");
        }
    }
}

#[test]
fn the_command_in_the_run_file_repeats_a_run_whose_seed_was_drawn() {
    for run in RUNS.into_iter().chain(["shed --suits=-2+3,S,C --games 1k --show 'P(turns!=9)'"]) {
        let desk = Desk::new();
        desk.ok(&format!("{run} --out first"));
        let record: toml::Table = desk.read("first/run.toml").parse().unwrap();
        let ran = desk.shell(&format!("{} --out again", record["run"]["repeat"].as_str().unwrap()));
        assert_eq!(ran.status, Some(0), "{ran:?}");
        desk.assert_same_files("first", "again");
    }
}

#[test]
fn exactly_the_games_asked_for_are_counted() {
    for (game, metric) in [("bingo", "rounds"), ("bingo --sets 1", "rounds"), ("shed", "turns")] {
        for games in ["1", "255", "1000003"] {
            assert_eq!(
                Desk::new().table(&format!("{game} --games {games} --seed 1")).metric(metric)["n"],
                *games
            );
        }
    }
}

#[test]
fn what_a_seed_produces_is_pinned() {
    for row in Table::of_data("streams.csv").0 {
        let found = Desk::new().table(&format!("{} --seed 1", &row["command"]));
        assert_eq!(
            found.0[0]["mean"], row["mean"],
            "if `{}` must change, raise its game's stream version",
            &row["command"]
        );
    }
}

#[test]
fn a_printed_preset_plays_the_same_games() {
    let desk = Desk::new();
    for game in ["bingo", "shed"] {
        let list = desk.ok(&format!("preset {game}"));
        let presets: Vec<&str> =
            list.lines().skip(1).filter_map(|line| line.split_whitespace().next()).collect();
        assert_eq!(presets.len(), if game == "shed" { 11 } else { 6 });
        for preset in presets {
            desk.write("rules.toml", desk.ok(&format!("preset {game} {preset}")));
            let [named, filed] = [&format!("--preset {preset}"), "--config rules.toml"]
                .map(|rules| desk.ok(&format!("{game} {rules} --games 5k --seed 1 --csv")));
            assert_eq!(named, filed);
        }
    }
}

#[test]
fn the_command_in_the_run_file_repeats_names_with_signs_spaces_and_quotes() {
    for name in ["a=b", "a.copies=2", "Big Wave", "it's", "say \"hi\"", "x: y", "a,b", "[z", "$HOME"] {
        let (desk, quoted) = (Desk::new(), toml::Value::from(name));
        let cards =
            format!("[cards]\n{quoted}.penalty = 3\n2.penalty = 2\nA.request = 'suit'\nK.request = 'rank'");
        desk.write("deck.toml", format!("ranks = [{quoted}, 'A', '2', '3', 'K']\n{cards}"));
        desk.ok("shed --config deck.toml --games 100 --out first");
        let record: toml::Table = desk.read("first/run.toml").parse().unwrap();
        let ran =
            desk.shell(&format!("cd first; {} --out ../again", record["run"]["repeat"].as_str().unwrap()));
        assert_eq!(ran.status, Some(0), "{name}: {ran:?}");
        desk.assert_same_files("first", "again");
    }
}
