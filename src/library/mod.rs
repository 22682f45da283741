//! The library's front end: a [`Study`] builds a question, runs it, and hands back what was found.

mod bingo;
mod control;
mod study;

pub use bingo::{BingoCard, Odds};
pub use study::Study;
