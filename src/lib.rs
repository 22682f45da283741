//! x
#![allow(dead_code, unused_imports)]
mod error;
mod sim;
mod stats;
mod text;
