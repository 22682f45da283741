//! Builds the deck from the settings: `suits`, `ranks`, `decks` and the `cards` table.

use super::deck::{Deck, Face, MAX_CARDS, RequestKind};
use crate::{
    error::Result,
    sim::settings::{Settings, choices},
    text::{excerpt, suggest},
};

choices! {
    /// The request that a card makes.
    pub enum Asks {
        Suit = "suit",
        Rank = "rank",
        Nothing = "none",
    }
}

pub fn deck(settings: &Settings) -> Result<Deck> {
    let (suits, ranks) = (names(settings, "suits")?, names(settings, "ranks")?);
    if let Some((key, row)) = rows(settings).find(|(_, row)| !is_in_deck(row, suits, ranks)) {
        let (row, advice) = (excerpt(row), suggest(row, ranks));
        return Err(settings.impossible(
            key,
            format_args!(
                "`{key}` gives a power to `{row}`, which is no RANK or RANK-SUIT of this deck; {advice}"
            ),
        ));
    }
    let decks: usize = settings.number("decks")?;
    let (mut faces, mut cards) = (Vec::new(), 0);
    for (rank, name) in ranks.iter().enumerate() {
        let each = decks * settings.optional(&format!("cards.{name}.copies"), Settings::number)?.unwrap_or(1);
        for face in faces_of_rank(settings, rank as u8, name, suits)? {
            cards += each;
            if cards > MAX_CARDS {
                let why = format!(
                    "the deck would have more than {MAX_CARDS} cards; lower ⟦decks⟧, or use fewer suits, ranks or copies"
                );
                return Err(settings.impossible("decks", why));
            }
            faces.push((face, each));
        }
    }
    if faces.iter().all(|(face, _)| face.suit.is_none()) {
        return Err(settings.impossible("ranks", "every rank is suitless; add one that has suits"));
    }
    Ok(Deck::new(&faces, suits, ranks))
}

/// Changing `ranks` or `suits` drops the inherited powers of the cards that go.
pub fn drop_orphans(settings: &mut Settings) -> Result<()> {
    let (suits, ranks) = (settings.list("suits")?.to_vec(), settings.list("ranks")?.to_vec());
    for cause in ["ranks", "suits"] {
        settings.drop_inherited(cause, |key| row_of(key).is_some_and(|row| !is_in_deck(row, &suits, &ranks)));
    }
    Ok(())
}

/// One face for each suit, or the one of a suitless rank.
fn faces_of_rank(settings: &Settings, rank: u8, name: &str, suits: &[String]) -> Result<Vec<Face>> {
    let face = with_powers(settings, name, Face { rank, ..Face::default() })?;
    let suitless = format!("cards.{name}.suitless");
    let is_suitless = settings.optional(&suitless, Settings::flag)? == Some(true);
    if is_suitless && !face.wild {
        return Err(settings.impossible(
            &suitless,
            format_args!("a suitless rank must be wild; set cards.{name}.wild=true"),
        ));
    }
    let mut faces = Vec::new();
    for (suit, suit_name) in suits.iter().enumerate() {
        let own_row = format!("{name}-{suit_name}");
        let mut own_keys = rows(settings).filter(|(_, row)| *row == own_row).peekable();
        let has_own_powers = own_keys.peek().is_some();
        if let Some((key, _)) =
            own_keys.find(|(key, _)| is_suitless || key.ends_with(".copies") || key.ends_with(".suitless"))
        {
            return Err(settings.impossible(
                key,
                format_args!("`{key}` cannot be set for one suit; set it under cards.{name}"),
            ));
        }
        let face = Face { suit: Some(suit as u8), ..face };
        faces.push(if has_own_powers { with_powers(settings, &own_row, face)? } else { face });
    }
    Ok(if is_suitless { vec![face] } else { faces })
}

/// `face`, changed key by key as one row of the `cards` table says.
fn with_powers(settings: &Settings, row: &str, face: Face) -> Result<Face> {
    let key = |power| format!("cards.{row}.{power}");
    let flag = |power, inherited| {
        settings.optional(&key(power), Settings::flag).map(|flag| flag.unwrap_or(inherited))
    };
    let request = |asks| match asks {
        Asks::Suit => Some(RequestKind::Suit),
        Asks::Rank => Some(RequestKind::Rank),
        Asks::Nothing => None,
    };
    Ok(Face {
        penalty: settings.optional(&key("penalty"), Settings::number)?.unwrap_or(face.penalty),
        request: settings.optional(&key("request"), Settings::pick)?.map_or(face.request, request),
        wild: flag("wild", face.wild)?,
        skip: flag("skip", face.skip)?,
        reverse: flag("reverse", face.reverse)?,
        ..face
    })
}

fn names<'a>(settings: &'a Settings, key: &str) -> Result<&'a [String]> {
    let names = settings.list(key)?;
    if names.len() > MAX_CARDS {
        return Err(
            settings.impossible(key, format_args!("a deck has at most {MAX_CARDS} cards; list fewer {key}"))
        );
    }
    match names.iter().enumerate().find(|&(place, name)| names[..place].contains(name)) {
        Some((_, name)) => Err(settings.impossible(
            key,
            format_args!(
                "`{key}` lists `{}` twice; for more of a rank, set cards.RANK.copies",
                excerpt(name)
            ),
        )),
        None => Ok(names),
    }
}

/// Each key of the `cards` table, with its row.
fn rows(settings: &Settings) -> impl Iterator<Item = (&str, &str)> {
    settings.names().filter_map(|key| Some((key, row_of(key)?)))
}

fn row_of(key: &str) -> Option<&str> {
    Some(key.strip_prefix("cards.")?.rsplit_once('.')?.0)
}

fn is_in_deck(row: &str, suits: &[String], ranks: &[String]) -> bool {
    let is_suit =
        |rest: &str| rest.strip_prefix('-').is_some_and(|suit| suits.iter().any(|name| name == suit));
    ranks.iter().filter_map(|rank| row.strip_prefix(rank)).any(|rest| rest.is_empty() || is_suit(rest))
}
