//! `cards shed`: a deck and its rules, to print.

use super::support::{Desk, Table};

#[test]
fn the_deck_has_every_card_with_its_words() {
    let desk = Desk::with("ferry");
    let said = desk.ok("cards shed --config ferry.toml --set 'cards.Fog.text=<b>Lost, in fog' --set cards.Fog-Rum.text=Drunk --out kit");
    assert!(said.contains("102 cards, on 12 sheets"), "{said}");
    let deck = Table::new(&desk.read("kit/deck.csv"));
    assert_eq!(deck.0.iter().map(|card| card.number("copies")).sum::<f64>(), 102.0);
    let text = |name, suit| {
        &deck.0.iter().find(|card| (&card["name"], &card["suit"]) == (name, suit)).unwrap()["text"]
    };
    assert_eq!([text("Fog", "Tea"), text("Fog", "Rum"), text("7", "Tea")], ["<b>Lost, in fog", "Drunk", ""]);
    assert_eq!(text("Customs", "Silk"), "The next player draws 2 cards.");
    let page = desk.read("kit/deck.html");
    assert_eq!(page.matches("<article").count(), 102);
    assert!(page.contains("&lt;b&gt;Lost, in fog"));
}

#[test]
fn the_rules_cover_every_table_and_leave_out_the_simulators_limit() {
    let desk = Desk::with("ferry");
    desk.ok("cards shed --config ferry.toml --title 'Last Ferry' --for-all players=2..6 --out kit");
    let rules = desk.read("kit/rules.html");
    for words in [
        "Last Ferry",
        "For 2 to 6 players",
        "With 2 to 4 players: Each player is dealt 7",
        "With 5 or 6 players: Each player is dealt 5",
    ] {
        assert!(rules.contains(words), "{words}: {rules}");
    }
    assert!(!rules.contains("1,000 turns"));
    desk.ok("cards shed --config ferry.toml --out plain");
    assert!(desk.read("plain/rules.html").contains("With 5 players: Each player is dealt 5"));
    desk.assert_refused("cards shed --for-all hand=3,4", "takes only --players");
    desk.assert_refused("cards shed --preset mau-mau --for-all players=2..16", "players");
}

#[test]
fn a_kit_is_repeated_by_its_run_file_and_cards_alone_is_still_bingo() {
    let desk = Desk::new();
    desk.ok("cards shed --preset uno --for-all players=2,4 --title 'A game' --out one");
    desk.ok("cards shed --config one/run.toml --out other");
    desk.assert_same_files("one", "other");
    desk.ok("shed --config one/run.toml --games 10");
    assert_eq!(desk.ok("cards --seed 1 --csv"), desk.ok("cards bingo --seed 1 --csv"));
}
