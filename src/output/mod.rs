//! An answer in, text out: CSV, JSON, prose, reports and cards. Nothing here plays a game.

pub mod cards;
pub mod csv;
mod files;
mod json;
mod lettering;
pub mod prose;
pub mod report;
pub mod terminal;
pub mod transcript;

pub use files::{ResultFiles, files_of, save_calls};
