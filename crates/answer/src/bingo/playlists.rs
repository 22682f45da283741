//! Call orders as playlists. Settings hold only the words of a list, so `tune` and `cards` keep each word's own row or
//! entry in a file beside their settings, where a later command finds it.

use oddsmith_bingo::{Ball, CallOrder, Format};
use oddsmith_core::{
    error::{Error, Result},
    sim::settings::Value,
    text::counted,
};
use oddsmith_readers::word_list::{self, Playlist};

use super::PreparedCalls;
use crate::run::{
    Command, Sources,
    files::{self, MAX_PLAYLISTS, RUN_MEGABYTES, WORD_SOURCES},
};

/// What the file of the question's words says of each of them, if it says more than the word.
pub fn word_sources(sources: &Sources) -> Result<Option<Playlist>> {
    if ![Command::Tune, Command::Cards, Command::Calls].contains(&sources.command) {
        return Ok(None);
    }
    let files = &sources.resolver.files;
    let setting = |key| sources.layers().into_iter().rev().find_map(|layer| layer.get(key));
    match setting("words") {
        Some(Value::Text(path)) => {
            let columns =
                if let Some(Value::List(names)) = setting(word_list::COLUMNS) { &names[..] } else { &[] };
            Playlist::read(files, path.as_ref(), columns)
        }
        Some(Value::List(words)) => {
            let beside = sources.config.as_ref().map(|config| config.with_file_name(WORD_SOURCES));
            let Some(path) = beside.filter(|path| files.has(path)) else { return Ok(None) };
            let kept: Playlist = serde_json::from_str(&files.read(&path, RUN_MEGABYTES)?).map_err(|why| {
                Error::input(format!(
                    "{} is damaged ({why}); delete it, or give the list's file as ⟦words⟧",
                    path.display()
                ))
            })?;
            Ok(words.iter().take(word_list::MAX_WORDS).all(|word| kept.has(word)).then_some(kept))
        }
        None => Ok(None),
    }
}

/// The entries to write the orders with. Cards that have numbers get no playlists.
pub fn for_calls(format: &Format, sources: Option<&Playlist>) -> Option<Playlist> {
    format.words.as_ref()?;
    let words = || (0..format.balls).map(|ball| format.label(ball as Ball));
    let complete = sources.filter(|sources| words().all(|word| sources.has(&word)));
    Some(complete.cloned().unwrap_or_else(|| Playlist::of_words(words())))
}

/// The name of each order's file, with that order.
pub fn files(prepared: &PreparedCalls) -> impl Iterator<Item = (&'static str, &CallOrder)> {
    let names = prepared.playlist.iter().flat_map(|playlist| files::playlists(playlist.form));
    names.zip(&prepared.draws.orders)
}

/// The text of the file of this name.
pub fn text(prepared: &PreparedCalls, name: &str) -> Option<String> {
    let (_, order) = files(prepared).find(|(own, _)| *own == name)?;
    let words = order.balls.iter().map(|&ball| prepared.rules.format.label(ball));
    Some(prepared.playlist.as_ref()?.in_order(words))
}

pub fn sentence(prepared: &PreparedCalls) -> Option<String> {
    let (first, _) = files(prepared).next()?;
    let which = match prepared.draws.orders.len() {
        1 => format!("{first} has the order"),
        ..=MAX_PLAYLISTS => format!("Each order has a file like {first}"),
        _ => format!("The first {} each have a file like {first}", counted(MAX_PLAYLISTS as u64, "order")),
    };
    let place = match prepared.playlist.as_ref()?.has_relative_paths() {
        true => {
            " Move it to the folder of your own playlist first, since it names the songs by their place from there."
        }
        false => "",
    };
    Some(format!("{which}, for a music player to import; turn off shuffle.{place}"))
}
