//! Builds the deck from the settings: `suits`, `ranks`, `decks` and the `cards` table.

use oddsmith_core::{
    error::Result,
    sim::settings::{Cell, Rows, Settings},
    text::{excerpt, listed_with, suggest},
};

use crate::{
    card_set::MAX_CARDS,
    deck::{Cancel, Deck, Face, Hands},
    effect::PenaltyTo,
    powers::{self, POWERS, Role, Value},
};

pub fn deck(settings: &Settings, players: usize, decks: usize) -> Result<Deck> {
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
    let rows = settings.rows("cards");
    let (mut faces, mut cards) = (Vec::new(), 0);
    for (rank, name) in ranks.iter().enumerate() {
        for (face, copies) in faces_of_rank(settings, &rows, rank as u8, name, suits)? {
            let face = Face { skip: face.skips_among(players) as u8, ..face };
            let each = decks * copies;
            cards += each;
            if cards > MAX_CARDS {
                let why = format!(
                    "the deck would have more than {MAX_CARDS} cards; lower ⟦decks⟧, or use fewer suits, ranks or copies"
                );
                return Err(settings.impossible("decks", why));
            }
            if each > 0 {
                faces.push((face, each));
            }
        }
    }
    if faces.iter().all(|(face, _)| face.suit.is_none()) {
        return Err(settings.impossible("ranks", "no card has a suit, so there is nothing to match or request; add a rank that has suits and copies"));
    }
    Ok(Deck::new(&faces, suits, ranks))
}

/// Whether the `cards` table says more of this card, under its RANK-SUIT, than its copies and its text.
pub fn has_own_row(settings: &Settings, face: Face) -> bool {
    let name = |key, index: u8| Some(&settings.list(key).ok()?[usize::from(index)]);
    let row = name("ranks", face.rank).zip(face.suit.and_then(|suit| name("suits", suit)));
    let row = row.map(|(rank, suit)| format!("{rank}-{suit}"));
    settings
        .cells("cards")
        .any(|cell| Some(cell.row) == row.as_deref() && !["copies", "text"].contains(&cell.column))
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
    let face = with_powers(settings, rows, name, Face { rank, points: 1, ..Face::default() })?;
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
            true => (with_powers(settings, rows, &own_row, face)?, copies(&own_row)?.unwrap_or(of_rank)),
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
    } else if face.again && face.deflect {
        (
            "again",
            "has both `again` and `deflect`, so its own player would face the penalty; drop one of the two",
        )
    } else if face.again && face.penalty_to != PenaltyTo::Next {
        ("again", "has both `again` and `penalty-to`, which each say who moves next; drop one of the two")
    } else if face.deflect && face.cancel != Cancel::None {
        (
            "deflect",
            "has both `deflect` and `cancel`, so no penalty would be left to deflect; drop one of the two",
        )
    } else if face.deflect && face.roulette {
        (
            "deflect",
            "has both `deflect` and a roulette for its `request`, which each take the next player's turn; drop one of the two",
        )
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
fn with_powers(settings: &Settings, rows: &Rows, row: &str, mut face: Face) -> Result<Face> {
    for cell in rows.get(row).into_iter().flatten() {
        if let Some(power) = POWERS.iter().find(|power| power.key.name == cell.column) {
            (power.read)(&mut face, Value { settings, key: cell.key })?;
        }
    }
    let is_action = powers::of_card(&face).any(|power| matches!(power.role, Role::Action { .. }));
    Ok(Face { is_action, ..face })
}

/// A warning for each key that says more of a power which its rank is never given.
pub fn idle_keys(settings: &Settings) -> Vec<String> {
    let is_same_rank = |one: &str, other: &str| {
        let is_suit_of =
            |card: &str, rank: &str| card.strip_prefix(rank).is_some_and(|rest| rest.starts_with('-'));
        one == other || is_suit_of(one, other) || is_suit_of(other, one)
    };
    let warning = |cell: Cell| {
        let Role::Refines(needed) = POWERS.iter().find(|power| power.key.name == cell.column)?.role else {
            return None;
        };
        if settings
            .cells("cards")
            .any(|other| needed.contains(&other.column) && is_same_rank(cell.row, other.row))
        {
            return None;
        }
        let needed = Vec::from_iter(needed.iter().map(|key| format!("`{key}`")));
        Some(format!("`{}` does nothing, since that card has no {}", cell.key, listed_with(&needed, "or")))
    };
    settings.cells("cards").filter_map(warning).collect()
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
