use std::collections::HashMap;

use fearless_simd::prelude::*;
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::{
    bingo::{
        Ball, Dealer, naive,
        scoresheet::Win,
        testing::{any_rules, rules_of},
    },
    sim::Engine,
    testing::{assert_even, assert_plausible, chi_squared, seeded},
};

/// The rounds of `balls` in one batch of games, as `[game][ball]`.
fn shuffled(level: Level, balls: &[Ball], pool: usize, batch: u64) -> Vec<Vec<u8>> {
    let mut table = Table::new();
    let mut dice = Dice::new(1, Purpose::Calls, batch);
    dispatch!(level, simd => shuffle::shuffle(simd, &mut table, balls, pool, &mut dice));
    (0..LANES).map(|game| balls.iter().map(|&ball| table.row(ball).0[game]).collect()).collect()
}

fn batches(pool: u8, count: u64) -> impl Iterator<Item = Vec<Vec<u8>>> {
    let balls: Vec<Ball> = (0..pool).collect();
    (0..count).map(move |batch| shuffled(Level::new(), &balls, pool.into(), batch))
}

/// Plays 256 call orders in the lanes, one by one, and naively.
fn assert_engines_agree(rules: &BingoRules, seed: u64) {
    let mut dealer = Dealer::new(&rules.format, rules.order(), Engine::Fast);
    let set = dealer.deal(seed, 0).unwrap();
    let mut board = Board::new(rules);
    board.prepare(rules, set);
    let mut dice = Dice::new(seed, Purpose::Game, 0);
    let orders: Vec<Vec<Ball>> =
        (0..LANES).map(|_| naive::call_order(rules.format.balls, &mut dice).collect()).collect();
    let mut table = Table::new();
    for (game, order) in orders.iter().enumerate() {
        order.iter().zip(1..=u8::MAX).for_each(|(&ball, round)| table.row_mut(ball).0[game] = round);
    }
    let claims: Vec<_> =
        orders.iter().map(|order| naive::play(set, &rules.prizes, order.iter().copied())).collect();
    let mut wins = Wins::default();
    for (index, prize) in board.prizes.iter().enumerate() {
        for level in [Level::new(), Level::baseline(), Level::fallback()] {
            dispatch!(level, simd => score::first_wins(simd, &table, board.cards(set), prize, &mut wins));
            for (game, claims) in claims.iter().enumerate() {
                assert_eq!(
                    Win { round: wins.rounds.0[game], winners: wins.winners[game] },
                    claims[index].win
                );
            }
        }
        for (game, claims) in claims.iter().enumerate() {
            let rounds = std::array::from_fn(|ball| table.row(ball as Ball).0[game]);
            assert_eq!(single::first_win(&rounds, board.cards(set), prize), claims[index].win);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fast_and_naive_agree_game_by_game(rules in any_rules(), seed: u64) {
        assert_engines_agree(&rules, seed);
    }
}

#[test]
fn they_agree_on_the_last_ball_and_on_more_winners_than_a_byte_holds() {
    for settings in [
        "balls=255 rows=15 columns=17 players=2 prizes=full-house",
        "balls=6 rows=1 columns=2 players=5000 unique=none",
    ] {
        assert_engines_agree(&rules_of(settings).unwrap(), 1);
    }
}

#[test]
fn each_lane_of_the_vector_dice_is_xoshiro() {
    let mut seeds = Dice::new(1, Purpose::Calls, 0);
    let drawn: Vec<[u64; 4]> = dispatch!(Level::new(), simd => {
        let mut dice = shuffle::VectorDice::new(simd, &mut seeds.clone());
        (0..100).map(|_| dice.next().to_array()).collect()
    });
    let words: Vec<u64> = (0..16).map(|_| seeds.word()).collect();
    for lane in 0..4 {
        let state: Vec<u8> = words[lane..].iter().step_by(4).flat_map(|word| word.to_le_bytes()).collect();
        let mut reference = Xoshiro256PlusPlus::from_seed(state.try_into().unwrap());
        assert!(drawn.iter().all(|words| words[lane] == reference.next_u64()));
    }
}

#[test]
fn every_instruction_set_shuffles_alike_and_fewer_balls_get_the_same_rounds() {
    let balls: Vec<Ball> = (0..255).rev().collect();
    let all = shuffled(Level::new(), &balls, 255, 0);
    for level in [Level::baseline(), Level::fallback()] {
        assert_eq!(shuffled(level, &balls, 255, 0), all);
    }
    let first_ten: Vec<&[u8]> = all.iter().map(|rounds| &rounds[..10]).collect();
    assert_eq!(shuffled(Level::new(), &balls[..10], 255, 0), first_ten);
}

#[test]
fn every_order_of_a_small_pool_is_equally_likely() {
    for (pool, orders) in [(2, 2), (3, 6), (5, 120), (6, 720)] {
        let mut counts: HashMap<Vec<u8>, u64> = HashMap::new();
        batches(pool, 1000).flatten().for_each(|order| *counts.entry(order).or_default() += 1);
        assert_eq!(counts.len(), orders);
        assert_even(&counts.into_values().collect::<Vec<_>>());
    }
}

#[test]
fn every_ball_is_equally_likely_in_every_round() {
    for pool in [90_u8, 255] {
        let size = usize::from(pool);
        let mut counts = vec![0; size * size];
        for mut rounds in batches(pool, 1000).flatten() {
            rounds
                .iter()
                .enumerate()
                .for_each(|(ball, &round)| counts[ball * size + usize::from(round) - 1] += 1);
            rounds.sort_unstable();
            assert!(rounds.into_iter().eq(1..=pool));
        }
        // Each game fills one cell of every row and column, which scales the statistic.
        assert_plausible(chi_squared(&counts) * (size - 1) as f64 / size as f64, (size - 1).pow(2));
    }
}

#[test]
fn slots_have_no_rounding_bias() {
    // Without the rejection, 36 of 250 rounds would each be 0.4% likelier than the rest.
    let (mut table, mut counts) = (Table::new(), [0; 250]);
    for batch in 0..200_000 {
        dispatch!(Level::new(), simd => shuffle::shuffle(simd, &mut table, &[0], 250, &mut Dice::new(1, Purpose::Calls, batch)));
        table.row(0).0.iter().for_each(|&round| counts[usize::from(round) - 1] += 1);
    }
    assert_even(&counts);
}

#[test]
fn every_pair_of_lanes_is_independent() {
    const POOL: usize = 3;
    let mut counts = vec![[0; POOL * POOL]; LANES * LANES];
    let pairs = || (0..LANES).flat_map(|a| (0..a).map(move |b| (a, b)));
    for games in batches(POOL as u8, 2000) {
        let round = |game: usize| usize::from(games[game][1]) - 1;
        pairs().for_each(|(a, b)| counts[a * LANES + b][round(a) * POOL + round(b)] += 1);
    }
    // On eight degrees of freedom, chance passes 60 for one pair in two billion.
    assert!(pairs().all(|(a, b)| chi_squared(&counts[a * LANES + b]) < 60.0));
}
