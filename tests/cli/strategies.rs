//! Strategies as settings, and the bot that searches.

use super::support::Desk;

#[test]
fn search_beats_greedy_and_says_so_first() {
    let desk = Desk::new();
    let run = "shed --bots search,greedy --set strategy.search.playouts=64 --games 1500 --seed 1";
    let shown = desk.ok(&format!("{run} --show 'P(winner_bot=1)' --out run"));
    assert!(
        shown.contains("The bot search takes 5") && shown.contains("so --games is 120,000 by default"),
        "{shown}"
    );
    assert!(super::support::Table::new(&desk.read("run/summary.csv")).0[0].number("ci_low") > 0.5);
    desk.assert_refused(&format!("{run} --engine naive"), "needs the fast engine");
}

#[test]
fn a_slow_scenario_lowers_the_default_games_of_its_whole_run() {
    let desk = Desk::new();
    desk.ok("compare shed --max-turns 1 --hand 1 --set strategy.deep.playouts=100000 --variant bots=deep --out run");
    assert!(desk.read("run/run.toml").contains("\ngames = 40\n"));
}

#[test]
fn when_the_bots_differ_every_answer_leads_with_who_wins() {
    let desk = Desk::new();
    for (run, lead, fair) in [
        ("shed --set strategy.ace.keep=A --bots ace,greedy", "The bot ace takes 4", "fair share of 50%"),
        (
            "sweep shed --bots greedy,random* --vary players=4,5",
            "With 4 players, greedy takes ",
            "against 75%",
        ),
        (
            "compare shed --bots greedy --variant 'H: bots=hoarder,greedy'",
            "With H, hoarder takes 3",
            "fair share of 50%",
        ),
    ] {
        let shown = desk.ok(&format!("{run} --games 20k --seed 1"));
        assert!(shown.starts_with(lead) && shown.lines().next().unwrap().contains(fair), "{shown}");
    }
}

#[test]
fn a_files_strategies_add_to_the_built_in_ones_and_can_be_varied() {
    let desk = Desk::new();
    desk.write("own.toml", "[strategy.copy]\nkeep = [\"answers\"]\nkeep-most = 2\nsubstitute = false\n");
    let turns = |options: &str| {
        desk.table(&format!("{options} --config own.toml --games 5k --seed 1")).metric("turns")["mean"]
            .to_owned()
    };
    assert_eq!(turns("shed --bots copy"), turns("shed --bots hoarder"));
    assert_eq!(
        turns("sweep shed --bots copy --vary strategy.copy.keep-until=255"),
        turns("shed --bots greedy")
    );
    assert!(desk.ok("preset shed uno").contains("hoarder.keep = [\"answers\"]"));
}

#[test]
fn a_mistake_in_a_strategy_gets_its_key_and_a_suggestion() {
    let desk = Desk::new();
    for (options, words) in [
        ("--set strategy.ace.kep=A", "`strategy.ace.kep`; did you mean `keep`"),
        (
            "--set strategy.ace.order=plian",
            "`strategy.ace.order` lists `plian`, which is no rank of this deck and no kind of card; did you mean `plain`",
        ),
        ("--set strategy.ace.like=gredy", "`strategy.ace.like` cannot be `gredy`; did you mean `greedy`"),
        ("--set strategy.ace.bluff=101", "`strategy.ace.bluff` cannot be 101"),
        ("--set strategy.ace.keep=A --bots acer", "did you mean `ace`"),
        ("--set strategy.search.keep=A", "search takes only `playouts`"),
    ] {
        desk.assert_refused(&format!("shed {options}"), words);
    }
}

#[test]
fn a_hint_gives_each_legal_action_its_chance() {
    let game = Desk::new().typing("play shed --seat 1 --opening plain --hand 9 --seed 1", "hint\n").stdout;
    let cards = game.split_once("Type a card (").unwrap().1.split_once(')').unwrap().0;
    let hint = game.split_once("like the greedy bot:\n").unwrap().1;
    for action in cards.split(' ').chain(["draw"]) {
        assert!(hint.lines().any(|line| line.trim().starts_with(action) && line.ends_with('%')), "{game}");
    }
}
