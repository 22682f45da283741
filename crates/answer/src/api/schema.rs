//! All that can be asked: each game's settings and presets, and each command's options. Forms are made from it.

use oddsmith_core::sim::{
    Game,
    settings::{Choice, Key, Shape},
};
use serde_json::{Value, json};

use crate::{
    games,
    run::{Arity, Command, OptionSpec, RunOptions},
};

/// What can be asked about the built-in games, as a JSON object.
///
/// Its `games` each have a `name`, `presets` and `keys`. Its `commands` each have a `name` and `options`, and say
/// whether they are for every game and which keys they have no use for. A key or an option has a `name`, `help`, a
/// `shape` and any `choices`; a key also has its `range` if it is a number, and its `columns` if it is a table.
pub fn schema() -> String {
    schema_of(Command::ALL, |_| true).to_string()
}

/// The schema of a front end that offers only some commands and options.
pub fn schema_of(commands: &[Command], is_offered: fn(&OptionSpec) -> bool) -> Value {
    json!({
        "games": Value::from_iter(games::all().map(game)),
        "commands": Value::from_iter(commands.iter().map(|&each| command(each, is_offered))),
    })
}

fn game(game: &dyn Game) -> Value {
    let presets = game
        .presets()
        .iter()
        .map(|preset| json!({ "name": preset.name, "about": preset.description().next() }));
    json!({ "name": game.name(), "presets": Value::from_iter(presets), "keys": Value::from_iter(game.keys().iter().map(key)) })
}

fn key(key: &Key) -> Value {
    let (shape, columns) = match key.shape {
        Shape::Integer => ("integer", &[][..]),
        Shape::Flag => ("flag", &[][..]),
        Shape::Word => ("word", &[][..]),
        Shape::Text => ("text", &[][..]),
        Shape::Amount => ("amount", &[][..]),
        Shape::List => ("list", &[][..]),
        Shape::File | Shape::Listing { .. } => ("file", &[][..]),
        Shape::Table(columns) | Shape::OpenTable(columns) => ("table", columns),
    };
    let columns = Value::from_iter(columns.iter().map(self::key));
    json!({ "name": key.name, "help": key.help, "shape": shape, "range": key.range, "choices": key.choices, "columns": columns })
}

fn command(command: Command, is_offered: fn(&OptionSpec) -> bool) -> Value {
    let options =
        RunOptions::SCHEMA.iter().filter(|spec| is_offered(spec) && spec.commands.contains(&command));
    json!({
        "name": command.name(),
        "isForEveryGame": command.plays_games(),
        "keysLeftOut": command.keys_left_out(),
        "options": Value::from_iter(options.map(option)),
    })
}

/// In the form of a key.
fn option(spec: &OptionSpec) -> Value {
    let shape = match spec.arity {
        Arity::Flag => "switch",
        Arity::One if spec.placeholder == "FILE" => "file",
        Arity::One => "text",
        Arity::Many => "lines",
    };
    let help = spec.help.replace("; repeatable", ". One on each line");
    json!({ "name": spec.name, "help": help, "shape": shape, "choices": spec.choices, "group": spec.group, "default": spec.default })
}
