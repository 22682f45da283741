//! x
#![allow(dead_code, unused_imports)]
mod bingo;
mod error;
mod shed;
mod sim;
mod stats;
mod study;
#[cfg(test)]
mod testing;
mod text;
