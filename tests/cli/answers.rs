//! What an answer says first, and in which words.

use super::support::{Desk, Table};

#[test]
fn each_prize_has_a_sentence_with_its_own_figures() {
    let (desk, run) =
        (Desk::new(), "bingo --preset 90-ball --players 100 --games 50k --seed 1 --show 'P(winners_3>1)'");
    let (said, summary) = (desk.ok(run), desk.table(run));
    let (rounds, shared) =
        (summary.metric("rounds_3"), summary.metric("P(winners_3>1)").number("mean") * 100.0);
    let [median, low, high] = ["median", "p05", "p95"].map(|column| &rounds[column]);
    let sentence = format!("Full house: about {median} calls, usually {low} to {high}; shared in about ");
    let quoted: f64 = said.split_once(&sentence).unwrap().1.split_once('%').unwrap().0.parse().unwrap();
    assert!((quoted - shared).abs() <= 0.5 && said.contains("\nTwo lines: about"), "{said}");
}

#[test]
fn exact_odds_list_every_round_and_can_be_varied() {
    let (desk, rules) = (Desk::new(), "--rows 1 --columns 2 --players 1");
    let said = desk.ok(&format!("odds {rules} --balls 10"));
    let row = |cells: &str| said.lines().any(|line| line.split_whitespace().eq(cells.split(' ')));
    assert!(row("2 2.222% 2.222% 1 in 45 1 in 45") && row("10 20% 100%"), "{said}");
    let ran = desk
        .run(&format!("odds {rules} --vary balls=1,4,10 --show 'P(rounds>=2 & rounds<=3)' --csv --out run"));
    assert!(ran.stderr.contains("skipped 1 ball"), "{ran:?}");
    assert_eq!(
        Table::new(&ran.stdout).column("mean"),
        ["0.5", "3.333333333", "0.06666666667", "7.333333333"]
    );
    assert_eq!(Table::new(&desk.read("run/distributions.csv")).0.len(), 3 + 9);
}

#[test]
fn a_comparison_leads_with_length_and_fairness_and_says_what_a_variant_is() {
    let said = Desk::new()
        .ok("compare shed --variant 'Gentle: stacking=none' --variant players=4 --games 100k --seed 1");
    let lines: Vec<&str> = said.lines().collect();
    assert!(
        lines[0].starts_with("With Gentle (stacking=none), turns in a game rise")
            && !lines[0].contains("stack f"),
        "{said}"
    );
    assert!(
        lines[1].contains("where a fair share is 25%") && lines[1].contains("where a fair share is 50%"),
        "{said}"
    );
}

#[test]
fn each_case_of_a_varied_comparison_is_what_it_would_be_alone() {
    let (desk, run) = (Desk::new(), "compare shed --variant stacking=none --independent --games 5k --seed 1");
    let varied = desk.table(&format!("{run} --vary players=2,3,16 --hand 7 --out run"));
    let alone = desk.table(&format!("{run} --players 3 --hand 7"));
    let case: Vec<_> =
        varied.0.iter().filter(|row| &row["players"] == "3").map(|row| &row["difference"]).collect();
    assert_eq!(case, alone.column("difference"));
    assert!(desk.read("run/summary.csv").starts_with("scenario,players,variant,metric,"));
    desk.assert_refused("compare shed --variant players=3 --vary players=2,4", "also varied");
}

#[test]
fn tune_marks_its_choice_and_no_interval_is_rounded_onto_the_goal() {
    let desk = Desk::new();
    let said = desk.ok(
        "tune bingo --preset 75-ball --vary players=90..99 --target 'P(rounds<=16)>0.5' --seed 1 --out run",
    );
    assert!(!said.contains("50.0%") && !said.contains("50.0–"), "{said}");
    let table = desk.read("run/tune.csv");
    assert!(table.lines().next().unwrap().ends_with(",verdict,chosen"));
    let chosen: Vec<&str> = table.lines().filter(|line| line.ends_with(",true")).collect();
    assert!(matches!(chosen[..], [row] if row.contains(",meets,")), "{table}");
}

#[test]
fn a_metric_that_a_setting_adds_names_that_setting() {
    let desk = Desk::new();
    for (command, words) in [
        ("shed --show lead_changes", "it needs --detail"),
        ("shed --show 'P(draws>turns)'", "it needs --detail"),
        ("tune shed --vary hand=3..5 --target 'match_games<=9'", "it needs a score for --match"),
        ("shed --show 'P(winner_bot=1)'", "it needs --bots that differ"),
        ("bingo --precision minutes=0.1", "it needs --seconds-per-call"),
        ("odds --show minutes", "it needs --seconds-per-call"),
        ("bingo --show rounds_2", "it needs more --prizes"),
        ("bingo --show lead_changes", "there is no metric `lead_changes`;"),
    ] {
        desk.assert_refused(command, words);
    }
}

#[test]
fn a_handful_of_games_does_not_say_what_is_usual() {
    let desk = Desk::new();
    let said = desk.ok("bingo --games 20 --seed 1");
    assert!(said.lines().next().unwrap().contains("too few games to say what is usual"), "{said}");
    assert!(desk.ok("shed --games 1 --seed 1").contains("One game is too few to say how far"));
}

#[test]
fn tune_calls_a_scenario_the_best_only_if_it_beat_the_others() {
    let tune = |players: &str| {
        Desk::new().ok(&format!("tune bingo --vary players={players} --minimise rounds --games 2k --seed 1"))
    };
    let doubt = "too few to tell that it is the best";
    let clear = tune("5,50");
    assert!(clear.starts_with("Play with 50 players.") && !clear.contains(doubt), "{clear}");
    let close = tune("50,51");
    assert!(close.lines().next().unwrap().contains(doubt), "{close}");
}
