//! `sweep` of a random sample or of a table's rows, and which of its settings matter.

use std::collections::BTreeSet;

use super::support::{Desk, Table};

/// The varied values and the mean rounds of each scenario.
fn scenarios(table: &Table) -> Vec<[&str; 3]> {
    let rounds = table.0.iter().filter(|row| &row["metric"] == "rounds");
    rounds.map(|row| [&row["balls"], &row["players"], &row["mean"]]).collect()
}

#[test]
fn a_sample_has_so_many_different_scenarios_and_each_has_the_figures_it_has_alone() {
    let desk = Desk::new();
    let table =
        desk.table("sweep bingo --vary balls=30..1000 --vary players=1..200 --sample 20 --games 2k --seed 1");
    assert_eq!(BTreeSet::from_iter(scenarios(&table)).len(), 20);
    let [balls, players, mean] = scenarios(&table)[7];
    let alone = desk.table(&format!("bingo --balls {balls} --players {players} --games 2k --seed 1"));
    assert_eq!(&alone.metric("rounds")["mean"], mean);
    desk.assert_refused("sweep bingo --vary balls=30..1000 --vary players=1..200", "--sample 1000");
}

#[test]
fn a_table_gives_its_rows_in_order_and_the_run_outlives_the_file() {
    let (desk, sweep) = (Desk::new(), "sweep bingo --scenarios rows.csv --games 2k --seed 1");
    desk.write("rows.csv", "balls,players\n90,7\n3,7\n40,2\n");
    let text = desk.ok(&format!("{sweep} --out run"));
    assert!(text.contains("needs 25 balls") && text.contains("too few scenarios to tell"), "{text}");
    let table = Table::new(&desk.read("run/summary.csv"));
    assert_eq!(
        Vec::from_iter(scenarios(&table).iter().map(|row| [row[0], row[1]])),
        [["90", "7"], ["40", "2"]]
    );

    desk.write("rows.csv", "\u{feff}Balls; Players;\r\n90;7;\r\n\r\n3;7;\r\n40; 2;\r\n;;\r\n");
    assert_eq!(desk.ok(&format!("{sweep} --csv")), desk.read("run/summary.csv"));
    std::fs::remove_file(desk.path("rows.csv")).unwrap();
    desk.ok("sweep bingo --config run/run.toml --out again");
    for file in ["run.toml", "summary.csv", "distributions.csv", "effects.csv"] {
        assert_eq!(desk.read(&format!("run/{file}")), desk.read(&format!("again/{file}")), "{file}");
    }
}

#[test]
fn a_faulty_table_is_refused_with_the_line() {
    let desk = Desk::new();
    for (table, words) in [
        ("", "it is empty"),
        ("balls,players\n", "no scenario"),
        ("balls,playrs\n90,2\n", "players"),
        ("balls,players\n90,2\n90\n", "line 3 has no value for `players`"),
        ("balls,players\n90,2,3\n", "line 2 has more cells"),
    ] {
        desk.write("rows.csv", table);
        desk.assert_refused("sweep bingo --scenarios rows.csv", words);
    }
}

#[test]
fn a_sweep_ranks_its_settings_by_their_main_effects() {
    let desk = Desk::new();
    let sweep = "sweep bingo --vary seconds-per-call=5,10 --vary players=1,50 --games 2k --seed 1 --out run";
    desk.ok(&format!("{sweep} --show 'P(winners>1)'"));
    let effects = Table::new(&desk.read("run/effects.csv"));
    // The pace of the calls changes neither figure.
    assert_eq!(effects.column("key"), ["players", "seconds-per-call", "interplay"].repeat(2));
    for rows in effects.0.chunks(3) {
        assert!(rows[0].holds(1.0) && rows[0].number("share") > 0.98, "{rows:?}");
        assert_eq!(rows[1].number("share"), 0.0);
    }
    assert_eq!([&effects.0[0]["metric"], &effects.0[3]["metric"]], ["P(winners>1)", "rounds"]);
}

#[test]
fn no_setting_is_credited_with_a_figure_that_only_luck_moves() {
    let desk = Desk::new();
    let sweep = "sweep shed --vary hand=5,6,7 --vary stacking=none,same-rank --show 'P(winner_player=1)'";
    for seed in 1..=4 {
        let said = desk.ok(&format!("{sweep} --games 10k --seed {seed} --out {seed}"));
        assert!(
            said.lines().next().unwrap().contains("no effect of any one setting beyond chance"),
            "{said}"
        );
        assert!(said.contains("too few to tell whether the scenarios differ"), "{said}");
        let effects = Table::new(&desk.read(&format!("{seed}/effects.csv")));
        assert_eq!(effects.column("share")[..3], ["0", "0", "1"]);
        assert!(!desk.read(&format!("{seed}/report.html")).contains("Which setting matters for wins"));
    }
    let json: serde_json::Value =
        serde_json::from_str(&desk.ok(&format!("{sweep} --games 10k --seed 1 --json"))).unwrap();
    assert_eq!(json["effects"][0]["share"], 0.0);
}

#[test]
fn a_column_in_which_every_value_differs_is_not_credited_for_that() {
    let desk = Desk::new();
    // The costs cannot change how many players come, and neither can the name of a prize.
    for (key, value) in [("costs", "1#.25"), ("programme.coverall.prize", "House#=full-house")] {
        let row = |row: u32| format!("{},{}\n", value.replace('#', &row.to_string()), 30 + 30 * (row % 2));
        desk.write("rows.csv", format!("{key},players\n{}", String::from_iter((0..16).map(row))));
        desk.ok("sweep hall --scenarios rows.csv --show turnout --nights 1 --games 100 --seed 1 --out run --force");
        let effects = Table::new(&desk.read("run/effects.csv"));
        assert_eq!(effects.column("key")[..2], ["players", key]);
        assert!(effects.0[0].number("share") > 0.95 && effects.0[1].number("share") == 0.0);
    }
}

#[test]
fn of_two_settings_that_do_the_same_neither_matters_most() {
    let sweep = "sweep bingo --vary players=1,5 --vary cards-per-player=1,5 --games 2k --seed 1";
    let said = Desk::new().ok(sweep);
    assert!(said.lines().next().unwrap().contains("cannot tell which setting matters most"), "{said}");
}
