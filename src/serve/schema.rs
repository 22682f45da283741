//! What the form is made from: each game's settings and presets, and each question's options.

use serde_json::{Value, json};

use super::{
    limits::UPLOAD_MEGABYTES,
    question::{GAMES, is_offered},
};
use crate::{
    Game, Key,
    run::{Arity, Command, OptionSpec, RunOptions},
    sim::settings::{Choice, Shape},
};

pub fn schema() -> Value {
    json!({
        "games": Value::from_iter(GAMES.map(game)),
        "commands": Value::from_iter(Command::ALL.iter().copied().map(command)),
        "uploadMegabytes": UPLOAD_MEGABYTES,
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
        Shape::List => ("list", &[][..]),
        Shape::File | Shape::Listing { .. } => ("file", &[][..]),
        Shape::Table(columns) | Shape::OpenTable(columns) => ("table", columns),
    };
    let columns = Value::from_iter(columns.iter().map(self::key));
    json!({ "name": key.name, "help": key.help, "shape": shape, "range": key.range, "choices": key.choices, "columns": columns })
}

fn command(command: Command) -> Value {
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
        Arity::One => "text",
        Arity::Many => "lines",
    };
    let help = spec.help.replace("; repeatable", ". One on each line");
    json!({ "name": spec.name, "help": help, "shape": shape, "choices": spec.choices, "group": spec.group, "default": spec.default })
}
