//! Answers as people and programs read them: CSV, the terminal, HTML, and the run folder.

pub mod cards;
pub mod csv;
pub mod folder;
pub mod prose;
pub mod report;
pub mod terminal;
