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
            Content, FolderLock,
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
        let streamed =
            self.streamed.take().map(CsvWriter::finish).transpose().map_err(failure(&folder.path))?;
        for (name, content) in
            files_of(answer).into_iter().filter(|(name, _)| *name != DISTRIBUTIONS || streamed.is_none())
        {
            folder.write(name, content)?;
        }
        match streamed {
            Some(file) if answer.run.is_partial() => {
                folder.write(DISTRIBUTIONS, |out| mark_partial(file, out))
            }
            Some(file) => file.commit().map_err(failure(&folder.path)),
            None => Ok(()),
        }
    }
}

/// Each result file of an answer, after its name. The page to look at comes last.
pub fn files_of(answer: &Answer) -> Vec<(&'static str, Content<'_>)> {
    let (findings, is_partial) = (&answer.findings, answer.run.is_partial());
    let mut files: Vec<(&str, Content)> = Vec::new();
    match findings {
        Findings::Cards(deal) => {
            let night = Night::new(&deal.rules, &deal.cards, answer.run.options.title.as_deref());
            return vec![
                (CARDS, Box::new(|out| out.write_all(&deal.table))),
                (CALLER, Box::new(move |out| out.write_all(cards::caller(night, None).0.as_bytes()))),
                (PAGES, Box::new(move |out| cards::pages(out, night))),
            ];
        }
        Findings::Tuning(tuning) => {
            files.push((TUNE, Box::new(move |out| csv::tune(out, tuning, is_partial))))
        }
        Findings::Comparison(comparison) => {
            files.push((COMPARE, Box::new(move |out| csv::compare(out, comparison, is_partial))));
        }
        Findings::Figures(_) | Findings::Sweep(_) => {}
    }
    if !matches!(findings, Findings::Tuning(_)) {
        files.push((SUMMARY, Box::new(move |out| csv::summary(out, findings, is_partial))));
        files.push((DISTRIBUTIONS, Box::new(move |out| csv::distributions(out, findings, is_partial))));
    }
    if let Some(settings) = &answer.best_settings {
        files.push((BEST, Box::new(|out| out.write_all(settings.as_bytes()))));
    }
    if let Some(luck) = &answer.card_luck {
        files.push((CARD_WINS, Box::new(move |out| csv::card_wins(out, luck, is_partial))));
    }
    files.push((REPORT, Box::new(|out| out.write_all(report::page(answer).as_bytes()))));
    files
}

pub fn save_calls(folder: &FolderLock, night: Night, prepared: &PreparedCalls) -> Result<()> {
    folder.write_together(vec![
        (CALLS, Box::new(|out| calls::calls_csv(out, prepared))),
        (CLAIMS, Box::new(|out| calls::claims_csv(out, prepared))),
        (CALLS_PAGE, Box::new(|out| out.write_all(calls::page(night, prepared).0.as_bytes()))),
        (CALLER, Box::new(|out| out.write_all(cards::caller(night, Some(prepared)).0.as_bytes()))),
    ])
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
