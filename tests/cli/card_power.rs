//! What a designer of a card game is told: each card's worth, minutes, and the report's first screen.

use super::support::{Desk, Table};

#[test]
fn a_suit_with_powers_of_its_own_has_a_row_after_its_rank() {
    let desk = Desk::new();
    let text = desk.ok("shed --preset switch --per-card --games 20k --seed 1 --out run");
    assert!(text.contains("strongest card") && text.contains("weakest card"), "{text}");
    let file = desk.read("run/card_power.csv");
    assert!(file.starts_with("card,dealt,wins_with,wins_without,difference,ci_low,ci_high\n"));
    let cards = Table::new(&file);
    assert!(cards.column("card").join(" ").ends_with("10 J J-H J-S J-C J-D Q K"), "{file}");
    assert!(desk.read("run/report.html").contains("What each card is worth"));
    assert!(!desk.path("run/card_wins.csv").exists());
}

#[test]
fn the_cards_figures_are_the_same_on_every_fast_engine_and_after_a_merge() {
    let (desk, run) =
        (Desk::new(), "shed --preset switch --players 7 --match 100 --per-card --games 3k --seed 1");
    for (folder, options) in
        [("lanes", ""), ("state", "--simd off"), ("1", "--shard 1/2"), ("2", "--shard 2/2")]
    {
        desk.ok(&format!("{run} {options} --out {folder}"));
    }
    desk.ok("merge 1 2 --out merged");
    for other in ["state", "merged"] {
        assert_eq!(
            desk.read("lanes/card_power.csv"),
            desk.read(&format!("{other}/card_power.csv")),
            "{other}"
        );
    }
}

/// In a deck of plain cards every rank is alike, so each is worth exactly nothing.
#[test]
fn the_intervals_of_cards_that_are_all_alike_hold_zero() {
    let (desk, mut held) = (Desk::new(), Vec::new());
    for seed in 0..40 {
        let json = desk.ok(&format!(
            "shed --ranks 3,4,5,6,7,8,9,10 --players 3 --per-card --games 4k --seed {seed} --json"
        ));
        let answer: serde_json::Value = serde_json::from_str(&json).unwrap();
        for card in answer["card_power"].as_array().unwrap() {
            let [low, high] = ["ci_low", "ci_high"].map(|end| card["difference"][end].as_f64().unwrap());
            held.push(low <= 0.0 && 0.0 <= high);
        }
    }
    let (all, held) = (held.len() as f64, held.iter().filter(|&&holds| holds).count() as f64);
    assert!(all == 320.0 && held >= 0.95 * all - 3.0 * (0.95 * 0.05 * all).sqrt(), "{held} of {all}");
}

#[test]
fn a_card_that_every_player_is_dealt_has_no_difference() {
    let desk = Desk::new();
    let text = desk.ok("shed --ranks 7 --decks 4 --per-card --games 2k --seed 1 --out run");
    assert!(text.contains("No card's worth can be measured"), "{text}");
    assert!(desk.read("run/card_power.csv").ends_with("7,1,0.5,,,,\n"));
}

#[test]
fn a_report_opens_in_plain_words_and_leaves_out_what_says_nothing() {
    let desk = Desk::new();
    desk.ok("shed --preset uno --title 'Zap <b>' --detail --per-card --seconds-per-turn 8 --games 20k --seed 1 --out run");
    let report = desk.read("run/report.html");
    let places = [
        "<h1>Zap &lt;b&gt;: 20,000 games",
        "A typical game takes about 6 minutes",
        "The starter has an advantage",
        "there is a real choice",
        "No game jammed",
        "For random players, the strongest card is wild4",
        "<figure>",
        "<h2>The rules",
        "<table",
    ]
    .map(|words| report.find(words).unwrap_or_else(|| panic!("the report lacks {words}")));
    assert!(places.is_sorted(), "{places:?}");
    assert!(!report.contains("Wins by player") && !report.contains("Rank requests"));
    assert!(desk.read("run/summary.csv").contains("rank_request_overridden"));
    let differing = desk.ok("shed --bots greedy,random --games 2k");
    assert!(differing.contains("Wins by player") && differing.contains("Rank requests"));
}

#[test]
fn rules_that_cannot_work_together_are_refused_with_the_way_out() {
    let (desk, roulette) = (Desk::new(), "shed --preset no-mercy --set cards.roulette");
    desk.assert_refused("shed --out-at 5", "raise --out-at above --hand");
    desk.assert_refused("shed --set cards.A.request=roulette", "only a suitless card");
    desk.assert_refused(&format!("{roulette}.penalty=2"), "cannot also have");
    desk.assert_refused(&format!("{roulette}.sheds-suit=true"), "has no suit");
    desk.assert_refused("shed --show 'mean(comeback)'", "it needs --detail");
}

#[test]
fn every_bot_plays_no_mercy_and_a_transcript_tells_its_rules() {
    let desk = Desk::new();
    let bots = "--bots random,hoarder,bluffer,search --set strategy.search.playouts=16";
    assert_eq!(
        desk.table(&format!("shed --preset no-mercy {bots} --games 10 --seed 1"))
            .metric("unfinished")
            .number("mean"),
        0.0
    );
    let game =
        desk.ok("play shed --preset no-mercy --seed 1") + &desk.ok("play shed --preset no-mercy --seed 2");
    assert!(game.contains("is knocked out") && game.contains("also discards"), "{game}");
}

#[test]
fn a_short_run_says_that_its_games_are_too_few() {
    let desk = Desk::new();
    let said = desk.ok("shed --players 4 --games 150 --seed 1");
    assert!(
        said.contains("These 150 games are too few to tell whether the starter has an advantage."),
        "{said}"
    );
    // One less the 150th root of 0.025.
    assert!(said.contains("No game jammed in this run, so at most 2.4% of games do."), "{said}");
    let said = desk.ok("shed --per-card --games 3k --seed 1");
    assert!(said.contains("These 3,000 games are too few to single out the strongest card"), "{said}");
    assert!(!said.contains("The strongest card is"), "{said}");
}

#[test]
fn worth_is_the_figure_of_per_card_and_the_largest_has_a_wider_interval() {
    let desk = Desk::with("ferry");
    desk.ok("shed --config simple.toml --show 'worth(Harbour Raid)' --show 'worth(*)' --games 20k --seed 1 --out run");
    let (summary, cards) =
        (Table::new(&desk.read("run/summary.csv")), Table::new(&desk.read("run/card_power.csv")));
    let raid = cards.0.iter().find(|row| &row["card"] == "Harbour Raid").unwrap();
    let named = summary.metric("worth(Harbour Raid)");
    assert_eq!([&named["mean"], &named["ci_low"]], [&raid["difference"], &raid["ci_low"]]);
    let strongest =
        cards.0.iter().max_by(|a, b| a.number("difference").total_cmp(&b.number("difference"))).unwrap();
    let largest = summary.metric("worth(*)");
    assert_eq!(&largest["mean"], &strongest["difference"]);
    assert!(largest.number("ci_high") > strongest.number("ci_high"));
    desk.assert_refused(
        "shed --config simple.toml --show 'worth(Harbor Raid)'",
        "did you mean `Harbour Raid`",
    );
    desk.assert_refused("bingo --show 'worth(*)'", "needs a card game");
}

#[test]
fn studies_list_the_cards_of_each_scenario_and_tune_for_their_worth() {
    let (desk, game) = (Desk::new(), "shed --preset uno --games 50k --seed 1");
    desk.ok(&format!("sweep {game} --vary cards.wild4.penalty=1,4 --per-card --out swept"));
    desk.ok(&format!("{game} --per-card --out alone"));
    let (swept, alone) = (desk.read("swept/card_power.csv"), desk.read("alone/card_power.csv"));
    assert!(swept.starts_with("scenario,cards.wild4.penalty,card,dealt,"), "{swept}");
    assert!(alone.lines().skip(1).all(|row| swept.contains(&format!("2,4,{row}"))), "{swept}");

    let tuned = desk
        .table(&format!("tune {game} --vary cards.draw2.discard=3,0 --target 'worth(*)<=14%' --out tuned"));
    assert_eq!(tuned.column("verdict"), ["fails", "meets"]);
    desk.ok("compare shed --variant tuned/best.toml --games 100");
    let changes =
        desk.table(&format!("compare {game} --variant cards.draw2.discard=3 --show 'worth(draw2)'"));
    assert!(changes.metric("worth(draw2)").number("ci_low") > 0.05);
}
