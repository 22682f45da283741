//! `tune` with an objective, `--for-all`, `--budget` or `--exact`.

use serde_json::Value;

use super::support::{Desk, Row, Table};

const HUGE_SEARCH: &str = "tune bingo --vary rows=2..5 --vary columns=2..5 --vary balls=25..1000 --vary players=1..100 \
    --target 'mean(rounds)<=40' --minimise 'P(winners>1)' --budget 400k --seed 1";

fn chosen(table: &Table) -> Vec<&Row> {
    table.0.iter().filter(|row| &row["chosen"] == "true").collect()
}

#[test]
fn an_objective_picks_the_best_of_those_that_meet_the_targets() {
    // The exact means are 32.13 rounds for 30 players, and more for fewer.
    let (desk, tune) = (Desk::new(), "tune bingo --vary players=10..50:10 --games 100k --seed 1");
    for (goals, players) in [
        ("--maximise rounds", "10"),
        ("--minimize rounds", "50"),
        ("--maximize rounds --target 'rounds<=33'", "30"),
    ] {
        assert_eq!(&chosen(&desk.table(&format!("{tune} {goals}")))[0]["players"], players, "{goals}");
    }
    desk.assert_refused(&format!("{tune} --maximise rounds --minimise winners"), "give only one of");
    desk.assert_refused(&format!("{tune} --maximise rounds --target winners~1"), "give it as two limits");
    desk.assert_refused(tune, "say what to aim for");
}

#[test]
fn a_best_value_at_an_end_of_its_range_says_which_values_to_add() {
    // Fewer players make a longer game.
    let tune = |players: &str, goals: &str| {
        Desk::new().ok(&format!("tune bingo --exact --unique none --vary players={players} {goals}"))
    };
    assert!(
        tune("10..50:10", "--maximise rounds").contains("add values to --vary: “Players” lower than 10.")
    );
    assert!(
        tune("20,50,10", "--minimise rounds").contains("add values to --vary: “Players” higher than 50.")
    );
    assert!(!tune("1..5", "--maximise rounds").contains("add values"));
    assert!(!tune("10..50:10", "--maximise rounds --target 'rounds<=33'").contains("add values"));
}

#[test]
fn a_statistic_that_is_both_limited_and_maximised_is_quoted_once() {
    let answer = Desk::new().ok(
        "tune bingo --exact --unique none --vary players=10..50:10 --maximise rounds --target 'rounds<=33'",
    );
    assert_eq!(answer.matches("rounds to the first win average").count(), 1, "{answer}");
}

#[test]
fn maximising_a_setting_is_refused_with_the_way_to_ask_for_it() {
    let (desk, tune) = (Desk::new(), "tune bingo --target 'P(rounds<=30)<=0.5' --vary players=1..50");
    for options in ["", "--exact --unique none", "--budget 1M"] {
        desk.assert_refused(&format!("{tune} {options} --maximise players"), "make --vary count down");
    }
    desk.assert_refused(&format!("{tune} --minimise players"), "make --vary count up");
    // The first scenario of this grid cannot be played.
    desk.assert_refused("tune shed --vary players=1..5 --maximise players", "make --vary count down");
}

#[test]
fn a_nearest_miss_names_the_limit_that_it_fails_and_does_not_claim_to_be_nearest_a_goal() {
    let tune = "tune bingo --exact --unique none --vary players=10..50:10";
    let ran = Desk::new().run(&format!("{tune} --target 'mean(rounds)~39' --target 'median(rounds)<=10'"));
    assert!(ran.stdout.contains("You come nearest if you play with 50 players"), "{ran:?}");
    assert!(ran.stdout.contains("below the 39 asked for") && !ran.stdout.contains("nearest to"), "{ran:?}");
    assert!(ran.stdout.contains("It fails median(rounds)<=10."), "{ran:?}");
}

#[test]
fn of_several_goals_the_one_that_is_missed_by_the_largest_share_counts() {
    // One card of one row of 2 wins at round 2 (n + 1) ÷ 3 on average, and by round 2 in 2 of n (n - 1) games. With 5
    // balls that is 4 and 10%, which miss by 33% and 0%. With 6 it is 4.67 and 6.7%, which miss by 22% and 33%.
    let tune = "tune bingo --exact --players 1 --rows 1 --columns 2 --lines rows --vary balls=3..20";
    let balls = |share: &str| {
        let table = Desk::new().table(&format!("{tune} --target rounds~6 --target 'P(rounds<=2)~{share}'"));
        chosen(&table)[0]["balls"].to_owned()
    };
    assert_eq!([balls("11%"), balls("9%")], ["5", "6"]);
}

#[test]
fn for_all_judges_a_scenario_by_its_worst_case() {
    let desk = Desk::new();
    let tune =
        "tune bingo --vary rows=2..8 --for-all players=50,20,30 --target 'P(rounds<=40)>=0.85' --unique none";
    for method in ["--exact", "--games 100k --seed 1", "--games 100k --seed 1 --maximise rounds"] {
        let alone =
            desk.table(&format!("{} {method}", tune.replace("--for-all players=50,20,30", "--players 20")));
        let for_all = desk.table(&format!("{tune} {method}"));
        assert_eq!(&chosen(&for_all)[0]["rows"], &chosen(&alone)[0]["rows"], "{method}");
        assert_eq!(&chosen(&for_all)[0]["worst_at"], "players=20");
    }
    desk.assert_refused(&format!("{tune} --for-all rows=1,2"), "rows");
    desk.assert_refused(&format!("{tune} --for-all balls=90..200"), "at most 64 combinations");
}

#[test]
fn exact_odds_leave_nothing_undecided_and_need_independent_cards() {
    let (desk, tune) = (
        Desk::new(),
        "tune bingo --exact --preset 75-ball --vary players=1..500 --target 'P(rounds<=16)>0.5'",
    );
    desk.assert_refused(tune, "give --unique none");
    let table = desk.table(&format!("{tune} --unique none"));
    assert_eq!(&chosen(&table)[0]["players"], "94");
    assert!(!table.column("verdict").contains(&"undecided"));
    desk.assert_refused("tune shed --exact --vary hand=1..3 --minimise turns", "bingo");
}

#[test]
fn a_search_keeps_to_its_budget_and_gives_the_same_bytes_on_any_threads() {
    let desk = Desk::new();
    let found: Value =
        serde_json::from_str(&desk.ok(&format!("{HUGE_SEARCH} --out one --threads 1 --json"))).unwrap();
    let confirming =
        found["candidates"].as_array().unwrap().iter().map(|each| each["games"].as_u64().unwrap());
    let games = found["search"]["games"].as_u64().unwrap() + confirming.sum::<u64>();
    assert!((360_000..=400_000).contains(&games), "{games}");

    desk.ok(&format!("{HUGE_SEARCH} --out three --threads 3"));
    desk.assert_same_files("one", "three");
    std::fs::remove_file(desk.path("three/report.html")).unwrap();
    desk.ok("report three");
    desk.assert_same_files("one", "three");
    assert!(desk.read("one/report.html").contains("How the search went"));
    assert!(
        desk.table("bingo --config one/best.toml --games 100k --seed 2").metric("rounds").number("mean")
            <= 40.0
    );
}

#[test]
fn a_search_that_finds_nothing_shows_the_nearest_miss() {
    let ran = Desk::new().run(&HUGE_SEARCH.replace("<=40", "<=1"));
    assert!(ran.status == Some(3) && ran.stdout.contains("You come nearest if you use"), "{ran:?}");
}

#[test]
fn a_huge_grid_needs_a_budget_that_is_large_enough() {
    let desk = Desk::new();
    desk.assert_refused(&HUGE_SEARCH.replace("--budget 400k", ""), "give --budget 100M");
    desk.assert_refused(&HUGE_SEARCH.replace("400k", "100"), "too small to search with");
    desk.assert_refused(
        &format!("{HUGE_SEARCH} --vary seconds-per-call=1..1000000000"),
        "1,000,000,000,000,000",
    );
}

#[test]
fn the_budget_that_a_refusal_asks_for_is_accepted() {
    let (desk, search) = (Desk::new(), "tune shed --vary hand=3..6 --maximise 'mean(turns)' --seed 1");
    for (cases, enough) in [("", "5,120"), ("--for-all players=2,3", "81,920")] {
        desk.assert_refused(&format!("{search} {cases} --budget 1000"), &format!("give at least {enough}"));
        desk.ok(&format!("{search} {cases} --budget {}", enough.replace(',', "")));
    }
}

#[test]
fn a_search_of_ten_billion_scenarios_fits_in_little_memory() {
    let ran = Desk::new().shell(
        "ulimit -d 100000; env -i \"$(command -v oddsmith)\" tune shed --vary max-turns=1..100000 \
        --vary draw-limit=1..100000 --maximise plays --budget 100k --seed 1 --threads 1",
    );
    assert!(ran.status == Some(0) && ran.stdout.contains("of 10,000,000,000 scenarios"), "{ran:?}");
}

#[test]
fn an_edge_is_the_largest_share_less_an_even_one() {
    let desk = Desk::new();
    let shares: String = (1..=4).map(|seat| format!(" --show 'P(winner_seat={seat})'")).collect();
    let table =
        desk.table(&format!("shed --players 4 --games 50k --seed 1 --show 'edge(winner_seat)' {shares}"));
    let share = |seat| table.metric(&format!("P(winner_seat={seat})")).number("mean");
    let largest = (1..=4).map(share).fold(0.0, f64::max);
    assert!((table.metric("edge(winner_seat)").number("mean") - (largest - 0.25)).abs() < 1e-9);
    desk.assert_refused("shed --show 'edge(turns)'", "needs a category");
}
