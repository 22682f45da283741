//! What a study found, as sentences, tables, charts, CSV and JSON. Nothing here knows any game.

pub mod csv;
mod findings;
pub mod frame;
pub mod json;
pub mod lettering;
pub mod prose;
pub mod report;
pub mod tables;
pub mod terminal;

pub use findings::{Advice, Findings, OpenEnd, Premise, RunInfo, Status};

/// The files that hold a study's figures in full.
pub const COMPARE: &str = "compare.csv";
pub const TUNE: &str = "tune.csv";
