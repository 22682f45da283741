//! A player's playlist: each path follows a line `#EXTINF:SECONDS,ARTIST - TITLE`.

use super::{Content, Entry, JOINER, List};
use crate::{
    error::{Result, refuse},
    text::excerpt,
};

pub fn read(text: &str) -> Result<Content> {
    let (mut list, mut is_named) = (List { is_playlist: true, ..List::default() }, false);
    for (place, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        let name = match line.get(..8).filter(|tag| tag.eq_ignore_ascii_case("#EXTINF:")) {
            Some(_) => name_in(line).inspect(|_| is_named = true),
            None if line.starts_with('#') || std::mem::take(&mut is_named) => None,
            None => {
                let file = line.rsplit(['/', '\\']).next().unwrap_or(line);
                let Some((stem, _)) = file.rsplit_once('.').filter(|(stem, _)| stem.contains(" - ")) else {
                    refuse!(
                        "line {place}: `{}` is only a path, with no title; save the playlist as extended M3U, or as CSV",
                        excerpt(line)
                    );
                };
                list.warnings = vec!["some songs have no title, and go by the names of their files".into()];
                Some(stem)
            }
        };
        list.entries.extend(name.map(|name| Entry { place, word: title_first(name) }));
    }
    Ok(Content::List(list))
}

/// What follows the first comma outside quotation marks, in which attributes may stand.
fn name_in(line: &str) -> Option<&str> {
    let mut is_quoted = false;
    let (_, name) = line.split_once(|letter| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    })?;
    Some(name.trim()).filter(|name| !name.is_empty())
}

fn title_first(name: &str) -> String {
    name.split_once(" - ").map_or(name.into(), |(artist, title)| [title.trim(), artist.trim()].join(JOINER))
}
