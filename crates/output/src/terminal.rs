//! Answers laid out for a terminal.

use comfy_table::{CellAlignment, presets::NOTHING};
use oddsmith_core::{
    section::{Table, figure::percent},
    sim::{Distribution, SheetSection},
    text::wrapped,
};

use crate::{
    Findings,
    prose::{Bars, TextSummary},
};

const HISTOGRAM_ROWS: usize = 16;
/// The title of a column of figures is broken into lines of so many letters.
const TITLE_WIDTH: usize = 16;
const BAR_WIDTH: f64 = 40.0;

pub fn answer(findings: Option<&Findings>, text: &TextSummary, footer: &str) -> String {
    let notes = Vec::from_iter(text.partial.iter().chain(&text.notes).cloned());
    let mut parts = vec![text.lead.join("\n"), text.doubts.join("\n"), notes.join("\n")];
    let in_summary = Vec::from_iter(text.rules.iter().filter(|section| section.is_in_summary).cloned());
    parts.push(match &text.rules_are_of {
        Some(scenario) if !in_summary.is_empty() => format!("{scenario}\n{}", sheet(&in_summary)),
        _ => sheet(&in_summary),
    });
    parts.extend(text.tables.iter().map(table));
    // Exact odds have their tables.
    if let Some(Findings::Figures(figures)) = findings
        && figures.games.is_some()
    {
        parts.extend(
            figures
                .distributions
                .iter()
                .filter(|distribution| distribution.is_featured_count() && !distribution.metric.is_idle)
                .map(histogram),
        );
    }
    parts.push(footer.into());
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

/// Sections of a rules sheet, with a rule to a line.
pub fn sheet(sections: &[SheetSection]) -> String {
    let section =
        |SheetSection { title, lines, .. }: &SheetSection| format!("{title}\n  {}", lines.join("\n  "));
    Vec::from_iter(sections.iter().map(section)).join("\n\n")
}

pub fn table(table: &Table) -> String {
    let mut grid = comfy_table::Table::new();
    let titles: Vec<Vec<String>> = table.header.iter().map(|title| wrapped(title, TITLE_WIDTH)).collect();
    let height = titles.iter().map(Vec::len).max().unwrap_or(0);
    let header: Vec<String> =
        titles.iter().map(|lines| "\n".repeat(height - lines.len().max(1)) + &lines.join("\n")).collect();
    grid.load_style(NOTHING)
        .add_rows([&header, &table.names].into_iter().filter(|row| !row.is_empty()).chain(&table.rows));
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        if index >= table.text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    let caption = table.caption.iter().cloned();
    caption.chain([grid.trim_fmt()]).collect::<Vec<_>>().join("\n")
}

fn histogram(distribution: &Distribution) -> String {
    let bars = Bars::new(distribution, HISTOGRAM_ROWS);
    let tallest = bars.tallest();
    let labels: Vec<String> = bars.bars.iter().map(ToString::to_string).collect();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let rounded = if distribution.metric.unrounded.is_some() { ", rounded up" } else { "" };
    let mut lines = vec![distribution.metric.title() + rounded];
    for (bar, label) in bars.bars.iter().zip(labels) {
        let eighths = (bar.share / tallest * BAR_WIDTH * 8.0).round() as usize;
        let drawn = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        lines.push(format!("  {label:>width$} {:>6} {drawn}", percent(bar.share)).trim_end().to_owned());
    }
    lines.join("\n")
}
