//! The items of a Markdown list, the rows of its table, or failing both its plain lines, all without their markup.

use oddsmith_core::{
    error::{Result, refuse},
    text::{excerpt, single_spaced},
};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Entry, List, columns, limits::check_text};
use crate::table::{Row, Table};

#[derive(Default)]
struct Page {
    items: Vec<Entry>,
    rows: Vec<Row>,
    /// Of the row that the text is in.
    cells: Vec<String>,
    lines: Vec<Entry>,
    /// Blocks of code or HTML.
    blocks: Vec<Entry>,
    /// The text since the last of those, if there is any.
    open: Option<Entry>,
    /// How many lists the text is inside.
    depth: usize,
    /// The line of each item that has a box to tick.
    tasks: Vec<usize>,
}

pub fn read(text: &str, chosen: &[String]) -> Result<List> {
    check_text(text, |byte| byte == b'\n' || byte.is_ascii_punctuation())?;
    // Text from a web page may have a no-break space after a bullet, which Markdown would not see as one.
    let text = &text.replace('\u{a0}', " ");
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    let start = end_of_front_matter(text);
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(end, _)| end).collect();
    let mut page = Page::default();
    for (event, span) in Parser::new_ext(&text[start..], options).into_offset_iter() {
        page.take(event, 1 + line_ends.partition_point(|&end| end < start + span.start))?;
    }
    let Page { items, mut rows, lines, blocks, tasks, .. } = page;
    if (1..items.len()).contains(&tasks.len()) {
        let line = tasks[0];
        refuse!(
            "line {line}: some items have a box to tick and others have none, so it is unclear which are words; keep only the list with the words"
        );
    }
    let (entries, others) = match (items.first(), rows.first()) {
        (Some(Entry { place, .. }), Some(Row { line, .. })) => {
            refuse!(
                "it has both a list (line {place}) and a table (line {line}); keep only the one with the words"
            )
        }
        (None, Some(_)) => {
            return columns::list(Table { header: Some(rows.remove(0)), rows, ..Table::default() }, chosen);
        }
        (Some(_), None) => (items, lines),
        (None, None) => (lines, Vec::new()),
    };
    let warning =
        others.iter().chain(&blocks).min_by_key(|entry| entry.place).map(|Entry { place, word }| {
            format!("passed over text that is no part of the list, such as line {place}: `{}`", excerpt(word))
        });
    Ok(List { entries, warnings: Vec::from_iter(warning), ..List::default() })
}

/// 0 if there is none. Asked for front matter, the parser would find it between any two rules of the document.
fn end_of_front_matter(text: &str) -> usize {
    match Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter().next() {
        Some((Event::Start(Tag::MetadataBlock(_)), span)) if text[span.clone()].contains(':') => span.end,
        _ => 0,
    }
}

impl Page {
    fn take(&mut self, event: Event, line: usize) -> Result<()> {
        let ends_line = matches!(event, Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph));
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) => self.write(&text, line),
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => self.write(" ", line),
            Event::Start(Tag::List(_)) if self.depth > 0 => {
                refuse!(
                    "line {line}: a list stands inside a list, so it is unclear which items are words; make it one list"
                )
            }
            Event::TaskListMarker(_) => self.tasks.push(line),
            Event::Start(Tag::List(_)) => self.depth += 1,
            Event::End(TagEnd::List(_)) => self.depth -= 1,
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                self.rows.push(Row::new(line, self.cells.drain(..)))
            }
            Event::End(TagEnd::TableCell) => {
                self.cells.push(close(&mut self.open).map(|entry| entry.word).unwrap_or_default());
            }
            _ if ends_line && self.depth > 0 => self.write(" ", line),
            _ if ends_line => self.lines.extend(close(&mut self.open)),
            Event::End(TagEnd::Item) => self.items.extend(close(&mut self.open)),
            // To Markdown, plain lines with a rule right under them are one heading.
            Event::End(TagEnd::Heading(_)) if self.lines.last().is_some_and(|last| last.place >= line) => {
                self.lines.extend(close(&mut self.open));
            }
            Event::End(TagEnd::Heading(_)) => self.open = None,
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => self.blocks.extend(close(&mut self.open)),
            _ => {}
        }
        Ok(())
    }

    fn write(&mut self, text: &str, line: usize) {
        self.open.get_or_insert(Entry { place: line, word: String::new() }).word += text;
    }
}

fn close(open: &mut Option<Entry>) -> Option<Entry> {
    let Entry { place, word } = open.take().filter(|entry| !entry.word.trim().is_empty())?;
    Some(Entry { place, word: single_spaced(&word) })
}
