//! What an answer says, and what each of its files holds.

use std::io::{self, Write};

use oddsmith_core::text::{FLAGS, Spelling};
use oddsmith_output::{Findings, csv, json, prose::TextSummary, report};

use super::{
    Answer, Found,
    files::{
        self, BEST, CALLER, CALLS, CALLS_PAGE, CARDS, CLAIMS, COMPARE, Content, DECK, DECK_PAGE,
        DISTRIBUTIONS, EFFECTS, FAULTS, FITTED, PAGES, REPORT, RULES_PAGE, RUN, SUMMARY, TUNE,
    },
};
use crate::{
    bingo::{
        faults,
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
        Found::Study(findings) => csv::main_table(out, findings, answer.run.is_partial()),
        Found::Cards(deal) => out.write_all(&deal.table),
        Found::Calls(prepared) => calls::calls_csv(out, prepared),
        Found::Check(inspection) => faults::faults_csv(out, inspection),
        Found::Kit(kit) => kit.write_table(out),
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
    let names = files::of_run(answer.command, &answer.toml);
    names.into_iter().filter_map(|name| Some((name, content(answer, name)?))).collect()
}

/// `None` if the answer has no such file. The tallies and `games.csv` exist only in a run folder.
fn content<'a>(answer: &'a Answer, name: &str) -> Option<Content<'a>> {
    let night = Night::of(answer);
    Some(match (name, &answer.found) {
        (RUN, _) => bytes(answer.toml.as_bytes()),
        (BEST, _) => bytes(answer.best_settings.as_ref()?.as_bytes()),
        (FITTED, _) => bytes(answer.fitted_settings.as_ref()?.as_bytes()),
        (COMPARE | TUNE | FAULTS | DECK, _) | (CARDS, Found::Cards(_)) => {
            Box::new(|out| write_main_table(out, answer))
        }
        (CARDS, _) => bytes(answer.card_copy.as_ref()?),
        (_, Found::Study(findings)) => of_study(answer, findings, name)?,
        (DECK_PAGE, Found::Kit(kit)) => page(|| shed::print::deck_page(kit).0),
        (RULES_PAGE, Found::Kit(kit)) => page(|| shed::print::rules_page(kit).0),
        (PAGES, _) => night.map(|night| Box::new(move |out: &mut dyn Write| print::pages(out, night)))?,
        (_, Found::Cards(_)) => night.map(|night| page(move || print::caller(night, None).0))?,
        (_, Found::Calls(prepared)) if prepared.draws.orders.is_empty() => return None,
        (CALLS, Found::Calls(prepared)) => Box::new(|out| calls::calls_csv(out, prepared)),
        (CLAIMS, Found::Calls(prepared)) => Box::new(|out| calls::claims_csv(out, prepared)),
        (CALLS_PAGE, Found::Calls(prepared)) => {
            night.map(|night| page(move || calls::page(night, prepared).0))?
        }
        (CALLER, Found::Calls(prepared)) => {
            night.map(|night| page(move || print::caller(night, Some(prepared)).0))?
        }
        _ => return None,
    })
}

fn of_study<'a>(answer: &'a Answer, findings: &'a Findings, name: &str) -> Option<Content<'a>> {
    let is_partial = answer.run.is_partial();
    Some(match (name, findings) {
        (REPORT, _) => page(|| report::page(findings, &answer.run, &FLAGS)),
        (SUMMARY, _) => Box::new(move |out| csv::summary(out, findings, is_partial)),
        (DISTRIBUTIONS, Findings::Sweep(sweep))
            if sweep.played().any(|each| each.distributions.is_none()) =>
        {
            return None;
        }
        (DISTRIBUTIONS, _) => Box::new(move |out| csv::distributions(out, findings, is_partial)),
        (EFFECTS, Findings::Sweep(sweep)) => Box::new(move |out| csv::effects(out, sweep, is_partial)),
        (_, Findings::Figures(figures)) => {
            let listing = figures.section.listing.as_ref().filter(|listing| listing.file == name)?;
            Box::new(move |out| csv::listings(out, &[(None, listing)], is_partial))
        }
        _ => {
            let listings = findings.listings().into_iter().filter(|(_, listing)| listing.file == name);
            let listings = Vec::from_iter(listings.map(|(point, listing)| (Some(point), listing)));
            listings.first()?;
            Box::new(move |out| csv::listings(out, &listings, is_partial))
        }
    })
}

fn bytes(bytes: &[u8]) -> Content<'_> {
    Box::new(|out| out.write_all(bytes))
}

fn page<'a>(draw: impl FnOnce() -> String + 'a) -> Content<'a> {
    Box::new(|out| out.write_all(draw().as_bytes()))
}
