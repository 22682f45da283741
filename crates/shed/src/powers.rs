//! Builds the deck from the settings: `suits`, `ranks`, `decks` and the `cards` table.

use oddsmith_core::{
    error::Result,
    sim::settings::{Cell, Rows, Settings, choices},
    text::{excerpt, suggest},
};

use crate::{
    card_set::MAX_CARDS,
    deck::{Deck, Face, Hands, RequestKind},
};

choices! {
    /// The request that a card makes.
    pub enum Asks {
        Suit = "suit",
        Rank = "rank",
        Roulette = "roulette",
        Nothing = "none",
    }
}

pub fn deck(settings: &Settings, players: usize) -> Result<Deck> {
    let (suits, ranks) = (names(settings, "suits")?, names(settings, "ranks")?);
    if let Some(Cell { key, row, .. }) =
        settings.cells("cards").find(|cell| !is_in_deck(cell.row, suits, ranks))
    {
        let flaw = format!(
            "`{key}` gives a power to `{}`, which is no RANK or RANK-SUIT of this deck (a new card goes in ⟦ranks⟧ first)",
            excerpt(row)
        );
        return Err(settings.impossible(key, format_args!("{flaw}; {}", suggest(row, ranks))));
    }
    let decks: usize = settings.number("decks")?;
    let rows = settings.rows("cards");
    let (mut faces, mut cards) = (Vec::new(), 0);
    for (rank, name) in ranks.iter().enumerate() {
        for (face, copies) in faces_of_rank(settings, &rows, rank as u8, name, suits)? {
            let (face, each) =
                (Face { skip: face.skip || (face.skip_if_two && players == 2), ..face }, decks * copies);
            cards += each;
            if cards > MAX_CARDS {
                let why = format!(
                    "the deck would have more than {MAX_CARDS} cards; lower ⟦decks⟧, or use fewer suits, ranks or copies"
                );
                return Err(settings.impossible("decks", why));
            }
            faces.extend((each > 0).then_some((face, each)));
        }
    }
    if faces.iter().all(|(face, _)| face.suit.is_none()) {
        return Err(settings.impossible("ranks", "no card has a suit, so there is nothing to match or request; add a rank that has suits and copies"));
    }
    Ok(Deck::new(&faces, suits, ranks))
}

/// Whether the `cards` table says more of this card, under its RANK-SUIT, than how many copies it has.
pub fn has_own_row(settings: &Settings, face: Face) -> bool {
    let name = |key, index: u8| Some(&settings.list(key).ok()?[usize::from(index)]);
    let row = name("ranks", face.rank).zip(face.suit.and_then(|suit| name("suits", suit)));
    let row = row.map(|(rank, suit)| format!("{rank}-{suit}"));
    settings.cells("cards").any(|cell| Some(cell.row) == row.as_deref() && cell.column != "copies")
}

/// Spells each row of the `cards` table as the deck does, and drops the inherited powers of cards that are not in it.
pub fn fit_to_deck(settings: &mut Settings) -> Result<()> {
    let (suits, ranks) = (settings.list("suits")?.to_vec(), settings.list("ranks")?.to_vec());
    settings.respell_rows("cards", |row| deck_spelling(row, &suits, &ranks));
    for cause in ["ranks", "suits"] {
        settings.drop_inherited(cause, |key| row_of(key).is_some_and(|row| !is_in_deck(row, &suits, &ranks)));
    }
    settings.accept_own_table("ranks", "cards");
    Ok(())
}

/// One face for each suit, or the one of a suitless rank, with its copies in a deck.
fn faces_of_rank(
    settings: &Settings,
    rows: &Rows,
    rank: u8,
    name: &str,
    suits: &[String],
) -> Result<Vec<(Face, usize)>> {
    let face = with_powers(settings, name, Face { rank, points: 1, ..Face::default() })?;
    let copies = |row: &str| settings.optional(&format!("cards.{row}.copies"), Settings::number);
    let (of_rank, suitless) = (copies(name)?.unwrap_or(1), format!("cards.{name}.suitless"));
    let is_suitless = settings.optional(&suitless, Settings::flag)? == Some(true);
    if is_suitless && !face.wild {
        let why = format!("a suitless rank must be wild; set cards.{name}.wild=true");
        return Err(settings.impossible(&suitless, why));
    }
    let mut faces = Vec::new();
    for (suit, suit_name) in suits.iter().enumerate() {
        let own_row = format!("{name}-{suit_name}");
        let own_keys = rows.get(own_row.as_str());
        if let Some(Cell { key, .. }) =
            own_keys.into_iter().flatten().find(|cell| is_suitless || cell.column == "suitless")
        {
            let why = format!("`{key}` cannot be set for one suit; set it under cards.{name}");
            return Err(settings.impossible(key, why));
        }
        let face = Face { suit: Some(suit as u8), ..face };
        faces.push(match own_keys.is_some() {
            true => (with_powers(settings, &own_row, face)?, copies(&own_row)?.unwrap_or(of_rank)),
            false => (face, of_rank),
        });
    }
    let faces = if is_suitless { vec![(face, of_rank)] } else { faces };
    faces.iter().try_for_each(|&(face, _)| check_powers(settings, name, face)).map(|()| faces)
}

/// Refuses powers that cannot work together.
fn check_powers(settings: &Settings, rank: &str, face: Face) -> Result<()> {
    let (power, why) = if face.again && face.penalty > 0 {
        ("again", "has both `again` and a penalty, which its own player would then face; drop one of the two")
    } else if face.restricted && face.suit.is_some() {
        (
            "restricted",
            "is restricted, which only a suitless card can be; make it wild and suitless, or drop `restricted`",
        )
    } else if face.sheds_suit && face.suit.is_none() {
        ("sheds-suit", "has no suit, so it cannot shed one; drop `sheds-suit` or `suitless`")
    } else if face.roulette && face.suit.is_some() {
        (
            "request",
            "is a roulette, which only a suitless card can be; make it wild and suitless, or give it another `request`",
        )
    } else if face.roulette && (face.penalty > 0 || face.again || face.hands != Hands::None) {
        (
            "request",
            "is a roulette, so it cannot also have `penalty`, `again` or `hands`; drop those, or give it another `request`",
        )
    } else {
        return Ok(());
    };
    Err(settings.impossible(&format!("cards.{rank}.{power}"), format_args!("the card `{rank}` {why}")))
}

/// `face`, changed key by key as one row of the `cards` table says.
fn with_powers(settings: &Settings, row: &str, face: Face) -> Result<Face> {
    let key = |power| format!("cards.{row}.{power}");
    let flag = |power, inherited| {
        settings.optional(&key(power), Settings::flag).map(|flag| flag.unwrap_or(inherited))
    };
    let asks: Option<Asks> = settings.optional(&key("request"), Settings::pick)?;
    let request = |asks| match asks {
        Asks::Suit | Asks::Roulette => Some(RequestKind::Suit),
        Asks::Rank => Some(RequestKind::Rank),
        Asks::Nothing => None,
    };
    Ok(Face {
        penalty: settings.optional(&key("penalty"), Settings::number)?.unwrap_or(face.penalty),
        request: asks.map_or(face.request, request),
        roulette: asks.map_or(face.roulette, |asks| asks == Asks::Roulette),
        sheds_suit: flag("sheds-suit", face.sheds_suit)?,
        wild: flag("wild", face.wild)?,
        skip: flag("skip", face.skip)?,
        skip_if_two: flag("skip-if-two", face.skip_if_two)?,
        reverse: flag("reverse", face.reverse)?,
        again: flag("again", face.again)?,
        cancel: settings.optional(&key("cancel"), Settings::pick)?.unwrap_or(face.cancel),
        hands: settings.optional(&key("hands"), Settings::pick)?.unwrap_or(face.hands),
        points: settings.optional(&key("points"), Settings::number)?.unwrap_or(face.points),
        shuns_own_rank: !flag("on-own-rank", !face.shuns_own_rank)?,
        restricted: flag("restricted", face.restricted)?,
        ..face
    })
}

fn names<'a>(settings: &'a Settings, key: &str) -> Result<&'a [String]> {
    let names = settings.list(key)?;
    if names.len() > MAX_CARDS {
        let why = format!("a deck has at most {MAX_CARDS} cards; list fewer {key}");
        return Err(settings.impossible(key, why));
    }
    if let Some((_, name)) = names.iter().enumerate().find(|&(place, name)| names[..place].contains(name)) {
        let why =
            format!("`{key}` lists `{}` twice; for more of a rank, set cards.RANK.copies", excerpt(name));
        return Err(settings.impossible(key, why));
    }
    Ok(names)
}

fn row_of(key: &str) -> Option<&str> {
    Some(key.strip_prefix("cards.")?.rsplit_once('.')?.0)
}

fn is_in_deck(row: &str, suits: &[String], ranks: &[String]) -> bool {
    let is_suit =
        |rest: &str| rest.strip_prefix('-').is_some_and(|suit| suits.iter().any(|name| name == suit));
    ranks.iter().filter_map(|rank| row.strip_prefix(rank)).any(|rest| rest.is_empty() || is_suit(rest))
}

/// The RANK or RANK-SUIT that a row means, if it names none exactly and just one when letter case is ignored.
fn deck_spelling(row: &str, suits: &[String], ranks: &[String]) -> Option<String> {
    if is_in_deck(row, suits, ranks) {
        return None;
    }
    let alike = |names: &[String], typed: &str| -> Vec<String> {
        let typed = typed.to_lowercase();
        names.iter().take(MAX_CARDS).filter(|name| name.to_lowercase() == typed).cloned().collect()
    };
    let mut meanings = alike(ranks, row);
    for (dash, _) in row.match_indices('-') {
        for rank in alike(ranks, &row[..dash]) {
            meanings.extend(alike(suits, &row[dash + 1..]).iter().map(|suit| format!("{rank}-{suit}")));
        }
    }
    meanings.pop().filter(|_| meanings.is_empty())
}
