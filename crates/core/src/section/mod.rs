//! What a game says of its own figures, as plain data. The terminal, the report and JSON show it, and know no game.
//!
//! A simulated figure reaches a sentence through [`figure`], which prints its interval, or through [`about`], which
//! prints only the digits that the interval supports.

pub mod about;
pub mod figure;

use std::{fmt, sync::Arc};

use crate::stats::Estimate;

/// The files that hold every game's figures in full.
pub const SUMMARY: &str = "summary.csv";
pub const DISTRIBUTIONS: &str = "distributions.csv";

#[derive(Default)]
pub struct Section {
    /// If there are any, these open the answer, in place of a sentence for each statistic that was asked for.
    pub opening: Vec<String>,
    /// Whether `sentences` make the usual sentence about the game's first metric needless.
    pub has_headline: bool,
    pub sentences: Vec<String>,
    pub notes: Vec<String>,
    /// A report opens with these and the sentences, on a page of their own.
    pub front_page: Vec<Table>,
    /// The tables that go before the table of all the figures, and those that go after it.
    pub tables: Vec<Table>,
    pub further_tables: Vec<Table>,
    pub charts: Vec<RowChart>,
    pub listing: Option<Listing>,
}

#[derive(Clone, Default)]
pub struct Table {
    pub caption: Option<String>,
    pub header: Vec<String>,
    /// Under the header, what scripts call each column; or nothing.
    pub names: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns, from the left, hold words rather than figures.
    pub text_columns: usize,
    /// How many columns, from the left, say what a row is about.
    pub key_columns: usize,
    /// The file that has all of it.
    pub source: Option<&'static str>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl ToString>, text_columns: usize) -> Self {
        Self {
            header: header.into_iter().map(|title| title.to_string()).collect(),
            text_columns,
            key_columns: 1,
            ..Self::default()
        }
    }

    pub fn add_column(&mut self, title: impl Into<String>, name: impl Into<String>) {
        self.header.push(title.into());
        self.names.push(name.into());
    }

    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }
}

/// A chart with a row for each of some named figures, from the top down.
pub struct RowChart {
    pub title: &'static str,
    pub subtitle: String,
    pub axis: &'static str,
    /// Whether the figures are differences of shares, to be drawn in percentage points. Otherwise they are shares.
    pub is_in_points: bool,
    pub rows: Vec<ChartRow>,
}

pub struct ChartRow {
    pub name: String,
    pub figure: Estimate,
    /// The figure in words, which a reader gets by hovering or tapping.
    pub reading: String,
    pub could_be_chance: bool,
}

/// A table for scripts. It becomes a CSV file, and a list in JSON under the file's name without its extension.
#[derive(Clone)]
pub struct Listing {
    pub file: &'static str,
    pub columns: &'static [&'static str],
    pub rows: usize,
    /// Rows are made as they are written, since there may be a million.
    pub row: Arc<dyn Fn(usize) -> Vec<Datum> + Send + Sync>,
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} rows of {}", self.rows, self.file)
    }
}

pub enum Datum {
    Text(String),
    /// What a bingo card or a player is called, which is often a number.
    Name(String),
    Flag(bool),
    Number(Option<f64>),
    /// In CSV, the columns `ci_low` and `ci_high` follow its own.
    Estimate(Option<Estimate>),
}
