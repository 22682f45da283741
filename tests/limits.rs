//! Shed's metrics stay within the limits that their intervals rely on.

use oddsmith::{Outcome, Shed, Study};

fn play(settings: &str) -> Outcome {
    let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let study = Study::new(const { &Shed::new() }).set("detail", true).unwrap().games(300).seed(1).threads(1);
    pairs.fold(study, |study, (key, value)| study.set(key, value).unwrap()).simulate().unwrap()
}

#[test]
fn no_game_passes_a_limit() {
    let decks =
        ["decks=1 suits=H,S ranks=A,2,K,3 hand=2", "decks=3 suits=H ranks=A,2,K hand=3", "preset=switch"];
    let variations = [
        "stacking=same-rank multiples=any jump-in=true",
        "stacking=none multiples=any",
        "stacking=any draw-limit=unlimited play-drawn=true after-penalty=play",
        "empty-pack=pass finish-on-action=false",
        "empty-pack=pass multiples=plain request-lasts=until-met",
        "last-penalty=true stacking=any cards.K.sheds-suit=true seconds-per-turn=7",
        "out-at=9 last-penalty=true cards.K.wild=true cards.K.suitless=true cards.K.request=roulette",
    ];
    for (deck, variation) in decks.iter().flat_map(|deck| variations.map(|variation| (deck, variation))) {
        for rest in ["bots=greedy max-turns=3", "bots=hoarder,random* max-turns=400"] {
            let outcome = play(&format!("{deck} {variation} {rest}"));
            for metric in &outcome.metrics {
                let seen = outcome.distribution(&metric.name).unwrap().last().map(|bin| bin.value);
                let is_within = seen.zip(metric.bounds.most).is_none_or(|(seen, most)| seen <= most);
                assert!(is_within, "{} reached {seen:?} with {deck} {variation} {rest}", metric.name);
            }
        }
    }
}

#[test]
fn the_limits_follow_the_rules() {
    // The classic game has 104 cards, of which 93 are left in the pack and eight are 2s.
    for (settings, name, most) in [
        ("", "draws", 10_093),
        ("", "largest_hand", 102),
        ("multiples=any max-turns=100", "plays", 800),
        ("max-turns=2", "draws", 34),
        ("empty-pack=pass", "draws", 93),
        ("empty-pack=pass", "plays", 103),
        ("empty-pack=pass", "turns", 592),
        ("cards.3.penalty=3", "penalty_cards", 24),
        ("cards.3.penalty=3 stacking=any", "penalty_cards", 40),
    ] {
        let outcome = play(&format!("bots=greedy {settings}"));
        let metric = outcome.metrics.iter().find(|metric| metric.name == name).unwrap();
        assert_eq!(metric.bounds.most, Some(most), "{name} with {settings}");
    }
}
