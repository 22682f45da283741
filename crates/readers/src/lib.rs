//! Reads the files that people bring: tables, from text or a workbook, and lists of words or songs.

pub mod table;
pub mod word_list;
