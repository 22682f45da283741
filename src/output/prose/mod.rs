//! Answers in words and small tables, the same for the terminal and for the report.

mod bars;
mod comparison;
pub mod figure;
mod figures;
mod sweep;
mod tuning;

pub use bars::Bars;
pub use comparison::change_label;

use crate::{
    study::{Answer, Scenario, Stop, Study},
    text::counted,
};

#[derive(Default)]
pub struct Account {
    /// The answer, in a sentence or a few.
    pub lead: Vec<String>,
    /// Why the answer may mislead.
    pub warnings: Vec<String>,
    /// What was played, and what to bear in mind.
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
}

#[derive(Default)]
pub struct Table {
    pub caption: Option<String>,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns, from the left, hold words rather than figures.
    pub text_columns: usize,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl ToString>, text_columns: usize) -> Self {
        Self {
            header: header.into_iter().map(|title| title.to_string()).collect(),
            text_columns,
            ..Self::default()
        }
    }

    fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }
}

impl Account {
    /// `partial` says how the run is incomplete, if it is.
    pub fn new(answer: &Answer, study: &Study, partial: Option<String>) -> Self {
        // An interrupted run did not stop for the sake of its precision.
        let study =
            &Study { precision: study.precision.clone().filter(|_| partial.is_none()), ..study.clone() };
        let mut account = match answer {
            Answer::Figures(figures) => figures::account(figures, study),
            Answer::Sweep(sweep) => sweep::account(sweep, study),
            Answer::Tuning(tuning) => tuning::account(tuning, study, partial.is_some()),
            Answer::Comparison(comparison) => comparison::account(comparison, study),
        };
        account.notes.splice(..0, partial);
        account.notes.retain(|note| !note.is_empty());
        account.tables.retain(|table| !table.rows.is_empty());
        account
    }
}

/// `95% interval`
fn interval_title(study: &Study) -> String {
    format!("{}% interval", (study.level * 1e6).round() / 1e4)
}

/// Why a run that sought a precision ended.
fn stop_note(study: &Study, about: &str, stop: Option<Stop>, games: u64) -> Option<String> {
    let (precision, games) = (study.precision.as_ref()?, counted(games, "game"));
    let (stat, asked) = (format!("{about}{}", precision.stat), precision.half_width);
    Some(match stop? {
        Stop::Reached(width) => format!(
            "Stopped after {games}: {stat} is known to ±{}, within the ±{asked} asked for.",
            figure::significant(width, 2)
        ),
        Stop::OutOfGames(width) => {
            let known = width.map_or("has no interval yet".into(), |width| {
                format!("is known only to ±{}", figure::significant(width, 2))
            });
            format!(
                "Stopped after {games}, short of the ±{asked} asked for: {stat} {known}. The most games are set by --games."
            )
        }
    })
}

/// The impossible scenarios, each with its reason.
fn skipped_table<'a>(scenarios: impl IntoIterator<Item = &'a Scenario>) -> Table {
    let row = |scenario: &Scenario| Some(vec![scenario.point.to_string(), scenario.skipped.clone()?]);
    let rows: Vec<Vec<String>> = scenarios.into_iter().filter_map(row).collect();
    let caption = format!("Skipped {} that cannot be played", counted(rows.len() as u64, "scenario"));
    Table { rows, ..Table::new(["scenario", "reason"], 2).captioned(caption) }
}
