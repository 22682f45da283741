//! The line at the foot of a card that says what wins, in words and small pictures.

use maud::{Markup, html};
use oddsmith_bingo::{BingoRules, Format, Way};
use oddsmith_output::lettering::{self, LEGIBLE, Space};

/// Alternatives of one prize beyond these are only counted.
const MAX_SHOWN: usize = 8;

pub struct WhatWins<'a> {
    format: &'a Format,
    pieces: Vec<Piece<'a>>,
}

enum Piece<'a> {
    Text(String),
    Picture(&'a [u8]),
}

impl<'a> WhatWins<'a> {
    pub fn new(BingoRules { format, prizes, .. }: &'a BingoRules) -> Self {
        let mut pieces = vec![Piece::Text("To win:".into())];
        for (number, prize) in (1..).zip(prizes) {
            pieces.extend((prizes.len() > 1).then(|| Piece::Text(format!("({number})"))));
            pieces.extend(prize.has_own_name.then(|| Piece::Text(format!("{}:", prize.name))));
            for (place, parts) in prize.ways.iter().take(MAX_SHOWN).enumerate() {
                pieces.extend((place > 0).then(|| Piece::Text("or".into())));
                for (place, way) in parts.iter().enumerate() {
                    pieces.extend((place > 0).then(|| Piece::Text("and".into())));
                    pieces.push(match way {
                        Way::Words(words) => Piece::Text(words.clone()),
                        Way::Picture(cells) => Piece::Picture(cells),
                    });
                }
            }
            let others = prize.ways.len().saturating_sub(MAX_SHOWN);
            pieces.extend((others > 0).then(|| Piece::Text(format!("or one of {others} more"))));
            pieces
                .extend(prize.ordinal().map(|ordinal| Piece::Text(format!("(for the {ordinal} to get it)"))));
        }
        Self { format, pieces }
    }

    /// The size of each picture.
    pub fn picture(&self) -> Space {
        let (rows, columns) = (self.format.rows as f64, self.format.columns as f64);
        let cell = (7.0 / rows).min(20.0 / columns);
        Space { width: cell * columns, height: cell * rows }
    }

    /// On lines of this width.
    pub fn height(&self, width: f64) -> f64 {
        let widths = |piece: &Piece| match piece {
            Piece::Text(text) => text.split(' ').map(lettering::ems).collect(),
            Piece::Picture(_) => vec![self.picture().width / LEGIBLE],
        };
        let lines =
            lettering::lines(&self.pieces.iter().flat_map(widths).collect::<Vec<_>>(), width / LEGIBLE);
        let pictures = self.pieces.iter().filter(|piece| matches!(piece, Piece::Picture(_))).count();
        lines * LEGIBLE * 1.2 + lines.min(pictures as f64) * (self.picture().height - 1.5).max(0.0) + 1.0
    }

    /// The pictures, drawn once for all the cards.
    pub fn symbols(&self) -> Markup {
        let Format { rows, columns, .. } = *self.format;
        html! {
            svg hidden {
                @for (place, piece) in self.pieces.iter().enumerate() {
                    @if let Piece::Picture(cells) = piece {
                        symbol id={ "way" (place) } viewBox={ "0 0 " (columns) " " (rows) } {
                            @for cell in 0..rows * columns {
                                @let is_marked = cells.contains(&(cell as u8));
                                rect x=(cell % columns) y=(cell / columns) width=".86" height=".86"
                                    fill=(if is_marked { "#000" } else { "#ccc" }) {}
                            }
                        }
                    }
                }
            }
        }
    }

    pub fn footer(&self) -> Markup {
        html! {
            footer {
                @for (place, piece) in self.pieces.iter().enumerate() {
                    @match piece {
                        Piece::Text(text) => (text),
                        Piece::Picture(_) => svg role="img" aria-label="pattern" { use href={ "#way" (place) } {} },
                    }
                    " "
                }
            }
        }
    }
}
