//! `preset`: lists a game's presets, or prints one as a file to edit.

use clap::{Arg, ArgMatches, Command};
use oddsmith_core::{
    error::Result,
    section::Table,
    sim::settings::{Comments, Disk, Files, Resolver},
};
use oddsmith_output::terminal;

use super::{console, exit::Exit, flags::Suggesting, games};

const EXAMPLES: &[&str] =
    &["preset bingo", "preset shed uno > house-rules.toml", "preset hall 75-ball > our-hall.toml"];

pub fn command() -> Command {
    let command = Command::new("preset").about("List the presets, or print one as a settings file to edit");
    games::under(command, EXAMPLES, |command, game| {
        let names = game.presets().iter().map(|preset| preset.name).collect();
        command.arg(
            Arg::new("name").value_name("NAME").value_parser(Suggesting(names)).help("The preset to print"),
        )
    })
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let (game, matches) = games::chosen(matches);
    let text = match matches.get_one::<String>("name") {
        Some(name) => {
            let settings = Resolver::new(game, Files::new(Disk))?.preset(name)?;
            let description: String =
                settings.preset_description().map(|line| format!("# {line}\n")).collect();
            let usage = format!("# Edit it, and play it with: oddsmith {} --config FILE\n", game.name());
            description + &usage + settings.flatten(game).to_toml(game, Comments::With).trim_end()
        }
        None => {
            let rows = game.presets().iter().map(|preset| {
                [preset.name].into_iter().chain(preset.description().take(1)).map(String::from).collect()
            });
            terminal::table(&Table { rows: rows.collect(), ..Table::new(["preset", "what it is"], 2) })
        }
    };
    console::say(text).map(|()| Exit::Done)
}
