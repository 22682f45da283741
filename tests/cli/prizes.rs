//! Named, joined and later prizes, tambola, and pay tables.

use super::support::{Desk, Table};

const PAY_TABLE: &str = "preset = '90-ball'
[awards]
house = { prize = 'full-house', within = 45, pays = 10000 }
two = { prize = 'two-lines', within = 45, pays = 275 }
one = { prize = 'line', within = 45, pays = 5 }
";

#[test]
fn one_tambola_ticket_has_the_known_means_exactly_and_on_both_engines() {
    let (desk, game) = (Desk::new(), "--preset tambola --players 1");
    let means =
        [("rounds", 28.4375), ("rounds_2", 72.8), ("rounds_3", 455.0 / 6.0), ("rounds_5", 455.0 / 6.0)];
    let exact = desk.table(&format!("odds {game}"));
    for options in ["--games 100k", "--games 2k --engine naive", "--games 2k --sets 2k"] {
        let found = desk.table(&format!("bingo {game} {options} --seed 1"));
        for (metric, mean) in means {
            assert!((exact.metric(metric).number("mean") - mean).abs() < 1e-7, "{metric}");
            found.metric(metric).assert_near(mean, 0.0);
        }
    }
}

#[test]
fn joined_prizes_have_exact_odds_that_the_simulation_meets() {
    let (desk, game) = (
        Desk::new(),
        "--preset 80-ball --players 7 --unique none --prizes 'row&column,any-9&diagonal|corners,any-12,line&stamp'",
    );
    let (exact, found) =
        (desk.table(&format!("odds {game}")), desk.table(&format!("bingo {game} --games 100k --seed 1")));
    for metric in ["rounds", "rounds_2", "rounds_3", "rounds_4"] {
        found.metric(metric).assert_near(exact.metric(metric).number("mean"), 0.0);
    }
}

#[test]
fn a_second_winner_that_never_comes_leaves_its_figures_empty() {
    let desk = Desk::new();
    let run = "bingo --balls 4 --rows 1 --columns 2 --players 2 --unique none --prizes line,line:2nd --games 2k --seed 1";
    let text = desk.ok(&format!("{run} --records --out run"));
    assert!(text.contains("Line (2nd): ") && text.contains("nobody wins it in"), "{text}");
    for game in Table::new(&desk.read("run/games.csv")).0 {
        // If both cards finish together, there is no second round.
        assert_eq!(game["rounds_2"].is_empty(), &game["winners"] == "2");
        assert!(game["rounds_2"].is_empty() || game.number("rounds_2") > game.number("rounds"));
    }
    desk.assert_refused("odds --prizes line:2nd", "no exact answer");
    assert!(desk.run("bingo --prizes line,Again=line --games 1k").stderr.contains("add :2nd"));
}

#[test]
fn a_name_is_what_sentences_cards_calls_and_play_use() {
    let (desk, prizes) =
        (Desk::new(), "--preset 75-ball --prizes 'Big Kite=##.../##.../..#../...#./....#,top&corners:2nd'");
    assert!(desk.ok(&format!("bingo {prizes} --games 1k")).starts_with("Big Kite: about"));
    assert!(desk.ok(&format!("play bingo {prizes} --seed 1")).contains("The prize Big Kite is won"));
    desk.ok(&format!("cards {prizes} --seed 1 --out cards"));
    let page = desk.read("cards/cards.html");
    assert!(
        page.contains("Big Kite:")
            && page.contains("the top row and")
            && page.contains("for the 2nd to get it")
    );
    desk.ok("calls cards --seed 1");
    assert_eq!(Table::new(&desk.read("cards/claims.csv")).0[0]["prize"], *"Big Kite");
    desk.ok("compare bingo --variant 'prizes=Two=two-lines' --games 1k");
}

#[test]
fn faulty_prizes_and_awards_are_refused_with_the_way_out() {
    let desk = Desk::new();
    desk.write("pay.toml", PAY_TABLE);
    for (arguments, words) in [
        ("--prizes line:10th", "up to 9th"),
        ("--prizes =line", "a name before"),
        ("--prizes any-0", "before any call"),
        ("--prizes any-26", "does not fit"),
        ("--prizes 'line&'", "`prizes` cannot be"),
        ("--rows 4 --prizes middle", "no middle row"),
        ("--rows 4 --prizes diagonal", "no diagonals"),
        ("--config pay.toml --precalled 3", "--precalled"),
        ("--config pay.toml --set awards.one.prize=line:2nd", "`awards.one.prize` cannot have :2nd"),
        ("--config pay.toml --set awards.one.within=91", "only 90 balls"),
        ("--config pay.toml --set awards.one.pays=1.005", "at most two decimals"),
        ("--config pay.toml --set awards.onee.pays=1", "correct the name to one of house, two, one"),
    ] {
        desk.assert_refused(&format!("bingo {arguments}"), words);
    }
}

#[test]
fn every_published_pay_table_is_met_exactly_and_by_simulation() {
    let desk = Desk::new();
    for row in Table::of_data("awards.csv").0 {
        let award = |(number, award): (usize, &str)| {
            let values = ["prize", "within", "pays"].into_iter().zip(award.split(':'));
            String::from_iter(values.map(|(key, value)| format!(" --set 'awards.a{number}.{key}={value}'")))
        };
        let game = String::from_iter(row["awards"].split(' ').enumerate().map(award))
            + " --players 1 "
            + &row["settings"];
        let exact = desk.table(&format!("odds {game}"));
        let [payout, hit] = ["payout", "hit"].map(|metric| exact.metric(metric));
        let figures =
            format!("{:.6} {:.6} {:.4}", payout.number("mean"), hit.number("mean"), payout.number("sd"));
        assert_eq!(figures, [&row["return"], &row["hit"], &row["sd"]].join(" "));
        for (games, engine) in [(1_000_000, "fast"), (4000, "naive")] {
            let found = desk.table(&format!("bingo {game} --games {games} --engine {engine} --seed 1"));
            found.metric("hit").assert_near(row.number("hit"), 0.0);
            // A run that has not seen the top award understates its own error, so the true one is used.
            let error = row.number("sd") / f64::from(games).sqrt();
            assert!(
                (found.metric("payout").number("mean") - row.number("return")).abs() <= 4.0 * error,
                "{row:?}"
            );
        }
    }
}

#[test]
fn an_answer_leads_with_the_pay_table_and_tune_finds_an_award_exactly() {
    let desk = Desk::new();
    desk.write("pay.toml", PAY_TABLE);
    let text = desk.ok("odds --config pay.toml");
    assert!(text.starts_with("The pay table returns 92.9537%") && text.contains("1 in 132,792"), "{text}");
    let tuned = desk.ok(
        "tune bingo --config pay.toml --exact --vary awards.two.pays=1..2000 --target 'payout~95%' --out run",
    );
    assert!(tuned.starts_with("Let the award two pay 287."), "{tuned}");
    for file in ["run/best.toml", "run/run.toml"] {
        let settings = desk.read(file);
        assert!(
            ["\nhouse.pays", "\ntwo.pays", "\none.pays"].map(|key| settings.find(key).unwrap()).is_sorted(),
            "{settings}"
        );
    }
}

#[test]
fn a_return_that_games_cannot_settle_gets_the_advice_to_work_it_out() {
    let desk = Desk::new();
    desk.write("pay.toml", PAY_TABLE);
    let tune = "tune bingo --config pay.toml --vary awards.two.pays=286..288 --target 'payout~95%'";
    let ran = desk.run(&format!("{tune} --games 20k --seed 1"));
    assert!(ran.stdout.contains("; --exact would settle it"), "{ran:?}");
}

#[test]
fn of_equal_awards_the_first_is_paid() {
    let desk = Desk::new();
    desk.write("pay.toml", "players = 1\n[awards]\nz = { prize = 'line', within = 40, pays = 2.5 }\nA-b = { prize = 'line', within = 30, pays = 2.50 }");
    for command in ["odds", "bingo --games 5k"] {
        let found = desk.table(&format!("{command} --config pay.toml --show 'mean(award_A_b)'"));
        assert_eq!(found.metric("award_A_b").number("mean"), 0.0);
        assert_eq!(found.metric("award_z")["mean"], found.metric("hit")["mean"]);
    }
}
