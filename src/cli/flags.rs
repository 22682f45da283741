//! Flags made from the two schemas: a game's keys, and the options of a run.

use std::{
    collections::BTreeMap,
    ffi::{OsStr, OsString},
    path::PathBuf,
};

use clap::{
    Arg, ArgAction, ArgMatches, Command, ValueHint,
    builder::{PossibleValue, StringValueParser, TypedValueParser, ValueRange},
};
use oddsmith_answer::{
    api::{self, Question},
    run::{Arity, OptionSpec, RunOptions},
};
use oddsmith_core::{
    error::{Result, refuse},
    sim::{
        Game,
        settings::{Assignment, Key, PRESET, Shape, spelling},
    },
};

/// Adds `--preset`, `--config`, `--set`, and a flag for every key of the game but those `left_out`.
pub fn add_settings(command: Command, game: &dyn Game, left_out: &[&str]) -> Command {
    let presets: Vec<&str> = game.presets().iter().map(|preset| preset.name).collect();
    let preset_help =
        format!("The preset rules to start from: {} [default: {}]", presets.join(", "), presets[0]);
    let config = with_value("config", "FILE", &[]).value_parser(clap::value_parser!(PathBuf));
    let command = command
        .next_help_heading("Settings")
        .arg(with_value(PRESET.name, "NAME", &presets).help(preset_help))
        .arg(config.help("Read settings from a file; give the run.toml of a saved run to repeat that run"));
    add_keys(command, game, |key| !left_out.contains(&key))
        .arg(with_value("set", "KEY=VALUE", &[]).help("Change any setting by its key, including the entries of a table, as TABLE.NAME.KEY=VALUE; repeatable"))
}

/// Adds a flag for each key of the game that is `wanted`.
pub fn add_keys(command: Command, game: &dyn Game, wanted: impl Fn(&str) -> bool) -> Command {
    command
        .next_help_heading("Settings")
        .args(game.keys().iter().filter(|key| wanted(key.name)).filter_map(of_key))
}

/// Adds the options of a run that are `wanted`.
pub fn add_options(command: Command, wanted: impl Fn(&OptionSpec) -> bool) -> Command {
    command.args(RunOptions::SCHEMA.iter().filter(|spec| wanted(spec)).map(of_option))
}

fn of_key(key: &Key) -> Option<Arg> {
    let flag = |placeholder| with_value(key.name, placeholder, key.choices);
    let as_switch = |flag: Arg| flag.num_args(0..=1).default_missing_value("true");
    let flag = match key.shape {
        Shape::Integer => flag("N").allow_negative_numbers(true),
        Shape::Flag if key.choices.is_empty() => {
            as_switch(with_value(key.name, "true|false", &["true", "false"]))
        }
        Shape::Flag => as_switch(flag("NAME")),
        Shape::Word => flag("NAME"),
        Shape::Text => flag("TEXT"),
        Shape::Amount => flag("AMOUNT").allow_negative_numbers(true),
        Shape::List => flag("A,B,…"),
        Shape::File | Shape::Listing { .. } => flag("FILE").value_hint(ValueHint::FilePath),
        Shape::Table(_) | Shape::OpenTable(_) => return None,
    };
    let american = key.name.contains("centre").then(|| key.name.replace("centre", "center"));
    Some(flag.aliases(american).help(key.description().replace('\n', " ")))
}

fn of_option(spec: &OptionSpec) -> Arg {
    let flag = match spec.arity {
        Arity::Flag => {
            Arg::new(spec.name).long(spec.name).action(ArgAction::Set).num_args(0).default_missing_value("")
        }
        // A title may begin with a dash.
        _ => with_value(spec.name, spec.placeholder, spec.choices)
            .allow_negative_numbers(true)
            .allow_hyphen_values(spec.placeholder == "TEXT"),
    };
    let choices = (!spec.choices.is_empty()).then(|| format!(" [{}]", spec.choices.join(", ")));
    let default = spec.default.map(|default| format!(" [default: {default}]"));
    let help: String = [spec.help.replace('`', "")].into_iter().chain(choices).chain(default).collect();
    let american = spec.name.contains("imise").then(|| spec.name.replace("imise", "imize"));
    flag.aliases(american).help(help).help_heading(spec.group)
}

fn with_value(name: &'static str, placeholder: &'static str, choices: &[&'static str]) -> Arg {
    let flag = Arg::new(name).long(name).value_name(placeholder).action(ArgAction::Append);
    flag.value_parser(Suggesting(choices.to_vec())).hide_possible_values(true)
}

/// Offers some values to the shell's completion, but takes any: the settings give a better message for a wrong one.
#[derive(Clone)]
pub struct Suggesting(pub Vec<&'static str>);

impl TypedValueParser for Suggesting {
    type Value = String;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().copied().map(PossibleValue::new)) as _)
    }
}

/// The command line, with `=true` after each switch that would take a command's own argument for its value, as in
/// `check --free-centre FILE`. In a command with no such argument, a wrong value is left for the settings to explain.
pub fn spell_out_switches(program: &Command, words: &[OsString]) -> Vec<OsString> {
    let mut command = program;
    let mut spelled = words.to_vec();
    for (place, pair) in words.windows(2).enumerate().skip(1) {
        command = command.find_subcommand(&pair[0]).unwrap_or(command);
        let is_true_or_false = spelling(&pair[1].to_string_lossy()).parse::<bool>().is_ok();
        let has_own_argument = command.get_positionals().next().is_some();
        if has_own_argument && !is_true_or_false && is_switch(command, &pair[0].to_string_lossy()) {
            spelled[place].push("=true");
        }
    }
    spelled
}

/// Whether `word` is a flag whose value may be left out.
fn is_switch(command: &Command, word: &str) -> bool {
    let switches = command.get_arguments().filter(|flag| flag.get_num_args() == Some(ValueRange::new(0..=1)));
    let mut names =
        switches.flat_map(|flag| flag.get_all_aliases().into_iter().flatten().chain(flag.get_long()));
    names.any(|name| word.strip_prefix("--") == Some(name))
}

/// The question that the flags ask.
pub fn question(matches: &ArgMatches, game: &dyn Game, command: api::Command) -> Result<Question> {
    let mut question = Question::new(command, game.name());
    question.preset = values(matches, PRESET.name).last().map(|(_, name)| name.clone());
    let mut files = matches.try_get_many::<PathBuf>("config").ok().flatten().into_iter().flatten();
    question.config = files.next().cloned();
    if files.next().is_some() {
        refuse!("--config takes one file; put the settings together in one, or use --set");
    }
    // Of two flags for one key, the later wins.
    let mut typed: BTreeMap<_, _> =
        game.keys().iter().flat_map(|key| assignments(matches, key.name)).collect();
    for (place, text) in values(matches, "set") {
        typed.insert(place, Assignment::parse(game, text)?);
    }
    question.settings = typed.into_values().collect();
    let options = RunOptions::SCHEMA.iter().flat_map(|spec| assignments(matches, spec.name));
    question.options = options.map(|(_, option)| option).collect();
    Ok(question)
}

fn assignments(matches: &ArgMatches, key: &'static str) -> impl Iterator<Item = (usize, Assignment)> {
    values(matches, key)
        .map(move |(place, value)| (place, Assignment { key: key.into(), value: value.clone() }))
}

/// Each value of a flag that the command may lack, with its place on the command line.
fn values<'a>(matches: &'a ArgMatches, name: &str) -> impl Iterator<Item = (usize, &'a String)> + use<'a> {
    let values = matches.try_get_many::<String>(name).ok().flatten();
    values.and_then(|values| Some(matches.indices_of(name)?.zip(values))).into_iter().flatten()
}
