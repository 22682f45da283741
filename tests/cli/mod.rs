//! The program as its users meet it.

#[cfg(feature = "serve")]
mod addresses;
mod answers;
mod bad_input;
mod bingo;
#[cfg(all(feature = "serve", target_os = "linux"))]
mod cancelling;
mod card_files;
mod card_power;
mod claims;
#[cfg(feature = "serve")]
mod client;
mod compare;
mod decisions;
mod designs;
mod fitted;
mod folders;
mod hall;
mod harm;
mod json;
mod kit;
mod manual;
mod meanings;
mod minutes;
mod names;
mod night;
mod play;
mod playlists;
mod prizes;
mod real_hall;
mod records;
mod reference;
mod releases;
mod review;
mod samples;
mod seeds;
#[cfg(feature = "serve")]
mod serve;
mod shards;
mod shed;
mod spreadsheets;
mod strategies;
mod studies;
mod support;
mod word_lists;
mod workbooks;
