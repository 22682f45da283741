//! `cards.html`: the cards to print, with a caller's sheet at the end.

use std::io::{self, Write};

use maud::{Markup, html};
use oddsmith_bingo::{BLANK, Ball, Format};
use oddsmith_output::lettering;
use oddsmith_readers::word_list::JOINER;

use super::{
    Night,
    layout::{Block, CALLERS_HEADING, CallersSheet, CardLayout},
    what_wins::WhatWins,
};

pub fn pages(out: &mut dyn Write, night: Night) -> io::Result<()> {
    let (format, layout, sheet) = (&night.rules.format, CardLayout::new(night), CallersSheet::new(night));
    let what_wins = WhatWins::new(night.rules);
    let (picture, footer) = (what_wins.picture(), what_wins.footer());
    let style = [
        include_str!("pages.css").to_owned(),
        format!(".page {{ --across: {}; }}\n", layout.across),
        format!(
            "footer {{ --picture-width: {:.2}; --picture-height: {:.2}; }}\n",
            picture.width, picture.height
        ),
        sizes(".card", night, &layout.block),
        sizes(".sheet", night, &sheet.block),
    ];
    writeln!(out, "{}{}", night.head(&style.concat()).0, what_wins.symbols().0)?;

    let mut cards = night.cards.set.cards();
    for names in night.cards.names.chunks(layout.per_page) {
        let page = html! {
            section.page {
                @for (holding, card) in names.iter().zip(&mut cards) {
                    article.card {
                        (heading(night, &layout.holder(holding)))
                        div.cells {
                            @for (cell, &ball) in card.iter().enumerate() {
                                @if ball == BLANK { p.blank { (format.blank_label(cell)) } } @else { (ball_cell(format, &layout.block, ball)) }
                            }
                        }
                        (footer)
                    }
                }
            }
        };
        writeln!(out, "{}", page.0)?;
    }
    writeln!(out, "{}", callers_sheet(night, &sheet).0)
}

fn callers_sheet(night: Night, sheet: &CallersSheet) -> Markup {
    let (format, columns) = (&night.rules.format, sheet.block.columns);
    let ball = |place: usize| {
        if sheet.is_by_column { place % columns * sheet.rows + place / columns } else { place }
    };
    let balls: Vec<usize> = (0..format.balls).map(ball).collect();
    html! {
        @for balls in balls.chunks(sheet.rows_per_page * columns) {
            section.page.calls {
                article.sheet {
                    (heading(night, CALLERS_HEADING))
                    div.cells { @for &ball in balls { (ball_cell(format, &sheet.block, ball as Ball)) } }
                }
            }
        }
    }
}

fn heading(night: Night, holder: &str) -> Markup {
    html! {
        header {
            span.title dir="auto" { (night.title) }
            span.number { (holder) " " span.set { (night.set_label()) } }
        }
        @if let Some(letters) = night.rules.format.letters() {
            div.letters { @for letter in letters.chars() { b { (letter) } } }
        }
    }
}

fn ball_cell(format: &Format, block: &Block, ball: Ball) -> Markup {
    let label = format.label(ball);
    match (&format.words, block.song(&label)) {
        (None, _) => html! { p { (label) } },
        (_, None) => html! { p class={ "w" (ball) } dir="auto" { (label) } },
        (_, Some((title, artist))) => html! {
            p class={ "song w" (ball) } dir="auto" { (title) span hidden { (JOINER) } small { (artist) } }
        },
    }
}

/// The style that sizes a block and its lettering: one size for all numbers, and one for each word.
fn sizes(selector: &str, night: Night, block: &Block) -> String {
    let format = &night.rules.format;
    let variables = [
        ("columns", block.columns as f64),
        ("width", block.cell.width),
        ("height", block.cell.height),
        ("title-width", block.title.width),
        ("heading", block.title.height),
        ("title", block.title_type(night.title)),
        ("type", block.ball_type(format, (format.balls - 1) as Ball)),
        ("free", block.type_size("FREE", 4.5)),
    ];
    let variables = variables.map(|(name, size)| format!("--{name}: {};", (size * 1000.0).round() / 1000.0));
    let mut style = format!("{selector} {{ {} }}\n", variables.join(" "));
    for ball in (0..format.balls as Ball).filter(|_| format.words.is_some()) {
        let size = block.ball_type(format, ball);
        let artist = lettering::smaller(size);
        style += &format!(
            "{selector} .w{ball} {{ --type: {size:.2}; --artist: {artist:.2}; font-weight: 400; }}\n"
        );
    }
    style
}
