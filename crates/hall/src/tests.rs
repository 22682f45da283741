use oddsmith_bingo::{Dealer, Kernel, LANES};
use oddsmith_core::sim::{
    Batch, Block, Dice, Engine, Method, Metric, Money, Purpose, SetId, SimdLevel, Tally,
    settings::{Disk, Files, Layer, Resolver},
};
use oddsmith_testing::seeded;
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{
    keys::MAX_NIGHTS,
    night::Night,
    scoresheet::{Columns, Scoresheet},
    season::{Claim, Season},
    *,
};

fn rules_of(toml: &str) -> Result<HallRules> {
    let layer = Layer::from_toml(&Hall::new(), toml, None)?;
    HallRules::new(&Resolver::new(&Hall::new(), Files::new(Disk))?.resolve([&layer])?)
}

const EXTRAS: &str =
    "[extras]\nrare = { cards = 2, price = 1.5, bought-by = '30%' }\nall = { cards = 1, price = 3 }";
const MORE_RULES: [&str; 3] = [
    "",
    "per-player = -1.25\nmin-share = 7\nprize-scale = '133.33%'",
    "per-player = 2\n[tiers]\nthin = { under = 4, prizes = '50%' }\nodd = { under = 2, prizes = '300%' }",
];

/// Small halls, with every kind of pack, prize and jackpot.
fn any_rules() -> impl Strategy<Value = HallRules> {
    let pack = (1..8, select(&["0", "2.5", "9.99"]), 0..4, select(&["1", "1", "0", "2", "1.5"]));
    let jackpots = [
        "",
        "",
        ", jackpot = 100, within = 30",
        ", jackpot = 77.77, within = 20, grows = \"3.3%\", cap = 80, within-grows = 9",
        ", jackpot = 50, within = 5, grows = 7, must-go-after = 2, at-least = 4, at-most = 9",
    ];
    let prizes = [
        "line",
        "two-lines",
        "full-house",
        "corners",
        "any-5",
        "top&bottom",
        "line:2nd",
        "terna",
        "full-house:4th",
    ];
    let game = (
        select(prizes.to_vec()),
        any::<bool>(),
        select(&["0", "10", "33.33", "\"12.5%\""]),
        select(jackpots.to_vec()),
        select(&["packs", "packs", "rare", "all"]),
    );
    let turnout = select(&[
        "players = 1",
        "players = 6",
        "turnout = [0, 5, 2]",
        "turnout = [3, 0]\nturnout-scale = '150%'",
    ]);
    let hall = (
        select(&["75-ball", "90-ball"]),
        turnout,
        1..5,
        0..4,
        select(&["0.01", "0.25", "1"]),
        0..3,
        select(&MORE_RULES),
    );
    (hall, vec(pack, 1..4), vec(game, 1..5)).prop_filter_map("impossible", |(hall, packs, games)| {
        let (preset, turnout, nights, spread, round_to, between, more) = hall;
        let mut toml = format!(
            "preset = '{preset}'\nnights = {nights}\n{turnout}\nturnout-spread = {spread}\nround-to = {round_to}\nminutes-between = {between}\ncosts = 12.34\n{more}\n{EXTRAS}\n[packs]\n"
        );
        for (name, (cards, price, share, times)) in packs.into_iter().enumerate() {
            toml += &format!("p{name} = {{ cards = {cards}, price = {price}, share = {share}, pays-times = {times} }}\n");
        }
        toml += "[programme]\n";
        for (name, (prize, continues, pays, jackpot, sold_as)) in games.into_iter().enumerate() {
            toml += &format!("g{name} = {{ prize = '{prize}', sold-as = '{sold_as}', continues = {}, pays = {pays}{jackpot} }}\n", continues && name > 0);
        }
        rules_of(&toml).ok()
    })
}

fn block(seed: u64, seasons: u64) -> Block {
    Block { seed, games: 0..seasons, set: SetId { seed, number: 0 }, replicate: 0 }
}

fn play(rules: &HallRules, block: &Block, level: SimdLevel) -> Tally {
    let mut batch = Batch::new(vec![block.clone()], rules.metrics().len());
    rules.batch_worker(Method::new(Engine::Fast, level), Default::default())(&mut batch).unwrap();
    batch.finish().tally
}

/// Has the naive engine play on the cards and the call orders that the kernel has.
fn play_naively(rules: &HallRules, block: &Block) -> Tally {
    let mut batch = Batch::new(vec![block.clone()], rules.metrics().len());
    let columns = Columns::new(rules);
    let mut sheet = Scoresheet::new(&columns, batch.recorder(0));
    let mut seasons = Vec::from_iter(block.games().map(|dice| Season::new(rules, dice)));
    let mut dealer = Dealer::new(&rules.bingo.format, rules.most_cards, Engine::Naive);
    let (mut kernel, mut dice) =
        (Kernel::new(&rules.bingo, Method::default().level()), Dice::new(block.seed, Purpose::Batch, 0));
    for pass in worker::passes(rules, seasons.len()) {
        let set = SetId { seed: block.seed, number: block.set.number * MAX_NIGHTS + u64::from(pass.start) };
        let season_of_each_night = Vec::from_iter(pass.flat_map(|_| 0..seasons.len()));
        for lanes in season_of_each_night.chunks(LANES) {
            let mut orders = vec![Vec::new(); lanes.len()];
            for _ in rules.programme.iter().filter(|game| !game.continues) {
                kernel.shuffle(&mut dice);
                orders.iter_mut().enumerate().for_each(|(lane, orders)| orders.push(kernel.order(lane)));
            }
            for (&season, mut orders) in lanes.iter().zip(orders) {
                naive::play_night(
                    rules,
                    &mut seasons[season],
                    &mut dealer,
                    set,
                    || orders.remove(0),
                    &mut sheet,
                )
                .unwrap();
            }
        }
    }
    seasons.iter().for_each(|season| season.end(&mut sheet));
    sheet.close();
    batch.finish().tally
}

fn assert_engines_agree(rules: &HallRules, block: &Block) {
    let expected = serde_json::to_string(&play_naively(rules, block)).unwrap();
    for level in SimdLevel::available() {
        assert_eq!(serde_json::to_string(&play(rules, block, level)).unwrap(), expected, "{level:?}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_kernel_and_the_naive_engine_give_the_same_figures(rules in any_rules(), seed: u64, seasons in prop_oneof![1..20_u64, 90..130_u64]) {
        assert_engines_agree(&rules, &block(seed, seasons));
    }

    #[test]
    fn sales_are_prizes_and_costs_and_profit_to_the_cent(rules in any_rules(), seed: u64) {
        // With one season of one night, each total is the figure of that night.
        for (nights, seasons) in [(1, 1), (rules.nights, 300)] {
            let rules = HallRules { nights, ..rules.clone() };
            let (tally, metrics) = (play(&rules, &block(seed, seasons), SimdLevel::Auto), rules.metrics());
            let total = |name: &str| tally.sums(Metric::find(name, &metrics).unwrap())[0].total;
            let costs = i128::from(rules.costs.cents()) * i128::from(nights) * i128::from(seasons);
            prop_assert_eq!(total("sales") + total("other_income"), total("paid") + costs + total("profit"));
            prop_assert_eq!(total("paid"), rules.programme.iter().map(|game| total(&game.paid_metric)).sum::<i128>());
            let of_packs = rules.packs.iter().map(|pack| total(&pack.winnings_metric));
            let of_extras = rules.extras.iter().map(|extra| total(&extra.winnings_metric));
            prop_assert_eq!(total("paid"), of_packs.chain(of_extras).sum::<i128>());
            prop_assert_eq!(total("season_profit"), total("profit"));
            for (index, metric) in metrics.iter().enumerate() {
                if let Some((unit, [least, most])) = metric.unit.as_ref().zip(tally.sums(index)[0].ends) {
                    prop_assert!(unit.least <= least && most <= unit.most, "{}", metric.name);
                }
            }
        }
    }
}

#[test]
fn they_agree_on_many_cards_and_on_more_seasons_than_lanes() {
    assert_engines_agree(&rules_of("nights = 1\nplayers = 70\nturnout-spread = 65").unwrap(), &block(1, 12));
    assert_engines_agree(&rules_of("nights = 2\nplayers = 2\nturnout-spread = 1").unwrap(), &block(1, 300));
}

/// Plays a programme of one game, in which each night is won by these cards after so many calls.
fn season_of(toml: &str, nights: &[(u32, &[u32])]) -> (Season, Vec<String>) {
    let rules =
        rules_of(&format!("{}\n{toml}", if toml.contains("turnout") { "" } else { "players = 3" })).unwrap();
    let mut batch = Batch::new(vec![block(1, 1)], rules.metrics().len());
    let columns = Columns::new(&rules);
    let mut sheet = Scoresheet::new(&columns, batch.recorder(0));
    let (mut season, mut paid) = (Season::new(&rules, Dice::new(1, Purpose::Game, 0)), Vec::new());
    for &(calls, cards) in nights {
        let night = &mut Night::default();
        season.begin_night(&rules, night);
        season.end_game(&rules, night, 0, Claim { calls, cards }, &mut sheet);
        season.end_night(&rules, night, &mut sheet);
        paid.push(night.paid.to_string());
    }
    (season, paid)
}

#[test]
fn a_jackpot_grows_to_its_cap_and_gets_easier_until_it_is_won() {
    let toml = "[packs]\na = { cards = 2, price = 10 }\n[programme]\ng = { prize = 'line', pays = 5, jackpot = 100, within = 10, grows = '50%', cap = 120, within-grows = 2 }";
    let (season, paid) = season_of(toml, &[(11, &[0]), (13, &[0]), (15, &[0]), (16, &[0]), (11, &[0])]);
    assert_eq!(paid, ["5", "5", "5", "120", "5"]);
    assert_eq!((season.jackpots_won, season.jackpots_standing()), (1, Money::of_cents(11_500)));
    // The profits are 25, 25, 25, -90 and 25.
    assert_eq!([season.profit, season.reserve], [1000, 1500].map(Money::of_cents));
}

#[test]
fn shares_are_multiplied_except_of_a_jackpot_and_then_rounded_up() {
    let toml = "round-to = 0.5\n[packs]\na = { cards = 2, price = 1, pays-times = 2 }\n[programme]\ng = { prize = 'line:2nd', pays = 10, jackpot = 100, within = 10 }";
    let (_, paid) = season_of(toml, &[(20, &[0, 1, 5]), (10, &[0, 1, 5]), (75, &[])]);
    assert_eq!(paid, ["21", "100.50", "0"]);
}

#[test]
fn a_prize_is_scaled_once_then_limited_then_shared_and_raised_to_the_least_share() {
    let toml = "turnout = [9, 4, 2, 0]\nprize-scale = '50%'\nmin-share = 6\n[packs]\na = { cards = 2, price = 1 }\n\
                [tiers]\nthin = { under = 5, prizes = '33.33%' }\nempty = { under = 3, prizes = '1%' }\n\
                [programme]\ng = { prize = 'line', pays = 100.01, at-least = 10, at-most = 45 }";
    let (_, paid) = season_of(toml, &[(9, &[0]), (9, &[0]), (9, &[0, 1]), (9, &[0])]);
    assert_eq!(paid, ["45", "16.66", "12", "0"]);
}

#[test]
fn a_jackpot_must_go_after_the_nights_on_which_it_was_played_for() {
    let toml = "turnout = [1, 0, 1, 1, 1]\n[programme]\ng = { prize = 'line', jackpot = 100, within = 5, grows = 10, must-go-after = 2 }";
    let (_, paid) = season_of(toml, &[(30, &[0][..]); 5]);
    assert_eq!(paid, ["0", "0", "0", "120", "0"]);
}

#[test]
fn the_turnout_that_breaks_even_is_the_one_from_which_no_tier_brings_a_loss_back() {
    let hall = "nights = 4\ncosts = 95\n[packs]\na = { cards = 1, price = 10 }\n[programme]\ng = { prize = 'line', pays = 200 }\n";
    for (tiers, players) in [
        ("", 30),
        ("[tiers]\nt = { under = 20, prizes = '0%' }", 30),
        ("[tiers]\nt = { under = 35, prizes = '50%' }", 20),
    ] {
        let found = break_even::find(&rules_of(&format!("{hall}{tiers}")).unwrap());
        assert!(matches!(found, Some(break_even::BreakEven::From(found)) if found == players), "{tiers}");
    }
}
