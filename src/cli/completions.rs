//! `completions`: a script that completes commands and flags in a shell.

use clap::{ArgMatches, Args, Command};
use clap_complete::{Generator, Shell};
use oddsmith_core::error::Result;

use super::{console, exit::Exit, help::examples, options::read};

#[derive(Args)]
struct Arguments {
    shell: Shell,
}

pub fn command() -> Command {
    Arguments::augment_args(Command::new("completions"))
        .about("Print a script that completes commands in your shell")
        .after_help(examples(&["completions bash > ~/.local/share/bash-completion/completions/oddsmith"]))
}

pub fn run(matches: &ArgMatches, mut program: Command) -> Result<Exit> {
    let Arguments { shell } = read(matches);
    program.set_bin_name("oddsmith");
    program.build();
    // The generators panic if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    shell.generate(&program, &mut script);
    console::stream(|out| out.write_all(&script)).map(|()| Exit::Done)
}
