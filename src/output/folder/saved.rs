//! Run folders opened again, to be drawn or merged.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use super::{Identity, Journal, RUN, Recipe, Record, Status, Verb};
use crate::{
    error::{Result, refuse},
    sim::{Game, Part, PartId, Store, settings::Layer},
};

pub struct Saved<'a> {
    pub path: PathBuf,
    pub recipe: Recipe<'a>,
    pub status: Status,
    identity: Identity,
}

impl<'a> Saved<'a> {
    pub fn open(path: &Path, games: &[&'a dyn Game]) -> Result<Self> {
        let file = path.join(RUN);
        if !file.exists() {
            refuse!(
                "{} holds no run, for it has no {RUN}; name a folder that was given as --out",
                path.display()
            );
        }
        let toml = Layer::read_text(&file)?;
        let record = Record::from_toml(&toml, &file)?;
        let is = |field: &Option<String>, name: &str| field.as_deref() == Some(name);
        let game = games.iter().copied().find(|game| is(&record.game, game.name()));
        let verb =
            game.and_then(|game| Verb::ALL.into_iter().find(|verb| is(&record.command, verb.name(game))));
        let (Some(game), Some(verb), Some(status)) = (game, verb, record.status) else {
            refuse!(
                "{} does not say which game and command it is of; copy it afresh, or run it again",
                file.display()
            );
        };
        let recipe = Recipe::new(game, verb, &[Layer::from_toml(game, &toml, Some(&file))?], &record)?;
        if let Some(copy) = recipe
            .attachment
            .as_ref()
            .filter(|copy| verb.plays_games() && Some(crc32fast::hash(&copy.content)) != record.checksum)
        {
            refuse!(
                "{} has changed since the run; restore it, or run it again",
                path.join(copy.name).display()
            );
        }
        Ok(Self { path: path.into(), recipe, status, identity: Identity::of(&toml) })
    }

    /// A finished run's tallies must be whole.
    pub fn tallies(&self) -> Result<Tallies> {
        let journal = Journal::open(&self.path, self.identity.fingerprint())?;
        if self.status == Status::Complete && !journal.is_sealed {
            refuse!(
                "the tallies in {} are damaged, for their end is missing; copy them afresh, or finish the run with --resume",
                self.path.display()
            );
        }
        Ok(Tallies(journal))
    }
}

/// Saved tallies, to be read only.
pub struct Tallies(Journal);

impl Store for Tallies {
    fn load(&mut self, id: PartId) -> Result<Option<Part>> {
        self.0.load(id)
    }

    fn save(&mut self, _: &[&Part]) -> Result<()> {
        refuse!("a saved run is not written to")
    }
}

/// Every shard of one run, each once, finished and undamaged.
pub struct Shards<'a> {
    /// The recipe of the whole run.
    pub recipe: Recipe<'a>,
    pub tallies: Vec<Tallies>,
}

impl<'a> Shards<'a> {
    pub fn open(paths: &[PathBuf], games: &[&'a dyn Game]) -> Result<Self> {
        let mut by_number: BTreeMap<u32, Saved> = BTreeMap::new();
        for path in paths {
            let (saved, name) = (Saved::open(path, games)?, path.display());
            let Some(shard) = saved.recipe.shard else {
                refuse!("{name} is a whole run, not a shard; merge takes the folders of runs with --shard")
            };
            if let Some(first) = by_number.values().next() {
                let [own, other] = [&saved, first].map(|saved| saved.identity.clone().without_shard());
                let counts = first
                    .recipe
                    .shard
                    .filter(|other| other.of != shard.of)
                    .map(|other| format!("it is one of {} shards and not of {}", shard.of, other.of));
                if let Some(difference) = own.difference(&other).or(counts) {
                    refuse!(
                        "{name} is not of the same run as {}: {difference}. Run every shard with the same command and version",
                        first.path.display()
                    );
                }
            }
            if saved.status == Status::Partial {
                refuse!("shard {shard} in {name} is unfinished; finish it with --resume");
            }
            if let Some(twin) = by_number.insert(shard.number, saved) {
                refuse!(
                    "shard {shard} is given twice, as {} and as {name}; give it once",
                    twin.path.display()
                );
            }
        }
        let Some(first) = by_number.values().next() else { refuse!("name the folders of the shards") };
        let of = first.recipe.shard.map_or(0, |shard| shard.of);
        let missing: Vec<String> = (1..=of)
            .filter(|number| !by_number.contains_key(number))
            .map(|number| format!("{number}/{of}"))
            .collect();
        if !missing.is_empty() {
            refuse!("missing shards: {}; run them, and name their folders too", missing.join(", "));
        }
        let recipe = Recipe { shard: None, ..first.recipe.clone() };
        Ok(Self { recipe, tallies: by_number.values().map(Saved::tallies).collect::<Result<_>>()? })
    }

    /// Adds the shards up, part by part.
    pub fn pour(tallies: &mut [Tallies], into: &mut dyn Store) -> Result<()> {
        for id in tallies.iter().flat_map(|shard| shard.0.ids()).collect::<BTreeSet<_>>() {
            let mut sum: Option<Part> = None;
            for shard in tallies.iter_mut() {
                match (shard.load(id)?, &mut sum) {
                    (Some(part), Some(sum)) => sum.add(&part),
                    (part, None) => sum = part,
                    (None, _) => {}
                }
            }
            into.save(&sum.iter().collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
