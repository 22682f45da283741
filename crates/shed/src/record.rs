//! `games.csv` for games that no run has played, such as those between people.

use std::sync::Arc;

use oddsmith_core::sim::{Batch, Logging, Plan};

use crate::{
    Ending, Event, Observer, Series, ShedRules,
    scorer::Scorer,
    scoresheet::{self, Scoresheet},
};

pub struct Record {
    logging: Arc<Logging>,
    pub csv: Vec<u8>,
}

impl Record {
    pub fn new(rules: &ShedRules) -> Self {
        let logging = Logging {
            metrics: scoresheet::metrics(rules),
            conditions: Vec::new(),
            writes_rows: true,
            most_columns: None,
        };
        Self { csv: logging.header().into_bytes(), logging: Arc::new(logging) }
    }

    /// Adds the game that has just ended, and that the series has yet to score.
    pub fn add(&mut self, rules: &ShedRules, series: &Series, history: &[Event], ending: Ending) {
        let block = Plan::new(0, 1, None).expect("one game makes a plan").block(0);
        let mut batch = Batch::with_logging(vec![block], &self.logging);
        let mut sheet = Scoresheet { rules, recorder: batch.recorder(0) };
        let mut scorer = Scorer::new(&mut sheet, None);
        history.iter().for_each(|&event| scorer.see(event));
        scorer.finish(&mut series.clone(), ending);
        self.csv.extend(batch.finish().rows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CompiledRules, Sequel, Shed, State};
    use oddsmith_core::sim::{Method, Rules, settings::Settings};

    #[test]
    fn it_is_what_a_run_records_of_the_same_games() {
        for settings in ["detail=true players=3 jump-in=true cards.K.reverse=true", "preset=uno match=100"] {
            let rules = ShedRules::new(&Settings::of(&Shed::new(), settings).unwrap()).unwrap();
            let (compiled, mut record) = (CompiledRules::new(&rules), Record::new(&rules));
            for mut series in (0..64).map(|number| Series::new(&rules, 7, number)) {
                loop {
                    let mut game = State::new(Arc::clone(&compiled), series.game);
                    while game.to_move().is_some() {
                        game.let_bot_move();
                    }
                    record.add(&rules, &series, game.history(), game.ending().unwrap());
                    if series.score(&rules, game.ending().unwrap()) != Sequel::NextGame {
                        break;
                    }
                }
            }
            let plan = Plan::new(7, 64, None).unwrap();
            let mut run =
                Batch::with_logging((0..64).map(|block| plan.block(block)).collect(), &record.logging);
            rules.batch_worker(Method::default(), Default::default())(&mut run).unwrap();
            assert_eq!(record.csv, [record.logging.header().into_bytes(), run.finish().rows].concat());
        }
    }
}
