//! Looks at what a list holds, whatever kind of file it came from. What is certainly no part of a word is taken off.
//! What may not be a word is refused.

use std::collections::HashSet;

use oddsmith_core::{
    error::{Result, refuse},
    text::{counted, excerpt, single_spaced},
};
use unicode_normalization::UnicodeNormalization;

use super::{
    Entry, List,
    word::{MAX_LETTERS, key},
};

/// The most lines above a numbered list that are taken for its heading.
const MAX_HEADINGS: usize = 3;

impl List {
    pub(super) fn tidy(&mut self) -> Result<()> {
        self.entries.retain(|entry| !is_rule(&entry.word));
        self.check_shape()?;
        self.remove_numbering()?;
        self.remove_links()?;
        self.is_playlist |= super::are_songs(self.entries.iter().map(|entry| entry.word.as_str()));
        self.remove_dates()?;
        if self.is_playlist {
            self.drop_repeats();
        }
        Ok(())
    }

    fn mostly(&self, is_so: impl Fn(&str) -> bool) -> bool {
        2 * self.entries.iter().filter(|entry| is_so(&entry.word)).count() > self.entries.len()
    }

    /// Refuses the entry at `index`, if there is one.
    fn refuse_at(&self, index: Option<usize>, why: &str) -> Result<()> {
        let Some(Entry { place, word }) = index.map(|index| &self.entries[index]) else { return Ok(()) };
        refuse!("{} {place}: `{}` {why}", self.unit(), excerpt(word))
    }

    fn refuse_any(&self, is_so: impl Fn(&str) -> bool, why: &str) -> Result<()> {
        self.refuse_at(self.entries.iter().position(|entry| is_so(&entry.word)), why)
    }

    fn refuse_most(&self, is_so: impl Fn(&str) -> bool, why: &str) -> Result<()> {
        if self.mostly(&is_so) { self.refuse_any(is_so, why) } else { Ok(()) }
    }

    /// Refuses a list whose entries are the lines of some other format.
    fn check_shape(&self) -> Result<()> {
        let is_lined_up = |word: &str| word.matches("   ").count() > 1;
        self.refuse_most(is_lined_up, "has columns that are lined up with spaces; export the list as CSV")?;
        self.refuse_most(is_whole_row, "is a whole row of a table; save the list as CSV, with a header and each value in a cell of its own")?;
        let keys: HashSet<&str> = self.entries.iter().filter_map(|entry| key_of(&entry.word)).collect();
        let has_common_key = |word: &str| key_of(word).is_some() && 2 * keys.len() < self.entries.len();
        self.refuse_most(has_common_key, "is a key with its value, a format that cannot be read as a list; keep only the words, one on each line")
    }

    /// Takes off numbers or bullets. What stands above the first of them is a heading.
    fn remove_numbering(&mut self) -> Result<()> {
        let is_first = |entry: &Entry| unnumbered(&entry.word, 1, entry.word.starts_with('0')).is_some();
        let start = self.entries.iter().take(MAX_HEADINGS + 1).position(is_first).unwrap_or(0);
        let is_padded = self.entries.get(start).is_some_and(|first| first.word.starts_with('0'));
        let numbered = (1..).zip(&self.entries[start..]);
        let bare: Vec<Option<String>> =
            numbered.map(|(nth, entry)| unnumbered(&entry.word, nth, is_padded)).collect();
        let words = bare.iter().flatten().filter(|word| word.contains(char::is_alphabetic)).count();
        if 2 * words <= self.entries.len() {
            return self.check_title();
        }
        let odd = bare.iter().position(Option::is_none).map(|odd| start + odd);
        self.refuse_at(odd, "is not numbered or marked as the others are; remove it, or mark it too")?;
        if let Some(heading) = self.entries.drain(..start).next() {
            self.warnings
                .push(format!("passed over what stands above the list: `{}`", excerpt(&heading.word)));
        }
        self.entries.iter_mut().zip(bare.into_iter().flatten()).for_each(|(entry, word)| entry.word = word);
        Ok(())
    }

    fn check_title(&self) -> Result<()> {
        let mut gaps = self.entries.windows(2).map(|pair| pair[1].place > pair[0].place + 1);
        let is_plain = self.columns.is_empty() && !self.is_playlist && !self.has_items;
        let stands_apart = gaps.next() == Some(true) && !gaps.any(|is_gap| is_gap);
        let title = (is_plain && self.entries.len() > 3 && stands_apart).then_some(0);
        self.refuse_at(
            title,
            "stands apart, like a title; remove it, or the empty line after it if it is a word",
        )
    }

    /// Also leaves one space between words, and accents in one encoding.
    fn remove_links(&mut self) -> Result<()> {
        let is_only_link = |word: &str| word.split_whitespace().all(is_link);
        if self.mostly(is_only_link) {
            refuse!("it holds links and no titles; export the playlist again, with the names of its songs");
        }
        self.refuse_any(is_only_link, "is a link; remove it, or put a title in its place")?;
        for Entry { word, .. } in &mut self.entries {
            if word.split_whitespace().any(is_link) {
                let rest = Vec::from_iter(word.split_whitespace().filter(|part| !is_link(part))).join(" ");
                *word = rest.trim_matches([' ', '-', '–', ':', ',']).into();
            }
            *word = single_spaced(word).nfc().collect();
        }
        Ok(())
    }

    /// A DJ's history begins with the day on which the set was played.
    fn remove_dates(&mut self) -> Result<()> {
        if self.is_playlist && self.entries.first().is_some_and(|first| is_date(&first.word)) {
            let date = self.entries.remove(0).word;
            self.warnings.push(format!("passed over `{}`, which is a date and no song", excerpt(&date)));
        }
        self.refuse_any(is_date, "is a date; remove it, or if it is meant for the cards, spell out its month")
    }

    fn drop_repeats(&mut self) {
        let mut seen = HashSet::new();
        let is_repeat =
            |entry: &mut Entry| entry.word.len() <= 4 * MAX_LETTERS && !seen.insert(key(&entry.word));
        let repeats: Vec<Entry> = self.entries.extract_if(.., is_repeat).collect();
        let Some(first) = repeats.first().map(|first| excerpt(&first.word)) else { return };
        self.warnings.push(match repeats.len() {
            1 => format!("it holds `{first}` twice; the repeat is left out"),
            count => format!(
                "it holds songs more than once, such as `{first}`; each is used once, which leaves out {}",
                counted(count as u64, "repeat")
            ),
        });
    }
}

fn is_rule(word: &str) -> bool {
    word.len() > 2 && word.chars().all(|letter| "-=_".contains(letter))
}

/// In a phrase, a space follows a comma.
fn is_whole_row(word: &str) -> bool {
    let joins_cells = |pair: &[u8]| b",;|".contains(&pair[0]) && pair[1] != b' ';
    word.contains(char::is_alphabetic) && word.as_bytes().windows(2).any(joins_cells)
}

/// The `SONG` of `SONG1 = Rain`, or the `title` of `- title: Rain`. The `x` of `x = 5` is too short for a key.
fn key_of(word: &str) -> Option<&str> {
    let (key, _) = word.split_once('=').or_else(|| word.split_once(": "))?;
    let key = key.trim_matches(|letter: char| !letter.is_alphabetic());
    (key.len() > 2 && !key.contains([' ', '/'])).then_some(key)
}

/// An entry without its bullet or number. `3 - Rain` has one only as the third entry, and `3 French hens` has none,
/// unless the list is numbered `01`, `02` and so on.
fn unnumbered(word: &str, nth: usize, is_padded: bool) -> Option<String> {
    let (number, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let marks: &[&str] = match number.parse::<usize>() {
        Err(_) => &["- ", "* ", "• "],
        Ok(number) if number == nth && is_padded => &[". ", ") ", " - ", ": ", " "],
        Ok(number) if number == nth => &[". ", ") ", " - ", ": "],
        Ok(_) => &[". ", ") "],
    };
    marks.iter().find_map(|mark| rest.strip_prefix(mark)).map(|bare| bare.trim().to_owned())
}

fn is_link(part: &str) -> bool {
    part.contains("://") || part.starts_with("spotify:")
}

/// `3/14/24`, `14.03.2024` or `2024-03-14`, with or without a time. The song `1-2-3` is none.
fn is_date(word: &str) -> bool {
    let (day, time) = word.split_once([' ', 'T']).unwrap_or((word, ""));
    let lengths: Vec<usize> = day.split(['/', '.', '-']).map(str::len).collect();
    matches!(lengths[..], [1 | 2, 1 | 2, 2 | 4] | [4, 1 | 2, 1 | 2])
        && day.chars().all(|letter| letter.is_ascii_digit() || "/.-".contains(letter))
        && time.chars().all(|letter| letter.is_ascii_digit() || ": APMZ".contains(letter))
}
