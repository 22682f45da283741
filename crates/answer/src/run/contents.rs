//! What an answer says, and what each of its files holds.

use std::io::{self, Write};

use oddsmith_core::text::{FLAGS, Spelling};
use oddsmith_output::{csv::CsvWriter, json, prose::TextSummary, report};

use super::{
    Answer, Found,
    files::{
        self, BEST, CALL_ORDERS, CALLER, CALLS_PAGE, CARDS, Content, DECK_PAGE, FITTED, PAGES, REPORT,
        RULES_PAGE, RUN, WORD_SOURCES,
    },
    rows::{self, Rows},
};
use crate::{
    bingo::{
        faults, playlists,
        print::{self, Night, calls},
    },
    shed,
};

pub fn summary(answer: &Answer, spelling: &dyn Spelling) -> TextSummary {
    let lead = match &answer.found {
        Found::Study(findings) => return TextSummary::new(findings, &answer.run, spelling),
        Found::Calls(prepared) => return calls::summarize(prepared).tidied(spelling),
        Found::Cards(deal) => deal.description.to_vec(),
        Found::Check(inspection) => faults::summary(inspection),
        Found::Kit(kit) => vec![kit.sentence()],
    };
    TextSummary { lead, ..TextSummary::default() }.tidied(spelling)
}

/// The table that `--csv` prints.
pub fn write_main_table(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    match &answer.found {
        Found::Cards(deal) => out.write_all(&deal.table),
        _ => as_csv(answer, Box::new(|table| rows::main_table(table, answer)))(out),
    }
}

pub fn write_json(out: &mut dyn Write, answer: &Answer, spelling: &dyn Spelling) -> io::Result<()> {
    let run = json::Run { info: &answer.run, findings: answer.found.findings(), spelling };
    match &answer.found {
        Found::Study(_) => Ok(serde_json::to_writer(out, &run)?),
        Found::Cards(deal) => deal.write_json(out, run),
        Found::Calls(prepared) => Ok(serde_json::to_writer(out, &calls::json(prepared))?),
        Found::Check(inspection) => faults::json(out, inspection),
        Found::Kit(kit) => kit.write_json(out, run),
    }
}

/// Each file that an answer holds, after its name.
pub fn files_of(answer: &Answer) -> Vec<(&'static str, Content<'_>)> {
    let mut names = files::of_run(answer.command, &answer.toml);
    if let Found::Calls(prepared) = &answer.found {
        let pages = names.iter().position(|name| name.ends_with(".html")).unwrap_or(names.len());
        names.splice(pages..pages, playlists::files(prepared).map(|(name, _)| name));
    }
    names.into_iter().filter_map(|name| Some((name, content(answer, name)?))).collect()
}

/// `None` if the answer has no such file. The tallies and `games.csv` exist only in a run folder.
fn content<'a>(answer: &'a Answer, name: &'a str) -> Option<Content<'a>> {
    let night = Night::of(answer);
    Some(match (name, &answer.found) {
        // A run that no command repeats has no settings file either.
        (RUN, _) if answer.run.repeat.is_empty() => return None,
        (RUN, _) => bytes(answer.toml.as_bytes()),
        (BEST, _) => bytes(answer.best_settings.as_ref()?.as_bytes()),
        (FITTED, _) => bytes(answer.fitted_settings.as_ref()?.as_bytes()),
        (WORD_SOURCES, _) => {
            let sources = answer.word_sources.as_deref()?;
            Box::new(move |out| Ok(serde_json::to_writer_pretty(out, sources)?))
        }
        (CARDS, _) => bytes(rows::card_file(answer)?),
        (REPORT, Found::Study(findings)) => page(|| report::page(findings, &answer.run, &FLAGS)),
        (DECK_PAGE, Found::Kit(kit)) => page(|| shed::print::deck_page(kit).0),
        (RULES_PAGE, Found::Kit(kit)) => page(|| shed::print::rules_page(kit).0),
        (PAGES, _) => night.map(|night| Box::new(move |out: &mut dyn Write| print::pages(out, night)))?,
        (CALLER, Found::Cards(_)) => night.map(|night| page(move || print::caller(night, None).0))?,
        (_, Found::Calls(prepared)) if prepared.draws.orders.is_empty() => return None,
        (CALLS_PAGE, Found::Calls(prepared)) => {
            night.map(|night| page(move || calls::page(night, prepared).0))?
        }
        (CALLER, Found::Calls(prepared)) => {
            night.map(|night| page(move || print::caller(night, Some(prepared)).0))?
        }
        (_, Found::Calls(prepared)) if !CALL_ORDERS.contains(&name) => {
            page(move || playlists::text(prepared, name).unwrap_or_default())
        }
        _ => as_csv(answer, rows::of_file(answer, name)?),
    })
}

fn as_csv<'a>(answer: &'a Answer, rows: Rows<'a>) -> Content<'a> {
    Box::new(|out| {
        let mut table = CsvWriter::new(out, answer.run.is_partial());
        rows(&mut table)?;
        table.finish().map(drop)
    })
}

fn bytes(bytes: &[u8]) -> Content<'_> {
    Box::new(|out| out.write_all(bytes))
}

fn page<'a>(draw: impl FnOnce() -> String + 'a) -> Content<'a> {
    Box::new(|out| out.write_all(draw().as_bytes()))
}
