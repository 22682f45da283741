//! The result files of a run folder.

use std::{
    io::{self, BufRead, BufReader, Seek, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::{
    cards::{self, Night, calls},
    csv::{self, CsvWriter},
    report,
};
use crate::{
    error::{Error, Result},
    run::{
        Answer, Findings, PreparedCalls, ResultWriter,
        folder::{
            FolderLock,
            files::{
                BEST, CALLER, CALLS, CALLS_PAGE, CARD_WINS, CARDS, CLAIMS, COMPARE, DISTRIBUTIONS, PAGES,
                REPORT, SUMMARY, TUNE,
            },
        },
    },
    sim::Distribution,
    study::Point,
};

#[derive(Default)]
pub struct ResultFiles {
    /// The distributions of a sweep, so far.
    streamed: Option<CsvWriter<AtomicWriteFile>>,
}

impl ResultWriter for ResultFiles {
    fn add_scenario(&mut self, folder: &Path, point: &Point, distributions: &[Distribution]) -> Result<()> {
        let mut write = || {
            let writer = match &mut self.streamed {
                Some(writer) => writer,
                none => {
                    let keys: Vec<&str> = point.settings.iter().map(|setting| setting.key.as_str()).collect();
                    let file = AtomicWriteFile::options().read(true).open(folder.join(DISTRIBUTIONS))?;
                    none.insert(CsvWriter::of_distributions(file, &keys, false)?)
                }
            };
            writer.distributions(&csv::scenario_cells(point), distributions)
        };
        write().map_err(failure(folder))
    }

    fn finish(&mut self, folder: &FolderLock, answer: &Answer) -> Result<()> {
        let (findings, is_partial) = (&answer.findings, answer.run.is_partial());
        match findings {
            Findings::Cards(deal) => {
                folder.write(CARDS, |out| out.write_all(&deal.table))?;
                let night = Night::new(&deal.rules, &deal.cards, answer.run.options.title.as_deref());
                folder.write(CALLER, |out| out.write_all(cards::caller(night, &[]).0.as_bytes()))?;
                return folder.write(PAGES, |out| cards::pages(out, night));
            }
            Findings::Tuning(tuning) => folder.write(TUNE, |out| csv::tune(out, tuning, is_partial))?,
            Findings::Comparison(comparison) => {
                folder.write(COMPARE, |out| csv::compare(out, comparison, is_partial))?
            }
            Findings::Figures(_) | Findings::Sweep(_) => {}
        }
        if !matches!(findings, Findings::Tuning(_)) {
            folder.write(SUMMARY, |out| csv::summary(out, findings, is_partial))?;
            match self.streamed.take().map(CsvWriter::finish).transpose().map_err(failure(&folder.path))? {
                Some(file) if is_partial => folder.write(DISTRIBUTIONS, |out| mark_partial(file, out))?,
                Some(file) => file.commit().map_err(failure(&folder.path))?,
                None => folder.write(DISTRIBUTIONS, |out| csv::distributions(out, findings, is_partial))?,
            }
        }
        if let Some(settings) = &answer.best_settings {
            folder.write(BEST, |out| out.write_all(settings.as_bytes()))?;
        }
        if let Some(luck) = &answer.card_luck {
            folder.write(CARD_WINS, |out| csv::card_wins(out, luck, is_partial))?;
        }
        folder.write(REPORT, |out| out.write_all(report::page(answer).as_bytes()))
    }
}

pub fn save_calls(folder: &FolderLock, night: Night, prepared: &PreparedCalls) -> Result<()> {
    folder.write(CALLS, |out| calls::calls_csv(out, prepared))?;
    folder.write(CLAIMS, |out| calls::claims_csv(out, prepared))?;
    folder.write(CALLS_PAGE, |out| out.write_all(calls::page(night, prepared).0.as_bytes()))?;
    folder.write(CALLER, |out| out.write_all(cards::caller(night, &prepared.draws.orders).0.as_bytes()))
}

fn failure(folder: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::io(format!("write {}", folder.join(DISTRIBUTIONS).display()))
}

/// Copies a table that was begun in the hope of finishing, with the column that says it did not.
fn mark_partial(mut table: AtomicWriteFile, out: &mut dyn Write) -> io::Result<()> {
    table.rewind()?;
    for (index, line) in BufReader::new(table).lines().enumerate() {
        writeln!(out, "{},{}", line?, if index == 0 { "partial" } else { "true" })?;
    }
    Ok(())
}
