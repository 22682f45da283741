//! Every statistic of minutes comes from the unrounded time.

use super::support::{Desk, Table};

const BINGO: &str = "--players 20 --seconds-per-call 20";

/// The figures of two statistics in one run.
fn both(command: &str, stats: [&str; 2]) -> [f64; 2] {
    let table = Desk::new().table(&format!("{command} --show '{}' --show '{}'", stats[0], stats[1]));
    [table.0[0].number("mean"), table.0[1].number("mean")]
}

#[test]
fn one_event_has_one_chance_in_minutes_and_in_calls_turns_or_seconds() {
    let bingo = format!("bingo {BINGO} --games 20k --seed 1");
    let odds = format!("odds {BINGO} --unique none");
    let shed = "shed --seconds-per-turn 20 --games 20k --seed 1";
    let hall = "hall --nights 4 --games 500 --seed 1";
    for (command, stats) in [
        (&*bingo, ["P(minutes<12)", "P(rounds<36)"]),
        (&bingo, ["P(minutes>=12)", "P(rounds>=36)"]),
        (&bingo, ["P(minutes=12)", "P(rounds=36)"]),
        (&bingo, ["P(minutes<=11.5)", "P(rounds<=34)"]),
        (&bingo, ["P(minutes>10 & minutes<12)", "P(rounds>30 & rounds<36)"]),
        (&bingo, ["P(minutes<12 & winners=1)", "P(rounds<36 & winners=1)"]),
        (&odds, ["P(minutes<12)", "P(rounds<36)"]),
        (shed, ["P(minutes<12)", "P(turns<36)"]),
        (shed, ["P(minutes<12 & winner_seat=1)", "P(turns<36 & winner_seat=1)"]),
        (hall, ["P(minutes<32)", "P(seconds<1920)"]),
    ] {
        let [in_minutes, in_counts] = both(command, stats);
        assert!(in_minutes == in_counts && in_minutes > 0.0 && in_minutes < 1.0, "{stats:?}: {in_minutes}");
    }
}

#[test]
fn the_mean_quantiles_and_standard_deviation_of_minutes_are_not_rounded() {
    for command in [format!("bingo {BINGO} --games 20k --seed 1"), format!("odds {BINGO} --unique none")] {
        for stats in
            [["minutes", "rounds"], ["median(minutes)", "median(rounds)"], ["sd(minutes)", "sd(rounds)"]]
        {
            let [minutes, rounds] = both(&command, stats);
            assert!((minutes - rounds / 3.0).abs() < 1e-7, "{command} {stats:?}");
        }
    }
}

#[test]
fn tune_gives_one_answer_for_minutes_and_for_rounds() {
    let chosen = |target: &str| {
        let search = "tune bingo --seconds-per-call 20 --exact --unique none --vary players=1..200";
        let Table(rows) = Desk::new().table(&format!("{search} --target '{target}'"));
        rows.iter().find(|row| &row["chosen"] == "true").unwrap().number("players")
    };
    for target in ["P(rounds<36)>=0.9", "P(minutes<12)>=0.9", "p90(minutes)<12"] {
        assert_eq!(chosen(target), 62.0, "{target}");
    }
}

#[test]
fn call_orders_are_chosen_by_the_unrounded_time() {
    let desk = Desk::new();
    desk.ok(&format!("cards {BINGO} --seed 1 --out fair"));
    desk.ok("calls fair --draws 20 --where 'minutes>11 & minutes<12' --seed 1");
    let claims = Table::new(&desk.read("fair/claims.csv"));
    assert!(claims.column("round").iter().all(|round| ["34", "35"].contains(round)));
}
