//! An answer in, text out: CSV, JSON, prose, reports and cards. Nothing here plays a game.

pub mod cards;
pub mod csv;
mod files;
mod json;
mod lettering;
pub mod prose;
pub mod report;
pub mod terminal;

pub use files::{ResultFiles, save_calls};
