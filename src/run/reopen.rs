//! Answers from run folders alone: the same study again, on games that have been played already.

use std::path::{Path, PathBuf};

use super::{
    Answer, Command, Destination, Host, Status,
    execute::{answer, answer_in},
    folder::{Folder, Saved, Shards, is_same_place},
    question::Question,
};
use crate::{
    error::{Result, refuse},
    sim::{Mode, Store},
};

/// The answer of a saved run.
pub fn reopen(path: &Path, host: &Host) -> Result<Answer> {
    let saved = Saved::open(path, host)?;
    if saved.run.command == Command::Cards {
        refuse!("{} holds cards, not games; open its cards.html", path.display());
    }
    let mut tallies = saved.run.command.plays_games().then(|| saved.tallies()).transpose()?;
    let mode = if saved.status == Status::Complete { Mode::ReadComplete } else { Mode::ReadPartial };
    let store = tallies.as_mut().map(|tallies| tallies as &mut dyn Store);
    answer(&saved.run, Question::new(&saved.run)?, host, mode, store, None)
}

/// Joins the shards of a run into what one machine would have written.
pub fn merge(
    shards: &[PathBuf],
    host: &Host,
    Destination { path, occupied, writer }: Destination,
) -> Result<Answer> {
    if shards.iter().any(|shard| is_same_place(path, shard)) {
        refuse!("{} is one of the shards; choose another ⟦out⟧", path.display());
    }
    let Shards { run, mut tallies } = Shards::open(shards, host)?;
    let question = Question::new(&run)?;
    let mut folder = Folder::open(path, &run, occupied, host.monitor)?;
    Shards::merge(&mut tallies, &mut folder)?;
    answer_in(folder, writer, &run, question, host, Mode::ReadPartial)
}
