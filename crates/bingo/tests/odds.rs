use oddsmith_bingo::{
    Bingo, BingoRules, DealSpec, Layout, OddsQuestion, Supply, Unique,
    internals::{bins, by_round},
};
use oddsmith_core::{
    sim::{Batch, Method, Plan, Rules, StopFlag, settings::Settings},
    stats::{Bin, Confidence, Sample},
};
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::{order_of, random_rules::any_rules};

fn question(settings: &str) -> OddsQuestion {
    OddsQuestion::new(&Settings::of(&Bingo::new(), settings).unwrap()).unwrap().unwrap()
}

fn bins_of(settings: &str) -> Vec<Bin> {
    let odds =
        OddsQuestion::answer_together(&[&question(settings)], &Default::default(), &StopFlag::default());
    odds.unwrap().unwrap().remove(0).distributions[0].bins.clone()
}

#[test]
fn questions_answered_together_get_the_very_figures_that_each_gets_alone() {
    for rules in [
        "preset=75-ball",
        "preset=75-ball lines=rows",
        "preset=75-ball prizes=#...#/...../...../...../#...#",
        "balls=90",
    ] {
        let settings = [2, 700, 31].map(|players| format!("{rules} players={players}"));
        let questions = settings.each_ref().map(|settings| question(settings));
        let together =
            OddsQuestion::answer_together(&questions.each_ref(), &Default::default(), &StopFlag::default());
        for (odds, settings) in together.unwrap().unwrap().iter().zip(&settings) {
            assert_eq!(format!("{:?}", odds.distributions[0].bins), format!("{:?}", bins_of(settings)));
        }
    }
}

#[test]
fn both_far_tails_keep_their_digits() {
    let relative = |found: f64, truth: f64| (found / truth - 1.0).abs();
    let jackpot = bins_of("preset=75-ball prizes=full-house players=200")[0];
    // Four balls from the middle range and five from each other, and then one of 200 cards with just those.
    assert_eq!(jackpot.value, 24);
    assert!(relative(jackpot.probability.value, 200.0 / oddsmith_core::stats::choose(75, 24)) < 1e-9);
    // Ten cards of one ball are all still waiting for the last of 255.
    let last = *bins_of("balls=255 rows=1 columns=1 players=10").last().unwrap();
    assert!(relative(last.probability.value, 255_f64.powi(-10)) < 1e-9);
}

#[test]
fn the_two_models_of_the_column_layout_agree() {
    let by_rows = bins_of("preset=75-ball lines=rows players=30");
    let rows: Vec<String> = (0..5)
        .map(|full| {
            (0..5).map(|row| if row == 4 - full { "#####" } else { "....." }).collect::<Vec<_>>().join("/")
        })
        .collect();
    let by_census = bins_of(&format!("preset=75-ball players=30 prizes={}", rows.join("|")));
    assert_eq!(by_rows.len(), by_census.len());
    for (a, b) in by_rows.iter().zip(by_census) {
        assert!((a.probability.value / b.probability.value - 1.0).abs() < 1e-9, "{a:?} {b:?}");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_simulator_agrees_on_random_settings(rules in any_rules()) {
        let order = DealSpec { unique: Unique::None, ..order_of(&rules) };
        let rules = BingoRules { supply: Supply::Dealt(order), ..rules };
        prop_assume!(rules.format.balls <= 120);
        let Ok(chances) = by_round(&rules.format, &rules.prizes[0], &[order.cards()], &Default::default(), &StopFlag::default()).unwrap() else {
            prop_assert!(rules.format.layout == Layout::Strips || rules.prizes[0].nth > 1);
            return Ok(());
        };
        let plan = Plan::new(1, 100_000, Some(5000)).unwrap();
        let mut batch = Batch::new((0..plan.blocks()).map(|number| plan.block(number)).collect(), rules.metrics().len());
        rules.batch_worker(Method::default(), StopFlag::default())(&mut batch).unwrap();
        let tally = batch.finish().tally;
        let rounds = rules.awards.metrics().len();
        let simulated = Sample::new(tally.replicates(rounds), Confidence::of(0.999_999)).unwrap();
        for bin in bins(&chances[0], |calls| rules.pace.round(calls)) {
            let band = simulated.share(|round| round <= bin.amount).interval.unwrap();
            prop_assert!(band.contains(bin.cumulative.value), "{:?} {:?}", bin, band);
        }
    }
}
