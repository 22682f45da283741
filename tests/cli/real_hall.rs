//! A hall with last year's attendance, extras and tiers, and its budget.

use super::support::{Desk, Table};

const HALL: &str = "hall --config hall.toml --seed 1";

#[test]
fn both_engines_meet_every_figure_of_the_separate_model() {
    for options in ["--games 6k", "--games 200", "--games 60 --engine naive"] {
        let found = Desk::with("real-hall").table(&format!("{HALL} --show 'P(profit<0)' {options}"));
        for row in Table::of_data("real-hall/hall.csv").0 {
            found.metric(&row["metric"]).assert_near(row.number("mean"), row.number("std_err"));
        }
    }
}

#[test]
fn the_intervals_of_short_runs_hold() {
    const SEEDS: u32 = 100;
    let (desk, truth) = (Desk::with("real-hall"), Table::of_data("real-hall/hall.csv"));
    let runs = Vec::from_iter((0..SEEDS).map(|seed| {
        desk.table(&format!("hall --config hall.toml --show 'P(profit<0)' --games 120 --seed {seed}"))
    }));
    // Three standard errors below 95%.
    let least = f64::from(SEEDS) * 0.95 - 3.0 * (f64::from(SEEDS) * 0.95 * 0.05).sqrt();
    for metric in ["profit", "P(profit<0)", "reserve", "jackpots_won", "rounds_single"] {
        let held =
            runs.iter().filter(|run| run.metric(metric).holds(truth.metric(metric).number("mean"))).count();
        assert!(held as f64 >= least, "{metric}: {held}");
    }
}

#[test]
fn a_spreadsheet_gives_the_figures_of_its_list_and_the_run_keeps_the_numbers() {
    let desk = Desk::with("real-hall");
    let ran = desk.run(&format!("{HALL} --turnout attendance.csv --games 50 --out read"));
    assert!(ran.stderr.contains("read 12 nights from the column `Players`, with 0 to 90 players"), "{ran:?}");
    std::fs::remove_file(desk.path("attendance.csv")).unwrap();
    let listed = desk.ok(&format!("{HALL} --games 50 --csv"));
    assert_eq!(desk.read("read/summary.csv"), listed);
    assert_eq!(desk.ok("hall --config read/run.toml --csv"), listed);
}

#[test]
fn sheets_as_people_keep_them_are_read_or_refused_with_the_reason() {
    let desk = Desk::new();
    let run = "hall --turnout nights.csv --games 2 --seed 1";
    for (sheet, options) in [
        ("40\n50\n", ""),
        ("40;50\n", ""),
        ("Week;Spieler;Umsatz\n1;40;400\n2;50;500\n", ""),
        (
            "Date,In,Cash\nJan 6,40,400\nJanuary total,40,400\nFeb 3,50,500\nAverage,45,450\n",
            "--turnout-column in",
        ),
        ("Players,Date\n40,Jan 6\n50,Feb 3\n45,Average\n", ""),
        ("1;40\n2;50\n", "--turnout-column 2"),
    ] {
        desk.write("nights.csv", sheet);
        let found = desk.table(&format!("{run} {options}"));
        assert_eq!([&found.metric("turnout")["mean"], &found.metric("turnout")["n"]], ["45", "4"], "{sheet}");
    }
    desk.write("nights.csv", "Date,Players\nJan 6,40\nJan 13,50\nJan 20,45\nYear,135\n");
    assert_eq!(&desk.table(run).metric("turnout")["mean"], "45");
    for (sheet, words) in [
        ("Week,In\n1,40\n2,50\n", "say which has the players, with --turnout-column"),
        ("Date,Players\nJan 6,40\nJan 13,closed\nJan 20,50\n", "line 3: `closed` is no whole number"),
        ("Date,Players\nJan 6,40\nJan 13,\nJan 20,50\n", "line 3 has no number of players"),
    ] {
        desk.write("nights.csv", sheet);
        desk.assert_refused(run, words);
    }
}

#[test]
fn a_setting_that_would_do_nothing_is_refused_and_the_new_ones_can_be_varied() {
    let desk = Desk::with("real-hall");
    for (command, words) in [
        ("sweep hall --config hall.toml --vary players=40,50", "change --turnout-scale"),
        ("hall --turnout-scale 80%", "there is none"),
        ("hall --prize-scale 0.8", "with its sign"),
        ("hall --config hall.toml --set programme.frame.sold-as=big", "is played on other cards"),
        ("hall --config hall.toml --set programme.bird.sold-as=erly", "did you mean `early`"),
        ("hall --set extras.basic.cards=1 --set extras.basic.price=1", "both a pack and an extra"),
    ] {
        desk.assert_refused(command, words);
    }
    let tuned = desk.ok(&format!(
        "tune {HALL} --vary turnout-scale=50%..150%:25% --target 'P(season_profit>0)>=90%' --games 400"
    ));
    assert!(tuned.starts_with("You need 100% of this attendance"), "{tuned}");
    let compared = desk.table(&format!("compare {HALL} --variant per-player=-1 --games 200"));
    assert!((compared.metric("profit").number("difference") + 2.75 * 52.916).abs() < 1.0);
}

#[test]
fn a_programme_of_ones_own_has_none_of_the_samples_extras() {
    let desk = Desk::new();
    desk.write(
        "own.toml",
        "[packs]\na = { cards = 1, price = 10 }\n[programme]\ng = { prize = 'line', pays = 5 }",
    );
    for (options, sales) in
        [("--config own.toml", "500"), ("--preset 90-ball --set packs.half-strip.share=0", "350")]
    {
        assert_eq!(&desk.table(&format!("hall {options} --games 2")).metric("sales")["mean"], sales);
    }
}

#[test]
fn the_report_opens_with_a_budget_that_adds_up() {
    let desk = Desk::with("real-hall");
    let said = desk.ok(&format!("{HALL} --currency '$' --games 2k --out run"));
    assert!(said.contains("averages $14") && said.contains("breaks even from about"), "{said}");
    let report = desk.read("run/report.html");
    let budget = report.split_once("class=\"front-page\"").unwrap().1.split_once("<figure").unwrap().0;
    let of_season = |line: &str| -> i64 {
        let cell = budget.split_once(line).unwrap().1.split_once('$').unwrap().1.split_once('<').unwrap().0;
        cell.replace(',', "").parse().unwrap()
    };
    let income = ["Sales of packs", "extra early", "extra big", "Other income"].map(of_season);
    assert_eq!(income.iter().sum::<i64>(), of_season("INCOME"));
    assert_eq!(of_season("INCOME") - of_season("Prizes, 66% of sales") - 12 * 260, of_season("PROFIT"));
    assert!((of_season("PROFIT") - 1700).abs() < 50 && (of_season("still owed") - 308).abs() < 20);
}

#[test]
fn two_balls_of_one_row_are_an_ambo() {
    let odds = Desk::new()
        .table("odds --preset 90-ball --players 1 --cards-per-player 1 --prizes ambo --show 'P(rounds<=2)'");
    assert!((odds.0[0].number("mean") - 30.0 / 4005.0).abs() < 1e-9);
}
