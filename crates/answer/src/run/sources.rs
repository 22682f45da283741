//! A question with its file read and its options parsed. Settings come from the preset, then the settings file, then
//! the question itself.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use oddsmith_core::{
    error::{Result, refuse},
    sim::settings::{Choice, Layer, PRESET, Resolver, Settings},
    text::listed,
};

use super::{Command, Host, Question, RunOptions, RunTable, migration};
use crate::bingo;

pub struct Sources<'a> {
    pub command: Command,
    pub resolver: Resolver<'a>,
    pub preset: Layer,
    pub from_file: Layer,
    pub typed: Layer,
    /// The question's options, with any that it does not give taken from the settings file.
    pub options: RunOptions,
    pub warnings: Vec<String>,
    /// The settings file.
    pub config: Option<PathBuf>,
    /// If the settings file is a `run.toml`: the run that wrote it.
    pub saved: Option<SavedRun>,
    /// For a saved run with a `games.csv`: how many columns that file has.
    pub saved_columns: Option<usize>,
}

/// What a `run.toml` says of the run that wrote it.
pub struct SavedRun {
    file: PathBuf,
    command: Option<Command>,
    stream: u32,
}

impl<'a> Sources<'a> {
    pub fn read(question: &Question, host: &Host<'a>) -> Result<Self> {
        let (game, command) = (host.game(&question.game)?, question.command);
        let options = RunOptions::parse(&question.options)?;
        let mut sources = Self {
            command,
            resolver: Resolver::new(game, Arc::clone(&host.files))?,
            preset: Layer::default(),
            from_file: Layer::default(),
            typed: Layer::default(),
            warnings: options.clone().ignored_by(command),
            options,
            config: question.config.clone(),
            saved: None,
            saved_columns: None,
        };
        question.preset.iter().try_for_each(|name| sources.preset.set(game, PRESET.name, name))?;
        question
            .settings
            .iter()
            .try_for_each(|setting| sources.typed.set(game, &setting.key, &setting.value))?;
        sources.typed.mark_tables_replaced(game, &question.whole_tables);
        if let Some(path) = &question.config {
            let RunTable { header, options } =
                sources.read_file(path).map_err(|error| error.about("config"))?;
            let is_same_command =
                header.command.as_ref().is_none_or(|word| word == command.word(game.name()));
            let saved = match header.command.as_deref() == Some(Command::Cards.name()) {
                true => bingo::use_printed_cards(&mut sources, path, options)?,
                false if is_same_command => options,
                false => options.carried_over(),
            };
            sources.options = sources.options.or(saved);
            if let Some(unique) = &header.unique_as_set
                && command == Command::Odds
            {
                sources.from_file.set(game, "unique", unique)?;
            }
        }
        migration::presets::admit_variant_files(&mut sources.resolver, &sources.options);
        Ok(sources)
    }

    /// The layers in order. A later layer overrides an earlier one.
    pub fn layers(&self) -> [&Layer; 3] {
        [&self.preset, &self.from_file, &self.typed]
    }

    /// Resolves the settings for a caller that starts no run. The monitor gets the same warnings that a run would give.
    pub fn settings(&self, host: &Host) -> Result<Settings> {
        let settings = self.resolver.resolve(self.layers());
        host.pass_on_remarks();
        let settings = settings?;
        let game = self.resolver.game;
        let of_rules = game.rules(&settings).ok().and_then(|rules| rules.stream_version());
        let other_games = self.stream_warning(of_rules.unwrap_or(game.stream_version()));
        for warning in self.warnings.iter().chain(&other_games).map(String::as_str).chain(settings.warnings())
        {
            host.monitor.warn(warning);
        }
        Ok(settings)
    }

    /// Whether the question goes on with a saved run, or with its printed cards, and leaves this key as it was saved.
    pub fn keeps_as_saved(&self, key: &str) -> bool {
        let Some(saved) = &self.saved else { return false };
        let is_the_same_run = saved.command == Some(self.command) || self.command == Command::Calls;
        is_the_same_run
            && !self.typed.values(self.resolver.game).iter().any(|(typed, _)| typed.starts_with(key))
    }

    /// A warning, if the settings file is of a run whose seed gave other games than it does on this stream version.
    pub fn stream_warning(&self, stream: u32) -> Option<String> {
        let saved = self.saved.as_ref()?;
        // The cards that a seed deals are the same in every version.
        if saved.stream == stream || !saved.command.is_none_or(Command::plays_games) {
            return None;
        }
        Some(format!(
            "{} was played on stream version {} and this is {stream}, so its seed now gives other games",
            saved.file.display(),
            saved.stream
        ))
    }

    /// Loads the settings of a file, and returns its `[run]` table.
    fn read_file(&mut self, path: &Path) -> Result<RunTable> {
        let Resolver { game, ref files, .. } = self.resolver;
        let (toml, name) = (files.read_settings(path)?, path.display());
        // The order of errors matters. A file of another game is refused first, since `Layer::from_toml` would explain
        // that badly. Any error in `saved` is reported last, since `Layer::from_toml` explains a syntax error better.
        let saved = RunTable::from_toml(&toml, path);
        if let Some(other) = saved
            .as_ref()
            .ok()
            .and_then(|saved| saved.header.game.as_ref())
            .filter(|other| *other != game.name())
        {
            refuse!("{name} is a run of {other}, not of {}; give it to that game", game.name());
        }
        self.from_file = migration::presets::read_settings(&mut self.resolver, &toml, path)?;
        let saved = saved?;
        saved.header.restore_presets(&mut self.resolver).map_err(|error| error.at(&name))?;
        if saved.header.has_every_setting() {
            self.take_nothing_from_preset(path);
        }
        if let Some(stream) = saved.header.stream {
            let command =
                saved.header.command.as_deref().and_then(|word| Command::from_word(word, game.name()));
            self.saved = Some(SavedRun { file: path.into(), command, stream });
        }
        let presets = self.preset.get(PRESET.name).zip(self.from_file.get(PRESET.name));
        if let Some((asked, named)) = presets.filter(|(asked, named)| asked != named) {
            self.resolver.resolve([&self.preset])?;
            self.warnings.push(format!(
                "the settings file names the preset {named}, which wins over ⟦preset⟧ {asked}"
            ));
        }
        Ok(saved)
    }

    /// Keeps a saved run's rules from changing along with the preset that it names. Warns if that matters, since a user
    /// who has deleted a line may expect the preset's value.
    fn take_nothing_from_preset(&mut self, path: &Path) {
        let game = self.resolver.game;
        let flattened =
            |resolver: &Resolver| resolver.resolve([&self.from_file]).map(|all| all.flatten(game));
        let with_preset = flattened(&self.resolver);
        self.resolver.empty_preset_of(&self.from_file);
        let (Ok(with_preset), Ok(without)) = (with_preset, flattened(&self.resolver)) else { return };
        let names = with_preset.values(game).into_iter().map(|(name, _)| name);
        let lacking = names.filter(|name| with_preset.get(name) != without.get(name));
        let lacking = Vec::from_iter(lacking.map(|name| format!("`{name}`")));
        if !lacking.is_empty() {
            self.warnings.push(format!(
                "{} does not set {}, and a saved run takes nothing from its preset; to use the preset's, remove the [run] table",
                path.display(),
                listed(&lacking)
            ));
        }
    }
}
