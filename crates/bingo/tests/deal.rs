use std::collections::{HashMap, HashSet};

use oddsmith_bingo::{
    BLANK, Ball, BingoRules, CardSet, DealSpec, Dealer, Layout, Unique, internals::balls_in,
};
use oddsmith_core::{
    error::Result,
    sim::{Engine, SetId},
    text::grouped,
};
use oddsmith_testing::{assert_even, seeded};
use proptest::prelude::*;

use crate::{order_of, random_rules::any_rules, rules_of};

fn dealt(rules: &BingoRules, engine: Engine, seed: u64) -> Result<CardSet> {
    Dealer::new(&rules.format, order_of(rules), engine).deal(seed, 0).cloned()
}

fn assert_sound(rules: &BingoRules, set: &CardSet) {
    let format = &rules.format;
    assert_eq!(set.cards().len(), order_of(rules).cards());
    let (mut lines, mut cards) = (HashSet::new(), HashSet::new());
    let all_lines = format.lines();
    for card in set.cards() {
        let mut balls = HashSet::new();
        for (cell, &ball) in card.iter().enumerate() {
            assert!(format.layout == Layout::Strips || (ball == BLANK) == format.is_free(cell));
            assert!(
                ball == BLANK
                    || (format.balls_of(cell % format.columns).contains(&ball.into()) && balls.insert(ball))
            );
        }
        assert!(cards.insert(card) || order_of(rules).unique == Unique::None);
        for line in &all_lines {
            let mut balls: Vec<Ball> = balls_in(card, &line.cells).collect();
            balls.sort_unstable();
            assert!(lines.insert(balls) || order_of(rules).unique != Unique::Lines);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn both_dealers_deal_the_same_sound_set(rules in any_rules(), seed: u64) {
        let set = dealt(&rules, Engine::Fast, seed).unwrap();
        assert_sound(&rules, &set);
        prop_assert_eq!(set, dealt(&rules, Engine::Naive, seed).unwrap());
    }

    #[test]
    fn a_shared_set_is_the_set_that_would_be_dealt(rules in any_rules(), seed in 0..3_u64) {
        assert_shared_like_dealt(&rules, seed, [1, 3, 2, 4].map(|quarters| (order_of(&rules).players * quarters).div_ceil(4)));
    }
}

fn assert_shared_like_dealt(rules: &BingoRules, seed: u64, players: impl IntoIterator<Item = u32>) {
    for players in players {
        let mut dealer = Dealer::new(&rules.format, DealSpec { players, ..order_of(rules) }, Engine::Fast);
        let shared = dealer.deal_shared(SetId { seed, number: 0 }, &rules.shared_sets).unwrap().clone();
        assert_eq!(&shared, dealer.deal(seed, 0).unwrap(), "{players} players");
    }
}

#[test]
fn sets_are_shared_rightly_up_to_the_tightest_which_may_start_over() {
    let rules = rules_of("balls=8 rows=2 columns=2 players=14").unwrap();
    (0..100).for_each(|seed| assert_shared_like_dealt(&rules, seed, (1..=14).chain(1..14)));
}

#[test]
fn the_tightest_sets_are_dealt_on_every_seed_and_one_card_more_is_refused() {
    for (settings, most, seeds) in [
        ("balls=8 rows=2 columns=2", 14, 300),
        ("balls=8 rows=2 columns=3", 28, 100),
        ("balls=4 rows=1 columns=2", 6, 100),
        ("balls=90 rows=5 columns=2", 801, 5),
        ("balls=4 rows=2 columns=2 unique=cards", 24, 100),
        ("preset=75-ball", 1365, 20),
    ] {
        let rules = rules_of(&format!("{settings} players={most}")).unwrap();
        (0..seeds).for_each(|seed| assert_sound(&rules, &dealt(&rules, Engine::Fast, seed).unwrap()));
        let refusal = rules_of(&format!("{settings} players={}", most + 1)).unwrap_err().to_string();
        assert!(refusal.contains(&format!("the most is {}", grouped(most))), "{refusal}");
    }
}

#[test]
fn a_set_that_passes_the_count_but_cannot_exist_ends_in_an_error() {
    // Seven squares would have to use each of 28 pairs once, but a ball has seven partners, and a square takes two.
    let rules = rules_of("balls=8 rows=2 columns=2 lines=rows-columns players=7").unwrap();
    assert!(dealt(&rules, Engine::Fast, 1).unwrap_err().to_string().contains("limited search"));
}

#[test]
fn a_card_is_uniform_among_those_that_the_cards_before_it_allow() {
    // The first card's balls are renamed 0 to 3, which leaves the same 80 second cards every time.
    let rules = rules_of("balls=5 rows=2 columns=2 players=2").unwrap();
    let mut dealer = Dealer::new(&rules.format, order_of(&rules), Engine::Fast);
    let mut counts: HashMap<Vec<usize>, u64> = HashMap::new();
    for number in 0..100_000 {
        let (first, second) = dealer.deal(1, number).unwrap().cells.split_at(4);
        let renamed = second.iter().map(|ball| first.iter().position(|other| other == ball).unwrap_or(4));
        *counts.entry(renamed.collect()).or_default() += 1;
    }
    assert_eq!(counts.len(), 80);
    assert_even(&counts.into_values().collect::<Vec<_>>());
}

#[test]
fn ten_thousand_strips_obey_the_ticket_rules_and_favour_nothing() {
    let rules = rules_of("preset=90-ball players=60000").unwrap();
    let set = dealt(&rules, Engine::Fast, 1).unwrap();
    assert_sound(&rules, &set);
    let (mut ticket_of_ball, mut row_of_cell) = ([[0; 6]; 90], [[0; 3]; 9]);
    for strip in set.cells.chunks(6 * 27) {
        let mut balls: Vec<Ball> = strip.iter().copied().filter(|&ball| ball != BLANK).collect();
        balls.sort_unstable();
        assert!(balls.into_iter().eq(0..90));
        assert!(strip.chunks(9).all(|row| row.iter().filter(|&&ball| ball != BLANK).count() == 5));
        for (place, ticket) in strip.chunks(27).enumerate() {
            for column in 0..9 {
                let numbers: Vec<Ball> = balls_in(ticket, &[column, column + 9, column + 18]).collect();
                assert!(!numbers.is_empty() && numbers.is_sorted());
            }
            for (cell, &ball) in ticket.iter().enumerate().filter(|(_, ball)| **ball != BLANK) {
                ticket_of_ball[usize::from(ball)][place] += 1;
                row_of_cell[cell % 9][cell / 9] += 1;
            }
        }
    }
    ticket_of_ball.iter().for_each(|counts| assert_even(counts));
    row_of_cell.iter().for_each(|counts| assert_even(counts));
}
