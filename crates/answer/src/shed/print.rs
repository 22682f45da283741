//! A kit's pages: the cards to cut out, and the rules.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use oddsmith_core::text::{counted, excerpt, listed};
use unicode_width::UnicodeWidthStr;

use super::{
    Kit,
    kit::KitCard,
    suits::{Look, looks},
};

pub const CARDS_ON_A_SHEET: usize = 9;
/// All lengths are in millimetres. A letter is taken to be this wide for its size, and a Chinese one twice that.
const LETTER_WIDTH: f64 = 0.62;
const SMALLEST_LEGIBLE: f64 = 2.0;
/// A name or a suit of up to this many letters stands upright in a corner. A longer one runs down the edge.
const MOST_UPRIGHT: usize = 2;

pub fn deck_page(kit: &Kit) -> Markup {
    let looks = looks(&kit.suits);
    let look_of = |card: &KitCard| {
        kit.suits.iter().position(|suit| Some(suit) == card.suit.as_ref()).map(|suit| looks[suit])
    };
    let cards = Vec::from_iter(kit.cards.iter().flat_map(|card| std::iter::repeat_n(card, card.copies)));
    html! {
        (head(kit, include_str!("deck.css")))
        p.advice { "Print at 100%, or “actual size”, on A4 or Letter. Each card is then 63 × 88 mm." }
        @for sheet in cards.chunks(CARDS_ON_A_SHEET) {
            section {
                @for line in 0..4 { i.down style={ "--line:" (line) } {} i.across style={ "--line:" (line) } {} }
                @for card in sheet { (face(card, look_of(card), kit.shows_points)) }
            }
        }
    }
}

pub fn rules_page(kit: &Kit) -> Markup {
    // People set the game up before they play it.
    let (deal, play) = kit.sheet.0.split_last().expect("a sheet has sections");
    let sections = [&play[0], deal].into_iter().chain(&play[1..]);
    html! {
        (head(kit, include_str!("rules.css")))
        h1 dir="auto" { (kit.title) }
        p { "For " (kit.players) }
        main {
            @for section in sections {
                h2 { (section.title) }
                ul { @for line in &section.lines { li { (line) } } }
            }
        }
    }
}

/// A warning, if some cards have so many words that their print is hard to read.
pub fn small_print(kit: &Kit) -> Option<String> {
    let is_small = |card: &&KitCard| {
        let sizes = Sizes::of(card, card.suit.as_deref().unwrap_or_default());
        sizes.text.min(sizes.edge) < SMALLEST_LEGIBLE
    };
    let mut names = Vec::from_iter(kit.cards.iter().filter(is_small).map(|card| excerpt(&card.name)));
    names.sort();
    names.dedup();
    (!names.is_empty()).then(|| {
        format!(
            "the print on {} is very small; shorten the name, or give shorter words as cards.NAME.text",
            listed(&names)
        )
    })
}

fn head(kit: &Kit, style: &str) -> Markup {
    html! {
        (DOCTYPE)
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        link rel="icon" href="data:,";
        title { (kit.title) }
        style { (PreEscaped(style)) }
    }
}

fn face(card: &KitCard, suit: Option<Look>, shows_points: bool) -> Markup {
    let symbol = suit.map_or("✦", |suit| suit.symbol);
    let Sizes { edge, name, text } = Sizes::of(card, symbol);
    let corner = html! {
        @for part in [&card.name, symbol] { bdi.long[part.width() > MOST_UPRIGHT] { (part) } }
    };
    html! {
        article class=(suit.map_or("suitless", |suit| suit.colour))
            style=(format!("--edge:{edge:.1}mm;--name:{name:.1}mm;--text:{text:.1}mm")) {
            div.corner { (corner) }
            div.middle {
                h2 dir="auto" { (card.name) }
                @if let Some(suit) = suit {
                    p.suit dir="auto" { @if suit.symbol != suit.word { (suit.symbol) " " } (suit.word) }
                }
                @if !card.text.is_empty() { p.text dir="auto" { (card.text) } }
                @if shows_points { p.points { (counted(card.points.into(), "point")) } }
            }
            div.corner.upside-down { (corner) }
        }
    }
}

/// The largest type in which each part of a card fits.
struct Sizes {
    edge: f64,
    name: f64,
    text: f64,
}

impl Sizes {
    fn of(card: &KitCard, suit: &str) -> Self {
        const EDGE_LENGTH: f64 = 62.0;
        const MIDDLE_WIDTH: f64 = 39.0;
        let on_a_line = |letters: usize, length: f64| length / (LETTER_WIDTH * letters.max(1) as f64);
        let in_a_box = |text: &str, height: f64| on_a_line(text.width(), 0.7 * MIDDLE_WIDTH * height).sqrt();
        let longest_word = card.name.split_whitespace().map(str::width).max().unwrap_or(0);
        // A script without spaces, such as Chinese, may break anywhere.
        let whole_words = on_a_line(longest_word, MIDDLE_WIDTH).max(3.5);
        Self {
            edge: on_a_line(card.name.width() + suit.width(), EDGE_LENGTH).min(5.0),
            name: in_a_box(&card.name, 20.0).min(whole_words).min(if card.text.is_empty() {
                24.0
            } else {
                13.0
            }),
            text: in_a_box(&card.text, 40.0).min(3.6),
        }
    }
}
