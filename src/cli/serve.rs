//! `serve`: the workbench and the card tables, in a browser.

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, console, examples,
    options::{Everywhere, read},
};
use crate::{error::Result, serve::Server};

const EXAMPLES: &[&str] = &["serve", "serve --host 0.0.0.0"];

#[derive(Args)]
struct Arguments {
    /// The name or address to listen on; 0.0.0.0 lets others on your network join a table
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 7575, allow_negative_numbers = true)]
    port: u16,
}

pub fn command() -> Command {
    Arguments::augment_args(Command::new("serve"))
        .about("Ask questions in a browser, and playtest at a shared table")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let (Arguments { host, port }, Everywhere { threads, quiet }) = (read(matches), read(matches));
    let server = Server::bind(&host, port, threads.map(usize::from))?;
    console::say(server.address())?;
    if !quiet {
        console::tell(
            "Open that address in a browser, and keep it to yourself: each table has a link to share. Ctrl-C stops.",
        );
    }
    server.run().map(|()| Exit::Done)
}
