//! What was stored with an earlier release opens, and keeps the rules that it was played with.

use super::support::{Desk, Row, Table};

const UNFINISHED: &str = "shed --preset uno --detail --records --games 3k --seed 1";

fn points(desk: &Desk, run: &str) -> Vec<String> {
    let table = desk.table(&format!("{run} --games 3k --seed 1"));
    table.0.iter().filter(|row| &row["metric"] == "points").map(|row| row["mean"].to_owned()).collect()
}

#[test]
fn a_run_of_uno_without_the_last_penalty_keeps_its_rules_and_any_other_settings_file_gets_the_correction() {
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
    for (folder, command) in [("uno", "--last-penalty false"), ("presets", "--config run.toml")] {
        desk.ok(&format!("report {folder}"));
        let report = desk.read(&format!("{folder}/report.html"));
        assert!(report.contains(command) && !report.contains("before points are counted"), "{folder}");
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

#[test]
fn folders_of_format_1_still_open() {
    let desk = Desk::with("format-1");
    desk.ok("merge shard-2 shard-1 --out merged");
    // Intervals are worked out anew by each release. All else is as it was.
    let [merged, expected] =
        ["merged/summary.csv", "merged-summary.csv"].map(|name| Table::new(&desk.read(name)));
    for column in
        ["metric", "n", "mean", "std_err", "sd", "min", "p05", "p25", "median", "p75", "p95", "p99", "max"]
    {
        assert_eq!(merged.column(column), expected.column(column));
    }
    for (folder, words) in [
        ("shard-1", "shard 1/2"),
        ("cards", "Read 4 cards"),
        ("tuned", "2 players"),
        ("compared", "With stacking=none"),
    ] {
        desk.ok(&format!("report {folder}"));
        let report = desk.read(&format!("{folder}/report.html"));
        assert!(report.contains(words) && !report.contains("is partial"), "{folder}");
    }
}

#[test]
fn a_run_saved_with_the_first_edition_of_the_presets_keeps_its_game() {
    let desk = Desk::with("first-edition");
    desk.write("first.toml", "preset-edition = 1\n");
    let means = |run: &str| desk.table(&format!("{run} --games 3k --seed 1")).column("mean").join(" ");
    for (saved, meant) in [
        ("shed --config uno/run.toml", "shed --preset uno --players 2"),
        ("shed --config tuned/best.toml", "shed --preset mau-mau --players 2"),
        ("sweep shed --config presets/run.toml", "sweep shed --vary preset=switch,uno"),
    ] {
        assert_eq!(means(saved), means(&format!("{meant} --config first.toml")), "{saved}");
        assert_ne!(means(saved), means(meant), "{saved}");
    }
    for (folder, words) in [
        ("uno", "The next player draws 4 cards. Worth 1 point."),
        ("presets", "--config run.toml"),
        ("tuned", "2 players"),
    ] {
        desk.ok(&format!("report {folder}"));
        let report = desk.read(&format!("{folder}/report.html"));
        assert!(report.contains(words) && !report.contains("is partial"), "{folder}");
    }
    desk.assert_refused("shed --preset-edition 1", "--preset-edition");
    desk.assert_refused("shed --set preset-edition=1", "unknown key `preset-edition`");
    desk.write("third.toml", "preset-edition = 3\n");
    desk.assert_refused("shed --config third.toml", "third.toml, line 1");
}

/// Every count and mean of `saved` is in `found`. Intervals are worked out anew by each release, which may also add rows.
#[track_caller]
fn assert_same_figures(saved: &str, found: &str) {
    let (saved, found) = (Table::new(saved), Table::new(found));
    assert!(!saved.0.is_empty());
    for row in saved.0.iter().filter(|row| &row["metric"] != "minutes") {
        let is_alike =
            |other: &Row| ["scenario", "metric", "n", "mean"].iter().all(|&key| row[key] == other[key]);
        assert!(found.0.iter().any(is_alike), "{row:?} is missing");
    }
}

#[test]
fn the_folders_of_db2d20c_and_of_format_2_open_and_repeat_to_the_same_figures() {
    let runs = [("shed", "shed"), ("bingo", "bingo"), ("edition-1", "sweep shed")];
    let more = [("editions", "sweep shed"), ("compared", "compare shed")];
    for (release, runs) in [("db2d20c", &[&runs[..], &more].concat()[..]), ("format-2", &runs[..])] {
        let desk = Desk::with(release);
        for (folder, command) in runs {
            let saved = desk.read(&format!("{folder}/summary.csv"));
            desk.ok(&format!("report {folder}"));
            desk.ok(&format!("{command} --config {folder}/run.toml --out new --force"));
            assert_same_figures(&saved, &desk.read("new/summary.csv"));
            assert!(desk.read("new/run.toml").contains("\nformat = 2\n"));
            desk.ok(&format!("{command} --config new/run.toml --out again --force"));
            desk.assert_same_files("new", "again");
            // This plays nothing, so the figures come from the saved tallies.
            desk.ok(&format!("{command} --config {folder}/run.toml --out {folder} --resume"));
            assert_same_figures(&saved, &desk.read(&format!("{folder}/summary.csv")));
            desk.ok(&format!("report {folder}"));
        }
    }
}

#[test]
fn saved_settings_that_name_an_edition_keep_their_rules_as_a_file_and_as_a_variant() {
    let desk = Desk::with("db2d20c");
    assert!(desk.read("tuned/best.toml").contains("\npreset-edition = 1\n"));
    desk.ok("report tuned");
    desk.ok("shed --config tuned/best.toml --games 10 --out run");
    let toml = desk.read("run/run.toml");
    assert!(toml.contains("last-penalty = false") && !toml.contains("points") && !toml.contains("edition"));
    let changes = desk.table("compare shed --config tuned/best.toml --variant tuned/best.toml --games 500");
    assert!(changes.column("difference").iter().all(|difference| *difference == "0"));
}

#[test]
fn an_unfinished_run_of_db2d20c_resumes_to_the_figures_of_its_unbroken_run() {
    let run = "sweep shed --vary preset=switch,uno --vary players=2,3 --games 30k --seed 1";
    let desk = Desk::with("db2d20c");
    desk.ok(&format!("{run} --out unfinished --resume"));
    assert_same_figures(&desk.read("unbroken-summary.csv"), &desk.read("unfinished/summary.csv"));
    desk.ok(&format!("{run} --out whole"));
    for file in ["summary.csv", "distributions.csv"] {
        assert_eq!(desk.read(&format!("whole/{file}")), desk.read(&format!("unfinished/{file}")));
    }
}

#[test]
fn a_hall_of_db2d20c_opens_with_its_own_figures_and_keeps_its_programme() {
    let desk = Desk::with("db2d20c");
    let saved = Table::new(&desk.read("hall/summary.csv"));
    desk.ok("report hall");
    let profit = format!("averages {:.0} (", saved.metric("profit").number("mean"));
    assert!(desk.read("hall/report.html").contains(&profit), "{profit}");
    desk.ok("hall --config hall/run.toml --out new");
    let toml = desk.read("new/run.toml");
    assert!(toml.contains("early-bird.pays = 40") && !toml.contains("extras") && !toml.contains("sold-as"));
}

#[test]
fn cards_printed_with_db2d20c_take_new_call_orders() {
    let desk = Desk::with("db2d20c");
    let before = desk.files("printed");
    desk.assert_refused("calls printed --seed 1", "--force");
    desk.ok("calls printed --seed 1 --force");
    assert_eq!(desk.read("printed/calls.csv"), format!("\u{feff}{}", before["calls.csv"]));
    assert_eq!(desk.read("printed/cards.csv"), before["cards.csv"]);
    assert_eq!(desk.ok("cards --config printed/run.toml --csv"), before["cards.csv"]);
    desk.ok("cards --seed 2 --out printed --force");
    assert!(!desk.path("printed/calls.csv").exists());
}

#[test]
fn files_that_have_no_checksum_are_kept_when_they_are_replaced() {
    let desk = Desk::with("db2d20c");
    desk.write("shed/summary.csv", desk.read("shed/summary.csv") + "my note\n");
    let before = desk.files("shed");
    let ran = desk.run("bingo --games 100 --out shed --force");
    assert!(ran.status == Some(0) && ran.stderr.contains("has kept them in shed/.replaced;"), "{ran:?}");
    desk.ok("bingo --games 100 --out shed --force");
    assert_eq!(desk.files("shed/.replaced"), before);
    assert!(!desk.path("shed/games.csv").exists() && !desk.path("shed/.replaced-2").exists());
    desk.write("hall/summary.csv", "mine");
    desk.assert_refused(
        "bingo --games 100 --out hall --force",
        "summary.csv, which the run there did not write",
    );
}

#[test]
fn a_saved_run_takes_nothing_from_the_presets_of_the_release_that_reads_it() {
    let desk = Desk::new();
    let figures = |run: &str| desk.table(&format!("{run} --games 2k --seed 1")).column("mean").join(" ");
    // The presets cannot be changed here, so the files are changed instead.
    desk.ok("shed --preset mau-mau --games 1 --out run");
    let toml = desk.read("run/run.toml").replace("\"mau-mau\"", "\"uno\"");
    desk.write("renamed.toml", &toml);
    assert_eq!(desk.run("shed --config renamed.toml --quiet").stderr, "");
    desk.write("shorter.toml", toml.replace("last-penalty = false\n", ""));
    for file in ["renamed.toml", "shorter.toml"] {
        assert_eq!(figures(&format!("shed --config {file}")), figures("shed --preset mau-mau"), "{file}");
    }
    assert!(desk.run("shed --config shorter.toml").stderr.contains("does not set `last-penalty`"));

    let sweep = "sweep shed --vary preset=switch,uno";
    desk.ok(&format!("{sweep} --games 1 --out sweep"));
    desk.write("smaller.toml", desk.read("sweep/run.toml").replace("hand = 7", "hand = 4"));
    assert_eq!(figures("sweep shed --config smaller.toml"), figures(&format!("{sweep} --hand 4")));
}
