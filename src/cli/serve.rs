//! `serve`: the workbench and the card tables, in a browser.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command, ValueHint};
use oddsmith_answer::run::{files::CALLER, folder::ownership::has_caller};
use oddsmith_core::{
    error::{Result, refuse},
    text,
};
use oddsmith_serve::{Caller, PublicUrl, Server};
use qrcode::{QrCode, render::unicode::Dense1x2};

use super::{
    console,
    exit::Exit,
    help::examples,
    options::{Everywhere, read},
};

const EXAMPLES: &[&str] = &[
    "serve",
    "serve --host 0.0.0.0",
    "serve --host 0.0.0.0 --caller out/cards",
    "serve --public-url https://games.example.org",
];
/// Enough for the caller of a million cards.
const CALLER_MEGABYTES: u64 = 512;

#[derive(Args)]
struct Arguments {
    /// The name or address to listen on; 0.0.0.0 lets others on your network join a table
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 7575, allow_negative_numbers = true)]
    port: u16,
    /// The address that guests use, if a tunnel or a proxy stands between them and this server
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Also serve the bingo caller of this folder of cards, for example to an iPhone or iPad
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    caller: Option<PathBuf>,
}

pub fn command() -> Command {
    Arguments::augment_args(Command::new("serve"))
        .about("Ask questions in a browser, and playtest at a shared table")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let (Arguments { host, port, public_url, caller }, Everywhere { threads, quiet }) =
        (read(matches), read(matches));
    let caller = caller.as_deref().map(read_caller).transpose()?;
    let mut server = Server::bind(&host, port, public_url)?;
    (server.threads, server.caller) = (threads.map(usize::from), caller);
    console::say(server.address())?;
    if !quiet {
        console::tell(
            "Open that address in a browser, and keep it to yourself: each table has a link to share. Ctrl-C stops.",
        );
    }
    if let Some(link) = server.caller_link() {
        if !quiet {
            console::tell(
                "\nThe bingo caller is at the link below. Open it on the device that will call the game.",
            );
            if server.is_open_to_guests() {
                console::draw(&qr_code(&link));
            }
        }
        console::say(link)?;
        if !server.is_open_to_guests() {
            console::warn(
                "only this computer can open the caller's link; for a phone or a tablet and a QR code, add --host 0.0.0.0",
            );
        }
    }
    server.run().map(|()| Exit::Done)
}

fn read_caller(folder: &Path) -> Result<Caller> {
    if !has_caller(folder) {
        refuse!(
            "{} has no {CALLER} of oddsmith's; give --caller a folder that `oddsmith cards --out` wrote",
            folder.display()
        );
    }
    text::read_bytes(&folder.join(CALLER), CALLER_MEGABYTES).map(Caller::new)
}

/// Empty if the link is too long for one.
fn qr_code(link: &str) -> String {
    QrCode::new(link).map(|code| code.render::<Dense1x2>().build()).unwrap_or_default()
}
