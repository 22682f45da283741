//! A run, whole: the command, the settings and the options. It is written as `run.toml`.

use std::path::PathBuf;

use super::record::{Count, FORMAT_VERSION, Record, SavedVariant, Status};
use crate::{
    error::{Result, refuse},
    sim::{
        Attachment, Game, Shard,
        settings::{Comments, Layer, Settings},
    },
    study::{Grid, Point, Precision, Question, Study, Target, Variant},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Simulate,
    Sweep,
    Tune,
    Compare,
    Odds,
    Cards,
}

impl Verb {
    pub const ALL: [Self; 6] =
        [Self::Simulate, Self::Sweep, Self::Tune, Self::Compare, Self::Odds, Self::Cards];

    const NAMES: [&str; 5] = ["sweep", "tune", "compare", "odds", "cards"];

    /// The command's name. A simulation goes by its game's.
    pub fn name(self, game: &dyn Game) -> &'static str {
        if self == Self::Simulate { game.name() } else { Self::NAMES[self as usize - 1] }
    }

    /// The command of this name. Any other name is a game's.
    pub fn named(name: &str) -> Self {
        let place = Self::NAMES.iter().position(|&other| other == name);
        place.map_or(Self::Simulate, |place| Self::ALL[place + 1])
    }

    pub fn plays_games(self) -> bool {
        !matches!(self, Self::Odds | Self::Cards)
    }
}

#[derive(Clone)]
pub struct Recipe<'a> {
    pub verb: Verb,
    pub study: Study<'a>,
    pub grid: Grid,
    pub targets: Vec<Target>,
    pub variants: Vec<Variant>,
    pub shard: Option<Shard>,
    pub title: Option<String>,
    pub attachment: Option<Attachment>,
    /// The stream version that its games are played on: a saved run's own, or else today's.
    pub stream: u32,
    /// The files of settings and words that it was read from, which it must not harm.
    pub inputs: Vec<PathBuf>,
}

impl<'a> Recipe<'a> {
    pub fn new(game: &'a dyn Game, verb: Verb, layers: &[Layer], record: &Record) -> Result<Self> {
        let varies = matches!(verb, Verb::Sweep | Verb::Tune);
        let grid = if varies { Grid::parse(game, &record.vary)? } else { Grid::default() };
        let variant = |saved: &SavedVariant| {
            Ok(Variant { name: saved.name.clone(), changes: Layer::from_toml(game, &saved.settings, None)? })
        };
        let variants = record.variant.iter().map(variant).collect::<Result<Vec<_>>>()?;
        let mut study = Study::new(game);
        let settings = Settings::resolve(game, layers)?;
        // Every setting is pinned, unless the scenarios choose presets: then only those that were given.
        if chooses_presets(&grid, &variants) {
            layers.iter().for_each(|layer| study.base.overlay(layer));
        } else {
            study.base = settings.flatten(game);
        }
        study.precision = record.precision.as_deref().map(str::parse).transpose()?;
        let most_games = if study.precision.is_some() { Precision::MOST_GAMES } else { study.games };
        study.games = record.games.map_or(most_games, |games| games.0);
        study.seed = record.seed.map_or(study.seed, |seed| seed.0);
        study.level = record.confidence.unwrap_or(study.level);
        study.method.engine = record.engine.unwrap_or_default();
        study.independent = record.independent == Some(true);
        study.show = record.show.iter().map(|stat| stat.parse()).collect::<Result<_>>()?;
        study.check()?;
        if record.shard.is_some() && study.precision.is_some() {
            refuse!("shards cannot agree on when to stop; give --games in place of --precision");
        }
        Ok(Self {
            targets: record.target.iter().map(|target| target.parse()).collect::<Result<_>>()?,
            attachment: game.attachment(&settings)?,
            shard: record.shard,
            stream: record.stream.unwrap_or(game.stream_version()),
            title: record.title.clone(),
            inputs: layers.iter().flat_map(|layer| &layer.files).chain(&record.inputs).cloned().collect(),
            verb,
            study,
            grid,
            variants,
        })
    }

    pub fn chooses_presets(&self) -> bool {
        chooses_presets(&self.grid, &self.variants)
    }

    /// Checks what can be checked before the first game.
    pub fn question(&self) -> Result<Question> {
        match self.verb {
            Verb::Sweep => Question::sweep(&self.study, self.grid.clone()),
            Verb::Tune => Question::tune(&self.study, self.grid.clone(), self.targets.clone()),
            Verb::Compare => Question::compare(&self.study, &self.variants),
            Verb::Simulate | Verb::Odds | Verb::Cards => Question::simulate(&self.study),
        }
    }

    /// The text of `run.toml`. It holds nothing of the machine, the folder or the time.
    pub fn to_toml(&self, status: Status) -> String {
        let Self { study, verb, .. } = self;
        let game = study.game;
        let plays = verb.plays_games();
        let record = Record {
            format: Some(FORMAT_VERSION),
            stream: Some(self.stream),
            program: Some(env!("CARGO_PKG_VERSION").into()),
            status: Some(status),
            repeat: Some(self.command_line()),
            command: Some(verb.name(game).into()),
            game: Some(game.name().into()),
            seed: (*verb != Verb::Odds).then_some(Count(study.seed)),
            games: plays.then_some(Count(study.games)),
            engine: plays.then_some(study.method.engine),
            confidence: plays.then_some(study.level),
            precision: study.precision.as_ref().map(ToString::to_string),
            independent: study.independent.then_some(true),
            shard: self.shard,
            title: self.title.clone(),
            checksum: self.attachment.as_ref().map(|file| crc32fast::hash(&file.content)),
            show: study.show.iter().map(ToString::to_string).collect(),
            vary: self.grid.axes.iter().map(|axis| axis.text.clone()).collect(),
            target: self.targets.iter().map(ToString::to_string).collect(),
            inputs: Vec::new(),
            variant: self.variants.iter().map(|variant| SavedVariant::of(game, variant)).collect(),
        };
        format!("{}\n{}", self.portable(&study.base).to_toml(game, Comments::Without), record.to_toml())
    }

    /// The text of `best.toml`.
    pub fn settings_at(&self, point: &Point) -> Result<String> {
        let game = self.study.game;
        let settings = self.study.settings(&point.layer(game)?)?.flatten(game);
        Ok(self.portable(&settings).to_toml(game, Comments::With).trim_start().to_owned())
    }

    /// `layer`, naming the folder's copy of the attached file in place of the original.
    pub fn portable(&self, layer: &Layer) -> Layer {
        let mut layer = layer.clone();
        if let Some(file) = &self.attachment {
            layer.set(self.study.game, file.key, file.name).expect("the game has its own key");
        }
        layer
    }

    /// How the run is incomplete, if it is.
    pub fn partial_note(&self, status: Status) -> Option<String> {
        match (status, self.shard) {
            (Status::Partial, _) => Some("This run is partial: it was interrupted, and these are the figures of the games finished so far.".into()),
            (Status::Complete, Some(shard)) => Some(format!("This is shard {shard} alone; `oddsmith merge` joins the shards into the whole run.")),
            (Status::Complete, None) => None,
        }
    }
}

fn chooses_presets(grid: &Grid, variants: &[Variant]) -> bool {
    grid.varies_preset() || variants.iter().any(Variant::changes_preset)
}

impl SavedVariant {
    pub fn of(game: &dyn Game, variant: &Variant) -> Self {
        Self { name: variant.name.clone(), settings: variant.changes.to_toml(game, Comments::Without) }
    }
}
