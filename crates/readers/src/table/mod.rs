//! The one reader of tables, as people keep them in text files and workbooks. It knows nothing of any game.
//!
//! A [`Document`] is cut into [`Row`]s of typed [`Cell`]s, one row at a time. A [`Table`] is those rows with their
//! header found, and without the titles, units and totals around them.

mod cell;
mod headed;
mod number;
mod separator;
mod workbook;

use std::path::Path;

use cell::Kind;
pub use cell::{Cell, Row};
pub use headed::{Table, plain};
pub use number::Number;
pub use separator::{Separator, Style};
pub use workbook::Sheets;

use oddsmith_core::{
    error::{Result, refuse},
    sim::settings::Files,
    text::{self, head, line_at},
};

/// So much of the start of a document shows what form it has.
pub const SAMPLE_BYTES: usize = 256 << 10;
pub const SAMPLE_ROWS: usize = 300;
const FENCE: &str = "```";

/// What a file holds. Its cells are packed in one text, because apart they would take many times the memory.
#[derive(Default)]
pub struct Document {
    /// Of a workbook: a line for each row, and a tab between cells.
    text: String,
    /// Of a workbook: the kind of each cell in the text.
    kinds: Option<Vec<Kind>>,
    /// Whether it is only the [start](Self::start) of a file.
    pub is_start: bool,
}

impl Document {
    /// Reads a file of text, or by its extension a workbook, which may unpack to `megabytes` of text.
    pub fn open(files: &Files, path: &Path, megabytes: u64, sheets: Sheets) -> Result<Self> {
        let bytes = files.read_bytes(path, megabytes)?;
        let name = path.display();
        let warn = |warning: &str| files.warn(path, warning);
        match text::extension(path).as_str() {
            "xlsx" | "xlsm" => {
                workbook::read(&bytes, megabytes, sheets, warn).map_err(|error| error.at(name))
            }
            "xls" | "ods" | "numbers" => {
                refuse!("{name} is a kind of spreadsheet that cannot be read; save it as .xlsx or CSV")
            }
            _ => text::decode(&bytes, path).map(Self::of_text),
        }
    }

    pub fn of_text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// `None` for a workbook. If the whole text is a fenced block of code, as a chat gives it, the fences are left out.
    pub fn text(&self) -> Option<&str> {
        let unfenced = || {
            let block = self.text.strip_prefix(FENCE)?.trim_end().strip_suffix(FENCE)?;
            // The first line stays, empty, so that the others keep their numbers.
            Some(&block[block.find('\n')?..]).filter(|code| !code.contains(FENCE))
        };
        self.kinds.is_none().then(|| unfenced().unwrap_or(&self.text))
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    /// The most cells that it has with any separator but spaces. This is known without reading them.
    pub fn most_cells(&self) -> usize {
        self.text.bytes().filter(|byte| b"\n\t,;|".contains(byte)).count()
    }

    /// A line of over `bytes` bytes. For the sake of speed, one of less than twice as many may be missed.
    pub fn long_line(&self, bytes: usize) -> Option<usize> {
        let unbroken = self.text.as_bytes().chunks_exact(bytes).position(|part| !part.contains(&b'\n'))?;
        Some(line_at(&self.text, unbroken * bytes))
    }

    /// Its start: at most so many lines, within so many bytes.
    pub fn start(&self, lines: usize, bytes: usize) -> Self {
        let text: String = head(&self.text, bytes).split_inclusive('\n').take(lines).collect();
        let kinds = self.kinds.as_ref().map(|kinds| kinds.iter().copied().take(text.len() + 1).collect());
        Self { text, kinds, is_start: true }
    }

    /// What parts its cells. `is_expected` knows some cells that it should have, such as the names of columns.
    pub fn separator(&self, style: Style, is_expected: impl Fn(&str) -> bool) -> Separator {
        self.text().map_or(Separator::Mark(b'\t'), |text| Separator::of(text, style, &is_expected))
    }

    /// The rows that are not empty.
    pub fn rows(&self, separator: Separator) -> Box<dyn Iterator<Item = Result<Row>> + '_> {
        match &self.kinds {
            Some(kinds) => Box::new(workbook::rows(&self.text, kinds).map(Ok)),
            None => Box::new(separator.rows(&self.text)),
        }
    }
}
