//! Questions about whole games: conditions, `games.csv`, and one game of a run shown again.

use std::{collections::BTreeMap, time::Duration};

use super::support::{Desk, Row, Table};

const RUNS: [&str; 7] = [
    "bingo --preset 90-ball --players 30 --games 70001",
    "bingo --players 20 --games 3001 --sets 1000",
    "bingo --players 20 --games 2000 --engine naive",
    "shed --preset uno --bots greedy,random* --games 5k",
    "shed --players 3 --max-turns 40 --detail --games 3k",
    "shed --preset mau-mau --match 100 --games 700",
    "shed --games 500 --engine naive",
];

fn figure(row: &Row, metric: &str) -> Option<u32> {
    row[metric].parse().ok()
}

#[test]
fn the_distributions_can_be_worked_out_from_the_records() {
    for run in RUNS {
        let desk = Desk::new();
        desk.ok(&format!("{run} --seed 1 --records --out run"));
        let (text, distributions) =
            (desk.read("run/games.csv"), Table::new(&desk.read("run/distributions.csv")));
        let games = Table::new(&text);
        let mut numbers: Vec<u32> = games.0.iter().filter_map(|row| figure(row, "game")).collect();
        numbers.dedup();
        assert!(numbers.iter().copied().eq(1..=numbers.len() as u32), "{run}");
        let metrics: Vec<&str> = text.lines().next().unwrap().split(',').skip(1).collect();
        assert!(metrics.len() >= 2);
        for metric in metrics {
            let mut counted = BTreeMap::new();
            games
                .0
                .iter()
                .filter_map(|row| figure(row, metric))
                .for_each(|value| *counted.entry(value).or_insert(0) += 1);
            let bins = distributions.0.iter().filter(|bin| &bin["metric"] == metric && &bin["count"] != "0");
            let saved: BTreeMap<u32, u32> =
                bins.filter_map(|bin| figure(bin, "value").zip(figure(bin, "count"))).collect();
            assert_eq!(counted, saved, "{run}: {metric}");
        }
    }
}

#[test]
fn a_condition_counts_the_games_whose_records_meet_it() {
    type Test = fn(&dyn Fn(&str) -> Option<u32>) -> bool;
    let cases: [(&str, &str, Test); 4] = [
        (RUNS[0], "P(rounds<=33 & winners=1)", |of| of("rounds") <= Some(33) && of("winners") == Some(1)),
        (RUNS[0], "P(winners<winners_3 | rounds>40)", |of| {
            of("winners") < of("winners_3") || of("rounds") > Some(40)
        }),
        (RUNS[3], "P(turns>=30 & turns<=50)", |of| (Some(30)..=Some(50)).contains(&of("turns"))),
        (RUNS[4], "P(winner_seat!=1 & turns>20)", |of| of("winner_seat") > Some(1) && of("turns") > Some(20)),
    ];
    for (run, stat, test) in cases {
        let desk = Desk::new();
        let summary = desk.table(&format!("{run} --seed 1 --show '{stat}' --records --out run"));
        let games = Table::new(&desk.read("run/games.csv")).0;
        let share = games.iter().filter(|row| test(&|metric| figure(row, metric))).count() as f64
            / games.len() as f64;
        assert!(share > 0.05 && (summary.metric(stat).number("mean") - share).abs() < 1e-9, "{stat}");
        assert_eq!(
            desk.table(&format!("{run} --seed 1 --show '{stat}'")).metric(stat)["mean"],
            summary.metric(stat)["mean"]
        );
    }
}

#[test]
fn conditions_serve_as_targets_and_precisions_and_take_only_figures_of_one_game() {
    let (desk, stat) = (Desk::new(), "P(rounds<=40 & winners=1)");
    assert!(
        desk.ok(&format!("tune bingo --vary players=1..50 --target '{stat}>=0.8' --seed 1"))
            .starts_with("You need 25 players. Then 80.9%")
    );
    assert!(
        desk.ok(&format!("bingo --precision '{stat}=0.3%' --seed 1")).contains("within the ±0.003 asked for")
    );
    desk.assert_refused(
        "shed --show 'P(turns<20 & penalty_depth>1)'",
        "`penalty_depth` is counted over penalties",
    );
    desk.assert_refused("bingo --show 'P(rounds<round_2)'", "there is no metric `round_2`");
    desk.assert_refused("odds --prizes line,corners --show 'P(rounds<rounds_2)'", "Simulate it instead");
    desk.assert_refused(&format!("bingo --show 'P({}'", "(".repeat(5000)), "at most 1000 characters");
}

/// The figures are from a separate model, and good to half a point.
#[test]
fn a_row_comes_before_a_column_as_often_as_it_should() {
    let stats = [("P(rounds<rounds_2)", 0.546), ("P(rounds>rounds_2)", 0.420), ("P(rounds=rounds_2)", 0.034)];
    let shown: String = stats.iter().map(|(stat, _)| format!(" --show '{stat}'")).collect();
    let rules = "--balls 75 --layout columns --players 60 --unique none --prizes row,column";
    let summary = Desk::new().table(&format!("bingo {rules} --seed 1{shown}"));
    stats.iter().for_each(|(stat, truth)| summary.metric(stat).assert_near(*truth, 0.0025));
}

#[test]
fn records_are_the_same_on_any_threads_and_from_shards() {
    for run in [RUNS[0], RUNS[5]] {
        let (desk, run) = (Desk::new(), format!("{run} --seed 1 --records"));
        desk.ok(&format!("{run} --threads 1 --out whole"));
        desk.ok(&format!("{run} --threads 5 --simd off --out again"));
        (1..=3).for_each(|shard| drop(desk.ok(&format!("{run} --shard {shard}/3 --out part-{shard}"))));
        desk.ok("merge part-2 part-1 part-3 --out merged");
        ["again", "merged"].iter().for_each(|other| desk.assert_same_files("whole", other));
        desk.write("part-2/games.csv", desk.read("part-2/games.csv") + "\n");
        desk.assert_refused("merge part-1 part-2 part-3 --out spoilt", "has changed since its run");
    }
}

#[test]
fn records_are_the_same_after_a_resume() {
    let (desk, run) = (Desk::new(), "shed --simd off --games 400k --seed 1 --records");
    let signal_at = |bytes: u64, signal: &str| {
        let child = desk.command(&format!("{run} --out broken --resume")).spawn().unwrap();
        while desk.path("broken/games.csv").metadata().map_or(0, |file| file.len()) < bytes {
            std::thread::sleep(Duration::from_millis(2));
        }
        desk.shell(&format!("kill -{signal} {}", child.id()));
        child.wait_with_output().unwrap().status.code()
    };
    assert_eq!(signal_at(1000, "INT"), Some(130));
    let saved = desk.read("broken/games.csv");
    desk.write("broken/games.csv", &saved[..500]);
    desk.assert_refused(&format!("{run} --out broken --resume"), "has been edited since");
    std::fs::remove_file(desk.path("broken/games.csv")).unwrap();
    desk.assert_refused(&format!("{run} --out broken --resume"), "shorter than the games that are saved");
    desk.write("broken/games.csv", &saved);
    // A killed run leaves lines that its tallies do not count.
    assert_eq!(signal_at(saved.len() as u64 + 1, "KILL"), None);
    desk.ok(&format!("{run} --out broken --resume"));
    desk.ok(&format!("{run} --out whole"));
    desk.assert_same_files("whole", "broken");
}

#[test]
fn records_that_cannot_be_kept_are_refused_at_the_start() {
    let desk = Desk::new();
    desk.assert_refused("bingo --records", "give --out");
    desk.assert_refused("bingo --records --games 5G --out run", "the limit is 20");
    assert!(!desk.path("run").exists());
}

#[test]
fn a_game_shown_again_is_the_one_in_its_row() {
    for run in RUNS {
        let (desk, game) = (Desk::new(), &run[..run.find(' ').unwrap()]);
        desk.ok(&format!("{run} --seed 1 --records --out run"));
        let rows = Table::new(&desk.read("run/games.csv")).0;
        for number in [1, rows.len() / 3, rows.len()].map(|row| &rows[row - 1]["game"]) {
            let shown = desk.ok(&format!("play {game} --config run/run.toml --game {number}"));
            let mut own = rows.iter().filter(|row| &row["game"] == number);
            if game == "shed" {
                let turns: u32 = own.filter_map(|row| figure(row, "turns")).sum();
                assert_eq!(shown.matches("\nTurn ").count() as u32, turns, "{run}: {number}");
            } else {
                let (row, claim) =
                    (own.next_back().unwrap(), shown.lines().find(|line| line.contains("BINGO!")).unwrap());
                assert!(claim.contains(&format!("in round {} by", &row["rounds"])), "{run}: {number}");
                assert_eq!(claim.matches("card ").count().to_string(), row["winners"]);
            }
        }
        desk.assert_refused(&format!("play {game} --config run/run.toml --game 1M"), "numbered from 1 to");
    }
}
