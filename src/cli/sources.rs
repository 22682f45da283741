//! Where settings come from: `--preset`, then `--config`, then a flag for each key and `--set`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint};

use super::console;
use crate::{
    error::{Result, refuse},
    output::folder::{Record, Verb},
    sim::{
        Game,
        settings::{Key, Layer, PRESET, Settings, Shape},
    },
};

pub struct Sources {
    /// Later wins.
    pub layers: Vec<Layer>,
    /// The `[run]` table of the settings file.
    record: Record,
}

/// Adds a flag for every key of the game but those `left_out`.
pub fn add_flags(command: Command, game: &dyn Game, left_out: &[&str]) -> Command {
    let presets: Vec<&str> = game.presets().iter().map(|preset| preset.name).collect();
    let keys = game.keys().iter().filter(|key| !left_out.contains(&key.name));
    command
        .next_help_heading("Settings")
        .arg(option(PRESET.name, "NAME").help(format!(
            "Where to start: {} [default: {}]",
            presets.join(", "),
            presets[0]
        )))
        .arg(
            option("config", "FILE")
                .value_parser(clap::value_parser!(PathBuf))
                .help("A settings file; a run.toml repeats its run"),
        )
        .args(keys.filter_map(flag))
        .arg(option("set", "KEY=VALUE").help("Any setting by its key, dotted ones too; repeatable"))
}

fn option(name: &'static str, value: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).action(ArgAction::Append)
}

fn flag(key: &Key) -> Option<Arg> {
    let flag = match key.shape {
        Shape::Integer => option(key.name, "N").allow_negative_numbers(true),
        Shape::Flag => option(key.name, "true|false").num_args(0..=1).default_missing_value("true"),
        Shape::Word => option(key.name, "NAME"),
        Shape::List => option(key.name, "A,B,…"),
        Shape::File | Shape::Listing(_) => option(key.name, "FILE").value_hint(ValueHint::FilePath),
        Shape::Table(_) => return None,
    };
    let american = key.name.contains("centre").then(|| key.name.replace("centre", "center"));
    Some(flag.aliases(american).help(key.help.replace('\n', " ")))
}

impl Sources {
    pub fn read(matches: &ArgMatches, game: &dyn Game) -> Result<Self> {
        let mut preset = Layer::default();
        values(matches, PRESET.name).try_for_each(|(_, name)| preset.set(game, PRESET.name, name))?;
        let (file, record) =
            match matches.get_many::<PathBuf>("config").into_iter().flatten().collect::<Vec<_>>()[..] {
                [] => Default::default(),
                [path] => read_file(path, game)?,
                _ => refuse!("--config takes one file; put the settings together in one, or use --set"),
            };
        if let Some((flag, named)) =
            preset.get(PRESET.name).zip(file.get(PRESET.name)).filter(|(flag, named)| flag != named)
        {
            Settings::resolve(game, [&preset])?;
            console::warn(format_args!(
                "the settings file names the preset {named}, which wins over --preset {flag}"
            ));
        }
        let sources = Self { layers: vec![preset, file, flags(matches, game)?], record };
        sources.settings(game)?.warnings().for_each(console::warn);
        Ok(sources)
    }

    pub fn settings(&self, game: &dyn Game) -> Result<Settings> {
        Settings::resolve(game, &self.layers)
    }

    /// The options of a run: those `given` on the command line, and else those of the file.
    pub fn record(&self, given: Record, verb: Verb, game: &dyn Game) -> Record {
        let file = self.record.clone();
        let is_same_command = file.command.as_deref().is_none_or(|command| command == verb.name(game));
        given.or(if is_same_command { file } else { file.for_any_command() })
    }

    pub fn file_names_a_preset(&self) -> bool {
        self.layers[1].get(PRESET.name).is_some()
    }

    pub fn seed(&self) -> Option<u64> {
        self.record.seed.map(|seed| seed.0)
    }
}

fn read_file(path: &Path, game: &dyn Game) -> Result<(Layer, Record)> {
    let (toml, name) = (Layer::read_text(path)?, path.display());
    // The settings' own reader explains a mistake of syntax better, but a file of another game worse.
    let (layer, record) = (Layer::from_toml(game, &toml, Some(path)), Record::from_toml(&toml, path));
    if let Some(other) =
        record.as_ref().ok().and_then(|record| record.game.as_ref()).filter(|other| *other != game.name())
    {
        refuse!("{name} is a run of {other}, not of {}; give it to that game", game.name());
    }
    let (layer, record) = (layer?, record?);
    let current = game.stream_version();
    if let Some(stream) = record.stream.filter(|&stream| stream != current) {
        console::warn(format_args!(
            "{name} was played on stream version {stream} and this is {current}, so its seed now gives other games"
        ));
    }
    Ok((layer, record))
}

/// The flags and `--set`, in the order in which they were typed.
fn flags(matches: &ArgMatches, game: &dyn Game) -> Result<Layer> {
    let keyed = game.keys().iter().flat_map(|key| {
        values(matches, key.name).map(|(place, value)| (place, format!("{}={value}", key.name)))
    });
    let mut assignments: Vec<(usize, String)> =
        keyed.chain(values(matches, "set").map(|(place, text)| (place, text.clone()))).collect();
    assignments.sort();
    let mut layer = Layer::default();
    assignments.iter().try_for_each(|(_, assignment)| layer.assign(game, assignment))?;
    Ok(layer)
}

/// Each value of an option that the command may lack, with its place on the command line.
fn values<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = (usize, &'a String)> + use<'a> {
    let values = matches.try_get_many::<String>(name).ok().flatten();
    values.and_then(|values| Some(matches.indices_of(name)?.zip(values))).into_iter().flatten()
}
