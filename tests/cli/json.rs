//! `--json` says what the CSV files say.

use serde_json::Value;

use super::support::{Desk, Table};

fn json(desk: &Desk, command: &str) -> Value {
    serde_json::from_str(&desk.run(&format!("{command} --json")).stdout).unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

#[track_caller]
fn assert_column<'a>(table: &Table, column: &str, values: impl Iterator<Item = &'a Value>) {
    let expected: Vec<Option<f64>> = table.column(column).iter().map(|cell| cell.parse().ok()).collect();
    assert_eq!(values.map(Value::as_f64).collect::<Vec<_>>(), expected, "{column}");
}

#[test]
fn figures_and_distributions_are_those_of_the_files() {
    let desk = Desk::new();
    for run in [
        "shed --games 2k --seed 1 --show 'p90(turns)'",
        "odds",
        "sweep bingo --vary rows=17..19 --games 2k --seed 1",
        "compare shed --variant hand=4 --games 2k --seed 1",
    ] {
        let answer = json(&desk, &format!("{run} --out run --force"));
        let [summary, distributions] =
            ["run/summary.csv", "run/distributions.csv"].map(|name| Table::new(&desk.read(name)));
        for (column, key) in
            [("mean", "value"), ("std_err", "std_err"), ("ci_low", "ci_low"), ("ci_high", "ci_high")]
        {
            let figures = items(&answer["scenarios"]).flat_map(|scenario| items(&scenario["figures"]));
            assert_column(&summary, column, figures.map(|figure| &figure["estimate"][key]));
        }
        let each = items(&answer["scenarios"]).flat_map(|scenario| items(&scenario["distributions"]));
        let bins = each.flat_map(|distribution| items(&distribution["bins"]));
        assert_column(&distributions, "cumulative", bins.map(|bin| &bin["cumulative"]["value"]));
        assert!(answer["settings"]["players"].is_u64() && answer["partial"] == false);
    }
}

#[test]
fn verdicts_changes_and_skipped_scenarios_are_there() {
    let desk = Desk::new();
    let tuned =
        json(&desk, "tune bingo --vary players=0,1,50 --target 'P(rounds<=40)>=0.9' --games 50k --seed 1");
    assert_eq!((&tuned["best"], &tuned["options"]["seed"]), (&3.into(), &1.into()));
    assert_eq!(Vec::from_iter(items(&tuned["candidates"]).map(|each| &each["verdict"])), ["fails", "meets"]);
    assert_eq!(tuned["skipped"][0]["varied"]["players"], "0");
    let compare = "compare shed --variant hand=4 --games 2k --seed 1";
    let changes = &json(&desk, compare)["changes"];
    assert_column(
        &desk.table(compare),
        "difference",
        items(changes).map(|change| &change["difference"]["value"]),
    );
}

#[test]
fn the_other_commands_with_csv_have_it_too() {
    let desk = Desk::new();
    let cards = json(&desk, "cards --preset 75-ball --players 300 --unique none --seed 1 --out set");
    assert_eq!(cards["cards"][0]["rows"][0][1], Table::new(&desk.read("set/cards.csv")).0[0]["r1c2"]);
    let check = "check set/cards.csv --preset 75-ball";
    let (checked, faults) = (json(&desk, check), Table::new(&desk.run(&format!("{check} --csv")).stdout));
    assert!(
        checked["sound"] == false
            && items(&checked["faults"]).map(|fault| &fault["detail"]).eq(faults.column("detail").iter())
    );
    assert_eq!(items(&json(&desk, "bingo --per-card --games 1k")["card_wins"]).count(), 5);
    assert!(json(&desk, "bench shed --seconds 0.001")["results"][0]["ratio"].is_f64());
    desk.ok("bingo --games 1k --seed 1 --shard 1/1 --out shard");
    assert_eq!(json(&desk, "merge shard --out merged"), json(&desk, "bingo --games 1k --seed 1"));
}
