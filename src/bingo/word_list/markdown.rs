//! The items of a Markdown list, the rows of its table, or failing both its plain lines, all without their markup.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{
    Content, Entry, List,
    table::{Row, Table},
};
use crate::error::{Result, refuse};

#[derive(Default)]
struct Document {
    items: Vec<Entry>,
    rows: Vec<Row>,
    lines: Vec<Entry>,
    /// The text since the last of those, and the line that it began on.
    text: String,
    place: usize,
    /// How many lists the text is inside.
    depth: usize,
}

pub fn read(text: &str) -> Result<Content> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(end, _)| end).collect();
    let mut document = Document::default();
    for (event, span) in Parser::new_ext(text, options).into_offset_iter() {
        document.take(event, 1 + line_ends.partition_point(|&end| end < span.start))?;
    }
    let Document { items, rows, lines, .. } = document;
    Ok(match (items.first(), rows.first()) {
        (Some(item), Some(row)) => {
            refuse!(
                "it has both a list (line {}) and a table (line {}); keep only the one with the words",
                item.place,
                row.place
            )
        }
        (None, Some(_)) => Content::Table(Table { rows, has_header: true, has_items: false }),
        (Some(_), None) => Content::List(List { entries: items, ..List::default() }),
        (None, None) => Content::List(List { entries: lines, ..List::default() }),
    })
}

impl Document {
    fn take(&mut self, event: Event, line: usize) -> Result<()> {
        match event {
            Event::Text(text) | Event::Code(text) => {
                self.place = if self.text.is_empty() { line } else { self.place };
                self.text += &text;
            }
            Event::Start(Tag::List(_)) if self.depth > 0 => {
                refuse!(
                    "line {line}: a list stands inside a list, so it is unclear which items are words; make it one list"
                )
            }
            Event::Start(Tag::List(_)) => self.depth += 1,
            Event::End(TagEnd::List(_)) => self.depth -= 1,
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.rows.push(Row { place: line, cells: Vec::new() })
            }
            Event::End(TagEnd::TableCell) => {
                let cell = self.entry().map(|entry| entry.word).unwrap_or_default();
                self.rows.last_mut().expect("a cell is in a row").cells.push(cell);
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
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::MetadataBlock(_)) => {
                self.text.clear()
            }
            _ => {}
        }
        Ok(())
    }

    fn entry(&mut self) -> Option<Entry> {
        let word = std::mem::take(&mut self.text).split_whitespace().collect::<Vec<_>>().join(" ");
        (!word.is_empty()).then_some(Entry { place: self.place, word })
    }
}
