//! A hall's season.

use super::support::{Desk, Table, project};

fn desk() -> Desk {
    let desk = Desk::new();
    std::fs::copy(project("tests/data/hall.toml"), desk.path("hall.toml")).unwrap();
    desk
}

#[test]
fn both_engines_meet_every_figure_of_the_separate_model() {
    for options in ["--games 6k", "--games 12 --engine naive"] {
        let found = desk().table(&format!("hall --config hall.toml --show 'P(profit<0)' {options} --seed 1"));
        for row in Table::of_data("hall.csv").0 {
            found.metric(&row["metric"]).assert_near(row.number("mean"), row.number("std_err"));
        }
    }
}

/// A full house within 48 calls, and one more each night, among 600 cards is first won on night 11.1695 on average.
#[test]
fn a_jackpot_that_gets_easier_is_won_as_often_as_theory_says() {
    let desk = Desk::new();
    let game = "[programme]\nhouse = { prize = 'full-house', jackpot = 1, grows = 1, within = 48, within-grows = 1 }";
    desk.write("hall.toml", format!("nights = 1000\nplayers = 1\n[packs]\nall = {{ cards = 600, price = 0 }}\nnone = {{ cards = 1, price = 0, share = 0 }}\n{game}"));
    let found = desk.table("hall --config hall.toml --games 40 --seed 1");
    // Every night belongs to a jackpot that was won, or to the one that stands. That one stands at 1 more than its nights.
    let (won, standing) = (found.metric("jackpots_won"), found.metric("jackpots_standing").number("mean"));
    let nights = (1000.0 - (standing - 1.0)) / won.number("mean");
    let error = nights * won.number("std_err") / won.number("mean");
    assert!((nights - 11.1695).abs() <= 4.0 * error, "{nights} ± {error}");
}

#[test]
fn the_answer_opens_with_what_a_treasurer_asks_and_no_warning() {
    let ran = desk().run("hall --config hall.toml --games 500 --seed 1 -q");
    let places = [
        "The profit of a night averages -",
        "The profit of a season of 26 nights",
        "ends in a loss",
        "19 seasons of 20",
        "The jackpot is won",
        "is not deducted from the profit",
        "A typical night lasts",
        "The games of a night",
        "What each pack wins back",
        "Played 500 seasons",
    ]
    .map(|words| ran.stdout.find(words).unwrap_or_else(|| panic!("{words} in {ran:?}")));
    assert!(places.is_sorted() && ran.stderr.is_empty(), "{ran:?}");
}

#[test]
fn the_programme_keeps_its_order_through_changes_and_saved_files() {
    let desk = desk();
    desk.write(
        "short.toml",
        "[programme]\nz = { prize = 'line' }\na = { prize = 'x', continues = true, pays = '12.5%' }",
    );
    desk.ok("hall --config short.toml --set programme.z.prize=row --games 50 --seed 1 --out run");
    desk.ok("hall --config run/run.toml --out again");
    desk.assert_same_files("run", "again");
    assert!(
        Table::new(&desk.read("run/summary.csv"))
            .column("metric")
            .join(" ")
            .contains("rounds_z winners_z rounds_a")
    );
    for (name, games) in [("one.toml", ["a", "b"]), ("other.toml", ["b", "a"])] {
        desk.write(
            name,
            format!("[programme]\n{}", games.map(|game| format!("{game}.prize = 'line'\n")).concat()),
        );
    }
    desk.ok("hall --config one.toml --games 50 --seed 1 --out ordered");
    desk.assert_refused("hall --config other.toml --games 50 --seed 1 --out ordered --resume", "another run");
}

#[test]
fn a_printed_preset_plays_the_same_seasons() {
    let desk = Desk::new();
    for preset in ["75-ball", "90-ball"] {
        desk.write("own.toml", desk.ok(&format!("preset hall {preset}")));
        let [named, filed] = [&format!("--preset {preset}"), "--config own.toml"]
            .map(|rules| desk.ok(&format!("hall {rules} --nights 3 --games 100 --seed 1 --csv")));
        assert_eq!(named, filed);
    }
}

#[test]
fn it_is_compared_tuned_and_sharded_like_any_game() {
    let (desk, hall) = (desk(), "hall --config hall.toml --nights 4 --games 400 --seed 1");
    let compared = desk.ok(&format!("compare {hall} --variant costs=350"));
    assert!(compared.contains("profit of a night rises"), "{compared}");
    let tuned = desk.ok(&format!("tune {hall} --vary players=40..200:40 --target 'P(season_profit>0)>=90%'"));
    assert!(tuned.starts_with("You need 80 players"), "{tuned}");
    for (folder, options) in [("whole", "--threads 1"), ("1", "--shard 1/2"), ("2", "--shard 2/2")] {
        desk.ok(&format!("{hall} {options} --out {folder}"));
    }
    desk.ok("merge 1 2 --out merged");
    assert_eq!(desk.read("whole/summary.csv"), desk.read("merged/summary.csv"));
}

#[test]
fn the_interval_of_every_change_is_around_that_change() {
    let variant = "--variant 'costs=350 seconds-per-call=20'";
    let rows = desk()
        .ok(&format!("compare hall --config hall.toml --nights 4 {variant} --games 400 --seed 1 --csv"));
    let mut means = Vec::new();
    for row in rows.lines().skip(1).filter(|row| !row.contains("gap(")) {
        let cells: Vec<&str> = row.split(',').collect();
        let [change, low, high] = [4, 5, 6].map(|column| cells[column].parse::<f64>().unwrap());
        assert!((low..=high).contains(&change), "{row}");
        means.push(cells[1]);
    }
    assert!(means.contains(&"season_profit") && means.contains(&"minutes"), "{means:?}");
}

#[test]
fn impossible_settings_are_refused_by_their_key() {
    let desk = desk();
    for (setting, words) in [
        ("packs.small.price=-1", "`packs.small.price` cannot be -1"),
        ("packs.small.price=$12", "no currency sign"),
        ("costs=1.000", "`costs` cannot be"),
        ("programme.coverall.cap=400", "`programme.coverall.cap` is 400, which is below the jackpot of 500"),
        ("programme.warmup.continues=true", "`programme.warmup.continues` is true"),
        ("programme.warmup.within=10", "give it `programme.warmup.jackpot`"),
        ("programme.warmup.jackpot=10", "`programme.warmup.within`"),
        ("programme.pot.pays=120%", "`programme.pot.pays` cannot be 120"),
        ("programme.Pot.prize=line", "the same name"),
        ("programme.!.prize=line", "has no letter or digit"),
        ("turnout-spread=60", "could have nobody"),
        ("round-to=0", "`round-to` cannot be 0"),
        ("packs.large.price=99000000", "too much to count"),
    ] {
        desk.assert_refused(&format!("hall --config hall.toml --set '{setting}'"), words);
    }
    desk.assert_refused("hall --records --out run", "drop --records");
}

#[test]
fn likely_slips_are_played_with_a_warning() {
    let desk = desk();
    for (slip, words) in [
        ("programme.cross.pays=0", "`cross` pays nothing"),
        ("programme.pot.pays=0.2", "write a percentage"),
        ("programme.coverall.jackpot=100", "less than its ordinary prize of 150"),
        ("packs.own.cards=1 --set packs.own.price=5", "give `packs.own.share`"),
        ("programme.frame.prize=corners", "add :2nd"),
    ] {
        let ran = desk.run(&format!("hall --config hall.toml --nights 1 --games 10 --set {slip}"));
        assert!(ran.status == Some(0) && ran.stderr.contains(words), "{slip}: {ran:?}");
    }
    desk.write("late.toml", desk.read("hall.toml") + "nights = 3\n");
    desk.assert_refused("hall --config late.toml", "`nights` is not part of [programme]");
}

#[test]
fn a_change_that_few_seasons_cannot_measure_is_not_called_little() {
    let said =
        desk().ok("compare hall --config hall.toml --nights 4 --variant costs=440 --games 200 --seed 1");
    let first = said.lines().next().unwrap();
    assert!(
        first.contains("too short to tell what happens to profit of a night")
            && !first.contains("little or no change"),
        "{first}"
    );
}

#[test]
fn the_reserve_is_what_covers_19_seasons_of_20_in_every_answer() {
    let (desk, hall) = (desk(), "hall --config hall.toml --nights 4 --games 400 --seed 1");
    let summary = desk.table(hall);
    let (reserve, mean) = (summary.metric("reserve").number("p95"), summary.metric("reserve").number("mean"));
    assert!(reserve > 2.0 * mean);
    assert!(
        desk.ok("hall --games 30 --seed 1").contains("These 30 seasons are too few to tell what reserve")
    );
    let label = "Reserve that covers 19 seasons of 20";

    let compared = desk.ok(&format!("compare {hall} --variant costs=800 --out compared"));
    assert!(
        compared.lines().next().unwrap().contains(&format!("{} rises", label.to_lowercase())),
        "{compared}"
    );
    let changes = Table::new(&desk.read("compared/compare.csv"));
    assert_eq!(changes.metric("p95(reserve)").number("baseline"), reserve);
    assert_eq!(changes.metric("reserve").number("baseline"), mean);

    let swept = desk.ok(&format!("sweep {hall} --vary costs=450,800 --out swept"));
    assert!(swept.contains("p95(reserve)") && !swept.contains(" reserve "), "{swept}");
    assert!(!desk.read("swept/summary.csv").contains("p95(reserve)"));
    for report in ["compared", "swept"].map(|folder| desk.read(&format!("{folder}/report.html"))) {
        assert!(report.contains(label) && !report.contains("running loss of a season (mean)"));
    }

    let tuned = desk.run(&format!("tune {hall} --vary players=60,80 --target 'reserve<=5000'"));
    assert!(tuned.stdout.contains("deepest running loss of a season (mean)"), "{tuned:?}");
    assert!(tuned.stderr.contains("ask for p95(reserve)"), "{tuned:?}");
}

#[test]
fn a_smaller_loss_is_drawn_as_a_rise_and_a_change_across_zero_has_no_percentage() {
    let desk = desk();
    let hall = "hall --config hall.toml --costs 1000 --nights 4 --games 1k --seed 1";
    desk.ok(&format!("compare {hall} --variant costs=800 --variant costs=0 --out run"));
    let changes = Table::new(&desk.read("run/compare.csv"));
    let profits = Vec::from_iter(changes.0.iter().filter(|row| &row["metric"] == "profit"));
    assert!(profits[0].number("estimate") < 0.0 && profits[1].number("estimate") > 0.0);
    assert_eq!(&profits[1]["relative_change"], "");

    let report = desk.read("run/report.html");
    let chart = |title: &str| report.split_once(title).unwrap().1.split_once("</svg>").unwrap().0;
    let rise = 200.0 / -profits[0].number("baseline");
    assert!(chart("What changes with costs=800").contains(&format!(">{:.1}% (", rise * 100.0)));
    assert!(chart("The change in profit of a night").contains(">1000"));
}
