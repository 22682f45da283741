//! Figures from elsewhere; `tests/data/README.md` says whence.

use super::support::{Desk, Row, Table, set};

fn is_simulated(row: &Row) -> bool {
    row["source"].starts_with("simulated")
}

fn by_settings(table: &Table) -> impl Iterator<Item = &[Row]> {
    table.0.chunk_by(|a, b| a["settings"] == b["settings"])
}

fn shown(rows: &[Row]) -> String {
    rows.iter().map(|row| format!(" --show '{}'", &row["statistic"])).collect()
}

fn assert_bingo_meets(is_chosen: impl Fn(&str) -> bool, options: &str) {
    let (desk, reference) = (Desk::new(), Table::of_data("bingo.csv"));
    let chosen: Vec<&[Row]> =
        by_settings(&reference).filter(|rows| is_chosen(&rows[0]["settings"])).collect();
    assert!(chosen.len() > 1);
    for rows in chosen {
        let found =
            desk.table(&format!("bingo {} {} {options} --seed 1", set(&rows[0]["settings"]), shown(rows)));
        for row in rows {
            let (found, truth) = (found.metric(&row["statistic"]), row.number("value"));
            let stated_error = row["source"]
                .split(' ')
                .find_map(|word| word.parse::<f64>().ok())
                .filter(|_| is_simulated(row));
            // The spread says little about an event that was hardly seen, so the binomial's is allowed too.
            let binomial = if truth < 1e-3 { (truth / found.number("n")).sqrt() } else { 0.0 };
            found.assert_near(truth, stated_error.map_or(binomial, |error| error.min(0.0025)));
        }
    }
}

#[test]
fn the_bingo_simulator_meets_every_row() {
    assert_bingo_meets(|_| true, "--games 1M");
}

#[test]
fn the_naive_bingo_engine_meets_the_small_rows() {
    assert_bingo_meets(
        |settings| settings.ends_with("players=1") || settings.ends_with("players=5"),
        "--games 20k --engine naive",
    );
}

#[test]
fn so_does_the_path_for_a_new_set_in_every_game() {
    assert_bingo_meets(|settings| !settings.contains("rows=9"), "--games 10k --sets 10k");
}

#[test]
fn odds_meets_every_exact_and_published_row_to_its_digits() {
    let (desk, reference) = (Desk::new(), Table::of_data("bingo.csv"));
    for rows in by_settings(&reference).filter(|rows| !rows.iter().all(is_simulated)) {
        let found = desk.table(&format!("odds {} {}", set(&rows[0]["settings"]), shown(rows)));
        for row in rows.iter().filter(|row| !is_simulated(row)) {
            let decimals = row["value"].split_once('.').unwrap().1.len();
            assert_eq!(
                format!("{:.decimals$}", found.metric(&row["statistic"]).number("mean")),
                row["value"],
                "{row:?}"
            );
        }
    }
}

/// A match counts as ten `games`. Rows of `detail` are passed over unless the `options` ask for it.
fn assert_shed_meets(file: &str, games: u32, options: &str) {
    const DETAIL: [&str; 6] = ["draws", "largest_hand", "lead_changes", "options", "held_back", "bluffs"];
    let (desk, reference) = (Desk::new(), Table::of_data(file));
    for rows in reference.0.chunk_by(|a, b| a["preset"] == b["preset"] && a["settings"] == b["settings"]) {
        let (preset, settings) = (&rows[0]["preset"], set(&rows[0]["settings"]));
        let games = if settings.contains("match") || settings.contains("deals") { games / 10 } else { games };
        let shares = rows.iter().map(|row| &row["metric"]).filter(|metric| metric.starts_with("P("));
        let shown: String = shares.map(|share| format!(" --show '{share}'")).collect();
        let found = desk
            .table(&format!("shed --preset {preset} {settings} {options} {shown} --games {games} --seed 1"));
        for row in rows.iter().filter(|row| options.contains("--detail") || !DETAIL.contains(&&row["metric"]))
        {
            found.metric(&row["metric"]).assert_near(row.number("mean"), row.number("std_err"));
        }
    }
}

#[test]
fn the_fast_shed_engines_meet_every_row_of_the_separate_model() {
    assert_shed_meets("shed.csv", 200_000, "");
    assert_shed_meets("shed.csv", 100_000, "--detail");
}

#[test]
fn the_naive_shed_engine_meets_it_too() {
    assert_shed_meets("shed.csv", 40_000, "--detail --engine naive");
}

#[test]
fn the_fast_shed_engines_meet_the_model_of_invented_cards() {
    assert_shed_meets("shed-effects.csv", 100_000, "--detail");
}

#[test]
fn the_naive_shed_engine_meets_the_model_of_invented_cards() {
    assert_shed_meets("shed-effects.csv", 20_000, "--detail --engine naive");
}

/// Every row of `shed-more.csv` whose metric these options measure.
fn assert_shed_meets_more(games: u32, options: &str) {
    const DETAIL: [&str; 6] = ["draws", "largest_hand", "lead_changes", "options", "bluffs", "comeback"];
    let (desk, reference) = (Desk::new(), Table::of_data("shed-more.csv"));
    for rows in reference.0.chunk_by(|a, b| a["preset"] == b["preset"] && a["settings"] == b["settings"]) {
        let (preset, settings) = (&rows[0]["preset"], set(&rows[0]["settings"]));
        let games = if settings.contains("match") { games / 10 } else { games };
        desk.ok(&format!(
            "shed --preset {preset} {settings} {options} --games {games} --seed 1 --out run --force"
        ));
        let found = Table::new(&desk.read("run/summary.csv"));
        for row in rows.iter().filter(|row| options.contains("--detail") || !DETAIL.contains(&&row["metric"]))
        {
            let (truth, its_error) = (row.number("mean"), row.number("std_err"));
            let Some((side @ ("with" | "without"), rank)) = row["metric"].split_once('_') else {
                found.metric(&row["metric"]).assert_near(truth, its_error);
                continue;
            };
            let cards = Table::new(&desk.read("run/card_power.csv"));
            let share =
                cards.0.iter().find(|card| &card["card"] == rank).unwrap().number(&format!("wins_{side}"));
            // The reference has 400,000 games, and an error shrinks with the root of the games.
            let own_error = its_error * (400_000.0 / f64::from(games)).sqrt();
            assert!((share - truth).abs() <= 4.0 * own_error.hypot(its_error), "{share} is far from {row:?}");
        }
    }
}

#[test]
fn every_shed_engine_meets_the_model_of_the_further_rules_and_of_each_cards_worth() {
    assert_shed_meets_more(100_000, "");
    assert_shed_meets_more(50_000, "--detail");
    assert_shed_meets_more(16_000, "--detail --engine naive");
}

/// chausner/UnoAI reports 20.7 and 31.4 points for each player and game.
#[test]
fn uno_scores_what_another_simulator_has_published() {
    for (players, published) in [(2, 20.7), (6, 31.4)] {
        let run = format!(
            "shed --preset uno --opening dealer --set cards.wild4.restricted=false --players {players}"
        );
        let found = Desk::new().table(&format!("{run} --games 400k --seed 1"));
        // Rounding to one decimal is an error of 0.029 at one standard deviation.
        found.metric("points").assert_near(published * f64::from(players), 0.029 * f64::from(players));
    }
}

#[test]
fn the_first_edition_of_the_presets_is_the_game_that_it_was() {
    let desk = Desk::new();
    desk.write("first.toml", "preset-edition = 1\n");
    let options = format!("--config '{}'", desk.path("first.toml").display());
    assert_shed_meets("shed-first-edition.csv", 200_000, &options);
}

#[test]
fn crazy_eights_agrees_with_openspiel() {
    for row in Table::of_data("shed-openspiel.csv").0 {
        let found = Desk::new().table(&format!(
            "shed --preset {} {} --games 400k --seed 1",
            &row["preset"],
            set(&row["settings"])
        ));
        let (root, sd) = (row.number("games").sqrt(), row.number("plays_sd"));
        found.metric("plays").assert_near(row.number("plays_mean"), sd / root);
        // A standard deviation is known about as well as a mean, at the kurtosis of these games.
        assert!((found.metric("plays").number("sd") - sd).abs() < 4.0 * 2.0 * sd / root);
        for rate in ["starter_wins", "unfinished"] {
            let share = row.number(rate);
            found.metric(rate).assert_near(share, (share * (1.0 - share)).sqrt() / root);
        }
    }
}
