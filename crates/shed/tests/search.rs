//! The bot that searches sees only its own view, and decides alike on the lanes and on the state.

use fearless_simd::Level;
use oddsmith_core::sim::{Game, SimdLevel};
use oddsmith_shed::{
    CompiledRules, Shed,
    internals::{Search, Searcher},
};
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::{lanes::tally, random_rules::any_rules, rules_of, state::moments};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn games_that_differ_only_in_unseen_cards_get_the_same_legal_decision(rules in any_rules(), seed: u64) {
        let searcher = Searcher::new(&CompiledRules::new(&rules), Level::new());
        for mut game in moments(&rules, seed).step_by(5) {
            let Some(seat) = game.to_move() else { break };
            let action = searcher.choose(&game.view(seat), 32, seed);
            let other = game.view(seat).redeal(seed);
            prop_assert_eq!(searcher.choose(&other.view(seat), 32, seed), action);
            prop_assert!(game.apply(action).is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn playouts_end_alike_at_every_level(rules in any_rules(), seed: u64) {
        let (compiled, game) = (CompiledRules::new(&rules), moments(&rules, seed).take(1 + seed as usize % 12).last().unwrap());
        let Some(seat) = game.to_move() else { return Ok(()) };
        let chances = |level: SimdLevel| Searcher::new(&compiled, level.detect().unwrap()).chances(&game.view(seat), 100);
        let on_the_state = chances(SimdLevel::Off);
        for level in SimdLevel::available() {
            prop_assert_eq!(&chances(level), &on_the_state);
        }
    }
}

#[test]
fn whole_games_are_the_same_on_the_lanes_and_on_the_state() {
    for preset in Shed::new().presets() {
        let rules =
            rules_of(&format!("preset={} bots=search,random* strategy.search.playouts=32", preset.name))
                .unwrap();
        let [off, on] = [SimdLevel::Off, SimdLevel::Auto].map(|level| tally(&rules, level, 1, 6, 1).0);
        assert_eq!(off, on, "{}", preset.name);
    }
}
