//! `sweep`, `tune` and `--precision`.

use super::support::{Desk, Table};

#[test]
fn a_sweep_skips_the_impossible_and_plays_the_rest_as_they_would_be_alone() {
    let desk = Desk::new();
    let sweep = "sweep bingo --vary rows=10..9 --vary columns=9,10 --games 20k --seed 1";
    let found = desk.table(sweep);
    let rounds: Vec<_> = found.0.iter().filter(|row| &row["metric"] == "rounds").collect();
    assert_eq!(
        rounds.iter().map(|row| [&row["scenario"], &row["rows"], &row["columns"]]).collect::<Vec<_>>(),
        [["1", "10", "9"], ["3", "9", "9"], ["4", "9", "10"]]
    );
    assert_eq!(
        rounds[2]["mean"],
        desk.table("bingo --rows 9 --columns 10 --games 20k --seed 1").metric("rounds")["mean"]
    );
    assert!(desk.ok(sweep).contains("10 rows, 10 columns  a card of 10 × 10 needs 100 balls"));
}

#[test]
fn tune_answers_31_players_on_twenty_seeds() {
    for seed in 0..20 {
        let answer = Desk::new()
            .ok(&format!("tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9' --seed {seed}"));
        assert!(
            answer.starts_with("You need 31 players. Then 90.")
                && answer.contains("with 30 players the result is 89."),
            "{answer}"
        );
    }
}

#[test]
fn the_best_settings_play_and_the_frontier_is_listed() {
    let desk = Desk::new();
    let answer = desk.ok("tune bingo --vary rows=4,5 --vary players=20..60:10 --target 'P(rounds<=40)>=0.88' --seed 1 --out tuned");
    assert!(answer.contains("The frontier"));
    let tuned = Table::new(&desk.read("tuned/tune.csv"));
    let met: Vec<_> = tuned
        .0
        .iter()
        .filter(|row| &row["verdict"] == "meets")
        .map(|row| [&row["rows"], &row["players"]])
        .collect();
    assert_eq!(met, [["4", "40"], ["5", "30"]]);
    assert!(
        desk.ok("bingo --config tuned/best.toml --games 1").contains("40 players with 40 cards of 4 × 5")
    );
}

#[test]
fn tune_does_not_assume_that_a_statistic_moves_one_way() {
    let answer =
        Desk::new().ok("tune bingo --vary players=1,20,2,50,3,100 --target 'P(rounds<=40)>=0.9' --seed 1");
    assert!(answer.starts_with("You need 50 players"), "{answer}");
}

#[test]
fn tune_finds_the_nearest() {
    // The exact means are 32.13 for 30 players, 31.94 for 31, and 31.76 for 32.
    let answer = Desk::new().ok("tune bingo --vary players=20..40 --target 'mean(rounds)~31.97' --seed 1");
    assert!(answer.starts_with("Play with 31 players"), "{answer}");
}

#[test]
fn tune_says_what_it_cannot_decide_and_ends_with_3_if_nothing_meets() {
    let desk = Desk::new();
    let close =
        desk.ok("tune bingo --vary players=30..31 --target 'P(rounds<=40)>=0.8984' --games 200k --seed 1");
    assert!(close.contains("Undecided: 30 players") && close.starts_with("You need 31 players"), "{close}");
    let missed =
        desk.run("tune bingo --vary players=1..5 --target 'P(rounds<=40)>=0.9' --seed 1 --out tuned");
    assert!(
        missed.status == Some(3) && missed.stdout.contains("You come nearest if you play with 5 players"),
        "{missed:?}"
    );
    assert!(!desk.path("tuned/best.toml").exists());
}

#[test]
fn precision_stops_as_soon_as_it_is_reached_and_says_why() {
    let desk = Desk::new();
    let found = desk.table("bingo --precision rounds=0.02 --seed 1");
    let rounds = found.metric("rounds");
    assert!((0.012..=0.02).contains(&((rounds.number("ci_high") - rounds.number("ci_low")) / 2.0)));
    assert_eq!(
        desk.table(&format!("bingo --games {} --seed 1", &rounds["n"])).metric("rounds")["mean"],
        rounds["mean"]
    );
    assert!(desk.ok("bingo --precision rounds=0.02 --seed 1").contains("within the ±0.02 asked for"));
    assert!(
        desk.ok("bingo --precision rounds=0.0001 --games 100k --seed 1").contains("short of the ±0.0001")
    );
}

#[test]
fn undecided_scenarios_are_listed_nearest_first() {
    let (desk, tune) =
        (Desk::new(), "tune bingo --vary players=190..210 --target 'rounds~21.5' --games 2k --seed 1");
    let table = Table::new(&desk.run(&format!("{tune} --csv")).stdout);
    let mut undecided: Vec<_> = table.0.iter().filter(|row| &row["verdict"] == "undecided").collect();
    let in_grid_order: Vec<&str> = undecided.iter().map(|row| &row["players"]).take(5).collect();
    undecided
        .sort_by(|a, b| (a.number("estimate") - 21.5).abs().total_cmp(&(b.number("estimate") - 21.5).abs()));
    let nearest: Vec<&str> = undecided.iter().map(|row| &row["players"]).take(5).collect();
    let shown = desk.run(tune).stdout;
    let listed: Vec<&str> =
        shown.lines().filter_map(|line| line.strip_prefix("Undecided: ")?.split(' ').next()).collect();
    assert_eq!(listed, nearest);
    assert_ne!(listed, in_grid_order);
}

#[test]
fn a_range_of_money_has_exact_decimals_or_percentages() {
    let desk = Desk::new();
    let sweep = |key: &str, values: &str| {
        desk.ok(&format!("sweep hall --nights 1 --players 5 --vary {key}={values} --games 2 --seed 1 --csv"))
    };
    for (key, range, list) in [
        ("costs", "4..4.3:0.05", "4,4.05,4.1,4.15,4.2,4.25,4.3"),
        ("costs", "0.3..0.1", "0.3,0.2,0.1"),
        ("costs", "0.99..1.01,1k..1.5k:250.50", "0.99,1,1.01,1000,1250.5"),
        ("programme.stamp.pays", "10%..12%", "10%,11%,12%"),
        ("programme.stamp.pays", "20%..15%:2.5%", "20%,17.5%,15%"),
        ("programme.stamp.pays", "10%..20%:5", "10%,15%,20%"),
    ] {
        assert_eq!(sweep(key, range), sweep(key, list), "{range}");
    }
    for (vary, words) in [
        ("players=1..3:0.5", "a step of 1 or more"),
        ("players=10%..20%", "a whole number"),
        ("costs=1.500..2.500", "at most two decimals"),
        ("costs=4...5", "at most two decimals"),
        ("costs=4..5:0.001", "a step of 0.01 or more"),
        ("costs=4..5:0", "a step of 0.01 or more"),
        ("costs=4..5:10%", "a step without %"),
        ("programme.stamp.pays=10..20%", "% after both ends"),
    ] {
        desk.assert_refused(&format!("sweep hall --vary {vary}"), words);
    }
}

#[test]
fn tune_searches_decimals_and_knows_the_ends_of_their_range() {
    let desk = Desk::new();
    // Both balls of the card are the first two of four in one game of six.
    let game = "tune bingo --balls 4 --rows 1 --columns 2 --players 1 --unique none --exact \
                --set awards.a.prize=line --set awards.a.within=2 --set awards.a.pays=1";
    let tune = |question: &str| desk.ok(&format!("{game} {question}"));
    tune("--vary awards.a.pays=5..6:0.05 --target 'mean(payout)~95%' --out run");
    assert!(desk.read("run/best.toml").contains("a.pays = 5.7\n"));
    let told = tune("--vary awards.a.pays=4.5..5.5 --maximise 'mean(payout)'");
    assert!(told.contains("higher than 5.5"), "{told}");
    let told =
        tune("--vary balls=4..9 --for-all awards.a.pays=5.5..6.5:0.5 --target 'mean(payout)<=1' --csv");
    assert!(told.contains("6.5"), "{told}");
    desk.assert_refused("tune bingo --vary players=1,2.5,3 --target 'rounds<90'", "cannot be `2.5`");
}

/// A saved search is replayed when it is opened, so it must go the way that it went in the release that saved it.
#[test]
fn a_search_among_listed_decimals_keeps_its_path() {
    let finalists = Desk::new().table(
        "tune bingo --balls 9 --rows 1 --columns 2 --players 1 \
         --set awards.a.prize=line --set awards.a.within=4 --set awards.a.pays=1 \
         --vary awards.a.pays=0.5,1.5,2.5,3.5,4.5,5.5,6.5,7.5,8.5,9.5 --vary balls=5..40 --vary awards.a.within=2..5 \
         --target 'mean(payout)~0.9' --budget 100k --seed 1",
    );
    assert_eq!(finalists.column("scenario").join(" "), "451 452 456 735 738 1310");
}
