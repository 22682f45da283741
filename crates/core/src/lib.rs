//! What every part of oddsmith shares: statistics, settings, the runner, and what a game's answer is made of.
//!
//! Programs use it through the crate `oddsmith`.

pub mod error;
pub mod section;
pub mod sim;
pub mod stats;
pub mod text;
