//! All that can be asked: each game's settings and presets, and each command's options. Forms are made from it.

use oddsmith_core::sim::{
    Game,
    settings::{Choice, Key, PRESET, Preset, Shape},
};

use crate::{
    games, messages,
    run::{Arity, Command, OptionSpec, RunOptions},
};

/// What can be asked about the built-in games, as a JSON object.
///
/// Its `games` each have a `name`, `presets` and `keys`. Its `commands` each have a `name` and `options`, and say
/// whether they are for every game and which keys they have no use for. A key or an option has a `name`, a `label`,
/// `help`, a `shape` and any `choices`; a key also has its `range` if it is a number, and its `columns` if it is a
/// table.
pub fn schema() -> String {
    serde_json::to_string(&Schema::new(|_| true)).expect("the schema is plain data")
}

messages! {
    pub struct Schema {
        pub games: Vec<GameSchema>,
        pub commands: Vec<CommandSchema>,
    }

    pub struct GameSchema {
        pub name: &'static str,
        presets: Vec<PresetSchema>,
        /// The key that chooses among the presets.
        pub preset_key: KeySchema,
        pub keys: Vec<KeySchema>,
    }

    struct PresetSchema {
        name: &'static str,
        about: Option<&'static str>,
    }

    pub struct CommandSchema {
        name: &'static str,
        is_for_every_game: bool,
        keys_left_out: Vec<&'static str>,
        pub options: Vec<KeySchema>,
    }

    /// A setting, a column of a table of settings, or an option.
    #[derive(Default)]
    pub struct KeySchema {
        pub name: &'static str,
        pub label: &'static str,
        pub help: String,
        shape: KeyShape,
        range: Option<[u64; 2]>,
        choices: Vec<&'static str>,
        /// The `choices`, or a flag's two values, each with its label.
        pub values: Vec<Labelled>,
        pub columns: Vec<KeySchema>,
        group: Option<&'static str>,
        default: Option<&'static str>,
    }

    #[derive(Default)]
    enum KeyShape {
        Integer,
        Amount,
        Flag,
        Word,
        #[default]
        Text,
        List,
        File,
        Table,
        /// An option that takes no value.
        Switch,
        /// An option that may be given several times.
        Lines,
    }

    pub struct Labelled {
        pub name: &'static str,
        pub label: &'static str,
    }
}

impl Schema {
    /// The schema of a front end that offers only some options.
    pub fn new(is_offered: fn(&OptionSpec) -> bool) -> Self {
        Self {
            games: games::all().map(GameSchema::new).into(),
            commands: Command::ALL.iter().map(|&command| CommandSchema::new(command, is_offered)).collect(),
        }
    }
}

impl GameSchema {
    pub fn new(game: &dyn Game) -> Self {
        let preset = |preset: &Preset| PresetSchema { name: preset.name, about: preset.description().next() };
        Self {
            name: game.name(),
            presets: game.presets().iter().map(preset).collect(),
            preset_key: KeySchema::of_setting(&PRESET),
            keys: game.keys().iter().map(KeySchema::of_setting).collect(),
        }
    }
}

impl CommandSchema {
    pub fn new(command: Command, is_offered: fn(&OptionSpec) -> bool) -> Self {
        let options =
            RunOptions::SCHEMA.iter().filter(|spec| is_offered(spec) && spec.commands.contains(&command));
        Self {
            name: command.name(),
            is_for_every_game: command.plays_games() && command != Command::Review,
            keys_left_out: command.keys_left_out().into(),
            options: options.map(KeySchema::of_option).collect(),
        }
    }
}

impl KeySchema {
    fn of_setting(key: &Key) -> Self {
        let shape = match key.shape {
            Shape::Integer => KeyShape::Integer,
            Shape::Flag if key.choices.is_empty() => KeyShape::Flag,
            // A switch that has a third value needs a menu.
            Shape::Flag => KeyShape::Word,
            Shape::Word => KeyShape::Word,
            Shape::Text => KeyShape::Text,
            Shape::Amount => KeyShape::Amount,
            Shape::List => KeyShape::List,
            Shape::File | Shape::Listing { .. } => KeyShape::File,
            Shape::Table(_) | Shape::OpenTable(_) => KeyShape::Table,
        };
        let columns = match key.shape {
            Shape::Table(columns) | Shape::OpenTable(columns) => columns,
            _ => &[],
        };
        let value = |&name: &&'static str| {
            let own = key.value_labels.iter().find(|(value, _)| *value == name);
            Labelled { name, label: own.map_or(name, |(_, label)| label) }
        };
        let values = match key.shape {
            Shape::Flag if key.choices.is_empty() => Labelled::all(&[("true", "yes"), ("false", "no")]),
            _ => key.choices.iter().map(value).collect(),
        };
        Self {
            name: key.name,
            label: key.label,
            help: key.help.into(),
            shape,
            range: key.range,
            choices: key.choices.into(),
            values,
            columns: columns.iter().map(Self::of_setting).collect(),
            ..Self::default()
        }
    }

    fn of_option(spec: &OptionSpec) -> Self {
        let shape = match spec.arity {
            Arity::Flag => KeyShape::Switch,
            Arity::One if spec.placeholder == "FILE" => KeyShape::File,
            Arity::One => KeyShape::Text,
            Arity::Many => KeyShape::Lines,
        };
        Self {
            name: spec.name,
            label: spec.label,
            help: spec.help.replace("; repeatable", ". One on each line"),
            shape,
            choices: spec.choices.into(),
            group: Some(spec.group),
            default: spec.default,
            ..Self::default()
        }
    }
}

impl Labelled {
    /// From each name and its label.
    pub fn all(pairs: &[(&'static str, &'static str)]) -> Vec<Self> {
        pairs.iter().map(|&(name, label)| Self { name, label }).collect()
    }
}
