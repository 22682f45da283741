//! `report.html`: one page, with no script and no outside request.

mod chart;
mod comparison;
mod effects;
mod figures;
mod frame;
mod grid;
mod labels;
mod scale;
mod search;
mod table;

use maud::{DOCTYPE, PreEscaped, html};
use oddsmith_core::{
    section::figure::capital,
    text::{Spelling, grouped},
};

use oddsmith_study::Sweep;

use crate::{Findings, RunInfo, prose::TextSummary};

/// A longer list among the settings is left to `run.toml`.
const LONGEST_LIST: usize = 120;
const LONGEST_HEADLINE: usize = 140;

pub fn page(findings: &Findings, run: &RunInfo, spelling: &dyn Spelling) -> String {
    let text = TextSummary::new(findings, run, spelling);
    let varied = findings.varied_keys();
    let (kind, charts) = match findings {
        Findings::Figures(figures) => (
            figures.games.map_or("exact odds".into(), |games| oddsmith_core::text::counted(games, run.noun)),
            figures::charts(figures),
        ),
        Findings::Sweep(Sweep { review: Some(review), .. }) => {
            ("a review".into(), figures::of_section(review))
        }
        Findings::Sweep(sweep) => {
            (if sweep.is_exact { "exact odds" } else { "a sweep" }.into(), grid::of_sweep(sweep, spelling))
        }
        Findings::Tuning(tuning) => match &tuning.log {
            Some(log) => ("a search for a design".into(), search::charts(tuning, log)),
            None => ("tuned to a target".into(), grid::of_tuning(tuning, spelling)),
        },
        Findings::Comparison(comparison) => {
            ("rules compared".into(), comparison::charts(comparison, spelling))
        }
    };
    let title = format!("{}: {kind}", run.title.clone().unwrap_or_else(|| capital(run.game)));
    let tables =
        html! { @for each in text.tables.iter().chain(&text.report_tables) { (table::table(each)) } };
    // The report of one game is for showing to people, so its rules come before the detailed figures.
    let rules_come_first = matches!(findings, Findings::Figures(_)) && !text.rules.is_empty();
    let front_page = match findings {
        Findings::Figures(figures) => &figures.section.front_page[..],
        _ => &[],
    };
    let is_a_search = matches!(findings, Findings::Tuning(_));
    let mut lead = text.lead.clone();
    // A search's decision is the headline, without the figures that follow it.
    if let Some(first) = lead.first_mut()
        && let Some(end) = first.find(". Then ").filter(|_| is_a_search)
    {
        let figures = first.split_off(end + 1);
        lead.insert(1, figures.trim_start().into());
    }
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { (title) " · oddsmith" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (title) }
                @if let Some(partial) = &text.partial { p.partial { (partial) } }
                @for (index, sentence) in lead.iter().enumerate() { p.lead.first[index == 0 && sentence.len() <= LONGEST_HEADLINE] { (sentence) } }
                @for warning in &text.warnings { p.partial { (warning) } }
                @if !front_page.is_empty() {
                    div.front-page { @for each in front_page { (table::table(each)) } }
                }
                @if is_a_search {
                    details {
                        summary { "How sure is this?" }
                        @for doubt in &text.doubts { p { (doubt) } }
                        p.notes { (text.notes.join(" ")) }
                    }
                } @else {
                    p.notes { (text.notes.join(" ")) }
                }
                div.charts { @for chart in &charts.drawn { (chart) } }
                @for note in &charts.notes { p.notes { (note) } }
                @if !rules_come_first { (tables) }
                @if !text.rules.is_empty() {
                    h2 { "The rules" }
                    @if let Some(scenario) = &text.rules_are_of { p.notes { (scenario) } }
                    @for section in &text.rules { h3 { (section.title) } ul { @for line in &section.lines { li { (line) } } } }
                }
                @if rules_come_first { h2 { "All the figures" } (tables) }
                h2 { "Settings" }
                dl {
                    @for (name, value) in &run.settings {
                        @let is_varied = varied.contains(&name.as_str());
                        div { dt { (name) } dd { @if is_varied { em { "varied" } } @else { (plain(value)) } } }
                    }
                }
                @if !run.repeat.is_empty() {
                    h2 { "To repeat this run" }
                    pre { (run.repeat) }
                }
            }
        }
    };
    page.into_string()
}

fn plain(value: &toml::Value) -> String {
    match value {
        toml::Value::Array(items) => match items.iter().map(plain).collect::<Vec<_>>().join(", ") {
            list if list.len() > LONGEST_LIST => {
                format!("a list of {}, in run.toml", grouped(items.len() as u64))
            }
            list => list,
        },
        toml::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
