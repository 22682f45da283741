//! Runs that were saved before `uno` had `last-penalty` keep the rules that they were played with.

use crate::support::{Desk, Table};

const UNFINISHED: &str = "shed --preset uno --detail --records --games 3k --seed 1";

fn points(desk: &Desk, run: &str) -> Vec<String> {
    let table = desk.table(&format!("{run} --games 3k --seed 1"));
    table.0.iter().filter(|row| &row["metric"] == "points").map(|row| row["mean"].to_owned()).collect()
}

#[test]
fn a_saved_run_keeps_its_rules_and_any_other_settings_file_gets_the_correction() {
    let desk = Desk::with("uncorrected");
    desk.write("own.toml", "preset = \"uno\"\n[run]\ngame = \"shed\"\n");
    for (saved, today) in [
        ("shed --config uno/run.toml", "shed --preset uno"),
        ("sweep shed --config presets/run.toml", "sweep shed --vary preset=switch,uno"),
    ] {
        assert_eq!(points(&desk, saved), points(&desk, &format!("{today} --last-penalty false")), "{saved}");
        assert_ne!(points(&desk, saved), points(&desk, today), "{saved}");
        // A new run, whichever rules it has, is repeated from its own file.
        for run in [saved, today] {
            desk.ok(&format!("{run} --games 3k --seed 1 --out new --force"));
            let command = run.split(" --").next().unwrap();
            assert_eq!(
                points(&desk, &format!("{command} --config new/run.toml")),
                points(&desk, run),
                "{run}"
            );
        }
    }
    assert_eq!(points(&desk, "shed --config own.toml"), points(&desk, "shed --preset uno"));
}

#[test]
fn its_report_shows_those_rules_and_a_command_that_repeats_them() {
    let desk = Desk::with("uncorrected");
    for folder in ["uno", "presets"] {
        desk.ok(&format!("report {folder}"));
        let report = desk.read(&format!("{folder}/report.html"));
        assert!(
            report.contains("--config run.toml") && !report.contains("before points are counted"),
            "{folder}"
        );
    }
}

#[test]
fn an_unfinished_run_resumes_with_its_own_rules_and_columns() {
    for command in [UNFINISHED, "shed --config unfinished/run.toml"] {
        let desk = Desk::with("uncorrected");
        desk.assert_refused(&format!("{command} --out unfinished"), "give --resume to go on with it");
        desk.ok(&format!("{command} --out unfinished --resume"));
        desk.ok(&format!("{UNFINISHED} --last-penalty false --out whole"));
        let [resumed, whole] = ["unfinished", "whole"].map(|run| desk.read(&format!("{run}/games.csv")));
        // The earlier release had no `comeback`, which is the last column.
        assert!(resumed.lines().eq(whole.lines().map(|line| line.rsplit_once(',').unwrap().0)));
        let [resumed, whole] =
            ["unfinished", "whole"].map(|run| Table::new(&desk.read(&format!("{run}/summary.csv"))));
        assert_eq!(resumed.metric("points")["mean"], whole.metric("points")["mean"]);
    }
}
