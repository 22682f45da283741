//! Answers a question, and writes the result files.

use std::io::{self, BufRead, BufReader, Seek, Write};

use atomic_write_file::AtomicWriteFile;

use super::{
    Folder, Status, Verb,
    files::{BEST, REPORT},
};
use crate::{
    error::{Error, Result},
    output::{
        csv::{self, CARD_WINS, COMPARE, DISTRIBUTIONS, SUMMARY, Sheet, TUNE},
        report,
    },
    sim::{Distribution, Runner},
    study::{Answer, Point, Question},
};

impl Folder<'_> {
    /// Plays what the folder does not hold yet, and leaves it finished.
    pub fn answer(mut self, question: Question, runner: Runner) -> Result<(Answer, Status)> {
        let recipe = self.recipe;
        let path = self.path().join(DISTRIBUTIONS);
        let failed = || Error::io(format!("write {}", path.display()));
        let keys: Vec<&str> = recipe.grid.keys().collect();
        let start = || {
            Sheet::of_distributions(
                AtomicWriteFile::options().read(true).open(&path)?,
                &keys,
                recipe.shard.is_some(),
            )
        };
        let mut sheet = (recipe.verb == Verb::Sweep).then(start).transpose().map_err(failed())?;
        let mut sink = |point: &Point, distributions: &[Distribution]| {
            sheet
                .iter_mut()
                .try_for_each(|sheet| sheet.distributions(&csv::scenario_cells(point), distributions))
                .map_err(failed())
        };
        let mut runner = runner.with_store(&mut self);
        let answer = question.answer(&recipe.study, &mut runner, Some(&mut sink));
        let status = Status::of(&runner);
        drop(runner);
        // Only a fault of the machine can be mended and resumed from.
        let answer =
            answer.inspect_err(|error| self.is_worth_keeping &= matches!(error, Error::Io { .. }))?;
        self.begin()?;
        match sheet.map(Sheet::finish).transpose().map_err(failed())? {
            Some(file) if status == Status::Partial && recipe.shard.is_none() => {
                self.write(DISTRIBUTIONS, |out| mark_partial(file, out))?
            }
            Some(file) => file.commit().map_err(failed())?,
            None => {}
        }
        self.finish(&answer, status).map(|()| (answer, status))
    }

    /// Writes every file that the answer holds the content of.
    pub fn finish(mut self, answer: &Answer, status: Status) -> Result<()> {
        let recipe = self.recipe;
        let is_partial = recipe.partial_note(status).is_some();
        match answer {
            Answer::Tuning(tuning) => {
                self.write(TUNE, |out| csv::tune(out, tuning, is_partial))?;
                if let Some(best) = tuning.best().filter(|_| !is_partial) {
                    let settings = recipe.settings_at(&best.point)?;
                    self.write(BEST, |out| out.write_all(settings.as_bytes()))?;
                }
            }
            Answer::Comparison(comparison) => {
                self.write(COMPARE, |out| csv::compare(out, comparison, is_partial))?
            }
            Answer::Figures(figures) => figures
                .fairness
                .iter()
                .try_for_each(|cards| self.write(CARD_WINS, |out| csv::card_wins(out, cards, is_partial)))?,
            Answer::Sweep(_) => {}
        }
        if !matches!(answer, Answer::Tuning(_)) {
            self.write(SUMMARY, |out| csv::summary(out, answer, is_partial))?;
        }
        if matches!(answer, Answer::Figures(_) | Answer::Comparison(_)) {
            self.write(DISTRIBUTIONS, |out| csv::distributions(out, answer, is_partial))?;
        }
        self.write(REPORT, |out| out.write_all(report::page(answer, recipe, status).as_bytes()))?;
        self.close(status)
    }
}

impl Status {
    pub fn of(runner: &Runner) -> Self {
        if runner.was_cut_short() { Self::Partial } else { Self::Complete }
    }
}

/// Copies a sheet that was begun in the hope of finishing, with the column that says it did not.
fn mark_partial(mut sheet: AtomicWriteFile, out: &mut dyn Write) -> io::Result<()> {
    sheet.rewind()?;
    for (index, line) in BufReader::new(sheet).lines().enumerate() {
        writeln!(out, "{},{}", line?, if index == 0 { "partial" } else { "true" })?;
    }
    Ok(())
}
