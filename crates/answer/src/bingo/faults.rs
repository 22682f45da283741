//! The faults of a file of cards: as a table, as JSON and in words.

use std::io::{self, Write};

use oddsmith_bingo::{Fault, FaultKind};
use oddsmith_core::text::{counted, grouped};
use oddsmith_output::tables::{Cell, TableSink, columns};
use serde_json::json;

use crate::bingo::{Finding, Inspection};

pub fn table(table: &mut dyn TableSink, inspection: &Inspection) -> io::Result<()> {
    table.header(columns("fault,card,other_card,detail"))?;
    let name = |card: usize| Cell::Name(inspection.file.names[card].clone());
    write_each(inspection, |Fault { kind, card, other, detail }| {
        table.row(vec![
            Cell::Text(kind.to_string()),
            name(card),
            other.map(name).unwrap_or_default(),
            Cell::Text(detail()),
        ])
    })
}

pub fn json(out: &mut dyn Write, inspection: &Inspection) -> io::Result<()> {
    let (names, mut separator) = (&inspection.file.names, "");
    write!(out, r#"{{"command":"check","cards":{},"faults":["#, names.len())?;
    write_each(inspection, |Fault { kind, card, other, detail }| {
        let other = other.map(|other| &names[other]);
        let fault = json!({ "fault": kind.to_string(), "card": names[card], "other_card": other, "detail": detail() });
        write!(out, "{}{fault}", std::mem::replace(&mut separator, ","))
    })?;
    write!(out, r#"],"sound":{}}}"#, inspection.is_sound())
}

/// Hands each fault to `write`, as long as that succeeds.
fn write_each(inspection: &Inspection, mut write: impl FnMut(Fault) -> io::Result<()>) -> io::Result<()> {
    let mut written = Ok(());
    inspection.each_fault(&mut |fault| {
        if written.is_ok() {
            written = write(fault);
        }
    });
    written
}

/// A line each.
pub fn summary(inspection: &Inspection) -> Vec<String> {
    let Inspection { unique, file, findings } = inspection;
    let lines = (file.names.len() * file.format.lines().len()) as u64;
    let mut summary = vec![format!("Read {}, with {}.", file.contents(), counted(lines, "line"))];
    for Finding { kind, count, first } in findings.iter().filter(|finding| finding.count > 0) {
        let what = match kind {
            FaultKind::RepeatedLine => "Lines that repeat an earlier one",
            FaultKind::RepeatedCard => "Cards that repeat an earlier one",
            FaultKind::RepeatedBall => "Balls that appear twice on a card",
            FaultKind::Layout => "Breaches of the layout",
        };
        if kind.is_allowed(*unique) {
            summary.push(format!("{what}: {}, which the setting `unique` allows.", grouped(*count)));
            continue;
        }
        summary.push(format!("{what}: {}", grouped(*count)));
        summary.extend(first.iter().map(|fault| format!("  {fault}")));
        let more = count - first.len() as u64;
        summary.extend((more > 0).then(|| format!("  and {} more; --csv lists them all", grouped(more))));
    }
    summary.extend(inspection.is_sound().then(|| "No faults found.".into()));
    summary
}
