use oddsmith_core::sim::{
    Game, RulesSheet,
    settings::{Key, Shape},
};
use oddsmith_shed::{Shed, rules_sheet};

use crate::rules_of;

/// Settings that are about the run, and not about how the game is played.
const NOT_RULES: [&str; 6] = ["forget", "bots", "strategy", "detail", "seconds-per-turn", "per-card"];

fn sheet(settings: &str) -> RulesSheet {
    let rules = rules_of(settings).unwrap();
    rules_sheet(&rules, &rules)
}

fn text(settings: &str) -> String {
    Vec::from_iter(sheet(settings).0.into_iter().flat_map(|section| section.lines)).join("\n")
}

/// Every value of a key that has few, and otherwise some.
fn values(key: &Key) -> Vec<&'static str> {
    let own: &[&str] = match (key.shape, key.name) {
        (Shape::Flag, _) if key.choices.is_empty() => &["true", "false"],
        (_, "only-against") => &["any", "2", "2,3"],
        (Shape::Integer, "decks") => &["1", "2", "3"],
        (Shape::Integer, "out-at") => &["0", "8", "9"],
        (Shape::Integer, _) => &["2", "3", "4"],
        (_, "suits") => &["H,S,C,D", "H,S,C", "H,S,C,X"],
        (_, "ranks") => &["A,2,K,7", "A,2,K,8", "A,2,K,7,8"],
        _ => &[],
    };
    [own, key.choices].concat()
}

#[test]
fn changing_any_rule_or_any_power_of_a_card_changes_the_sheet() {
    let mut cases = Vec::new();
    for key in Shed::new().keys().iter().filter(|key| !NOT_RULES.contains(&key.name)) {
        let Shape::Table(powers) = key.shape else {
            let base = match key.name {
                "challenge" => "preset=uno",
                "skip-stacking" => "cards.7.skip=true",
                _ => "",
            };
            cases.push((format!("players=3 {base}"), key.name.to_owned(), values(key)));
            continue;
        };
        for power in powers.iter().filter(|power| power.name != "text") {
            if key.name == "from-players" {
                cases.push(("players=3".into(), format!("from-players.3.{}", power.name), values(power)));
                continue;
            }
            let effect = power.name.strip_suffix("-who").map(|effect| format!("cards.7.{effect}=1"));
            let (base, rows): (_, &[&str]) = match power.name {
                "suitless" => ("cards.7.wild=true", &["7"]),
                "restricted" | "request" => ("cards.7.wild=true cards.7.suitless=true", &["7"]),
                _ if effect.is_some() => (effect.as_deref().unwrap(), &["7", "7-H"]),
                _ => ("", &["7", "7-H", "A"]),
            };
            cases.extend(rows.iter().map(|row| {
                (format!("players=3 {base}"), format!("cards.{row}.{}", power.name), values(power))
            }));
        }
    }
    for (base, key, values) in cases {
        let sheets: Vec<String> = values.iter().map(|value| text(&format!("{base} {key}={value}"))).collect();
        assert!(sheets.len() >= 2, "the test needs some values for `{key}`");
        for (place, sheet) in sheets.iter().enumerate() {
            assert!(!sheets[..place].contains(sheet), "{key}={} reads like an earlier value", values[place]);
        }
    }
}

#[test]
fn each_action_card_has_a_line_of_its_own_with_its_points() {
    let uno = sheet("preset=uno");
    let cards = &uno.0.iter().find(|section| section.is_in_summary).unwrap().lines;
    assert_eq!(cards.len(), 5);
    assert_eq!(cards[2], "draw2: The next player draws 2 cards. Worth 20 points.");
    assert!(text("preset=uno").contains("A number card with no special effect is worth its number."));
    assert!(text("preset=switch").contains("\nJ-S: The next player draws 5 cards."));
}

#[test]
fn rules_that_no_card_brings_into_play_are_left_out() {
    let titles = |settings| Vec::from_iter(sheet(settings).0.iter().map(|section| section.title));
    assert!(titles("").contains(&"Penalties") && titles("").contains(&"Requests"));
    assert!(!titles("preset=crazy-eights").contains(&"Penalties"));
    assert!(!titles("ranks=2,3,4").contains(&"Requests"));
}

#[test]
fn a_card_that_skips_and_has_a_penalty_says_who_really_draws() {
    let reverse4 = |players| {
        let sheet = text(&format!("preset=no-mercy players={players}"));
        sheet.lines().find(|line| line.starts_with("reverse4")).unwrap().to_owned()
    };
    assert!(reverse4(2).contains("draws 4 cards. Between two players, that is you."), "{}", reverse4(2));
    assert!(reverse4(4).contains("The next player in the new direction draws 4 cards."), "{}", reverse4(4));
    assert!(reverse4(4).contains("and so the penalty is your own."));
    assert!(!text("cards.7.again=true cards.7.skip=1").contains("misses their turn"));
}

#[test]
fn a_hand_that_is_shed_with_its_suit_is_said_to_win() {
    assert!(text("preset=no-mercy").contains("counts as playing your last card"));
    assert!(!text("preset=pesten").contains("counts as playing your last card"));
}

#[test]
fn what_differs_from_the_preset_is_marked_unless_the_deck_is_a_new_one() {
    let marked = |settings| {
        Vec::from_iter(
            text(settings).lines().filter(|line| line.ends_with("(House rule.)")).map(String::from),
        )
    };
    assert_eq!(marked("preset=uno players=7 max-turns=50"), [""; 0]);
    let lines = marked("preset=uno jump-in=true cards.draw2.penalty=3");
    assert!(
        lines.len() == 2 && lines[0].starts_with("Jumping in") && lines[1].starts_with("draw2"),
        "{lines:?}"
    );
    assert_eq!(marked("suits=Sun,Moon jump-in=true"), [""; 0]);
}
