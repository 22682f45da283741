//! Text as people type and read it: files, counts, suggestions and figures.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::error::{Error, Result, refuse};

/// Reads a text file of at most `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<String> {
    decode(&read_bytes(path, megabytes)?, path)
}

pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let name = path.display();
    let unreadable = |why| Error::input(format!("cannot read {name}: {why}; check the path"));
    let file = File::open(path).map_err(unreadable)?;
    let mut bytes = Vec::new();
    check_size(path, file.metadata().map_err(unreadable)?.len(), megabytes)?;
    // A pipe has no size, so the reading is bounded too.
    let size = file.take((megabytes << 20) + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(path, size as u64, megabytes).map(|()| bytes)
}

pub fn check_size(path: &Path, bytes: u64, megabytes: u64) -> Result<()> {
    if bytes > megabytes << 20 {
        refuse!(
            "{} is larger than {megabytes} MB, the limit for this kind of file; check that it is the right one, or split it",
            path.display()
        );
    }
    Ok(())
}

/// The text of the file at `path`, with plain line ends.
pub fn decode(bytes: &[u8], path: &Path) -> Result<String> {
    let (name, (text, _, malformed)) = (path.display(), encoding_rs::UTF_8.decode(bytes));
    if malformed || text.contains('\0') {
        let way_out = match extension(path).as_str() {
            "m3u" | "m3u8" => "export the playlist again as M3U8, which is M3U in UTF-8",
            "json" | "md" | "markdown" | "toml" => "save it again as UTF-8",
            _ => "save it again as UTF-8 (in a spreadsheet: \"CSV UTF-8\")",
        };
        refuse!("{name} is not UTF-8 text; {way_out}");
    }
    Ok(if text.contains('\r') { with_plain_line_ends(text.into_owned()) } else { text.into_owned() })
}

/// In one pass and in place: replacing takes seconds on a large file of short lines.
fn with_plain_line_ends(text: String) -> String {
    let (mut bytes, mut last) = (text.into_bytes(), 0);
    bytes.retain_mut(|byte| {
        let is_second_half = (std::mem::replace(&mut last, *byte), *byte) == (b'\r', b'\n');
        *byte = if *byte == b'\r' { b'\n' } else { *byte };
        !is_second_half
    });
    String::from_utf8(bytes).expect("only line ends have changed")
}

/// The text with one space between its words, and none around them.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().flat_map(|word| [" ", word]).skip(1).collect()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The whole lines in the first `bytes` of a text; or if there is none, those bytes.
pub fn head(text: &str, bytes: usize) -> &str {
    if text.len() <= bytes {
        return text;
    }
    let end = (0..=bytes).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0);
    text[..end].rsplit_once('\n').map_or(&text[..end], |(lines, _)| lines)
}

/// The line, from 1, on which a byte of `text` stands.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Reads a whole number written as `250`, `1_000_000`, `250k`, `2.5M` or `1e7`.
pub fn whole_number(text: &str) -> Option<i128> {
    let text = text.trim().replace('_', "").to_lowercase();
    let (digits, power) = match text.char_indices().last()? {
        (end, 'k') => (&text[..end], 3),
        (end, 'm') => (&text[..end], 6),
        (end, 'g' | 'b') => (&text[..end], 9),
        _ => match text.split_once('e') {
            Some((digits, power)) => (digits, power.parse().ok()?),
            None => (text.as_str(), 0_u32),
        },
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    // "1.000" is one to some people and a thousand to others.
    if power == 0 && fraction.len() == 3 {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let scale = 10_i128.checked_pow(power.checked_sub(fraction.len() as u32)?)?;
    format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(scale)
}

/// The end of a message about an unknown name: the nearest known one, and all of them.
pub fn suggest<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let unknown = excerpt(unknown).to_lowercase();
    let likeness = |name: &String| strsim::jaro_winkler(&unknown, &name.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest.filter(|name| likeness(name) > 0.8) {
        Some(name) => format!("did you mean `{name}`? The choices are: {}", known.join(", ")),
        None => format!("the choices are: {}", known.join(", ")),
    }
}

/// As much of a user's text as a message should quote.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 card`, `2,000 cards`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {}", grouped(number), if number == 1 { noun.into() } else { plural(noun) })
}

/// `cards`, `matches`.
pub fn plural(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with("ch") { "es" } else { "s" })
}

/// With its first letter as a capital.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[String]) -> String {
    listed_with(items, "and")
}

/// `a, b or c`, if the `conjunction` is "or".
pub fn listed_with(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} {conjunction} {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// How a front end names settings and options.
pub trait Spelling: Send + Sync {
    /// A message, with each key that it refers to written in the front end's way.
    fn spell(&self, message: &str) -> String;

    /// What a chart calls a setting, if not by its key.
    fn label(&self, _key: &str) -> Option<String> {
        None
    }
}

/// Writes each `⟦key⟧` with a function.
pub struct KeysAs(pub fn(&str) -> String);

/// The command line's spelling, which saved files have too.
pub const FLAGS: KeysAs = KeysAs(|key| format!("--{key}"));

impl Spelling for KeysAs {
    fn spell(&self, message: &str) -> String {
        spell_keys(message, self.0)
    }
}

/// Below the front ends, a message names a setting or an option as `⟦key⟧`. This spells each in a front end's way.
pub fn spell_keys(message: &str, spell: impl Fn(&str) -> String) -> String {
    let is_key = |key: &str| {
        !key.is_empty() && key.bytes().all(|letter| letter.is_ascii_lowercase() || letter == b'-')
    };
    let mut pieces = message.split('⟦');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |spelled, piece| match piece.split_once('⟧').filter(|(key, _)| is_key(key)) {
        Some((key, rest)) => spelled + &spell(key) + rest,
        None => spelled + "⟦" + piece,
    })
}

/// A message with its keys as the command line's flags.
pub fn with_flags(message: &str) -> String {
    FLAGS.spell(message)
}

/// Text that cannot steer a terminal: control characters, line ends aside, are spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter != '\n' && (letter.is_control() || reorders) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

fn is_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['\t', '\r']) || bare.trim_start().starts_with(['=', '+', '-', '@'])
}

/// A CSV cell that a spreadsheet shows as text: what it would run as a formula gets an apostrophe.
pub fn to_cell(text: &str) -> String {
    if is_formula(text) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`to_cell`].
pub fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
}

/// The I/O error behind a failure to write CSV. Its kind is how a closed pipe is known.
pub fn io_cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Breaks a text at its spaces into lines of at most `width` letters, or of one longer word.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A message as part of an answer, with quotation marks for its backticks.
pub fn in_prose(message: &str) -> String {
    let mut marks = ['‘', '’'].into_iter().cycle();
    message.chars().filter_map(|letter| if letter == '`' { marks.next() } else { Some(letter) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for (text, number) in [
            ("10M", 10_000_000),
            ("250k", 250_000),
            ("1e7", 10_000_000),
            ("1_000_000", 1_000_000),
            ("2.5m", 2_500_000),
            (" 5.0 ", 5),
            ("-3", -3),
        ] {
            assert_eq!(whole_number(text), Some(number), "{text}");
        }
        for text in ["", "k", "1.5", "1.000", "1,000", "1e99", "1e-1", "ten", "1.2345k", "é"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }

    #[test]
    fn a_formula_stays_text_and_comes_back_whole() {
        assert_eq!(to_cell("=1+1"), "'=1+1");
        assert_eq!(to_cell("'Til Tuesday"), "'Til Tuesday");
        for text in ["=1+1", "'=1+1", "@home", "-1", "'Til Tuesday", "plain"] {
            assert_eq!(from_cell(&to_cell(text)), text);
        }
    }

    #[test]
    fn keys_are_spelled_and_other_brackets_are_left() {
        assert_eq!(with_flags("lower ⟦first-ball⟧, not ⟦A b⟧ ⟦"), "lower --first-ball, not ⟦A b⟧ ⟦");
    }

    #[test]
    fn escape_codes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\x1b[2Jb\né"), "a\\u{1b}[2Jb\né");
    }
}
