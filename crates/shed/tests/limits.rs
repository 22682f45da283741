//! No metric passes the limit that its interval relies on.

use oddsmith_core::sim::{Batch, Block, Method, Rules, SetId};
use oddsmith_shed::ShedRules;
use oddsmith_testing::seeded;
use proptest::prelude::*;

use crate::{random_rules::any_rules, rules_of};

fn assert_within_limits(rules: &ShedRules, seed: u64, games: u64) {
    let metrics = rules.metrics();
    let block = Block { seed, games: 0..games, set: SetId::default(), replicate: 0 };
    let mut batch = Batch::new(vec![block], metrics.len());
    rules.batch_worker(Method::default(), Default::default())(&mut batch).unwrap();
    let tally = batch.finish().tally;
    for (index, metric) in metrics.iter().enumerate() {
        let allowed = metric.bounds.least..=metric.bounds.most.unwrap_or(u32::MAX);
        for (value, _) in tally.replicates(index)[0].iter() {
            assert!(allowed.contains(&value), "{} reached {value}, outside {allowed:?}", metric.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn under_any_rules(rules in any_rules(), seed: u64) {
        // A match that is never won has a thousand games.
        let games = if rules.match_end.is_some() { 2 } else { 60 };
        assert_within_limits(&ShedRules { detail: true, ..rules }, seed, games);
    }
}

#[test]
fn nor_where_a_penalty_card_is_drawn_again_while_its_own_penalty_stands() {
    let rules =
        rules_of("decks=1 ranks=2 suits=a,b,c,d,e hand=2 call-fine=2 forget=100 max-turns=200").unwrap();
    assert_within_limits(&rules, 1, 10);
}
