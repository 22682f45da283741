//! A question with its settings resolved and its options read.

use std::{path::PathBuf, sync::Arc};

use oddsmith_bingo::Unique;
use oddsmith_core::{
    error::{Error, Result},
    sim::{
        CardSource, Game, MAX_GAMES, Measure, Stat,
        settings::{Choice, Comments, Layer, PRESET, Settings},
    },
    stats::Confidence,
    text::grouped,
};
use oddsmith_readers::word_list::Playlist;
use oddsmith_study::{Goals, Grid, Point, Precision, Setup, Variant};

use super::{Command, Count, Host, RunOptions, Sources, files::CARDS, scenarios, survey::Survey};
use crate::{bingo, games::GAMES};

const PER_CARD: &str = "per-card";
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
    /// The rows or entries that the words were read from.
    pub word_sources: Option<Arc<Playlist>>,
    /// For `odds` that are for independent cards although the settings asked for others: what they asked for.
    pub unique_as_set: Option<Unique>,
    /// The stream version of the run's games: the saved version for a saved run, and otherwise the current one.
    pub stream: u32,
    /// What the run counts, such as games or matches.
    pub noun: &'static str,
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
        let Sources { command, ref resolver, .. } = *sources;
        let game = resolver.game;
        let reviewer = scenarios::reviewer(command, game)?;
        let usual_games = reviewer.map_or(game.unit_of_play().by_default, |reviewer| reviewer.games);
        let mut options = complete(command, &sources.options, usual_games)?;
        let mut layers = layers(sources, host)?;
        let grid = scenarios::grid(command, &mut options, resolver)?;
        let variants = scenarios::variants(&mut options, resolver)?;
        let goals = scenarios::goals(&mut options)?;
        let [.., typed] = &mut layers;
        for (key, value) in reviewer.map_or(&[][..], |reviewer| reviewer.settings) {
            typed.set(game, key, value)?;
        }
        if asks_for_a_cards_worth(&options, &goals) && lists_cards_in_studies(game) {
            typed.set(game, PER_CARD, "true")?;
        }
        let settings = resolver.resolve(&layers)?;

        // The base normally spells out every setting. If the scenarios choose presets, it holds only the settings that
        // the user gave, so that each preset can supply the rest.
        let chooses_presets = chooses_presets(&grid, &variants);
        let mut base = Layer::default();
        if chooses_presets {
            layers.iter().for_each(|layer| base.overlay(layer));
        } else {
            base = settings.flatten(game);
        }
        let survey = Survey::new(sources, &base, &grid, &variants, &host.monitor.stop_flag())?;
        let decides_its_length = options.precision.is_some() || options.budget.is_some() || options.exact;
        if sources.options.games.is_none() && !decides_its_length && command.plays_games() {
            // A match is several games.
            let of_matches =
                reviewer.filter(|_| survey.noun != game.unit_of_play().noun).map(|_| usual_games * 3 / 10);
            options.games = survey.slow_default_games.or(of_matches).map(Count).or(options.games);
        }
        let mut setup = setup(sources, host, base, &mut options, &goals)?;
        let of_variants =
            variants.iter().flat_map(|variant| variant.changes.values(game)).map(|(key, _)| key);
        setup.varied_keys = grid.keys().chain(of_variants).map(String::from).collect();
        setup.is_slow = survey.slow_default_games.is_some();
        let unique_as_set = match command {
            Command::Odds => bingo::make_cards_independent(&mut setup, &grid)?,
            _ => None,
        };

        // `check` reports what is wrong with the cards in its own way.
        let card_file = if command == Command::Check { None } else { game.card_file(&settings)? };
        let mut warnings = Vec::from_iter(sources.stream_warning(survey.stream));
        warnings.extend(settings.warnings().map(String::from));
        if reviewer.is_some() && sources.typed.get("bots").is_some() {
            warnings.push("a review seats its own kinds of player, so it ignores ⟦bots⟧".into());
        }
        warnings.extend(card_file.iter().flat_map(|file| file.warnings()));
        match check_per_card(sources, &settings).err().or(survey.misreading) {
            Some(fault) if fault.key().is_some_and(|key| sources.keeps_as_saved(key)) => {
                warnings.push(format!("in this saved run, {fault}"))
            }
            Some(fault) => return Err(fault),
            None => {}
        }
        if chooses_presets && sources.from_file.get(PRESET.name).is_some() {
            warnings.push("the settings file overrides every preset that is compared; to compare the presets unchanged, leave the file out".into());
        }
        Ok(Self {
            command,
            setup,
            is_seed_drawn: options.seed.is_some() && sources.options.seed.is_none(),
            options,
            from_file: [sources.preset.clone(), sources.from_file.clone()],
            grid,
            goals,
            variants,
            card_copy: card_file.map(|file| CardCopy::new(&*file, command)),
            word_sources: bingo::playlists::word_sources(sources)?.map(Arc::new),
            unique_as_set,
            stream: survey.stream,
            noun: survey.noun,
            warnings,
        })
    }

    pub fn chooses_presets(&self) -> bool {
        chooses_presets(&self.grid, &self.variants)
    }

    /// The text of a settings file for one scenario.
    pub fn settings_at(&self, point: &Point) -> Result<String> {
        let game = self.setup.game();
        let mut settings = self.setup.settings(&point.layer(game)?)?.flatten(game);
        // `per-card` is no rule of the game, and a file that has it cannot be a comparison's variant.
        settings.unset(PER_CARD);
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

impl CardCopy {
    /// The content is left empty for `cards`, which later fills it with the cards that it deals. `calls` saves no copy,
    /// but compares the content with the cards of the folder that its answer is saved in.
    fn new(file: &dyn CardSource, command: Command) -> Self {
        let is_needed = command.plays_games() || command == Command::Calls;
        let content = if is_needed { file.plain_form() } else { Vec::new() };
        Self { original: file.path().into(), content: content.into() }
    }
}

/// The preset, the settings file and the typed settings, with the files that they name loaded.
fn layers(sources: &Sources, host: &Host) -> Result<[Layer; 3]> {
    let game = sources.resolver.game;
    let [preset, from_file, mut typed] = sources.layers().map(Layer::clone);
    if sources.command == Command::Cards && game.keys().iter().any(|key| key.name == "sets") {
        // With a single set, a later run from this `run.toml` plays on exactly the cards that are dealt now.
        typed.set(game, "sets", "1")?;
    }
    let mut layers = [preset, from_file, typed];
    Layer::load(&mut layers, &host.files)?;
    Ok(layers)
}

/// Reads the statistics in `options`, and rewrites them there in their canonical spelling.
fn setup<'a>(
    sources: &Sources<'a>,
    host: &Host,
    base: Layer,
    options: &mut RunOptions,
    goals: &Goals,
) -> Result<Setup<'a>> {
    let show: Result<Vec<Stat>> = options.show.iter().map(|stat| stat.parse()).collect();
    let show = show.map_err(|error| error.about("show"))?;
    options.show = show.iter().map(ToString::to_string).collect();
    let precision = options.precision.as_deref().map(str::parse::<Precision>).transpose();
    let precision = precision.map_err(|error| error.about("precision"))?;
    options.precision = precision.as_ref().map(ToString::to_string);

    let of_targets = goals.targets.iter().map(|target| &target.stat);
    let asked = show.iter().chain(of_targets).chain(precision.iter().map(|precision| &precision.stat));
    let mut conditions = Vec::new();
    for condition in asked.filter_map(Stat::joint_condition) {
        if !conditions.contains(condition) {
            conditions.push(condition.clone());
        }
    }
    Ok(Setup {
        resolver: sources.resolver.clone(),
        base,
        games: options.games.map_or(DEFAULT_GAMES, |games| games.0),
        is_slow: false,
        may_stop_early: options.may_stop_early(),
        seed: options.seed.map_or(0, |seed| seed.0),
        confidence: Confidence::of(options.confidence.map_or(0.5, |level| level.0)),
        show,
        precision,
        independent: options.independent,
        conditions,
        records: options.records,
        saved_columns: sources.saved_columns,
        varied_keys: Vec::new(),
        threads: host.threads.clone(),
        stop: host.monitor.stop_flag(),
    })
}

/// A statistic that cannot be read is reported later.
fn asks_for_a_cards_worth(options: &RunOptions, goals: &Goals) -> bool {
    let shown = options.show.iter().filter_map(|stat| stat.parse::<Stat>().ok());
    let precise = options
        .precision
        .iter()
        .filter_map(|text| text.parse::<Precision>().ok())
        .map(|precision| precision.stat);
    let mut asked = shown.chain(precise).chain(goals.targets.iter().map(|target| target.stat.clone()));
    asked.any(|stat| matches!(stat.measure, Measure::Worth(_)))
}

fn lists_cards_in_studies(game: &dyn Game) -> bool {
    GAMES.iter().any(|entry| entry.game.name() == game.name() && entry.lists_in_studies)
}

/// In some games only a simulation reports the figures of each card. A command that plays no games may still be given the
/// settings file of such a simulation.
fn check_per_card(sources: &Sources, settings: &Settings) -> Result<()> {
    let command = sources.command;
    let is_meant = command.plays_games() || sources.typed.get(PER_CARD).is_some();
    let is_reported = command == Command::Simulate
        || (command.plays_games() && lists_cards_in_studies(sources.resolver.game));
    if is_reported || !is_meant || settings.optional(PER_CARD, Settings::flag)? != Some(true) {
        return Ok(());
    }
    let why = format!(
        "{} cannot report the figures of each card; set `{PER_CARD}` to false or leave it out, and play one scenario by itself to measure its cards",
        command.name()
    );
    Err(settings.locate(PER_CARD, Error::input(why)))
}

/// Keeps the options that the command takes, fills in their defaults, and checks their limits.
fn complete(command: Command, given: &RunOptions, default_games: u64) -> Result<RunOptions> {
    let refusal = |key, why: &str| Err(Error::input(why).about(key));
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
    if options.per_page.is_some_and(|cards| !(1..=bingo::print::MOST_ON_A_PAGE).contains(&cards.0)) {
        return refusal(
            "per-page",
            &format!("⟦per-page⟧ must be from 1 to {}", bingo::print::MOST_ON_A_PAGE),
        );
    }
    if options.shard.is_some() && options.precision.is_some() {
        return refusal(
            "precision",
            "shards run separately, so they cannot agree on when to stop; give ⟦games⟧ in place of ⟦precision⟧",
        );
    }
    Ok(options)
}

fn chooses_presets(grid: &Grid, variants: &[Variant]) -> bool {
    grid.varies_preset() || variants.iter().any(Variant::changes_preset)
}
