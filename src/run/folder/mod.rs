//! The run folder: locked before the first game, saved as the run goes, never half written.

mod backup;
mod destination;
mod games_file;
mod identity;
mod journal;
mod keeping;
mod lock;
pub mod ownership;
mod reopen;
mod saved;

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use backup::Backup;
pub use destination::{Destination, ResultWriter, run_in};
use games_file::GamesFile;
use identity::Identity;
use journal::Journal;
pub use keeping::keep;
pub use lock::FolderLock;
use ownership::{OwnFiles, check_writable};
pub use reopen::{merge, reopen};

use super::{
    Command, RunTable, Status,
    checked::{CardCopy, CheckedRun},
    files::{self, CALLS, CARDS, GAMES, PAGES, RUN, TALLIES},
};
use crate::{
    error::{Error, Result, refuse},
    sim::{Monitor, SavedTally, Store, TallyId},
    text,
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
    journal: Option<Journal>,
    games: Option<GamesFile>,
    /// The files that this run replaces: those that it writes, and the results of the run that was there.
    replaces: Vec<&'static str>,
    /// Set from the first save on.
    backup: Option<Backup>,
    /// Whether the run could be resumed and finished from what is saved so far.
    is_worth_keeping: bool,
    last_saved: Instant,
}

impl<'a> Folder<'a> {
    pub fn open(
        path: &Path,
        run: &'a CheckedRun<'a>,
        occupied: Occupied,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        run.card_copy.iter().try_for_each(|copy| check_copy(copy, path, run.command))?;
        let resumes = occupied == Occupied::Resume && path.join(RUN).exists();
        let written = files::of_run(run.command, &run.to_toml(Status::Partial));
        let may_replace = resumes || occupied == Occupied::Replace;
        let lock = FolderLock::new(path, || check_folder(path, run, &written, may_replace))?;
        lock.warning.iter().for_each(|warning| monitor.warn(warning));
        let replaces = to_replace(path, run, &written);
        if replaces.contains(&CALLS) {
            monitor.warn("the call orders in this folder were made for the old cards, so they are removed along with those cards; run `oddsmith calls` again for the new cards");
        }
        let mut folder = Self {
            lock,
            run,
            journal: None,
            games: GamesFile::of(run, path)?,
            replaces,
            backup: None,
            is_worth_keeping: false,
            last_saved: Instant::now(),
        };
        if resumes {
            folder.journal = folder.saved_journal()?;
            folder
                .replaces
                .retain(|name| written.contains(name) && ![RUN, CARDS, TALLIES, GAMES].contains(name));
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.lock.path
    }

    /// Notes that the run failed. What it saved is kept only after an I/O error, since the user can fix that and resume.
    pub fn fail(&mut self, error: &Error) {
        self.is_worth_keeping &= matches!(error, Error::Io { .. });
    }

    /// Writes the results first and `run.toml` last, so that a run marked as complete always has all its files.
    pub fn finish(
        mut self,
        status: Status,
        write_results: impl FnOnce(&FolderLock) -> Result<()>,
    ) -> Result<()> {
        self.begin()?;
        self.games.iter_mut().try_for_each(GamesFile::finish)?;
        write_results(&self.lock)?;
        if let Some(journal) = self.journal.take().filter(|_| status == Status::Complete) {
            journal.close()?;
        }
        self.is_worth_keeping = true;
        self.write_run_file(status)
    }

    /// Opens the folder's saved tallies, if there are any. Refuses if the folder holds a different run.
    fn saved_journal(&self) -> Result<Option<Journal>> {
        let (path, name) = (self.path(), self.path().display());
        let toml = text::read(&path.join(RUN), files::RUN_MEGABYTES)?;
        let (saved, header) = (Identity::of(&toml), RunTable::from_toml(&toml, &path.join(RUN))?.header);
        if let Some(stream) = header.stream.filter(|&stream| stream != self.run.stream)
            && header.game.as_deref() == Some(self.run.setup.game().name())
        {
            refuse!(
                "{name} was played on stream version {stream} and this is {}, so its seed now gives other games. `oddsmith report` still draws it; to play it again, choose another ⟦out⟧ or give ⟦force⟧",
                self.run.stream
            );
        }
        if let Some(difference) = saved.difference(&self.identity()) {
            refuse!(
                "{name} holds another run: there, {difference}. Repeat its command, or start afresh with ⟦force⟧"
            );
        }
        path.join(TALLIES).exists().then(|| Journal::open(path, saved.fingerprint())).transpose()
    }

    fn begin(&mut self) -> Result<()> {
        if self.backup.is_some() {
            return Ok(());
        }
        // Move away the results of an earlier run, or of this run when it was interrupted, so that they are not
        // mistaken for new ones.
        let backup = Backup::new(self.path(), self.replaces.clone());
        self.backup = Some(backup.map_err(Error::io(format_args!("clear {}", self.path().display())))?);
        self.write_run_file(Status::Partial)?;
        // For `cards`, `cards.csv` is a result, and is written with the other results.
        if let Some(copy) = self.run.card_copy.as_ref().filter(|_| self.run.command != Command::Cards) {
            self.lock.write(CARDS, |out| out.write_all(&copy.content))?;
        }
        if self.journal.is_none() && self.run.command.plays_games() {
            self.journal = Some(Journal::create(self.path(), self.identity().fingerprint())?);
        }
        Ok(())
    }

    fn write_run_file(&self, status: Status) -> Result<()> {
        self.lock.write(RUN, |out| out.write_all(self.run.to_toml(status).as_bytes()))
    }

    fn identity(&self) -> Identity {
        Identity::of(&self.run.to_toml(Status::Partial))
    }
}

/// Refuses if the run would overwrite one of its own inputs, a file of the user's, or, unless `may_replace` is set, any
/// file at all.
fn check_folder(path: &Path, run: &CheckedRun, written: &[&str], may_replace: bool) -> Result<()> {
    let own = OwnFiles::of(path);
    // A run may be repeated from its own `run.toml`, and its own copy of the cards.
    let overwritten_input = written.iter().find(|&&name| {
        is_input(run, &path.join(name)) && name != CARDS && !(name == RUN && own.includes(RUN))
    });
    if let Some(name) = overwritten_input {
        refuse!(
            "the run would write over {}, which it reads; move that file, or choose another ⟦out⟧",
            path.join(name).display()
        );
    }
    // Overwriting `cards.csv` loses nothing if the file already holds exactly these cards.
    let is_the_same = |copy: &CardCopy| fs::read(path.join(CARDS)).is_ok_and(|there| there == *copy.content);
    let is_own = |name: &str| own.includes(name) || (name == CARDS && run.card_copy.iter().any(is_the_same));
    check_writable(path, written, is_own, may_replace)
}

/// The files that a run writes, and the files of the folder's earlier run that could be mistaken for this run's.
fn to_replace(path: &Path, run: &CheckedRun, written: &[&'static str]) -> Vec<&'static str> {
    let OwnFiles { results, cards } = OwnFiles::of(path);
    // Call orders are valid only for the cards that they were found for, so new cards replace them too.
    let cards = cards.into_iter().filter(|_| run.command == Command::Cards);
    let is_stale = |name: &&str| !written.contains(name) && !is_input(run, &path.join(name));
    written.iter().copied().chain(results.into_iter().chain(cards).filter(is_stale)).collect()
}

fn is_input(run: &CheckedRun, file: &Path) -> bool {
    run.setup.resolver.files.paths().iter().any(|input| is_same_place(input, file))
}

impl Store for Folder<'_> {
    fn load(&mut self, id: TallyId) -> Result<Option<SavedTally>> {
        self.journal.as_mut().map_or(Ok(None), |journal| journal.load(id))
    }

    fn save(&mut self, parts: &[&SavedTally]) -> Result<()> {
        self.begin()?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(parts))?;
        (self.is_worth_keeping, self.last_saved) = (true, Instant::now());
        Ok(())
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
        // The run's own error, if it has one, says more than a failure to tidy up would.
        let _ =
            self.backup.as_ref().map(if self.is_worth_keeping { Backup::discard } else { Backup::restore });
    }
}

/// Even `--force` does not write the copy of a card file over its original, or over cards that have printable pages.
fn check_copy(file: &CardCopy, folder: &Path, command: Command) -> Result<()> {
    let copy = folder.join(CARDS);
    let is_original = is_same_place(&copy, &file.original);
    let is_for_print = command != Command::Cards && folder.join(PAGES).exists();
    if (is_original || is_for_print) && fs::read(&copy).is_ok_and(|there| there != *file.content) {
        refuse!(
            "the run would write over {}, which holds other cards or another form of them; choose another ⟦out⟧",
            copy.display()
        );
    }
    Ok(())
}

/// Whether both paths exist and lead to one file or folder.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
