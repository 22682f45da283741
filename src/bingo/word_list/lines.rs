//! One word a line, as typed or as a spreadsheet saves one column; or all on one line.

use super::{Content, Entry, List, plain, table::is_heading};
use crate::{
    error::{Result, refuse},
    text::{excerpt, from_cell},
};

pub fn read(text: &str) -> Result<Content> {
    let lines = (1..).zip(text.lines()).map(|(place, line)| Entry { place, word: word_on(line) });
    let mut entries: Vec<Entry> = lines.filter(|entry| !entry.word.is_empty()).collect();
    if entries.first().is_some_and(|first| is_heading(&plain(&first.word))) {
        entries.remove(0);
    }
    if let [only] = &entries[..] {
        return Ok(Content::List(split(text.lines().nth(only.place - 1).unwrap_or_default())));
    }
    let mut gaps = entries.windows(2).map(|pair| pair[1].place > pair[0].place + 1);
    if entries.len() > 3 && gaps.next() == Some(true) && !gaps.any(|is_gap| is_gap) {
        refuse!(
            "line {}: `{}` stands apart, like a title; remove it, or the empty line after it if it is a word",
            entries[0].place,
            excerpt(&entries[0].word)
        );
    }
    Ok(Content::List(List { entries, ..List::default() }))
}

/// A title may hold a comma, so commas part the words only if nothing else does.
fn split(line: &str) -> List {
    let separator =
        b"\t;|".iter().copied().find(|&separator| line.as_bytes().contains(&separator)).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let entries = (1..).zip(&record).map(|(place, cell)| Entry { place, word: word_on(cell) });
    List {
        entries: entries.filter(|entry| !entry.word.is_empty()).collect(),
        has_items: true,
        ..List::default()
    }
}

fn word_on(line: &str) -> String {
    let bare = line.trim_end_matches([',', ';', '\t', ' ']).trim();
    let quoted = bare
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.replace("\"\"", "").contains('"'));
    from_cell(&quoted.map_or(bare.into(), |inner| inner.replace("\"\"", "\""))).trim().replace('\t', " ")
}
