//! A question with its settings resolved and its options read.

use std::{path::PathBuf, sync::Arc};

use super::{Command, Count, Host, RunOptions, RunTable, Sources, VariantSpec, files::CARDS, scenarios};
use crate::{
    error::{Error, Result},
    sim::{
        MAX_GAMES, Stat, StopFlag,
        settings::{Comments, Layer, PRESET, Resolver, Settings},
    },
    stats::Confidence,
    study::{Goals, Grid, Point, Precision, Setup, Variant},
    text::grouped,
};

pub const DEFAULT_GAMES: u64 = 1_000_000;

#[derive(Clone)]
pub struct CheckedRun<'a> {
    pub command: Command,
    pub setup: Setup<'a>,
    /// The options that the command takes, with every default filled in and each value in its canonical spelling.
    pub options: RunOptions,
    /// Whether no seed was given, so that one was drawn.
    pub is_seed_drawn: bool,
    /// The layer that chooses the preset and the settings file's layer, without the settings that were typed.
    pub from_file: [Layer; 2],
    pub grid: Grid,
    pub goals: Goals,
    pub variants: Vec<Variant>,
    pub card_copy: Option<CardCopy>,
    /// The stream version of the run's games: the saved version for a saved run, and otherwise the game's current one.
    pub stream: u32,
    /// What the user should know about how the settings were read.
    pub warnings: Vec<String>,
}

/// A copy of the card file that the settings name, so that a run can be repeated after the original has moved.
#[derive(Clone)]
pub struct CardCopy {
    pub original: PathBuf,
    pub content: Arc<[u8]>,
}

impl<'a> CheckedRun<'a> {
    pub fn new(sources: &Sources<'a>, host: &Host) -> Result<Self> {
        let (command, resolver, game) = (sources.command, sources.resolver.clone(), sources.resolver.game);
        let about = |key| move |error: Error| error.about(key);
        let mut options = complete(command, &sources.options, game.unit_of_play().by_default)?;
        let mut layers = Vec::from_iter(sources.layers().map(Layer::clone));
        if command == Command::Cards && game.keys().iter().any(|key| key.name == "sets") {
            // With a single set, a later run from this `run.toml` plays on exactly the cards that are dealt now.
            layers[2].set(game, "sets", "1")?;
        }
        Layer::load(&mut layers, &host.files)?;
        let grid = scenarios::grid(command, &mut options, &resolver)?;
        let variants = options.variant.iter().map(|spec| variant(spec, &resolver));
        let variants = variants.collect::<Result<Vec<_>>>().map_err(about("variant"))?;
        let settings = resolver.resolve(&layers)?;
        let per_card_warning = check_per_card(sources, &settings)?;
        // The base normally spells out every setting. If the scenarios choose presets, it holds only the settings that
        // the user gave, so that each preset can supply the rest.
        let mut base = Layer::default();
        if chooses_presets(&grid, &variants) {
            layers.iter().for_each(|layer| base.overlay(layer));
        } else {
            base = settings.flatten(game);
        }
        let stop = host.monitor.stop_flag();
        let slow_games = command
            .plays_games()
            .then(|| slow_default_games(&resolver, &base, &grid, &variants, &stop))
            .flatten();
        stop.check()?;
        if sources.options.games.is_none()
            && options.precision.is_none()
            && options.budget.is_none()
            && !options.exact
        {
            options.games = slow_games.map(Count).or(options.games);
        }
        let mut setup = Setup {
            is_slow: slow_games.is_some(),
            may_stop_early: options.may_stop_early(),
            games: options.games.map_or(DEFAULT_GAMES, |games| games.0),
            seed: options.seed.map_or(0, |seed| seed.0),
            confidence: Confidence::of(options.confidence.map_or(0.5, |level| level.0)),
            show: options
                .show
                .iter()
                .map(|stat| stat.parse())
                .collect::<Result<_>>()
                .map_err(about("show"))?,
            precision: options
                .precision
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(about("precision"))?,
            independent: options.independent,
            conditions: Vec::new(),
            records: options.records,
            saved_columns: sources.saved_columns,
            threads: host.threads.clone(),
            stop,
            resolver,
            base,
        };
        let goals = scenarios::goals(&mut options)?;
        let others = goals
            .targets
            .iter()
            .map(|target| &target.stat)
            .chain(setup.precision.iter().map(|precision| &precision.stat));
        for condition in setup.show.iter().chain(others).filter_map(Stat::joint_condition) {
            setup.conditions.extend((!setup.conditions.contains(condition)).then(|| condition.clone()));
        }
        options.show = setup.show.iter().map(ToString::to_string).collect();
        options.precision = setup.precision.as_ref().map(ToString::to_string);
        let saved = |Variant { name, changes }: &Variant| VariantSpec::Saved {
            name: name.clone(),
            settings: changes.to_toml(game, Comments::Without),
        };
        options.variant = variants.iter().map(saved).collect();

        // `check` reports what is wrong with the cards in its own way.
        let card_file = if command == Command::Check { None } else { game.card_file(&settings)? };
        let mut warnings: Vec<String> = settings
            .warnings()
            .map(String::from)
            .chain(card_file.iter().flat_map(|file| file.warnings()))
            .chain(per_card_warning)
            .collect();
        if chooses_presets(&grid, &variants) && sources.from_file.get(PRESET.name).is_some() {
            warnings.push("the settings file overrides every preset that is compared; to compare the presets unchanged, leave the file out".into());
        }
        // The content is left empty for `cards`, which later fills it with the cards that it deals, and for `check`.
        // `calls` saves no copy, but compares the content with the cards of the folder that its answer is saved in.
        let card_copy = card_file.map(|file| CardCopy {
            original: file.path().into(),
            content: if command.plays_games() || command == Command::Calls {
                file.plain_form()
            } else {
                Vec::new()
            }
            .into(),
        });
        Ok(Self {
            command,
            setup,
            is_seed_drawn: options.seed.is_some() && sources.options.seed.is_none(),
            options,
            from_file: [sources.preset.clone(), sources.from_file.clone()],
            grid,
            goals,
            variants,
            card_copy,
            stream: game.stream_version(),
            warnings,
        })
    }

    pub fn chooses_presets(&self) -> bool {
        chooses_presets(&self.grid, &self.variants)
    }

    /// The text of a settings file for one scenario.
    pub fn settings_at(&self, point: &Point) -> Result<String> {
        let game = self.setup.game();
        let settings = self.setup.settings(&point.layer(game)?)?.flatten(game);
        Ok(self.portable(&settings).to_toml(game, Comments::With).trim_start().to_owned())
    }

    /// A copy of `layer` that names the run folder's copy of the card file in place of the original.
    pub fn portable(&self, layer: &Layer) -> Layer {
        let mut layer = layer.clone();
        if self.card_copy.is_some() {
            layer.set(self.setup.game(), "cards", CARDS).expect("the game has that key");
        }
        layer
    }
}

/// No study reports the figures of each card, so a study refuses `per-card`. Earlier releases took it, and the studies
/// that they saved must still open and resume, so those only get a warning.
fn check_per_card(sources: &Sources, settings: &Settings) -> Result<Option<String>> {
    const KEY: &str = "per-card";
    let command = sources.command;
    let is_study = matches!(command, Command::Sweep | Command::Tune | Command::Compare);
    if !is_study || settings.optional(KEY, Settings::is_on)? != Some(true) {
        return Ok(None);
    }
    let game = sources.resolver.game.name();
    let fault = format!("{} cannot report the figures of each card", command.word(game));
    if let (Some(path), None) = (sources.from_file.file_of(KEY), sources.typed.get(KEY)) {
        let header = RunTable::from_toml(&sources.resolver.files.read_settings(path)?, path)?.header;
        if header.status.is_some() && header.command.as_deref() == Some(command.word(game)) {
            return Ok(Some(format!("this run was saved with `{KEY}`, but {fault}")));
        }
    }
    let why = format!(
        "{fault}; set `{KEY}` to false or leave it out, and play one scenario by itself to measure its cards"
    );
    Err(settings.locate(KEY, Error::Input(why)))
}

/// Keeps the options that the command takes, fills in their defaults, and checks their limits.
fn complete(command: Command, given: &RunOptions, default_games: u64) -> Result<RunOptions> {
    let refusal = |key, why: &str| Err(Error::Input(why.into()).about(key));
    if given.shard.is_some() && (given.seed.is_none() || command == Command::Tune) {
        return refusal(
            "shard",
            "⟦shard⟧ needs ⟦seed⟧, the same for every shard, and a command other than tune",
        );
    }
    let games = if given.precision.is_some() && command != Command::Tune {
        Precision::MAX_GAMES
    } else {
        default_games
    };
    let fallback = RunOptions { games: Some(Count(games)), seed: Some(Count(0)), ..RunOptions::default() };
    let mut options = given.clone().or(fallback).for_command(command);
    if let Some(budget) = options.budget {
        if options.exact {
            return refusal("budget", "⟦exact⟧ plays no games, so leave out ⟦budget⟧");
        }
        if !(1..=MAX_GAMES).contains(&budget.0) {
            return refusal(
                "budget",
                &format!("⟦budget⟧ must be a number of games from 1 to {}", grouped(MAX_GAMES)),
            );
        }
        options.games = given.games.or(Some(budget));
    }
    if options.exact {
        (options.games, options.seed, options.confidence, options.engine) = (None, None, None, None);
    }
    if given.seed.is_none() && options.seed.is_some() {
        options.seed = Some(Count::random()?);
    }
    if options.games.is_some_and(|games| !(1..=MAX_GAMES).contains(&games.0)) {
        return refusal("games", &format!("⟦games⟧ must be from 1 to {}", grouped(MAX_GAMES)));
    }
    if options.confidence.is_some_and(|level| !(0.5..=0.999_999).contains(&level.0)) {
        return refusal("confidence", "⟦confidence⟧ must be from 0.5 to 0.999999, such as 0.95");
    }
    if options.shard.is_some() && options.precision.is_some() {
        return refusal(
            "precision",
            "shards run separately, so they cannot agree on when to stop; give ⟦games⟧ in place of ⟦precision⟧",
        );
    }
    Ok(options)
}

/// The default number of games of the slowest scenario, if any scenario is slow. Impossible scenarios are ignored here,
/// and are refused or skipped later.
fn slow_default_games(
    resolver: &Resolver,
    base: &Layer,
    grid: &Grid,
    variants: &[Variant],
    stop: &StopFlag,
) -> Option<u64> {
    const MAX_ASKED: usize = 1000;
    let corners =
        grid.corners().take(MAX_ASKED).filter_map(|index| grid.point(index).layer(resolver.game).ok());
    let games = |changes: Layer| {
        resolver.game.rules(&resolver.resolve([base, &changes]).ok()?).ok()?.slow_default_games()
    };
    corners
        .chain(variants.iter().map(|variant| variant.changes.clone()))
        .take_while(|_| !stop.is_raised())
        .filter_map(games)
        .min()
}

fn variant(spec: &VariantSpec, Resolver { game, files, .. }: &Resolver) -> Result<Variant> {
    match spec {
        VariantSpec::Typed(text) => Variant::parse(*game, files, text),
        VariantSpec::Data(data) => Variant::of_data(*game, files, data.name.as_deref(), &data.changes),
        VariantSpec::Saved { name, settings } => {
            Ok(Variant { name: name.clone(), changes: Layer::from_toml(*game, settings, None)? })
        }
    }
}

fn chooses_presets(grid: &Grid, variants: &[Variant]) -> bool {
    grid.varies_preset() || variants.iter().any(Variant::changes_preset)
}
