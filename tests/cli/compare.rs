//! `compare`: it finds what is there, and no more.

use super::support::Desk;

#[test]
fn one_player_more_is_found_with_an_interval_that_holds_the_exact_difference() {
    let found = Desk::new().table("compare bingo --players 30 --variant players=31 --games 200k --seed 1");
    assert!(
        &found.metric("rounds")["significant"] == "true"
            && found.metric("rounds").holds(31.942903 - 32.134553)
    );
}

#[test]
fn a_game_on_the_same_luck_does_not_differ_from_itself() {
    let desk = Desk::new();
    let same = "compare shed --variant players=2 --games 20k --seed 1";
    let found = desk.table(same);
    assert!(
        found.0.len() > 20
            && found.0.iter().all(|row| row.number("difference") == 0.0 && row.number("p_value") == 1.0)
    );
    assert!(
        desk.ok(&format!("{same} --independent --confidence 0.999"))
            .contains("too few to tell what changes; they could be expected to show only a difference of")
    );
}

#[test]
fn a_change_of_shape_shows_where_the_mean_stays() {
    // One ball of 11 comes in round 6 on average, and so does the later of two balls of 8.
    let found = Desk::new().table("compare bingo --players 1 --rows 1 --columns 1 --balls 11 --variant 'columns=2 balls=8' --games 100k --seed 1");
    assert_eq!(
        [&found.metric("rounds")["significant"], &found.metric("gap(rounds)")["significant"]],
        ["false", "true"]
    );
}

#[test]
fn a_variant_may_be_a_file_and_its_name_stays_text() {
    let desk = Desk::new();
    desk.write("house.toml", "stacking = \"none\"\n");
    let found = desk.table("compare shed --variant '=1+1: house.toml' --games 20k --seed 1 --out run");
    let depth = found.metric("penalty_depth");
    assert_eq!([&depth["variant"], &depth["estimate"], &depth["significant"]], ["'=1+1", "1", "true"]);
    assert!(found.column("metric").contains(&"P(winner_seat=2)"));
    std::fs::remove_file(desk.path("house.toml")).unwrap();
    desk.ok("compare shed --config run/run.toml --out again");
    desk.assert_same_files("run", "again");
}

#[test]
fn a_game_on_other_luck_is_called_different_at_most_one_time_in_twenty() {
    let (desk, seeds) = (Desk::new(), 150);
    for game in ["bingo --variant players=5 --sets 20 --games 20k", "shed --variant players=2 --games 2k"] {
        let is_alarm = |seed: &u32| {
            desk.table(&format!("compare {game} --independent --seed {seed}"))
                .column("significant")
                .contains(&"true")
        };
        let share = (0..seeds).filter(is_alarm).count() as f64 / f64::from(seeds);
        println!("{game}: {share:.3}");
        assert!(share < 0.05 + 3.0 * (0.05 * 0.95 / f64::from(seeds)).sqrt());
    }
}

#[test]
fn on_one_set_other_luck_means_other_calls_on_the_same_cards() {
    let desk = Desk::new();
    let compare = |seed| {
        desk.table(&format!(
            "compare bingo --sets 1 --variant players=5 --independent --confidence 0.999 --seed {seed}"
        ))
    };
    assert!((0..5).map(compare).all(|found| found.metric("rounds").number("difference") != 0.0
        && !found.column("significant").contains(&"true")));
}

#[test]
fn a_very_wide_interval_is_cut_short_in_the_chart_of_changes() {
    let desk = Desk::new();
    desk.ok("compare shed --players 4 --bots greedy --variant stacking=none --games 50k --seed 1 --out run");
    let report = desk.read("run/report.html");
    let chart = report.split_once("the widest are cut short").unwrap().1.split_once("</svg>").unwrap().0;
    assert!(!chart.contains("000%"), "{chart}");
}

#[test]
fn a_huge_rise_is_an_arrow_and_does_not_flatten_the_chart_of_changes() {
    let desk = Desk::new();
    desk.ok("compare shed --preset uno --last-penalty false --variant draw-limit=unlimited --games 20k --seed 1 --out run");
    let report = desk.read("run/report.html");
    let chart =
        report.split_once("a change that is off the scale").unwrap().1.split_once("</svg>").unwrap().0;
    assert!(chart.contains(">100%<") && chart.contains(">+5320%<") && !chart.contains("000%"), "{chart}");
}

#[test]
fn a_variant_that_changes_no_setting_is_called_the_same_game() {
    let desk = Desk::new();
    let is_same = |sides: &str| {
        desk.ok(&format!("compare {sides} --games 2k --seed 1"))
            .contains("it is the same game as the baseline")
    };
    assert!(is_same("shed --variant players=2"));
    assert!(is_same("shed --preset uno --variant stacking=none --independent"));
    assert!(is_same("bingo --variant prizes=line"));
    assert!(!is_same("shed --variant max-turns=9999"));
    assert!(!is_same("bingo --variant seconds-per-call=5"));
}

#[test]
fn a_verdict_that_seems_to_contradict_its_interval_says_why() {
    let (desk, mut explained) = (Desk::new(), [0, 0]);
    for seed in 1..=6 {
        let command = format!("compare shed --bots greedy --variant stacking=none --games 4k --seed {seed}");
        let shown = desk.ok(&command);
        let first = shown.lines().next().unwrap();
        assert_eq!(first.contains("unless rare games"), first.contains("(-"), "{first}");
        for change in desk.table(&command).0.iter().filter(|change| !change["ci_low"].is_empty()) {
            let is_its = |line: &&str| {
                line.starts_with("  ") && line.split("  ").any(|cell| cell.trim() == &change["metric"])
            };
            let Some(row) = shown.lines().find(is_its) else { continue };
            let is_significant = &change["significant"] == "true";
            let is_contradictory = is_significant == change.holds(0.0);
            let why = if is_significant { "the interval is widened" } else { "could be chance" };
            assert_eq!(row.contains(why), is_contradictory, "{row}");
            explained[usize::from(is_significant)] += usize::from(is_contradictory);
        }
    }
    assert!(explained.iter().all(|&rows| rows > 0), "{explained:?}");
}

#[test]
fn a_mean_that_is_asked_for_is_said_once_and_a_doubtful_change_is_not_called_little() {
    let said =
        Desk::new().ok("compare shed --variant hand=9 --show turns --max-turns 400 --games 2k --seed 1");
    let first = said.lines().next().unwrap();
    assert_eq!(first.matches("turns in a game rise").count(), 1, "{first}");
    assert!(first.contains("too short to tell what happens to the starter's share"), "{first}");
}

#[test]
fn the_answer_says_how_many_games_each_side_played() {
    let command = "compare bingo --variant players=6 --games 3k --seed 1";
    assert!(Desk::new().ok(command).contains("3,000 games for the baseline"));
    assert_eq!(
        Desk::new()
            .ok(&format!("{command} --json"))
            .matches(r#""variant":"baseline","varied":{},"games":3000"#)
            .count(),
        1
    );
}
