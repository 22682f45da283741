//! The run folder: locked before the first game, saved as the run goes, never half written.

mod backup;
mod checksum;
mod destination;
mod draft;
mod games_file;
mod identity;
mod journal;
mod keeping;
mod lock;
mod manifest;
pub mod ownership;
mod reopen;
mod results;
mod saved;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use backup::Backup;
use checksum::Checksum;

use super::{Command, files::CALL_ORDERS};
pub use destination::{Destination, run_in};
pub use draft::Draft;
use games_file::GamesFile;
use identity::Identity;
use journal::Journal;
pub use keeping::keep;
pub use lock::FolderLock;
use manifest::{Entry, Kind};
use oddsmith_core::{
    error::{Error, ErrorKind, Result},
    sim::{Monitor, SavedTally, Store, TallyId},
};
use ownership::{Newcomer, is_there};
pub use reopen::{load, merge, reopen};

use super::{
    Host, Status,
    checked::CheckedRun,
    files::{self, CALLS, CARDS, GAMES, RUN, TALLIES},
};

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// What to do if the folder already holds a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occupied {
    /// Give an error, and leave the folder as it is.
    Refuse,
    /// Replace that run's files.
    Replace,
    /// Go on with that run, which must be the same question.
    Resume,
}

/// The folder of a run in progress. The files of an earlier run are moved to a backup once there is something to save,
/// and are put back if this run fails.
pub(super) struct Folder<'a> {
    lock: FolderLock,
    run: &'a CheckedRun<'a>,
    monitor: &'a dyn Monitor,
    journal: Option<Journal>,
    games: Option<GamesFile>,
    /// Whether the run goes on with the files that are there.
    resumes: bool,
    writes: Vec<&'static str>,
    /// The files that are set aside at the first save, so that they are not mistaken for new ones.
    replaces: Vec<&'static str>,
    /// Set from the first save on.
    backup: Option<Backup>,
    /// Whether the run could be resumed and finished from what is saved so far.
    is_worth_keeping: bool,
    last_saved: Instant,
}

impl<'a> Folder<'a> {
    pub fn open(path: &Path, run: &'a CheckedRun<'a>, occupied: Occupied, host: &Host<'a>) -> Result<Self> {
        let resumes = occupied == Occupied::Resume && path.join(RUN).exists();
        let may_replace = resumes || occupied == Occupied::Replace;
        let mut newcomer = Newcomer {
            command: run.command,
            writes: files::of_run(run.command, &run.to_toml(Status::Partial)),
            inputs: run.setup.resolver.files.paths(),
            cards: run.card_copy.as_ref().map(|copy| &copy.content[..]),
        };
        if resumes {
            // These two are checked by their meaning: they must be of this very run.
            newcomer.writes.retain(|name| ![RUN, TALLIES].contains(name));
        }
        let lock = FolderLock::new(path, |manifest| {
            if resumes {
                saved::check_is_same_run(path, run, host)?;
            }
            newcomer.check(path, manifest, may_replace)
        })?;
        lock.warning.iter().for_each(|warning| host.monitor.warn(warning));
        newcomer.spare_its_cards(path);

        let mut replaces = newcomer.writes.clone();
        let mut games = GamesFile::of(run, path)?;
        let mut journal = None;
        if resumes {
            replaces.retain(|&name| name != GAMES);
            games = games.map(GamesFile::fitted_to_saved);
            journal = saved::journal_to_resume(path, run)?;
        } else if may_replace {
            replaces.extend(newcomer.stale(path, &lock.manifest));
        }
        if replaces.contains(&CALLS) {
            host.monitor.warn("the call orders in this folder were made for the old cards, so they are removed along with those cards; run `oddsmith calls` again for the new cards");
        }
        if run.command == Command::Cards {
            for name in CALL_ORDERS.iter().filter(|name| is_there(path, name) && !replaces.contains(name)) {
                host.monitor.warn(&format!(
                    "{name} may be a file of yours, so it stays, but it is not about the new cards"
                ));
            }
        }
        Ok(Self {
            lock,
            run,
            monitor: host.monitor,
            journal,
            games,
            resumes,
            writes: newcomer.writes,
            replaces,
            backup: None,
            is_worth_keeping: false,
            last_saved: Instant::now(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.lock.path
    }

    /// Notes that the run failed. What it saved is kept only after an I/O error, since the user can fix that and resume.
    pub fn fail(&mut self, error: &Error) {
        self.is_worth_keeping &= error.kind() == ErrorKind::Io;
    }

    /// Writes the results first and `run.toml` last, so that a run marked as complete always has all its files.
    pub fn finish(mut self, status: Status, mut results: Vec<Draft>) -> Result<()> {
        self.begin()?;
        let games = self.games.as_mut().map(GamesFile::finish).transpose()?;
        results.retain(|draft| self.writes.contains(&draft.name));
        self.lock.add(results).map_err(|error| match error.kind() {
            ErrorKind::Input if self.is_worth_keeping => error.reworded(|why| {
                format!("{why}. The games are saved, and ⟦resume⟧ will then write their results")
            }),
            _ => error,
        })?;
        let mut tallies = None;
        if let Some(journal) = self.journal.take() {
            if status == Status::Complete {
                journal.close()?;
            }
            tallies = Some(Entry::of_file(self.path(), TALLIES, Kind::Whole)?);
        }
        self.lock.list(games.into_iter().chain(tallies))?;
        self.is_worth_keeping = true;
        self.lock.add(vec![self.run_file(status)?])
    }

    /// Clears the way, and writes the files that a run has from its start.
    fn begin(&mut self) -> Result<()> {
        if self.backup.is_some() {
            return Ok(());
        }
        let backup = self.backup.insert(self.lock.set_aside(&self.replaces)?);
        if self.resumes && self.lock.manifest.kind_of(&self.lock.path, RUN) != Some(Kind::Whole) {
            // It describes this run, but it may also have the user's comments.
            backup.copy(RUN)?;
            self.lock.list([Entry::of_file(&self.lock.path, RUN, Kind::Presumed)?])?;
        }
        let heading = Journal::heading(Identity::of_run(self.run).fingerprint());
        if let Some(journal) = &mut self.journal {
            // The tallies come first: under their new heading they are accepted beside the old `run.toml` too.
            let checksum = Checksum::of(heading.as_bytes());
            self.lock.list([Entry { name: TALLIES, kind: Kind::Growing, checksum }])?;
            journal.set_heading(&heading)?;
        }
        let mut drafts = vec![self.run_file(Status::Partial)?];
        // The cards that `cards` deals are a result, and are written with its other results.
        if let Some(copy) = &self.run.card_copy
            && self.run.command.plays_games()
            && self.writes.contains(&CARDS)
        {
            drafts.push(Draft::of(self.path(), CARDS, |out| out.write_all(&copy.content))?);
        }
        self.lock.add(drafts)?;
        if self.journal.is_none() && self.run.command.plays_games() {
            let draft = Draft::of(self.path(), TALLIES, |out| out.write_all(heading.as_bytes()))?;
            self.lock.add_as(Kind::Growing, vec![draft])?;
            self.journal = Some(Journal::open(self.path(), &[heading])?);
        }
        match &self.games {
            Some(games) if self.resumes && is_there(self.path(), GAMES) => self.lock.list([games.entry()]),
            Some(games) => self.lock.add_as(Kind::Growing, vec![games.draft(&self.lock.path)?]),
            None => Ok(()),
        }
    }

    fn run_file(&self, status: Status) -> Result<Draft> {
        Draft::of(self.path(), RUN, |out| out.write_all(self.run.to_toml(status).as_bytes()))
    }
}

impl Store for Folder<'_> {
    fn load(&mut self, id: TallyId) -> Result<Option<SavedTally>> {
        self.journal.as_mut().map_or(Ok(None), |journal| journal.load(id))
    }

    fn save(&mut self, parts: &[&SavedTally]) -> Result<()> {
        self.begin()?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(parts))?;
        self.is_worth_keeping = true;
        self.last_saved = Instant::now();
        self.games.iter().try_for_each(|games| self.lock.list_grown(games.entry()))
    }

    fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= SAVE_EVERY
    }

    fn write_rows(&mut self, offset: u64, rows: &[u8]) -> Result<()> {
        self.begin()?;
        self.games.iter_mut().try_for_each(|games| games.write(offset, rows))
    }
}

impl Drop for Folder<'_> {
    fn drop(&mut self) {
        // Windows cannot remove a file that is open.
        self.games = None;
        let Some(backup) = &self.backup else { return };
        // The run's own error, if it has one, says more than a failure to tidy up would.
        if !self.is_worth_keeping {
            _ = self.lock.restore(backup, &self.replaces);
        } else if let Ok(Some(warning)) = self.lock.settle(backup) {
            self.monitor.warn(&warning);
        }
    }
}
