//! Figures and settings that could be taken for something else.

use super::support::Desk;

/// Its `cover` alone comes once in 6,831,227 games, and makes the volatility at least 38.2.
const RARE_AWARD: &str = r#"preset = "75-ball"
players = 1
[awards]
x = { prize = "x", within = 20, pays = 2500 }
line = { prize = "line", within = 25, pays = 3 }
cover = { prize = "full-house", within = 45, pays = 100000 }
"#;

#[test]
fn the_volatility_allows_for_an_award_that_the_run_did_not_see() {
    let desk = Desk::new();
    desk.write("pay.toml", RARE_AWARD);
    let command = "bingo --config pay.toml --games 200k --seed 1";
    let table = desk.table(&format!("{command} --show 'sd(payout)'"));
    assert_eq!(table.metric("award_cover").number("mean"), 0.0);
    let volatility = table.metric("sd(payout)");
    assert!(volatility.number("mean") < 20.0 && volatility.holds(39.0), "{volatility:?}");
    let answer = desk.ok(command);
    assert!(
        answer.contains("too few to pin down its volatility") && answer.contains("cover in these games"),
        "{answer}"
    );
}

#[test]
fn a_simulated_standard_deviation_agrees_with_the_exact_one() {
    let desk = Desk::new();
    let asked = "--unique none --show 'sd(rounds)'";
    let exact = desk.table(&format!("odds {asked}")).metric("sd(rounds)").number("mean");
    desk.table(&format!("bingo {asked} --games 100k --seed 1")).metric("sd(rounds)").assert_near(exact, 0.0);
    desk.assert_refused("shed --show 'sd(winner_seat)'", "is a category");
}

#[test]
fn a_standard_deviation_can_be_compared_and_tuned_for() {
    let desk = Desk::new();
    let changes = desk.table("compare bingo --variant players=50 --show 'sd(rounds)' --games 20k --seed 1");
    assert!(changes.metric("sd(rounds)").number("ci_high") < 0.0);
    for how in ["--games 20k", "--budget 400k"] {
        let answer =
            desk.ok(&format!("tune bingo --vary players=5,20,80 --minimise 'sd(rounds)' {how} --seed 1"));
        assert!(answer.starts_with("Play with 80 players"), "{answer}");
    }
}

#[test]
fn an_award_of_nothing_is_no_hit() {
    let desk = Desk::new();
    let table = "[awards]\nearly = { prize = 'line', within = 50, pays = 5 }\n";
    desk.write("one.toml", table);
    desk.write("two.toml", format!("{table}late = {{ prize = 'line', within = 80, pays = 0 }}"));
    for command in ["odds --players 1", "bingo --games 10k --seed 1"] {
        let hits = |file| desk.table(&format!("{command} --config {file}")).metric("hit").number("mean");
        assert_eq!(hits("one.toml"), hits("two.toml"), "{command}");
    }
}

#[test]
fn a_pattern_that_adds_nothing_to_its_prize_is_refused() {
    let desk = Desk::new();
    for prize in ["stamp&stamp", "line&line", "line&two-lines", "row&line", "x|corners&four-corners"] {
        desk.assert_refused(&format!("odds --preset 75-ball --players 1 --prizes '{prize}'"), "adds nothing");
    }
    desk.ok("odds --preset 75-ball --players 1 --prizes 'row&column,two-lines&row,line&corners'");
}

#[test]
fn two_stamps_are_two_different_corners() {
    let table =
        Desk::new().table("odds --preset 75-ball --players 1 --prizes two-stamps --show 'P(rounds<=8)'");
    // Six pairs of corners, among the ways to call 8 of 75 balls.
    assert!((table.0[0].number("mean") * 16_871_053_725.0 / 6.0 - 1.0).abs() < 1e-8);
}

#[test]
fn a_jackpot_is_not_won_on_calls_that_were_past_when_its_game_began() {
    let desk = Desk::new();
    desk.write(
        "hall.toml",
        "[programme]\nhouse = { prize = 'full-house' }\n\
         line = { prize = 'line', continues = true, jackpot = 100, within = 30 }",
    );
    let table = desk.table("hall --config hall.toml --nights 5 --games 200 --seed 1");
    assert_eq!(table.metric("jackpots_won").number("max"), 0.0);
    assert_eq!(table.metric("rounds_line")["mean"], table.metric("rounds_house")["mean"]);
}

const CROWDED: &str = "odds --players 100 --rows 3 --columns 2 --balls 30";

#[test]
fn odds_say_first_that_they_are_for_independent_cards_and_then_what_the_cards_as_set_give() {
    let desk = Desk::new();
    let answer = desk.ok(&format!("{CROWDED} --out odds"));
    let lines = Vec::from_iter(answer.lines());
    assert!(lines[0].contains("--unique none") && lines[0].contains("2.639"), "{answer}");
    assert!(lines[1].contains("--unique lines") && lines[1].contains("2.34"), "{answer}");
    assert!(lines[2].ends_with("(with independent cards)."), "{answer}");
    assert!(answer.contains("the odds of each round, with independent cards"), "{answer}");
    assert!(desk.read("odds/run.toml").contains("unique = \"none\""));
    desk.ok(&format!("{CROWDED} --out again"));
    desk.assert_same_files("odds", "again");
    desk.ok("odds --config odds/run.toml --out from-file");
    desk.assert_same_files("odds", "from-file");
}

#[test]
fn odds_add_no_simulated_figure_where_the_cards_make_no_difference() {
    let desk = Desk::new();
    for command in ["odds", &format!("{CROWDED} --unique none")] {
        assert!(!desk.ok(command).contains("simulated"), "{command}");
    }
}

#[test]
fn a_grid_of_odds_is_plainly_about_independent_cards() {
    let desk = Desk::new();
    let answer = desk.ok("odds --vary players=1,50 --out grid");
    assert!(answer.lines().next().unwrap().contains("--unique none"), "{answer}");
    assert!(desk.read("grid/run.toml").contains("unique = \"none\""));
    let varied = desk.table("odds --vary unique=lines,none");
    assert!(varied.column("unique").iter().all(|unique| *unique == "none"));
}

#[test]
fn the_answer_for_a_pay_table_leaves_out_the_race_for_a_line_unless_that_is_asked_about() {
    let desk = Desk::new();
    desk.write("pay.toml", "[awards]\nearly = { prize = 'corners', within = 50, pays = 5 }");
    for command in [
        "odds",
        "bingo --games 10k --seed 1",
        "sweep bingo --vary awards.early.pays=5,6 --games 10k --seed 1",
    ] {
        let command = format!("{command} --config pay.toml --force --out run");
        let answer = desk.ok(&command) + desk.read("run/report.html").split("<h2>Settings").next().unwrap();
        assert!(!answer.to_lowercase().contains("rounds") && !answer.contains("players"), "{answer}");
        assert!(desk.ok(&format!("{command} --show 'P(rounds<=40)'")).contains("by round 40"), "{command}");
    }
}

#[test]
fn cards_that_were_printed_with_such_a_pattern_can_still_be_called() {
    let desk = Desk::new();
    desk.ok("cards --preset 75-ball --prizes stamp --seed 1 --out fair");
    desk.write("fair/run.toml", desk.read("fair/run.toml").replace("\"stamp\"", "\"stamp&stamp\""));
    let ran = desk.run("calls fair --players 3 --seed 1");
    assert!(ran.status == Some(0) && ran.stderr.contains("adds nothing"), "{ran:?}");
    desk.assert_refused("calls fair --prizes 'line&line' --force", "adds nothing");
}

#[test]
fn a_column_that_is_given_without_its_table_is_named_in_full() {
    Desk::new().assert_refused("sweep hall --vary price=10..12:0.25", "packs.NAME.price");
}

#[test]
fn a_search_says_when_the_room_for_a_jam_hides_a_standard_deviation() {
    let answer = Desk::new().ok("tune shed --vary hand=3,9 --minimise 'sd(turns)' --games 20k --seed 1");
    assert!(
        answer.contains("For sd(turns), most of the interval") && answer.contains("--max-turns"),
        "{answer}"
    );
}

#[test]
fn a_variant_with_a_quoted_name_is_not_named_twice() {
    let deck = "--ranks '1,2,3,4,5,Big Wave' --games 2k --seed 1";
    let answer = Desk::new().ok(&format!("compare shed {deck} --variant \"'cards.Big Wave.copies'=3\""));
    assert_eq!(answer.lines().next().unwrap().matches("Big Wave").count(), 1, "{answer}");
}
