//! Tables as CSV. They hold no timings, so equal runs give equal bytes.

use std::io::{self, Write};

use oddsmith_core::text::{io_cause, to_cell};

use crate::tables::{Cell, TableSink, rounded};

/// A table being written. Every row of an unfinished run has one more column, `partial`.
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    is_partial: bool,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W, is_partial: bool) -> Self {
        Self { writer: csv::Writer::from_writer(out), is_partial }
    }

    /// Dropping a table would swallow the error of its last write.
    pub fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(|error| error.into_error())
    }

    fn write(&mut self, texts: impl Iterator<Item = String>, if_partial: &str) -> io::Result<()> {
        self.writer.write_record(texts.chain(self.is_partial.then(|| if_partial.into()))).map_err(io_cause)
    }
}

impl<W: Write> TableSink for CsvWriter<W> {
    fn header(&mut self, columns: Vec<String>) -> io::Result<()> {
        self.write(columns.into_iter(), "partial")
    }

    fn row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        self.write(cells.into_iter().map(text), "true")
    }
}

fn text(cell: Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Setting(value) if value.parse::<i64>().is_ok() => value,
        Cell::Text(text) | Cell::Setting(text) | Cell::Name(text) => to_cell(&text),
        Cell::Flag(flag) => flag.to_string(),
        Cell::Count(count) => count.to_string(),
        Cell::Value(value) => value.to_string(),
        Cell::Figure(figure) => match rounded(figure) {
            figure if figure == 0.0 || figure.abs() >= 1e-5 => figure.to_string(),
            tiny => format!("{tiny:e}"),
        },
    }
}
