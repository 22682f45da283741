//! A bingo night: large pools, the pace of calls, and prepared call orders.

use std::collections::BTreeSet;

use oddsmith::api::{self, Command, Context, Question};

use super::support::{Desk, Table};

#[test]
fn large_pools_meet_the_exact_odds() {
    let desk = Desk::new();
    for balls in [256, 300, 1000] {
        let game = format!("--balls {balls} --players 100 --unique none");
        let exact = desk.table(&format!("odds {game}")).metric("rounds").number("mean");
        desk.table(&format!("bingo {game} --games 300k --seed 1")).metric("rounds").assert_near(exact, 0.0);
    }
    desk.assert_refused("bingo --balls 1001", "1,000");
}

#[test]
fn precalled_balls_shorten_the_same_games_and_minutes_follow() {
    let desk = Desk::new();
    let game = "bingo --players 20 --prizes line,two-lines --games 2k --seed 1 --records";
    desk.ok(&format!("{game} --out whole"));
    desk.ok(&format!("{game} --precalled 30 --seconds-per-call 25 --out short"));
    let [whole, short] = ["whole", "short"].map(|run| Table::new(&desk.read(&format!("{run}/games.csv"))));
    for (whole, short) in whole.0.iter().zip(&short.0) {
        for (rounds, minutes) in [("rounds", "minutes"), ("rounds_2", "minutes_2")] {
            assert_eq!(short.number(rounds), (whole.number(rounds) - 30.0).max(0.0));
            assert_eq!(short.number(minutes), (short.number(rounds) * 25.0 / 60.0).ceil());
        }
        assert!(short.number("winners") >= whole.number("winners"));
        assert!(short.number("rounds") == 0.0 || short["winners"] == whole["winners"]);
    }
    assert!(short.0.iter().zip(&whole.0).any(|(short, whole)| short["winners"] != whole["winners"]));
}

#[test]
fn replaying_each_order_gives_its_claims() {
    let desk = Desk::new();
    desk.ok("cards --preset 75-ball --players 60 --prizes line,full-house --seed 1 --out fair");
    let told =
        desk.ok("calls fair --players 48 --draws 5 --where 'winners=2 & rounds>=18 & rounds<=22' --seed 2");
    assert!(told.contains("Hand out only the cards of the first 48 players"), "{told}");
    let [calls, claims] = ["calls", "claims"].map(|name| Table::new(&desk.read(&format!("fair/{name}.csv"))));
    for draw in ["1", "2", "3", "4", "5"] {
        let order = Vec::from_iter(calls.0.iter().filter(|row| &row["draw"] == draw).map(|row| &row["ball"]));
        assert_eq!(BTreeSet::from_iter(&order).len(), 75);
        let replay =
            desk.ok(&format!("play bingo --config fair/run.toml --players 48 --calls {}", order.join(",")));
        for prize in ["line", "full-house"] {
            let won =
                Vec::from_iter(claims.0.iter().filter(|row| &row["draw"] == draw && &row["prize"] == prize));
            assert!(prize != "line" || won.len() == 2 && (18.0..=22.0).contains(&won[0].number("round")));
            let said =
                replay.lines().find(|line| line.contains(&format!("The prize {prize} is won"))).unwrap();
            let numbers = Vec::from_iter(
                said.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty()),
            );
            let claimed = BTreeSet::from_iter(won.iter().flat_map(|row| [&row["card"], &row["round"]]));
            assert_eq!(BTreeSet::from_iter(numbers), claimed, "{said}");
        }
    }
}

#[test]
fn orders_are_uniform_among_those_that_meet_the_condition() {
    let desk = Desk::new();
    desk.write("one.csv", "r1c1,r1c2\n1,2\n");
    desk.ok("cards --cards one.csv --balls 4 --rows 1 --columns 2 --out tiny");
    let calls = desk.table("calls tiny --draws 1000 --where rounds=3 --seed 1");
    let orders = Vec::from_iter(calls.column("ball").chunks(4).map(<[&str]>::concat));
    // The third ball is 1 or 2, and the fourth 3 or 4.
    let kinds = BTreeSet::from_iter(&orders);
    assert_eq!(kinds.len(), 8);
    for kind in kinds {
        let count = orders.iter().filter(|order| *order == kind).count() as f64;
        assert!((count - 125.0).abs() < 4.0 * (125.0_f64 * 7.0 / 8.0).sqrt(), "{kind}: {count}");
    }
}

#[test]
fn calls_gives_up_clearly_and_keeps_earlier_orders() {
    let desk = Desk::new();
    desk.assert_refused("calls nowhere", "oddsmith cards --out");
    desk.ok("cards --seed 1 --out fair");
    desk.ok("calls fair --seed 1");
    let before = desk.files("fair");
    desk.assert_refused("calls fair", "--force");
    let hopeless = desk.run("calls fair --where 'rounds<5' --force");
    assert!(hopeless.status == Some(3) && hopeless.stderr.contains("Gave up"), "{hopeless:?}");
    assert_eq!(desk.files("fair"), before);
}

#[test]
fn a_folder_of_cards_means_those_cards_whatever_the_seed() {
    let desk = Desk::new();
    desk.ok("cards --players 3 --seed 1 --out fair");
    for command in ["play bingo", "bingo --games 1k --csv"] {
        assert_eq!(
            desk.ok(&format!("{command} --config fair/run.toml --seed 2")),
            desk.ok(&format!("{command} --cards fair/cards.csv --seed 2"))
        );
    }
}

#[test]
fn calls_warns_when_the_printed_cards_name_another_prize() {
    let desk = Desk::new();
    desk.ok("cards --preset 75-ball --players 6 --seed 1 --out fair");
    for (flags, is_warned) in [
        ("", false),
        ("--prizes line --players 3 --precalled 2", false),
        ("--prizes x", true),
        ("--prizes line,full-house", true),
        ("--lines rows", true),
    ] {
        let outcome = desk.run(&format!("calls fair {flags} --seed 1 --force"));
        assert_eq!(outcome.status, Some(0), "{outcome:?}");
        assert_eq!(outcome.stderr.contains("the printed cards name another prize"), is_warned, "{outcome:?}");
    }
}

/// The code that `cards` announces.
fn set_code(desk: &Desk, settings: &str) -> String {
    let told = desk.ok(&format!("cards {settings}"));
    let (_, rest) = told.split_once("The set code is ").unwrap();
    rest.split_once('.').unwrap().0.into()
}

#[test]
fn the_cards_the_caller_and_the_call_sheets_show_one_set_code() {
    let desk = Desk::with("cards");
    for settings in [
        "--preset 90-ball --players 6",
        "--words playlist.csv --players 3 --cards-per-player 2",
        "--preset 75-ball --cards 75.csv --players 2",
        "--cards words.csv --rows 3 --columns 3",
    ] {
        let label = format!("Set {}", set_code(&desk, &format!("{settings} --out fair --force")));
        let pages = desk.read("fair/cards.html");
        assert_eq!(pages.matches(&label).count(), pages.matches("<article").count(), "{settings}");
        assert!(desk.read("fair/caller.html").contains(&label), "{settings}");
        assert!(desk.ok("calls fair --players 1 --draws 2 --force").contains(&label), "{settings}");
        assert!(desk.read("fair/caller.html").contains(&label), "{settings}");
        assert_eq!(desk.read("fair/calls.html").matches(&label).count(), 2, "{settings}");
    }
}

/// Cards with these codes may be in somebody's drawer. The checks were worked out from `cards.csv` with zlib's CRC-32.
#[test]
fn a_set_code_never_changes() {
    let desk = Desk::new();
    desk.write("one.csv", "r1c1,r1c2\n1,2\n");
    assert_eq!(set_code(&desk, "--preset 75-ball --players 60 --seed 1"), "60-0001-9HW4");
    assert_eq!(set_code(&desk, "--players 2 --seed 18446744073709551615"), "2-000F-ZZZZ-ZZZZ-ZZZZ-GBRP");
    assert_eq!(set_code(&desk, "--cards one.csv --rows 1 --columns 2"), "1-M11H");
}

#[test]
fn a_set_code_brings_back_its_cards_and_refuses_any_others() {
    let desk = Desk::new();
    let words = |last: &str| format!("ant\nbee\ncat\ndog\neel\nfox\ngnu\nhen\n{last}\n");
    desk.write("words.txt", words("owl"));
    let code =
        set_code(&desk, "--words words.txt --rows 2 --columns 3 --players 4 --unique cards --out fair");
    let calls = |code: &str, last_word: &str, changes: &[(&str, &str)]| {
        let mut question = Question::new(Command::Calls, "bingo").option("set-code", code).option("seed", 2);
        let printed =
            [("words", "words.txt"), ("rows", "2"), ("columns", "3"), ("unique", "cards"), ("players", "3")];
        for (key, value) in printed.iter().chain(changes) {
            question = question.set(key, value);
        }
        let context = Context::new().file("words.txt", words(last_word).into_bytes());
        api::ask(&question, &context).map(|reply| reply.file("caller.html").unwrap())
    };
    desk.ok("calls fair --players 3 --seed 2");
    let sloppy = format!("set {}", code.to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l"));
    for typed in [&code, &sloppy] {
        assert!(calls(typed, "owl", &[]).unwrap() == desk.read("fair/caller.html"), "{typed}");
    }
    let more_players = code.replacen('4', "5", 1);
    for (refusal, words) in [
        (calls(&code, "yak", &[]), "other cards"),
        (calls(&code, "owl", &[("rows", "3"), ("columns", "2")]), "other cards"),
        (calls(&code, "owl", &[("cards-per-player", "2")]), "other cards"),
        (calls(&more_players, "owl", &[]), "other cards"),
        (calls(&code, "owl", &[("players", "5")]), "only 4 players"),
        (calls(&code[..code.len() - 1], "owl", &[]), "the whole code"),
    ] {
        let why = refusal.err().unwrap().to_string();
        assert!(why.contains(words), "{why}");
    }
}

#[test]
fn calls_are_never_for_cards_that_nobody_printed() {
    let unknown = api::ask(&Question::new(Command::Calls, "bingo"), &Context::new()).err().unwrap();
    assert_eq!(unknown.key(), Some("set-code"));

    let desk = Desk::new();
    desk.ok("cards --seed 1 --out fair");
    let other = set_code(&desk, "--seed 2 --out other");
    desk.assert_refused(&format!("calls fair --set-code {other}"), "does not hold the set");
    desk.write("fair/cards.csv", desk.read("other/cards.csv"));
    desk.assert_refused("calls fair", "does not hold the set");

    // The seed in a simulation's folder deals other cards than the file beside it has.
    desk.ok("bingo --games 10 --seed 3 --out played");
    desk.write("played/cards.csv", desk.read("other/cards.csv"));
    assert_eq!(desk.ok("calls played --seed 4 --csv --out a"), desk.ok("calls other --seed 4 --csv --out b"));
    assert_eq!(desk.read("a/claims.csv"), desk.read("b/claims.csv"));
}
