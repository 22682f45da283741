//! Bingo's figures, where the answer is known.

use super::support::{Desk, Table};

#[test]
fn everyone_shares_a_full_house_that_needs_every_ball() {
    let found = Desk::new()
        .table("bingo --balls 25 --players 1000 --prizes full-house --unique none --games 2k --seed 1");
    for (metric, value) in [("rounds", "25"), ("winners", "1000")] {
        assert_eq!([&found.metric(metric)["min"], &found.metric(metric)["max"]], [value; 2]);
    }
}

#[test]
fn a_share_never_seen_has_an_interval() {
    let found = Desk::new().table("bingo --games 10k --seed 1 --show 'P(rounds<5)'");
    let never = found.metric("P(rounds<5)");
    assert_eq!([never.number("mean"), never.number("ci_low")], [0.0; 2]);
    assert!((3e-4..4e-4).contains(&never.number("ci_high")));
}

#[test]
fn nor_does_a_figure_that_never_varied_claim_to_be_certain() {
    let desk = Desk::new();
    let unfinished = desk.table("shed --max-turns 1 --games 20 --seed 1");
    assert_eq!(
        [&unfinished.metric("unfinished")["ci_low"][..5], &unfinished.metric("unfinished")["ci_high"]],
        ["0.831", "1"]
    );
    assert!(desk.table("bingo --players 2 --games 5 --seed 1").metric("winners").holds(1.1));
}

#[test]
fn a_run_shows_its_answer_a_histogram_the_seed_and_the_speed() {
    let desk = Desk::new();
    let shown = desk.ok("bingo --games 100k --seed 77 --out run");
    for words in [
        "Line: about 45 calls, usually 28 to 59",
        "95% interval",
        "█",
        "Seed 77",
        "games a second",
        "No two lines",
    ] {
        assert!(shown.contains(words), "{words}\n{shown}");
    }
    let headers = ["summary.csv", "distributions.csv"]
        .map(|file| desk.read(&format!("run/{file}")).lines().next().unwrap().to_owned());
    assert_eq!(
        headers[0],
        "scenario,metric,n,mean,std_err,ci_low,ci_high,sd,min,p05,p25,median,p75,p95,p99,max"
    );
    assert_eq!(
        headers[1],
        "scenario,metric,value,count,probability,probability_low,probability_high,cumulative,cumulative_low,cumulative_high"
    );
}

#[test]
fn later_sources_of_a_setting_win() {
    let desk = Desk::new();
    desk.write("rules.toml", "players = 7\ncards-per-player = 2\n");
    for (options, expected) in [
        ("--preset 75-ball --config rules.toml", "7 players with 14 cards of 5 × 5, 75 balls"),
        ("--players 3 --config rules.toml", "3 players with 6 cards"),
        ("--set players=9 --players 4", "4 players"),
        (
            "--players 4 --set players=9 --free-centre",
            "9 players with 9 cards of 5 × 5, 90 balls, free centre",
        ),
    ] {
        assert!(desk.ok(&format!("bingo {options} --games 1")).contains(expected), "{options}");
    }
}

#[test]
fn odds_writes_a_distribution_without_counts_and_says_what_it_assumes() {
    let desk = Desk::new();
    assert!(
        desk.ok("odds --balls 4 --rows 1 --columns 2 --players 1 --out exact")
            .contains("dealt independently")
    );
    let found = Table::new(&desk.read("exact/distributions.csv"));
    assert_eq!(found.column("count"), [""; 3]);
    assert_eq!(found.column("probability"), ["0.1666666667", "0.3333333333", "0.5"]);
    desk.assert_refused("odds --preset 90-ball --players 6", "oddsmith bingo --preset 90-ball --players 6");
}

#[test]
fn bench_gives_a_ratio_for_each_piece_of_work() {
    let desk = Desk::new();
    let found = desk.table("bench shed --seconds 0.001 --out timed");
    assert_eq!(found.column("work"), Table::new(&desk.read("timed/bench.csv")).column("work"));
    assert_eq!(found.0.len(), 7);
    for row in found.0 {
        assert!(
            (row.number("fast_per_second") / row.number("naive_per_second") / row.number("ratio") - 1.0)
                .abs()
                < 0.01
        );
    }
}

#[test]
fn bench_times_a_game_of_your_own() {
    let desk = Desk::new();
    for (settings, work) in
        [("bingo --players 7", "7 players"), ("shed --preset uno --hand 3", "3 cards each from 108")]
    {
        let found = desk.table(&format!("bench --seconds 0.001 {settings}"));
        assert!(found.0.len() == 1 && found.0[0]["work"].contains(work) && found.0[0].number("ratio") > 0.0);
    }
    let shown = desk.ok("bench bingo --players 7 --seconds 0.001");
    assert!(shown.contains("games/s") && shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
    desk.assert_refused("bench bingo --rows 0", "rows");
    desk.assert_refused("bench shed --bots search", "cannot play on the naive one; choose other --bots");
}

#[test]
fn large_sets_last_for_several_blocks_and_any_game_of_them_can_be_replayed() {
    let desk = Desk::new();
    for (run, length) in [("fixed", "--games 300k"), ("looked", "--precision rounds=0.02")] {
        desk.ok(&format!("bingo --players 150 {length} --seed 1 --records --out {run}"));
        let games = Table::new(&desk.read(&format!("{run}/games.csv")));
        assert!(games.0.len() > 280_000);
        for game in [0, 1024, 70_000, 266_000, 267_300, games.0.len() - 1].map(|game| &games.0[game]) {
            let replay = desk.ok(&format!("play bingo --config {run}/run.toml --game {}", &game["game"]));
            assert!(replay.contains(&format!("is won in round {} by", &game["rounds"])), "{game:?}");
        }
    }
    desk.ok("bingo --players 150 --games 300k --seed 1 --records --threads 1 --out alone");
    desk.assert_same_files("fixed", "alone");
}

#[test]
fn the_mean_of_the_minutes_is_not_rounded() {
    // One ball of 20 comes in round 10.5 on average. At 12 s a call that is 2.1 minutes, or 2.5 if rounded up.
    let (desk, game) = (Desk::new(), "--players 1 --rows 1 --columns 1 --balls 20 --seconds-per-call 12");
    let exact = desk.table(&format!("odds {game} --show 'mean(minutes)'"));
    for name in ["minutes", "mean(minutes)"] {
        assert!((exact.metric(name).number("mean") - 2.1).abs() < 1e-6, "{name}");
    }

    let run = format!("bingo {game} --games 100k --seed 1");
    let played = desk.table(&format!("{run} --show 'mean(minutes)' --out run"));
    for column in ["mean", "std_err", "ci_low", "ci_high"] {
        let from_rounds = played.metric("rounds").number(column) / 5.0;
        for name in ["minutes", "mean(minutes)"] {
            assert!((played.metric(name).number(column) - from_rounds).abs() < 1e-5, "{name} {column}");
        }
    }
    let bins = Table::new(&desk.read("run/distributions.csv"));
    let minutes = bins.0.iter().filter(|bin| &bin["metric"] == "minutes").map(|bin| &bin["value"]);
    assert!(minutes.eq(["1", "2", "3", "4"]));

    let slower = desk.table(&format!("compare {run} --variant seconds-per-call=18"));
    assert!(slower.metric("minutes").holds(1.05) && !slower.metric("minutes").holds(1.0));
    let tuned = desk
        .ok("tune bingo --players 1 --rows 1 --columns 1 --seconds-per-call 12 --vary balls=10..25 \
         --target 'mean(minutes)~2.1' --games 100k --seed 1");
    assert!(tuned.starts_with("Use 20 balls. Then minutes to the first win average 2.09"), "{tuned}");
}
