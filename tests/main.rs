//! The library and the program, as their users meet them. One binary, so that it is linked once.

mod api;
mod cli;
mod control;
mod coverage;
mod library;
mod limits;
mod panics;
mod public_names;
mod search;
mod units;
