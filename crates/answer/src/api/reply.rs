//! An answer, in every form that a front end may want.

use std::{
    io::{self, Write},
    sync::Arc,
};

use oddsmith_core::{
    error::{Result, refuse},
    sim::Outcome,
    stats::Estimate,
    text::Spelling,
};
use oddsmith_output::{Findings, frame::Column, prose::TextSummary, terminal};

use super::Context;
use crate::{
    bingo::print,
    run::{
        self, Answer, Found,
        files::{BYTE_ORDER_MARK, Content, is_table},
    },
};

pub(super) const HAS_NO_ESTIMATES: &str = "only a simulation or the odds of one scenario can give any statistic afterwards; ask for it with ⟦show⟧, and read it from the tables";

/// The answer to a question. Its JSON and its files are written only when they are asked for, since they can be large.
pub struct Reply {
    #[doc(hidden)]
    pub answer: Answer,
    #[doc(hidden)]
    pub summary: TextSummary,
    /// How many threads worked on it.
    #[doc(hidden)]
    pub threads: usize,
    sentences: Vec<String>,
    warnings: Vec<String>,
    /// How many of them the monitor was told.
    warnings_told: usize,
    spelling: Arc<dyn Spelling>,
}

/// Whether the answer is the one that was hoped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The question was answered.
    Answered,
    /// `tune` found no settings that meet the targets, or `calls` found too few orders. A `tune` that was
    /// cancelled has none yet either, and is [partial](Reply::is_partial).
    NotFound,
    /// `check` found faults.
    Faulty,
}

impl Reply {
    /// The answer in plain words, the most important sentence first.
    pub fn sentences(&self) -> &[String] {
        &self.sentences
    }

    /// The sentences, notes and tables, laid out for a terminal.
    pub fn text(&self) -> String {
        terminal::answer(self.answer.found.findings(), &self.summary, "")
    }

    /// All that the user should be warned of: what the monitor was told, and then what is doubtful in the answer.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Whether it has only some of the games, because the question was cancelled or asks for one shard.
    pub fn is_partial(&self) -> bool {
        self.answer.run.is_partial()
    }

    /// Whether the answer is the one that was hoped for.
    pub fn verdict(&self) -> Verdict {
        match (&self.answer.found, self.answer.found.findings()) {
            (_, Some(Findings::Tuning(tuning))) if tuning.best().is_none() => Verdict::NotFound,
            (Found::Calls(calls), _) if calls.draws.orders.len() < calls.wanted => Verdict::NotFound,
            (Found::Check(inspection), _) if !inspection.is_sound() => Verdict::Faulty,
            _ => Verdict::Answered,
        }
    }

    /// Any statistic, such as `"P(rounds<=40)"`, of a question with a single scenario. It is `None` if its metric
    /// was never observed.
    pub fn estimate(&self, stat: &str) -> Result<Option<Estimate>> {
        let estimate = || match self.answer.found.findings() {
            Some(Findings::Figures(figures)) => figures.estimate(stat),
            _ => refuse!("{HAS_NO_ESTIMATES}"),
        };
        estimate().map_err(|error| error.reworded(|why| self.spelling.spell(why)))
    }

    /// Writes its files into a folder. The tallies are not among them, so to merge a run or draw it again,
    /// use [`Context::save_in`]. With `may_replace`, it replaces the files of an earlier run, but never any others.
    #[cfg(not(target_family = "wasm"))]
    pub fn save(&self, folder: &std::path::Path, may_replace: bool) -> Result<()> {
        use crate::run::folder::{keep, ownership::Newcomer};
        let Answer { command, inputs, card_copy, .. } = &self.answer;
        let newcomer = Newcomer {
            command: *command,
            writes: self.file_names(),
            inputs: inputs.clone(),
            cards: card_copy.as_deref(),
        };
        keep(folder, newcomer, run::files_of(&self.answer), may_replace)
            .map_err(|error| error.reworded(|why| self.spelling.spell(why)))
    }

    /// The command line that gives the same answer. `calls` and `check` have none.
    pub fn repeat_command(&self) -> Option<&str> {
        Some(self.answer.run.repeat.as_str()).filter(|line| !line.is_empty())
    }

    /// The whole answer as one JSON object, which the manual's page on JSON describes.
    pub fn json(&self) -> String {
        in_memory(|out| self.write_json(out))
    }

    /// Writes what [`json`](Self::json) gives, without holding it all in memory.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        run::write_json(out, &self.answer, &*self.spelling)
    }

    /// The names of its files, such as `summary.csv`, `run.toml` and `report.html`. A page to look at comes last.
    pub fn file_names(&self) -> Vec<&'static str> {
        run::files_of(&self.answer).into_iter().map(|(name, _)| name).collect()
    }

    /// The text of one of its files, without a byte-order mark.
    pub fn file(&self, name: &str) -> Option<String> {
        self.content(name).map(in_memory)
    }

    /// Writes one of its files as it is saved, without holding it all in memory. A CSV file that holds other than ASCII
    /// begins with a byte-order mark. A name that the reply lacks is an error.
    pub fn write_file(&self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, format!("this answer has no file {name}"));
        let content = || self.content(name).ok_or_else(missing);
        if is_table(name) && content()?(&mut OnlyAscii).is_err() {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        content()?(out)
    }
}

#[doc(hidden)]
impl Reply {
    pub(super) fn new(answer: Answer, mut warnings: Vec<String>, threads: usize, context: &Context) -> Self {
        let spelling = Arc::clone(&context.spelling);
        let summary = run::summary(&answer, &*spelling);
        let warnings_told = warnings.len();
        warnings.extend_from_slice(&summary.warnings);
        warnings.extend(print::print_warning(&answer).map(|warning| spelling.spell(&warning)));
        let sentences = [&summary.lead[..], &summary.doubts].concat();
        Self { answer, summary, threads, sentences, warnings, warnings_told, spelling }
    }

    /// Those that the monitor was not told.
    pub fn closing_warnings(&self) -> &[String] {
        &self.warnings[self.warnings_told..]
    }

    /// One of its CSV files as typed columns. A playlist is none of them.
    pub fn columns(&self, name: &str) -> Option<Vec<Column>> {
        self.file_names().contains(&name).then(|| run::columns(&self.answer, name))?
    }

    /// What a simulation's figures were worked out from.
    pub fn outcome(&self) -> Option<&Outcome> {
        let Findings::Figures(figures) = self.answer.found.findings()? else { return None };
        figures.outcome.as_deref()
    }

    fn content(&self, name: &str) -> Option<Content<'_>> {
        run::files_of(&self.answer).into_iter().find(|(own, _)| *own == name).map(|(_, content)| content)
    }
}

fn in_memory(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes whatever is written");
    String::from_utf8(bytes).expect("every file is text")
}

/// Takes ASCII, and fails at the first byte that is not.
struct OnlyAscii;

impl Write for OnlyAscii {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_ascii() { Ok(bytes.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
