//! Answers in words and small tables, the same for the terminal and for the report.

mod bars;
mod comparison;
mod comparison_table;
mod figures;
mod jams;
mod review;
mod sweep;
mod tuning;

pub use bars::Bars;
pub use comparison::{change_label, leads};

use oddsmith_core::{
    section::{Table, figure},
    sim::{Metric, SheetSection, Stat, Stop},
    text::{Spelling, counted, in_prose},
};
use oddsmith_study::{Grid, Scenario, Sweep, review::case_of};

use crate::{Findings, RunInfo, Status};

#[derive(Default)]
pub struct TextSummary {
    /// The answer, in a sentence or a few.
    pub lead: Vec<String>,
    /// For a search: what is undecided, and what comes close to the answer.
    pub doubts: Vec<String>,
    /// How the run is incomplete, if it is.
    pub partial: Option<String>,
    /// Why the answer may mislead.
    pub warnings: Vec<String>,
    /// What was played, and what to bear in mind.
    pub notes: Vec<String>,
    pub tables: Vec<Table>,
    /// Further tables, for which only a report has room.
    pub report_tables: Vec<Table>,
    pub rules: Vec<SheetSection>,
    /// Where the scenarios differ: a sentence that says whose rules those are.
    pub rules_are_of: Option<String>,
}

impl TextSummary {
    pub fn new(findings: &Findings, run: &RunInfo, spelling: &dyn Spelling) -> Self {
        let is_a_review = matches!(findings, Findings::Sweep(Sweep { review: Some(_), .. }));
        let mut text = match findings {
            Findings::Figures(figures) => figures::summarize(figures, run),
            Findings::Sweep(sweep @ Sweep { review: Some(review), .. }) => {
                review::summarize(sweep, review, run)
            }
            Findings::Sweep(sweep) => sweep::summarize(sweep, run),
            Findings::Tuning(tuning) => tuning::summarize(tuning, run),
            Findings::Comparison(comparison) => comparison::summarize(comparison, run),
        };
        if !matches!(findings, Findings::Tuning(_)) {
            text.lead.extend(skipped_sentence(findings));
        }
        text.tables.push(skipped_table(findings, spelling));
        if let Some(premise) = run.premise {
            if let (Findings::Sweep(_), Some(first)) = (findings, text.lead.first_mut()) {
                *first = format!("{}, {}", premise.opens_a_sentence, figure::lower(first));
            }
            for table in text.tables.iter_mut().filter(|table| table.source.is_some()) {
                let subject = table.caption.as_deref().unwrap_or("Exact figures");
                table.caption = Some(format!("{subject}, {}", premise.ends_a_caption));
            }
        }
        if !is_a_review {
            text.lead.extend_from_slice(&run.lessons);
        }
        text.warnings.extend(misleading_mean(findings));
        text.partial = match (run.status, run.shard) {
            (Status::Partial, _) => Some("This run is partial: it was interrupted, and these are the figures of the games finished so far.".into()),
            (Status::Complete, shard) => shard.map(|shard| format!("This is shard {shard} alone; the command ‘oddsmith merge’ joins the shards into the whole run.")),
        };
        text.rules = run.rules.0.clone();
        text.rules.iter_mut().for_each(|section| section.is_in_summary &= !is_a_review);
        text.rules_are_of = match (findings, findings.main_scenario()) {
            (_, Some(point)) if is_a_review => Some(case_of(point))
                .filter(|case| !case.is_empty())
                .map(|case| format!("These are the rules with {case}.")),
            (Findings::Comparison(comparison), _) if !comparison.is_varied() => {
                Some("These are the rules of the baseline.".into())
            }
            (Findings::Comparison(_), Some(point)) => {
                Some(format!("These are the rules of the baseline, with {point}."))
            }
            (_, point) => point.map(|point| format!("These are the rules with {point}.")),
        };
        text.tidied(spelling)
    }

    /// Spells the keys in its sentences, and drops what is empty.
    pub fn tidied(mut self, spelling: &dyn Spelling) -> Self {
        self.lead
            .iter_mut()
            .chain(&mut self.doubts)
            .for_each(|sentence| *sentence = spelling.spell(sentence));
        self.notes
            .iter_mut()
            .chain(&mut self.warnings)
            .for_each(|sentence| *sentence = in_prose(&spelling.spell(sentence)));
        self.notes.retain(|note| !note.is_empty());
        self.tables.retain(|table| !table.rows.is_empty());
        self
    }
}

/// A warning for someone who asked for a mean that another statistic stands in for. A metric's name alone asks for it.
fn misleading_mean(findings: &Findings) -> Option<String> {
    let rows = match findings {
        Findings::Figures(figures) => Vec::from_iter(&figures.summaries),
        Findings::Sweep(sweep) => sweep.featured(),
        Findings::Comparison(comparison) => Vec::from_iter(&comparison.cases[0].sides[0].figures.summaries),
        Findings::Tuning(_) => Vec::new(),
    };
    let mut asked: Vec<(&Stat, &Metric)> =
        rows.into_iter().filter(|row| row.was_asked).map(|row| (&row.stat, &row.metric)).collect();
    if let Findings::Tuning(tuning) = findings {
        asked.extend(tuning.targets.iter().map(|target| &target.stat).zip(&tuning.metrics));
    }
    let (mean, metric) = asked.into_iter().find(|(stat, metric)| metric.is_replaced(stat))?;
    let stand_in = metric.stand_in()?;
    Some(format!(
        "{mean} is only the average {}. For the {}, ask for {stand_in}.",
        figure::lower(&metric.label),
        figure::lower(&figure::label(&stand_in, metric))
    ))
}

/// Why a run that sought a precision ended.
fn stop_note(run: &RunInfo, about: &str, stop: Option<Stop>, games: u64) -> Option<String> {
    let (precision, games) = (run.precision.as_ref()?, counted(games, run.noun));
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
                "Stopped after {games}, short of the ±{asked} asked for: {stat} {known}. To let the run play more games, raise ⟦games⟧."
            )
        }
    })
}

/// For a reader who sees only the sentences.
fn skipped_sentence(findings: &Findings) -> Option<String> {
    let first = &findings.skipped().next()?.point;
    Some(match findings.skipped().count() as u64 {
        1 => format!("The scenario with {first} cannot be played, and was left out."),
        count => format!(
            "{} cannot be played, and were left out. The first has {first}.",
            counted(count, "scenario")
        ),
    })
}

/// The impossible scenarios, each with its reason.
fn skipped_table(findings: &Findings, spelling: &dyn Spelling) -> Table {
    let row = |scenario: &Scenario| {
        let reason = in_prose(&spelling.spell(scenario.skipped()?));
        Some(vec![spelling.spell(&scenario.point.to_string()), reason])
    };
    let mut rows = Vec::from_iter(findings.skipped().filter_map(row));
    let mut all = rows.len() as u64;
    if let Findings::Tuning(tuning) = findings {
        all = all.max(tuning.log.as_ref().map_or(0, |log| log.impossible));
        rows.truncate(tuning::LISTED);
    }
    let some = if all > rows.len() as u64 { ", such as these" } else { "" };
    let caption = format!("Skipped {} that cannot be played{some}", counted(all, "scenario"));
    Table { rows, ..Table::new(["scenario", "reason"], 2).captioned(caption) }
}

/// A table that begins with a column for each varied key.
fn table_of_grid(grid: &Grid, source: &'static str) -> Table {
    let keys = grid.axes.len();
    Table {
        names: vec![String::new(); keys],
        key_columns: keys,
        source: Some(source),
        ..Table::new(grid.keys(), 0)
    }
}
