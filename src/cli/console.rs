//! Results go to standard output and everything else to standard error, in text that cannot steer a terminal.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
};

use oddsmith_core::{
    error::{Error, Result},
    text::{printable, with_flags},
};

/// Prints a result.
pub fn say(text: impl Display) -> Result<()> {
    print(|out| writeln!(out, "{}", printable(&text.to_string())))
}

/// Prints CSV or JSON, with any control character in it spelled out.
pub fn stream(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    print(|out| content(&mut WithoutControls::new(out)))
}

/// Empties a terminal's screen, and what has scrolled off it.
pub fn clear() -> Result<()> {
    let terminal = ::console::Term::stdout();
    terminal.clear_screen().map_err(Error::io("clear the terminal"))?;
    // The classic Windows console knows no escape codes, and has been emptied whole by now.
    if cfg!(unix) || terminal.features().colors_supported() {
        print(|out| out.write_all(b"\x1b[3J"))?;
    }
    Ok(())
}

fn print(content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    content(&mut out).and_then(|()| out.flush()).map_err(Error::io("write to standard output"))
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

/// Prints a picture in black on white, whatever the terminal's own colours are. It must not hold a user's text.
#[cfg(feature = "serve")]
pub fn draw(picture: &str) {
    use std::io::IsTerminal;

    let (before, after) = if io::stderr().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
    let _ = picture.lines().try_for_each(|line| writeln!(io::stderr(), "{before}{line}{after}"));
}

pub fn warn(text: impl Display) {
    tell(format_args!("warning: {}", with_flags(&text.to_string())));
}

/// Writes UTF-8 with each control character, tabs and line ends aside, as `\u001b`. In JSON that means the same.
struct WithoutControls<W> {
    out: W,
    /// Whether a [`LATIN_1_LEAD`] is held back, because the next byte decides what it begins.
    holds_lead: bool,
}

/// The first byte of U+0080 to U+00BF in UTF-8. The second byte is the character's number.
const LATIN_1_LEAD: u8 = 0xc2;

impl<W> WithoutControls<W> {
    fn new(out: W) -> Self {
        Self { out, holds_lead: false }
    }
}

impl<W: Write> Write for WithoutControls<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_special =
            |&byte: &u8| byte == LATIN_1_LEAD || (byte.is_ascii_control() && !b"\t\n".contains(&byte));
        let ordinary = bytes.iter().position(is_special).unwrap_or(bytes.len());
        let Some(&first) = bytes.first() else { return Ok(0) };
        match (std::mem::take(&mut self.holds_lead), first) {
            (true, 0xa0..) => self.out.write_all(&[LATIN_1_LEAD, first])?,
            (false, _) if ordinary > 0 => return self.out.write(&bytes[..ordinary]),
            (false, LATIN_1_LEAD) => self.holds_lead = true,
            (_, control) => write!(self.out, "\\u{control:04x}")?,
        }
        Ok(1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out_wherever_the_writes_are_split() {
        let text = "a\x1b[2J\u{9b}£\t\r\x7fé\n".as_bytes();
        for piece in 1..=text.len() {
            let mut out = WithoutControls::new(Vec::new());
            text.chunks(piece).for_each(|bytes| out.write_all(bytes).unwrap());
            assert_eq!(str::from_utf8(&out.out), Ok("a\\u001b[2J\\u009b£\t\\u000d\\u007fé\n"));
        }
    }
}
