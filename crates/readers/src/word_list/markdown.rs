//! The items of a Markdown list, the rows of its table, or failing both its plain lines, all without their markup.

use oddsmith_core::{
    error::{Result, refuse},
    text::{excerpt, single_spaced},
};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Content, Entry, List, limits::check_text};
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
    /// The text since the last of those, and the line that it began on.
    text: String,
    place: usize,
    /// How many lists the text is inside.
    depth: usize,
    /// The line of each item that has a box to tick.
    tasks: Vec<usize>,
}

pub fn read(text: &str) -> Result<Content> {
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
    if let Some(line) = tasks.first().filter(|_| tasks.len() < items.len()) {
        refuse!(
            "line {line}: some items have a box to tick and others have none, so it is unclear which are words; keep only the list with the words"
        );
    }
    let list = |entries: Vec<Entry>, passed_over: &[Entry]| {
        let first = passed_over.iter().chain(&blocks).min_by_key(|entry| entry.place);
        let warning = |first: &Entry| {
            format!(
                "passed over text that is no part of the list, such as line {}: `{}`",
                first.place,
                excerpt(&first.word)
            )
        };
        Content::List(List { entries, warnings: Vec::from_iter(first.map(warning)), ..List::default() })
    };
    Ok(match (items.first(), rows.first()) {
        (Some(item), Some(row)) => {
            refuse!(
                "it has both a list (line {}) and a table (line {}); keep only the one with the words",
                item.place,
                row.line
            )
        }
        (None, Some(_)) => Content::Table(Table { header: Some(rows.remove(0)), rows, ..Table::default() }),
        (Some(_), None) => list(items, &lines),
        (None, None) => list(lines, &[]),
    })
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
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) => {
                self.place = if self.text.is_empty() { line } else { self.place };
                self.text += &text;
            }
            Event::InlineHtml(tag) if tag.to_lowercase().starts_with("<br") => self.text.push(' '),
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
                let cell = self.entry().map(|entry| entry.word).unwrap_or_default();
                self.cells.push(cell);
            }
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) if self.depth > 0 => {
                self.text.push(' ')
            }
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => {
                let entry = self.entry();
                self.lines.extend(entry);
            }
            Event::End(TagEnd::Item) => {
                let entry = self.entry();
                self.items.extend(entry);
            }
            // To Markdown, plain lines with a rule right under them are one heading.
            Event::End(TagEnd::Heading(_)) if self.lines.last().is_some_and(|last| last.place >= line) => {
                let entry = self.entry();
                self.lines.extend(entry);
            }
            Event::End(TagEnd::Heading(_)) => self.text.clear(),
            Event::End(TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                let entry = self.entry();
                self.blocks.extend(entry);
            }
            _ => {}
        }
        Ok(())
    }

    fn entry(&mut self) -> Option<Entry> {
        let word = single_spaced(&std::mem::take(&mut self.text));
        (!word.is_empty()).then_some(Entry { place: self.place, word })
    }
}
