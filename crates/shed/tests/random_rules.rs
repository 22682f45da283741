//! Random rules for the tests that compare the engines.
//!
//! They are made from [`KEYS`], so a new key or a new choice is tested without any change here.

use std::collections::BTreeSet;

use oddsmith_core::sim::settings::{Key, Shape};
use oddsmith_shed::{
    ShedRules,
    internals::{CardKind, KEYS, Layout},
};
use oddsmith_testing::seeded;
use proptest::{collection::vec, prelude::*, sample::select, strategy::ValueTree, test_runner::TestRunner};

use crate::rules_of;

/// Values to try besides a key's own choices. A value that is repeated, or is a choice too, comes up more often.
/// A number that is not listed here takes a few of its smallest values.
const SAMPLES: &[(&str, &str)] = &[
    ("players", "2 2 3 4 6 7 14 16"),
    ("hand", "1 2 3 5"),
    ("decks", "1 1 2 4 8"),
    ("suits", "H H,S H,S,C H,S,C,D"),
    ("ranks", "a,b,c a,b,c a,b,c,d,e,f,g,h d,e,f,g,h,i,j,k,a,l,b,m,c a,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,b,s,c"),
    ("draw-limit", "1 3"),
    ("multiples", "any"),
    ("match", "0 0 0 0 4"),
    ("max-turns", "1 20 150 150"),
    ("bots", "random hoarder,bluffer,greedy* random,hoarder* own own,bluffer*"),
    ("per-card", "false"),
    ("out-at", "0 0 0 4 6 9"),
    ("play-on", "false"),
    ("deals", "0 0 0 2"),
    ("call-fine", "0 1 3"),
    ("forget", "0 50 100"),
    ("seconds-per-turn", "1 2.5"),
    ("jump-in", "false"),
    ("detail", "false"),
    // The keys of a strategy.
    ("order", "a b c block"),
    ("keep", "a a b b c c"),
    ("keep-until", "0 1 3"),
    ("keep-most", "1 255"),
    ("keep-penalty", "0 5"),
    ("bluff", "0 30 100"),
    ("mistakes", "0 0 0 30"),
    ("cheat", "0 50 100"),
    ("challenge", "0 50 100"),
    // The powers of a card.
    ("only-against", "a b a,c"),
    ("skip", "2 5"),
    ("draw", "1 3"),
    ("discard", "1 3"),
    ("give", "1 3"),
    ("take", "1 3"),
    ("miss", "1 3"),
    ("penalty", "1 2 5"),
    ("points", "7"),
    ("copies", "0 2"),
];

/// Most games have none of these, and the engines take short cuts then. So some random rules keep few of them, or none.
const RARE: &str = "out-at play-on call-fine challenge skip-stacking runs scoring draw discard give take miss skip \
                    penalty-to opens-suit sheds-suit";

/// The naive engine cannot search, a fit is too slow to make a thousand times, and a strategy that is like `random` may have no other key.
const LEFT_OUT: &[&str] =
    &["bots=search", "like=search", "bots=fitted", "like=fitted", "like=random", "playouts=", "keep=in-suit"];

/// The powers `suitless`, `restricted` and roulette are refused unless the card has others too.
const JOKERS: &[&str] = &[
    "",
    "cards.c.wild=true",
    "cards.c.wild=true cards.c.suitless=true",
    "cards.c.wild=true cards.c.suitless=true cards.c.restricted=true",
    "cards.c.wild=true cards.c.suitless=true cards.c.restricted=true cards.c.penalty=2",
    "",
    "cards.c.wild=true",
    "cards.c.wild=true cards.c.suitless=true cards.c.request=roulette",
];

pub fn any_rules() -> impl Strategy<Value = ShedRules> {
    any_settings().prop_filter_map("impossible", |settings| rules_of(&settings).ok())
}

fn any_settings() -> impl Strategy<Value = String> {
    let settings = KEYS.iter().map(|key| match (key.name, key.shape) {
        ("cards", Shape::Table(powers)) => any_powers(powers),
        ("from-players", _) => {
            select(&["", "from-players.3.hand=2 from-players.6.decks=2", "from-players.4.match=3"])
                .prop_map(String::from)
                .boxed()
        }
        ("strategy", Shape::OpenTable(keys)) => any_strategy(keys),
        (name, _) => select(values_of(key)).prop_map(move |value| format!("{name}={value}")).boxed(),
    });
    let kept = prop_oneof![
        Just(0),
        (any::<u32>(), any::<u32>()).prop_map(|(one, other)| one & other),
        Just(u32::MAX)
    ];
    (Vec::from_iter(settings), kept).prop_map(|(settings, kept)| with_rare_keys(&settings.join(" "), kept))
}

/// `kept` has a bit for each of the [`RARE`] keys.
fn with_rare_keys(settings: &str, kept: u32) -> String {
    let is_kept = |setting: &&str| {
        let key = setting.split('=').next().and_then(|key| key.rsplit('.').next());
        let is_common = setting.starts_with("strategy.") || setting.ends_with(".skip=true");
        is_common || RARE.split(' ').position(|rare| Some(rare) == key).is_none_or(|bit| kept >> bit & 1 == 1)
    };
    Vec::from_iter(settings.split_whitespace().filter(is_kept)).join(" ")
}

/// Gives up to fourteen powers to a few ranks and single cards, and may make a rank a joker.
fn any_powers(powers: &[Key]) -> BoxedStrategy<String> {
    let power = (select(&["a", "b", "c", "a-H", "b-H"]), select(powers_that_change_a_card(powers))).prop_map(
        |(row, power)| match power.split_once("-who") {
            Some((effect, _)) => format!("cards.{row}.{effect}=2 cards.{row}.{power}"),
            None => format!("cards.{row}.{power}"),
        },
    );
    (vec(power, 0..15), select(JOKERS))
        .prop_map(|(powers, joker)| format!("{} {joker}", powers.join(" ")))
        .boxed()
}

/// Every `POWER=VALUE`, except the jokers' powers and the values that a plain card has anyway.
fn powers_that_change_a_card(powers: &[Key]) -> Vec<String> {
    let cards = |power: &str| {
        let rules = rules_of(&format!("ranks=x,a,b,c cards.x.{power}")).ok()?;
        Some(Vec::from_iter(rules.deck.faces()))
    };
    let plain = cards("penalty=0").expect("a deck may have only plain cards");
    let others = powers.iter().filter(|power| !["suitless", "restricted", "text"].contains(&power.name));
    let changes =
        others.flat_map(assignments_of).filter(|power| cards(power).is_some_and(|cards| cards != plain));
    // The many choices of whom an effect hits would crowd out the other powers.
    changes.flat_map(|power| vec![power.clone(); if power.contains("-who") { 1 } else { 3 }]).collect()
}

/// The strategy `own`, with a value for every key.
fn any_strategy(keys: &'static [Key]) -> BoxedStrategy<String> {
    let settings = keys.iter().filter(|key| !values_of(key).is_empty()).map(|key| {
        let most_items = if matches!(key.shape, Shape::List) { 3 } else { 1 };
        vec(select(values_of(key)), 1..=most_items)
            .prop_map(|items| format!("strategy.own.{}={}", key.name, items.join(",")))
    });
    Vec::from_iter(settings).prop_map(|settings| settings.join(" ")).boxed()
}

fn assignments_of(key: &Key) -> Vec<String> {
    values_of(key).iter().map(|value| format!("{}={value}", key.name)).collect()
}

fn values_of(key: &Key) -> Vec<String> {
    let is_the_rule_challenge = key.name == "challenge" && matches!(key.shape, Shape::Flag);
    let samples = SAMPLES
        .iter()
        .filter(|(name, _)| *name == key.name && !is_the_rule_challenge)
        .flat_map(|(_, values)| values.split(' '));
    let mut values: Vec<String> = samples.map(String::from).collect();
    if let Some([least, most]) = key.range.filter(|_| values.is_empty()) {
        values.extend([least, least + 1, least + 4].map(|number| number.min(most).to_string()));
    }
    let choices = match (key.name, key.shape) {
        (_, Shape::Flag) if key.choices.is_empty() => &["true", "false"],
        ("keep", _) => CardKind::NAMES,
        _ => key.choices,
    };
    values.extend(choices.iter().map(|&choice| choice.into()));
    assert!(!values.is_empty(), "list some values of the key `{}` in SAMPLES", key.name);
    values.retain(|value| !LEFT_OUT.iter().any(|start| format!("{}={value}", key.name).starts_with(start)));
    values
}

/// A value that is always refused would be filtered out of the random rules, and so never be tested.
#[test]
fn every_value_of_every_key_comes_up_in_rules_that_are_accepted_and_many_fit_the_lanes() {
    const CASES: usize = 600;
    let accepted =
        any_settings().prop_filter_map("impossible", |settings| Some((rules_of(&settings).ok()?, settings)));
    let (mut runner, mut seen, mut on_lanes) = (TestRunner::new(seeded(1)), BTreeSet::new(), 0);
    for _ in 0..CASES {
        let (rules, settings) = accepted.new_tree(&mut runner).unwrap().current();
        on_lanes += usize::from(Layout::new(&rules).is_some());
        for (key, value) in settings.split_whitespace().filter_map(|setting| setting.split_once('=')) {
            let name = key.rsplit('.').next().unwrap();
            seen.extend(value.split(',').chain([value]).map(|item| format!("{name}={item}")));
        }
    }
    let expected = KEYS.iter().flat_map(|key| match key.shape {
        _ if key.name == "from-players" => Vec::new(),
        Shape::Table(powers) => powers_that_change_a_card(powers),
        Shape::OpenTable(keys) => keys.iter().flat_map(assignments_of).collect(),
        _ => assignments_of(key),
    });
    for assignment in
        expected.chain(["suitless=true", "restricted=true", "request=roulette"].map(String::from))
    {
        assert!(seen.contains(&assignment), "no accepted rules have {assignment}");
    }
    assert!(on_lanes >= CASES / 2, "only {on_lanes} of {CASES} rules fit the lanes");
}
