//! What `odds` says when its figures are for independent cards, and the settings asked for others.

use super::figure::{Style, claim};
use crate::{
    bingo::Unique,
    run::bingo::AsSet,
    sim::{Summary, settings::Choice},
    text::counted,
};

pub const PREMISE: &str = "With independent cards (⟦unique⟧ none)";
pub const IN_A_CAPTION: &str = "with independent cards";

/// A sentence for each exact figure, followed by one for the cards as they were set if they give another figure.
pub fn sentences(AsSet { unique, games, figures }: &AsSet) -> Vec<String> {
    let words = |row: &Summary| claim(&row.stat, &row.metric, row.estimate, Style::of);
    let repeated = if *unique == Unique::Lines { "line" } else { "card" };
    let mut sentences = Vec::new();
    for (exact, simulated) in figures {
        sentences.push(format!("{PREMISE}, {}.", words(exact)));
        if let Some(simulated) = simulated {
            sentences.push(format!(
                "With the cards as they were set, so that no {repeated} repeats (⟦unique⟧ {}), {}, going by {}.",
                unique.name(),
                words(simulated),
                counted(*games, "simulated game")
            ));
        }
    }
    sentences
}
