//! `from-players`: settings that change with the size of the table.

use oddsmith_core::{error::Result, sim::settings::Settings, text::excerpt};

use super::MAX_PLAYERS;

pub const TABLE: &str = "from-players";

/// The key that holds a setting at a table of this size: the setting's own, or its cell in the row of `from-players`
/// with the largest number that the table reaches.
pub fn key_at(settings: &Settings, setting: &str, players: usize) -> Result<String> {
    let mut found = (0, setting);
    for cell in settings.cells(TABLE).filter(|cell| cell.column == setting) {
        let is_plain_number =
            |least: &usize| (2..=MAX_PLAYERS).contains(least) && least.to_string() == cell.row;
        let Some(least) = cell.row.parse().ok().filter(is_plain_number) else {
            let why = format!(
                "`{}` in [{TABLE}] is no number of players; give one from 2 to {MAX_PLAYERS}, as in {TABLE}.5.{setting}",
                excerpt(cell.row)
            );
            return Err(settings.impossible(cell.key, why));
        };
        // A mistake should show at any size of table.
        settings.number::<u32>(cell.key)?;
        if least <= players {
            found = found.max((least, cell.key));
        }
    }
    Ok(found.1.into())
}
