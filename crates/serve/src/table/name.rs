//! The names that people may take at a table.

use oddsmith_core::{
    error::{Result, refuse},
    text::printable,
};
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use crate::limits::NAME_LETTERS;

/// The page uses these words where a name would stand. They are written as [`as_read`] gives them.
const RESERVED: [&str; 3] = ["you", "nobody", "freeseat"];
/// These take up room but show nothing: a Hangul filler and the empty Braille pattern.
const BLANKS: [char; 2] = ['\u{115f}', '\u{2800}'];

/// The name with its spaces tidied, if it is allowed.
pub fn checked(typed: &str) -> Result<String> {
    let name = Vec::from_iter(typed.split_whitespace()).join(" ");
    let read = as_read(&name);
    if read.is_empty() || name.chars().count() > NAME_LETTERS || printable(&name) != name {
        refuse!("Give a name of 1 to {NAME_LETTERS} visible letters.");
    }
    let is_a_bots = read.strip_prefix("bot").is_some_and(|rest| rest.chars().all(|c| c.is_ascii_digit()));
    if is_a_bots || RESERVED.contains(&read.as_str()) {
        refuse!("The table itself uses “{name}”, so that name would confuse the others. Choose another.");
    }
    Ok(name)
}

/// Whether people would take the two for the same name.
pub fn is_same(one: &str, other: &str) -> bool {
    as_read(one) == as_read(other)
}

/// The visible letters, in lower case.
fn as_read(name: &str) -> String {
    let is_visible = |c: &char| c.width().unwrap_or(0) > 0 && !c.is_whitespace() && !BLANKS.contains(c);
    name.nfkc().filter(is_visible).flat_map(char::to_lowercase).collect()
}
