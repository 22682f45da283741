//! Results go to standard output and everything else to standard error, in text that cannot steer a terminal.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use crate::{
    error::{Error, Result},
    text::{printable, with_flags},
};

/// Prints a result.
pub fn say(text: impl Display) -> Result<()> {
    stream(|out| writeln!(out, "{}", printable(&text.to_string())))
}

/// Prints data, as it is.
pub fn stream(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    content(&mut out).and_then(|()| out.flush()).map_err(Error::io("write to standard output"))
}

/// Empties a terminal's screen, and what has scrolled off it.
pub fn clear() -> Result<()> {
    stream(|out| out.write_all(b"\x1b[H\x1b[2J\x1b[3J"))
}

pub fn json(value: &impl serde::Serialize) -> Result<()> {
    stream(|out| {
        serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out))
    })
}

/// Prints what is no result. If that fails, there is nowhere left to say so.
pub fn tell(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}

pub fn warn(text: impl Display) {
    tell(format_args!("warning: {}", with_flags(&text.to_string())));
}
