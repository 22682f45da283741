//! The tests of card files are in `tests/file.rs`.
