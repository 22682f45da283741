//! `games.csv` for games that no run has played, such as those between people.

use std::sync::Arc;

use oddsmith_core::sim::{Batch, Logging, Plan};

use crate::{
    event::{Ending, Event, Observer},
    rules::ShedRules,
    scorer::Scorer,
    scoresheet::{self, Scoresheet},
    series::Series,
};

pub struct Record {
    pub logging: Arc<Logging>,
}

impl Record {
    pub fn new(rules: &ShedRules) -> Self {
        let logging = Logging {
            metrics: scoresheet::metrics(rules),
            conditions: Vec::new(),
            writes_rows: true,
            most_columns: None,
        };
        Self { logging: Arc::new(logging) }
    }

    /// The names of the columns, with commas between them.
    pub fn header(&self) -> String {
        self.logging.header().trim_end().into()
    }

    /// The cells of the game that has just ended, and that the series has yet to score.
    pub fn cells(
        &self,
        rules: &ShedRules,
        series: &Series,
        history: &[Event],
        ending: Ending,
    ) -> Vec<String> {
        let block = Plan::new(0, 1, None).expect("one game makes a plan").block(0);
        let mut batch = Batch::with_logging(vec![block], &self.logging);
        let mut sheet = Scoresheet { rules, recorder: batch.recorder(0) };
        let mut scorer = Scorer::new(&mut sheet, None);
        history.iter().for_each(|&event| scorer.see(event));
        scorer.finish(&mut series.clone(), &ending);
        let row = String::from_utf8(batch.finish().rows).expect("a row has only numbers");
        row.trim_end().split(',').map(String::from).collect()
    }
}
