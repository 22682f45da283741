//! Where settings and options come from: `--preset`, then `--config`, then the other flags.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use super::{
    console, flags,
    options::{Everywhere, read},
};
use crate::{
    error::{Result, refuse},
    run::{
        Command, RunOptions, RunSpec, Source,
        folder::{
            RunTable,
            files::{CARDS, RUN},
        },
    },
    sim::{
        Game,
        settings::{Assignment, Choice, Disk, Files, Layer, PRESET, Resolver, Settings, spelling},
    },
};

pub struct Sources<'a> {
    pub resolver: Resolver<'a>,
    /// Later wins.
    settings: Vec<Source>,
    /// Those of the command line.
    options: RunOptions,
    /// The `[run]` table of the settings file.
    saved: RunTable,
}

impl<'a> Sources<'a> {
    pub fn read(matches: &ArgMatches, game: &'a dyn Game) -> Result<Self> {
        let path = match matches.get_many::<PathBuf>("config").into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => None,
            [path] => Some(path.as_path()),
            _ => refuse!("--config takes one file; put the settings together in one, or use --set"),
        };
        Self::new(matches, game, path, flags::options(matches)?)
    }

    /// The game of a folder of cards, on those cards.
    pub fn of_cards(matches: &ArgMatches, game: &'a dyn Game, folder: &Path) -> Result<Self> {
        let mut sources = Self::new(matches, game, Some(&folder.join(RUN)), RunOptions::default())?;
        sources.settings.push(cards_in(folder));
        Ok(sources)
    }

    fn new(
        matches: &ArgMatches,
        game: &'a dyn Game,
        path: Option<&Path>,
        options: RunOptions,
    ) -> Result<Self> {
        let show_note: fn(&str) =
            if read::<Everywhere>(matches).quiet { |_| {} } else { |note| console::tell(note) };
        let resolver = Resolver::new(game, Files::showing_notes(Disk, Some(show_note)))?;
        let preset = Source::Values(flags::presets(matches));
        let (file, saved) = match path {
            Some(path) => read_file(path, &resolver)?,
            None => (Source::Values(Vec::new()), RunTable::default()),
        };
        let (flagged, filed) = (preset.layer(&resolver)?, file.layer(&resolver)?);
        if let Some((flag, named)) =
            flagged.get(PRESET.name).zip(filed.get(PRESET.name)).filter(|(flag, named)| flag != named)
        {
            resolver.resolve([&flagged])?;
            console::warn(format_args!(
                "the settings file names the preset {named}, which wins over --preset {flag}"
            ));
        }
        let settings = vec![preset, file, Source::Values(flags::settings(matches, game)?)];
        Ok(Self { resolver, settings, options, saved })
    }

    /// For a command that plays. The `run.toml` of some cards deals them again by its seed; with another seed, they
    /// have to be read from their folder.
    pub fn keep_printed_cards(&mut self) {
        let [_, Source::File { path, .. }, Source::Values(flagged)] = &self.settings[..] else { return };
        let is_of_cards = self.saved.header.command.as_deref() == Some(Command::Cards.name());
        let asks_for_others =
            flagged.iter().any(|setting| ["sets", "cards"].contains(&spelling(&setting.key).as_str()));
        if !is_of_cards
            || asks_for_others
            || self.options.seed.is_none_or(|seed| Some(seed) == self.saved.options.seed)
        {
            return;
        }
        match path.parent().filter(|folder| folder.join(CARDS).exists()) {
            Some(folder) => self.settings.push(cards_in(folder)),
            None => console::warn(format_args!(
                "there is no {CARDS} beside {}, so this seed deals other cards than the printed ones",
                path.display()
            )),
        }
    }

    /// Whether no preset, file or setting was given.
    pub fn is_empty(&self) -> bool {
        self.settings.iter().all(|source| *source == Source::Values(Vec::new()))
    }

    /// The title in the settings file.
    pub fn title(&self) -> Option<&str> {
        self.saved.options.title.as_deref()
    }

    /// The question for a command: with the options of the command line, and else those of the file.
    pub fn spec(&self, command: Command) -> RunSpec {
        let (game, RunTable { header, options }) = (self.resolver.game.name(), self.saved.clone());
        let is_same_command = header.command.is_none_or(|word| word == command.word(game));
        let options = self.options.clone().or(if is_same_command { options } else { options.lent() });
        RunSpec { command, game: game.into(), settings: self.settings.clone(), options }
    }

    /// The settings as they would be without the flags of the command line.
    pub fn saved_settings(&self) -> Result<Settings> {
        let files = self.settings.iter().filter(|source| matches!(source, Source::File { .. }));
        self.resolver.resolve(&files.map(|file| file.layer(&self.resolver)).collect::<Result<Vec<_>>>()?)
    }

    /// For a command that is no run. It passes on the warnings that a run would.
    pub fn settings(&self) -> Result<Settings> {
        let layers =
            self.settings.iter().map(|source| source.layer(&self.resolver)).collect::<Result<Vec<_>>>()?;
        let settings = self.resolver.resolve(&layers)?;
        settings.warnings().map(String::from).chain(settings.files.warnings()).for_each(console::warn);
        Ok(settings)
    }
}

fn cards_in(folder: &Path) -> Source {
    Source::Values(vec![Assignment {
        key: "cards".into(),
        value: folder.join(CARDS).to_string_lossy().into(),
    }])
}

fn read_file(path: &Path, Resolver { game, files, .. }: &Resolver) -> Result<(Source, RunTable)> {
    let (toml, name) = (files.read_settings(path)?, path.display());
    // The settings' own reader explains a mistake of syntax better, but a file of another game worse.
    let saved = RunTable::from_toml(&toml, path);
    if let Some(other) =
        saved.as_ref().ok().and_then(|saved| saved.header.game.as_ref()).filter(|other| *other != game.name())
    {
        refuse!("{name} is a run of {other}, not of {}; give it to that game", game.name());
    }
    let saved = Layer::from_toml(*game, &toml, Some(path)).and(saved)?;
    let current = game.stream_version();
    // The cards that a seed deals are the same in every version.
    let has_games = saved
        .header
        .command
        .as_deref()
        .and_then(|word| Command::from_word(word, game.name()))
        .is_none_or(Command::plays_games);
    if let Some(stream) = saved.header.stream.filter(|&stream| has_games && stream != current) {
        console::warn(format_args!(
            "{name} was played on stream version {stream} and this is {current}, so its seed now gives other games"
        ));
    }
    Ok((Source::File { path: path.into(), toml }, saved))
}
