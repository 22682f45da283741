//! Card files, in the forms that people save. The settings say what a card is; the file supplies them.

mod abreast;
mod advice;
mod columns;
mod form;
mod header;
mod json;
mod parsed;
mod rows;
mod table;
mod vocabulary;
mod writer;

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use oddsmith_readers::table::{Document, Sheets};
use parsed::ParsedCards;
pub use writer::write;

use crate::{
    Ball, CardSet, Format, Holding, Layout, NamedSet,
    check::breaches,
    prize::Prize,
    set::{MAX_PLAYERS, balls_in},
};
use oddsmith_core::{
    error::{Result, impossible},
    sim::{
        CardSource,
        settings::{Files, Settings},
    },
    text::{counted, grouped},
};

const MAX_MEGABYTES: u64 = 256;

/// Every card of a file, in its order.
#[derive(Debug)]
pub struct CardFile {
    pub path: PathBuf,
    /// As the settings say, and as it was read: with the words of the file, if it has some and they name no list.
    asked: Format,
    pub format: Format,
    pub cells: Vec<Ball>,
    /// The file's own names for the cards, or else their numbers.
    pub names: Vec<String>,
    /// The player of each card, as an index into `players`; empty if the file does not say.
    holders: Vec<u32>,
    players: Vec<String>,
    /// What the reader passed over.
    pub remarks: Vec<String>,
}

/// Who plays.
#[derive(Clone, Copy, Debug)]
pub struct Turnout {
    /// The first so many.
    pub players: u32,
    /// All who have a card.
    pub invited: u32,
    /// For a file that does not say who holds what.
    cards_per_player: u32,
}

impl CardFile {
    /// The cards that the settings name, read once for all the scenarios of a study.
    pub fn named_in(settings: &Settings) -> Result<Option<Arc<Self>>> {
        settings.optional("cards", |settings, key| {
            let path = Path::new(settings.text(key)?);
            let format = Format::new(settings)?;
            settings.files.parse_once(
                |file: &Self| file.path == path && file.asked == format,
                || Self::read(&settings.files, path, &format).map_err(|error| error.about(key)),
            )
        })
    }

    pub fn read(files: &Files, path: &Path, format: &Format) -> Result<Self> {
        // A workbook may have a sheet for each card.
        let document = Document::open(files, path, MAX_MEGABYTES, Sheets::All)?;
        let mut file = match ParsedCards::parse(&document, format) {
            Ok(found) => Self::new(path, format, found),
            Err(error) => match vocabulary::read(&document, format) {
                Some((with_words, found)) => {
                    Self { asked: format.clone(), ..Self::new(path, &with_words, found) }
                }
                None => return Err(advice::add(error, &document, format).at(path.display())),
            },
        };
        if !advice::is_sound(&file.format, &file.cells) || file.format.layout == Layout::Plain {
            file.remarks.extend(advice::better_preset(&document, &file.format));
        }
        Ok(file)
    }

    fn new(path: &Path, format: &Format, found: ParsedCards) -> Self {
        let ParsedCards { cells, mut names, mut remarks, .. } = found;
        if found.sorted_tickets > 0 {
            let tickets = counted(found.sorted_tickets, "ticket");
            remarks.push(format!("the numbers of {tickets} are listed column by column, so their rows are unknown and have been made up; a full house is right, and lines are not"));
        }
        let mut seen = HashSet::new();
        if !names.iter().all(|name| !name.is_empty() && seen.insert(name.as_str())) {
            names = (1..=names.len()).map(|number| number.to_string()).collect();
        }
        let (mut players, mut numbers) = (Vec::new(), HashMap::new());
        let number = |player: String| {
            *numbers.entry(player).or_insert_with_key(|player| {
                players.push(player.clone());
                players.len() as u32 - 1
            })
        };
        let holders = found.players.into_iter().filter(|player| !player.is_empty()).map(number).collect();
        let (asked, format) = (format.clone(), format.clone());
        Self { path: path.into(), asked, format, cells, names, holders, players, remarks }
    }

    /// `4 cards of 5 × 5`
    pub fn contents(&self) -> String {
        let Format { rows, columns, .. } = self.format;
        format!("{} of {rows} × {columns}", counted(self.names.len() as u64, "card"))
    }

    fn cards(&self) -> std::slice::ChunksExact<'_, Ball> {
        self.cells.chunks_exact(self.format.cells())
    }

    /// Refuses a card whose gaps would win it a prize before any call.
    pub fn check_prizes(&self, prizes: &[&Prize]) -> Result<()> {
        for (card, name) in self.cards().zip(&self.names) {
            let card = self.format.packed(card);
            let has_odd_row = card
                .chunks(self.format.columns)
                .any(|row| row.iter().filter(|&&ball| ball != super::BLANK).count() != Format::TICKET_ROW);
            if let Some(prize) = prizes.iter().find(|prize| prize.needs_whole_rows && has_odd_row) {
                impossible!(
                    "`{}` needs five numbers in each row, and ticket {name} has a row with more or fewer; correct the ticket, or choose another prize",
                    prize.name
                );
            }
            let is_void =
                |prize: &&&Prize| prize.groups().any(|group| balls_in(&card, group).next().is_none());
            if let Some(prize) = prizes.iter().find(is_void) {
                impossible!(
                    "card {name} has no ball where `{}` needs one; fill its empty cells, or choose another prize",
                    prize.name
                );
            }
        }
        Ok(())
    }

    pub fn turnout(&self, settings: &Settings) -> Result<Turnout> {
        let given = settings.optional("cards-per-player", Settings::number)?;
        let cards_per_player = given.unwrap_or(1);
        let all = if self.holders.is_empty() {
            self.names.len().div_ceil(cards_per_player as usize)
        } else {
            self.players.len()
        } as u32;
        let players = settings.optional("players", Settings::number)?.unwrap_or(all);
        if players > all.min(MAX_PLAYERS) {
            let [all, most] = [all, all.min(MAX_PLAYERS)].map(|players| grouped(players.into()));
            return Err(settings.impossible(
                "players",
                format_args!(
                    "the file has cards for {all} players, of whom at most {most} can play; lower ⟦players⟧"
                ),
            ));
        }
        if given.is_some_and(|given| self.largest_holding().is_some_and(|held| held != given)) {
            return Err(settings.impossible("cards-per-player", "the file's player column says who holds which cards; drop ⟦cards-per-player⟧, or that column"));
        }
        Ok(Turnout { players, invited: all, cards_per_player })
    }

    /// The most cards that one player holds, if the file says who holds them.
    fn largest_holding(&self) -> Option<u32> {
        let mut held = vec![0; self.players.len()];
        self.holders.iter().for_each(|&holder| held[holder as usize] += 1);
        held.into_iter().max()
    }

    /// The index of each card whose player has turned up.
    pub fn cards_in_play(&self, turnout: Turnout) -> impl Iterator<Item = usize> {
        (0..self.names.len()).filter(move |&card| self.holder(card, turnout) < turnout.players)
    }

    pub fn in_play(&self, turnout: Turnout) -> NamedSet {
        let mut cards: Vec<usize> = self.cards_in_play(turnout).collect();
        cards.sort_by_key(|&card| self.holder(card, turnout));
        let size = self.format.cells();
        let mut set =
            CardSet { cells: Vec::new(), cells_per_card: size, holdings: vec![0; turnout.players as usize] };
        let mut names = Vec::new();
        for card in cards {
            let holder = self.holder(card, turnout) as usize;
            set.cells.extend(&self.cells[card * size..][..size]);
            set.holdings[holder] += 1;
            let player = self.players.get(holder).cloned().unwrap_or_else(|| (holder + 1).to_string());
            names.push(Holding { card: self.names[card].clone(), player });
        }
        NamedSet { set, names }
    }

    fn holder(&self, card: usize, turnout: Turnout) -> u32 {
        self.holders.get(card).copied().unwrap_or(card as u32 / turnout.cards_per_player)
    }
}

impl CardSource for CardFile {
    fn path(&self) -> &Path {
        &self.path
    }

    /// The whole file in the plain form, which reads back as the same cards and players.
    fn plain_form(&self) -> Vec<u8> {
        let holding = |card: usize| {
            let player = self.holders.get(card).map(|&holder| self.players[holder as usize].clone());
            Holding { card: self.names[card].clone(), player: player.unwrap_or_default() }
        };
        let names = (0..self.names.len()).map(holding);
        let mut content = Vec::new();
        write(&mut content, &self.format, names.zip(self.cards())).expect("memory takes every write");
        content
    }

    /// What the user should know about how the file was read.
    fn warnings(&self) -> Vec<String> {
        let unsound = self.cards().filter(|card| !breaches(&self.format, card).is_empty()).count();
        let warning = format!(
            "{} not in the layout of this game, and played as written; `oddsmith check` says how",
            counted(unsound as u64, "card")
        );
        let remarks = self.remarks.iter().cloned().chain((unsound > 0).then_some(warning));
        remarks.map(|remark| format!("{}: {remark}", self.path.display())).collect()
    }
}
