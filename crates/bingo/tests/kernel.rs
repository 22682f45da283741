use std::collections::HashMap;

use fearless_simd::{Level, dispatch, prelude::*};
use oddsmith_bingo::{
    Ball, BingoRules, Dealer, Kernel, LANES,
    internals::{Calls, Draw, Slot, Standings, VectorDice, Win},
    naive,
};
use oddsmith_core::sim::{Dice, Engine, Purpose, SimdLevel};
use oddsmith_testing::{assert_even, assert_plausible, chi_squared, seeded};
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{order_of, random_rules::any_rules, rules_of};

/// Every instruction set that this CPU has, and none at all.
fn every_level() -> impl Iterator<Item = Level> {
    SimdLevel::available().filter(|&level| level != SimdLevel::Auto).filter_map(SimdLevel::detect)
}

/// The round of each ball in one batch of games, as `[game][ball]`.
fn shuffled(level: Level, pool: Ball, batch: u64) -> Vec<Vec<u32>> {
    let mut draw = Draw::new(pool.into());
    draw.shuffle(level, &mut Dice::new(1, Purpose::Batch, batch));
    let rows: Vec<_> = (0..pool)
        .map(|ball| draw.calls(level, &std::array::from_fn(|game| draw.time(Slot::of(ball), game))))
        .collect();
    (0..LANES).map(|game| rows.iter().map(|row| row[game]).collect()).collect()
}

fn batches(pool: Ball, count: u64) -> impl Iterator<Item = Vec<Vec<u32>>> {
    (0..count).map(move |batch| shuffled(Level::new(), pool, batch))
}

/// Plays the first so many call orders of a batch in the lanes, one by one, and naively.
fn assert_engines_agree(rules: &BingoRules, seed: u64, games: usize) {
    let (rules, mut dice) =
        (&BingoRules { per_card: true, ..rules.clone() }, Dice::new(seed, Purpose::Batch, 0));
    let mut dealer = Dealer::new(&rules.format, order_of(rules), Engine::Fast);
    let set = dealer.deal(seed, 0).unwrap();
    let mut kernel = Kernel::new(rules, Level::new());
    kernel.prepare(set);
    kernel.draw.shuffle(Level::new(), &mut dice);
    let (mut expected, mut credits) =
        (vec![Vec::new(); rules.prizes.len()], vec![vec![0; set.cards().len()]; rules.prizes.len()]);
    let (mut cards, mut paid) = (vec![Vec::new(); rules.prizes.len()], Vec::new());
    for game in 0..games {
        let (order, mut calls) = (kernel.draw.order(game), Calls::shuffled(rules.format.balls, &mut dice));
        order.iter().zip(1..).for_each(|(&ball, number)| calls.numbers[usize::from(ball)] = number);
        let (table, first_card) = (&rules.awards, rules.format.packed(set.cards().next().unwrap()));
        paid.push(table.paid(|award| {
            naive::completes(&first_card, &table.prizes[award.prize], &order[..award.within as usize])
        }));
        assert_eq!(kernel.first_card.paid_in(table, &calls), paid[game]);
        for (prize, claim) in naive::play(rules, set, order.into_iter()).into_iter().enumerate() {
            assert_eq!(kernel.win(&calls, prize), claim.win);
            expected[prize].push(claim.win);
            claim.cards.iter().for_each(|&card| credits[prize][card] += 1);
            assert_eq!(kernel.winning_cards(&calls, prize, claim.win), claim.cards);
            cards[prize].push(Vec::from_iter(claim.cards.iter().map(|&card| card as u32)));
        }
    }
    for (level, is_crowded) in every_level().flat_map(|level| [(level, false), (level, true)]) {
        kernel.level = level;
        kernel.is_crowded.fill(is_crowded);
        assert_eq!(kernel.first_card.paid(&rules.awards, level, &kernel.draw, games), paid);
        for (prize, (expected, credits)) in expected.iter().zip(&credits).enumerate() {
            let (rounds, found) = kernel.claims(prize, &vec![set.cards().len() as u32; games]);
            let mut found = found.to_vec();
            found.iter_mut().for_each(|cards| cards.sort_unstable());
            assert_eq!(found, cards[prize]);
            assert!(expected.iter().zip(rounds).all(|(win, round)| win.round == round));
            if !kernel.has_quick_count(prize) {
                continue;
            }
            let mut standings = Standings::new();
            let (rounds, Standings { times, winners, .. }) =
                (kernel.wins(prize, games, &mut standings), standings);
            assert_eq!(
                Vec::from_iter((0..games).map(|game| Win { round: rounds[game], winners: winners[game] })),
                *expected
            );
            let holders =
                kernel.count_holders(prize, &times, games, &mut |card, wins| assert_eq!(wins, credits[card]));
            assert_eq!(holders[..games], winners[..games]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fast_and_naive_agree_game_by_game(rules in any_rules(), seed: u64, games in 200..=LANES) {
        assert_engines_agree(&rules, seed, games);
    }
}

#[test]
fn they_agree_on_the_last_ball_on_many_winners_and_on_sets_of_many_stages() {
    for settings in [
        "balls=255 rows=15 columns=17 players=2 prizes=full-house",
        "balls=1000 rows=3 columns=2 players=300 prizes=line,two-lines precalled=60",
        "balls=256 rows=1 columns=1 players=50",
        "balls=6 rows=1 columns=2 players=5000 unique=none",
        "preset=75-ball players=100 cards-per-player=7 prizes=line,two-lines,stamp",
        "preset=tambola players=20 cards-per-player=2 awards.a.prize=corners|any-9 awards.a.within=50 awards.a.pays=2",
        "preset=75-ball players=30 cards-per-player=3 prizes=row&column,any-17|x,line:3rd,any-1:2nd",
        "preset=90-ball players=400 cards-per-player=3",
    ] {
        assert_engines_agree(&rules_of(settings).unwrap(), 1, LANES);
    }
}

#[test]
fn each_lane_of_the_vector_dice_is_xoshiro() {
    for level in every_level() {
        let mut seeds = Dice::new(1, Purpose::Batch, 0);
        let drawn: Vec<[u64; 8]> = dispatch!(level, simd => {
            let mut dice = VectorDice::new(simd, &mut seeds.clone());
            (0..100).map(|_| dice.words().to_array()).collect()
        });
        let words: Vec<u64> = (0..32).map(|_| seeds.word()).collect();
        for lane in 0..8 {
            let state: Vec<u8> =
                words[lane..].iter().step_by(8).flat_map(|word| word.to_le_bytes()).collect();
            let mut reference = Xoshiro256PlusPlus::from_seed(state.try_into().unwrap());
            assert!(drawn.iter().all(|words| words[lane] == reference.next_u64()), "{level:?}");
        }
    }
}

#[test]
fn every_instruction_set_shuffles_alike() {
    for pool in [75, 256, 300] {
        let without_vectors = shuffled(SimdLevel::Off.detect().unwrap(), pool, 0);
        for level in every_level() {
            assert_eq!(shuffled(level, pool, 0), without_vectors, "{pool} balls on {level:?}");
        }
    }
}

#[test]
fn every_order_of_a_small_pool_is_equally_likely() {
    for (pool, orders) in [(2, 2), (3, 6), (5, 120), (6, 720)] {
        let mut counts: HashMap<Vec<u32>, u64> = HashMap::new();
        batches(pool, 1000).flatten().for_each(|order| *counts.entry(order).or_default() += 1);
        assert_eq!(counts.len(), orders);
        assert_even(&counts.into_values().collect::<Vec<_>>());
    }
}

#[test]
fn every_ball_is_equally_likely_in_every_round() {
    for (pool, count) in [(90_u16, 1000), (255, 500), (256, 500), (300, 500), (1000, 100)] {
        let size = usize::from(pool);
        let mut counts = vec![0; size * size];
        for mut rounds in batches(pool, count).flatten() {
            rounds
                .iter()
                .enumerate()
                .for_each(|(ball, &round)| counts[ball * size + round as usize - 1] += 1);
            rounds.sort_unstable();
            assert!(rounds.into_iter().eq(1..=u32::from(pool)));
        }
        // Each game fills one cell of every row and column, which scales the statistic.
        assert_plausible(chi_squared(&counts) * (size - 1) as f64 / size as f64, (size - 1).pow(2));
    }
}

#[test]
fn balls_of_one_tick_come_in_every_order_equally_often() {
    for pool in [4, 256, 300, 1000] {
        let (mut draw, mut counts) = (Draw::new(pool.into()), HashMap::<_, u64>::new());
        for batch in 0..12_000 {
            draw.shuffle(Level::new(), &mut Dice::new(1, Purpose::Batch, batch));
            let mut order = [0, 1, pool - 2, pool - 1];
            order.sort_by_key(|&ball| draw.time(Slot::of(ball), batch as usize % LANES) as u16);
            *counts.entry(order).or_default() += 1;
        }
        assert_eq!(counts.len(), 24);
        assert_even(&counts.into_values().collect::<Vec<_>>());
    }
}

#[test]
fn every_pair_of_lanes_is_independent() {
    const POOL: usize = 3;
    let mut counts = vec![[0; POOL * POOL]; LANES * LANES];
    let pairs = || (0..LANES).flat_map(|a| (0..a).map(move |b| (a, b)));
    for games in batches(POOL as Ball, 2000) {
        let round = |game: usize| games[game][1] as usize - 1;
        pairs().for_each(|(a, b)| counts[a * LANES + b][round(a) * POOL + round(b)] += 1);
    }
    // On eight degrees of freedom, chance passes 60 for one pair in two billion.
    assert!(pairs().all(|(a, b)| chi_squared(&counts[a * LANES + b]) < 60.0));
}
