//! The run folder: claimed before the first game, saved as the run goes, never half written.

mod identity;
mod journal;
mod recipe;
mod record;
mod repeat;
mod results;
mod saved;

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use identity::Identity;
use journal::{Journal, TALLIES};
pub use recipe::{Recipe, Verb};
pub use record::{Count, Record, SavedVariant, Status};
pub use repeat::shell_line;
pub use results::REPORT;
pub use saved::{Saved, Shards};

use crate::{
    error::{Error, Result, refuse},
    output::cards::PAGES,
    sim::{Attachment, Part, PartId, Store, settings::Layer},
};

pub const RUN: &str = "run.toml";
const LOCK: &str = ".lock";

/// What to do with a run that the folder already holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupied {
    Refuse,
    Replace,
    Resume,
}

/// The sole right to write in a folder, for as long as it is held.
pub struct Claim {
    pub path: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Claim {
    /// Refuses if any of the files `to_keep` is there.
    pub fn new(path: &Path, to_keep: &[&str]) -> Result<Self> {
        let name = path.display();
        let check_is_free = || match to_keep.iter().find(|file| path.join(file).exists()) {
            Some(file) => refuse!(
                "{name} already holds {file}; choose another --out, or give --force to replace the run there"
            ),
            None => Ok(()),
        };
        let unusable =
            |why: io::Error| Error::Input(format!("cannot write in {name}: {why}; choose another --out"));
        check_is_free()?;
        fs::create_dir_all(path).map_err(unusable)?;
        let lock = File::create(path.join(LOCK)).map_err(unusable)?;
        match lock.try_lock() {
            Ok(()) => check_is_free()?,
            Err(TryLockError::WouldBlock) => {
                refuse!("another run is writing in {name}; wait for it, or choose another --out")
            }
            Err(TryLockError::Error(why)) => return Err(unusable(why)),
        }
        AtomicWriteFile::open(path.join(RUN)).and_then(AtomicWriteFile::discard).map_err(unusable)?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write_atomically(&self.path.join(name), content)
    }
}

/// The folder of a run in progress. What it held before is touched only once there is something to save.
pub struct Folder<'a> {
    claim: Claim,
    recipe: &'a Recipe<'a>,
    journal: Option<Journal>,
    has_begun: bool,
}

impl<'a> Folder<'a> {
    /// `extra` names files, beyond the usual, that the run will write.
    pub fn open(path: &Path, recipe: &'a Recipe<'a>, occupied: Occupied, extra: &[&str]) -> Result<Self> {
        recipe.attachment.iter().try_for_each(|file| check_copy(file, path, recipe.verb))?;
        let resumes = occupied == Occupied::Resume && path.join(RUN).exists();
        let attached = recipe.attachment.iter().map(|file| file.name);
        let ours: Vec<&str> =
            [RUN].into_iter().chain(results::FILES).chain(attached).chain(extra.iter().copied()).collect();
        let claim = Claim::new(path, if resumes || occupied == Occupied::Replace { &[] } else { &ours })?;
        let mut folder = Self { claim, recipe, journal: None, has_begun: false };
        if resumes {
            let (toml, name) = (Layer::read_text(&path.join(RUN))?, path.display());
            let (saved, record) = (Identity::of(&toml), Record::from_toml(&toml, &path.join(RUN))?);
            if let Some(stream) = record.stream.filter(|&stream| stream != recipe.stream)
                && record.game.as_deref() == Some(recipe.study.game.name())
            {
                refuse!(
                    "{name} was played on stream version {stream} and this is {}, so its seed now gives other games. `oddsmith report` still draws it; to play it again, choose another --out or give --force",
                    recipe.stream
                );
            }
            if let Some(difference) = saved.difference(&folder.identity()) {
                refuse!(
                    "{name} holds another run: there, {difference}. Repeat its command, or start afresh with --force"
                );
            }
            folder.journal =
                path.join(TALLIES).exists().then(|| Journal::open(path, saved.fingerprint())).transpose()?;
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.claim.path
    }

    pub fn write(
        &mut self,
        name: &str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        self.begin()?;
        self.claim.write(name, content)
    }

    /// Writes `run.toml` last, so that a run that calls itself complete is.
    pub fn close(mut self, status: Status) -> Result<()> {
        self.begin()?;
        if let Some(journal) = self.journal.take().filter(|_| status == Status::Complete) {
            journal.close()?;
        }
        self.write_recipe(status)
    }

    fn begin(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            return Ok(());
        }
        // Results of an earlier run, or of an earlier interruption, must not pass for this one's.
        let stale = results::FILES.into_iter().filter(|&file| file != TALLIES || self.journal.is_none());
        for path in stale.map(|file| self.path().join(file)).filter(|path| path.exists()) {
            fs::remove_file(&path).map_err(Error::io(format_args!("remove {}", path.display())))?;
        }
        self.write_recipe(Status::Partial)?;
        if let Some(file) = &self.recipe.attachment {
            self.claim.write(file.name, |out| out.write_all(&file.content))?;
        }
        if self.journal.is_none() && self.recipe.verb.plays_games() {
            self.journal = Some(Journal::create(self.path(), self.identity().fingerprint())?);
        }
        Ok(())
    }

    fn write_recipe(&self, status: Status) -> Result<()> {
        self.claim.write(RUN, |out| out.write_all(self.recipe.to_toml(status).as_bytes()))
    }

    fn identity(&self) -> Identity {
        Identity::of(&self.recipe.to_toml(Status::Partial))
    }
}

impl Store for Folder<'_> {
    fn load(&mut self, id: PartId) -> Result<Option<Part>> {
        self.journal.as_mut().map_or(Ok(None), |journal| journal.load(id))
    }

    fn save(&mut self, parts: &[&Part]) -> Result<()> {
        self.begin()?;
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(parts))
    }
}

/// Even `--force` does not write the copy of a card file over its original, or over cards that are set for print.
fn check_copy(file: &Attachment, folder: &Path, verb: Verb) -> Result<()> {
    let copy = folder.join(file.name);
    let is_original = is_same_place(&copy, &file.original);
    let is_for_print = verb != Verb::Cards && folder.join(PAGES).exists();
    if (is_original || is_for_print) && fs::read(&copy).is_ok_and(|there| there != file.content) {
        refuse!(
            "the run would write over {}, which holds other cards or another form of them; choose another --out",
            copy.display()
        );
    }
    Ok(())
}

/// Whether both paths exist and lead to one file or folder.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn write_atomically(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let write = || {
        let mut out = BufWriter::new(AtomicWriteFile::open(path)?);
        content(&mut out)?;
        out.into_inner()?.commit()
    };
    write().map_err(Error::io(format_args!("write {}", path.display())))
}
