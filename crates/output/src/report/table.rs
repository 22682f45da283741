//! A table of a report, laid out so that it can be read on a phone too.

use maud::{Markup, html};
use oddsmith_core::{section::Table, text::grouped};

use crate::COMPARE;

/// A longer table is left to the CSV files.
const MAX_ROWS: usize = 1000;
/// A phone has room for this many columns.
const COLUMNS_THAT_FIT: usize = 3;

/// What a table does on a narrow screen.
#[derive(Clone, Copy, PartialEq)]
enum PhoneLayout {
    /// All its columns fit, and its header stays at the top of the screen.
    Fitted,
    /// Each row becomes a block, in which every figure stands under its column's title.
    Stacked,
    /// It scrolls inside a frame, in which its header and the names of its rows stay in view.
    Swiped,
}

impl PhoneLayout {
    fn of(table: &Table) -> Self {
        if table.source == Some(COMPARE) {
            Self::Stacked
        } else if table.header.len() <= COLUMNS_THAT_FIT {
            Self::Fitted
        } else {
            Self::Swiped
        }
    }

    fn class(self) -> &'static str {
        match self {
            Self::Fitted => "fitted",
            Self::Stacked => "scroll stacked",
            Self::Swiped => "scroll wide",
        }
    }
}

pub fn table(table: &Table) -> Markup {
    let class = |column: usize| {
        let classes = [(column < table.text_columns, "text"), (column < table.key_columns, "key")];
        classes
            .into_iter()
            .filter_map(|(applies, class)| applies.then_some(class))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let layout = PhoneLayout::of(table);
    html! {
        h2 { (table.caption.as_deref().unwrap_or("Figures")) }
        @if layout == PhoneLayout::Swiped { p.notes.swipe { "The table scrolls sideways →" } }
        div class=(layout.class()) tabindex=[(layout != PhoneLayout::Fitted).then_some(0)] {
            table data-keys=(table.key_columns) {
                thead { tr {
                    @for (column, title) in table.header.iter().enumerate() {
                        th class=(class(column)) { (title) @if let Some(name) = table.names.get(column) { code { (name) } } }
                    }
                } }
                tbody {
                    @for row in table.rows.iter().take(MAX_ROWS) {
                        tr {
                            @for (column, title) in table.header.iter().enumerate() {
                                td class=(class(column)) data-title=[(layout == PhoneLayout::Stacked).then_some(title)] {
                                    (row.get(column).map_or("", String::as_str))
                                }
                            }
                        }
                    }
                }
            }
        }
        @if table.rows.len() > MAX_ROWS {
            p.notes {
                "These are the first " (grouped(MAX_ROWS as u64)) " of " (grouped(table.rows.len() as u64)) " rows; "
                (table.source.unwrap_or("--json")) " has them all."
            }
        }
    }
}
