//! Writes the files of an answer into its run folder.

use std::{
    io::{self, BufRead, BufReader, Seek, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::{
    csv::{self, CsvWriter},
    files_of,
};
use crate::{
    error::{Error, Result},
    run::{
        Answer, Command,
        files::{CARDS, DISTRIBUTIONS, RUN},
        folder::{FolderLock, ResultWriter},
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
        let mut files = files_of(answer);
        if answer.run.command == Command::Calls {
            return folder.write_together(files);
        }
        let streamed =
            self.streamed.take().map(CsvWriter::finish).transpose().map_err(failure(&folder.path))?;
        files.retain(|&(name, _)| match name {
            // The run has written these itself.
            RUN => false,
            CARDS => answer.run.command == Command::Cards,
            DISTRIBUTIONS => streamed.is_none(),
            _ => true,
        });
        files.into_iter().try_for_each(|(name, content)| folder.write(name, content))?;
        match streamed {
            Some(file) if answer.run.is_partial() => {
                folder.write(DISTRIBUTIONS, |out| mark_partial(file, out))
            }
            Some(file) => file.commit().map_err(failure(&folder.path)),
            None => Ok(()),
        }
    }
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
