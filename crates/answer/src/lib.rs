//! A question in; sentences, tables and files out. [`games`] lists the games that can be asked about.
//!
//! Programs use it through `oddsmith::api`.

// Run folders need an operating system, and so do some helpers of theirs.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

pub mod api;
pub mod bingo;
pub mod games;
pub mod run;
pub mod shed;
