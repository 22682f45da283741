//! A player's playlist. Before each path stands a line that names the song: `#EXTINF:SECONDS,NAME`, or VirtualDJ's
//! `#EXTVDJ:<artist>…</artist><title>…</title>`. Players disagree on whether NAME begins with the title or with the
//! artist, so it is kept as it is written.

use oddsmith_core::{
    error::{Result, refuse},
    text::excerpt,
};

use super::{Entry, JOINER, List, limits::check_text};

pub fn read(text: &str) -> Result<List> {
    check_text(text, |byte| byte == b'\n')?;
    let mut list = List { is_playlist: true, ..List::default() };
    // The tag that has named the next path. A song that has both tags is still one song.
    let mut named_by: Option<String> = None;
    for (place, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()) {
        if line.starts_with('#') {
            let tag = line.get(..8).unwrap_or_default().to_uppercase();
            let name = match tag.as_str() {
                "#EXTINF:" => name_after_comma(line),
                "#EXTVDJ:" => name_in_elements(line),
                _ => None,
            };
            if let Some(word) = name
                && named_by.as_ref().is_none_or(|earlier| *earlier == tag)
            {
                list.entries.push(Entry { place, word });
                named_by = Some(tag);
            }
        } else if named_by.take().is_none() {
            let file = line.rsplit(['/', '\\']).next().unwrap_or(line);
            let Some((stem, _)) = file.rsplit_once('.').filter(|(stem, _)| stem.contains(" - ")) else {
                refuse!(
                    "line {place}: `{}` is only a path, with no title; save the playlist as extended M3U, or as CSV",
                    excerpt(line)
                );
            };
            list.warnings = vec!["some songs have no title, and go by the names of their files".into()];
            list.entries.push(Entry { place, word: stem.trim().into() });
        }
    }
    Ok(list)
}

/// What follows the first comma outside quotation marks, in which attributes may stand.
fn name_after_comma(line: &str) -> Option<String> {
    let mut is_quoted = false;
    let (_, name) = line.split_once(|letter| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    })?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

fn name_in_elements(line: &str) -> Option<String> {
    let element = |name: &str| {
        let text = line.split_once(&format!("<{name}>"))?.1.split_once(&format!("</{name}>"))?.0.trim();
        (!text.is_empty()).then(|| quick_xml::escape::unescape(text).unwrap_or(text.into()))
    };
    Some(Vec::from_iter([element("title")?].into_iter().chain(element("artist"))).join(JOINER))
}
