//! Claims that are easy to get wrong, against exact values and long runs.

use super::support::{Desk, Table};

/// So many of the seeds must pass, for a claim that is true 95 times in 100: three standard errors fewer.
#[track_caller]
fn assert_mostly(seeds: u32, is_right: impl Fn(u32) -> bool) {
    let (right, seeds) = ((1..=seeds).filter(|&seed| is_right(seed)).count() as f64, f64::from(seeds));
    assert!(right >= 0.95 * seeds - 3.0 * (0.0475 * seeds).sqrt(), "{right} of {seeds}");
}

const JAMS: &str = "tune shed --preset mau-mau --bots greedy --draw-limit unlimited --vary players=6 --target 'mean(turns)<=44.1'";

#[test]
fn a_mean_leaves_room_for_a_jam_that_was_not_seen() {
    let desk = Desk::new();
    let found = desk.table("shed --preset mau-mau --bots hoarder --games 20k --seed 1");
    let turns = found.metric("turns");
    // Unseen in 20,000 games, a jam of 10,000 turns could still come in one game of 5,400.
    assert!(
        turns.number("max") < 10_000.0 && turns.number("ci_high") - turns.number("mean") > 1.8,
        "{turns:?}"
    );
    // The true mean is 44.23.
    assert_mostly(30, |seed| desk.run(&format!("{JAMS} --games 65536 --seed {seed}")).status == Some(3));
}

#[test]
fn that_room_costs_the_classic_game_less_than_a_third() {
    let found = Desk::new().table("shed --seed 1");
    let turns = found.metric("turns");
    assert!(
        turns.number("ci_high") - turns.number("ci_low") < 4.0 / 3.0 * 2.0 * 1.998 * turns.number("std_err")
    );
}

#[test]
fn a_verdict_is_that_of_the_figure_beside_it() {
    // At so low a confidence, the first look at 30 players often confirms a target that more games do not.
    let tune = "tune bingo --vary players=30 --target 'P(rounds<=40)>=0.8984' --confidence 0.5";
    let desk = Desk::new();
    for seed in 0..60 {
        let found = Table::new(&desk.run(&format!("{tune} --seed {seed} --csv")).stdout);
        assert_eq!(&found.0[0]["verdict"] == "meets", found.0[0].number("ci_low") >= 0.8984, "{seed}");
    }
}

#[test]
fn one_game_has_no_interval_and_confirms_nothing() {
    let desk = Desk::new();
    for game in ["bingo", "shed"] {
        let found = desk.table(&format!("{game} --games 1 --seed 2"));
        assert!(found.column("ci_low").iter().all(|end| end.is_empty()), "{game}");
    }
    for games in [1, 2, 3] {
        let tune = format!("tune bingo --vary players=5 --target 'mean(rounds)<=40' --games {games}");
        assert_mostly(40, |seed| desk.run(&format!("{tune} --seed {seed}")).status == Some(3));
    }
}

#[test]
fn what_the_rules_make_constant_is_exact() {
    let desk = Desk::new();
    for (run, metric, value) in [
        ("shed --preset uno", "penalty_depth", "1"),
        ("shed --stacking none", "penalty_cards", "2"),
        ("shed --preset crazy-eights", "reshuffles", "0"),
        ("bingo --players 1", "winners", "1"),
        ("bingo --balls 25 --prizes full-house --unique none", "rounds", "25"),
    ] {
        let found = desk.table(&format!("{run} --games 2k --seed 1"));
        assert_eq!(
            ["mean", "ci_low", "ci_high"].map(|column| &found.metric(metric)[column]),
            [value; 3],
            "{run}"
        );
    }
}

#[test]
fn a_difference_that_few_games_make_is_held() {
    let desk = Desk::new();
    let exact =
        |players| desk.table(&format!("odds --players {players} --show 'P(rounds<=13)'")).0[0].number("mean");
    let (truth, compare) =
        (exact(2) - exact(1), "compare bingo --players 1 --variant players=2 --show 'P(rounds<=13)'");
    // About seven games differ, where Student's t alone holds for nine seeds in ten.
    assert_mostly(400, |seed| desk.table(&format!("{compare} --games 47k --seed {seed}")).0[0].holds(truth));
}

#[test]
fn the_best_card_is_among_those_named() {
    let desk = Desk::new();
    desk.ok("cards --preset 75-ball --players 100 --seed 1 --out fair");
    let shown = desk.ok("bingo --preset 75-ball --cards fair/cards.csv --per-card --seed 1 --out luck");
    // 20 million games show it to be card 55, though card 35 leads in these.
    assert!(
        shown.contains("Cards 35, 24 and 55 won most often, but any of 43 cards could be the best"),
        "{shown}"
    );
    assert_eq!(&Table::new(&desk.read("luck/card_wins.csv")).0[54]["could_be_best"], "true");
}

#[test]
fn a_nearest_value_says_how_far_off_it_is_and_what_was_skipped() {
    let desk = Desk::new();
    let tune = "tune bingo --vary rows=18..63 --target 'mean(rounds)~10' --seed 1";
    let far = desk.run(tune);
    assert!(far.stdout.contains("the nearest to 10 and 25.") && !far.stdout.contains("meets"), "{far:?}");
    assert!(
        far.stderr.contains("reaches the 10 asked for: the results are all about 35.1")
            && far.stderr.contains("Skipped 45 of 46"),
        "{far:?}"
    );
    assert_eq!(desk.table(tune).column("verdict"), ["nearest"]);
    // The exact means are 32.13 and 31.94.
    let close =
        desk.table("tune bingo --vary players=30,31 --target 'mean(rounds)~32.039' --games 30k --seed 1");
    assert!(close.column("verdict").contains(&"nearest") && close.column("verdict").contains(&"undecided"));
}

#[test]
fn an_answer_at_the_start_of_its_range_says_that_the_threshold_may_lie_before_it() {
    // The threshold is 31 players.
    let tune = |players, target| {
        Desk::new()
            .ok(&format!("tune bingo --vary players={players} --target '{target}' --games 100k --seed 1"))
    };
    let (advice, often) = ("is the first value of “Players” that was tried", "P(rounds<=40)>=0.9");
    assert!(tune("40..60", often).contains(&format!("40 {advice}. To see whether a lower value")));
    assert!(
        tune("20..1", "P(rounds<=40)<=0.9").contains(&format!("20 {advice}. To see whether a higher value"))
    );
    assert!(!tune("20..60", often).contains(advice));
    let from_one = tune("1..60", "P(rounds<=90)>=0.9");
    assert!(!from_one.contains(advice) && from_one.contains("make --vary count down, from 60 to 1."));
    assert!(!tune("20..60", often).contains("count down") && !tune("60..40", often).contains("count down"));
}

#[test]
fn an_answer_after_many_undecided_scenarios_says_where_they_lie() {
    let tune = "tune bingo --vary players=1..200 --target 'P(rounds<=40)>=0.9' --games 200 --seed 1";
    let (answer, table) = (Desk::new().ok(tune), Desk::new().table(tune));
    let verdicts = table.column("players").into_iter().zip(table.column("verdict"));
    let open =
        Vec::from_iter(verdicts.filter(|(_, verdict)| *verdict == "undecided").map(|(players, _)| players));
    let (count, first, last) = (open.len(), open[0], open[open.len() - 1]);
    let all = format!("In all, {count} scenarios are undecided, from {first} players to {last} players.");
    assert!(
        answer.contains(&all) && answer.contains("these games cannot tell whether it meets the targets"),
        "{answer}"
    );
}

#[test]
fn a_plateau_is_answered_by_its_middle() {
    // The median is 25 for 115 to 143 players.
    let answer = Desk::new().ok("tune bingo --vary players=20..200 --target 'median(rounds)~25' --seed 1");
    let players: u32 = answer.strip_prefix("Play with ").unwrap()[..3].parse().unwrap();
    assert!(players.abs_diff(129) <= 1 && answer.contains("equally near, from 11"), "{answer}");
}

#[test]
fn the_starters_edge_is_a_share_of_the_won_games() {
    let desk = Desk::new();
    let compare = "compare shed --preset crazy-eights --players 2 --hand 7 --bots greedy --variant 'bots=hoarder,greedy' --seed 1";
    let found = desk.table(compare);
    assert!(found.metric("starter_wins").number("difference") > 0.0);
    assert!(found.metric("P(winner_seat=1)").number("difference") < 0.0);
    for run in [compare, "shed --games 1k", "sweep shed --vary hand=4,5 --games 1k"] {
        let shown = desk.ok(&format!("{run} --out run --force")) + &desk.read("run/report.html");
        assert!(!shown.contains("starter_wins") && !shown.contains("won by the starter"), "{shown}");
        assert!(shown.contains("winner_seat"), "{shown}");
    }
}

#[test]
fn powers_that_are_dropped_get_a_warning_and_those_in_play_are_listed() {
    let desk = Desk::new();
    desk.write("short.toml", "preset = \"uno\"\n[cards]\n7 = { penalty = 1 }\n");
    let renamed = "Ace,2,3,4,5,6,K";
    for (run, dropped, powers) in [
        (
            "shed --config short.toml".into(),
            "draw2 (copies, points, penalty",
            "Action cards\n  7: The next player draws 1 card. Worth 1 point. (House rule.)\n\n",
        ),
        (
            format!("shed --ranks {renamed}"),
            "drops A (request)",
            "Action cards\n  2: The next player draws 2 cards. Worth 1 point.\n  K: You request a rank",
        ),
        (
            format!("compare shed --variant ranks={renamed}"),
            "drops A (request)",
            "of the baseline.\nAction cards\n  A: You request a suit",
        ),
        (format!("sweep shed --vary ranks=[{renamed}]"), "drops A (request)", "Action cards\n  2: The next"),
    ] {
        let ran = desk.run(&format!("{run} --games 1k"));
        assert!(ran.stderr.contains(dropped) && ran.stdout.contains(powers), "{ran:?}");
    }
    desk.write("whole.toml", desk.ok("preset shed switch"));
    assert_eq!(desk.run("shed --config whole.toml --games 1k").stderr, "");
}
