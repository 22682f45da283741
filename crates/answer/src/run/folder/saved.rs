//! Run folders opened again, to be drawn or merged.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use oddsmith_core::{
    error::{Result, refuse},
    sim::{
        SavedTally, Store, TallyId,
        settings::{Disk, Files},
    },
    text,
};

use super::{games_file::GamesFile, identity::Identity, journal::Journal};
use crate::run::{
    Command, Host, Question, RunTable, Sources, Status,
    checked::CheckedRun,
    files::{CARDS, RUN, RUN_MEGABYTES, TALLIES},
};

pub struct Saved<'a> {
    pub path: PathBuf,
    pub run: CheckedRun<'a>,
    pub status: Status,
    /// The identity of the `run.toml` as it was written, perhaps by another release.
    identity: Identity,
}

impl<'a> Saved<'a> {
    pub fn open(path: &Path, host: &Host<'a>) -> Result<Self> {
        let file = path.join(RUN);
        if !file.exists() {
            refuse!(
                "{} holds no run, for it has no {RUN}; name a folder that was given as ⟦out⟧",
                path.display()
            );
        }
        let toml = host.files.read_settings(&file)?;
        let (RunTable { header, .. }, identity) = (RunTable::from_toml(&toml, &file)?, Identity::of(&toml));
        let command =
            header.command.zip(header.game.as_ref()).and_then(|(word, game)| Command::from_word(&word, game));
        let (Some(game), Some(command), Some(status)) = (header.game, command, header.status) else {
            refuse!(
                "{} does not say which game and command made it; copy it afresh, or run it again",
                file.display()
            );
        };
        let sources = Sources::read(&Question::new(command, &game).config(file), host)?;
        let mut run =
            CheckedRun::new(&Sources { saved_columns: GamesFile::columns_in(path), ..sources }, host)?;
        run.stream = header.stream.unwrap_or(run.stream);
        if command.plays_games()
            && run
                .card_copy
                .as_ref()
                .is_some_and(|copy| Some(crc32fast::hash(&copy.content)) != header.checksum)
        {
            refuse!("{} has changed since the run; restore it, or run it again", path.join(CARDS).display());
        }
        Ok(Self { path: path.into(), run, status, identity })
    }

    /// Opens the run's tallies. Refuses if the run is marked as complete but its tallies file lacks the `end` line.
    pub fn tallies(&self) -> Result<Tallies> {
        let journal = open_journal(&self.path, &self.identity, &self.run)?;
        if self.status == Status::Complete && !journal.is_sealed {
            refuse!(
                "the tallies in {} are damaged, for their end is missing; copy them afresh, or finish the run with ⟦resume⟧",
                self.path.display()
            );
        }
        Ok(Tallies { journal, games: GamesFile::of(&self.run, &self.path)?.map(GamesFile::fitted_to_saved) })
    }
}

/// Refuses unless the folder's run is `run`, and can be played on.
pub fn check_is_same_run(path: &Path, run: &CheckedRun, host: &Host) -> Result<()> {
    let name = path.display();
    let file = path.join(RUN);
    let toml = text::read(&file, RUN_MEGABYTES)?;
    let header = RunTable::from_toml(&toml, &file)?.header;
    if let Some(stream) = header.stream
        && stream != run.stream
        && header.game.as_deref() == Some(run.setup.game().name())
    {
        refuse!(
            "{name} was played on stream version {stream} and this is {}, so its seed now gives other games. `oddsmith report` still draws it; to play it again, choose another ⟦out⟧ or give ⟦force⟧",
            run.stream
        );
    }
    let wanted = Identity::of_run(run);
    let mut difference = Identity::of(&toml).difference(&wanted);
    if difference.is_some() {
        // Another release may have written the same run in other words.
        let on_disk = Host {
            games: host.games.clone(),
            files: Files::new(Disk),
            threads: host.threads.clone(),
            ..*host
        };
        if let Ok(saved) = Saved::open(path, &on_disk) {
            difference = Identity::of_run(&saved.run).difference(&wanted);
        }
    }
    match difference {
        Some(difference) => refuse!(
            "{name} holds another run: there, {difference}. Repeat its command, or give ⟦config⟧ {}, or start afresh with ⟦force⟧",
            file.display()
        ),
        None => Ok(()),
    }
}

/// The tallies that the folder has saved for `run`, if there are any.
pub fn journal_to_resume(path: &Path, run: &CheckedRun) -> Result<Option<Journal>> {
    let written = Identity::of(&text::read(&path.join(RUN), RUN_MEGABYTES)?);
    path.join(TALLIES).exists().then(|| open_journal(path, &written, run)).transpose()
}

/// A resumed run gives its tallies this release's heading before it rewrites `run.toml`, and may be killed in between.
fn open_journal(path: &Path, written: &Identity, run: &CheckedRun) -> Result<Journal> {
    Journal::open(path, &[written.fingerprint(), Identity::of_run(run).fingerprint()].map(Journal::heading))
}

/// Saved tallies, to be read only.
pub struct Tallies {
    journal: Journal,
    games: Option<GamesFile>,
}

impl Store for Tallies {
    fn load(&mut self, id: TallyId) -> Result<Option<SavedTally>> {
        self.journal.load(id)
    }

    fn save(&mut self, _: &[&SavedTally]) -> Result<()> {
        refuse!("a saved run is not written to")
    }
}

/// Every shard of one run, each once, finished and undamaged.
pub struct Shards<'a> {
    /// The whole run.
    pub run: CheckedRun<'a>,
    pub tallies: Vec<Tallies>,
}

impl<'a> Shards<'a> {
    pub fn open(paths: &[PathBuf], host: &Host<'a>) -> Result<Self> {
        let mut by_number: BTreeMap<u32, Saved> = BTreeMap::new();
        for path in paths {
            let (saved, name) = (Saved::open(path, host)?, path.display());
            let Some(shard) = saved.run.options.shard else {
                refuse!("{name} is a whole run, not a shard; merge takes the folders of runs with ⟦shard⟧")
            };
            if let Some(first) = by_number.values().next() {
                let [own, other] = [&saved, first].map(|saved| Identity::of_run(&saved.run).without_shard());
                let counts = first
                    .run
                    .options
                    .shard
                    .filter(|other| other.of != shard.of)
                    .map(|other| format!("it was split into {} shards, not {}", shard.of, other.of));
                if let Some(difference) = own.difference(&other).or(counts) {
                    refuse!(
                        "{name} is not of the same run as {}: {difference}. Run every shard with the same command and version",
                        first.path.display()
                    );
                }
            }
            if saved.status == Status::Partial {
                refuse!("shard {shard} in {name} is unfinished; finish it with ⟦resume⟧");
            }
            if let Some(twin) = by_number.insert(shard.number, saved) {
                refuse!(
                    "shard {shard} is given twice, as {} and as {name}; give it once",
                    twin.path.display()
                );
            }
        }
        let Some(first) = by_number.values().next() else { refuse!("name the folders of the shards") };
        let of = first.run.options.shard.map_or(0, |shard| shard.of);
        let missing: Vec<String> = (1..=of)
            .filter(|number| !by_number.contains_key(number))
            .map(|number| format!("{number}/{of}"))
            .collect();
        if !missing.is_empty() {
            refuse!("missing shards: {}; run them, and name their folders too", missing.join(", "));
        }
        let mut run = first.run.clone();
        run.options.shard = None;
        Ok(Self { run, tallies: by_number.values().map(Saved::tallies).collect::<Result<_>>()? })
    }

    /// Adds up the shards' tallies for each scenario and look, and saves the sums in `into`.
    pub fn merge(tallies: &mut [Tallies], into: &mut dyn Store) -> Result<()> {
        for id in tallies.iter().flat_map(|shard| shard.journal.ids()).collect::<BTreeSet<_>>() {
            let (mut sum, mut row_bytes): (Option<SavedTally>, u64) = (None, 0);
            for shard in tallies.iter_mut() {
                let part = shard.load(id)?;
                if let Some((games, bytes)) =
                    shard.games.as_ref().zip(part.as_ref().and_then(|part| part.row_bytes))
                {
                    games.read(bytes, |rows| {
                        into.write_rows(row_bytes, rows).map(|()| row_bytes += rows.len() as u64)
                    })?;
                }
                match (part, &mut sum) {
                    (Some(part), Some(sum)) => sum.add(part),
                    (part, None) => sum = part,
                    (None, _) => {}
                }
            }
            into.save(&sum.iter().collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
