//! `report.html`: one page, with no script and no outside request.

mod chart;
mod comparison;
mod figures;
mod grid;
mod scale;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{
    folder::{Recipe, Status},
    prose::{Account, Table, figure::capital},
};
use crate::{study::Answer, text::grouped};

/// A longer table is left to the CSV files.
const MOST_ROWS: usize = 300;
const LONGEST_HEADLINE: usize = 140;

pub fn page(answer: &Answer, recipe: &Recipe, status: Status) -> String {
    let partial = recipe.partial_note(status);
    let account = Account::new(answer, &recipe.study, partial.clone());
    let game = recipe.study.game;
    let (kind, charts) = match answer {
        Answer::Figures(figures) => (
            figures.games.map_or("exact odds".into(), |games| crate::text::counted(games, "game")),
            figures::charts(figures),
        ),
        Answer::Sweep(sweep) => ("a sweep".into(), grid::of_sweep(sweep)),
        Answer::Tuning(tuning) => ("tuned to a target".into(), grid::of_tuning(tuning)),
        Answer::Comparison(comparison) => ("rules compared".into(), comparison::charts(comparison)),
    };
    let title = format!("{}: {kind}", capital(game.name()));
    let settings = recipe.portable(&recipe.study.base);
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
                @if let Some(partial) = &partial { p.partial { (partial) } }
                @for (index, sentence) in account.lead.iter().enumerate() { p.lead.first[index == 0 && sentence.len() <= LONGEST_HEADLINE] { (sentence) } }
                @for warning in &account.warnings { p.partial { (warning) } }
                p.notes { (account.notes[usize::from(partial.is_some())..].join(" ")) }
                div.charts { @for chart in charts { (chart) } }
                @for each in &account.tables { (table(each)) }
                h2 { "Settings" }
                dl {
                    @for (name, value) in settings.values(game) {
                        @let is_varied = recipe.grid.keys().any(|key| key == name);
                        div { dt { (name) } dd { @if is_varied { em { "varied" } } @else { (plain(&value)) } } }
                    }
                }
                h2 { "To repeat this run" }
                pre { (recipe.command_line()) }
            }
        }
    };
    page.into_string()
}

fn table(table: &Table) -> Markup {
    html! {
        h2 { (table.caption.as_deref().unwrap_or("Figures")) }
        div.scroll {
            table {
                thead { tr { @for (column, title) in table.header.iter().enumerate() { th.text[column < table.text_columns] { (title) } } } }
                tbody {
                    @for row in table.rows.iter().take(MOST_ROWS) {
                        tr {
                            @for column in 0..table.header.len() {
                                td.text[column < table.text_columns] { (row.get(column).map_or("", String::as_str)) }
                            }
                        }
                    }
                }
            }
        }
        @if table.rows.len() > MOST_ROWS {
            p.notes { "These are the first " (MOST_ROWS) " of " (grouped(table.rows.len() as u64)) " rows." }
        }
    }
}

fn plain(value: &toml::Value) -> String {
    match value {
        toml::Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        toml::Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
