//! The rows of each table that an answer holds.

use std::io;

use oddsmith_bingo::Holding;
use oddsmith_core::text::{from_cell, io_cause};
use oddsmith_output::{
    Findings,
    frame::{Column, Frame, plain_whole_number},
    tables::{self, Cell, TableSink},
};

use super::{
    Answer, Found,
    files::{CALLS, CARDS, CLAIMS, COMPARE, DECK, DISTRIBUTIONS, EFFECTS, FAULTS, SUMMARY, TUNE},
};
use crate::bingo::{
    faults,
    print::{Night, calls},
};

/// Hands a table's header and rows to a sink.
pub type Rows<'a> = Box<dyn FnOnce(&mut dyn TableSink) -> io::Result<()> + 'a>;

pub fn main_table(table: &mut dyn TableSink, answer: &Answer) -> io::Result<()> {
    match &answer.found {
        Found::Study(findings) => tables::main_table(table, findings),
        Found::Cards(deal) => cards(table, &deal.table),
        Found::Calls(prepared) => calls::calls_table(table, prepared),
        Found::Check(inspection) => faults::table(table, inspection),
        Found::Kit(kit) => kit.table(table),
    }
}

/// `None` if that file is none of the answer's tables.
pub fn of_file<'a>(answer: &'a Answer, name: &str) -> Option<Rows<'a>> {
    Some(match (name, &answer.found) {
        (COMPARE | TUNE | FAULTS | DECK | CALLS, _) => Box::new(|table| main_table(table, answer)),
        (CARDS, _) => {
            card_file(answer).map(|file| Box::new(|table: &mut dyn TableSink| cards(table, file)))?
        }
        (CLAIMS, Found::Calls(prepared)) => Box::new(|table| calls::claims_table(table, prepared)),
        (_, Found::Study(findings)) => of_study(findings, name)?,
        _ => return None,
    })
}

/// The CSV file `name`, as typed columns.
pub fn columns(answer: &Answer, name: &str) -> Option<Vec<Column>> {
    let axes = match answer.found.findings() {
        Some(Findings::Sweep(sweep)) => Vec::from_iter(&sweep.grid.axes),
        Some(Findings::Tuning(tuning)) => tuning.grid.axes.iter().chain(&tuning.cases.axes).collect(),
        Some(Findings::Comparison(comparison)) => Vec::from_iter(&comparison.grid.axes),
        Some(Findings::Figures(_)) | None => Vec::new(),
    };
    let is_numbered = |Holding { card, player }: &Holding| {
        [card, player].iter().all(|name| plain_whole_number(name).is_some())
    };
    let names_may_be_numbers =
        Night::of(answer).is_none_or(|night| night.cards.names.iter().all(is_numbered));
    let mut frame = Frame::new(axes, names_may_be_numbers, answer.run.is_partial());
    of_file(answer, name)?(&mut frame).expect("memory takes whatever is written");
    Some(frame.finish())
}

/// The cards that were dealt, or the run's copy of those that it read.
pub fn card_file(answer: &Answer) -> Option<&[u8]> {
    answer.found.deal().map(|deal| &deal.table[..]).or(answer.card_copy.as_deref())
}

/// Cards are held as a card file. What is in their cells is text, even if it is a number.
fn cards(table: &mut dyn TableSink, file: &[u8]) -> io::Result<()> {
    let mut reader = csv::Reader::from_reader(file);
    let header = reader.headers().map_err(io_cause)?.clone();
    table.header(header.iter().map(String::from).collect())?;
    let cell = |(column, text): (&str, &str)| match (column, from_cell(text)) {
        (_, "") => Cell::Empty,
        ("card" | "player", name) => Cell::Name(name.into()),
        (_, text) => Cell::Text(text.into()),
    };
    for row in reader.records() {
        table.row(header.iter().zip(&row.map_err(io_cause)?).map(cell).collect())?;
    }
    Ok(())
}

fn of_study<'a>(findings: &'a Findings, name: &str) -> Option<Rows<'a>> {
    Some(match (name, findings) {
        (SUMMARY, _) => Box::new(|table| tables::summary(table, findings)),
        (DISTRIBUTIONS, Findings::Sweep(sweep))
            if sweep.played().any(|each| each.distributions.is_none()) =>
        {
            return None;
        }
        (DISTRIBUTIONS, _) => Box::new(|table| tables::distributions(table, findings)),
        (EFFECTS, Findings::Sweep(sweep)) => Box::new(|table| tables::effects(table, sweep)),
        (_, Findings::Figures(figures)) => {
            let listing = figures.section.listing.as_ref().filter(|listing| listing.file == name)?;
            Box::new(move |table| tables::listings(table, &[(None, listing)]))
        }
        _ => {
            let listings = findings.listings().into_iter().filter(|(_, listing)| listing.file == name);
            let listings = Vec::from_iter(listings.map(|(point, listing)| (Some(point), listing)));
            listings.first()?;
            Box::new(move |table| tables::listings(table, &listings))
        }
    })
}
