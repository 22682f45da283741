//! Answers from run folders alone: the same study again, on games that have been played already.

use std::path::{Path, PathBuf};

use oddsmith_core::{
    error::{Result, refuse},
    sim::{Mode, Store},
};

use super::{
    Destination, Folder,
    destination::answer_in,
    ownership::{is_same_place, is_there},
    saved::{Saved, Shards},
};
use crate::run::{
    self, Answer, Command, Host, Question, Sources, Status,
    execute::answer,
    files::{RUN, TALLIES},
    prepared::Prepared,
};

/// The answer of a saved run.
pub fn reopen(path: &Path, host: &Host) -> Result<Answer> {
    let saved = Saved::open(path, host)?;
    if saved.run.command == Command::Cards {
        refuse!("{} holds cards, not games; open its cards.html", path.display());
    }
    if saved.run.command == Command::Kit {
        refuse!("{} holds a kit to print, not games; open its deck.html and rules.html", path.display());
    }
    let mut tallies = saved.run.command.plays_games().then(|| saved.tallies()).transpose()?;
    let mode = if saved.status == Status::Complete { Mode::ReadComplete } else { Mode::ReadPartial };
    let store = tallies.as_mut().map(|tallies| tallies as &mut dyn Store);
    answer(&saved.run, Prepared::new(&saved.run)?, host, mode, store, None)
}

/// The answer that a run folder holds. Printed cards are dealt again, and a run that was saved without its tallies is played again.
pub fn load(path: &Path, host: &Host) -> Result<Answer> {
    let saved = Saved::open(path, host)?;
    let plays = saved.run.command.plays_games() && !saved.run.options.exact;
    if plays && is_there(path, TALLIES) {
        return reopen(path, host);
    }
    let question = Question {
        config: Some(path.join(RUN)),
        ..Question::new(saved.run.command, saved.run.setup.game().name())
    };
    if plays {
        host.monitor.note(&format!("{} has no {TALLIES}, so its games are played again", path.display()));
    }
    run::run(Sources::read(&question, host)?, host)
}

/// Joins the shards of a run into what one machine would have written.
pub fn merge(
    shards: &[PathBuf],
    host: &Host,
    &Destination { ref path, occupied }: &Destination,
) -> Result<Answer> {
    if shards.iter().any(|shard| is_same_place(path, shard)) {
        refuse!("{} is one of the shards; choose another ⟦out⟧", path.display());
    }
    let Shards { run, mut tallies } = Shards::open(shards, host)?;
    let prepared = Prepared::new(&run)?;
    let mut folder = Folder::open(path, &run, occupied, host)?;
    Shards::merge(&mut tallies, &mut folder)?;
    answer_in(folder, &run, prepared, host, Mode::ReadPartial)
}
