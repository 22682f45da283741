//! A game of shed as its box has it: the cards, and the rules for every size of table.

use std::io::{self, Write};

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{
        Game, RulesSheet,
        settings::{Layer, Settings},
    },
    text::counted,
};
use oddsmith_output::{
    json,
    tables::{Cell, TableSink, columns},
};
use oddsmith_shed::{Blocked, Card, Names, Shed, ShedRules, card_text, players_in_words, printed_sheet};
use serde::Serialize;

use super::Wording;
use crate::run::checked::CheckedRun;

const PLAYERS: &str = "players";

pub struct Kit {
    pub title: String,
    /// Such as `2 to 6 players`.
    pub players: String,
    pub suits: Vec<String>,
    /// Enough for every size of table, by suit and then by rank.
    pub cards: Vec<KitCard>,
    /// Whether points decide anything.
    pub shows_points: bool,
    pub sheet: RulesSheet,
}

#[derive(Serialize)]
pub struct KitCard {
    pub name: String,
    pub suit: Option<String>,
    pub copies: usize,
    pub points: u16,
    pub text: String,
}

/// One size of table.
struct Table {
    settings: Settings,
    rules: ShedRules,
}

impl Kit {
    pub fn new(run: &CheckedRun) -> Result<Self> {
        let game = run.setup.game().name();
        if game != Shed::new().name() {
            refuse!("only a card game has a kit to print, and this is {game}");
        }
        let tables = tables(run)?;
        let wordings = Vec::from_iter(tables.iter().map(|table| Wording::new(&table.rules, Vec::new())));
        let named = tables.iter().zip(&wordings).map(|(table, names)| (&table.rules, names as &dyn Names));
        // Of equal decks this is the last, whose cards' words hold at any table.
        let fullest = tables.iter().max_by_key(|table| table.rules.deck.len()).expect("there is a table");
        let rules = &fullest.rules;
        Ok(Self {
            title: run.options.title.clone().unwrap_or_else(|| "A card game".into()),
            players: players_in_words(&Vec::from_iter(tables.iter().map(|table| table.rules.players))),
            suits: rules.deck.suits.clone(),
            cards: fullest.cards()?,
            shows_points: rules.match_end.is_some() || rules.blocked == Blocked::FewestPoints,
            sheet: printed_sheet(&Vec::from_iter(named)),
        })
    }

    pub fn sentence(&self) -> String {
        let cards: usize = self.cards.iter().map(|card| card.copies).sum();
        let sheets = cards.div_ceil(super::print::CARDS_ON_A_SHEET);
        format!(
            "The deck has {}, on {} of A4 or Letter. The rules are for {}.",
            counted(cards as u64, "card"),
            counted(sheets as u64, "sheet"),
            self.players
        )
    }

    pub fn table(&self, table: &mut dyn TableSink) -> io::Result<()> {
        table.header(columns("name,suit,copies,points,text"))?;
        for KitCard { name, suit, copies, points, text, .. } in &self.cards {
            let suit = suit.clone().map(Cell::Text).unwrap_or_default();
            let [copies, points] = [*copies as u64, (*points).into()].map(Cell::Count);
            table.row(vec![Cell::Text(name.clone()), suit, copies, points, Cell::Text(text.clone())])?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut dyn Write, run: json::Run) -> io::Result<()> {
        #[derive(Serialize)]
        struct WithDeck<'a> {
            #[serde(flatten)]
            run: json::Run<'a>,
            deck: &'a [KitCard],
        }
        Ok(serde_json::to_writer(out, &WithDeck { run, deck: &self.cards })?)
    }
}

/// The sizes of table that `for-all` gives. Without it, they reach from `players` to every size that `from-players` has a rule for.
fn tables(CheckedRun { setup, grid, .. }: &CheckedRun) -> Result<Vec<Table>> {
    if let Some(key) = grid.keys().find(|&key| key != PLAYERS) {
        let why =
            format!("a kit is for one game, so ⟦for-all⟧ takes only ⟦players⟧ here; give ⟦{key}⟧ one value");
        return Err(Error::input(why).about("for-all"));
    }
    let table = |changes: &Layer| {
        let settings = setup.settings(changes)?;
        Ok(Table { rules: ShedRules::new(&settings)?, settings })
    };
    let mut tables = Vec::new();
    if grid.axes.is_empty() {
        let Table { settings, rules } = table(&Layer::default())?;
        let named = settings.cells("from-players").filter_map(|cell| cell.row.parse().ok());
        let sizes: Vec<usize> = named.collect();
        let fewest = sizes.iter().copied().fold(rules.players, usize::min);
        for size in fewest..=sizes.into_iter().fold(rules.players, usize::max) {
            let mut changes = Layer::default();
            changes.set(setup.game(), PLAYERS, &size.to_string())?;
            tables
                .push(table(&changes).map_err(|error: Error| error.at(format_args!("with {size} players")))?);
        }
    } else {
        for point in (0..grid.len()).map(|index| grid.point(index)) {
            tables.push(
                table(&point.layer(setup.game())?).map_err(|error| error.at(format_args!("with {point}")))?,
            );
        }
    }
    tables.sort_by_key(|table| table.rules.players);
    tables.dedup_by_key(|table| table.rules.players);
    Ok(tables)
}

impl Table {
    fn cards(&self) -> Result<Vec<KitCard>> {
        let deck = &self.rules.deck;
        let mut cards = deck.sorted(deck.cards());
        cards.sort_by_key(|&card| deck.face(card).suit.unwrap_or(u8::MAX));
        cards.chunk_by(|&a, &b| deck.face(a) == deck.face(b)).map(|copies| self.card(copies)).collect()
    }

    fn card(&self, copies: &[Card]) -> Result<KitCard> {
        let deck = &self.rules.deck;
        let face = deck.face(copies[0]);
        let (rank, suit) = deck.rank_and_suit(copies[0]);
        let own_text = |row: &str| {
            self.settings
                .optional(&format!("cards.{row}.text"), |settings, key| settings.text(key).map(String::from))
        };
        let text = own_text(&deck.name(copies[0]))?.or(own_text(rank)?);
        Ok(KitCard {
            name: rank.into(),
            suit: suit.map(String::from),
            copies: copies.len(),
            points: face.points,
            text: text.unwrap_or_else(|| card_text(face, deck)),
        })
    }
}
