//! The lanes play the games that the state does, at every level of vectors that the CPU has.

use oddsmith_core::sim::{Batch, Block, Engine, Game, Method, Rules, SetId, SimdLevel};
use oddsmith_shed::{Shed, ShedRules, internals::Layout};
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::{random_rules::any_rules, rules_of};

/// Each block has a replicate of its own, so that blocks of one game show every game apart.
pub fn tally(
    rules: &ShedRules,
    level: SimdLevel,
    seed: u64,
    blocks: u64,
    size: u64,
) -> (Vec<serde_json::Value>, &'static str) {
    let block = |block: u64| Block {
        seed,
        games: block * size..(block + 1) * size,
        set: SetId::default(),
        replicate: block as usize,
    };
    let mut batch = Batch::new((0..blocks).map(block).collect(), rules.metrics().len());
    rules.batch_worker(Method::new(Engine::Fast, level), Default::default())(&mut batch).unwrap();
    let engine = batch.engine.unwrap();
    (serde_json::to_value(batch.finish().tally).unwrap()["replicates"].as_array().unwrap().clone(), engine)
}

fn levels_with_lanes() -> impl Iterator<Item = SimdLevel> {
    SimdLevel::available().filter(|level| ![SimdLevel::Auto, SimdLevel::Off, SimdLevel::Sse2].contains(level))
}

#[track_caller]
fn assert_same_games(rules: &ShedRules, seed: u64, blocks: u64, size: u64) {
    let (expected, engine) = tally(rules, SimdLevel::Off, seed, blocks, size);
    assert_eq!(engine, "the one-game-at-a-time engine");
    for level in levels_with_lanes() {
        let (found, engine) = tally(rules, level, seed, blocks, size);
        assert!(engine.contains("lanes"), "{engine}");
        for (block, (found, expected)) in found.iter().zip(&expected).enumerate() {
            assert!(found == expected, "block {block} on {engine}:\n{found}\n{expected}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn they_agree_game_by_game_under_any_rules(
        rules in any_rules().prop_filter("too large", |rules| Layout::new(rules).is_some()),
        seed: u64,
    ) {
        // A match that is never won has a thousand games.
        assert_same_games(&rules, seed, if rules.match_end.is_some() { 6 } else { 40 }, 1);
    }
}

#[test]
fn they_take_every_bot_in_every_preset_and_agree_over_many_blocks() {
    for preset in Shed::new().presets() {
        for table in
            ["players=2", "players=4 bots=random,greedy,hoarder,bluffer", "players=8 hand=3 bots=greedy"]
        {
            assert_same_games(&rules_of(&format!("preset={} {table}", preset.name)).unwrap(), 1, 5, 200);
        }
    }
}

#[test]
fn they_take_the_popular_house_rules() {
    for settings in [
        "preset=uno multiples=plain stacking=upward match=500 per-card=true",
        "preset=uno multiples=any stacking=suit-or-rank bots=hoarder,greedy* match=200",
        "preset=crazy-eights players=2 hand=7 blocked=fewest-points match=100 detail=true",
        "preset=uno jump-in=true cards.7.hands=swap cards.0.hands=rotate detail=true",
        "preset=uno jump-in=true cards.7.hands=swap cards.0.hands=rotate detail=true bots=random,greedy,hoarder,bluffer",
        "preset=uno challenge=true call-fine=2 detail=true bots=own,random,greedy* strategy.own.cheat=50 strategy.own.challenge=50",
        "preset=switch runs=true multiples=any skip-stacking=add detail=true bots=own strategy.own.order=in-suit strategy.own.mistakes=20",
        "preset=no-mercy detail=true per-card=true jump-in=true deals=2 scoring=own bots=greedy,random*",
    ] {
        assert_same_games(&rules_of(settings).unwrap(), 1, 5, 60);
    }
}

#[test]
fn they_agree_on_games_that_outlast_a_counter() {
    let never_won = "ranks=A,2,K finish-on-action=false max-turns=70000 detail=true";
    assert_same_games(&rules_of(never_won).unwrap(), 1, 12, 1);
    let endless_penalty =
        "decks=1 ranks=2 suits=a,b,c,d,e,f,g hand=2 call-fine=1 forget=100 max-turns=500 detail=true";
    assert_same_games(&rules_of(endless_penalty).unwrap(), 1, 12, 1);
    let often_jammed =
        "preset=mau-mau players=6 bots=hoarder draw-limit=unlimited max-turns=1000 detail=true";
    assert_same_games(&rules_of(often_jammed).unwrap(), 1, 50, 200);
}

#[test]
fn rules_that_the_lanes_do_not_take_run_on_the_state() {
    for settings in [
        "players=15",
        "jump-in=true bots=thrifty strategy.thrifty.keep=9",
        "cards.7.sheds-suit=true bots=thrifty strategy.thrifty.keep=7",
        "decks=1 ranks=a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y",
        "decks=1 ranks=a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,K",
        "decks=5 ranks=A,2,3",
        "cards.2.penalty=32",
        "decks=4 ranks=a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p",
    ] {
        assert_eq!(
            tally(&rules_of(settings).unwrap(), SimdLevel::Auto, 1, 1, 1).1,
            "the one-game-at-a-time engine"
        );
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn a_cpu_is_tested_on_its_best_instruction_set_and_on_every_older_one() {
    let rules = rules_of("").unwrap();
    let engine = |level| tally(&rules, level, 1, 1, 1).1;
    let oldest_first =
        ["the one-game-at-a-time engine", "32 lanes of SSE4.2", "64 lanes of AVX2", "128 lanes of AVX-512"];
    let best = oldest_first.iter().position(|&name| name == engine(SimdLevel::Auto)).unwrap();
    assert_eq!(Vec::from_iter(levels_with_lanes().map(engine)), oldest_first[1..=best]);
}
