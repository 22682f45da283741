use std::sync::Arc;

use oddsmith_core::sim::{Batch, Method, Plan, Rules};
use oddsmith_shed::{CompiledRules, Record, Sequel, Series, State};

use crate::rules_of;

#[test]
fn it_is_what_a_run_records_of_the_same_games() {
    for settings in ["detail=true players=3 jump-in=true cards.K.reverse=true", "preset=uno match=100"] {
        let rules = rules_of(settings).unwrap();
        let (compiled, record) = (CompiledRules::new(&rules), Record::new(&rules));
        let mut rows = String::new();
        for mut series in (0..64).map(|number| Series::new(&rules, 7, number)) {
            loop {
                let mut game = State::new(Arc::clone(&compiled), series.game);
                while game.to_move().is_some() {
                    game.let_bot_move();
                }
                rows +=
                    &(record.cells(&rules, &series, game.history(), game.ending().unwrap()).join(",") + "\n");
                if series.score(&rules, &game.ending().unwrap()) != Sequel::NextGame {
                    break;
                }
            }
        }
        let plan = Plan::new(7, 64, None).unwrap();
        let mut run = Batch::with_logging((0..64).map(|block| plan.block(block)).collect(), &record.logging);
        rules.batch_worker(Method::default(), Default::default())(&mut run).unwrap();
        assert_eq!(rows.into_bytes(), run.finish().rows);
    }
}
