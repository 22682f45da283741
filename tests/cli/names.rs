//! The names that users give their cards, strategies and words.

use super::support::Desk;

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

/// A deck whose names are hard to type.
fn desk_with_odd_names() -> Desk {
    let desk = Desk::new();
    let ranks = r##"["1", "2", "3", "Big Wave", "Act 1: Go", "E=mc2", "Tom's", "Ann's", "#1", 'a\b']"##;
    desk.write("own.toml", format!("ranks = {ranks}\n[cards]\n[strategy]\n\"x=y\".bluff = 5\n"));
    desk
}

#[test]
fn a_variant_is_quoted_as_in_a_shell_or_given_as_data() {
    let desk = desk_with_odd_names();
    let saved_changes = |variant: &str| {
        let variant = shlex::try_quote(variant).unwrap();
        let json = desk.ok(&format!("compare shed --config own.toml --variant {variant} --games 10 --json"));
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        json["options"]["variant"][0]["settings"].as_str().unwrap().parse::<toml::Table>().unwrap()
    };
    let wave = "hand = 4\n'cards.Big Wave.copies' = 3";
    let data =
        r#"{"changes": [{"key": "cards.Big Wave.copies", "value": "3"}, {"key": "hand", "value": "4"}]}"#;
    for (variant, changes) in [
        ("'cards.Big Wave.copies'=3 hand=4", wave),
        ("Tom's idea: hand = 4 cards.\"Big Wave\".copies=3", wave),
        (r"cards.Big\ Wave.copies=3 hand=4", wave),
        (data, wave),
        ("'cards.Act 1: Go.copies'=3", "'cards.Act 1: Go.copies' = 3"),
        (
            "cards.Tom's.copies=2 cards.Ann's.copies=3",
            "\"cards.Tom's.copies\" = 2\n\"cards.Ann's.copies\" = 3",
        ),
        (r"cards.#1.copies=2 cards.a\b.copies=3", "'cards.#1.copies' = 2\n'cards.a\\b.copies' = 3"),
        ("cards.E=mc2.copies=2 bots=x=y, random", "bots = ['x=y', 'random']\n'cards.E=mc2.copies' = 2"),
    ] {
        assert_eq!(saved_changes(variant), changes.parse().unwrap(), "{variant}");
    }
    desk.ok("compare bingo --variant \"prizes=Tom's=stamp,Ann's=#...#/...../...../...../#...#\" --games 10");
    desk.assert_refused(
        "compare shed --config own.toml --variant 'cards.Big Wave.copies=3'",
        "quotation marks",
    );
}

#[test]
fn the_repeat_command_quotes_a_variant_that_was_given_as_data() {
    let desk = Desk::new();
    let data = r#"{"changes": [{"key": "ranks", "value": "1,2,3,4,Big Wave"}, {"key": "cards.Big Wave.skip", "value": "true"}]}"#;
    let json = desk.ok(&format!("compare shed --variant '{data}' --games 100 --seed 1 --json"));
    let repeat =
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["repeat"].as_str().unwrap().to_owned();
    assert_eq!(desk.shell(&format!("{repeat} --json")).stdout, json, "{repeat}");
}

#[test]
fn a_name_may_have_an_equals_sign_wherever_a_key_is_typed() {
    let desk = desk_with_odd_names();
    let game = "shed --config own.toml --bots x=y --games 1k --seed 1";
    for (key, values) in [("cards.E=mc2.penalty", ["1", "3"]), ("strategy.x=y.keep", ["1", "E=mc2"])] {
        let swept = desk.table(&format!("sweep {game} --vary {key}={}", values.join(",")));
        let turns = Vec::from_iter(swept.0.iter().filter(|row| &row["metric"] == "turns"));
        assert_ne!(turns[0]["mean"], turns[1]["mean"]);
        for (row, value) in turns.iter().zip(values) {
            assert_eq!(
                row["mean"],
                desk.table(&format!("{game} --set {key}={value}")).metric("turns")["mean"]
            );
        }
    }
}

#[test]
fn a_card_may_have_the_name_of_another_with_a_dash_and_more() {
    let desk = Desk::new();
    let turns = |name: &str| {
        let deck =
            format!("--ranks 1,2,3,skip,{name} --set cards.skip.skip=true --set cards.{name}.again=true");
        desk.table(&format!("shed {deck} --games 1k --seed 1")).metric("turns").number("mean")
    };
    assert_eq!(turns("skip-all"), turns("again"));
}
