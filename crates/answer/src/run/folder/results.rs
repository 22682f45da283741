//! Writes the files of an answer into its run folder.

use std::{
    io::{self, BufRead, Write},
    path::Path,
};

use oddsmith_core::{
    error::{Error, Result},
    sim::Distribution,
};
use oddsmith_output::{
    csv::CsvWriter,
    tables::{self, TableSink},
};
use oddsmith_study::Point;

use crate::run::{
    Answer, Command,
    files::{CARDS, DISTRIBUTIONS, RUN},
    files_of,
    folder::Draft,
};

#[derive(Default)]
pub struct ResultFiles {
    /// The distributions of a sweep, so far.
    streamed: Option<CsvWriter<Draft>>,
}

impl ResultFiles {
    /// Receives the distributions of a sweep's next scenario. The distributions of all scenarios would not fit in
    /// memory together.
    pub fn add_scenario(
        &mut self,
        folder: &Path,
        point: &Point,
        distributions: &[Distribution],
    ) -> Result<()> {
        let mut write = || {
            let writer = match &mut self.streamed {
                Some(writer) => writer,
                none => {
                    let keys: Vec<&str> = point.settings.iter().map(|setting| setting.key.as_str()).collect();
                    let file = Draft::begin(folder, DISTRIBUTIONS)?;
                    let mut writer = CsvWriter::new(file, false);
                    writer.header(tables::distribution_columns(&keys))?;
                    none.insert(writer)
                }
            };
            tables::distribution_rows(writer, &tables::scenario_cells(point), distributions)
        };
        write().map_err(failure(folder))
    }

    pub fn finish(&mut self, folder: &Path, answer: &Answer) -> Result<Vec<Draft>> {
        let close = |table: CsvWriter<Draft>| {
            let mut draft = table.finish()?;
            if answer.run.is_partial() {
                draft = draft.edited(mark_partial)?;
            }
            draft.finish()
        };
        let streamed = self.streamed.take().map(close).transpose().map_err(failure(folder))?;
        let mut files = files_of(answer);
        files.retain(|&(name, _)| match name {
            // The run writes these itself.
            RUN => false,
            CARDS => answer.command == Command::Cards,
            DISTRIBUTIONS => streamed.is_none(),
            _ => true,
        });
        files
            .into_iter()
            .map(|(name, content)| Draft::of(folder, name, content))
            .chain(streamed.map(Ok))
            .collect()
    }
}

fn failure(folder: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::io(format!("write {}", folder.join(DISTRIBUTIONS).display()))
}

/// Copies a table that was begun in the hope of finishing, with the column that says it did not.
fn mark_partial(table: &mut dyn BufRead, out: &mut dyn Write) -> io::Result<()> {
    for (index, line) in table.lines().enumerate() {
        writeln!(out, "{},{}", line?, if index == 0 { "partial" } else { "true" })?;
    }
    Ok(())
}
