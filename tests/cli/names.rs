//! The names that users give their cards, strategies and words.

use crate::support::Desk;

#[test]
fn a_name_with_any_quotation_marks_can_be_reported_again() {
    let desk = Desk::new();
    for name in [r#"Jo's "best""#, r#"a\b"'"#, "1.5"] {
        let quoted = serde_json::to_string(name).unwrap();
        let deck = format!("hand = 2\nranks = [\"1\", \"2\", {quoted}]\nbots = [{quoted}]\n");
        desk.write(
            "own.toml",
            format!("{deck}[cards]\n{quoted}.skip = true\n[strategy]\n{quoted}.bluff = 5\n"),
        );
        let key = serde_json::to_string(&format!("cards.{name}.reverse")).unwrap();
        desk.write("variant.toml", format!("{key} = true\n"));
        desk.ok("compare shed --config own.toml --variant variant.toml --games 1k --out run --force");
        let drawn = desk.read("run/report.html");
        desk.ok("report run");
        assert!(desk.read("run/report.html") == drawn, "{name}");
    }
}

#[test]
fn letter_case_does_not_matter_in_the_name_of_a_card_or_a_strategy() {
    let desk = Desk::new();
    desk.write("own.toml", "ranks = [\"1\", \"2\", \"3\", \"Zap\"]\n[cards]\nZap = { penalty = 1 }\n");
    let play =
        |changes: &str| desk.ok(&format!("shed --config own.toml {changes} --games 1k --seed 1 --json"));
    for (typed, proper) in [
        ("--set cards.zap.penalty=3", "--set cards.Zap.penalty=3"),
        ("--set cards.ZAP-h.skip=true", "--set cards.Zap-H.skip=true"),
        ("--bots bluffer --set strategy.Bluffer.keep=zap", "--bots bluffer --set strategy.bluffer.keep=zap"),
    ] {
        assert_eq!(play(typed), play(proper));
        assert_ne!(play(typed), play(""));
    }
    let sweep = |key: &str| {
        let table = desk.table(&format!("sweep shed --config own.toml --vary {key}=1,3 --games 1k --seed 1"));
        table.column("mean").join(" ")
    };
    assert_eq!(sweep("cards.zap.penalty"), sweep("cards.Zap.penalty"));
    desk.assert_refused("shed --ranks 1,2,ab,AB --set cards.Ab.skip=true", "no RANK or RANK-SUIT");
}

#[test]
fn a_deck_of_ones_own_gets_no_warning_about_the_cards_that_it_lacks() {
    let desk = Desk::new();
    let deck = "ranks = [\"1\", \"2\", \"3\", \"4\", \"5\", \"6\", \"7\", \"8\", \"Zap\"]\n[cards]\nZap = { penalty = 1 }\n";
    desk.write("own.toml", deck);
    desk.write("from-uno.toml", format!("preset = \"uno\"\n{deck}"));
    for settings in
        ["--config own.toml", "--config from-uno.toml", "--ranks 1,2,3,Zap --set cards.Zap.skip=true"]
    {
        assert_eq!(desk.run(&format!("shed {settings} --games 1k")).stderr, "", "{settings}");
    }
    let renamed = desk.run("shed --config own.toml --ranks 1,2,3,Zip --games 1k");
    assert!(renamed.stderr.contains("drops Zap (penalty)"), "{renamed:?}");
}

#[test]
fn csv_and_json_pass_no_terminal_escape() {
    let desk = Desk::new();
    desk.write("own.toml", r#"words = ["red\u001b[31m", "eight\u009b2J", "bell\u0007", "plain"]"#);
    let cards = "cards --config own.toml --rows 1 --columns 4 --players 1 --seed 1";
    desk.ok(&format!("{cards} --out fair"));
    for command in [cards, "calls fair --force"] {
        for form in ["--csv", "--json"] {
            let printed = desk.ok(&format!("{command} {form}"));
            assert!(printed.contains(r"eight\u009b2J"), "{printed}");
            assert!(printed.chars().all(|letter| letter == '\n' || !letter.is_control()), "{printed:?}");
        }
    }
}
