//! Reads what was stored in format 1, as if it had been stored today.
//!
//! A `run.toml` of format 1 left some settings to the presets, which have changed since: see [`presets`]. Its folder
//! had no manifest, so its files must be recognised by their content: see [`files`]. No other module knows of either.

#[cfg(not(target_family = "wasm"))]
pub mod files;
pub mod presets;

/// The keys under `[run]` that only format 1 has.
pub const FORMER_RUN_KEYS: [&str; 1] = ["corrections"];
