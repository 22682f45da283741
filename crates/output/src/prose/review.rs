//! The summary of a review. The game has written nearly all of it.

use oddsmith_core::{section::Section, text::counted};
use oddsmith_study::Sweep;

use super::TextSummary;
use crate::RunInfo;

pub fn summarize(sweep: &Sweep, review: &Section, run: &RunInfo) -> TextSummary {
    let games = counted(sweep.played().map(|scenario| scenario.games).sum(), run.noun);
    TextSummary {
        lead: [&review.opening[..], &review.sentences].concat(),
        notes: [format!("This review played {games}.")]
            .into_iter()
            .chain(review.notes.iter().cloned())
            .collect(),
        tables: review.tables.clone(),
        report_tables: review.further_tables.clone(),
        ..TextSummary::default()
    }
}
