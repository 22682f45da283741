//! An answer in, text out: CSV, JSON, prose, reports and cards. Nothing here plays a game.

pub mod cards;
mod check;
pub mod csv;
mod files;
#[cfg(not(target_family = "wasm"))]
mod folder;
mod json;
mod lettering;
pub mod prose;
pub mod report;
pub mod terminal;
pub mod transcript;

pub use files::files_of;
#[cfg(not(target_family = "wasm"))]
pub use folder::ResultFiles;
pub use json::write_json;
