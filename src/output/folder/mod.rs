//! The run folder: claimed before the first game, saved as the run goes, never half written.

mod aside;
mod files;
mod identity;
mod journal;
mod lock;
mod recipe;
mod record;
mod repeat;
mod results;
mod saved;
mod shell;

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use aside::Aside;
use files::{CARDS, PAGES, TALLIES};
pub use files::{REPORT, RUN};
use identity::Identity;
use journal::Journal;
pub use lock::Claim;
pub use recipe::{Recipe, Verb};
pub use record::{Count, Record, SavedVariant, Status};
pub use saved::{Saved, Shards};
pub use shell::shell_line;

use crate::{
    error::{Error, Result, refuse},
    sim::{Attachment, Part, PartId, Store, settings::Layer},
};

/// What to do with a run that the folder already holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupied {
    Refuse,
    Replace,
    Resume,
}

/// The folder of a run in progress. What it held before is moved aside once there is something to save, and
/// put back if the run fails.
pub struct Folder<'a> {
    claim: Claim,
    recipe: &'a Recipe<'a>,
    journal: Option<Journal>,
    /// The files that this run replaces: those that it writes, and the results of the run that was there.
    replaces: Vec<&'static str>,
    /// Set from the first save until the folder is closed.
    aside: Option<Aside>,
    /// Whether what is saved so far could be resumed to an end.
    is_worth_keeping: bool,
}

impl<'a> Folder<'a> {
    pub fn open(path: &Path, recipe: &'a Recipe<'a>, occupied: Occupied) -> Result<Self> {
        recipe.attachment.iter().try_for_each(|file| check_copy(file, path, recipe.verb))?;
        let resumes = occupied == Occupied::Resume && path.join(RUN).exists();
        let results = files::results(recipe.verb, &recipe.to_toml(Status::Partial));
        let mut written = [&[RUN][..], &results].concat();
        match recipe.verb {
            Verb::Cards => written.extend([CARDS, PAGES]),
            _ => written.extend(recipe.attachment.iter().map(|file| file.name)),
        }
        let claim = Claim::new(path, if resumes || occupied == Occupied::Replace { &[] } else { &written })?;
        let earlier = files::results_in(path);
        let is_input = |name: &str| recipe.inputs.iter().any(|input| is_same_place(input, &path.join(name)));
        // A run may be repeated from its own `run.toml`.
        if let Some(name) = written.iter().find(|&&name| is_input(name) && (name != RUN || earlier.is_none()))
        {
            refuse!(
                "the run would write over {}, which it reads; move that file, or choose another --out",
                path.join(name).display()
            );
        }
        let is_foreign = |name: &&&str| earlier.as_ref().is_some_and(|earlier| !earlier.contains(name));
        if let Some(file) =
            results.iter().filter(is_foreign).map(|name| path.join(name)).find(|file| file.exists())
        {
            refuse!(
                "the run would write over {}, which the run there did not write; move that file, or choose another --out",
                file.display()
            );
        }
        let stale = earlier.into_iter().flatten().filter(|name| !written.contains(name) && !is_input(name));
        let replaces = written.iter().copied().chain(stale).collect();
        let mut folder =
            Self { claim, recipe, journal: None, replaces, aside: None, is_worth_keeping: false };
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
            folder.replaces.retain(|name| results.contains(name) && *name != TALLIES);
        }
        Ok(folder)
    }

    pub fn warning(&self) -> Option<&str> {
        self.claim.warning.as_deref()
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
        self.is_worth_keeping = true;
        self.write_recipe(status)
    }

    fn begin(&mut self) -> Result<()> {
        if self.aside.is_some() {
            return Ok(());
        }
        // Results of an earlier run, or of an earlier interruption, must not pass for this one's.
        let aside = Aside::new(self.path(), self.replaces.clone());
        self.aside = Some(aside.map_err(Error::io(format_args!("clear {}", self.path().display())))?);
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
        self.journal.as_mut().map_or(Ok(()), |journal| journal.append(parts))?;
        self.is_worth_keeping = true;
        Ok(())
    }
}

impl Drop for Folder<'_> {
    fn drop(&mut self) {
        // The run's own error, if it has one, says more than a failure to tidy up would.
        let _ = self.aside.as_ref().map(if self.is_worth_keeping { Aside::discard } else { Aside::restore });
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
